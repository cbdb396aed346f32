"""The whole game as one strip: its days, what is due on them, and where play has got to."""

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from refcompanion.rules.operation import calendar
from refcompanion.ui import theme
from refcompanion.ui.widgets import text

# A flag's words run left of its mark if another follows closely.
_FLAGS = (
    (1, "Primary", False),
    (calendar.SECONDARY, "Secondary, Reserve 1", False),
    (calendar.SETTLEMENT, "Settled", True),
    (calendar.SECOND_PRIMARY, "Primary, Reserve 2", False),
)


class Timeline(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._turn, self._last = 1, calendar.LAST_TURN
        self.setAccessibleName("Timeline")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_turn(self, turn: int, last: int) -> None:
        self.setAccessibleDescription(f"Day {calendar.day(turn)} of {calendar.day(last)}")
        if (turn, last) != (self._turn, self._last):
            self._turn, self._last = turn, last
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(300, self.font().pixelSize() * 4)

    def _x(self, turns: float) -> float:
        return 2 + (self.width() - 4) * turns / self._last

    def paintEvent(self, event: QPaintEvent) -> None:
        em = self.font().pixelSize()
        band = QRectF(0, em * 1.5, self.width(), em * 1.7)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_days(painter, band)
            self._paint_flags(painter, band)
            x, foot = self._x(self._turn - 0.5), band.bottom()
            corners = (x, foot - 2), (x - em / 2, foot + em * 0.7), (x + em / 2, foot + em * 0.7)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.colours().ink))
            painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))

    def _paint_days(self, painter: QPainter, band: QRectF) -> None:
        colours, today = theme.colours(), calendar.day(self._turn)
        plain, bold = (theme.scaled(self.font(), 0.88, bold=each) for each in (False, True))
        for day in range(1, calendar.day(self._last) + 1):
            end = min(day * calendar.TURNS_A_DAY, self._last)
            cell = QRectF(band)
            cell.setLeft(self._x((day - 1) * calendar.TURNS_A_DAY))
            cell.setRight(self._x(end))
            ground = colours.chosen if day < today else colours.paper
            painter.setPen(QColor(colours.rule))
            painter.setBrush(QColor(colours.accent if day == today else ground))
            painter.drawRect(cell)
            font = bold if day == today else plain
            ink = colours.on_accent if day == today else colours.ink
            name = f"Day {day}" if text.width(font, f"Day {day}") < cell.width() - 3 else str(day)
            text.write_line(painter, cell.toRect(), name, font, ink, text.CENTRE)

    def _paint_flags(self, painter: QPainter, band: QRectF) -> None:
        colours, font = theme.colours(), theme.scaled(self.font(), 0.82)
        flags = [*(flag for flag in _FLAGS if flag[0] < self._last), (self._last, "Score", True)]
        for turn, words, before in flags:
            x, ink = self._x(turn - 0.5), colours.faint if turn < self._turn else colours.ink
            painter.setPen(QPen(QColor(ink), 1.5))
            painter.drawLine(QPointF(x, 3), QPointF(x, band.top()))
            words = f"{turn} {words}"
            room = round(self.width() * (0.11 if before else 0.21))
            fitting = text.fitted(font, words, room)
            wide = min(text.width(fitting, words) + 2, room)
            box = QRect(round(x - wide - 3 if before else x + 4), 0, wide, round(band.top()))
            text.write_line(painter, box, words, fitting, ink)
