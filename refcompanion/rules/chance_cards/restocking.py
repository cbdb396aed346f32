"""Brings a new or a changed deck from the library into a game that has cards already."""

from attrs import evolve

from refcompanion.content.decks import Deck
from refcompanion.engine.play import Play, step
from refcompanion.rules.chance_cards.piles import where
from refcompanion.rules.chance_cards.state import CardsState, Copy


@step("chance_cards.restock")
def restock(play: Play, deck: str) -> None:
    """Copies come and go in the piles. A card in a hand or in effect stays where it is."""
    state = play.state(CardsState)
    old = play.game.content.find(Deck, deck) if deck in state.settings.decks else None
    new = play.content(Deck, deck, afresh=True)
    had = {card.id: card for card in old.cards} if old else {}
    wanted = {card.id: card.copies for card in new.cards}
    added: list[Copy] = []
    dropped: set[int] = set()
    for kind in {**had, **wanted}:
        change = wanted.get(kind, 0) - (had[kind].copies if kind in had else 0)
        added += [Copy(deck, kind)] * change
        if change < 0:
            piles = ("deck", "discard", "removed")
            loose = [n for place in piles for n in where(play, deck=deck, kind=kind, place=place)]
            dropped.update(loose[:-change] if wanted.get(kind) else loose)
    # Every kind that is gone is kept, held or not, so that the deck's list tells no secret.
    gone = tuple(evolve(card, copies=0) for kind, card in had.items() if kind not in wanted)
    play.change(content=play.game.content.having(evolve(new, cards=new.cards + gone)))
    play.update(
        state,
        settings=evolve(state.settings, decks=tuple(dict.fromkeys((*state.settings.decks, deck)))),
        copies=(*(copy for n, copy in enumerate(state.copies) if n not in dropped), *added),
    )
