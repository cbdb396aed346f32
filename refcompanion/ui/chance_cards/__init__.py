from refcompanion.ui.chance_cards.pane import CardsPane

PANES = (CardsPane,)
