from collections.abc import Mapping
from typing import Literal

from attrs import Factory

from refcompanion.classes import frozen
from refcompanion.content.common import check_range
from refcompanion.errors import BadInput
from refcompanion.rules.lake_campaign.board import Board
from refcompanion.rules.lake_campaign.sets.order_of_battle import Version, order_of_battle
from refcompanion.rules.lake_campaign.sets.practice import PracticeSet
from refcompanion.rules.lake_campaign.terms import MOST_SPACES, TURNS, Area, Mission, Side, Zone
from refcompanion.serialization import Value
from refcompanion.text import quoted


@frozen
class Order:
    zone: Zone
    mission: Mission
    ships: tuple[str, ...]


@frozen
class Cue:
    """What a tutorial makes happen next: a roll, a draw, an answer or the turn's orders."""

    on: Literal["roll", "draw", "ask", "orders", "end"]
    note: str = ""
    faces: tuple[int, ...] = ()
    drawn: tuple[str, ...] = ()
    answer: Mapping[str, Value] = Factory(dict)
    orders: tuple[Order, ...] = ()
    task: str = ""  # in place of the note, for a player who is to do this one unaided


@frozen
class ShipStart:
    place: Area = "deployable"
    version: Version | None = None
    lost: int = 0
    prize: bool = False
    upgrading: bool = False

    def __attrs_post_init__(self) -> None:
        check_range(self.lost, "lost", 0, 9)


@frozen
class SideStart:
    score: int = 0
    supply: int = 1
    setback: int = 0
    flagship: str = ""
    troops_due: tuple[int, ...] = ()
    control: tuple[Zone, ...] = ()

    def __attrs_post_init__(self) -> None:
        check_range(self.setback, "setback", 0, MOST_SPACES)
        for space in (self.supply, *self.troops_due):
            check_range(space, "a supply space", 1, MOST_SPACES)


@frozen
class Opening:
    """A position to start from, in place of the set-up."""

    turn: int
    sides: Mapping[Side, SideStart]
    ships: Mapping[str, ShipStart] = Factory(dict)

    def __attrs_post_init__(self) -> None:
        check_range(self.turn, "turn", 1, TURNS)
        known = {listed.id for listed in order_of_battle().values()}
        for ship in (*self.ships, *filter(None, (side.flagship for side in self.sides.values()))):
            if ship not in known:
                raise BadInput(f"{quoted(ship)} is not the id of a ship in the order of battle.")


@frozen
class Settings:
    fight: bool = False  # one battle, with no campaign
    opening: Opening | None = None
    values: Mapping[str, Value] = Factory(dict)  # in place of the practice set's
    lesson: tuple[Cue, ...] = ()


@frozen
class Secrets:
    """The practice opponent's face-down pieces. With My box they stay on the owner's table."""

    row: tuple[str, ...] = ()  # the Target Cards' ids
    convoy_first: bool = False  # it sails on the month's first turn
    troops: tuple[bool, ...] = ()  # which markers on the supply track are real, lowest first


@frozen
class Told:
    """What the owner has said of a Target Card, ahead of its being tried."""

    spyglass: bool = False
    mission: Literal[Mission, ""] = ""
    ships: tuple[str, ...] = ()
    upgraded: tuple[str, ...] = ()


@frozen
class LakeState:
    settings: Settings = Settings()
    practice: PracticeSet | None = None  # the game's own copy, taken as it starts
    edits: Mapping[str, Value] = Factory(dict)  # to the practice set's values
    board: Board = Factory(Board)
    secrets: Secrets = Secrets()
    cue: int = 0
    hands_on: bool = False  # the player has taken the tutorial's tasks
    # With My box one question covers a phase, and its answers wait here until the reset.
    told: Mapping[str, Told] = Factory(dict)  # by the card's place in the row
    coastal_events: Mapping[str, str] = Factory(dict)  # by force

    @property
    def task(self) -> str:
        ordering = self.hands_on and self.next_cue and self.board.phase == "orders"
        return self.settings.lesson[self.cue - 1].task if ordering else ""

    @property
    def next_cue(self) -> Cue | None:
        return self.settings.lesson[self.cue] if self.cue < len(self.settings.lesson) else None
