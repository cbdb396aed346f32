"""Cuts blocks into strips, between any two of which a page may end."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from heapq import nlargest
from itertools import accumulate

from attrs import evolve
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from refcompanion.classes import frozen
from refcompanion.drawing.colours import GREY, INK, NAVY, RULE, WHITE, mixed
from refcompanion.drawing.lettering import Lettering, Style, width_of, wrap
from refcompanion.drawing.pictures import paint_within, shape_of
from refcompanion.drawing.roster import Ruling, rulings
from refcompanion.drawing.tracks import Pen
from refcompanion.engine.sections import Notice
from refcompanion.handouts.blocks import (
    Block,
    Column,
    Drawing,
    Grid,
    Heading,
    Paragraph,
    PencilLines,
    Photograph,
    RosterSheet,
)
from refcompanion.handouts.pages import Paint, rule
from refcompanion.progress import watched
from refcompanion.rules.records.lines import Line

BODY = Style(3.5)
QUIET = Style(3.0, GREY)
PENCIL_DEPTH = 8.5
_CELL = Style(3.15)
_HEAD = Style(2.9, bold=True)
_MEASURED_ROWS = 60
_CLOSE_PENCIL = 6.6
_DEEPEST_PHOTOGRAPH = 85
_PAD = 1.4
_SHORT_TABLE = 12  # rows
_MOST_LINES = 12  # in one strip, so that any strip fits any page


@frozen
class Strip:
    height: float
    paint: Paint | None = None  # None is a gap, which is dropped at the top of a page
    keep: bool = False  # on the same page as the next
    header: tuple["Strip", ...] = ()  # goes first if this strip begins a page
    name: str = ""
    columns: tuple[list["Strip"], ...] = ()  # side by side within it


@frozen
class _Text:
    """Lettering, placed across a strip."""

    lettering: Lettering
    left: float
    width: float


def _placed(text: str, style: Style, left: float, width: float) -> _Text:
    return _Text(wrap(text, style, width), left, width)


def _strips(
    texts: Sequence[_Text],
    *,
    pad: float = 0,
    least: float = 0,
    under: Callable[[QPainter, QRectF], None] | None = None,
    most: int = _MOST_LINES,
) -> Iterator[Strip]:
    """Texts side by side, over whatever `under` paints."""

    def paint(shown: list[_Text], drop: float, painter: QPainter, rect: QRectF) -> None:
        if under:
            under(painter, rect)
        for text in shown:
            text.lettering.paint(painter, rect.left() + text.left, rect.top() + drop, text.width)

    for start in range(0, max(1, *(len(text.lettering.lines) for text in texts)), most):
        shown = [
            evolve(t, lettering=evolve(t.lettering, lines=t.lettering.lines[start : start + most]))
            for t in texts
        ]
        deepest = max(text.lettering.height for text in shown)
        height = max(least, deepest + 2 * pad)
        yield Strip(height, partial(paint, shown, (height - deepest) / 2))


def _widths(grid: Grid, width: float) -> list[float]:
    """By their shares, but so that no word is split if the others have room to give."""

    def needed(place: int, column: Column) -> float:
        cells = " ".join(row[place] for row in grid.rows[:_MEASURED_ROWS] if place < len(row))
        texts = (column.title, _HEAD), (cells, evolve(_CELL, bold=column.bold))
        words = ((w, style) for text, style in texts for w in nlargest(2, text.split(), key=len))
        longest = max((width_of(word[:40], style) for word, style in words), default=0)
        return min(longest + 2 * _PAD + 0.1, width * 0.42)

    unit = width / sum(column.share for column in grid.columns)
    least = [needed(place, column) for place, column in enumerate(grid.columns)]
    spare = [column.share * unit - each for column, each in zip(grid.columns, least, strict=True)]
    if sum(least) >= width:
        return [each * width / sum(least) for each in least]
    given = (width - sum(least)) / sum(each for each in spare if each > 0)
    return [each + max(0, more) * given for each, more in zip(least, spare, strict=True)]


@frozen
class Typesetter:
    width: float
    ink_saving: bool
    scale: float = 1  # at which the page will be painted

    @property
    def accent(self) -> str:
        return INK if self.ink_saving else NAVY

    def strips(self, block: Block, heading: str = "") -> Iterator[Strip]:
        """`heading` is the one that the block comes under."""
        match block:
            case Heading():
                yield from self._heading(block)
            case Paragraph():
                yield from self._paragraph(block)
            case Grid():
                yield from self._grid(block, heading)
            case RosterSheet():
                yield from self._roster(block)
            case Notice():
                yield from self._notice(block)
            case PencilLines():
                yield from self._pencil(block)
            case Drawing():
                paint = partial(self._unscaled, block.paint) if block.true_size else block.paint
                yield Strip(block.height, paint, name=block.name)
                yield Strip(2)
            case Photograph():
                yield from self._photograph(block)

    def _unscaled(self, paint: Paint, painter: QPainter, rect: QRectF) -> bool | None:
        painter.translate(rect.topLeft())
        painter.scale(1 / self.scale, 1 / self.scale)
        return paint(painter, QRectF(QPointF(), rect.size() * self.scale))

    def _photograph(self, photograph: Photograph) -> Iterator[Strip]:
        depth = min(self.width * shape_of(photograph.picture), _DEEPEST_PHOTOGRAPH)
        yield Strip(depth, partial(paint_within, picture=photograph.picture), keep=True)
        style = evolve(QUIET, italic=True, align="centre")
        yield from _strips([_placed(photograph.caption, style, 0, self.width)], pad=1)
        yield Strip(2)

    def title(self, title: str, subtitle: str, badge: float = 0) -> Iterator[Strip]:
        def double_rule(painter: QPainter, rect: QRectF) -> None:
            for drop, width in ((1.6, 0.7), (2.6, 0.2)):
                down = QPointF(0, drop)
                rule(painter, rect.topLeft() + down, rect.topRight() + down, self.accent, width)

        style = Style(8 if len(title) < 40 else 6, self.accent, bold=True, serif=True)
        yield from _strips([_placed(title, style, 0, self.width - badge)])
        yield from _strips([_placed(subtitle, Style(3.7, GREY), 0, self.width - badge)], pad=0.6)
        yield Strip(5, double_rule)

    def _beside(self, text: str, style: Style, aside: str, left: float) -> list[_Text]:
        """A line with a few quiet words at its right-hand end."""
        small = evolve(QUIET, align="right")
        spare = max(self.width * 0.4, self.width - left - width_of(text[:200], style) - 4)
        room = min(width_of(aside[:200], small) + 1, spare) if aside else 0
        texts = [_placed(text, style, left, self.width - left - room - 3)]
        return [*texts, _placed(aside, small, self.width - room, room)] if aside else texts

    def _heading(self, heading: Heading) -> Iterator[Strip]:
        def underline(painter: QPainter, rect: QRectF) -> None:
            rule(painter, rect.bottomLeft(), rect.bottomRight(), self.accent, 0.3)

        style = Style(3.8 if heading.minor else 4.9, self.accent, bold=True, serif=True)
        texts = self._beside(heading.text, style, heading.aside, 0)
        yield Strip(2 if heading.minor else 4)
        for strip in _strips(texts, pad=0.5, under=None if heading.minor else underline):
            yield evolve(strip, keep=True)
        yield Strip(0.8 if heading.minor else 2, keep=True)

    def _paragraph(self, paragraph: Paragraph) -> Iterator[Strip]:
        style = BODY if not paragraph.quiet else _CELL if paragraph.inked else QUIET
        text, indent = paragraph.text, (7.5 if paragraph.mark else 4.5) * paragraph.bullet
        if paragraph.lead:
            bold = evolve(style, colour=self.accent, bold=True)
            after = width_of(paragraph.lead, bold) + style.size / 2
            first = "".join(wrap(text, style, self.width - after).lines[:1])
            text = text.removeprefix(first).lstrip()
            line = [
                _placed(paragraph.lead, bold, 0, self.width),
                _Text(Lettering(style, (first,)), after, 0),
            ]
            yield from (evolve(strip, keep=True) for strip in _strips(line))
        texts = [_placed(text, style, indent, self.width - indent)]
        if paragraph.mark:
            number = Lettering(evolve(style, colour=GREY, align="right"), (paragraph.mark,))
            texts.append(_Text(number, 0, indent - 2.2))
        elif paragraph.bullet:
            texts.append(_placed("•", style, 0.8, indent))
        # A quiet paragraph introduces what follows.
        for strip in (*_strips(texts, most=4), Strip(1.1 if paragraph.bullet else 2)):
            yield evolve(strip, keep=paragraph.keep or (paragraph.quiet and not paragraph.bullet))

    def _notice(self, notice: Notice) -> Iterator[Strip]:
        def bar(painter: QPainter, rect: QRectF) -> None:
            rule(painter, rect.topLeft(), rect.bottomLeft() + QPointF(0, 0.05), self.accent, 0.7)

        head = self._beside(notice.title, evolve(BODY, bold=True), notice.aside, 3)
        strips = list(_strips(head, pad=0.4, under=bar)) if notice.title or notice.aside else []
        for text in filter(None, (notice.text, *notice.details)):
            style = BODY if text is notice.text else _CELL
            strips += _strips([_placed(text, style, 3, self.width - 3)], pad=0.4, under=bar)
        kept = len(strips[:-1][:5])
        yield from (evolve(strip, keep=True) for strip in strips[:kept])
        yield from strips[kept:]
        yield Strip(2.8)

    def _pencil(self, lines: PencilLines) -> Iterator[Strip]:
        def line(painter: QPainter, rect: QRectF) -> None:
            rule(painter, rect.bottomLeft(), rect.bottomRight(), RULE)

        if lines.title:
            yield from self._heading(Heading(lines.title, minor=True))
        yield from [Strip(PENCIL_DEPTH, line)] * lines.count
        yield Strip(2)

    def _roster(self, sheet: RosterSheet) -> Iterator[Strip]:
        def paint(ruling: Ruling, line: Line, painter: QPainter, rect: QRectF) -> None:
            ruling.paint(painter, rect, line, WHITE if self.ink_saving else "")
            if line.unit:
                ruling.paint_rules(painter, rect)

        pen = Pen(BODY.size, accent=self.accent, danger=INK) if self.ink_saving else Pen(BODY.size)
        for part in rulings(sheet.rules, sheet.lines, pen, self.width, listed=True, roomy=True):
            ruling = part.spread(self.width)
            yield (titles := Strip(6, ruling.paint_titles, keep=True))
            for line in watched(sheet.lines):
                yield Strip(
                    PENCIL_DEPTH,
                    partial(paint, ruling, line),
                    not line.unit or line is sheet.lines[-1],
                    (titles,),
                )
            yield Strip(6, partial(ruling.paint_total, units=sheet.units, points=sheet.points))
            yield Strip(3)

    def _grid(self, grid: Grid, heading: str) -> Iterator[Strip]:
        widths = _widths(grid, self.width)
        edges = [0, *accumulate(widths)]

        def ground(fill: str, line: str, painter: QPainter, rect: QRectF) -> None:
            if fill and not self.ink_saving:
                painter.fillRect(rect.adjusted(0, 0.1, 0, 0), QColor(fill))
            rule(painter, rect.bottomLeft(), rect.bottomRight(), line)
            for edge in edges if grid.pencil else ():
                across = QPointF(edge, 0)
                rule(painter, rect.topLeft() + across, rect.bottomLeft() + across, RULE)

        def row(cells: Sequence[str], style: Style, fill: str, least: float = 0) -> Iterator[Strip]:
            texts = []
            for place, column in enumerate(grid.columns):
                cell = cells[place] if place < len(cells) else ""
                own = evolve(style, align=column.align, bold=style.bold or column.bold)
                room = max(widths[place] - 2 * _PAD, style.size)
                texts.append(_placed(cell, own, edges[place] + _PAD, room))
            under = partial(ground, fill, INK if style.bold else RULE)
            return _strips(texts, pad=1.1, least=least, under=under)

        titles = [column.title for column in grid.columns]
        style = evolve(_HEAD, colour=INK if self.ink_saving else WHITE)
        headers = [evolve(strip, keep=True) for strip in row(titles, style, NAVY)]
        yield from headers
        continued = _placed(f"{heading}, continued", evolve(QUIET, bold=True), 0, self.width)
        again = (next(_strips([continued], pad=0.8, most=2)),) * bool(heading) + (headers[0],)
        last = len(grid.rows) - (not grid.total)
        short = len(grid.rows) <= _SHORT_TABLE and (grid.close or not grid.pencil)
        depth = (_CLOSE_PENCIL if grid.close else PENCIL_DEPTH) if grid.pencil else 0
        for number, cells in enumerate(watched(grid.rows)):
            stripe = mixed(NAVY, WHITE, 0.05) if number % 2 and not grid.pencil else ""
            for strip in row(cells, _CELL, stripe, depth):
                # A short table stays whole, and no table leaves one row by itself.
                keep = number < last and (short or number in (0, last - 1))
                yield evolve(strip, header=again, keep=keep)
        if grid.total:
            strips = row(grid.total, evolve(_CELL, bold=True), mixed(NAVY, WHITE, 0.12))
            yield from (evolve(strip, header=again) for strip in strips)
        yield Strip(3)
