"""A page that is ready to paint, and the small marks that all pages share."""

from collections.abc import Callable, Iterable
from typing import Literal, Protocol

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from refcompanion.classes import frozen
from refcompanion.drawing.colours import GREY, INK
from refcompanion.drawing.lettering import Style, write
from refcompanion.handouts.options import Options

HAIRLINE = 0.2  # the thinnest line that every printer shows
RULER = 50

# Paints in millimetres. False means that its text did not fit.
Paint = Callable[[QPainter, QRectF], bool | None]


@frozen
class Page:
    """`paint` works in millimetres from the paper's corner, and returns its warnings."""

    paint: Callable[[QPainter], Iterable[str]]
    landscape: bool = False
    # "alone" must have nothing behind it; "paired" is one side of a sheet that has both.
    backing: Literal["any", "alone", "paired"] = "any"


class Part(Protocol):
    """Some pages of a handout."""

    def pages(self, options: Options) -> list[Page]: ...


def cut_short(name: str) -> str:
    return f"{name}: the text is too long to print legibly at this size, and is cut short."


def rule(
    painter: QPainter,
    start: QPointF,
    end: QPointF,
    colour: str = INK,
    width: float = HAIRLINE,
    *,
    dashed: bool = False,
) -> None:
    pen = QPen(QColor(colour), width, c=Qt.PenCapStyle.FlatCap)
    if dashed:
        pen.setDashPattern([2 / width, 1.2 / width])
    painter.setPen(pen)
    painter.drawLine(start, end)


def paint_ruler(painter: QPainter, strip: QRectF, caption: str) -> None:
    """Shows whether the printer scaled the page."""
    corner = strip.bottomLeft() + QPointF(0, -0.6)
    rule(painter, corner, corner + QPointF(RULER, 0))
    for mark in range(RULER + 1):
        foot = corner + QPointF(mark, 0)
        rule(painter, foot, foot - QPointF(0, 2.8 if mark % 10 == 0 else 1 if mark % 5 else 1.8))
    words = f"{RULER} mm. If it is not, print again at actual size.  {caption}"
    write(painter, strip.adjusted(RULER + 2, 0, 0, 0), words, Style(2.5, GREY), 2.2)
