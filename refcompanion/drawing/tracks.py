"""One track, drawn: as tick boxes, a number or a name, or a rose if it goes round."""

from math import atan2, cos, pi, sin

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from refcompanion.classes import frozen
from refcompanion.drawing.colours import GREY, INK, NAVY, RED, RULE, WHITE, mixed
from refcompanion.drawing.lettering import Align, Style, width_of, write
from refcompanion.rules.records.readings import Reading

BOX = 1.05  # in ems, from one to the next
_FIVES = 0.3  # the gap after every fifth box
_STEPPER = 1.0
_ROSE = 3.6


@frozen(cache_hash=True)
class Pen:
    """The size of the type, and the inks: those of paper, unless a screen gives its own."""

    em: float
    steppers: bool = False  # numbers and names have a sign to press on each side
    ink: str = INK
    faint: str = GREY
    rule: str = RULE
    paper: str = WHITE
    accent: str = NAVY
    danger: str = RED
    secret: str = GREY

    def style(
        self, size: float = 1, ink: str = "", align: Align = "left", *, bold: bool = False
    ) -> Style:
        return Style(self.em * size, ink or self.ink, bold=bold, align=align)

    def line(self, colour: str, weight: float = 0.07) -> QPen:
        return QPen(QColor(colour), self.em * weight, c=Qt.PenCapStyle.RoundCap)


def write_line(painter: QPainter, rect: QRectF, text: str, style: Style) -> None:
    """On one line: a little smaller if need be, and then cut short."""
    if text and rect.width() > style.size:
        half = style.leading * 0.51
        box = QRectF(rect.left(), rect.center().y() - half, rect.width(), 2 * half)
        write(painter, box, text, style, style.size * 0.8)


def _box_left(pen: Pen, box: int) -> float:
    return ((box - 1) * BOX + (box - 1) // 5 * _FIVES) * pen.em


def track_width(pen: Pen, reading: Reading) -> float:
    """It stays the same as the track is marked, so that nothing moves under the pointer."""
    if reading.boxes:
        return _box_left(pen, reading.boxes) + BOX * pen.em
    texts = reading.track.values or (f"{reading.top}/{reading.top}" if reading.top else "00",)
    widest = max(width_of(text, pen.style(bold=True)) for text in texts)
    return min(widest, 8 * pen.em) + pen.em * (2 * _STEPPER if pen.steppers else 0.4) + 1e-3


def paint_track(painter: QPainter, rect: QRectF, reading: Reading, pen: Pen) -> None:
    if reading.boxes:
        _paint_boxes(painter, rect, reading, pen)
        return
    rect = QRectF(rect.left(), rect.top(), track_width(pen, reading), rect.height())
    track, margin = reading.track, pen.em * _STEPPER * pen.steppers
    resting = not track.values and reading.value == (reading.top if track.counts == "down" else 0)
    past = any(reading.has_reached(each.at) for each in track.thresholds)
    ink = pen.danger if past else pen.faint if resting else pen.ink
    if pen.steppers:
        # Or the plus of one counter runs into the minus of the next.
        spare = rect.height() / 2 - pen.em * 0.55
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(mixed(pen.accent, pen.paper, 0.1)))
        painter.drawRoundedRect(rect.adjusted(0, spare, 0, -spare), pen.em / 2, pen.em / 2)
    # On paper, a nought would be in the pencil's way.
    if pen.steppers or reading.brief != "0":
        style = pen.style(1, ink, "centre", bold=not resting)
        write_line(painter, rect.adjusted(margin, 0, -margin, 0), reading.brief, style)
    if pen.steppers:
        quiet = pen.style(0.95, mixed(pen.accent, pen.paper, 0.75), "centre")
        for sign, left in zip(
            "‹›" if track.values else "−+", (rect.left(), rect.right() - margin), strict=True
        ):
            write_line(painter, QRectF(left, rect.top(), margin, rect.height()), sign, quiet)


