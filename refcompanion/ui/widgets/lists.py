"""The one list model, and the view and delegate that every painted list builds on."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any, Generic, TypeVar

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPen, QPixmap, QResizeEvent
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from refcompanion.ui import theme

T = TypeVar("T")
V = TypeVar("V")
Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
# Looked up once: doing so inside data() triples a repaint.
TEXT_ROLES = {int(Qt.ItemDataRole.DisplayRole), int(Qt.ItemDataRole.AccessibleTextRole)}
TIP_ROLE = int(Qt.ItemDataRole.ToolTipRole)


class Rows(QAbstractListModel, Generic[T]):
    """Takes new rows and reports what changed, so that selection and scroll survive.

    Qt measures old rows while they are being replaced, so a row holds all that it is drawn from.
    """

    def __init__(self, key: Callable[[T], Hashable], text: Callable[[T], str]) -> None:
        super().__init__()
        self.rows: list[T] = []
        self.tips: Sequence[str] = ()  # for each row, if any has one
        self.changing = False  # rows are coming or going, and no other change may begin
        self._key, self._text = key, text

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = 0) -> Any:
        if role == TIP_ROLE and 0 <= index.row() < len(self.tips):
            return self.tips[index.row()]
        return (
            self._text(self.rows[index.row()]) if role in TEXT_ROLES and index.isValid() else None
        )

    def show(self, rows: Sequence[T]) -> None:
        old, new = list(map(self._key, self.rows)), list(map(self._key, rows))
        shorter, start, end = min(len(old), len(new)), 0, 0
        while start < shorter and old[start] == new[start]:
            start += 1
        while start + end < shorter and old[-1 - end] == new[-1 - end]:
            end += 1
        self.remove(start, len(old) - end)
        self.insert(start, rows[start : len(new) - end])
        changed = [
            n for n, (was, now) in enumerate(zip(self.rows, rows, strict=True)) if was != now
        ]
        self.rows = list(rows)
        if changed:
            self.dataChanged.emit(self.index(changed[0]), self.index(changed[-1]))

    def insert(self, at: int, rows: Sequence[T]) -> None:
        if rows:
            self.changing = True
            self.beginInsertRows(ROOT, at, at + len(rows) - 1)
            self.rows[at:at] = rows
            self.endInsertRows()
            self.changing = False

    def remove(self, start: int, stop: int) -> None:
        if start < stop:
            self.changing = True
            self.beginRemoveRows(ROOT, start, stop - 1)
            del self.rows[start:stop]
            self.endRemoveRows()
            self.changing = False


class PaintedList(QListView, Generic[T]):
    """A list whose rows a subclass measures and paints."""

    picked = Signal(object)  # by a click, Enter or Space
    # Not when Qt steps off a row that is going: the row that it lands on may be as stale.
    moved = Signal()

    def __init__(self, name: str, model: Rows[T]) -> None:
        super().__init__()
        self.rows = model
        self.setAccessibleName(name)
        self.setProperty("look", "bare")
        self.setModel(model)
        self.setItemDelegate(_Delegate(self))
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(20)
        self.clicked.connect(self._pick)
        self.selectionModel().currentChanged.connect(self._current_changed)
        model.dataChanged.connect(self._rows_changed)

    def measure(self, row: T) -> QSize:
        raise NotImplementedError

    def paint_row(self, painter: QPainter, rect: QRect, row: T, chosen: bool) -> None:
        raise NotImplementedError

    def current(self) -> T | None:
        index = self.currentIndex()
        return self.rows.rows[index.row()] if index.isValid() else None

    def choose(self, place: int) -> None:
        self.setCurrentIndex(self.rows.index(place))

    def room(self) -> int:
        """The width for a row. It allows for a scroll bar, or one appearing would rewrap them."""
        return self.width() - self.verticalScrollBar().sizeHint().width() - 2

    def _pick(self, index: QModelIndex) -> None:
        if index.isValid():
            self.picked.emit(self.rows.rows[index.row()])

    def _current_changed(self) -> None:
        if not self.rows.changing:
            self.moved.emit()

    def _rows_changed(self) -> None:
        self.scheduleDelayedItemsLayout()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._pick(self.currentIndex())
        elif event.text() and event.text().isprintable():
            event.ignore()  # typing belongs to the command bar
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.scheduleDelayedItemsLayout()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self.scheduleDelayedItemsLayout()
        super().changeEvent(event)


class SteadyList(PaintedList[T]):
    """A list whose rows look the same until they change, and so are measured and drawn once.

    Qt measures and paints every row again whenever one is added, which was half of an action.
    """

    MOST_SIZES, MOST_PICTURES = 5_000, 80

    def __init__(self, name: str, model: Rows[T]) -> None:
        super().__init__(name, model)
        self._made_for = 0  # the width
        self._caches: list[Any] = []
        self._size = self.kept(self.measure_afresh, self.MOST_SIZES)
        self._picture = self.kept(self._draw)

    def kept(self, work: Callable[..., V], most: int = MOST_PICTURES) -> Callable[..., V]:
        """`work`, with its answers kept while the list has the same width and look."""
        self._caches.append(cached := lru_cache(most)(work))
        return cached

    def measure_afresh(self, row: T) -> QSize:
        raise NotImplementedError

    def paint_afresh(self, painter: QPainter, rect: QRect, row: T, chosen: bool) -> None:
        raise NotImplementedError

    def measure(self, row: T) -> QSize:
        if self.width() != self._made_for:
            self._made_for = self.width()
            for each in self._caches:
                each.cache_clear()
        return self._size(row)

    def paint_row(self, painter: QPainter, rect: QRect, row: T, chosen: bool) -> None:
        if self.measure(row).height() > self.height():
            self.paint_afresh(painter, rect, row, chosen)
        else:
            painter.drawPixmap(rect.topLeft(), self._picture(row, chosen, self.devicePixelRatioF()))

    def _draw(self, row: T, chosen: bool, ratio: float) -> QPixmap:
        size = self._size(row)
        picture = QPixmap(size * ratio)
        picture.setDevicePixelRatio(ratio)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.paint_afresh(painter, QRect(QPoint(), size), row, chosen)
        return picture

    def changeEvent(self, event: QEvent) -> None:
        self._made_for = 0  # a new font, palette or style
        super().changeEvent(event)


class _Delegate(QStyledItemDelegate):
    def __init__(self, owner: PaintedList[Any]) -> None:
        super().__init__(owner)
        self._owner = owner

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._owner.measure(self._owner.rows.rows[index.row()])

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        # option.state says as much, but would have PySide build QStyle's 700 names at launch.
        owner, rect = self._owner, option.rect
        painter.save()
        try:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            row = owner.rows.rows[index.row()]
            owner.paint_row(painter, rect, row, owner.selectionModel().isSelected(index))
            if owner.hasFocus() and owner.currentIndex() == index:
                painter.setPen(QPen(QColor(theme.colours().accent), 2, Qt.PenStyle.DotLine))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                rect.setWidth(owner.measure(row).width())
                painter.drawRoundedRect(rect.adjusted(1, 1, -2, -3), 7, 7)
        finally:
            painter.restore()


def paint_plate(painter: QPainter, rect: QRect, chosen: bool, edge: str = "") -> None:
    """The rounded ground of a row."""
    colours = theme.colours()
    painter.setPen(QPen(QColor(edge or (colours.accent if chosen else colours.rule)), 1 + chosen))
    painter.setBrush(QColor(colours.chosen if chosen else colours.paper))
    painter.drawRoundedRect(rect.toRectF().adjusted(1.5, 1.5, -1.5, -1.5), 7, 7)
