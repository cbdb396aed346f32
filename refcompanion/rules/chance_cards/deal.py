"""The arithmetic of the deal, which the set-up page shows before there is a game."""

from refcompanion.content.decks import Deck


def cards_due(rating: int, commander_in_chief: bool) -> int:
    """One man who is both fleet admiral and a nation's C-in-C still brings one card."""
    return rating + commander_in_chief


def sets_needed(needed: int, in_deck: int, deck: Deck) -> int:
    """A set is one card of each kind."""
    kinds = sum(1 for card in deck.cards if card.copies)
    return max(0, -((in_deck - needed) // kinds))