def _paint_boxes(painter: QPainter, rect: QRectF, reading: Reading, pen: Pen) -> None:
    side, ticked, thresholds = pen.em * (BOX - 0.2), reading.ticked, reading.thresholds
    top, inset = rect.center().y() - side / 2, side / 4
    plain, heavy, cross = pen.line(pen.faint), pen.line(pen.danger, 0.15), pen.line(pen.ink, 0.13)
    fills = QColor(pen.paper), QColor(mixed(pen.danger, pen.paper, 0.25))
    for number in range(1, reading.boxes + 1):
        box = QRectF(rect.left() + _box_left(pen, number), top, side, side)
        painter.setPen(heavy if number in thresholds else plain)
        painter.setBrush(fills[number <= ticked])
        painter.drawRect(box)
        if number <= ticked:
            box.adjust(inset, inset, -inset, -inset)
            painter.setPen(cross)
            painter.drawLine(QLineF(box.topLeft(), box.bottomRight()))
            painter.drawLine(QLineF(box.topRight(), box.bottomLeft()))


def change_at(reading: Reading, x: float, pen: Pen) -> str:
    """What a click does, `x` from the track's left. A number's middle is one hit."""
    if x > track_width(pen, reading):
        return ""
    if reading.boxes:
        boxes = range(1, reading.boxes + 1)
        return reading.change_for(max((n for n in boxes if _box_left(pen, n) <= x), default=1))
    if x < pen.em * _STEPPER:
        return reading.change_by(-1)
    at_right = x > track_width(pen, reading) - pen.em * _STEPPER
    return reading.change_by(1 if at_right else reading.track.step)


@frozen
class Dial:
    """A track by itself under its name, as the table's own are shown."""

    reading: Reading
    pen: Pen

    @property
    def _rose(self) -> float:
        return self.pen.em * _ROSE if self.reading.track.goes_round else 0

    @property
    def _indent(self) -> float:
        return self._rose * 1.1

    @property
    def size(self) -> tuple[float, float]:
        name = min(width_of(self.reading.track.name, self.pen.style(0.85)), 12 * self.pen.em)
        wide = self._indent + max(name, track_width(self.pen, self.reading)) + self.pen.em
        return wide, self.pen.em * _ROSE

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        pen, track = self.pen, self.reading.track
        name = QRectF(rect.left() + self._indent, rect.top() + pen.em * 0.4, 0, pen.em * 1.3)
        name.setRight(rect.right())
        ink = pen.secret if track.secret else pen.faint
        write_line(painter, name, track.name, pen.style(0.85, ink))
        paint_track(painter, name.translated(0, pen.em * 1.4), self.reading, pen)
        if self._rose:
            self._paint_rose(painter, rect.topLeft() + QPointF(self._rose, self._rose) / 2)

    def _paint_rose(self, painter: QPainter, middle: QPointF) -> None:
        pen, points, radius = self.pen, len(self.reading.track.values), self._rose * 0.47

        def at(turns: float, reach: float) -> QPointF:
            return middle + QPointF(sin(2 * pi * turns), -cos(2 * pi * turns)) * radius * reach

        painter.setPen(pen.line(pen.faint))
        painter.setBrush(QColor(pen.paper))
        painter.drawEllipse(middle, radius, radius)
        for point in range(points):
            reach = 0.68 if 4 * point % points == 0 else 0.87
            painter.drawLine(at(point / points, reach), at(point / points, 1))
        painter.setPen(Qt.PenStyle.NoPen)
        now = self.reading.value / points
        for colour, tip in ((pen.rule, at(now + 0.5, 0.6)), (pen.danger, at(now, 0.98))):
            painter.setBrush(QColor(colour))
            painter.drawPolygon(QPolygonF([tip, at(now + 0.25, 0.2), at(now - 0.25, 0.2)]))

    def change_at(self, place: QPointF) -> str:
        if place.x() >= self._indent:
            return change_at(self.reading, place.x() - self._indent, self.pen)
        points, half = len(self.reading.track.values), self._rose / 2
        return str(round(atan2(place.x() - half, half - place.y()) / (2 * pi) * points) % points)
