"""Which part of a map is shown where, and where there is still room for a label."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Self

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

from refcompanion.classes import frozen
from refcompanion.content.geometry import Point

_SIDE, _TOP = 2.2, 1.5  # the margins that hold the edge labels, in ems
_AROUND = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))


@frozen
class Frame:
    rect: QRectF  # all that is painted, margins too
    middle: Point  # the point of the map that is in the middle of it
    scale: float  # the width of a cell
    em: float

    @classmethod
    def fitting(cls, bounds: QRectF, rect: QRectF, em: float) -> Self:
        across = (rect.width() - 2 * _SIDE * em) / bounds.width()
        down = (rect.height() - 2 * _TOP * em) / bounds.height()
        middle = bounds.center()
        return cls(rect, (middle.x(), middle.y()), max(min(across, down), em / 100), em)

    @property
    def transform(self) -> QTransform:
        origin = self.at((0, 0))
        return QTransform(self.scale, 0, 0, self.scale, origin.x(), origin.y())

    def at(self, point: Point) -> QPointF:
        (x, y), (middle_x, middle_y) = point, self.middle
        return self.rect.center() + QPointF(
            (x - middle_x) * self.scale, (y - middle_y) * self.scale
        )

    def point(self, at: QPointF) -> Point:
        away = (at - self.rect.center()) / self.scale
        return self.middle[0] + away.x(), self.middle[1] + away.y()

    def window(self, bounds: QRectF) -> QRectF:
        """Where the map itself shows."""
        side, top = _SIDE * self.em, _TOP * self.em
        return self.transform.mapRect(bounds) & self.rect.adjusted(side, top, -side, -top)

    def sheet(self, bounds: QRectF) -> QRectF:
        """The window with its margins."""
        side, top = _SIDE * self.em, _TOP * self.em
        return self.window(bounds).adjusted(-side, -top, side, top)


class Room:
    """Keeps labels inside a window, and off each other."""

    def __init__(self, window: QRectF, em: float, taken: Iterable[QRectF] = ()) -> None:
        self._window, self._step = window, 3 * em
        self._bands: defaultdict[int, list[QRectF]] = defaultdict(list)  # by how far down
        for box in taken:
            self.take(box)

    def take(self, box: QRectF) -> None:
        for band in self._crossed(box):
            band.append(box)

    def is_free(self, box: QRectF) -> bool:
        near = chain.from_iterable(self._crossed(box))
        return self._window.contains(box) and not any(map(box.intersects, near))

    def _crossed(self, box: QRectF) -> list[list[QRectF]]:
        first, last = int(box.top() / self._step), int(box.bottom() / self._step)
        return [self._bands[number] for number in range(first, last + 1)]


def around(at: QPointF, gap: float, width: float, height: float) -> Iterator[QRectF]:
    """The places for a label beside a point, the best first."""
    x, y = at.x() - width / 2, at.y() - height / 2
    for across, down in _AROUND:
        away = gap * 0.75 if across and down else gap
        yield QRectF(x + across * (away + width / 2), y + down * (away + height / 2), width, height)


def nearest(box: QRectF, to: QPointF) -> QPointF:
    x, y = min(max(to.x(), box.left()), box.right()), min(max(to.y(), box.top()), box.bottom())
    return QPointF(x, y)


def square(at: QPointF, radius: float) -> QRectF:
    return QRectF(at.x() - radius, at.y() - radius, 2 * radius, 2 * radius)
