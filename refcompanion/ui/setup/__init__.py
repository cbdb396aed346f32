"""Setting up a game on one page."""
