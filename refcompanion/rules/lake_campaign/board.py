"""Everything that lies face up on the table. Nothing here is a secret."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Literal, get_args

from attrs import Factory

from refcompanion.classes import frozen
from refcompanion.rules.lake_campaign.sets.order_of_battle import Version, counter_id
from refcompanion.rules.lake_campaign.terms import (
    ENEMY,
    MISSIONS,
    PLACES,
    SIDES,
    TEMPORARY_HOMEPORT,
    ZONES,
    Fate,
    Health,
    Mission,
    Place,
    Side,
    Stage,
    Zone,
)
from refcompanion.text import count, listed

Phase = Literal["set-up", "preparation", "orders", "action", "tallied"]
Harm = Literal["sunk", "taken", "hit"]
SIGHTING = "Sighting"  # a battle's stage until the weather gage is known
CLOSE_ACTION = "Close action"


@frozen
class Ship:
    id: str
    name: str
    side: Side
    version: Version = ""
    main: bool = False
    place: Place = "deployable"
    lost: int = 0  # steps
    prize: bool = False  # taken, and not yet reflagged
    upgrading: bool = False
    history: tuple[str, ...] = ()
    away: bool = False  # at the Temporary Homeport, while her own is blockaded

    @property
    def counter(self) -> str:
        return counter_id(self.id, self.version)

    @property
    def title(self) -> str:
        return f"{self.name} {self.version}".strip()

    @property
    def full_strength(self) -> bool:
        return not self.lost

    @property
    def upgradable(self) -> bool:
        return self.version == "A" and self.side == "british"

    @property
    def label(self) -> str:
        marks = ["prize"] * self.prize + ["reduced"] * bool(self.lost)
        marks += ["upgrading"] * self.upgrading
        return f"{self.title} ({', '.join(marks)})" if marks else self.title


@frozen
class Force:
    id: str
    side: Side
    zone: Zone
    mission: Mission
    ships: tuple[str, ...]
    troops: int = 0
    met: bool = False  # it carries an Encounter Ended marker

    @property
    def name(self) -> str:
        return f"{SIDES[self.side]} {MISSIONS[self.mission]} in {ZONES[self.zone]}"


@frozen
class FaceDown:
    TAG: ClassVar[str] = "face-down"
    zone: Zone


@frozen
class FaceUp:
    TAG: ClassVar[str] = "face-up"
    zone: Zone
    mission: Literal[Mission, ""]  # with My box, none is asked of a card that does nothing
    card: str = ""  # its id in the practice set

    @property
    def words(self) -> str:
        return MISSIONS[self.mission] if self.mission else "No ships"


@frozen
class PossibleEncounter:
    number: int
    card: int  # its place in the row
    force: str


@frozen
class Command:
    """One side's markers."""

    flagship: str = ""
    health: Health = "fit"
    fit_on: int = 0  # the turn on which a wounded commodore returns
    supply: int = 1
    setback: int = 0  # further supply spaces that a damaged ship on the stocks needs
    convoys: tuple[int, ...] = ()  # the turns on which convoys are known to sail
    convoy_marker: bool = False  # this month's is still face down
    convoy_fate: Literal[Fate, ""] = ""  # of this turn's convoy, once it is attacked
    troops: int = 0  # available
    troops_due: tuple[int, ...] = ()  # supply spaces that hold a marker
    blockaded: bool = False
    cut_out: bool = False  # its one cutting-out attempt is used

    def launches_at(self, printed: int, last_space: int) -> int:
        """The supply space that launches a ship, after any setback."""
        return min(printed + self.setback, last_space)


@frozen
class Card:
    """An event or a Tactic."""

    name: str = ""
    effect: str = "none"


@frozen
class Shot:
    """A gunnery round that has been rolled, while its result is applied."""

    odds: str
    total: int
    result: str
    due: Mapping[Side, int] = Factory(dict)  # hits still to be placed

    @property
    def outcome(self) -> str:
        due = (f"{count(n, 'hit')} on the {SIDES[side]} line" for side, n in self.due.items() if n)
        to_place = f" To place: {placing}." if (placing := listed(due)) else ""
        return f"Final roll {self.total}: {self.result}.{to_place}"

    def __str__(self) -> str:
        return f"{self.odds}. {self.outcome}"


@frozen
class Battle:
    zone: Zone
    forces: Mapping[Side, str]
    lines: Mapping[Side, tuple[str, ...]]  # the ships still engaged, from the van
    gage: Side = "us"
    event: Card = Card()
    stage: str = SIGHTING
    round: int = 1
    attacker: Side | None = None
    attacking: tuple[str, ...] = ()  # in close action, the attacker and her target
    modifier: int = 0  # the owner's own, for what the app does not apply
    tactics: Mapping[Side, Card] = Factory(dict)
    shaken: Mapping[str, int] = Factory(dict)  # ships due a strike check, with their further hits
    brought: Mapping[Side, int] = Factory(dict)  # the longest that each line has been
    harmed: Mapping[str, Harm] = Factory(dict)  # the worst that has befallen each ship
    withdrew: Side | None = None
    fought: bool = False
    pursued: bool = False
    over: bool = False
    shift: int = 0  # columns to the right, the owner's own
    shot: Shot | None = None
    barred: tuple[str, ...] = ()  # Tactics, by the last Event Card

    @property
    def engaged(self) -> bool:
        return not self.over and all(self.lines.values())

    def plays(self, side: Side, effect: str) -> bool:
        tactic = self.tactics.get(side, Card()).effect
        countered = self.tactics.get(ENEMY[side], Card()).effect == "mutual-support"
        return tactic == effect and not (countered and effect in ("rake", "outmaneuver"))


