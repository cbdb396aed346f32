"""A deck of cards, and what each card does."""

import re
from collections.abc import Mapping
from typing import Literal

from attrs import field

from refcompanion.classes import frozen
from refcompanion.content import pictures
from refcompanion.content.common import (
    Item,
    Named,
    check_ids,
    check_length,
    check_range,
    new_in,
    since_2,
)
from refcompanion.content.effects import OnRecords
from refcompanion.content.modifiers import Modifier
from refcompanion.errors import BadInput
from refcompanion.text import quoted

MAX_CARDS = 2_000

Target = Literal["ship", "squadron", "roll"]
TARGETS: dict[Target, str] = {"ship": "One ship", "squadron": "One squadron", "roll": "Your roll"}

Lasts = Literal["instant", "shot", "turn", "game"]
DURATIONS: dict[Lasts, str] = {
    "instant": "At once",
    "shot": "That shot",
    "turn": "To the turn's end",
    "game": "Until lifted",
}

SUITS = ("spades", "hearts", "diamonds", "clubs")
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
JOKER = "joker"  # a rank, whose suit gives only its colour
# The emblems that make a card's whole face that of a playing card, each with its rank and suit.
PLAYING_CARDS = {f"{rank}-{suit}": (rank, suit) for suit in SUITS for rank in RANKS} | {
    "black-joker": (JOKER, "spades"),
    "red-joker": (JOKER, "hearts"),
}


@frozen(kw_only=True)
class Card(Named):
    text: str = ""
    copies: int = 1
    target: Target = "squadron"  # a card whose target is a roll has that roll made again
    timing: str = "Any time"
    lasts: Lasts = "instant"
    stacks: bool = False  # whether two of this kind may be in effect on one target
    modifiers: tuple[Modifier, ...] = ()
    roll_on_play: str = ""  # a table's id
    roll_on_damage: str = ""  # a table's id, for a shot that does damage
    emblem: str = ""
    effects: tuple[OnRecords, ...] = since_2(())  # as it is played
    picture: str = since_2("")  # the hash of one, which takes the emblem's place

    def __attrs_post_init__(self) -> None:
        check_range(self.copies, "copies", 0, MAX_CARDS)
        check_length(self.text, "text")
        pictures.check_hash(self.picture, "deck")
        if self.modifiers and self.lasts == "instant":
            raise BadInput(f'{self.name} has modifiers, so it needs lasts = "shot" or "turn".')


@frozen(kw_only=True)
class Deck(Item):
    cards: tuple[Card, ...]
    back: str = ""  # the words on the back, if not the deck's name
    colour: str = "#1f3f66"
    after_play: Literal["discard", "remove", "return"] = "discard"
    when_empty: Literal["stop", "reshuffle"] = "stop"
    picture: str = since_2("")  # on the back
    # Every picture by its hash, only while the deck travels in a file.
    picture_data: Mapping[str, str] = field(factory=dict, eq=False, repr=False, metadata=new_in(2))

    def __attrs_post_init__(self) -> None:
        check_range(self.size, "the number of cards", 1, MAX_CARDS)
        check_ids(self.cards, "cards")
        pictures.check_hash(self.picture, "deck")
        for its_hash, text in self.picture_data.items():
            pictures.from_text(text, its_hash, "deck")
        if not re.fullmatch("#[0-9a-fA-F]{6}", self.colour):
            raise BadInput(f'colour must be written like "#1f3f66", not {quoted(self.colour)}.')

    @property
    def size(self) -> int:
        return sum(card.copies for card in self.cards)

    @property
    def hashes(self) -> list[str]:
        """Of its pictures, each once."""
        every = (self.picture, *(card.picture for card in self.cards))
        return list(dict.fromkeys(filter(None, every)))

    def card(self, card_id: str) -> Card:
        return next(card for card in self.cards if card.id == card_id)
