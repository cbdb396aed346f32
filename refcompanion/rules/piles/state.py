from collections.abc import Mapping
from typing import Literal

from attrs import Factory

from refcompanion.classes import frozen
from refcompanion.content.common import check_range
from refcompanion.engine.audience import PUBLIC, Audience

Place = Literal["deck", "hand", "table", "discard", "removed"]

MAX_DECKS = 20
USUAL_DECK = "playing-cards"


@frozen
class Settings:
    decks: tuple[str, ...] = (USUAL_DECK,)
    real_cards: bool = False  # the club turns paper cards, and the app is told which came up

    def __attrs_post_init__(self) -> None:
        check_range(len(self.decks), "the number of decks", 0, MAX_DECKS)


@frozen
class Copy:
    """One physical card. A draw takes any copy in its deck's shallowest layer at random."""

    deck: str
    kind: str
    place: Place = "deck"
    formation: str = ""  # that holds it, or played it
    ship: str = ""  # that it lies beside
    seen: bool = False  # it came to the discards face up
    depth: int = 0  # its layer. A shuffled deck is one layer
    placed: bool = False  # in the deck where somebody put it


@frozen
class Turned:
    deck: str
    kind: str
    whose: str = ""  # the name of what it was turned up for
    audience: Audience = PUBLIC


@frozen
class PilesState:
    settings: Settings = Settings()
    copies: tuple[Copy, ...] = ()
    dealt: tuple[str, ...] = ()  # further decks, from which the app deals hands
    turned: tuple[Turned, ...] = ()  # each deck's face-up card, the latest first
    shuffles: Mapping[str, int] = Factory(dict)  # so that a shuffle changes the next card
