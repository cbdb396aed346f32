"""A purchase against its limits, as bars."""

from fractions import Fraction

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from refcompanion.classes import frozen
from refcompanion.engine.budget import Share
from refcompanion.text import figure
from refcompanion.ui import theme
from refcompanion.ui.widgets import text

MARK = Fraction(4, 5)  # how far along its bar a limit is drawn


@frozen
class _Bar:
    title: str
    reading: str
    filled: float
    kept: bool


def _bar(share: Share) -> _Bar:
    reading = f"{figure(share.spent)} ({share.bound} {figure(share.limit)})"
    title = f"{share.title} {'✓' if share.kept else '✗'}"
    return _Bar(title, reading, min(float(share.spent / (share.limit or 1) * MARK), 1), share.kept)


class Gauges(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._bars: list[_Bar] = []
        self.setAccessibleName("Points spent")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_shares(self, shares: tuple[Share, ...]) -> None:
        self._bars = [_bar(share) for share in shares]
        self.setAccessibleDescription("; ".join(f"{b.title} {b.reading}" for b in self._bars))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(300, round(self.font().pixelSize() * 3.5))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, font, em = theme.colours(), self.font(), self.font().pixelSize()
        wide, line = self.width() // max(len(self._bars), 1), round(em * 1.35)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, bar in enumerate(self._bars):
                box = QRect(place * wide + 2, 0, wide - em, line)
                ink = colours.ink if bar.kept else colours.danger
                text.write_line(
                    painter,
                    box,
                    bar.title,
                    text.fitted(theme.scaled(font, bold=True), bar.title, box.width()),
                    ink,
                )
                text.write_line(
                    painter,
                    box.translated(0, line),
                    bar.reading,
                    text.fitted(font, bar.reading, box.width()),
                    ink,
                )
                track = QRectF(box.x(), 2 * line + 2, box.width(), em / 2)
                painter.setPen(Qt.PenStyle.NoPen)
                fill = colours.accent if bar.kept else colours.danger
                for colour, share in ((colours.rule, 1), (fill, bar.filled)):
                    painter.setBrush(QColor(colour))
                    painter.drawRoundedRect(
                        track.adjusted(0, 0, (share - 1) * box.width(), 0), 3, 3
                    )
                x = track.x() + track.width() * float(MARK)
                painter.fillRect(QRectF(x - 1, track.y() - 2, 2, em / 2 + 4), QColor(colours.ink))
