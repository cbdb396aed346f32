from refcompanion.ui.objectives.pane import ObjectivesPane

PANES = (ObjectivesPane,)
