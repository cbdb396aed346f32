"""The command bar, with the list of what Enter could do."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QModelIndex, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from refcompanion.engine.command_bar import MAX_LINE, Suggestion, in_doubt, meant, suggest
from refcompanion.engine.preview import Preview
from refcompanion.errors import BadInput
from refcompanion.ui import theme
from refcompanion.ui.controller import Controller
from refcompanion.ui.widgets import text
from refcompanion.ui.widgets.lists import PaintedList, Rows
from refcompanion.ui.widgets.odds import odds_height, paint_odds


class Suggestions(PaintedList[Suggestion]):
    def __init__(self, parent: QWidget) -> None:
        super().__init__("What Enter will do", Rows(id, str))
        self.setParent(parent)
        self.setProperty("look", "")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.odds: Preview | None = None  # of the first
        self.complaint = ""  # under the last, since the list covers the place for errors
        self.hide()

    def row_height(self) -> int:
        return self.font().pixelSize() * 2 + 2

    def measure(self, row: Suggestion) -> QSize:
        below = odds_height(self.font()) + 8 if self.odds and row is self.rows.rows[0] else 0
        below += self.row_height() * bool(self.complaint and row is self.rows.rows[-1])
        return QSize(self.room(), self.row_height() + below)

    def paint_row(self, painter: QPainter, rect: QRect, row: Suggestion, chosen: bool) -> None:
        colours, fault = theme.colours(), row.fault or row.offer.why_not
        if self.odds and row is self.rows.rows[0]:
            paint_odds(
                painter, rect.adjusted(10, self.row_height() + 3, -10, 0), self.odds, self.font()
            )
        if self.complaint and row is self.rows.rows[-1]:
            under = rect.adjusted(10, self.row_height(), -10, 0)
            text.write_line(painter, under, self.complaint, self.font(), colours.danger)
        rect = QRect(rect.left(), rect.top(), rect.width(), self.row_height())
        painter.fillRect(rect, QColor(colours.accent if chosen else colours.paper))
        ink = colours.on_accent if chosen else colours.faint if fault else colours.ink
        words = row.fault or (f"{row} ({fault})" if fault else str(row))
        text.write_line(painter, rect.adjusted(10, 0, -70, 0), words, self.font(), ink)
        if chosen and not fault:
            key, small = rect.adjusted(0, 0, -10, 0), theme.scaled(self.font(), 0.88, bold=True)
            text.write_line(painter, key, "Enter", small, ink, text.RIGHT | text.MIDDLE)


def is_stray(event: QKeyEvent) -> bool:
    """Alt and a digit, on a pane that has no use for it. On a Mac, Alt types other signs."""
    return event.modifiers() == Qt.KeyboardModifier.AltModifier and event.text().isdigit()


class CommandBar(QLineEdit):
    def __init__(self, controller: Controller, page: QWidget) -> None:
        super().__init__(maxLength=MAX_LINE)
        self._controller, self._page = controller, page
        self._earlier: list[str] = []
        self._recalled = 0
        self.first_key: Callable[[QKeyEvent], bool] = lambda _: False  # may take a key for itself
        self.suggestions = Suggestions(page)
        self.setAccessibleName("Command bar")
        self.textChanged.connect(lambda: self._suggest())
        self.suggestions.picked.connect(self._take)
        controller.changed.connect(self._suggest_afresh)
        controller.viewer_changed.connect(self._forget)

    def _forget(self) -> None:
        """What one viewer typed is not for the next."""
        self._earlier.clear()
        self.setText("")

    def _suggest_afresh(self) -> None:
        """A line that was left behind must not put its list over the next question."""
        if self.suggestions.isVisible():
            self._suggest()

    def _suggest(self, complaint: str = "") -> None:
        view, self.suggestions.complaint = self._controller.view, complaint
        self.suggestions.setAccessibleDescription(complaint)
        try:
            found = suggest(view.offers, self.text())
        except BadInput:
            found = []
        first = found[0] if found and not found[0].fault and not in_doubt(found) else None
        session, viewer = self._controller.session, self._controller.viewer
        self.suggestions.odds = session.preview(viewer, first.action) if first else None
        self.suggestions.rows.show(found)
        self.suggestions.setVisible(bool(found))
        if found:
            if in_doubt(found):
                self.suggestions.setCurrentIndex(QModelIndex())
            else:
                self.suggestions.choose(0)
            high = sum(self.suggestions.measure(each).height() for each in found) + 4
            corner = self.mapTo(self._page, QPoint(0, -high - 2))
            self.suggestions.setGeometry(QRect(corner, QSize(self.width(), high)))
            self.suggestions.raise_()

    def _take(self, chosen: Suggestion | None, *, as_form: bool = False) -> None:
        typed, controller = self.text(), self._controller
        try:
            chosen = chosen or meant(controller.view.offers, typed)
        except BadInput as error:
            self._explain(str(error))
            return
        if chosen.fault:
            controller.failed.emit(BadInput(chosen.fault), None)
        elif chosen.missing or (as_form and chosen.offer.fields):
            self.setText("")
            controller.begin(chosen.offer, chosen.action.args)
        elif chosen.offer.warning_for(chosen.action):
            self.setText("")
            controller.propose(chosen.offer, chosen.action)
        elif controller.do(chosen.action):
            self._earlier.append(typed)
            self._recalled = 0
            self.setText("")
        # A refused line stays, selected, to be mended or typed over.
        self.selectAll()
        self.suggestions.hide()

    def _explain(self, fault: str) -> None:
        """Readings that tie stay listed, to be chosen from."""
        viewer = self._controller.viewer
        if in_doubt(self.suggestions.rows.rows):
            self._suggest("That could mean several things. Type more, or choose with Down.")
            return
        self.selectAll()
        self.suggestions.hide()
        if viewer.referee and not viewer.sees_all:
            fault += " If it names something secret, uncover it first (F2)."
        self._controller.failed.emit(BadInput(fault), None)

    def _step(self, by: int) -> None:
        if self.suggestions.isVisible() and not self._recalled:
            row = self.suggestions.currentIndex().row()
            place = row + by if row >= 0 else min(by, 0)
            self.suggestions.choose(place % len(self.suggestions.rows.rows))
        else:
            self._recalled = min(max(self._recalled - by, 0), len(self._earlier))
            self.setText(self._earlier[-self._recalled] if self._recalled else "")

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            # With nothing typed, Ctrl+Z is the game's Undo and not this line's.
            if event.type() == QEvent.Type.ShortcutOverride and not self.text():
                return False
            tab = event.type() == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Tab
            if tab and self.suggestions.isVisible() and (chosen := self.suggestions.current()):
                if chosen.offer.fields:
                    self._take(chosen, as_form=True)
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if event.text() == " " and self.selectedText() == self.text():
            self.clear()  # a refused line must not stand between Space and Next
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self.text().strip():
                self._take(self.suggestions.current())
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._step(-1 if key == Qt.Key.Key_Up else 1)
        elif key == Qt.Key.Key_Escape:
            self.setText("")
            event.ignore()
        elif (
            event.matches(QKeySequence.StandardKey.Paste)
            and not self.text()
            and "\n" in QApplication.clipboard().text().strip()
        ):
            self.window().keyPressEvent(event)  # it is something to import
        elif is_stray(event):
            event.ignore()
        elif not self.first_key(event) and (self.text() or event.text() != " "):
            self._recalled = 0
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if not self.suggestions.underMouse():
            self.suggestions.hide()
        super().focusOutEvent(event)
