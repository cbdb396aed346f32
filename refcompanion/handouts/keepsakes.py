"""What a game keeps for its handouts, outside its history: no Undo takes these back."""

from contextlib import suppress

from attrs import evolve

from refcompanion.classes import frozen
from refcompanion.engine.audience import TABLE
from refcompanion.errors import BadInput
from refcompanion.handouts.blocks import Photograph
from refcompanion.serialization import from_plain, to_plain
from refcompanion.session import Session

MAX_PHOTOGRAPHS = 12
MAX_ACCOUNT = 20_000
_EXTRA = "handouts"
_A_NIGHT = 6  # turns, for a game that does not know when its sheets were last printed


@frozen
class Kept:
    picture: str  # its hash
    caption: str = ""


@frozen
class Keepsakes:
    account: str = ""  # the referee's own, for the report
    photographs: tuple[Kept, ...] = ()
    handed_out: tuple[int, ...] = ()  # the turns on which everyone's sheets were printed


def keepsakes(session: Session) -> Keepsakes:
    with suppress(BadInput):
        return from_plain(session.extra(_EXTRA) or {}, Keepsakes, "the game")
    return Keepsakes()


def keep(session: Session, kept: Keepsakes) -> None:
    session.set_extra(_EXTRA, to_plain(kept))


def photographs(session: Session) -> list[Photograph]:
    kept = keepsakes(session).photographs
    return [Photograph(session.photograph(each.picture), each.caption) for each in kept]


def last_handed_out(session: Session) -> int:
    """Before this turn, so that printing again gives the same sheets. 0 is never."""
    turn = session.view(TABLE).turn
    earlier = (each for each in keepsakes(session).handed_out if each < turn)
    return max(earlier, default=max(0, turn - _A_NIGHT))


def note_handed_out(session: Session) -> None:
    kept, turn = keepsakes(session), session.view(TABLE).turn
    if turn not in kept.handed_out:
        keep(session, evolve(kept, handed_out=(*kept.handed_out, turn)))
