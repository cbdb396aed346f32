from refcompanion.ui.random_events.pane import EventsPane

PANES = (EventsPane,)
