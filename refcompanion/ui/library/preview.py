"""Any item, to look at."""

from collections.abc import Iterable

from PySide6.QtWidgets import QStackedWidget

from refcompanion.content.bundle import Bundle
from refcompanion.content.common import Item
from refcompanion.content.coverage import Fault
from refcompanion.content.decks import Deck
from refcompanion.content.library import Library
from refcompanion.content.maps import Map
from refcompanion.content.objectives import ObjectiveSet
from refcompanion.content.rule_sets import RuleSet
from refcompanion.content.scenarios import Scenario, ShipList
from refcompanion.content.tables import Table
from refcompanion.text import count
from refcompanion.ui.library import objectives_editor, rule_outline, ships_editor, table_lines
from refcompanion.ui.library.cards import CardList
from refcompanion.ui.widgets.grid import Grid
from refcompanion.ui.widgets.grid_rows import Column
from refcompanion.ui.widgets.grid_view import GridView
from refcompanion.ui.widgets.map_view import MapView

SIDES = (Column("side", "Side"), Column("player", "Player"), Column("fleet", "Commands", 22))


class Preview(QStackedWidget):
    def __init__(self) -> None:
        super().__init__()
        self.grid, self.cards = Grid(editable=False), CardList()
        self.view = GridView("What it holds", self.grid)
        self.addWidget(self.view)
        self.addWidget(self.cards)
        self.map_view = MapView()
        self.addWidget(self.map_view)

    def show_item(
        self, item: Item | None, amiss: Iterable[Fault] = (), at_hand: Bundle | None = None
    ) -> None:
        """`at_hand` is what came with it, and is not in the library yet."""
        self.setCurrentWidget(self.cards if isinstance(item, Deck) else self.view)
        match item:
            case Deck():
                self.cards.show_deck(item)
            case Map():
                self.map_view.show_map(item, Library().picture(item))
                self.setCurrentWidget(self.map_view)
            case Table():
                titled = any(row.title for row in item.rows)
                columns = table_lines.grid_columns(table_lines.results(item), titled=titled)
                self.grid.load(table_lines.lines_of(item), columns)
                odds = dict(enumerate(table_lines.odds_texts(item)))
                self.grid.annotate(table_lines.marks(amiss), odds)
            case ShipList():
                self.grid.load(ships_editor.lines_of(item), ships_editor.columns_in_use(item))
            case ObjectiveSet():
                lines = map(objectives_editor.line_of, item.objectives)
                self.grid.load(lines, objectives_editor.COLUMNS)
            case Scenario():
                self.grid.load(_players(item), SIDES)
            case RuleSet():
                library = Library(at_hand=at_hand or Bundle())
                self.grid.load(rule_outline.lines(item, library), rule_outline.COLUMNS)
            case _:
                self.grid.load((), ())


def _players(scenario: Scenario) -> list[dict[str, str]]:
    unit = "unit" if scenario.rules else "ship"
    return [
        {
            "side": side.name,
            "player": player.name,
            "fleet": ", ".join(
                f"{each.name} ({count(len(each.ships), unit)})" if each.ships else each.name
                for each in player.squadrons
            ),
        }
        for side in scenario.sides
        for player in side.players
    ]
