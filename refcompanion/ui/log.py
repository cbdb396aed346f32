"""The log, in the order that things happened, with its search and filters."""

from collections.abc import Iterator
from functools import partial
from itertools import islice, takewhile

from attrs import evolve
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit, QMenu, QSizePolicy

from refcompanion.engine.actions import REDO, UNDO, Action
from refcompanion.engine.corrections import corrections_for, named_in
from refcompanion.engine.log import SeenLine
from refcompanion.rules import RULEBOOK
from refcompanion.session import LogFilter
from refcompanion.text import in_short
from refcompanion.ui.controller import Controller
from refcompanion.ui.prompt import changing
from refcompanion.ui.widgets.basic import column, keyed, label, narrow_menu, row, show_if
from refcompanion.ui.widgets.lines import KeyedLine, LineList, wording
from refcompanion.ui.widgets.lists import Rows
from refcompanion.ui.widgets.offer_menus import add_item, empty, title_of

PAGE = 40
MOST_UNITS, MOST_CORRECTIONS = 4, 8  # in a line's menu


class LogModel(Rows[KeyedLine]):
    """Holds only what has been scrolled to, so a long game costs no more than a short one."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(lambda row: row[0], lambda row: f"Turn {row[1].turn}. {wording(row[1])}")
        self._controller = controller
        self.wanted = LogFilter()
        self._more = False

    def _newest_first(self, before: int = 2**62) -> Iterator[KeyedLine]:
        # A look at someone's hand is not a request to read their orders in the log.
        reader, out = (
            evolve(self._controller.viewer, uncovered=()),
            self._controller.view.secrets_out,
        )
        for key, line in self._controller.session.log(reader, self.wanted, before):
            yield key, evolve(line, secret=False) if out else line

    def reload(self) -> None:
        rows = list(islice(self._newest_first(), PAGE))
        self.remove(0, len(self.rows))
        self.insert(0, rows[::-1])
        self._more = len(rows) == PAGE

    def catch_up(self, *, trim: bool) -> None:
        newest = self.rows[-1][0] if self.rows else -1
        fresh = list(takewhile(lambda row: row[0] > newest, self._newest_first()))
        self.insert(len(self.rows), fresh[::-1])
        if trim and len(self.rows) > PAGE:
            self.remove(0, len(self.rows) - PAGE)
            self._more = True

    def fetch_earlier(self) -> bool:
        if not (self._more and self.rows) or self.changing:
            return False
        rows = list(islice(self._newest_first(self.rows[0][0]), PAGE))
        self._more = len(rows) == PAGE
        self.insert(0, rows[::-1])
        return bool(rows)


class LogPanel(QFrame):
    unit_wanted = Signal(str)  # a subject's key

    def __init__(self, controller: Controller, *, leads_on: bool = True) -> None:
        """It `leads_on` if there are panes to go to."""
        super().__init__()
        self._controller, self._sight = controller, controller.view.viewer
        self._leads_on, self._from_end = leads_on, 0  # how far it is scrolled back
        self.model = LogModel(controller)
        self.lines, self.menu = LineList("Log", self.model), QMenu(self)
        self.search = QLineEdit(placeholderText=keyed("Search (Ctrl+F)"), clearButtonEnabled=True)
        self.player, self.kind = (
            narrow_menu(f"{each} in the log", 0) for each in ("Player", "Kind")
        )
        self._nothing, self.undoes = (
            label("No line matches.", "faint"),
            label("", "note", wrap=True),
        )
        self.undoes.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.search.setAccessibleName("Search in the log")
        for combo in (self.player, self.kind):
            combo.activated.connect(self._filter)
        self.setProperty("look", "panel")
        top = row(label("Log", "heading"), (self.search, 1))
        filters = row((self.player, 1), (self.kind, 1))
        parts = top, filters, self._nothing, (self.lines, 1), self.undoes
        self.setLayout(column(*parts, margin=8, spacing=6))
        self.search.textChanged.connect(self._filter)
        self.lines.picked.connect(self._open_menu)
        self.lines.setCursor(Qt.CursorShape.PointingHandCursor)
        self.lines.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.lines.verticalScrollBar().rangeChanged.connect(self._keep_place)
        self.menu.aboutToHide.connect(self.lines.clearSelection)
        controller.acted.connect(self._acted)
        controller.viewer_changed.connect(self._new_viewer)
        controller.changed.connect(self._changed)
        self._list_choices()
        self._filter()
        self._changed()

    def _scrolled(self, value: int) -> None:
        most = self.lines.verticalScrollBar().maximum()
        self._from_end = most - value
        if most and not value:
            self.model.fetch_earlier()

    def _keep_place(self, _: int, most: int) -> None:
        self.lines.verticalScrollBar().setValue(most - self._from_end)

    def _list_choices(self) -> None:
        players = {"": "All players"} | {
            p.id: p.name for p in self._controller.view.players.values()
        }
        kinds = {"": "All kinds"} | {
            k: k.capitalize() for k in self._controller.session.log_kinds()
        }
        for combo, choices in ((self.player, players), (self.kind, kinds)):
            if [combo.itemText(n) for n in range(combo.count())] != list(choices.values()):
                chosen = combo.currentData()
                combo.clear()
                for key, name in choices.items():
                    combo.addItem(name, key)
                combo.setCurrentIndex(max(combo.findData(chosen), 0))

    def _filter(self) -> None:
        wanted = self.search.text().strip(), self.kind.currentData(), self.player.currentData()
        self.model.wanted, self._sight = LogFilter(*wanted), self._controller.view.viewer
        self.model.reload()
        self._show_the_end()

    def _show_the_end(self) -> None:
        self._from_end = 0
        self._keep_place(0, self.lines.verticalScrollBar().maximum())
        show_if(self._nothing, not self.model.rows)

    def _new_viewer(self) -> None:
        # What one viewer searched for is not for the next.
        if (
            self._controller.view.viewer.player != self._sight.player
            or not self._controller.viewer.referee
        ):
            self.search.setText("")
        self._filter()

    def _acted(self, action: Action) -> None:
        self._list_choices()
        if action.verb in (UNDO, REDO) or self._controller.view.viewer != self._sight:
            self._filter()
        elif self._from_end and self._controller.last_actor != self._controller.viewer:
            # Another's action must not move what is being read.
            bar = self.lines.verticalScrollBar()
            reading = bar.value()
            self.model.catch_up(trim=False)
            self.lines.doItemsLayout()
            bar.setValue(reading)
        else:
            self.model.catch_up(trim=True)
            self._show_the_end()

    def _changed(self) -> None:
        self.menu.close()
        empty(self.menu)  # it may name what the next viewer may not know
        words = self._controller.history(UNDO)
        self.undoes.setText(words and f"Undo takes back: {in_short(words)}")
        show_if(self.undoes, words)

    def _open_menu(self, picked: KeyedLine) -> None:
        self._fill_menu(picked[1])
        place = self.lines.visualRect(self.lines.currentIndex()) & self.lines.viewport().rect()
        self.menu.popup(self.lines.viewport().mapToGlobal(place.bottomLeft()))

    def _fill_menu(self, line: SeenLine) -> None:
        controller, menu = self._controller, self.menu
        view = controller.view
        empty(menu)
        for unit in named_in(view, line)[:MOST_UNITS] if self._leads_on else ():
            body = f" ({view.formations[unit.formation].name})" if unit.ship else ""
            add_item(menu, f"Go to {unit.name}{body}", partial(self.unit_wanted.emit, unit.key))
        menu.addSeparator()
        is_last = any(line is each for _, each in self._last_action())
        if is_last and (offer := changing(view, line)):
            add_item(menu, title_of(offer), partial(controller.begin, offer))
        for offer, values in islice(corrections_for(view, line, RULEBOOK), MOST_CORRECTIONS):
            add_item(menu, title_of(offer), partial(controller.begin, offer, values))
        if is_last and controller.history(UNDO):
            add_item(menu, "Undo this", partial(controller.do, Action(UNDO)))
        if note := view.offer("basics.note", secret=line.secret, to=""):
            begun = {"text": f'A correction to "{in_short(line.brief)}": '}
            add_item(menu, "Write a correction…", partial(controller.begin, note, begun))
        menu.addSeparator()
        add_item(menu, "Copy the line", partial(QApplication.clipboard().setText, str(line)))

    def _last_action(self) -> list[KeyedLine]:
        """Its rows, unless a filter leaves some out."""
        reader = evolve(self._controller.viewer, uncovered=())
        texts = [line.text for line in self._controller.session.lines_to(UNDO, reader)]
        rows = [row for row in self.model.rows if row[1].kind != "undo"][-len(texts) :]
        unfiltered = self.model.wanted == LogFilter()
        return rows if texts and unfiltered and rows[-1][1].text == texts[-1] else []
