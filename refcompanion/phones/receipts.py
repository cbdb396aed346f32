"""What each form that a phone sent has done. It is kept with the game, to outlast a restart."""

from collections.abc import Mapping
from contextlib import suppress

from refcompanion.classes import frozen
from refcompanion.errors import BadInput
from refcompanion.serialization import from_plain, to_plain
from refcompanion.session import Session

KEPT = 20  # for each player


@frozen
class Receipt:
    content: str  # a digest of what was filled in
    done: bool = False  # if not, the app stopped while it was being done


@frozen
class _Book:
    by_ticket: Mapping[str, Receipt]


class Receipts:
    def __init__(self, session: Session, player: str) -> None:
        self._session, self._extra = session, f"receipts:{player}"
        self._kept: dict[str, Receipt] = {}
        with suppress(BadInput):
            self._kept |= from_plain(session.extra(self._extra), _Book, "Receipts").by_ticket

    def get(self, ticket: str) -> Receipt | None:
        return self._kept.get(ticket)

    def put(self, ticket: str, receipt: Receipt | None) -> None:
        """If the disk fails, memory is still right."""
        self._kept.pop(ticket, None)
        if receipt:
            self._kept = dict([*self._kept.items(), (ticket, receipt)][-KEPT:])
        self._session.set_extra(self._extra, to_plain(_Book(dict(self._kept))))
