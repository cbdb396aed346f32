from collections import Counter

from refcompanion.classes import frozen
from refcompanion.content.decks import Card, Deck
from refcompanion.engine.audience import Viewer
from refcompanion.engine.game import Game
from refcompanion.rules.piles.state import PilesState


@frozen
class Pile:
    deck: Deck
    plain: bool  # laid out to be turned up, and not only dealt from
    left: int
    discarded: int
    removed: int
    face_up: Card | None
    whose: str
    secret: bool  # the face-up card is not for the table's eyes
    # The undrawn kinds and their numbers, in the order of the deck's list. None if it is a secret.
    undrawn: tuple[tuple[Card, int], ...] | None


@frozen
class PilesView:
    real_cards: bool
    piles: tuple[Pile, ...]
    latest: str  # the deck that was last turned up

    @property
    def in_use(self) -> tuple[Pile, ...]:
        return tuple(pile for pile in self.piles if pile.plain or pile.face_up)


def view(game: Game, viewer: Viewer) -> PilesView:
    state = game.state(PilesState)
    turned = {each.deck: each for each in state.turned if viewer.knows(each.audience)}

    def pile(deck: Deck) -> Pile:
        own = [copy for copy in state.copies if copy.deck == deck.id]
        places, up = Counter(copy.place for copy in own), turned.get(deck.id)
        undrawn = None
        # What is left would tell what is in the hands, or went by face down.
        if viewer.sees_all or (viewer.referee and all(c.seen or c.place == "deck" for c in own)):
            kinds = Counter(copy.kind for copy in own if copy.place == "deck")
            undrawn = tuple((card, kinds[card.id]) for card in deck.cards if kinds[card.id])
        return Pile(
            deck,
            deck.id in state.settings.decks,
            places["deck"],
            places["discard"],
            places["removed"],
            deck.card(up.kind) if up else None,
            up.whose if up else "",
            bool(up and not up.audience.public),
            undrawn,
        )

    decks = dict.fromkeys((*state.settings.decks, *state.dealt))
    return PilesView(
        state.settings.real_cards,
        tuple(pile(game.content.get(Deck, key)) for key in decks),
        next(iter(turned), ""),
    )
