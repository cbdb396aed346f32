"""The display once the game is over: the orders as they are opened, and then the result."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from refcompanion.classes import frozen
from refcompanion.drawing.colours import BRASS, RED
from refcompanion.drawing.emblems import paint_emblem
from refcompanion.engine.ranking import ranked_sides
from refcompanion.engine.sections import Notice, Section
from refcompanion.text import figure, in_short
from refcompanion.ui import theme
from refcompanion.ui.screens.board import Board
from refcompanion.ui.screens.columns import LONGEST
from refcompanion.ui.screens.layout import Layout
from refcompanion.ui.widgets import text
from refcompanion.ui.widgets.lists import paint_plate
from refcompanion.ui.widgets.podium import Podium

LETTER, DEEPEST = 15, 14  # sizes of the type: the least across, and the most down
# Of a letter's type, and whether it has its text. The first that makes one page is used.
_SIZES = ((1.2, True), (1.0, True), (0.85, True), (1.0, False), (0.85, False))
Line = tuple[str, QFont, str]  # and its ink


@frozen
class Letter:
    """An order on the page, open or still sealed."""

    key: str
    rect: QRect
    lines: tuple[Line, ...]
    sealed: bool


class Finale(Layout):
    def __init__(self, board: Board, size: QSize, font: QFont) -> None:
        super().__init__(board, size, font)
        self.rosters = []
        self.pages = self.pages if self._sections() else []
        self._room = self._plates[0].united(self._plates[-1])
        self._podium = Podium(board.view, font)
        for scale, fully in _SIZES:
            self.letters = self._deal(scale, fully)
            if len(self.letters) < 2:
                break
        # The result waits for the last order.
        self._first = int(bool(board.view.winners or not self.letters))

    def _sections(self) -> list[Section]:
        return [section for section in self.board.sections if section.role != "orders"]

    @property
    def page_count(self) -> int:
        return self._first + len(self.letters) + super().page_count

    def page_of(self, key: str) -> int:
        for number, page in enumerate(self.letters):
            if any(letter.key == key for letter in page):
                return self._first + number
        return self._first + len(self.letters) + super().page_of(key) if key else 0

    def _lines(self, notice: Notice, scale: float, fully: bool) -> Iterator[Line]:
        colours, player = self._colours, self.board.view.players.get(notice.player)
        name, small = player.name if player else "", theme.scaled(self._small, scale)
        large = theme.serif(theme.scaled(self._font, scale * (1.2 if fully else 1), bold=True))
        if not notice.text:
            yield from ((notice.title, large, colours.ink), (notice.aside, small, colours.faint))
            return
        yield " · ".join(filter(None, (name, notice.aside))), small, colours.accent
        yield notice.title.removeprefix(f"{name}: "), large, colours.ink
        if fully:
            yield in_short(notice.text, LONGEST), small, colours.ink
        yield from ((in_short(each), small, colours.faint) for each in notice.details[:1])

    def _deal(self, scale: float, fully: bool) -> list[list[Letter]]:
        em, room = self._em, self._room.adjusted(0, self._em * 2, 0, 0)
        orders = [(s.key, n) for s in self.board.view.sections_of("orders") for n in s.notices]
        across = max(min(room.width() // (LETTER * em), (len(orders) + 1) // 2), 1)
        across = 2 if len(orders) == 2 else across
        wide, top = room.width() // across, room.bottom()
        share = min((room.height() - 1) // max(-(-len(orders) // across), 1), DEEPEST * em)
        pages: list[list[Letter]] = []
        for start in range(0, len(orders), across):
            row = [(k, n, (*self._lines(n, scale, fully),)) for k, n in orders[start:][:across]]
            needs = (self._depth(lines, self._measure(wide, not n.text)) for _, n, lines in row)
            deep = max(max(needs) + em, share)
            if top + deep > room.bottom():
                pages.append([])
                top = room.top()
            for place, (key, notice, lines) in enumerate(row):
                rect = QRect(room.left() + place * wide, top, wide, deep)
                pages[-1].append(Letter(f"{key}:{notice.key}", rect, lines, not notice.text))
            top += deep
        return pages

    def _measure(self, wide: int, sealed: bool) -> int:
        return wide - self._em * 3 // 2 - (4 * self._em if sealed else 0)

    def _depth(self, lines: Sequence[Line], width: int) -> int:
        return sum(text.height(font, words, width) for words, font, _ in lines)

    def _paint_body(self, painter: QPainter, page: int) -> None:
        page -= self._first
        if page < 0:
            self._podium.paint_for_a_room(painter, self._room)
        elif page < len(self.letters):
            self._paint_heading(painter)
            for letter in self.letters[page]:
                self._paint_letter(painter, letter)
        else:
            super()._paint_body(painter, page - len(self.letters))

    def _paint_heading(self, painter: QPainter) -> None:
        view, colours, title = self.board.view, self._colours, "The orders"
        line = QRect(self._room.topLeft(), QSize(self._room.width() - self._em // 2, 2 * self._em))
        large = theme.serif(theme.scaled(self._font, 1.3, bold=True))
        text.write_line(painter, line.adjusted(self._em // 4, 0, 0, 0), title, large, colours.ink)
        line.setLeft(line.left() + text.width(large, title) + self._em)
        scores = " · ".join(f"{p.name} {figure(p.points, view.places)}" for p in ranked_sides(view))
        scores = scores if view.winners else f"So far: {scores}"
        font = text.fitted(self._bold, scores, line.width())
        text.write_line(painter, line, scores, font, colours.accent, text.RIGHT | text.MIDDLE)

    def _paint_letter(self, painter: QPainter, letter: Letter) -> None:
        em = self._em
        rect = letter.rect.adjusted(0, 0, -em // 5, -em // 5)
        paint_plate(painter, rect, False)
        room = rect.adjusted(em * 5 // 8, em * 2 // 5, 0, 0)
        room.setWidth(self._measure(letter.rect.width(), letter.sealed))
        if letter.sealed:
            self._paint_seal(painter, QRectF(rect).adjusted(3, 3, -3, -3))
            room.setTop(rect.center().y() - self._depth(letter.lines, room.width()) // 2)
        for words, font, ink in letter.lines:
            text.write(painter, room, words, font, ink)
            room.setTop(room.top() + text.height(font, words, room.width()))

    def _paint_seal(self, painter: QPainter, rect: QRectF) -> None:
        """An envelope's flap, at its right end."""
        radius = min(self._em * 1.3, rect.height() * 0.36)
        centre = QPointF(rect.right() - radius * 2.2, rect.center().y())
        painter.setPen(QPen(QColor(self._colours.rule), 2))
        painter.drawPolyline([rect.topRight(), centre, rect.bottomRight()])
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(RED))
        painter.drawEllipse(centre, radius, radius)
        corner = QPointF(radius, radius) * 0.8
        paint_emblem(painter, QRectF(centre - corner, centre + corner), "compass", BRASS, RED)
