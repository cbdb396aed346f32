"""Blocks flowed on to pages: an open document, or a slip that folds shut."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from attrs import evolve, field
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from refcompanion.classes import frozen
from refcompanion.drawing.colours import GREY, INK, NAVY, WHITE
from refcompanion.drawing.emblems import paint_emblem
from refcompanion.drawing.lettering import Style, write
from refcompanion.drawing.pictures import paint_within
from refcompanion.handouts.blocks import Block
from refcompanion.handouts.flowing import flow, paint_strips
from refcompanion.handouts.options import Options
from refcompanion.handouts.pages import Page, rule
from refcompanion.handouts.typesetting import Strip, Typesetter

MARGIN = 15.0
TAB = 32.0  # the top of a slip, which stays in sight when the rest is folded shut
_BADGE = 17.0
_SMALL = Style(2.7, GREY)
# The type shrinks by these steps to save a page. At the last, the smallest is still six points.
_SCALES = (1, 0.94, 0.88, 0.83, 0.78, 0.74)
_COMFORTABLE = 0.88
_STRAY = 70


@frozen
class _Flowing:
    fit: int = field(default=0, kw_only=True)  # the pages that it should take, in smaller type
    badge: bytes = field(default=b"", kw_only=True, repr=False)  # the club's

    def flowed(self, options: Options, scale: float) -> list[list[Strip]]:
        raise NotImplementedError

    def _fitted(self, options: Options) -> tuple[list[list[Strip]], float]:
        """The largest type that takes `fit` pages, or else the fewest."""
        tried = [(self.flowed(options, 1), 1.0)]
        for scale in _SCALES[1:]:
            pages = tried[-1][0]
            # A few lines by themselves on a last page are worth a little, even within `fit`.
            stray = len(pages) > 1 and sum(strip.height for strip in pages[-1]) < _STRAY
            wanted = len(pages) > self.fit or (stray and scale >= _COMFORTABLE)
            if not (self.fit and wanted and len(pages) <= 3 * self.fit + 1):
                break
            tried.append((self.flowed(options, scale), scale))
        return min(tried, key=lambda each: len(each[0]))


def _paint_scaled(painter: QPainter, area: QRectF, strips: list[Strip], scale: float) -> list[str]:
    painter.save()
    painter.translate(area.topLeft())
    painter.scale(scale, scale)
    warnings = paint_strips(painter, QRectF(QPointF(), area.size() / scale), strips)
    painter.restore()
    return warnings


@frozen
class Document(_Flowing):
    title: str
    subtitle: str
    blocks: Sequence[Block]
    landscape: bool = False

    def _area(self, options: Options) -> QRectF:
        page = QRectF(QPointF(), options.page(self.landscape))
        return page.adjusted(MARGIN, MARGIN - 2, -MARGIN, -MARGIN - 2)

    def flowed(self, options: Options, scale: float) -> list[list[Strip]]:
        room = self._area(options).size() / scale
        setter = Typesetter(room.width(), options.ink_saving, scale)
        opening = setter.title(self.title, self.subtitle, _BADGE / scale if self.badge else 0)
        return flow(setter, room.height(), opening, self.blocks)

    def pages(self, options: Options) -> list[Page]:
        filled, scale = self._fitted(options)
        paint = partial(self._paint, self._area(options), filled, scale)
        return [Page(partial(paint, place), self.landscape) for place in range(len(filled))]

    def _paint(
        self, area: QRectF, filled: list[list[Strip]], scale: float, place: int, painter: QPainter
    ) -> list[str]:
        if self.badge and not place:
            corner = area.topRight() - QPointF(_BADGE, 4.5)
            paint_within(painter, QRectF(corner, QSizeF(_BADGE, _BADGE)), self.badge)
        if len(filled) > 1:
            foot = QRectF(area.left(), area.bottom() + 3, area.width(), 5.4)
            running = " · ".join(filter(None, (self.title, self.subtitle)))
            write(painter, foot.adjusted(0, 0, -25, 0), running, _SMALL, 2.2)
            write(painter, foot, f"{place + 1} of {len(filled)}", evolve(_SMALL, align="right"))
        return _paint_scaled(painter, area, filled[place], scale)


@frozen
class Slip(_Flowing):
    """Printed on one side. The bottom edge folds up to the tab, and hides all but `name`."""

    name: str  # these two stay in sight, so neither may hold a secret
    label: str
    blocks: Sequence[Block]
    decoy: bool = False  # it is printed only so that the others' give nothing away

    def _area(self, options: Options) -> QRectF:
        # The writing starts well below the edge, in case the fold is careless.
        return QRectF(QPointF(), options.page()).adjusted(MARGIN, TAB + 9, -MARGIN, -MARGIN)

    def flowed(self, options: Options, scale: float) -> list[list[Strip]]:
        room = self._area(options).size() / scale
        setter = Typesetter(room.width(), options.ink_saving, scale)
        return flow(setter, room.height(), (), self.blocks)

    def pages(self, options: Options) -> list[Page]:
        filled, scale = self._fitted(options)
        paint = partial(self._paint, options, filled, scale)
        return [Page(partial(paint, place), backing="alone") for place in range(len(filled))]

    def _paint(
        self,
        options: Options,
        filled: list[list[Strip]],
        scale: float,
        place: int,
        painter: QPainter,
    ) -> list[str]:
        page, area = options.page(), self._area(options)
        accent, crest = INK if options.ink_saving else NAVY, QRectF(MARGIN, 10, 19, 19)
        if self.badge:
            paint_within(painter, crest, self.badge)
        else:
            paint_emblem(painter, crest, "compass", accent, WHITE)
        left, width = MARGIN + 23, area.width() - 23 - 42
        large = Style(10, accent, True, serif=True)
        write(painter, QRectF(left, 9, width, 13.5), self.name, large, 2.5)
        write(painter, QRectF(left, 22.5, width, 7), self.label, Style(3.7, GREY), 2.2)
        advice = "Fold the bottom edge up to this line, writing inside, and tape it shut."
        box = QRectF(area.right() - 39, TAB - 12, 39, 11)
        write(painter, box, advice, evolve(_SMALL, align="right"))
        rule(painter, QPointF(area.left(), TAB), QPointF(area.right(), TAB), accent, 0.5)
        crease = (TAB + page.height()) / 2
        for x in (7.5, page.width() - 13):
            rule(painter, QPointF(x, crease), QPointF(x + 5.5, crease), GREY, dashed=True)
        if len(filled) > 1:
            foot = QRectF(area.left(), area.bottom() + 1.5, area.width(), 5.4)
            write(painter, foot, f"{place + 1} of {len(filled)}", evolve(_SMALL, align="right"))
        return _paint_scaled(painter, area, filled[place], scale)


F = TypeVar("F", bound=Document | Slip)


def length(part: Document | Slip, options: Options) -> int:
    """Its pages, in type that is still easy to read."""
    return len(part.flowed(options, _COMFORTABLE))


def fullest(make: Callable[[int], F], amounts: Iterable[int], options: Options) -> F:
    """With the most of something that takes no more paper than the least does."""
    least, *more = amounts
    barest = make(least)
    pages = max(barest.fit, len(barest.pages(options)))
    place = bisect_right(more, pages, key=lambda amount: length(make(amount), options))
    return evolve(make(more[place - 1]) if place else barest, fit=pages)
