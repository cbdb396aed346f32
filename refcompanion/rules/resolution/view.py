from refcompanion.classes import frozen
from refcompanion.engine.audience import Viewer, common_to
from refcompanion.engine.game import Game
from refcompanion.rules.resolution.state import TestsState


@frozen
class LastTestView:
    table: str
    column: str
    player: str


@frozen
class TestsView:
    last: LastTestView | None  # the latest whose working this viewer knows


def view(game: Game, viewer: Viewer) -> TestsView:
    for test in game.state(TestsState).last:
        if viewer.knows(common_to(test.audience, test.throw.audience)):
            return TestsView(LastTestView(test.attempt.table, test.throw.column, test.player))
    return TestsView(None)
