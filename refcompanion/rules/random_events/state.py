from fractions import Fraction

from refcompanion.classes import frozen
from refcompanion.content.common import Source, check_range
from refcompanion.content.effects import OnRecords
from refcompanion.engine.audience import PUBLIC, Audience, only


@frozen
class Settings:
    table: str = "steam-events"
    every: int = 0  # turns between rolls for everyone, from turn 1; 0 leaves it to the referee
    secret: bool = True

    def __attrs_post_init__(self) -> None:
        check_range(self.every, "every", 0, 10_000)


@frozen
class Event:
    player: str
    number: int  # among that player's events
    title: str
    text: str
    source: Source
    turn: int
    until: int  # the last turn in force
    secret: bool
    points: Fraction = Fraction(0)
    quiet: bool = False
    chosen: str = ""  # what chance fell on
    chosen_in_secret: bool = False  # it stays its player's secret, even once the event is not
    forbids: tuple[str, ...] = ()  # acts
    effects: tuple[OnRecords, ...] = ()  # those on a unit, or on all that the player has
    on: str = ""  # the key of what they fall on; none until the player has picked it

    @property
    def key(self) -> str:
        return f"{self.player}:{self.number}"

    @property
    def audience(self) -> Audience:
        return only(self.player) if self.secret else PUBLIC


@frozen
class EventsState:
    settings: Settings = Settings()
    events: tuple[Event, ...] = ()
    held: bool = False  # the timed rolls wait, while another module sets the game up
    rolled_to: int = 0  # the timed rolls up to this turn are made

    def against(self, act: str, player: str) -> list[Event]:
        return [each for each in self.events if act in each.forbids and each.player == player]

    def forbidding(self, act: str, player: str, turn: int) -> Event | None:
        return next((e for e in self.against(act, player) if e.turn <= turn <= e.until), None)
