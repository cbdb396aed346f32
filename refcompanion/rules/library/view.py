from refcompanion.classes import frozen
from refcompanion.content.bundle import Bundle
from refcompanion.engine.audience import Viewer
from refcompanion.engine.game import Game


@frozen
class LibraryView:
    copies: Bundle  # the game's own, which the library's may have moved on from


def view(game: Game, viewer: Viewer) -> LibraryView:
    return LibraryView(game.content if viewer.referee else Bundle())
