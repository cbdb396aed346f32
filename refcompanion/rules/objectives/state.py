from fractions import Fraction
from functools import cached_property

from refcompanion.classes import frozen
from refcompanion.content.common import Source
from refcompanion.content.objectives import Objective, Rank
from refcompanion.engine.audience import PUBLIC, REFEREE_ONLY, Audience, only

_NOTHING = Fraction(0)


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
    counted: bool = False  # by another module, which may count it afresh
    ship: str = ""  # the amount is this ship's value, so a corrected value carries through


@frozen
class OldTarget:
    target: str
    before: int  # the turn on which it was replaced


@frozen
class Order:
    """An objective in one player's hands."""

    player: str
    number: int  # among that player's orders
    objective: Objective
    source: Source
    turn: int
    target: str = ""  # in words, since it may be a place on the table
    ship: str = ""  # the target's id, if it is a ship
    port: str = ""  # where the ships that it grants appear
    marks: tuple[Mark, ...] = ()
    revealed: bool = False
    withdrawn: bool = False  # it keeps what it has earned, and can earn or lose no more
    ends: int | None = None  # the last turn that counts, once it is withdrawn
    old_targets: tuple[OldTarget, ...] = ()
    granted: str = ""  # the formation that came with it
    fleet: str = ""  # the formation that must carry it out
    held: bool = False  # drawn, but not yet in its player's hands
    deadline: int = 0  # with one, a missed goal costs nothing until it is settled
    settled: bool = False
    failed: bool = False  # no progress counts

    @property
    def key(self) -> str:
        return f"{self.player}:{self.number}"

    @property
    def audience(self) -> Audience:
        return PUBLIC if self.revealed else REFEREE_ONLY if self.held else only(self.player)

    def target_on(self, turn: int) -> str:
        return next((old.target for old in self.old_targets if turn < old.before), self.target)

    def open_on(self, turn: int) -> bool:
        """Whether what was done on this turn can count."""
        late = (self.ends is not None and turn > self.ends) or 0 < self.deadline < turn
        return turn >= self.turn and not (late or self.held or self.failed)

    @property
    def goal_met(self) -> bool:
        goal = self.objective.goal
        return bool(goal and self.tallied(goal.tally) >= goal.at_least and self.tallied(goal.tally))

    def tallied(self, tally: str) -> Fraction:
        return self._totals.get(tally, _NOTHING)

    @cached_property
    def _totals(self) -> dict[str, Fraction]:
        totals: dict[str, Fraction] = {}
        for mark in self.marks:
            totals[mark.tally] = totals.get(mark.tally, 0) + mark.amount
        return totals


@frozen
class ObjectivesState:
    settings: Settings = Settings()
    orders: tuple[Order, ...] = ()
    managed: bool = False  # another module draws the orders and counts their progress
