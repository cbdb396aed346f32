"""One player's forces, each with its counter, its cell and its orders."""

from collections.abc import Iterator

from attrs import evolve
from PySide6.QtCore import QPoint, QPointF, QRect, QSize
from PySide6.QtGui import QFont, QPainter

from refcompanion.classes import frozen
from refcompanion.drawing.maps import Counter
from refcompanion.drawing.maps.pieces import paint_token
from refcompanion.drawing.maps.viewed import overlay_of, side_of
from refcompanion.engine.view import View
from refcompanion.rules.map.view import ChartView
from refcompanion.text import count
from refcompanion.ui import theme
from refcompanion.ui.pane import brought
from refcompanion.ui.widgets import text
from refcompanion.ui.widgets.lists import Rows, SteadyList, paint_plate
from refcompanion.ui.widgets.map_view import themed_inks


@frozen
class Line:
    counter: Counter  # in no cell, if it is not on the map
    orders: str
    idle: bool = False


def lines_of(view: View, player: str) -> Iterator[Line]:
    """With no player, all that are in sight. The umpire also has those yet to be put down."""
    shown = view.of(ChartView)
    for each in (each for each in shown.forces if each.id and player in ("", each.player)):
        counter, orders = (
            Counter(each.id, each.cell, each.name, side_of(view, each.player)),
            each.orders,
        )
        if each.id in shown.fighting:
            yield Line(counter, "on the table")
        else:
            yield Line(counter, orders.brief if orders else "", bool(orders and orders.idle))
    placed = {each.id for each in shown.forces}
    # Another module's reserves will come on by themselves.
    placed.update(*(awaited(view) for awaited in brought(tuple(view.modules), "AWAITED")))
    for f in view.formations.values() if view.viewer.referee else ():
        spent = f.absent or (f.ships and all(unit.fate for unit in f.ships))
        if player in ("", f.player) and f.id not in placed and not spent:
            yield Line(Counter(f.id, "", f.name, side_of(view, f.player), age=0), "not on the map")


def tracks_of(view: View, player: str) -> Iterator[Line]:
    """For a replay: all that ever were on the map, with how far each went."""
    history = view.of(ChartView).history
    for counter in overlay_of(view, replay=0).counters:
        if view.formations[counter.key].player == player:
            went = sum(len(moves.paths.get(counter.key, ())[1:]) for moves in history)
            yield Line(evolve(counter, cell=""), f"moved {count(went, 'cell')}")


def _spoken(line: Line) -> str:
    return ", ".join(filter(None, (line.counter.name, line.counter.cell, line.orders)))


class ForceList(SteadyList[Line]):
    def __init__(self) -> None:
        super().__init__("Forces on the map", Rows(lambda line: line.counter.key, _spoken))

    def show_chosen(self, key: str) -> None:
        keys = [line.counter.key for line in self.rows.rows]
        if key in keys:
            self.choose(keys.index(key))
        else:
            self.clearSelection()

    def measure_afresh(self, row: Line) -> QSize:
        em = self.font().pixelSize()
        orders = text.height(self._small(), row.orders or " ", self.room() - em * 5 // 2)
        return QSize(self.room(), round(em * 1.85) + orders)

    def _small(self) -> QFont:
        return theme.scaled(self.font(), 0.88)

    def paint_afresh(self, painter: QPainter, rect: QRect, row: Line, chosen: bool) -> None:
        colours, em, counter = theme.colours(), self.font().pixelSize(), row.counter
        bold, small = theme.scaled(self.font(), bold=True), self._small()
        paint_plate(painter, rect, chosen)
        at = QPointF(rect.left() + em * 1.1, rect.center().y())
        paint_token(painter, counter, at, em * 0.45, themed_inks())
        top = QRect(
            rect.left() + em * 2, rect.top() + em // 4, rect.width() - em * 5 // 2, em * 5 // 4
        )
        ink = colours.danger if row.idle else colours.faint
        below = QRect(top.bottomLeft(), QPoint(top.right(), rect.bottom()))
        text.write(painter, below, row.orders, small, ink)
        wide = min(text.width(small, counter.cell) + 2, top.width() // 2)
        cell = top.adjusted(top.width() - wide, 0, 0, 0)
        text.write_line(painter, cell, counter.cell, small, colours.accent)
        text.write_line(painter, top.adjusted(0, 0, -wide - 4, 0), counter.name, bold, colours.ink)
