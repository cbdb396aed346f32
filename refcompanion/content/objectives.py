"""A set of secret objectives, and how each one scores."""

from fractions import Fraction
from typing import Literal

from attrs import field

from refcompanion.classes import frozen
from refcompanion.content.common import Item, Named, check_ids, new_in
from refcompanion.content.effects import Ships
from refcompanion.errors import BadInput

Rank = Literal["primary", "secondary"]
# What happens on the map, as an operation records it.
Act = Literal[
    "shelling", "blockade", "merchants", "unloading", "mines", "mine hits", "contact", "sinkings"
]


@frozen(kw_only=True)
class Tally(Named):
    """Something that the referee counts, such as transports unloaded."""

    each: Fraction = Fraction(0)
    first: Fraction | None = None  # points for the first, if it is worth more
    most: int | None = None  # 1 makes the tally a yes or no
    after: str = ""  # another tally's id, which must reach `after_count` first
    after_count: int = 1
    # What adds to it by itself: an operation's act, the recorded loss of the target ship, or her
    # capture by the objective's own player.
    counts: Literal[Act, "loss", "capture"] | None = field(
        default=None, metadata=new_in(2, "capture")
    )


@frozen
class Goal:
    tally: str
    at_least: int = 0  # 0 is met by any progress at all
    met: Fraction = Fraction(0)
    missed: Fraction = Fraction(0)


@frozen(kw_only=True)
class Objective(Named):
    text: str
    rank: Rank = "primary"
    # One of a player's lists, such as "ports", or "ships", "flagships" or "squadrons".
    target: str = ""
    target_of: Literal["enemy", "friend"] = "enemy"
    grant: Ships | None = None
    tallies: tuple[Tally, ...] = ()
    goal: Goal | None = None

    def __attrs_post_init__(self) -> None:
        check_ids(self.tallies, "tallies")
        known = {tally.id for tally in self.tallies}
        wanted = [tally.after for tally in self.tallies if tally.after]
        for tally_id in wanted + ([self.goal.tally] if self.goal else []):
            if tally_id not in known:
                raise BadInput(f'{self.name} has no tally with the id "{tally_id}".')

    def tally(self, tally_id: str) -> Tally:
        return next(tally for tally in self.tallies if tally.id == tally_id)


@frozen(kw_only=True)
class ObjectiveSet(Item):
    """Each rank is drawn with one die, of as many sides as the rank has objectives."""

    objectives: tuple[Objective, ...]

    def __attrs_post_init__(self) -> None:
        if not self.objectives:
            raise BadInput("a set needs at least one objective.")
        check_ids(self.objectives, "objectives")

    def of_rank(self, rank: str) -> tuple[Objective, ...]:
        return tuple(objective for objective in self.objectives if objective.rank == rank)
