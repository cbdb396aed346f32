"""Everything that a scenario says, on one page."""

from collections.abc import Sequence

from attrs import evolve
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QGridLayout,
    QLineEdit,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from refcompanion.content.bundle import ItemT
from refcompanion.content.library import Library
from refcompanion.content.maps import Map
from refcompanion.content.rule_sets import NO_RULES, RuleSet
from refcompanion.content.scenarios import Scenario, ShipList
from refcompanion.engine.fields import fill
from refcompanion.errors import BadInput
from refcompanion.rules import RULEBOOK
from refcompanion.serialization import to_plain
from refcompanion.text import count, figure, listed
from refcompanion.ui.library.details import Details
from refcompanion.ui.setup import lists
from refcompanion.ui.setup.roster import OWN_RECORDS, RosterGrid
from refcompanion.ui.widgets.basic import (
    button,
    column,
    discard,
    frame,
    label,
    narrow_menu,
    restyle,
    row,
    set_tip,
    show_if,
)
from refcompanion.ui.widgets.form import Form
from refcompanion.ui.widgets.grid_rows import GridRow
from refcompanion.ui.widgets.grid_view import GridView, fill_menu

BLANK = Scenario(
    name="Club night",
    tables=("wind-and-weather",),
    modules={each.key: {} for each in RULEBOOK.listings if each.usual},
)


def _like_the_one_above(above: GridRow) -> GridRow:
    return {key: above.get(key, "") for key in ("kind", "points")}


