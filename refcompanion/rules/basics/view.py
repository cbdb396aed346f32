from attrs import frozen

from refcompanion.content.tables import Table
from refcompanion.engine.audience import Viewer
from refcompanion.engine.game import Game
from refcompanion.rules.basics.state import BasicsState


@frozen
class TableView:
    table: Table
    spent: tuple[int, ...]


@frozen
class BasicsView:
    tables: tuple[TableView, ...]


def view(game: Game, viewer: Viewer) -> BasicsView:
    state = game.state(BasicsState)
    hidden = () if viewer.sees_all else state.spent_in_secret
    return BasicsView(
        tuple(
            TableView(table, () if table.id in hidden else state.spent.get(table.id, ()))
            for table in game.content.tables
        )
    )
