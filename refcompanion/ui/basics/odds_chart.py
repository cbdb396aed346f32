"""A bar for each total, with its exact chance where there is room."""

from collections.abc import Mapping
from fractions import Fraction

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from refcompanion.text import percent
from refcompanion.ui import theme
from refcompanion.ui.widgets import text

MAX_FRACTION = 44  # characters


class OddsChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._bars: list[tuple[int, Fraction]] = []
        self._marked: int | None = None
        self.setMouseTracking(True)
        self.setMinimumHeight(130)
        self.setAccessibleName("Chart of the odds")

    def plot(self, odds: Mapping[int, Fraction], marked: int | None = None) -> None:
        self._bars = list(odds.items())
        self._marked = marked if marked in odds else max(odds, key=odds.__getitem__, default=None)
        self.setAccessibleDescription(self.reading())
        self.update()

    def reading(self) -> str:
        if self._marked is None:
            return ""
        exact = dict(self._bars)[self._marked]
        at_least = sum(
            (chance for total, chance in self._bars if total >= self._marked), Fraction(0)
        )
        total = self._marked
        return f"Exactly {total}: {_chance(exact)}.   {total} or more: {_chance(at_least)}."

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._bars:
            place = int(event.position().x() / self._step())
            self._marked = self._bars[min(max(place, 0), len(self._bars) - 1)][0]
            self.update()

    def _step(self) -> float:
        return min(self.width() / len(self._bars), self.font().pixelSize() * 6)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._bars:
            return
        colours, em, step = theme.colours(), self.font().pixelSize(), self._step()
        small, line = theme.scaled(self.font(), 0.88), em + 6
        floor, tallest = self.height() - line, max(chance for _, chance in self._bars)
        widest = max(text.width(small, str(self._bars[n][0])) for n in (0, -1)) + 10
        every = int(widest // step) + 1
        with QPainter(self) as painter:
            text.write_line(
                painter, QRect(0, 0, self.width(), line), self.reading(), self.font(), colours.ink
            )
            for place, (total, chance) in enumerate(self._bars):
                high, x = (floor - 2.4 * line) * float(chance / tallest), place * step
                ink = QColor(colours.accent if total == self._marked else colours.rule)
                painter.fillRect(
                    QRectF(x + step * 0.08, floor - high, max(step * 0.84, 1), high), ink
                )
                if place % every == 0:
                    under = QRect(round(x + step / 2 - widest / 2), floor, widest, line)
                    text.write_line(painter, under, str(total), small, colours.ink, text.CENTRE)
                if step > em * 2.6 and text.width(small, str(chance)) < step:
                    over = QRect(round(x), round(floor - high - line), round(step), line)
                    text.write_line(painter, over, str(chance), small, colours.faint, text.CENTRE)


def _chance(chance: Fraction) -> str:
    exact = str(chance)
    return f"{exact} ({percent(chance)})" if len(exact) <= MAX_FRACTION else percent(chance)
