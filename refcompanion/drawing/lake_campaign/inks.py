"""The colours of the lake and its pieces, and the boxes that everything is drawn in."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from refcompanion.classes import frozen
from refcompanion.drawing.colours import GREY, INK, NAVY, RED, RULE, WHITE
from refcompanion.rules.lake_campaign.terms import Side

FLAG = "⚑"
LEAST = 11  # pixels, for any name on a screen


@frozen
class Inks:
    paper: str = "#fffdf7"
    ink: str = INK
    faint: str = GREY
    rule: str = RULE
    land: str = "#e6e2c3"
    water: str = "#cfe3ee"
    shoal: str = "#f2f8f8"
    gold: str = "#e8b730"  # marks what is being chosen
    us: str = NAVY
    british: str = RED
    on_side: str = WHITE  # lettering on a side's colour
    outlines: bool = False  # pieces are not filled, to save ink

    def side(self, side: Side) -> str:
        return self.us if side == "us" else self.british


DAY = Inks()
NIGHT = Inks(
    paper="#1e2630",
    ink="#eceae3",
    faint="#aab3be",
    rule="#566373",
    land="#33382c",
    water="#17303f",
    shoal="#2c5266",
    us="#8dbcf0",
    british="#f59a86",
    on_side="#0d1826",
)
SAVING = Inks(paper=WHITE, land=WHITE, water=WHITE, us=INK, british=INK, outlines=True)


def printing(ink_saving: bool) -> Inks:
    return SAVING if ink_saving else DAY


def plate(
    painter: QPainter, rect: QRectF, fill: str, edge: str, line: float, *, dashed: bool = False
) -> None:
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    painter.setPen(QPen(QColor(edge), line, style))
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(rect, 3 * line, 3 * line)


def part(rect: QRectF, left: float, top: float, width: float, height: float) -> QRectF:
    """A box inside `rect`, measured in shares of it."""
    wide, high = rect.width(), rect.height()
    return QRectF(rect.left() + left * wide, rect.top() + top * high, width * wide, height * high)


def inset(rect: QRectF, by: float) -> QRectF:
    return rect.adjusted(by, by, -by, -by)


def square(centre: QPointF, side: float) -> QRectF:
    return QRectF(centre.x() - side / 2, centre.y() - side / 2, side, side)


@contextmanager
def faded(painter: QPainter, opacity: float) -> Iterator[None]:
    """Whatever else is done to the painter meanwhile is undone too."""
    painter.save()
    painter.setOpacity(painter.opacity() * opacity)
    try:
        yield
    finally:
        painter.restore()
