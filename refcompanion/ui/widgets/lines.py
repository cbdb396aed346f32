"""Lays out and paints a line of the log: its result first, with its dice, and then the working."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from PySide6.QtCore import QPoint, QRect, QRectF, QSize
from PySide6.QtGui import QColor, QFont, QPainter

from refcompanion.classes import frozen
from refcompanion.dice import Face
from refcompanion.drawing.dice import paint_die
from refcompanion.engine.log import SeenLine
from refcompanion.ui import theme
from refcompanion.ui.widgets import text
from refcompanion.ui.widgets.lists import Rows, SteadyList
from refcompanion.ui.widgets.marks import paint_lock

KeyedLine = tuple[int, SeenLine]
MOST_LOOSE = 8  # dice, before those alike are counted together
MOST_ROWS = 3  # of dice


def wording(line: SeenLine) -> str:
    """For a screen reader, which cannot see the padlock."""
    return f"Secret: {line}" if line.secret else str(line)


def handfuls(dice: Sequence[Face]) -> Iterator[list[tuple[Face, int]]]:
    """Each throw's dice, with how many show alike. Those that count come first, highest first."""
    for _, thrown in groupby(dice, lambda face: face.pool):
        if len(dice) <= MOST_LOOSE:
            yield [(face, 1) for face in thrown]
        else:
            yield sorted(Counter(thrown).items(), key=lambda n: (not n[0].counts, -n[0].value))


class Tray:
    """A roll's dice in rows no wider than `width`."""

    def __init__(self, dice: Sequence[Face], side: int, width: int, font: QFont) -> None:
        self._side, self._font = side, QFont(font)
        self._font.setBold(True)
        self._font.setPixelSize(max(side // 2, theme.LEAST))
        self._places: list[tuple[QPoint, Face | None, str]] = []
        x = y = right = 0
        left, gap = len(dice), side // 12 + 1
        for handful in handfuls(dice):
            for face, number in handful:
                times = f"×{number} " if number > 1 else ""
                wide = side + text.width(self._font, times)
                last_row = y >= (MOST_ROWS - 1) * side
                if last_row and x + wide + 2 * side * (left > number) > width:
                    self._places.append((QPoint(x - side, y), None, f"+{left}"))
                    self.size = QSize(width, y + side)
                    return
                if x and x + wide > width:
                    x, y = 0, y + side + gap
                self._places.append((QPoint(x, y), face, times))
                x, left, right = x + wide + gap, left - number, max(right, x + wide)
            x += side // 2
        self.size = QSize(right, y + side if dice else 0)

    def paint(self, painter: QPainter, corner: QPoint) -> None:
        colours, side = theme.colours(), self._side
        for place, face, times in self._places:
            square = QRect(corner + place, QSize(side, side))
            if face:
                paint_die(painter, QRectF(square), face)
            if times:
                ink = colours.ink if face and face.counts else colours.faint
                beside = square.adjusted(side, 0, 3 * side, 0)
                text.write_line(painter, beside, times, self._font, ink)


@frozen
class Manner:
    """How large and how fully a line is told. Sizes are in ems."""

    result: float
    die: float
    plain: float = 1  # a line that has no result
    meaning: bool = True
    working: bool = True


IN_A_LIST = Manner(result=1, die=1.6)


class Telling:
    """One line at one width. `after` is what followed from it."""

    def __init__(
        self, line: SeenLine, width: int, font: QFont, manner: Manner, after: str = ""
    ) -> None:
        colours, em = theme.colours(), font.pixelSize()
        small = theme.scaled(font, 0.88)
        self._pieces: list[tuple[QRect, str, QFont, str]] = []
        self._lock = QRectF(0, em * 0.15, em * 0.9, em * 0.9) if line.secret else None
        self._left, self._width, self.height = round(em * 1.15) if line.secret else 0, width, 0
        ink = colours.faint if line.veiled or line.kind == "undo" else colours.ink
        ink = colours.secret if line.secret else ink
        head, large = line.text, theme.scaled(font, manner.plain)
        if line.result:
            head, large = line.result, theme.scaled(font, manner.result, bold=True)
            # A bare number beside a die would read as another die.
            if (
                line.dice
                and head == str(line.total)
                and [line.total] != [f.value for f in line.dice]
            ):
                head = f"Total {head}"
            self._add(line.cause, small, colours.secret if line.secret else colours.faint)
        room = width - self._left
        self._tray = Tray(line.dice, round(em * manner.die), room, font)
        dice = self._tray.size
        rest = room - dice.width() - em // 2
        if line.dice and rest >= min(text.width(large, head) + 2, max(room * 2 // 3, 9 * em)):
            deep = max(text.height(large, head, rest), dice.height())
            self._dice_at = QPoint(self._left, self.height + (deep - dice.height()) // 2)
            top = self.height + (deep - text.height(large, head, rest)) // 2
            self._pieces.append((QRect(width - rest, top, rest, deep), head, large, ink))
            self.height += deep + 1
        else:
            self._add(head, large, ink)
            self._dice_at = QPoint(self._left, self.height + 1)
            self.height += dice.height() + 2 * bool(line.dice)
        meaning = (line.meaning if line.cause else line.text) if line.result else ""
        working = (line.working, "(typed dice)" if line.typed else "")
        if manner.meaning:
            self._add(" ".join(filter(None, (meaning, after))), font, colours.ink)
        if manner.working:
            self._add(" ".join(filter(None, working)), small, colours.faint)

    def _add(self, words: str, font: QFont, ink: str) -> None:
        if words:
            wide = self._width - self._left
            place = QRect(self._left, self.height, wide, text.height(font, words, wide))
            self._pieces.append((place, words, font, ink))
            self.height += place.height()

    def paint(self, painter: QPainter, corner: QPoint) -> None:
        if self._lock:
            paint_lock(painter, self._lock.translated(corner))
        self._tray.paint(painter, corner + self._dice_at)
        for place, words, font, ink in self._pieces:
            text.write(painter, place.translated(corner), words, font, ink)


class LineList(SteadyList[KeyedLine]):
    def __init__(self, name: str, model: Rows[KeyedLine]) -> None:
        super().__init__(name, model)
        self._told = self.kept(self._tell)

    def _gutter(self) -> int:
        return round(2.2 * self.font().pixelSize())

    def _tell(self, line: SeenLine) -> Telling:
        return Telling(line, self.room() - self._gutter(), self.font(), IN_A_LIST)

    def measure_afresh(self, row: KeyedLine) -> QSize:
        return QSize(self.room(), self._told(row[1]).height + 10)

    def paint_afresh(self, painter: QPainter, rect: QRect, row: KeyedLine, chosen: bool) -> None:
        colours, line, small = theme.colours(), row[1], theme.scaled(self.font(), 0.8)
        if chosen or line.kind == "turn":
            painter.fillRect(rect, QColor(colours.chosen if chosen else colours.ground))
        place = QRect(rect.x() + 2, rect.y() + 6, self._gutter(), 2 * small.pixelSize())
        turn = f"T{line.turn}" if line.turn < 100 else str(line.turn)
        text.write_line(painter, place, turn, small, colours.faint, 0)
        self._told(line).paint(painter, rect.topLeft() + QPoint(self._gutter(), 5))
