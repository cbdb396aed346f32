"""Sheets of pieces to cut out, such as cards and counters, with a back behind each face."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from refcompanion.classes import frozen
from refcompanion.drawing.colours import GREY
from refcompanion.errors import BadInput
from refcompanion.handouts.options import UNPRINTABLE, Options
from refcompanion.handouts.pages import Page, Paint, cut_short, paint_ruler, rule

_MARK = 2.5
_RULER_DEPTH = 4.0
_CLEAR = UNPRINTABLE + 0.2  # leaves room for the thickness of a line


@frozen
class Piece:
    name: str  # for a warning
    face: Paint
    back: Paint | None = None


@frozen
class Layout:
    """A block of cells that touch, in the middle of the page, so that one cut serves two."""

    page: QSizeF
    cell: QSizeF
    columns: int
    rows: int
    turned: bool  # the pieces lie on their sides
    ruler_below: bool

    @property
    def block(self) -> QRectF:
        block = QRectF(0, 0, self.columns * self.cell.width(), self.rows * self.cell.height())
        block.moveCenter(QPointF(self.page.width() / 2, self.page.height() / 2))
        return block

    def at(self, column: int, row: int) -> QRectF:
        step = QPointF(column * self.cell.width(), row * self.cell.height())
        return QRectF(self.block.topLeft() + step, self.cell)


@frozen
class Sheets:
    title: str
    size: tuple[float, float]  # of one piece
    pieces: Sequence[Piece]
    border: float = 0  # the blank edge of a piece, which crop marks may run into
    needs_backs: bool = False  # the pieces are no use without, so they fold unless printed duplex

    def pages(self, options: Options) -> list[Page]:
        backs = options.backs if any(piece.back for piece in self.pieces) else "none"
        backs = "fold" if backs == "none" and self.needs_backs else backs
        layout = self._layout(options, backs)
        across = layout.columns // 2 if backs == "fold" else layout.columns
        each, pages = across * layout.rows, []
        for start in range(0, len(self.pieces), each):
            placed = [
                (piece, place % across, place // across)
                for place, piece in enumerate(self.pieces[start : start + each])
            ]
            caption = f"Sheet {start // each + 1} of {-(-len(self.pieces) // each)}: {self.title}"
            if backs == "duplex":
                caption = f"Two-sided: flip on the {options.flip} edge.  {caption}"
            front = partial(self._front, layout, placed, options, backs == "fold", caption)
            pages.append(Page(front, backing="paired" if backs == "duplex" else "alone"))
            if backs == "duplex":
                pages.append(Page(partial(_backs, layout, placed, options), backing="paired"))
        return pages

    def _layout(self, options: Options, backs: str) -> Layout:
        page, layouts = options.page(), []
        shifts = (options.offset_right, options.offset_down) if backs == "duplex" else (0, 0)
        least_x, least_y = (max(0.5, abs(shift) - self.border) for shift in shifts)
        for turned in (False, True):
            cell = QSizeF(*self.size).transposed() if turned else QSizeF(*self.size)
            for below in (True, False):
                x = max(least_x, 0 if below else _MARK + _RULER_DEPTH)
                y = max(least_y, _MARK + _RULER_DEPTH if below else 0)
                columns = int((page.width() - 2 * (_CLEAR + x)) / cell.width())
                rows = int((page.height() - 2 * (_CLEAR + y)) / cell.height())
                columns -= columns % 2 if backs == "fold" else 0
                if columns and rows:
                    layouts.append(Layout(page, cell, columns, rows, turned, below))
        if not layouts:
            raise BadInput(f"{self.title}: a piece of this size does not fit the paper.")
        # Upright pieces are easier to check, so they turn only to save much paper.
        return max(layouts, key=lambda each: each.columns * each.rows / (1.2 if each.turned else 1))

    def _front(
        self,
        layout: Layout,
        placed: list[tuple[Piece, int, int]],
        options: Options,
        folded: bool,
        caption: str,
        painter: QPainter,
    ) -> list[str]:
        angle, warnings = -90 * layout.turned, list[str]()
        for piece, column, row in placed:
            warnings += _paint(painter, piece.name, piece.face, layout.at(column, row), angle)
            if folded:
                behind = layout.at(layout.columns - 1 - column, row)
                warnings += _paint(painter, piece.name, piece.back, behind, -angle)
        self._cuts(painter, layout, placed[-1][2] + 1, options, folded)
        _ruler(painter, layout, f"Fold, glue, then cut.  {caption}" if folded else caption)
        return warnings

    def _cuts(
        self, painter: QPainter, layout: Layout, rows: int, options: Options, folded: bool
    ) -> None:
        block, page = layout.block, layout.page
        xs = [layout.at(column, 0).left() for column in range(layout.columns + 1)]
        ys = [layout.at(0, row).top() for row in range(rows + 1)]
        out_x, out_y = min(_MARK, block.left() - _CLEAR), min(_MARK, block.top() - _CLEAR)
        # The marks run on towards the edge wherever the ruler is not in their way.
        top, right = min(6, block.top() - _CLEAR), min(6, block.left() - _CLEAR)
        arm = _MARK if self.border else 0
        whole = options.cut == "lines"
        for x in xs:
            fold = folded and abs(x - page.width() / 2) < 0.01
            for start, end in _spans(ys, top, out_y, arm, whole or fold):
                rule(painter, QPointF(x, start), QPointF(x, end), GREY, 0.25, dashed=fold)
        for y in ys:
            for start, end in _spans(xs, out_x, right, arm, whole):
                rule(painter, QPointF(start, y), QPointF(end, y), GREY, 0.25)


def _spans(
    corners: list[float], before: float, after: float, arm: float, whole: bool
) -> Iterator[tuple[float, float]]:
    """The inked stretches of one cut: all of it, or a mark at each end and each corner."""
    first, *inner, last = corners
    if whole:
        yield first - before, last + after
        return
    yield first - before, first + arm
    yield from ((corner - arm, corner + arm) for corner in inner if arm)
    yield last - arm, last + after


def _backs(
    layout: Layout, placed: list[tuple[Piece, int, int]], options: Options, painter: QPainter
) -> list[str]:
    """Has no cut marks, since a second set would never quite agree with the first."""
    warnings, angle = list[str](), 90 * layout.turned
    for piece, column, row in placed:
        if options.flip == "long":
            cell, turn = layout.at(layout.columns - 1 - column, row), angle
        else:
            cell, turn = layout.at(column, layout.rows - 1 - row), angle + 180
        cell.translate(options.offset_right, options.offset_down)
        warnings += _paint(painter, piece.name, piece.back, cell, turn)
    return warnings


def _paint(
    painter: QPainter, name: str, paint: Paint | None, cell: QRectF, angle: int
) -> list[str]:
    if paint is None:
        return []
    size = cell.size().transposed() if angle % 180 else cell.size()
    painter.save()
    painter.translate(cell.center())
    painter.rotate(angle)
    fits = paint(painter, QRectF(QPointF(-size.width() / 2, -size.height() / 2), size))
    painter.restore()
    return [cut_short(name)] if fits is False else []


def _ruler(painter: QPainter, layout: Layout, caption: str) -> None:
    block, page = layout.block, layout.page
    painter.save()
    if layout.ruler_below:
        painter.translate(12, block.bottom() + _MARK)
        length = page.width() - 24
    else:
        painter.translate(block.left() - _MARK - _RULER_DEPTH, page.height() - 12)
        painter.rotate(-90)
        length = page.height() - 24
    paint_ruler(painter, QRectF(0, 0.4, length, _RULER_DEPTH - 0.4), caption)
    painter.restore()
