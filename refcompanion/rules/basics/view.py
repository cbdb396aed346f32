from collections.abc import Collection

from refcompanion.classes import frozen
from refcompanion.content.tables import Table
from refcompanion.engine.audience import Viewer
from refcompanion.engine.game import Game
from refcompanion.rules.basics.state import BasicsState, CalledFor, LastRoll
from refcompanion.text import fresh_id


@frozen
class TableView:
    table: Table
    spent: tuple[int, ...]


@frozen
class BasicsView:
    tables: tuple[TableView, ...]
    last_roll: LastRoll | None  # the viewer's own
    called_for: tuple[CalledFor, ...]

    def names_of(self, tests: Collection[str]) -> set[str]:
        """Their ids and their names, by either of which a modifier or a record may mean them."""
        names = (each.table.name for each in self.tables if each.table.id in tests)
        return {fresh_id(name, ()) for name in (*tests, *names)}


def view(game: Game, viewer: Viewer) -> BasicsView:
    state = game.state(BasicsState)
    hidden = () if viewer.sees_all else state.spent_in_secret
    last = state.last_rolls.get(viewer.player) if viewer.referee or viewer.player else None
    return BasicsView(
        tuple(
            TableView(table, () if table.id in hidden else state.spent.get(table.id, ()))
            for table in game.content.tables
        ),
        last if last and viewer.knows(last.audience) else None,
        tuple(
            each
            for each in state.called_for
            if each.turn == game.turn
            and viewer.acts_for(each.player)
            and viewer.knows(each.audience)
        ),
    )