class ScenarioForm(QWidget):
    edited = Signal()

    def __init__(self, library: Library | None = None, *, markers: bool = False) -> None:
        super().__init__()
        self._markers = markers
        self.rules = NO_RULES
        self.rules_menu, self.map_menu = narrow_menu("Rule set", 14), narrow_menu("Map")
        self.rules_menu.activated.connect(self._rules_chosen)
        self.map_menu.activated.connect(self._arrange)
        self.library = library or Library()
        self._base = Scenario(name="Club night")
        self.title, self.real_dice = QLineEdit(), QCheckBox("Real dice, typed in")
        self.turns = QSpinBox(maximum=10_000)
        self.turns.setSpecialValueText("no limit")
        self.modules = {
            each.key: QCheckBox(each.title)
            for each in RULEBOOK.listings
            if each.mid_game and not each.always
        }
        self.settings: dict[str, Form] = {}
        self.status = label(look="heading", wrap=True)
        self.grid, self._module_lines = RosterGrid(), QGridLayout()
        self.table = GridView("Forces", self.grid)
        self.table.wrapped_rows = 0  # a squadron's ships would fill the grid
        self.table.reader = self._read_list
        self.details = Details(self.table, lingers=True)
        self.units = self.details.grid("units", "Units", ())
        self.units.grid.starter = _like_the_one_above
        self._lay_out()
        for signal in (self.grid.edited, self.title.textEdited):
            signal.connect(self._changed)
        for box in self.modules.values():
            box.toggled.connect(self._arrange)
        self.load(self._base)

    def _lay_out(self) -> None:
        self.title.setAccessibleName("Title")
        self.turns.setAccessibleName("Turns")
        top = row(
            *(label("Title"), (self.title, 2), label("Rules"), (self.rules_menu, 2)),
            *(label("Map"), (self.map_menu, 2), label("Turns"), self.turns, self.real_dice),
        )
        self._hint, about_units = label(look="faint", wrap=True), label(look="faint", wrap=True)
        paste = button("Paste a list", self._paste_list)
        set_tip(paste, "An army or fleet list, copied from a builder, a spreadsheet or a message")
        paste.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        tools = row((self._hint, 1), paste, self.table.buttons())
        unit_tools = row((about_units, 1), self.units.buttons())
        self._own = {each.key: (label(), self.details.field(each)) for each in OWN_RECORDS}
        own = row(*(widget for pair in self._own.values() for widget in pair))
        self._units_part = frame(column(unit_tools, (self.units, 1), own))
        self.details.on_show(lambda line: about_units.setText(self._about_units(line)))
        for view in (self.table, self.units):
            view.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.roster = frame(
            column((frame(column(tools, (self.table, 1))), 1), (self._units_part, 1))
        )
        self.setLayout(column(top, self._module_lines, (self.roster, 1), self.status))

    def _about_units(self, line: GridRow) -> str:
        words, name = self.rules.words, line.get("squadron") or line.get("player")
        whose = f"{words.small.heading} of {name or f'the {words.large}'}"
        return f"{whose}: type or paste them. Each has its type's stats until you type over them."

    def load(self, scenario: Scenario, library: Library | None = None) -> None:
        self._base, self.library = scenario, library or self.library
        self._rule_sets = self._offer(RuleSet, self.rules_menu, scenario.rules)
        self._maps = self._offer(Map, self.map_menu, scenario.map)
        self.rules = self._rule_sets.get(scenario.rules, NO_RULES)
        self.grid.load_scenario(scenario, self.rules)
        self.title.setText(scenario.name)
        self.turns.setValue(scenario.turns)
        self.real_dice.setChecked(scenario.real_dice)
        for key, box in self.modules.items():
            with QSignalBlocker(box):
                box.setChecked(key in scenario.modules)
            self._renew_settings(key)
        self._arrange()

    def _offer(self, kind: type[ItemT], menu: QComboBox, key: str) -> dict[str, ItemT]:
        items = {e.id: e for e in (*self.library.every(kind), *self.library.at_hand.all(kind))}
        names = {"": "None", **{k: each.labelled_name for k, each in items.items()}}
        fill_menu(menu, lambda: names, key)
        return items

    def _rules_chosen(self) -> None:
        """What a blank page starts with is for a battle under sail."""
        was, self.rules = self.rules, self._rule_sets.get(self.rules_menu.currentData(), NO_RULES)
        if (was == NO_RULES) != (self.rules == NO_RULES):
            for key in BLANK.modules:
                self.modules[key].setChecked(self.rules == NO_RULES and key in self._base.modules)
        for key in self.modules if was.words.naval != self.rules.words.naval else ():
            if RULEBOOK.module(key).on_land:
                self._renew_settings(key)
        self._arrange()
        self.grid.give_types()

    def _arrange(self) -> None:
        self.finish_typing()
        rules, chart = self.rules, self._maps.get(self.map_menu.currentData())
        self._place_modules(in_a_row=not rules.words.naval)
        cards = any(self.modules[key].isChecked() for key in BLANK.modules)
        self.grid.arrange(rules, chart, cards=cards, markers=self._markers)
        self.units.grid.show_columns(self.grid.units.columns())
        show_if(self._units_part, rules.stats or rules.types or rules.tests)
        for key, (title, known) in self.grid.own_records().items():
            name, box = self._own[key]
            name.setText(title)
            hint = f"As usual, or such as: {known[0].name} 4" if known else ""
            self.details.widgets[key].setPlaceholderText(hint)
            show_if(name, known)
            show_if(box, known)
        self._hint.setText(
            f"A line for each {rules.words.large}. Tab moves on. A blank side is the one above."
        )
        self.details.show()
        self._changed()

    def _place_modules(self, *, in_a_row: bool) -> None:
        """In a land game only what is ticked shows its settings."""
        lines, many = self._module_lines, len(self.modules)
        for place, (key, box) in enumerate(self.modules.items()):
            form = self.settings[key]
            lines.addWidget(box, *((0, place) if in_a_row else (place, 0)))
            lines.addWidget(form, *((place + 1, 0) if in_a_row else (place, 1)), 1, -1)
            form.setEnabled(box.isChecked())
            show_if(form, box.isChecked() or not in_a_row)
        lines.setColumnStretch(many, 1)

    def add_list(self, ships: ShipList, side: str = "", player: str = "") -> None:
        self.finish_typing()
        ships = lists.fitted(ships, self.rules, self._maps.get(self.map_menu.currentData()))
        place = self.grid.add_list(ships, side, player, self.table.place())
        self._arrange()
        self.table.go_to(place, 0)

    def _read_list(self, text: str) -> bool:
        """In the column of units, a paste is that one formation's."""
        column = self.grid.columns[max(self.table.currentIndex().column(), 0)]
        if found := column.kind != "list" and lists.unmistakable(text):
            self._take_list(*found)
        return bool(found)

    def _paste_list(self) -> None:
        from refcompanion.importers import read_list

        try:
            if not (text := QApplication.clipboard().text()).strip():
                raise BadInput("Copy the list first, from a builder, a spreadsheet or a message.")
            self._take_list(*read_list(text))
        except BadInput as error:
            self.status.setText(str(error))
            restyle(self.status, "look", "error")

    def _take_list(self, ships: ShipList, doubts: Sequence[str]) -> None:
        self.add_list(ships)
        self.table.setFocus()
        size = f"{self.rules.words.small.count(len(ships.ships))}, {figure(ships.points)} points"
        lacking = listed(name for name in ships.stats if not self.rules.stat(name))
        noted = f"The rules have no {lacking}, so those are kept as notes." if lacking else ""
        said = f"Pasted {size}.", noted, *doubts[:2], self.status.text()
        self.status.setText(" ".join(filter(None, said)))

    def choose_rules(self, key: str) -> None:
        """They may have been made since the page was opened."""
        self._rule_sets = self._offer(RuleSet, self.rules_menu, key)
        self._rules_chosen()

    def finish_typing(self) -> None:
        self.table.finish_typing()
        self.units.finish_typing()

    def _renew_settings(self, key: str) -> None:
        """A module that is on starts from its settings, and any other from its fields' defaults."""
        module, given = RULEBOOK.module(key), self._base.modules.get(key)
        usual = to_plain(module.state().settings)
        land = {} if self.rules.words.naval else module.on_land
        values = land if given is None else module.set_up.shown({**usual, **land, **given})
        if key in self.settings:
            discard(self.settings[key])
        self.settings[key] = Form(tuple(module.set_up.fields(self.library)), values)
        self.settings[key].edited.connect(self._changed)

    def scenario(self) -> Scenario:
        """What the page says now. Raises BadInput if that is not yet a scenario."""
        base = self._base
        scenario = evolve(
            base,
            name=self.title.text(),
            turns=self.turns.value(),
            real_dice=self.real_dice.isChecked(),
            sides=self.grid.sides(),
            rules=self.rules_menu.currentData(),
            map=self.map_menu.currentData(),
            tables=() if base == BLANK and not self.rules.words.naval else base.tables,
        )
        modules = {key: each for key, each in base.modules.items() if key not in self.modules}
        if base.map and not scenario.map:
            modules.pop("map", None)
        for key, form in self.settings.items():
            if self.modules[key].isChecked():
                old, values = base.modules.get(key, {}), fill(form.fields, form.values())
                settled = RULEBOOK.module(key).set_up.settled(values, old, scenario, self.library)
                modules[key] = {**old, **settled}
        return evolve(scenario, modules=modules)

    def _changed(self) -> None:
        try:
            scenario = self.scenario()
            remarks = [
                RULEBOOK.module(key).set_up.remark(settings, scenario, self.library)
                for key, settings in scenario.modules.items()
                if key in self.modules
            ]
        except BadInput as error:
            self.status.setText(str(error))
            restyle(self.status, "look", "error")
        else:
            if scenario.map and scenario.squadrons():
                hidden = any(each.secret for each in scenario.squadrons())
                remarks.append("" if hidden else "No line is Secret, so all see every force.")
            players = count(sum(len(side.players) for side in scenario.sides), "player")
            self.status.setText(" ".join([f"{players}.", *filter(None, remarks)]))
            restyle(self.status, "look", "heading")
        self.edited.emit()
