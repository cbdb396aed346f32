"""A scenario: the page for a new game, with its tables, its targets and ship lists to draw on."""

from attrs import evolve
from PySide6.QtWidgets import QLayout, QLineEdit

from refcompanion.content.library import Library
from refcompanion.content.references import check_scenario
from refcompanion.content.scenarios import Scenario, ShipList
from refcompanion.errors import BadInput
from refcompanion.ui.library.briefings import Briefings
from refcompanion.ui.library.editor import Editor, table_names, tabs
from refcompanion.ui.library.scenario_plans import Plans
from refcompanion.ui.setup.form import BLANK, ScenarioForm
from refcompanion.ui.widgets.basic import button, column, frame, label, narrow_menu, row, show_if
from refcompanion.ui.widgets.grid import Grid
from refcompanion.ui.widgets.grid_rows import Column, GridRow, made, words_in
from refcompanion.ui.widgets.grid_view import GridView


class ScenarioEditor(Editor[Scenario]):
    kind = Scenario

    def __init__(self, library: Library, item: Scenario | None, *, new: bool) -> None:
        super().__init__(library, item, new=new)
        self._base = base = item or BLANK
        self.form = ScenarioForm(library, markers=True)
        self.form.load(base)
        self.form.status.hide()  # the editor's own says the same
        self.form.roster.setEnabled(base.rostered)
        self.form.edited.connect(self.changed)
        self.form.rules_menu.activated.connect(self._rules_chosen)
        self.name = self.form.title
        self._players: dict[str, str] = {}
        self.plans = Plans(library, base, self.form.rules)
        self.briefings = Briefings(base, self.changed)
        self.views |= self.plans.views
        for view in self.views.values():
            view.grid.edited.connect(self.changed)
        self._ships_line = frame(self._ship_lists())
        self.pages = tabs(
            {
                "Players and modules": column((self.form, 1), self._ships_line),
                "Briefing": self.briefings.page,
                "Tables and targets": self._lists(),
                "Schedule": self.plans.schedule_page(),
                "Solo opponent": self.plans.opponent_page(),
            }
        )
        show_if(self._ships_line, self.form.rules.words.naval)
        self.begin(row(label("Note"), (self.note, 1)), self.pages)

    def _rules_chosen(self) -> None:
        naval = self.form.rules.words.naval
        self._ships_line.setVisible(naval)
        if not (self.original or naval):
            self.tables.put(
                line for line in self.tables.lines if line.get("table") not in BLANK.tables
            )

    def _ship_lists(self) -> QLayout:
        self.ship_list = narrow_menu("Ship list")
        self.side, self.player = QLineEdit(), QLineEdit()
        self.side.setAccessibleName("Side")
        self.player.setAccessibleName("Player")
        for each in self.library.every(ShipList):
            self.ship_list.addItem(each.labelled_name, each.id)
        if not self._base.rostered or not self.ship_list.count():
            return row()
        return row(
            *(label("Ship list"), (self.ship_list, 2), label("Side"), (self.side, 1)),
            *(label("Player"), (self.player, 1), button("Add its squadrons", self._add_ships)),
        )

    def _lists(self) -> QLayout:
        names = table_names(self.library)
        self.tables = Grid([Column("table", "Tables to hand in the game", choices=lambda: names)])
        self.tables.load({"table": key} for key in self._base.tables)
        self.places = Grid(
            [
                Column("place", "Place that objectives may target"),
                Column("list", "In the list", 10, hint='Such as "ports" or "coastal hexes"'),
                Column("player", "Of the player", 12, choices=lambda: self._players),
            ]
        )
        self.places.starter = lambda above: {
            "list": above.get("list", "ports"),
            "player": above.get("player") or next(iter(self._players), ""),
        }
        self.places.load(
            {"place": place, "list": name, "player": player.id}
            for side in self._base.sides
            for player in side.players
            for name, places in player.places.items()
            for place in places
        )
        parts = []
        for name, grid, share in (("Tables", self.tables, 1), ("Targets", self.places, 2)):
            grid.edited.connect(self.changed)
            view = GridView(name, grid)
            parts.append((column(view, view.buttons()), share))
        return row(*parts, spacing=16)

    def _add_ships(self) -> None:
        try:
            ships = self.library.get(ShipList, self.ship_list.currentData())
            self.form.add_list(ships, self.side.text().strip(), self.player.text().strip())
        except BadInput as error:
            self.say(str(error), "error")

    def _place(self, line: GridRow) -> tuple[str, str, str]:
        if line.get("player") not in self._players:
            raise BadInput("choose whose it is.")
        if not (words_in(line, "list") and words_in(line, "place")):
            raise BadInput('it needs a name, and a list such as "ports".')
        return line["player"], words_in(line, "list"), words_in(line, "place")

    def make(self) -> Scenario:
        scenario = self.form.scenario()
        if not self._base.rostered:
            scenario = evolve(scenario, sides=self._base.sides)
        self._players = {p.id: p.name for side in scenario.sides for p in side.players}
        places: dict[str, dict[str, tuple[str, ...]]] = {key: {} for key in self._players}
        for player, name, place in made(self.places.lines, self._place, "Target"):
            places[player][name] = (*places[player].get(name, ()), place)
        sides = tuple(
            evolve(side, players=tuple(evolve(p, places=places[p.id]) for p in side.players))
            for side in scenario.sides
        )
        scenario = self.plans.added_to(evolve(scenario, sides=sides), self.form.rules)
        scenario = self.briefings.added_to(scenario)
        scenario = Scenario(
            **self.named(),
            sides=scenario.sides,
            values=self._base.values if scenario.sides == self._base.sides else "yours",
            turns=scenario.turns,
            real_dice=scenario.real_dice,
            solo=scenario.solo,
            tables=tuple(dict.fromkeys(made(self.tables.lines, lambda line: line["table"]))),
            modules=scenario.modules,
            briefing=scenario.briefing,
            rules=scenario.rules,
            map=scenario.map,
            schedule=scenario.schedule,
        )
        check_scenario(scenario, self.library)
        return scenario

    def show_item(self, item: Scenario | None) -> None:
        if item:
            self.say(self.form.status.text())
