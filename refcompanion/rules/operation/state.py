from collections.abc import Mapping
from fractions import Fraction
from typing import Literal

from attrs import Factory

from refcompanion.classes import frozen
from refcompanion.content.common import Named, Source, check_ids, check_range
from refcompanion.content.objectives import Act
from refcompanion.content.scenarios import MAX_POINTS, ShipPlan
from refcompanion.errors import BadInput
from refcompanion.rules.operation.terms import COASTS, ROUTES, SWAP_LIMITS, Mission, Wave

MAX_FLEETS = 99


@frozen
class Fixed:
    """A primary objective that is not rolled: one of the set, or a victory condition in words."""

    objective: str = ""
    target: str = ""
    condition: str = ""
    points: Fraction = Fraction(0)

    def __attrs_post_init__(self) -> None:
        if bool(self.objective) == bool(self.condition):
            raise BadInput("A fixed primary needs an objective or a victory condition, not both.")


@frozen
class Berth:
    """When and where a scenario's squadron appears."""

    arrives: Wave = "initial"
    port: str = ""


@frozen
class Navy:
    """What has been agreed, in the open, about one player."""

    ships: str = ""  # a ship list's id
    allocation: Fraction = Fraction(0)  # 0 is the common one
    fleet_limit: int = 0  # 0 is none
    first: Fixed | None = None
    second: Fixed | None = None
    fleets: Mapping[str, Berth] = Factory(dict)  # by squadron's name
    published: tuple[ShipPlan, ...] = ()

    def __attrs_post_init__(self) -> None:
        check_range(self.allocation, "allocation", 0, MAX_POINTS)
        check_range(self.fleet_limit, "fleet_limit", 0, MAX_FLEETS)


@frozen(kw_only=True)
class Nation(Named):
    """A navy that a new player can take up."""

    ships: str
    fleet_limit: int = 0
    places: Mapping[str, tuple[str, ...]] = Factory(dict)


@frozen(kw_only=True)
class Neutral(Named):
    ships: tuple[ShipPlan, ...] = ()
    ports: tuple[str, ...] = ()
    open_to: tuple[str, ...] = ()  # players' ids; none is everyone
    source: Source = "yours"


@frozen
class Settings:
    allocation: Fraction = Fraction(300)
    ready: bool = False  # suggest a fleet for whoever has none, and begin at once
    diplomacy: bool = True
    swap: int = 0  # per cent; above 0, the scenario's fleets are published ones, to be changed
    capital: tuple[str, ...] = ("BB", "BC", "B")
    escorts: tuple[str, ...] = ("DD", "TB")
    navies: Mapping[str, Navy] = Factory(dict)  # by player
    nations: tuple[Nation, ...] = ()
    neutrals: tuple[Neutral, ...] = ()
    # On a chart: the turns that a mission plots ahead. Any other plots its whole route.
    plot_ahead: Mapping[str, int] = Factory(lambda: {"Intercept": 2, "Raid": 2, "Abort": 0})
    # The list whose places are each objective's station.
    stations: Mapping[str, str] = Factory(
        lambda: {"defend-shipping-lanes": ROUTES, "coastal-defence": COASTS}
    )

    def __attrs_post_init__(self) -> None:
        check_range(self.allocation, "allocation", 1, MAX_POINTS)
        check_ids(self.nations, "nations")
        check_ids(self.neutrals, "neutrals")
        if self.swap not in (0, *SWAP_LIMITS):
            raise BadInput(f"swap must be 0, 30 or 50, not {self.swap}.")

    def navy(self, player: str) -> Navy:
        return self.navies.get(player) or _NO_NAVY


@frozen
class Fleet:
    """What the operation knows of one of the roster's formations."""

    wave: Wave = "initial"
    port: str = ""
    arrived: int = 0  # the turn, or 0 while it is off the map
    mission: Mission | None = None
    in_port_on: int = 0  # the turn on which it may take any mission
    hidden: bool = False
    exposed_on: int = 0  # the last turn on which a rule forced it on to the map
    hex: str = ""
    path: tuple[str, ...] = ()  # the hexes noted on this turn, after the one that it began in
    vanishes: int = 0  # a decoy's last turn


@frozen
class Deed:
    """Something done on the map. Orders are counted from these, afresh after any change."""

    act: Literal[Act, "activity"]  # an enemy's, which spoils a turn of blockade
    player: str
    place: str
    turn: int
    last: int | None  # the last turn of it, or None while it goes on
    amount: int = 1
    fleet: str = ""
    overruled: bool = False  # it counts without the shelling that should come first
    waived: tuple[Literal["afloat", "forbidden"], ...] = ()  # other rules, overruled for it
    ships: tuple[str, ...] = ()  # its fleet's at the time
    swept: int = 0  # the turn on which these mines were


@frozen
class OperationState:
    settings: Settings = Settings()
    begun: bool = False
    fleets: Mapping[str, Fleet] = Factory(dict)  # by formation
    deeds: tuple[Deed, ...] = ()
    reached: int = 0  # all that falls due as a turn begins is done, up to this one
    ended: int = 0  # the last turn that was played out
    delays: Mapping[str, int] = Factory(dict)  # turns, of each player's secondary objective
    allies: Mapping[str, str] = Factory(dict)  # the player whom each neutral has joined
    lines_shown: int = 0  # of the final score

    def fleet(self, formation: str) -> Fleet:
        return self.fleets.get(formation) or _NO_FLEET


_NO_NAVY = Navy()
_NO_FLEET = Fleet()
