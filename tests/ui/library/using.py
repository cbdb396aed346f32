"""Uses the library's window as a person does."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from tests.ui.driving import press, type_keys

CONTROL = Qt.KeyboardModifier.ControlModifier


def paste(text):
    QApplication.clipboard().setText(text)
    press(Qt.Key.Key_V, CONTROL)


def choose(menu, text):
    assert menu.findText(text) >= 0, f"no choice says {text!r}"
    menu.setCurrentIndex(menu.findText(text))
    menu.activated.emit(menu.currentIndex())


def from_menu(parent, title, text):
    """Picks from the menu of the visible button that says `title`."""
    QApplication.processEvents()
    [button] = [
        b for b in parent.findChildren(QAbstractButton) if b.isVisible() and b.text() == title
    ]
    next(action for action in button.menu().actions() if action.text() == text).trigger()
    QApplication.processEvents()


def type_cells(view, row, column, *cells):
    """Types each cell and presses Tab."""
    view.setFocus()
    view.setCurrentIndex(view.model().index(row, column))
    for cell in cells:
        type_keys(cell)
        press(Qt.Key.Key_Tab)


def cells(view, *columns):
    grid = view.model()
    return [tuple(grid.index(n, c).data() for c in columns) for n in range(len(grid.lines))]


def said(parent):
    QApplication.processEvents()
    return " ".join(label.text() for label in parent.findChildren(QLabel) if label.isVisible())


def to_front(qtbot, window):
    """Offscreen, a window that was shown a moment ago may take the focus back."""

    def active():
        window.activateWindow()
        QApplication.processEvents()
        return QApplication.activeWindow() is window

    qtbot.waitUntil(active)
    return window
