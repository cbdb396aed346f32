from fractions import Fraction

from attrs import frozen

from refcompanion.content.common import Source
from refcompanion.content.objectives import Objective, Rank
from refcompanion.engine.audience import PUBLIC, Audience, only


@frozen
class Settings:
    set: str = "steam-objectives"
    at_start: tuple[Rank, ...] = ()  # drawn for every player as the module starts


@frozen
class Mark:
    """Progress on one of an objective's tallies."""

    tally: str
    amount: Fraction
    turn: int


@frozen
class Order:
    """An objective in one player's hands."""

    player: str
    number: int  # among that player's orders
    objective: Objective
    source: Source
    turn: int
    target: str = ""  # in words, since it may be a place on the table
    port: str = ""  # where the ships that it grants appear
    marks: tuple[Mark, ...] = ()
    revealed: bool = False
    withdrawn: bool = False  # it keeps what it has earned, and can earn or lose no more

    @property
    def key(self) -> str:
        return f"{self.player}:{self.number}"

    @property
    def audience(self) -> Audience:
        return PUBLIC if self.revealed else only(self.player)

    def tallied(self, tally: str) -> Fraction:
        return sum((mark.amount for mark in self.marks if mark.tally == tally), Fraction(0))


@frozen
class ObjectivesState:
    settings: Settings = Settings()
    orders: tuple[Order, ...] = ()
