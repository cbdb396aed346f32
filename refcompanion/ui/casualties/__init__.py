"""The casualty calculator. A game's own losses are shown in the Score pane."""
