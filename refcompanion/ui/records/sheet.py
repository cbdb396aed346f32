"""The roster sheet: its lines side by side in as many lanes as fit, to be clicked or keyed."""

import html
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QRect,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPixmap, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from refcompanion.content.rule_sets import NO_RULES, RuleSet
from refcompanion.drawing.roster import Cell, rulings
from refcompanion.drawing.tracks import change_at
from refcompanion.rules.records.lines import Line, in_lanes
from refcompanion.ui import theme
from refcompanion.ui.widgets.lists import ROOT, TEXT_ROLES, Index
from refcompanion.ui.widgets.pens import pen_for

Key = Qt.Key
SHORTEST_LANE = 14
GUTTER = 5
MOST_PICTURES = 300
SMALL = 0.92  # of the window's type
ROOMY = ((10, 1.1, 1.7), (14, 1.1, 1.45), (20, 1.05, 1.3))  # up to so many lines: type, spacing
_HITS = {Key.Key_Return: 1, Key.Key_Enter: 1, Key.Key_Backspace: -1}
_TIP = int(Qt.ItemDataRole.ToolTipRole)
_SIGNS = {"+": 1, "=": 1, "-": -1}


class Lanes(QAbstractTableModel):
    """Each column is a lane, and each cell a whole line."""

    def __init__(self) -> None:
        super().__init__()
        self.lanes: list[list[Line]] = []

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else max(map(len, self.lanes), default=0)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.lanes)

    def line(self, index: Index) -> Line | None:
        lane = self.lanes[index.column()] if index.isValid() else []
        return lane[index.row()] if 0 <= index.row() < len(lane) else None

    def find(self, key: str) -> QModelIndex:
        places = (
            (r, c) for c, lane in enumerate(self.lanes) for r, n in enumerate(lane) if n.key == key
        )
        return self.index(*next(places, (-1, -1)))

    def data(self, index: Index, role: int = 0) -> Any:
        if not (line := self.line(index)):
            return None
        if role == _TIP and line.sheet.states:
            return f"<qt>{html.escape(line.sheet.summary)}</qt>"
        return line.spoken() if role in TEXT_ROLES else None

    def replace(self, lines: dict[str, Line]) -> None:
        for column, lane in enumerate(self.lanes if lines else ()):
            for row in [row for row, line in enumerate(lane) if line.key in lines]:
                lane[row] = lines[lane[row].key]
                self.dataChanged.emit(self.index(row, column), self.index(row, column))

    def show(self, lanes: list[list[Line]]) -> None:
        if list(map(len, lanes)) != list(map(len, self.lanes)):
            self.beginResetModel()
            self.lanes = lanes
            self.endResetModel()
        elif any(lanes):
            self.lanes = lanes
            self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, len(lanes) - 1))