@frozen
class Action:
    """A fight that took place, and how many ships each side brought."""

    turn: int
    zone: Zone
    ships: Mapping[Side, int]

    @property
    def full(self) -> bool:
        return min(self.ships.values(), default=0) >= 3


@frozen
class Loss:
    ship: str
    to: Side
    taken: bool


@frozen
class Raid:
    side: Side
    zone: Zone
    storm: bool = False


@frozen
class Report:
    """A few words on what happened in a zone."""

    zone: Zone
    text: str
    side: Side | None = None  # whose doing it was


@frozen
class Award:
    turn: int
    side: Side
    points: int  # U.S. gains are positive and British gains negative
    reason: str


@frozen
class Sheet:
    """The last tally, and where the counters stood before it."""

    turn: int = 0
    lines: Mapping[str, tuple[str, ...]] = Factory(dict)  # by step, F1 to F7
    moves: tuple[str, ...] = ()  # in a game from before `stood` was kept
    stood: Mapping[str, str] = Factory(dict)


@frozen
class Switches:
    my_box: bool = False
    upgrades: bool = False  # OA1
    cutting_out: bool = False  # OA2
    miniatures: bool = False


@frozen
class Board:
    player: Side = "us"
    switches: Switches = Switches()
    phase: Phase = "set-up"
    ships: Mapping[str, Ship] = Factory(dict)
    commands: Mapping[Side, Command] = Factory(lambda: dict.fromkeys(SIDES, Command()))
    forces: Mapping[str, Force] = Factory(dict)
    forces_formed: int = 0
    # These two are kept until the player next sails.
    sailed: tuple[Force, ...] = ()  # the player's forces, as each left harbour
    reports: tuple[Report, ...] = ()
    balance: int = 0
    row: tuple[FaceDown | FaceUp, ...] = ()
    possible: tuple[PossibleEncounter, ...] = ()
    zone_events: Mapping[Zone, str] = Factory(dict)
    events_drawn: tuple[str, ...] = ()
    upgrades_checked: bool = False
    battle: Battle | None = None
    losses: tuple[Loss, ...] = ()
    raids: tuple[Raid, ...] = ()
    landings: tuple[str, ...] = ()  # how each land battle of this turn ended
    control: Mapping[Zone, Side] = Factory(dict)
    niagara: int = 0  # spaces toward the U.S. goal
    awards: tuple[Award, ...] = ()
    actions: tuple[Action, ...] = ()
    sheet: Sheet = Sheet()
    guide: tuple[str, ...] = ()  # what a tutorial has said
    encounter: PossibleEncounter | None = None  # the one being settled
    stage: Stage = ""
    by_hand: bool = False  # the rest of this stage is settled on the table

    @property
    def opponent(self) -> Side:
        return ENEMY[self.player]

    def some(self, ships: Iterable[str]) -> list[Ship]:
        return [self.ships[ship] for ship in ships]

    def fit(self, ships: Iterable[str]) -> list[Ship]:
        return [ship for ship in self.some(ships) if ship.full_strength]

    def at(self, side: Side, *places: Place) -> list[Ship]:
        return [ship for ship in self.ships.values() if ship.side == side and ship.place in places]

    def ready(self, side: Side) -> list[Ship]:
        """The ships that can put to sea. From a blockaded harbour they can only break out."""
        shut = self.commands[side].blockaded
        return [ship for ship in self.at(side, "deployable") if ship.away or not shut]

    def in_harbour(self, side: Side, *places: Place) -> list[Ship]:
        return [ship for ship in self.at(side, *places) if not ship.away]

    def forces_of(self, side: Side, zone: Zone | None = None) -> list[Force]:
        return [f for f in self.forces.values() if f.side == side and zone in (None, f.zone)]

    def in_zone(self, side: Side, zone: Zone) -> list[str]:
        return [ship for force in self.forces_of(side, zone) for ship in force.ships]

    def where(self, ship: Ship) -> str:
        zones = (ZONES[force.zone] for force in self.forces.values() if ship.id in force.ships)
        if ship.away and ship.place == "deployable":
            return f"the Temporary Homeport at {ZONES[TEMPORARY_HOMEPORT[ship.side]]}"
        return PLACES.get(ship.place) or next(zones, "the lake")

    def names(self, ships: Iterable[str]) -> str:
        return ", ".join(self.ships[ship].label for ship in ships)

    def briefly(self, ships: Sequence[str]) -> str:
        """Short enough for a button."""
        return (
            self.names(ships)
            if len(ships) < 3
            else f"{self.names(ships[:1])} and {len(ships) - 1} more"
        )

    def toll(self, battle: Battle) -> str:
        """What a battle has cost so far, the worst first."""
        told = [
            f"{listed(names)} {harm}"
            for harm in get_args(Harm)
            if (names := [self.ships[s].name for s, h in battle.harmed.items() if h == harm])
        ]
        if battle.withdrew:
            told.append(f"the {SIDES[battle.withdrew]} line withdrew")
        return "; ".join(told) or "no ship hurt"

    def troops_ashore(self, side: Side) -> int:
        """Those that are available and that no force is carrying."""
        carried = sum(force.troops for force in self.forces_of(side))
        return max(self.commands[side].troops - carried, 0)

    def convoys_sailing(self, side: Side, turn: int) -> int:
        return sum(due <= turn for due in self.commands[side].convoys)

    def score(self, side: Side | None = None) -> int:
        return sum(award.points for award in self.awards if side in (None, award.side))
