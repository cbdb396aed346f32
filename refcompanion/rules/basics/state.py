from collections.abc import Mapping
from fractions import Fraction

from attrs import Factory

from refcompanion.classes import frozen
from refcompanion.engine.audience import Audience


@frozen
class Settings:
    pass


@frozen
class Award:
    """Points given or taken by the referee's own judgement."""

    side: str
    reason: str
    points: Fraction
    turn: int


@frozen
class LastRoll:
    dice: str
    faces: tuple[int, ...]
    audience: Audience


@frozen
class CalledFor:
    """Dice in the result of a table, yet to be thrown."""

    dice: str
    phrase: str
    table: str
    player: str  # whose result it is, or nothing for the referee's
    audience: Audience
    turn: int

    @property
    def id(self) -> str:
        secrecy = "open" if self.audience.public else "secret"
        return "/".join((self.player, secrecy, self.table, self.phrase, self.dice))


@frozen
class BasicsState:
    settings: Settings = Settings()
    spent: Mapping[str, tuple[int, ...]] = Factory(dict)  # rows of no-repeat tables, by table
    spent_in_secret: tuple[str, ...] = ()  # tables whose spent rows would give a secret away
    awards: tuple[Award, ...] = ()
    last_rolls: Mapping[str, LastRoll] = Factory(dict)  # by player, and "" for the referee
    called_for: tuple[CalledFor, ...] = ()
