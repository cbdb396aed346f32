"""A rule set, with the tests that are saved with it."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFormLayout, QLayout, QPlainTextEdit

from refcompanion.content.bundle import Bundle, linked_tables
from refcompanion.content.library import Library
from refcompanion.content.modifiers import TESTS, name_of_test
from refcompanion.content.references import BadReference, check_rules, records_for
from refcompanion.content.rule_sets import NO_RULES, Phase, RuleSet
from refcompanion.content.tables import Table
from refcompanion.errors import BadInput
from refcompanion.text import fresh_id, listed, quoted
from refcompanion.ui import theme
from refcompanion.ui.library import rule_parts
from refcompanion.ui.library.details import Details
from refcompanion.ui.library.editor import Editor, tabs
from refcompanion.ui.library.names import Names
from refcompanion.ui.library.parts import Part
from refcompanion.ui.library.shapes import with_shape
from refcompanion.ui.library.stat_cells import stat_cells, stat_columns, stats_in
from refcompanion.ui.library.table_lines import TableLines
from refcompanion.ui.library.table_page import DICE, TablePage
from refcompanion.ui.widgets.basic import column, frame, label, narrow_menu, row
from refcompanion.ui.widgets.grid import Grid
from refcompanion.ui.widgets.grid_rows import BadLine, Column, GridRow, filled, made, words_in
from refcompanion.ui.widgets.grid_view import GridView, fill_menu

HINTS = {
    "Units": "Stats are the numbers that a unit has. A type saves typing them for every unit.",
    "States": "States are the markers beside a unit, such as Shaken or In cover.",
    "Tracks": "Tracks are the tick boxes: hits, ammunition, army morale, or the weather by name.",
    "Tests": "",
    "Turn": "The phases of a turn, in order. With none, a turn is just counted.",
    "Text": "The rules in words, for the printed page.",
}
# Where references.py says that a fault is, and the grid that shows it.
PLACES = {"type": "Type", "track": "Track", "phase": "Phase", "table": "Test"}
WITHIN = {
    "row": ("Line", "rows"),
    "modifier": ("Modifier", "modifiers"),
    "legend": ("Legend", "legend"),
}


class RulesEditor(Editor[RuleSet]):
    kind = RuleSet

    def __init__(self, library: Library, item: RuleSet | None, *, new: bool) -> None:
        super().__init__(library, item, new=new)
        self.names = names = Names(library)
        self._lines = TableLines(names)
        self._parts: dict[str, Part[Any]] = {
            "stats": rule_parts.STATS,
            "states": rule_parts.states(names),
            "tracks": rule_parts.tracks(names),
            "phases": rule_parts.phases(names),
        }
        self._details: dict[str, Details] = {}
        self._forms: dict[str, QFormLayout] = {}
        self._missing: list[str] = []  # tables that have gone from the library
        self._tables: tuple[Table, ...] = ()
        self._records = NO_RULES  # as they last made sense, for the trial
        self._as_loaded: dict[str, Table] = {}
        self.text = QPlainTextEdit(item.text if item else "", tabChangesFocus=True)
        self.text.setAccessibleName("The rules in words")
        self.text.textChanged.connect(self.changed)
        bodies = (
            self._units_page(),
            self._page_of("states", 6),
            self._page_of("tracks", 9),
            self._tests_page(),
            self._page_of("phases", 7),
            column(self.text),
        )
        self.pages = tabs(
            {
                title: column(label(hint, "faint", wrap=True), (body, 1)) if hint else body
                for (title, hint), body in zip(HINTS.items(), bodies, strict=True)
            }
        )
        self._details["phases"].on_show(self._arrange_phase)
        self._load(item or RuleSet(name="Blank"))
        self.pages.currentChanged.connect(self._turned)
        # A grid would take these keys for plain Tabs.
        for held in ("Ctrl", "Meta"):  # a Mac's Control is Qt's Meta, and Command+Tab is taken
            QShortcut(QKeySequence(f"{held}+Tab"), self, lambda: self._turn(1))
            QShortcut(QKeySequence(f"{held}+Shift+Tab"), self, lambda: self._turn(-1))
        self.name.returnPressed.connect(self.words.widgets["unit"].setFocus)
        self.begin(self.heading(), self.pages)
        if self._missing:
            gone = listed(map(quoted, self._missing))
            self.say(
                f"The library cannot give {gone}. Saving leaves that out of the tests.", "error"
            )
            self._at_first = None

    def _view(self, noun: str, columns: Sequence[Column]) -> GridView:
        grid = self.names.grids.get(noun.lower()) or Grid()
        grid.show_columns(columns)
        grid.edited.connect(self.changed)
        view = self.views[noun] = GridView(f"{noun}s", grid)
        return view

    def _units_page(self) -> QLayout:
        self.words = words = Details.alone(self)
        words.view.grid.edited.connect(self.changed)
        said = rule_parts.WORDS.columns
        fields = (part for each in said[:3] for part in (label(each.heading), words.field(each)))
        top = row(*fields, label("Odd plurals"), *map(words.field, said[3:]))
        stats = self._view("Stat", rule_parts.STATS.columns)
        types = self._view("Type", rule_parts.TYPES.columns)
        for signal in (stats.grid.edited, stats.grid.modelReset):
            signal.connect(
                lambda: types.grid.show_columns(
                    [*rule_parts.TYPES.columns, *stat_columns(self.names.of("stat"))]
                )
            )
        words.widgets["lost"].returnPressed.connect(stats.setFocus)
        both = ((column(view, view.buttons()), share) for view, share in ((stats, 2), (types, 3)))
        return column(top, (row(*both, spacing=16), 1))

    def _page_of(self, key: str, in_grid: int) -> QLayout:
        """The first columns make the grid. The rest, and the lines within a line, go below it."""
        part = self._parts[key]
        view = self._view(part.noun, part.columns[:in_grid])
        view.grid.starter = lambda _: rule_parts.STARTS[key]
        details = self._details[key] = Details(view, lingers=True)
        self._forms[key] = form = details.form(*part.columns[in_grid:])
        below = row(spacing=16)
        if form.rowCount():
            below.addLayout(form, 2)
        for name, inner in part.inner.items():
            self.views[inner.noun] = details.grid(name, f"{inner.noun}s", inner.columns)
            below.addLayout(column(self.views[inner.noun]), 3)
        title, more = label(look="heading"), frame(below)
        details.on_show(lambda line: title.setText(words_in(line, "name")))
        details.on_show(lambda line: more.setEnabled(bool(line)))
        return column((view, 3), view.buttons(), title, (more, 2))

    def _arrange_phase(self, line: GridRow) -> None:
        unused, form = rule_parts.unused_by(line), self._forms["phases"]
        for key, widget in self._details["phases"].widgets.items():
            if isinstance(widget, GridView):
                widget.setVisible(key not in unused)
            else:
                form.setRowVisible(widget, key not in unused)

    def _tests_page(self) -> QLayout:
        lines = self._lines
        name = Column("name", "Test", hint="Type its name, and choose the shape to start from")
        view = self._view("Test", (name, lines.shape_column()))
        view.verticalHeader().hide()
        view.grid.starter = lambda _: with_shape({}, "total", self.names)
        holder = Details(view, lingers=True)
        self.page = page = TablePage(self.library, lines, holder, DICE)
        aside = Column("aside", "It has no button of its own", kind="tick")
        page.form.addRow("Note", holder.field(Column("note", "Note")))
        page.form.addRow(holder.field(aside))
        page.show_as_test(True)
        self.views |= page.views
        empty = label("Type a test's name on the left, such as Fire or Morale.", "faint")
        holder.on_show(lambda line: page.setVisible(bool(line)))
        holder.on_show(lambda line: empty.setVisible(not line))
        view.selectionModel().currentRowChanged.connect(lambda: self.check())
        self.borrow = narrow_menu("Add a table from the library")
        self.borrow.activated.connect(self._borrow)
        tables = {"": "Add from the library…", **self.names.tables()}
        fill_menu(self.borrow, lambda: tables, "")
        left = frame(column((view, 1), view.buttons("Remove", "Up", "Down"), self.borrow))
        left.setFixedWidth(theme.size() * 15)
        return row(left, (page, 1), (empty, 1), spacing=12)

    def _turn(self, by: int) -> None:
        self._finish_typing()
        self.pages.setCurrentIndex((self.pages.currentIndex() + by) % self.pages.count())

    def _turned(self) -> None:
        page = self.pages.currentWidget()
        first = (view for view in self.views.values() if page and page.isAncestorOf(view))
        if not self.pages.tabBar().hasFocus():
            next(first, self.text).setFocus()

    def _test_line(self, table: Table, *, aside: bool = False) -> GridRow:
        line = {**self._lines.line(table), "aside": aside}
        self._as_loaded[table.id] = self._lines.table(line, id=table.id)
        return line

    def _borrow(self) -> None:
        key, view = self.borrow.currentData(), self.views["Test"]
        self.borrow.setCurrentIndex(0)
        try:
            if key and key not in self.names.of("test"):
                self._add_records(records_for(table := self.library.get(Table, key), self.library))
                line = self._lines.reading_records(self._test_line(table))
                view.grid.put([*view.grid.lines, line])
                view.go_to(len(view.grid.lines) - 1)
        except BadInput as error:
            self.say(str(error), "error")

    def _add_records(self, needed: RuleSet) -> None:
        """The wind table brings the wind."""
        for key in ("stats", "states", "tracks"):
            part = self._parts[key]
            grid, have = self.views[part.noun].grid, self.names.ids(part.noun.lower()).values()
            if new := [each for each in getattr(needed, key) if each.id not in have]:
                grid.put([*grid.lines, *part.lines(new)])

    def _load(self, rules: RuleSet) -> None:
        self.names.offer([rules])
        self.words.view.grid.load([rule_parts.WORDS.line(rules.words) if self.original else {}])
        stats = self.names.of("stat")
        self.views["Type"].grid.load(
            {**rule_parts.TYPES.line(each), **stat_cells(each.stats, stats)} for each in rules.types
        )
        for key, part in self._parts.items():
            self.views[part.noun].grid.load(part.lines(getattr(rules, key)))
        tests = []
        for key in dict.fromkeys(linked_tables(rules)):
            try:
                table = self.library.get(Table, key)
            except BadInput:
                self._missing.append(key)
            else:
                tests.append(self._test_line(table, aside=key not in rules.tests))
        self.views["Test"].grid.load(tests)
        self.views["Test"].go_to(0, 0)

    def make(self) -> RuleSet:
        names, lines = self.names, self.views["Test"].grid.lines
        words = rule_parts.WORDS.thing(self.words.line())
        names.naval = words.naval
        things: dict[str, Any] = {k: p.things(self._lines_of(p)) for k, p in self._parts.items()}
        types = rule_parts.TYPES.things(
            self.views["Type"].grid.lines,
            lambda line: {"stats": stats_in(line, names.of("stat"), names.id_of)},
        )
        self._records = RuleSet(name="Trial", types=types, **things)
        ids = names.ids("test")
        self._tables = made(lines, lambda line: self._test(line, ids[line["key"]]), "Test")
        rules = RuleSet(
            **self.named(),
            **things,
            words=words,
            types=types,
            tests=tuple(ids[line["key"]] for _, line in filled(lines) if not line.get("aside")),
            text=self.text.toPlainText(),
        )
        try:
            check_rules(rules, self._library())
        except BadReference as error:
            raise self._placed(error) from None
        return rules

    def _lines_of(self, part: Part[Any]) -> Sequence[GridRow]:
        lines = self.views[part.noun].grid.lines
        return [{**e, **rule_parts.unused_by(e)} for e in lines] if part.kind is Phase else lines

    def _test(self, line: GridRow, key: str) -> Table:
        """One that is unchanged keeps its label, and is not saved again."""
        table = self._lines.table(line, id=key)
        return line["was"] if table == self._as_loaded.get(key) else table

    def _library(self) -> Library:
        return evolve(self.library, at_hand=Bundle(tables=self._tables))

    def _placed(self, error: BadReference) -> BadLine:
        trail: list[tuple[str, int]] = []
        line: GridRow = {}
        for what, _, name in (place.partition(" ") for place in error.places[1:]):
            noun, key = WITHIN.get(what) or (PLACES.get(what, ""), "")
            lines = line.get(key, ()) if key else self.views[noun].grid.lines if noun else ()
            for place, each in filled(lines):
                if name in (words_in(each, "name"), words_in(each, "roll")):
                    trail.append((noun, place))
                    line = each
                    break
        return BadLine(f"{', '.join(error.places[1:])}: {error.fault}", trail)

    def with_its_parts(self, item: RuleSet) -> Bundle:
        return Bundle(tables=self._tables, rules=(item,))

    def show_item(self, item: RuleSet | None) -> None:
        key = self.names.ids("test").get(self.page.holder.line().get("key", ""), "table")
        self.page.try_with(self._records, key)
        names = (fresh_id(name, ()) for name in self.names.of("test").values())
        known = {*self.names.ids("test").values(), *names, *TESTS}
        for state in item.states if item else ():
            if stray := [each.test for each in state.modifiers if each.test not in known]:
                name = quoted(name_of_test(stray[0]))
                self.say(f"{state.name} modifies {name}, which is not among the tests yet.")
