"""A player's messages: the log's lines that were sent to them, and how far they have read."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import takewhile

from refcompanion.classes import frozen
from refcompanion.engine.audience import Viewer
from refcompanion.engine.log import SeenLine
from refcompanion.errors import BadInput, SaveFailed
from refcompanion.serialization import from_plain
from refcompanion.session import LogFilter, Session

_SENDERS = {
    "note": "The referee",
    "correction": "The referee",
    "objective": "Your orders",
    "event": "An event",
    "contact": "A report",
}
_OTHER_SENDER = "The game"


@frozen(cache_hash=True)
class Message:
    number: int  # among this player's: the log's own keys would count others' secrets
    line: SeenLine
    unread: bool

    @property
    def sender(self) -> str:
        return _SENDERS.get(self.line.kind, _OTHER_SENDER)


class Inbox:
    """How far the player has read is kept outside the history, so Undo leaves it alone."""

    def __init__(self, session: Session, player: str) -> None:
        self._session, self._player, self._extra = session, player, f"read:{player}"
        self._lines: list[tuple[int, SeenLine]] = []  # oldest first, with their keys in the log
        self._newest = 0  # the last key that was looked at

    def messages(self) -> list[Message]:
        """Newest first."""
        self._catch_up()
        read_to, numbered = self._read_to(), enumerate(self._lines, 1)
        return [Message(number, line, key > read_to) for number, (key, line) in numbered][::-1]

    def mark_read(self, message: Message) -> None:
        """It, and all before it. It is one that `messages` has just given."""
        if message.unread:
            with suppress(SaveFailed):  # then it stays unread
                self._session.set_extra(self._extra, self._lines[message.number - 1][0])

    def _read_to(self) -> int:
        with suppress(BadInput):
            return from_plain(self._session.extra(self._extra), int, "What was read")
        return 0

    def _catch_up(self) -> None:
        """The whole log is searched only at first, and after an Undo or a Redo."""
        viewer, newest = Viewer(player=self._player), self._newest
        self._newest = next(self._session.log(viewer))[0]
        fresh = takewhile(lambda each: 0 < newest < each[0], self._session.log(viewer))
        found: Iterable[tuple[int, SeenLine]] = list(fresh)
        if not newest or any(line.kind == "undo" for _, line in found):
            self._lines, found = [], self._session.log(viewer, LogFilter(player=self._player))
        self._lines += [(key, line) for key, line in found if line.to_viewer][::-1]
