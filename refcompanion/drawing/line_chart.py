"""The one line chart. Its callers choose the lines, the levels and the marks along the bottom."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import count
from math import ceil, floor

from attrs import Factory, evolve
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from refcompanion.classes import frozen
from refcompanion.drawing.colours import INK, WHITE, mixed
from refcompanion.drawing.lettering import Style, width_of, write

Number = Fraction | int
Point = tuple[Number, Number]

# Lines differ in pattern too, for a black-and-white printer or a colour-blind reader.
_DASHES: tuple[list[float], ...] = ([], [3, 1.5], [1, 1], [4, 1, 1, 1])


@frozen
class Series:
    points: Sequence[Point]
    colour: str
    name: str = ""  # written beside its end
    dots: Mapping[Point, str] = Factory(dict)  # each with the text above it


@frozen
class Level:
    """A line across the chart. One with a colour of its own is dotted."""

    value: int
    text: str
    colour: str = ""


@frozen
class LineChart:
    series: Sequence[Series]
    levels: Sequence[Level]
    marks: Mapping[Number, str]  # along the bottom, which runs from 0
    caption: str = ""  # under the marks, unless they take two lines

    def paint(self, painter: QPainter, rect: QRectF, em: float, ink: str) -> None:
        points = [point for each in self.series for point in each.points]
        heights = [y for _, y in points] + [level.value for level in self.levels]
        low, high, end = min(heights), max(heights), max([*self.marks, *(x for x, _ in points)])
        label = Style(em, ink, align="centre")
        left = max(width_of(level.text, label) for level in self.levels) + em
        longest = max(width_of(each.name, Style(em, bold=True)) for each in self.series)
        names = min(longest + 1, max(rect.width() * 0.36, 7.6 * em))
        right = names / em + 2.4 if longest else 2
        top = 2.2 if any(each.dots for each in self.series) else 1.3
        area = rect.adjusted(left, top * em, -right * em, -3.2 * em)

        def at(x: Number, y: Number) -> QPointF:
            across, up = float(x / end), float((y - low) / (high - low or 1))
            return QPointF(area.left() + area.width() * across, area.bottom() - area.height() * up)

        def put(text: str, x: float, y: float, style: Style = label) -> None:
            lines = text.count("\n") + 1
            write(painter, QRectF(x - 5 * em, y, 10 * em, 1.3 * em * lines), text, style)

        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        faint, firm = (mixed(ink, INK if is_light(ink) else WHITE, by) for by in (0.25, 0.6))
        for level in self.levels:
            start, colour = at(0, level.value), level.colour or (faint if level.value else firm)
            dashes = Qt.PenStyle.DotLine if level.colour else Qt.PenStyle.SolidLine
            painter.setPen(QPen(QColor(colour), em / 12, dashes))
            painter.drawLine(start, at(end, level.value))
            box = QRectF(rect.left(), start.y() - em, left - em / 2, 2 * em)
            write(painter, box, level.text, Style(em, level.colour or ink, align="right"))
        for x, text in self.marks.items():
            put(text, at(x, low).x(), area.bottom() + 0.5 * em)
        under = QRectF(area.left(), area.bottom() + 1.8 * em, area.width(), 1.3 * em)
        write(painter, under, self.caption, label)
        beside = rect.adjusted(0, 0, 0, -2.6 * em)
        depth = min(2.6 * em, beside.height() / len(self.series))
        tops = [at(*each.points[-1]).y() - depth / 2 for each in self.series]
        for place, top in _spread(tops, depth, beside):
            each = self.series[place]
            pen = QPen(QColor(each.colour), em / 4.5)
            pen.setCapStyle(Qt.PenCapStyle.FlatCap)
            pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
            pen.setDashPattern(_DASHES[place % len(_DASHES)])
            painter.setPen(pen)
            painter.setBrush(pen.color())
            painter.drawPolyline(QPolygonF([at(*point) for point in each.points]))
            if each.name:
                box = QRectF(area.right() + 2.4 * em, top, names, depth)
                y = box.center().y()
                painter.drawLine(QPointF(box.left() - 2 * em, y), QPointF(box.left() - em / 3, y))
                write(painter, box, each.name, Style(em, each.colour, bold=True))
            for point, text in each.dots.items():
                painter.drawEllipse(dot := at(*point), em / 4, em / 4)
                put(text, dot.x(), dot.y() - 1.9 * em, evolve(label, bold=True))
        painter.restore()


def is_light(colour: str) -> bool:
    return QColor(colour).lightness() > 127


def round_step(span: Number, most: int) -> int:
    """The least of 1, 2, 5, 10, 20... that covers `span` in `most` steps."""
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step * most >= span)


def round_levels(points: Iterable[Point]) -> list[Level]:
    """A few round numbers that take in these points, and zero."""
    heights = [0, *(y for _, y in points)]
    step = round_step(max(heights) - min(heights), 5)
    low = floor(min(heights) / step) * step
    high = max(ceil(max(heights) / step) * step, low + step)
    return [Level(value, str(value)) for value in range(low, high + 1, step)]


def _spread(tops: list[float], depth: float, rect: QRectF) -> Iterator[tuple[int, float]]:
    """Moves labels apart, keeping their order, and inside `rect`."""
    free = rect.top()
    for rank, place in enumerate(sorted(range(len(tops)), key=tops.__getitem__)):
        top = min(max(tops[place], free), rect.bottom() - depth * (len(tops) - rank))
        yield place, top
        free = top + depth
