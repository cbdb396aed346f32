"""Counters, trails and marks, laid out over a map's ground."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF, QTransform

from refcompanion.classes import frozen
from refcompanion.drawing.colours import mixed
from refcompanion.drawing.lettering import Lettering, Style, width_of
from refcompanion.drawing.maps.frame import Frame, Room, around, nearest, square
from refcompanion.drawing.maps.ground import SMALLEST, Ground, curve, token_radius
from refcompanion.drawing.maps.inks import Inks, pen
from refcompanion.drawing.maps.overlay import Counter, Mark, Overlay, Trail
from refcompanion.text import count

_MOST_ROWS, _MOST_TOKENS, _MOST_LETTERS = 8, 7, 44
_CURVED_FROM = 0.5  # a cell's width, in ems
_TYPE, _ROW = 0.78, 1.1  # a name's size, and the height of its line, in ems
# Each side's shape: its corners, the angle of the first, and its radius.
_SHAPES = ((20, 0, 0.95), (4, 45, 1.15), (4, 0, 1.2), (3, -90, 1.3), (3, 90, 1.3), (5, -90, 1.05))


@frozen
class _Stack:
    """The counters in one cell, and the plate that names them if there is room for it."""

    at: QPointF
    tokens: list[tuple[Counter, QPointF]]
    radius: float
    rows: list[tuple[Counter | None, str]]
    plate: QRectF | None


class Pieces:
    def __init__(self, ground: Ground, frame: Frame, overlay: Overlay) -> None:
        self._ground, self._frame, self._overlay = ground, frame, overlay
        self._window, self._radius = frame.window(ground.bounds), token_radius(frame)
        self._transform = frame.transform
        self._stacks = list(self._lay_out())

    def _at(self, cell: str) -> QPointF:
        return self._transform.map(self._ground.centre(cell))

    def _lay_out(self) -> Iterator[_Stack]:
        em, reach = self._frame.em, self._radius * 1.2
        cells = defaultdict(list)
        for counter in sorted(self._overlay.counters, key=lambda each: each.age is not None):
            cells[counter.cell].append(counter)
        spots = {cell: at for cell in cells if self._window.contains(at := self._at(cell))}
        room = Room(self._window, em, (square(at, self._radius * 0.9) for at in spots.values()))
        names = [label.box for label in self._ground.labels(self._frame)]
        names += (square(self._at(c), em / 2) for t in self._overlay.trails for c, _ in t.turns)
        clear = Room(self._window, em, names)
        for cell in sorted(spots, key=lambda cell: not any(c.chosen for c in cells[cell])):
            counters, at = cells[cell], spots[cell]
            if not (rows := _rows([each for each in counters if each.labelled and each.name])):
                yield _Stack(at, *_cluster(counters, at, self._radius), [], None)
                continue
            width = max(width_of(text, _style(counter, em)) for counter, text in rows)
            size = width + em * (1.5 if len(rows) > 1 else 0.5), len(rows) * _ROW * em
            plate = None
            gaps = (reach + em / 5, reach + 1.5 * em)
            for box in filter(room.is_free, (b for gap in gaps for b in around(at, gap, *size))):
                plate = plate or box
                if clear.is_free(box):
                    plate = box
                    break
            if not plate and any(counter.chosen for counter in counters):
                plate = next(around(at, reach, *size))
            if plate:
                room.take(plate)
            yield _Stack(at, *_cluster(counters, at, self._radius), rows, plate)

    def counter_at(self, at: QPointF) -> Counter | None:
        """The one whose name or token is there."""
        for stack in self._stacks:
            if stack.plate and stack.plate.contains(at):
                row = int((at.y() - stack.plate.top()) / (_ROW * self._frame.em))
                return stack.rows[min(row, len(stack.rows) - 1)][0]
        near = [
            (away, counter)
            for stack in self._stacks
            for counter, centre in stack.tokens
            if (away := math.hypot(at.x() - centre.x(), at.y() - centre.y())) <= stack.radius * 1.2
        ]
        return min(near, key=lambda pair: pair[0])[1] if near else None

    def paint(self, painter: QPainter, inks: Inks) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setClipRect(self._window, Qt.ClipOperation.IntersectClip)
        for trail in self._overlay.trails:
            self._paint_trail(painter, trail, inks)
        for mark in self._overlay.marks:
            self._paint_mark(painter, mark, inks)
        self._paint_turns(painter, inks)
        for stack in reversed(self._stacks):
            if stack.plate:
                self._paint_plate(painter, stack, stack.plate, inks)
            if any(counter.chosen for counter, _ in stack.tokens):
                painter.setPen(pen(inks.gold, self._frame.em / 6))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawEllipse(square(stack.at, self._radius * 1.4 + self._frame.em / 3))
            for counter, at in stack.tokens:
                paint_token(painter, counter, at, stack.radius, inks)
        painter.restore()

    def _paint_trail(self, painter: QPainter, trail: Trail, inks: Inks) -> None:
        if len(trail.cells) < 2:
            return
        em, colour, end = self._frame.em, inks.side(trail.side), self._at(trail.cells[-1])
        line = self._transform.map(QPolygonF([*map(self._ground.centre, trail.cells)]))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if self._frame.scale < _CURVED_FROM * em and not trail.turns[1:]:
            # So far off, a hairline is clearer, and many times quicker.
            painter.setPen(pen(colour, min(1, em / 15)))
            painter.drawPolyline(line)
        else:
            painter.setPen(pen(colour, em / 6, 3, 1.5) if trail.planned else pen(colour, em / 8))
            painter.drawPath(curve(line.toList()))
        earlier = (self._at(cell) for cell in reversed(trail.cells) if cell != trail.cells[-1])
        if trail.planned and (before := next(earlier, None)) is not None:
            turned = QTransform().translate(end.x(), end.y()).scale(em / 2.6, em / 2.6)
            turned.rotateRadians(math.atan2(end.y() - before.y(), end.x() - before.x()))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colour))
            painter.drawPolygon(turned.map(_polygon(3, 0, 1.2)))

    def _paint_turns(self, painter: QPainter, inks: Inks) -> None:
        """Where they would crowd each other, the trails' ends come first."""
        em, trails = self._frame.em, self._overlay.trails
        ends = [(trail.side, *each) for trail in trails for each in trail.turns[-1:]]
        rest = [(trail.side, *each) for trail in trails for each in trail.turns[-2::-1]]
        room = Room(self._window.adjusted(-2 * em, -em, 2 * em, em), em)
        painter.setBrush(QColor(inks.paper))
        for side, cell, turn in (*ends, *rest):
            style = Style(em * SMALLEST, inks.side(side), bold=True, align="centre")
            at, width = self._at(cell), max(em, width_of(str(turn), style) + em / 3)
            box = QRectF(at.x() - width / 2, at.y() - em / 2, width, em)
            if room.is_free(box):
                room.take(box)
                painter.setPen(pen(style.colour, em / 16))
                painter.drawRoundedRect(box, em / 2, em / 2)
                Lettering(style, (str(turn),)).paint(painter, at.x(), at.y() - style.leading / 2, 0)

    def _paint_mark(self, painter: QPainter, mark: Mark, inks: Inks) -> None:
        at, em = self._at(mark.cell), self._frame.em
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if mark.kind == "lit":
            painter.setPen(pen(inks.gold if mark.side is None else inks.side(mark.side), em / 5))
            painter.drawPolygon(self._frame.transform.map(self._ground.outline(mark.cell)))
        elif mark.kind == "contact":
            painter.setPen(pen(inks.alarm, em / 8))
            painter.setBrush(QColor(mixed(inks.alarm, inks.paper, 0.2)))
            rays = (_towards(n * 18) * self._radius * (1.2 if n % 2 else 1.7) for n in range(20))
            painter.drawPolygon(QPolygonF([at + ray for ray in rays]))
        else:
            # Low in its cell, so that a counter there does not hide it.
            at += QPointF(-0.2, 0.27) * self._frame.scale
            radius = self._radius * 0.42
            painter.setPen(pen(inks.side(mark.side), radius / 2.5))
            painter.setBrush(QColor(inks.side(mark.side)))
            for angle in range(0, 180, 45):
                horn = _towards(angle) * radius * 1.6
                painter.drawLine(at - horn, at + horn)
            painter.drawEllipse(square(at, radius * 0.8))

    def _paint_plate(self, painter: QPainter, stack: _Stack, plate: QRectF, inks: Inks) -> None:
        em, at = self._frame.em, stack.at
        painter.setPen(pen(inks.faint, em / 16))
        painter.drawLine(at, nearest(plate, at))
        painter.fillRect(plate, inks.paper)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(plate)
        listed = len(stack.rows) > 1
        for number, (counter, text) in enumerate(stack.rows):
            row = QRectF(plate.left(), plate.top() + number * _ROW * em, plate.width(), _ROW * em)
            if counter and counter.chosen:
                painter.fillRect(row, mixed(inks.gold, inks.paper, 0.2))
            if counter and listed:
                centre = QPointF(row.left() + 0.65 * em, row.center().y())
                paint_token(painter, counter, centre, 0.34 * em, inks)
            style = _style(counter, em, inks.side(counter.side) if counter else inks.faint)
            left, top = row.left() + em * (1.25 if listed else 0.25), row.center().y()
            Lettering(style, (text,)).paint(painter, left, top - style.leading / 2, 0)


