"""The players' links, and what else about phones is kept with the game."""

import re
import secrets
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Self

from attrs import Factory, evolve

from refcompanion.classes import frozen
from refcompanion.errors import BadInput
from refcompanion.serialization import from_plain, to_plain
from refcompanion.session import Session

PREFIX = "/p/"
USUAL_PORT = 8105
_EXTRA = "phones"
_TOKEN = re.compile(r"[0-9a-f]{32}")


@frozen(repr=False)
class Links:
    tokens: Mapping[str, str] = Factory(dict)  # by player
    may_act: bool = True
    host: str = ""
    port: int = USUAL_PORT

    @classmethod
    def of(cls, session: Session) -> Self:
        """Damaged links count as revoked."""
        with suppress(BadInput):
            stored = from_plain(session.extra(_EXTRA), cls, "The phones' links")
            sound = {p: token for p, token in stored.tokens.items() if _TOKEN.fullmatch(token)}
            return evolve(stored, tokens=sound)
        return cls()

    def save(self, session: Session) -> None:
        session.set_extra(_EXTRA, to_plain(self))

    def renewed(self, players: Iterable[str]) -> Self:
        fresh = {player: secrets.token_hex(16) for player in players}
        return evolve(self, tokens={**self.tokens, **fresh})

    def owner(self, token: str) -> str:
        """Whose token it is, if anyone's. Every token is compared, each in constant time."""
        given, found = token.encode(errors="replace"), ""
        for player, known in self.tokens.items():
            if secrets.compare_digest(given, known.encode()):
                found = player
        return found

    def url(self, player: str) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"http://{host}:{self.port}{PREFIX}{self.tokens[player]}"
