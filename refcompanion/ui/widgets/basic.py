"""Labels, buttons and boxes. Made here, they show a user's text as text and never as markup."""

import html
import sys
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

FEW_ROWS = 110  # pixels
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def label(text: str = "", look: str = "", *, wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    made.setProperty("look", look)
    return made


def caption(text: str) -> str:
    """For a button, a box or a menu, where & would underline the next letter."""
    return text.replace("&", "&&")


def keyed(text: str) -> str:
    """Words that name keys, as this keyboard has them. On a Mac, Qt's Ctrl is Command."""
    return text.replace("Ctrl+", "⌘").replace("Alt+", "⌥") if sys.platform == "darwin" else text


def set_tip(widget: QWidget, text: str) -> None:
    if widget.toolTip() != (tip := f"<qt>{html.escape(text)}</qt>" if text else ""):
        widget.setToolTip(tip)
        widget.setAccessibleDescription(text)


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Sets a property that the style sheet reads."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)
            widget.update()


def show_if(widget: QWidget, wanted: object) -> None:
    """Unlike setVisible, it does not style a widget whose window is yet to open."""
    if not wanted:
        widget.hide()
    elif widget.isHidden():
        widget.show()


def button(text: str, pressed: Callable[[], object], look: str = "") -> QPushButton:
    made = QPushButton(caption(text))
    made.setProperty("look", look)
    made.setAutoDefault(True)  # so that Enter presses it
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the focus in the command bar
    made.clicked.connect(lambda: pressed())
    return made


def narrow_menu(name: str, letters: int = 10) -> QComboBox:
    """A long name in it does not widen the window."""
    menu = QComboBox(maxVisibleItems=20, minimumContentsLength=letters)
    menu.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    menu.setAccessibleName(name)
    return menu


def _box(box: QBoxLayout, parts: tuple[Part, ...], margin: int, spacing: int) -> None:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    for part in parts:
        thing, stretch = part if isinstance(part, tuple) else (part, 0)
        if thing is None:
            box.addStretch(1)
        elif isinstance(thing, QLayout):
            box.addLayout(thing, stretch)
        else:
            box.addWidget(thing, stretch)


def row(*parts: Part, margin: int = 0, spacing: int = 8) -> QHBoxLayout:
    """A part is a widget or a layout, alone or with its stretch. None is empty space."""
    _box(box := QHBoxLayout(), parts, margin, spacing)
    return box


def column(*parts: Part, margin: int = 0, spacing: int = 8) -> QVBoxLayout:
    _box(box := QVBoxLayout(), parts, margin, spacing)
    return box


def frame(layout: QLayout, look: str = "") -> QFrame:
    made = QFrame()
    made.setProperty("look", look)
    made.setLayout(layout)
    return made


class _Page(QFrame):
    def heightForWidth(self, width: int) -> int:
        """The least, since a scroll area would otherwise give every list all that it would like."""
        layout = self.layout()
        return layout.totalMinimumHeightForWidth(width) if layout else -1


def scrolling(layout: QLayout, *lists: QWidget) -> QScrollArea:
    """The `lists` in it shrink to a few rows, and then the whole scrolls, as in large type."""
    for each in lists:
        each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        each.setMinimumHeight(FEW_ROWS)
    area, page = QScrollArea(widgetResizable=True), _Page()
    page.setLayout(layout)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(page)
    return area


def discard(widget: QWidget) -> None:
    """Takes a widget off the screen at once, though it may be the one that was just pressed."""
    widget.hide()
    widget.deleteLater()


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            discard(widget)
