"""What a row of a table, or a card, does to the game's own records."""

from fractions import Fraction
from typing import ClassVar, Literal, get_args

from refcompanion import dice
from refcompanion.classes import frozen
from refcompanion.content.common import Amount, check_range
from refcompanion.content.modifiers import Modifier, Whose
from refcompanion.errors import BadInput


@frozen
class Points:
    TAG: ClassVar[str] = "points"
    points: Fraction


@frozen
class Ships:
    """Ships that join a player. They count in losses, but not in the fleet bought."""

    TAG: ClassVar[str] = "ships"
    count: int
    name: str
    kind: str = ""
    points: Fraction = Fraction(0)
    mission: str = ""

    def __attrs_post_init__(self) -> None:
        check_range(self.count, "count", 1, 100)


@frozen
class Ally:
    TAG: ClassVar[str] = "ally"


@frozen
class ChangeObjective:
    TAG: ClassVar[str] = "change-objective"
    keep_kind: bool = False  # only the target changes


@frozen
class DelaySecondary:
    TAG: ClassVar[str] = "delay-secondary"
    turns: int


@frozen
class Choose:
    """One thing chosen from a list: ships, fleets, cards, or places such as ports.

    If it is a ship, the row's other effects fall on her.
    """

    TAG: ClassVar[str] = "choose"
    NEW_IN: ClassVar[int] = 2
    among: str
    enemy: bool = False  # from an enemy's list, and not the player's own
    by_player: bool = False  # a unit of the player's own choice, and not of chance's


@frozen
class Forbid:
    """While the event lasts, the player's ships cannot do this."""

    TAG: ClassVar[str] = "forbid"
    NEW_IN: ClassVar[int] = 2
    act: Literal["shelling", "unloading"]


@frozen
class Decoy:
    """A fleet worth nothing, which vanishes when the event ends."""

    TAG: ClassVar[str] = "decoy"
    NEW_IN: ClassVar[int] = 2


@frozen
class MoveTrack:
    TAG: ClassVar[str] = "track"
    NEW_IN: ClassVar[int] = 2
    track: str
    add: Amount = 0  # a number, or dice such as "d3" or "-d3"
    set: Amount = ""  # a number, or one of the track's named values
    each: bool = False  # `add` for each hit of a pool, or each point of a margin
    of: Whose = "unit"

    def __attrs_post_init__(self) -> None:
        if isinstance(self.add, str):
            dice.parse(self.add.lstrip("+-"))
        if (self.set == "") == (self.add == 0):
            raise BadInput(f'an effect on {self.track} needs either "add" or "set".')


@frozen
class SetState:
    TAG: ClassVar[str] = "state"
    NEW_IN: ClassVar[int] = 2
    state: str
    lift: bool = False
    turns: int = 0  # counting this one; 0 is as long as the state itself says
    of: Whose = "unit"

    def __attrs_post_init__(self) -> None:
        check_range(self.turns, "turns", 0, 10_000)


@frozen
class Lose:
    TAG: ClassVar[str] = "lose"
    NEW_IN: ClassVar[int] = 2
    fate: Literal["lost", "taken", "withdrawn"] = "lost"
    of: Whose = "unit"


@frozen
class Modify:
    """A modifier that lasts as long as its row's result."""

    TAG: ClassVar[str] = "modifier"
    NEW_IN: ClassVar[int] = 2
    test: str
    add: int = 0
    percent: int = 0
    note: str = ""
    of: Whose = "unit"

    @property
    def modifier(self) -> Modifier:
        return Modifier(self.test, self.add, self.percent, self.note)


@frozen
class MakeTest:
    """A further test, made at once."""

    TAG: ClassVar[str] = "test"
    NEW_IN: ClassVar[int] = 2
    test: str
    of: Whose = "unit"


Detail = Literal["something", "numbers", "all"]
DETAILS: tuple[Detail, ...] = get_args(Detail)


@frozen
class Sight:
    """How much a search on the map makes out."""

    TAG: ClassVar[str] = "sighting"
    NEW_IN: ClassVar[int] = 2
    detail: Detail = "all"


# These fall on a unit. The others fall on the player whose event it is.
OnRecords = MoveTrack | SetState | Lose | Modify | MakeTest
Effect = (
    Points
    | Ships
    | Ally
    | ChangeObjective
    | DelaySecondary
    | Choose
    | Forbid
    | Decoy
    | OnRecords
    | Sight
)