def _style(counter: Counter | None, em: float, colour: str = "") -> Style:
    here = counter is not None and counter.age is None
    return Style(_TYPE * em, colour, bold=here, italic=not here)


def described(counter: Counter) -> str:
    return counter.name + _age(counter)


def _age(counter: Counter) -> str:
    return f", {count(counter.age, 'turn')} ago" if counter.age else ""


def _first(counters: list[Counter], most: int) -> list[Counter]:
    """In their order, with any that is chosen among them."""
    kept = sorted(range(len(counters)), key=lambda n: not counters[n].chosen)[:most]
    return [counters[n] for n in sorted(kept)]


def _rows(counters: list[Counter]) -> list[tuple[Counter | None, str]]:
    shown = counters if len(counters) <= _MOST_ROWS else _first(counters, _MOST_ROWS - 1)
    rows: list[tuple[Counter | None, str]] = [(c, _short(c.name) + _age(c)) for c in shown]
    if left := len(counters) - len(shown):
        rows.append((None, f"and {left} more"))
    return rows


def _short(name: str) -> str:
    return name if len(name) <= _MOST_LETTERS else f"{name[: _MOST_LETTERS - 1]}…"


def _cluster(
    counters: list[Counter], at: QPointF, radius: float
) -> tuple[list[tuple[Counter, QPointF]], float]:
    """Several stand in a ring, each smaller."""
    if len(shown := _first(counters, _MOST_TOKENS)) == 1:
        return [(shown[0], at)], radius
    small = radius * (0.68 if len(shown) <= 4 else 0.5)
    ring = (_towards(180 + 360 * n / len(shown)) for n in range(len(shown)))
    spots = (at + way * (1.4 * radius - small) for way in ring)
    return list(zip(shown, spots, strict=True)), small


def _towards(degrees: float) -> QPointF:
    return QPointF(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))


@cache
def _polygon(corners: int, start: int, radius: float) -> QPolygonF:
    return QPolygonF([_towards(start + 360 * n / corners) * radius for n in range(corners)])


def paint_token(
    painter: QPainter, counter: Counter, at: QPointF, radius: float, inks: Inks
) -> None:
    """One that was only seen is hollow, and pales as it ages."""
    placed = QTransform(radius, 0, 0, radius, at.x(), at.y())
    # When the colours come round again, each has another shape.
    shape = placed.map(_polygon(*_SHAPES[sum(divmod(counter.side, len(_SHAPES))) % len(_SHAPES)]))
    colour = inks.side(counter.side)
    if counter.chosen:
        painter.setPen(pen(inks.gold, radius * 0.8))
        painter.drawPolygon(shape)
    if counter.age is None:
        painter.setPen(pen(inks.paper, min(radius / 7, 1)))
        painter.setBrush(QColor(colour))
    else:
        strength = max(0.45, 1 - counter.age / 12)
        painter.setPen(pen(mixed(colour, inks.paper, strength), radius / 4))
        painter.setBrush(QColor(mixed(colour, inks.paper, strength / 5)))
    painter.drawPolygon(shape)
