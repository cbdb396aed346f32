"""A line of the log, as it is kept and as one viewer sees it."""

from attrs import field

from refcompanion.classes import frozen
from refcompanion.dice import Face
from refcompanion.engine.audience import Audience, Viewer


@frozen(cache_hash=True)
class SeenLine:
    turn: int
    kind: str
    text: str
    players: tuple[str, ...] = ()
    secret: bool = False
    dice: tuple[Face, ...] = ()
    total: int | None = None
    typed: bool = False
    veiled: bool = False  # it stands in for a secret
    to_viewer: bool = field(default=False, eq=False)  # it is a message for this player
    result: str = ""
    cause: str = ""
    meaning: str = ""
    working: str = ""
    table: str = ""

    def __str__(self) -> str:
        return self.text + (" (typed dice)" if self.typed else "")

    @property
    def brief(self) -> str:
        return f"{self.cause}: {self.result}" if self.cause and self.result else self.text


@frozen
class LogLine:
    turn: int
    kind: str
    text: str
    audience: Audience
    players: tuple[str, ...] = ()  # whom it is about
    stand_in: str = ""  # what those outside the audience read instead
    dice: tuple[Face, ...] = ()
    total: int | None = None
    typed: bool = False
    by: str = ""  # the player whose own action it tells of
    subjects: tuple[str, ...] = ()  # the keys of those in whose history it belongs
    # A screen shows these parts in place of the text, which says all of it in one line.
    result: str = ""  # a few words, first and large
    cause: str = ""  # who rolled, and for what
    meaning: str = ""  # the rest of the result
    working: str = ""  # without the faces, which are drawn
    table: str = ""  # the id of the one that was rolled on or taken in

    def is_message_for(self, player: str) -> bool:
        """A secret of theirs or an event that befalls them, unless it is their own doing."""
        if player == self.by or player not in self.players or self.kind == "roll":
            return False
        return player in self.audience.players or self.kind == "event"

    def seen_by(self, viewer: Viewer) -> SeenLine | None:
        if viewer.knows(self.audience):
            secret = not self.audience.public
            return SeenLine(
                self.turn,
                self.kind,
                self.text,
                self.players,
                secret,
                self.dice,
                self.total,
                self.typed,
                to_viewer=self.is_message_for(viewer.player),
                result=self.result,
                cause=self.cause,
                meaning=self.meaning,
                working=self.working,
                table=self.table,
            )
        if not self.stand_in:
            return None
        # Whom a secret concerns can itself be the secret, so only its owners are named.
        named = tuple(player for player in self.players if player in self.audience.players)
        return SeenLine(self.turn, self.kind, self.stand_in, named, veiled=True)
