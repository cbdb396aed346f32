"""The window's page for a game in play."""

from collections.abc import Callable, Iterable
from datetime import datetime

from PySide6.QtCore import QEvent, QObject, QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QAbstractItemView, QSplitter, QStackedWidget, QWidget

from refcompanion.engine.actions import Action
from refcompanion.engine.view import View
from refcompanion.errors import SaveFailed
from refcompanion.ui import settings, theme
from refcompanion.ui.command_bar import CommandBar, is_stray
from refcompanion.ui.controller import Controller
from refcompanion.ui.header import Header
from refcompanion.ui.log import LogPanel
from refcompanion.ui.pane import Pane, Strip, brought, panes_for
from refcompanion.ui.prompt import Prompt
from refcompanion.ui.widgets import text
from refcompanion.ui.widgets.basic import (
    button,
    column,
    discard,
    frame,
    label,
    restyle,
    row,
    set_tip,
    show_if,
)
from refcompanion.ui.widgets.lists import PaintedList, Rows, paint_plate


class PaneList(PaintedList[type[Pane]]):
    def __init__(self) -> None:
        super().__init__("Panes", Rows(id, lambda pane: pane.title))
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)

    def sizeHint(self) -> QSize:
        return QSize(round(self.font().pixelSize() * 8.4), 100)

    def measure(self, row: type[Pane]) -> QSize:
        return QSize(self.room(), round(self.font().pixelSize() * 2.8))

    def paint_row(self, painter: QPainter, rect: QRect, row: type[Pane], chosen: bool) -> None:
        if chosen:
            paint_plate(painter, rect, chosen)
        font = theme.scaled(self.font(), 1.05, bold=chosen)
        text.write_line(painter, rect.adjusted(12, 0, -4, 0), row.title, font, theme.colours().ink)


