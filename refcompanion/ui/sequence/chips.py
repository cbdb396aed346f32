"""One line of small buttons, which never grows: those that do not fit are counted at its end."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget

from refcompanion.classes import frozen
from refcompanion.ui.widgets.basic import button, caption, restyle, set_tip

_GAP = 4


@frozen
class Chip:
    text: str
    look: str = "chip"  # or "now", "secret", "words" or "name"; the last two are not for pressing
    press: Callable[[], object] | None = None
    tip: str = ""


class ChipRow(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._chips: Sequence[Chip] = ()
        self._shown = 0  # how many of them fit
        self._buttons: list[QPushButton] = []
        self._arranged: tuple[list[int], QSize] | None = None  # for these widths, in this room
        self._more, self.rest = button("", self._list_the_rest, "chip"), QMenu(self)
        self._more.setParent(self)
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_chips(self, chips: Sequence[Chip]) -> None:
        self._chips = chips
        self.rest.hide()
        self.rest.clear()
        while len(self._buttons) < len(chips):
            self._buttons.append(button("", partial(self._press, len(self._buttons)), "chip"))
            self._buttons[-1].setParent(self)
        for place, each in enumerate(self._buttons):
            chip = chips[place] if place < len(chips) else Chip("")
            each.setText(caption(chip.text))
            each.setEnabled(bool(chip.press))
            restyle(each, "look", chip.look)
            set_tip(each, chip.tip)
        self.updateGeometry()
        self._arrange()

    def _press(self, place: int) -> None:
        if press := self._chips[place].press:
            press()

    def _widths(self) -> list[int]:
        return [each.sizeHint().width() for each in self._buttons[: len(self._chips)]]

    def sizeHint(self) -> QSize:
        return QSize(sum(wide + _GAP for wide in self._widths()), self.fontMetrics().height() + 10)

    def _arrange(self) -> None:
        widths, left = self._widths(), 0
        # Changing the count's text asks for another layout, which would change it again.
        if self._arranged == (widths, self.size()):
            return
        self._arranged = widths, self.size()
        self._more.setText(f"{len(widths)} more")
        fits = self.sizeHint().width() <= self.width()
        room = self.width() - (0 if fits else self._more.sizeHint().width() + _GAP)
        self._shown = 0
        for place, each in enumerate(self._buttons):
            if place == self._shown < len(widths) and left + widths[place] <= room:
                each.setGeometry(left, 0, widths[place], self.height())
                left, self._shown = left + widths[place] + _GAP, place + 1
            each.setVisible(place < self._shown)
        self._more.setText("" if fits else f"{len(widths) - self._shown} more")
        self._more.setGeometry(left, 0, self._more.sizeHint().width(), self.height())
        self._more.setVisible(not fits)

    def _list_the_rest(self) -> None:
        self.rest.clear()
        for chip in self._chips[self._shown :]:
            self.rest.addAction(caption(chip.text), chip.press or self.rest.hide).setEnabled(
                bool(chip.press)
            )
        self.rest.popup(self._more.mapToGlobal(self._more.rect().bottomLeft()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:  # the type has changed its size
            self.updateGeometry()
            self._arrange()
        return super().event(event)
