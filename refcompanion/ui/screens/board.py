"""What the table display shows, and how it is laid out to be read across a room."""

from collections.abc import Iterator
from textwrap import wrap

from attrs import evolve, frozen
from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QColor, QFont, QPainter

from refcompanion.engine.log import SeenLine
from refcompanion.engine.view import Notice, Section, View
from refcompanion.phones.briefing import BACKGROUND, STANDINGS, by_interest, clock
from refcompanion.text import listed
from refcompanion.ui import theme
from refcompanion.ui.widgets import text
from refcompanion.ui.widgets.lines import paint_dice
from refcompanion.ui.widgets.lists import paint_plate

ROLLS = 3
_LONGEST = 240  # letters in one piece of text, so that any piece fits in a column


@frozen
class Board:
    view: View
    lines: tuple[SeenLine, ...]  # newest first

    @property
    def ended(self) -> bool:
        return self.view.finished or self.view.secrets_out

    @property
    def standing(self) -> str:
        winners = [self.view.sides[side].name for side in self.view.winners]
        if len(winners) > 1:
            return f"A draw: {listed(winners)}"
        return f"Victory: {winners[0]}" if winners else clock(self.view)

    @property
    def rolls(self) -> list[SeenLine]:
        return [line for line in self.lines if line.dice][:ROLLS]

    @property
    def sections(self) -> list[Section]:
        sections = [
            section if self.ended or section.key not in STANDINGS else _in_brief(section)
            for section in by_interest(self.view)
            if section.notices and section.key not in BACKGROUND
        ]
        if question := self.view.question:
            sections.insert(0, Section("question", "Waiting for", (Notice("", question.prompt),)))
        return sections


def _in_brief(section: Section) -> Section:
    """The working can wait for the end."""
    return evolve(section, notices=tuple(evolve(n, details=()) for n in section.notices))


@frozen
class Strip:
    """A piece of a column."""

    words: str
    font: QFont
    ink: str
    gap: int = 0  # above it
    aside: str = ""


