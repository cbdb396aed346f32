"""A handout's pages on screen. Only those in sight are painted."""

from collections.abc import Iterator
from functools import lru_cache

from PySide6.QtCore import QRect, QSize, QSizeF, QTimer, Signal
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QListView

from refcompanion.classes import frozen
from refcompanion.drawing.colours import WHITE
from refcompanion.handouts.composing import Printout
from refcompanion.handouts.output import paint_page
from refcompanion.handouts.pages import Page
from refcompanion.ui import theme
from refcompanion.ui.widgets.lists import PaintedList, Rows

_GAP = 8


@frozen(eq=False)
class Leaf:
    """It holds its own printout, as Qt still measures it while the next one takes its place."""

    printout: Printout
    place: int

    @property
    def page(self) -> Page:
        return self.printout.pages[self.place]

    @property
    def paper(self) -> QSizeF:
        return self.printout.options.page(self.page.landscape)


class Preview(PaintedList[Leaf]):
    warned = Signal()

    def __init__(self) -> None:
        super().__init__(
            "Preview", Rows(lambda row: row.place, lambda row: f"Page {row.place + 1}")
        )
        self.warnings: list[str] = []
        self._enlarged = self._blank = False
        self._picture = lru_cache(maxsize=8)(self._draw)
        # Warnings come of painting, so every page is tried, one at a time, while the user looks.
        self._untried: Iterator[Leaf] = iter(())
        self.proofing = QTimer(self, interval=0)
        self.proofing.timeout.connect(self._try_next)
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)

    def blank(self) -> None:
        """Until `show_pages`. The rows stay, so that the scroll does."""
        self._blank = True
        self.proofing.stop()
        self.viewport().update()

    def show_pages(self, printout: Printout) -> None:
        self.warnings, self._blank = list(printout.warnings), False
        self._picture.cache_clear()
        leaves = [Leaf(printout, place) for place in range(len(printout.pages))]
        self._untried = iter(leaves)
        self.rows.show(leaves)
        self.doItemsLayout()
        self.viewport().update()
        self.proofing.start()
        if self.warnings:
            self.warned.emit()

    def enlarge(self, enlarged: bool) -> None:
        self._enlarged = enlarged
        self.doItemsLayout()
        self.scrollTo(self.currentIndex(), QListView.ScrollHint.PositionAtTop)

    def measure(self, row: Leaf) -> QSize:
        paper = row.paper
        across = 1 if self._enlarged or paper.width() > paper.height() else 2
        width = max(self.room() - 4, 200) // across
        if not self._enlarged:
            width = max(100, min(width, int(self.height() * paper.width() / paper.height())))
        return QSize(width, round((width - 2 * _GAP) * paper.height() / paper.width()) + 2 * _GAP)

    def paint_row(self, painter: QPainter, rect: QRect, row: Leaf, chosen: bool) -> None:
        if self._blank:
            return
        sheet = rect.adjusted(_GAP, _GAP, -_GAP, -_GAP)
        painter.fillRect(sheet.adjusted(-1, -1, 2, 2), QColor(theme.colours().rule))
        dots = sheet.size() * self.devicePixelRatioF()
        painter.drawImage(sheet, self._picture(row, dots.width(), dots.height())[0])

    def _draw(self, row: Leaf, width: int, height: int) -> tuple[QImage, list[str]]:
        image = QImage(width, height, QImage.Format.Format_RGB32)
        image.fill(QColor(WHITE))
        with QPainter(image) as painter:
            return image, paint_page(painter, row.page, width / row.paper.width())

    def _try_next(self) -> None:
        row = next(self._untried, None)
        if row is None:
            self.proofing.stop()
        elif warnings := self._draw(row, 64, 1)[1]:
            self.warnings = list(dict.fromkeys([*self.warnings, *warnings]))
            self.warned.emit()
