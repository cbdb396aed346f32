"""Uses the window as a person does, with keys and clicks."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QLabel,
    QLineEdit,
    QWidget,
)

from refcompanion.content.library import Library
from refcompanion.session import Session


def start(window, scenario="trafalgar", seed=1, path=None):
    plan, library = Library().scenario(scenario)
    window.play(Session.new(plan, path, seed, library))
    if window.page.pane.greets and plan.rules != scenario:
        window.page.pane_list.choose(0)  # past the briefing, in all but the house games
    QApplication.processEvents()
    return window.page


def press(key, modifier=Qt.KeyboardModifier.NoModifier):
    QApplication.processEvents()
    QTest.keyClick(QApplication.focusWidget(), key, modifier)
    QApplication.processEvents()


def type_keys(text):
    """Into whatever has the focus."""
    for letter in text:
        QTest.keyClicks(QApplication.focusWidget(), letter)


def type_in(window, text):
    """Types a line into the command bar and presses Enter."""
    window.page.command_bar.setFocus()
    window.page.command_bar.setText(text)
    press(Qt.Key.Key_Return)


def click(parent, text):
    """Clicks the visible button whose text holds `text`."""
    QApplication.processEvents()
    found = [b for b in parent.findChildren(QAbstractButton) if b.isVisible() and text in b.text()]
    assert found, f"no button says {text!r}"
    found[0].click()
    QApplication.processEvents()


def click_row(view, text):
    """Clicks the first row of a list that holds `text`."""
    QApplication.processEvents()
    rows = (view.model().index(n, 0) for n in range(view.model().rowCount()))
    index = next(index for index in rows if text in index.data())
    view.scrollTo(index)
    place = view.visualRect(index).center()
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=place)
    QApplication.processEvents()


def everything_in(window):
    """Every text that the widgets hold, shown or not, for the swap test."""
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    texts = []
    for widget in window.findChildren(QWidget):
        texts += [widget.toolTip(), widget.accessibleName(), widget.accessibleDescription()]
        if isinstance(widget, QLabel | QAbstractButton | QLineEdit):
            texts.append(widget.text())
        if isinstance(widget, QAbstractItemView) and (model := widget.model()):
            texts += [str(model.index(n, 0).data()) for n in range(model.rowCount())]
    return [text for text in texts if text]


def at_rest(widget):
    """A list lays itself out on a timer, and each round of layout can ask for another."""
    for _ in range(4):
        widget.grab()
        QTest.qWait(5)
    return widget.grab().toImage()


class _Layouts(QObject):
    asked_of = None

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.LayoutRequest:
            self.asked_of = type(watched).__name__
        return False


def restless():
    """The kind of widget that asks for layouts without end, and so keeps a core busy, if any."""
    layouts, app = _Layouts(), QApplication.instance()
    app.installEventFilter(layouts)
    for _ in range(60):
        layouts.asked_of = None
        app.processEvents()
        if not layouts.asked_of:
            break
    app.removeEventFilter(layouts)
    return layouts.asked_of
