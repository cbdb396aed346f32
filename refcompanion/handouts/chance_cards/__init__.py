"""The chance cards on paper."""

from refcompanion.handouts.chance_cards.hands import HANDS
from refcompanion.handouts.chance_cards.rulings import card_rulings

HANDOUTS = (HANDS,)
ADDITIONS = {"reference": card_rulings}