class GamePage(QWidget):
    def __init__(
        self, controller: Controller, print_: Callable[[], object], parent: QWidget
    ) -> None:
        super().__init__(parent)  # a later parent would have every widget styled again
        self.controller = controller
        self._panes: dict[type[Pane], Pane] = {}
        self.header, self.pane_list, self._stack = (
            Header(controller, print_),
            PaneList(),
            QStackedWidget(),
        )
        self.prompt, self.log = Prompt(controller), LogPanel(controller)
        self.command_bar, self.saved = CommandBar(controller, self), label("Saved", "faint")
        self._stack.setMinimumHeight(120)
        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=8)
        self.splitter.addWidget(frame(column((self._stack, 1), self.prompt)))
        self.splitter.addWidget(self.log)
        if not self.splitter.restoreState(settings.get_bytes("splitter")):
            self.splitter.setSizes([880, 330])
        self.splitter.setStretchFactor(0, 1)
        middle = row(self.pane_list, (self.splitter, 1))
        self.sign = label(look="faint")  # for the phones' count and warning
        self.sign.hide()
        self.with_log = button("Log", self._place_log)
        self.with_log.setCheckable(True)
        bottom = row((self.command_bar, 1), self.with_log, self.sign, self.saved, spacing=14)
        self.strips: dict[type[Strip], Strip] = {}
        self._top = column(self.header, spacing=0)
        self.setLayout(column(self._top, (column((middle, 1), bottom, margin=8), 1), spacing=0))
        self._share_keys(self)
        self.command_bar.first_key = self._press_strip
        self.pane_list.moved.connect(self._pane_chosen)
        self.log.unit_wanted.connect(self._go_to)
        self.prompt.closed.connect(self.command_bar.setFocus)
        controller.viewer_changed.connect(self._drop_hidden_panes)
        controller.changed.connect(self._refresh)
        controller.acted.connect(self._saved)
        controller.moved.connect(self._saved)
        controller.failed.connect(self._failed)
        set_tip(self.saved, str(controller.session.path or ""))
        self._greeting = not controller.session.entries
        self._refresh()
        controller.acted.connect(self._stop_greeting)
        # A module's `COVER` lies over the whole page while it plays an action out.
        self.covers = [kind(self) for kind in brought(tuple(controller.view.modules), "COVER")]

    def _stop_greeting(self) -> None:
        if self._greeting and self.pane.greets:
            self._refresh()  # the action may have changed which panes there are
            self.pane_list.choose(0)
        self._greeting = False

    @property
    def pane(self) -> Pane:
        pane = self._stack.currentWidget()
        assert isinstance(pane, Pane)
        return pane

    def show_pane(self, title: str) -> Pane:
        self.pane_list.choose([pane.title for pane in self.pane_list.rows.rows].index(title))
        return self.pane

    def _go_to(self, key: str) -> None:
        for kind in [each for each in self.pane_list.rows.rows if each.shows_units][:1]:
            self.show_pane(kind.title).go_to(self.controller.view.subject(key))

    def take_focus(self) -> None:
        if self.prompt.form:
            self.prompt.form.take_focus()
        else:
            self.command_bar.setFocus()

    def _bookmark(self, pane: type[Pane]) -> str:
        return f"{self.controller.session.path}#{pane.title}"

    def remember_layout(self) -> None:
        if self.controller.session.path:
            settings.put("left-at", self._bookmark(type(self.pane)))
        settings.put_bytes("splitter", self.splitter.saveState().data())

    def _refresh(self) -> None:
        view = self.controller.view
        panes = panes_for(view)
        if panes != self.pane_list.rows.rows:
            new = (p for p in panes if p.takes_over and p not in self.pane_list.rows.rows)
            wanted = self._first_of(panes) or next(new, self.pane_list.current())
            self.pane_list.selectionModel().clear()  # so that choosing is always a move
            self.pane_list.rows.show(panes)
            self.pane_list.choose(panes.index(wanted) if wanted in panes else 0)
        else:
            self.pane.refresh(view)
        self._refresh_strips(view)
        self.command_bar.setPlaceholderText(_hint(view, self.strips.values()))

    def _first_of(self, panes: list[type[Pane]]) -> type[Pane] | None:
        """The one that the game opens at, if it is opening."""
        if self._panes:
            return None
        left_at = settings.get("left-at", "")
        found = (p for p in panes if (p.greets if self._greeting else self._bookmark(p) == left_at))
        return next(found, None)

    def _refresh_strips(self, view: View) -> None:
        wanted = list(brought(tuple(view.modules), "STRIP"))
        for kind in self.strips.keys() - wanted:
            discard(self.strips.pop(kind))
        for kind in wanted:
            if kind not in self.strips:
                self.strips[kind] = kind(self.controller)
                self._top.addWidget(self.strips[kind])
            self.strips[kind].refresh(view)

    def _press_strip(self, event: QKeyEvent) -> bool:
        """A key that is held down must not run through the game."""
        if self.command_bar.text() or self.prompt.form or event.isAutoRepeat():
            return False
        return any(strip.press(event.text()) for strip in list(self.strips.values()))

    def _share_keys(self, parent: QWidget) -> None:
        for each in parent.findChildren(QAbstractItemView):
            each.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Space is still Next after a click has left the focus in a list."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            return event.text() == " " and self._press_strip(event)
        return False

    def _pane_chosen(self) -> None:
        kind = self.pane_list.current()
        if kind is None:
            return
        if kind not in self._panes:
            self._panes[kind] = kind(self.controller)
            self._stack.addWidget(self._panes[kind])
            self._share_keys(self._panes[kind])
        self._stack.setCurrentWidget(self._panes[kind])
        self._place_log()
        self.controller.end_peek()
        self.pane.refresh(self.controller.view)

    def _place_log(self) -> None:
        show_if(self.with_log, self.pane.wide)
        self.prompt.be_brief(self.pane.wide and self.pane.steady)
        show_if(self.log, self.with_log.isChecked() or not self.pane.wide)

    def search_log(self) -> None:
        if self.log.isHidden():
            self.with_log.click()
        self.log.search.setFocus()

    def _drop_hidden_panes(self) -> None:
        """They hold what the last viewer saw."""
        for kind, pane in list(self._panes.items()):
            if pane is not self.pane:
                self._stack.removeWidget(pane)
                discard(self._panes.pop(kind))

    def _saved(self) -> None:
        self.saved.setText(f"Saved {datetime.now():%H:%M}")
        restyle(self.saved, "look", "faint")
        set_tip(self.saved, str(self.controller.session.path or ""))

    def _failed(self, error: Exception, action: Action | None) -> None:
        if isinstance(error, SaveFailed):
            self.saved.setText("Cannot save")
            restyle(self.saved, "look", "error")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Esc puts things away, and typing anywhere goes to the command bar."""
        if event.key() == Qt.Key.Key_Escape:
            if not self.prompt.dismiss():
                self.controller.uncover(False)
            self.take_focus()
        elif self._press_strip(event):
            return
        elif event.text().strip() and event.text().isprintable() and not is_stray(event):
            self.command_bar.setFocus()
            self.command_bar.insert(event.text())
        else:
            event.ignore()


def _hint(view: View, strips: Iterable[Strip]) -> str:
    if not view.offers:
        return "The table only watches. View as the referee or a player to act."
    examples = ["2d6+1", "note and any text", "undo" if view.viewer.referee else "secret roll d6"]
    own = (each(view) for each in brought(tuple(view.modules), "HINT"))
    examples[:0] = filter(None, own)
    return "".join(strip.hint() for strip in strips) or f"Type {',  or  '.join(examples)}"