class Sheet(QTableView):
    picked = Signal(str)  # a line's key
    marked = Signal(str, str, str)  # a line's key, a track's id and the change
    cover_pressed = Signal(str)  # whose secret it is
    moved = Signal()

    def __init__(self) -> None:
        super().__init__(showGrid=False)
        self.lanes, self.part = Lanes(), 0  # the name, and then each track
        self.picking = False  # a click anywhere on a line picks it
        self._rules, self._lines = NO_RULES, list[Line]()
        self.ruling = rulings(NO_RULES, (), pen_for(self))[0]
        self.setAccessibleName("Forces")
        self.setAccessibleDescription(
            "Arrows move. Enter marks a hit or opens a name, and Backspace rubs a hit out."
        )
        self.setModel(self.lanes)
        self.setItemDelegate(_Delegate(self))
        self.setHorizontalHeader(_Titles(self))
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setAutoScroll(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_StaticContents)
        self.setTabKeyNavigation(False)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self.moved.emit()

    def current(self) -> Line | None:
        return self.lanes.line(self.currentIndex())

    def choose(self, key: str) -> None:
        self.setCurrentIndex(self.lanes.find(key))

    def show_lines(self, rules: RuleSet, lines: list[Line]) -> None:
        same = rules == self._rules and len(lines) == len(self._lines)
        changed = (
            [(a, b) for a, b in zip(self._lines, lines, strict=True) if a != b] if same else []
        )
        self._rules, self._lines = rules, lines
        if same and all(was.shape == now.shape for was, now in changed):
            self.lanes.replace({now.key: now for _, now in changed})
        else:
            self._arrange()

    def _arrange(self) -> None:
        """By width alone, so that nothing moves as the form below comes and goes."""
        lines, chosen = self._lines, self.current()
        room = self.width() - self.verticalScrollBar().sizeHint().width() - 4
        scale, spacing = next(((s, h) for most, s, h in ROOMY if len(lines) <= most), (0, 1.34))
        large = rulings(self._rules, lines, pen_for(self, scale), roomy=True) if scale else []
        fitting = [each for each in large if each.width + GUTTER <= room]
        [ruling] = fitting or rulings(self._rules, lines, pen_for(self, SMALL))
        across = max(1, min(int(room // (ruling.width + GUTTER)), len(lines) // SHORTEST_LANE))
        depth = max(-(-len(lines) // across), 3)
        while len(lanes := in_lanes(lines, depth)) > across:
            depth += 1
        scrolled = self.verticalScrollBar().value()
        self.lanes.show(lanes)
        if chosen and chosen.key != (self.current() or chosen._replace(key="")).key:
            self.choose(chosen.key)
            self.verticalScrollBar().setValue(scrolled)
        wide = max(room // len(lanes), round(ruling.width) + GUTTER)
        ruling, high = ruling.spread(wide), round(ruling.pen.em * spacing)
        if (ruling, wide, high) != (self.ruling, self.columnWidth(0), self.rowHeight(0)):
            self.ruling = ruling
            self.horizontalHeader().setDefaultSectionSize(wide)
            self.horizontalHeader().setFixedHeight(round(ruling.pen.em * 1.4))
            self.verticalHeader().setDefaultSectionSize(high)
            self.horizontalHeader().viewport().update()
            self.viewport().update()

    def tracks_of(self, line: Line) -> list[Cell]:
        return [cell for cell in self.ruling.cells_of(line) if cell.kind == "track"]

    def cursor_in(self, line: Line) -> Cell | None:
        return [None, *self.tracks_of(line)][: self.part + 1][-1]

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.PaletteChange) and self.model():
            self._arrange()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if not (line := self.lanes.line(index)) or event.button() != Qt.MouseButton.LeftButton:
            return
        x = event.position().x() - self.visualRect(index).left()
        cells = () if self.picking else self.ruling.cells_of(line)
        cell = next((each for each in cells if 0 <= x - each.left < each.width), None)
        self.part = self.tracks_of(line).index(cell) + 1 if cell and cell.kind == "track" else 0
        self.setCurrentIndex(index)
        self.update(index)
        reading = line.sheet.tracks.get(cell.id) if cell and self.part else None
        if cell and reading and (change := change_at(reading, x - cell.left, self.ruling.pen)):
            self.marked.emit(line.key, cell.id, change)
        elif cell and not reading and (self.part or cell.id not in line.sheet.stats):
            self.cover_pressed.emit(line.player)
        else:
            self.picked.emit(line.key)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Two quick clicks on a plus are two hits. On a box, the second would undo the first."""
        line = self.current()
        cell = self.cursor_in(line) if line else None
        reading = line.sheet.tracks.get(cell.id) if line and cell else None
        if reading and not reading.boxes:
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """A click that slips must not choose the next line."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        line, key = self.current(), Key(event.key())
        cell = self.cursor_in(line) if line and not self.picking else None
        if line and key in (Key.Key_Left, Key.Key_Right):
            self._step(line, 1 if key == Key.Key_Right else -1)
        elif line and cell and (key in _HITS or event.text() in _SIGNS):
            if reading := line.sheet.tracks.get(cell.id):
                by = _SIGNS.get(event.text()) or _HITS[key] * reading.track.step
                self.marked.emit(line.key, cell.id, reading.change_by(by))
            else:
                self.cover_pressed.emit(line.player)
        elif line and _HITS.get(key) == 1:
            self.picked.emit(line.key)
        elif key == Key.Key_Escape or (event.text() and event.text().isprintable()):
            event.ignore()  # typing belongs to the command bar
        else:
            super().keyPressEvent(event)
            self._show_cursor()

    def _step(self, line: Line, by: int) -> None:
        index, last = self.currentIndex(), len(self.tracks_of(line))
        part, lane = min(self.part, last) + by, index.column() + by
        if 0 <= part <= last:
            self.part = part
            self.update(index)
        elif 0 <= lane < len(self.lanes.lanes):
            self.part = 0 if by > 0 else len(self._rules.tracks)
            row = min(index.row(), len(self.lanes.lanes[lane]) - 1)
            self.setCurrentIndex(self.lanes.index(row, lane))
        self._show_cursor()

    def _show_cursor(self) -> None:
        self.scrollTo(self.currentIndex())
        if (line := self.current()) and (cell := self.cursor_in(line)):
            beyond = cell.left + cell.width + GUTTER - self.viewport().width()
            self.horizontalScrollBar().setValue(round(beyond))


class _Titles(QHeaderView):
    def __init__(self, sheet: Sheet) -> None:
        super().__init__(Qt.Orientation.Horizontal, sheet)
        self._sheet = sheet
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setMaximumSectionSize(100_000)

    def paintSection(self, painter: QPainter, rect: QRect, place: int) -> None:
        painter.fillRect(rect, QColor(theme.colours().paper))
        self._sheet.ruling.paint_titles(painter, QRectF(rect))


class _Delegate(QStyledItemDelegate):
    def __init__(self, sheet: Sheet) -> None:
        super().__init__(sheet)
        self._sheet = sheet
        self._pictures: dict[str, tuple[object, QPixmap]] = {}

    def _picture(self, line: Line, size: QSize, chosen: bool) -> QPixmap:
        """Kept, since Qt paints every line again whenever the result below changes in height."""
        ruling, ratio = self._sheet.ruling, self._sheet.devicePixelRatioF()
        made_for, picture = self._pictures.pop(line.key, (None, QPixmap()))
        if made_for != (wanted := (line, ruling, size, chosen, ratio)):
            picture = QPixmap(size * ratio)
            picture.setDevicePixelRatio(ratio)
            picture.fill(QColor(ruling.pen.paper))
            with QPainter(picture) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                ground = theme.colours().chosen if chosen else ""
                ruling.paint(painter, QRectF(0, 0, size.width(), size.height()), line, ground)
        self._pictures[line.key] = wanted, picture
        if len(self._pictures) > MOST_PICTURES:
            del self._pictures[next(iter(self._pictures))]
        return picture

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        sheet = self._sheet
        if not (line := sheet.lanes.line(index)):
            return
        ruling, chosen = sheet.ruling, sheet.currentIndex() == index
        rect = QRectF(option.rect).adjusted(0, 0, -GUTTER, 0)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.drawPixmap(rect.topLeft(), self._picture(line, rect.size().toSize(), chosen))
        if chosen and sheet.hasFocus():
            cell = sheet.cursor_in(line)
            left, wide = (cell.left - 3, cell.width + 4) if cell else (1, ruling.names - 3)
            painter.setPen(ruling.pen.line(ruling.pen.accent, 0.1))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            box = QRectF(rect.left() + left, rect.top() + 1, wide, rect.height() - 2)
            painter.drawRoundedRect(box, 3, 3)
        painter.restore()
