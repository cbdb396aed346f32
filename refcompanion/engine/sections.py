"""What a module tells a viewer, in a form that any screen or page can place and show."""

from typing import Literal

from attrs import evolve

from refcompanion.classes import frozen
from refcompanion.content.common import Source
from refcompanion.content.decks import Card, Deck

# Shared screens and handouts choose sections by role, and so name no module.
Role = Literal[
    "turn",  # its first notice is whose go it is, for large type; the rest, who has still to act
    "effects",  # what lies on the table and modifies play
    "events",  # what is in force for a while
    "news",  # anything else about the state of play
    "result",  # a module's own account of the end, in place of the score's working
    "score",
    "orders",  # what each player is to achieve
    "working",  # how part of the score is reached
    "history",  # what is over, the newest first
    "hands",
    "reference",  # looked up now and then
    "roster",
    "sides",
]


@frozen
class FaceUp:
    deck: Deck
    card: Card


@frozen
class FaceDown:
    """Holds only what its back shows."""

    deck: Deck


@frozen
class Drawn:
    """The card or token that says whose go it is."""

    name: str
    side: str = ""  # an id
    playing_card: str = ""  # "7 of hearts"
    is_card: bool = False


@frozen
class Notice:
    key: str
    title: str
    text: str = ""
    aside: str = ""  # a short figure or state beside the title
    details: tuple[str, ...] = ()
    source: Source | Literal[""] = ""
    secret: bool = False  # not for the table's eyes
    player: str = ""
    cards: tuple[FaceUp | FaceDown, ...] = ()  # for the screens that draw them
    drawn: Drawn | None = None
    working: tuple[str, ...] = ()  # formulas, which a screen shows on request


@frozen
class Section:
    key: str
    title: str
    notices: tuple[Notice, ...]
    empty: str = ""  # what to do next, when there are no notices
    role: Role = "news"
    rank: int = 0  # among those of its role, the lowest first
    latest: int | None = None  # it only grows, the newest first, and a glance needs only so many
    at_hand: int = 0  # needed while choosing what to do; of several, the highest
    replaces: Role | None = None  # on a page of its own, it says all that those do
    module: str = ""  # set by the engine
    labelled: bool = False  # things are chosen here, so each says where it comes from

    def unlabelled(self) -> "Section":
        """Without its notices' sources, unless they are chosen or looked up here."""
        if self.labelled or self.role == "reference" or not any(n.source for n in self.notices):
            return self
        return evolve(self, notices=tuple(evolve(each, source="") for each in self.notices))
