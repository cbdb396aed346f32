"""What the last action did: one result in large type, or several things side by side."""

from collections.abc import Iterator, Sequence

from attrs import evolve
from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QResizeEvent
from PySide6.QtWidgets import QScrollArea, QSizePolicy

from refcompanion.engine.log import SeenLine
from refcompanion.ui import theme
from refcompanion.ui.widgets.lines import Manner, Telling, wording
from refcompanion.ui.widgets.picture import Picture

MOST_THINGS = 60  # the latest; the log has any more
CROWD = 9  # more things than this are always told briefly
TILE = 17  # ems across, at the least
# The first that fits is used.
ALONE = (Manner(result=1.9, die=2.6, plain=1.2), Manner(result=1.4, die=1.9), Manner(1.2, 1.6))
TOGETHER = (
    Manner(result=1.3, die=1.8),
    Manner(result=1.1, die=1.5, working=False),
    Manner(result=1, die=1.5, plain=0.93, meaning=False, working=False),
)
Thing = tuple[SeenLine, str]  # and what followed from it


def things(lines: Sequence[SeenLine]) -> list[Thing]:
    """In order. A plain line about the same players goes with the result before it."""
    found: list[Thing] = []
    ends = [line for line in lines if line.text == f"Turn {line.turn} ends."]
    for line in (each for each in lines if each not in ends[:-1]):
        if found and _follows(line, found[-1][0]):
            found[-1] = found[-1][0], f"{found[-1][1]} {line}".strip()
        else:
            found.append((line, ""))
    return found[-MOST_THINGS:]


def _follows(line: SeenLine, first: SeenLine) -> bool:
    plain = not (line.result or line.dice or line.veiled or line.kind == "turn")
    alike = line.secret == first.secret and {*line.players} <= {*first.players}
    return bool(first.result) and plain and alike


class Tiles:
    def __init__(self, shown: Sequence[Thing], width: int, font: QFont, manner: Manner) -> None:
        em, self._framed = font.pixelSize(), len(shown) > 1
        rows = -(-len(shown) // max(width // (TILE * em), 1))
        across = -(-len(shown) // rows)
        self._pad, gap = QPoint(em // 2, em // 4) * self._framed, 4 * self._framed
        wide = (width + gap) // across
        self._tiles: list[tuple[QRect, Telling]] = []
        self.height, self.last_top = -gap, 0
        for start in range(0, len(shown), across):
            told = [
                Telling(line, wide - gap - 2 * self._pad.x(), font, manner, after)
                for line, after in shown[start : start + across]
            ]
            deep, top = max(each.height for each in told) + 2 * self._pad.y(), self.height + gap
            self._tiles += ((QRect(n * wide, top, wide - gap, deep), t) for n, t in enumerate(told))
            self.height, self.last_top = top + deep, top

    def paint(self, painter: QPainter, _: QRectF) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for rect, told in self._tiles:
            if self._framed:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(theme.colours().ground))
                painter.drawRoundedRect(rect, 6, 6)
            told.paint(painter, rect.topLeft() + self._pad)


class Outcome(QScrollArea):
    """Takes no more than a share of the window's height, and scrolls to show the rest."""

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self._lines: Sequence[SeenLine] = ()
        self._share, self._height, self._last_top = 0.25, 0, 0
        self._width = 0  # that it was laid out for
        self._picture = Picture("What happened")
        self.setWidget(self._picture)
        self._picture.setAutoFillBackground(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.verticalScrollBar().rangeChanged.connect(self._show_the_last)

    def text(self) -> str:
        return "\n".join(map(wording, self._lines))

    def results(self) -> list[str]:
        return [line.result for line in self._lines if line.result]

    def show_lines(self, lines: Sequence[SeenLine], share: float) -> None:
        if (lines, share) != (self._lines, self._share):
            self._lines, self._share = lines, share
            self._picture.setAccessibleDescription(self.text())
            self._lay_out()

    def _show_the_last(self, _: int, most: int) -> None:
        """Any question follows from it. One that is too deep is read from its top."""
        self.verticalScrollBar().setValue(min(most, self._last_top))

    def _lay_out(self) -> None:
        most = max(round(self.window().height() * self._share), 3 * self.font().pixelSize())
        tiles, self._width = None, self.width()
        for tiles in self._tried():
            if tiles.height <= most:
                break
        self._last_top = tiles.last_top if tiles else 0
        self._picture.draw(tiles.paint if tiles else None)
        deep = tiles.height if tiles else 0
        # Left to Qt, the bar would come and go before each new height arrived.
        bar = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(
            bar.ScrollBarAsNeeded if deep > most else bar.ScrollBarAlwaysOff
        )
        self._picture.setMinimumHeight(deep)
        self._height = min(deep, most)
        self.updateGeometry()
        # While it is hidden, Qt would keep the last outcome's depth and its place in that.
        self.event(QEvent(QEvent.Type.LayoutRequest))
        self._show_the_last(0, self.verticalScrollBar().maximum())

    def _tried(self) -> Iterator[Tiles]:
        shown = things(self._lines)
        width = max(self.width() - self.verticalScrollBar().sizeHint().width(), 200)
        manners = TOGETHER if shown[1:] else ALONE if shown else ()
        for manner in manners[-1:] if len(shown) > CROWD else manners:
            quiet = evolve(manner, plain=1) if shown[0][0].veiled else manner
            yield Tiles(shown, width, self.font(), quiet)

    def sizeHint(self) -> QSize:
        return QSize(200, self._height)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        # A scroll bar beside it comes and goes with its height. Following that never ends.
        if not 0 <= self.width() - self._width <= self.verticalScrollBar().sizeHint().width():
            self._lay_out()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.PaletteChange):
            self._lay_out()