class Layout:
    """A board at one size. Sections flow down columns, and on to further pages."""

    def __init__(self, board: Board, size: QSize, font: QFont) -> None:
        self.board, self._size, self._font = board, size, font
        self._colours = theme.colours()
        self._bold, self._small = theme.scaled(font, bold=True), theme.scaled(font, 0.85)
        self._heading = theme.scaled(font, 1.15, bold=True)
        em = self._em = font.pixelSize()
        self._band = QRect(0, 0, size.width(), em * 3)
        across = max(2, min(3, size.width() // (em * 16)))
        wide, gap = (size.width() - em // 2) // across, em // 2
        top = self._band.bottom() + gap
        self._plates = [
            QRect(gap + place * wide, top, wide - gap, size.height() - top - gap)
            for place in range(across)
        ]
        *self._areas, self._side = (p.adjusted(gap, gap, -gap, -gap) for p in self._plates)
        columns, each = self._flow(), len(self._areas)
        self.pages = [columns[n : n + each] for n in range(0, len(columns), each)]

    def _strips(self, notice: Notice) -> list[Strip]:
        colours, wide = self._colours, self._areas[0].width()
        title = notice.title + f" ({notice.source})" * bool(notice.source)
        room = max(wide - text.width(self._bold, title) - self._em, wide // 4)
        beside = notice.aside if text.width(self._bold, notice.aside) < room else ""
        return [Strip(title, self._bold, colours.ink, self._em // 2, beside)] + [
            Strip(piece, font, ink)
            for words, font, ink in (
                ("" if beside else notice.aside, self._bold, colours.accent),
                (notice.text, self._font, colours.ink),
                *((detail, self._small, colours.faint) for detail in notice.details),
            )
            for piece in wrap(words, _LONGEST)
        ]

    def _runs(self) -> Iterator[list[Strip]]:
        """What stays in one column: a section if it is short, or else a notice if it can."""
        deep = self._areas[0].height()
        for section in self.board.sections:
            runs = [self._strips(notice) for notice in section.notices]
            runs[0].insert(0, Strip(section.title, self._heading, self._colours.accent, self._em))
            whole = [strip for run in runs for strip in run]
            for run in [whole] if self._needs(whole) < deep * 0.6 else runs:
                if self._needs(run) <= deep:
                    yield run
                else:
                    yield from ([strip] for strip in run)

    def _needs(self, run: list[Strip]) -> int:
        return sum(strip.gap + self._depth(strip) for strip in run)

    def _room(self, strip: Strip) -> int:
        aside = text.width(self._bold, strip.aside) + self._em // 2 if strip.aside else 0
        return self._areas[0].width() - aside

    def _depth(self, strip: Strip) -> int:
        return text.height(strip.font, strip.words, self._room(strip))

    def _flow(self) -> list[list[Strip]]:
        columns: list[list[Strip]] = [[]]
        used = 0
        for run in self._runs():
            needed = self._needs(run)
            if columns[-1] and used + needed > self._areas[0].height():
                columns.append([])
            used = used + needed if columns[-1] else needed - run[0].gap
            columns[-1] += run
        return columns

    def paint(self, painter: QPainter, page: int) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(0, 0, self._size.width(), self._size.height(), self._colours.ground)
        self._paint_band(painter, page)
        for plate in self._plates:
            paint_plate(painter, plate, False)
        for area, strips in zip(self._areas, self.pages[page], strict=False):
            self._paint_column(painter, area, strips)
        self._paint_log(painter, self._paint_rolls(painter, self._side))

    def _paint_band(self, painter: QPainter, page: int) -> None:
        painter.fillRect(self._band, QColor(self._colours.band))
        room, ink = self._band.adjusted(self._em, 0, -self._em, 0), self._colours.on_band
        large, right = theme.scaled(self._font, 1.8, bold=True), text.RIGHT | text.MIDDLE
        standing = self.board.standing
        pages = f"page {page + 1} of {len(self.pages)}" * (len(self.pages) > 1)
        for words, font in ((standing, large), (pages, self._small)):
            text.write_line(painter, room, words, font, ink, right)
            room.setRight(room.right() - text.width(font, words) - self._em)
        text.write_line(painter, room, self.board.view.title, large, ink)

    def _paint_column(self, painter: QPainter, area: QRect, strips: list[Strip]) -> None:
        top = area.top()
        for place, strip in enumerate(strips):
            top += strip.gap if place else 0
            box = QRect(area.left(), top, area.width(), area.bottom() - top)
            text.write(painter, box, strip.aside, self._bold, self._colours.accent, text.RIGHT)
            box.setWidth(self._room(strip))
            text.write(painter, box, strip.words, strip.font, strip.ink)
            top += self._depth(strip)

    def _head(self, painter: QPainter, area: QRect, title: str) -> QRect:
        """Returns the room under it."""
        text.write(painter, area, title, self._heading, self._colours.accent)
        return area.adjusted(0, self._em * 3 // 2, 0, 0)

    def _paint_rolls(self, painter: QPainter, area: QRect) -> QRect:
        if not self.board.rolls:
            return area
        area, em, colours = self._head(painter, area, "Last rolls"), self._em, self._colours
        for place, line in enumerate(self.board.rolls):
            side = em * 3 // 2 if place else em * 5 // 2
            row = QRect(area.left(), area.top(), area.width(), side)
            total = "" if line.total is None else str(line.total)
            font = theme.scaled(self._font, 1.1 if place else 2.2, bold=True)
            text.write_line(painter, row, total, font, colours.ink, text.RIGHT | text.MIDDLE)
            row.setRight(row.right() - text.width(font, total) - em // 2)
            paint_dice(painter, row, line)
            row.setLeft(row.left() + len(line.dice) * (side + 3) + em // 3)
            text.write_line(painter, row, line.text, self._small, colours.faint)
            area.setTop(row.bottom() + em // 3)
        return area.adjusted(0, em // 3, 0, 0)

    def _paint_log(self, painter: QPainter, area: QRect) -> None:
        area = self._head(painter, area, "Log")
        for place, line in enumerate(self.board.lines):
            words, *more = wrap(str(line), _LONGEST) or [""]
            words += "…" * bool(more)
            depth = text.height(self._font, words, area.width())
            if place and depth > area.height():
                return
            ink = self._colours.faint if place else self._colours.ink
            text.write(painter, area, words, self._font, ink)
            area.setTop(area.top() + depth + self._em * 2 // 5)
