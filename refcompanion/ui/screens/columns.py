"""Sets a board's sections in columns, in type that carries across a room."""

from collections.abc import Iterator, Mapping, Sequence
from textwrap import wrap

from attrs import evolve
from PySide6.QtCore import QPoint, QRect, QRectF, QSize
from PySide6.QtGui import QColor, QFont, QPainter

from refcompanion.classes import frozen
from refcompanion.drawing.cards import paint_face
from refcompanion.engine.sections import FaceUp, Notice, Section
from refcompanion.ui import theme
from refcompanion.ui.widgets import text

LONGEST = 200  # letters in one piece of text, so that any piece fits in a column
_FANNED = 3


@frozen
class Strip:
    words: str
    font: QFont
    ink: str
    aside: str = ""  # at the right, in the same font


@frozen
class Block:
    """What is never divided: a heading, a notice, or a piece of a very long one."""

    key: str
    strips: tuple[Strip, ...]
    gap: int = 0  # above it
    cards: tuple[FaceUp, ...] = ()
    ruled: bool = False


Column = list[Block]


class Columns:
    def __init__(self, size: QSize, font: QFont) -> None:
        self._wide, self._deep, self._font = size.width(), size.height(), font
        self._em, self._colours = font.pixelSize(), theme.colours()
        self._card = QSize(self._em * 4, self._em * 4 * 88 // 63)

    def heading(self, title: str) -> Block:
        font = theme.scaled(self._font, 1.1, bold=True)
        return Block("", (Strip(title, font, self._colours.accent),), self._em, ruled=True)

    def flow(
        self, sections: Sequence[Section], cards: Mapping[str, tuple[FaceUp, ...]]
    ) -> list[Column]:
        columns: list[Column] = [[]]
        for section in sections:
            heading = self.heading(section.title)
            faces = cards if section.role == "effects" else {}
            blocks = [
                block
                for notice in section.notices
                for block in self._blocks(section.key, notice, faces.get(notice.key, ()))
            ]
            whole = [heading, *blocks]
            # A short section stays together, and a heading always stays with something.
            opening = whole if self.needs(whole) < self._deep * 0.6 else whole[:2]
            if columns[-1] and self.needs(columns[-1] + opening) > self._deep:
                columns.append([])
            columns[-1] += opening
            for block in whole[len(opening) :]:
                if self.needs([*columns[-1], block]) > self._deep:
                    columns.append([heading])
                columns[-1].append(block)
        return columns

    def _blocks(self, section: str, notice: Notice, cards: tuple[FaceUp, ...]) -> Iterator[Block]:
        colours, em = self._colours, self._em
        bold = theme.scaled(self._font, 1.25 if section == "score" else 1, bold=True)
        small = theme.scaled(self._font, 0.88)
        title = notice.title
        room = max(self._wide - text.width(bold, title) - em // 2, self._wide // 3)
        beside = notice.aside if text.width(bold, notice.aside) < room else ""
        strips = [Strip(title, bold, colours.ink, beside)] + [
            Strip(piece, font, ink)
            for words, font, ink in (
                ("" if beside else notice.aside, bold, colours.accent),
                (notice.text, self._font, colours.ink),
                *((detail, small, colours.faint) for detail in notice.details),
            )
            for piece in wrap(words, LONGEST)
        ]
        block = Block(f"{section}:{notice.key}", tuple(strips), em // 2, cards[-_FANNED:])
        if self.depth(block) <= self._deep - 3 * em:
            yield block
        else:
            yield evolve(block, strips=block.strips[:2], cards=())
            yield from (Block(block.key, (strip,)) for strip in strips[2:])

    def needs(self, blocks: Sequence[Block]) -> int:
        return sum(block.gap + self.depth(block) for block in blocks) - blocks[0].gap

    def _indent(self, block: Block) -> int:
        return self._card.width() + len(block.cards) * self._em // 2 if block.cards else 0

    def _room(self, block: Block, strip: Strip) -> int:
        aside = text.width(strip.font, strip.aside) + self._em // 2 if strip.aside else 0
        return self._wide - self._indent(block) - aside

    def _words_depth(self, block: Block) -> int:
        return sum(text.height(s.font, s.words, self._room(block, s)) for s in block.strips)

    def depth(self, block: Block) -> int:
        words = self._words_depth(block) + block.ruled * self._em // 5
        return max(words, self._card.height() * bool(block.cards))

    def paint(self, painter: QPainter, corner: QPoint, column: Sequence[Block]) -> None:
        left, top = corner.x(), corner.y()
        for place, block in enumerate(column):
            top += block.gap if place else 0
            self._paint_block(painter, left, top, block)
            top += self.depth(block)
            if block.ruled:
                thick = max(self._em // 14, 1)
                painter.fillRect(left, top - thick, self._wide, thick, QColor(self._colours.rule))

    def _paint_block(self, painter: QPainter, left: int, top: int, block: Block) -> None:
        for place, held in enumerate(block.cards):
            corner = QPoint(left + place * self._em // 2, top)
            paint_face(painter, QRectF(QRect(corner, self._card)), held.deck, held.card)
        if block.cards:
            top += (self.depth(block) - self._words_depth(block)) // 2
        indent = self._indent(block)
        for strip in block.strips:
            box = QRect(left + indent, top, self._wide - indent, self._deep)
            text.write(painter, box, strip.aside, strip.font, self._colours.accent, text.RIGHT)
            box.setWidth(self._room(block, strip))
            text.write(painter, box, strip.words, strip.font, strip.ink)
            top += text.height(strip.font, strip.words, box.width())
