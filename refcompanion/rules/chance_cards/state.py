from collections.abc import Mapping

from attrs import Factory

from refcompanion import dice
from refcompanion.classes import frozen
from refcompanion.content.common import check_range
from refcompanion.engine.audience import PUBLIC, Audience


@frozen
class Settings:
    decks: tuple[str, ...] = ("chance-cards",)
    further_sets: int = 0  # one more card of every kind for each
    real_cards: bool = False  # the club deals paper cards, and the app records the plays
    die: str = "d10"

    def __attrs_post_init__(self) -> None:
        dice.parse(self.die)
        check_range(len(self.decks), "the number of decks", 1, 20)
        check_range(self.further_sets, "further_sets", 0, 100)


@frozen
class LastRoll:
    """The roll that could be made again: a test, or a roll on `table`."""

    formation: str
    ship: str = ""
    test: str | None = None
    modifiers: tuple[tuple[str, int], ...] = ()
    table: str = ""
    rerolled: bool = False
    missed_with: tuple[str, ...] = ()  # the tables that a miss's cards would have called for
    victim: str = ""  # the ship that the table was rolled against
    audience: Audience = PUBLIC  # who may know its modifiers


@frozen
class CardsState:
    settings: Settings = Settings()
    paper_hands: Mapping[str, int] = Factory(dict)  # with real cards, how many each squadron holds
    last_rolls: tuple[LastRoll, ...] = ()  # each player's, the latest first
    firing: tuple[str, ...] = ()  # the ships whose shots are rolled but not yet settled

    def last_roll(self, formation: str) -> LastRoll | None:
        return next((roll for roll in self.last_rolls if roll.formation == formation), None)
