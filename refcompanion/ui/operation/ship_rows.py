"""A close list of ships, a line each, under the headings of their fleets."""

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter

from refcompanion.classes import frozen
from refcompanion.ui import theme
from refcompanion.ui.widgets import text
from refcompanion.ui.widgets.lists import PaintedList, Rows, paint_plate


@frozen
class ShipRow:
    ship: str  # none in a fleet's heading
    fleet: str  # none on a ship list
    name: str
    figures: str


class ShipRows(PaintedList[ShipRow]):
    def __init__(self, name: str) -> None:
        super().__init__(name, Rows(lambda r: (r.ship, r.fleet), lambda r: f"{r.name} {r.figures}"))
        self.setUniformItemSizes(True)

    def measure(self, row: ShipRow) -> QSize:
        return QSize(self.room(), round(self.font().pixelSize() * 1.9))

    def paint_row(self, painter: QPainter, rect: QRect, row: ShipRow, chosen: bool) -> None:
        colours, font = theme.colours(), theme.scaled(self.font(), bold=not row.ship)
        rect = QRect(rect.x(), rect.y(), self.room(), rect.height())
        if chosen or not (row.ship and row.fleet):
            paint_plate(painter, rect, chosen)
        box = rect.adjusted(24 if row.ship and row.fleet else 10, 0, -10, 0)
        text.write_line(painter, box, row.figures, font, colours.faint, text.RIGHT | text.MIDDLE)
        box.setWidth(box.width() - text.width(font, row.figures) - 10)
        text.write_line(painter, box, row.name, font, colours.ink)
