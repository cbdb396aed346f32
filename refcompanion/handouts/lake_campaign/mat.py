"""The play mat: the lake and its tracks on one sheet, and a sheet for each homeport."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from refcompanion.classes import frozen
from refcompanion.drawing.lake_campaign.chart import niagara_spaces, paint_track
from refcompanion.drawing.lake_campaign.inks import Inks, inset, part, plate, printing
from refcompanion.drawing.lake_campaign.water import paint_water
from refcompanion.drawing.lettering import Style, write
from refcompanion.handouts.options import Options
from refcompanion.handouts.pages import Page
from refcompanion.rules.lake_campaign.terms import (
    AREAS,
    HARBOURS,
    SIDES,
    TURNS,
    Area,
    Side,
    turn_name,
)

MARGIN = 10
NOTE = "A house mat for the practice set. It is not the published game's map."
_AREAS: dict[Area, tuple[float, float, float, float]] = {
    "deployable": (0, 0, 0.5, 0.67),
    "make-ready": (0.5, 0, 0.25, 0.335),
    "construction": (0.75, 0, 0.25, 0.335),
    "repairing": (0.5, 0.335, 0.5, 0.335),
    "transit": (0, 0.67, 0.5, 0.33),
    "ordinary": (0.5, 0.67, 0.25, 0.33),
}


@frozen
class Mat:
    goal: int  # of the Niagara Front
    last_space: int  # of the supply track

    def pages(self, options: Options) -> list[Page]:
        area, inks = (
            inset(QRectF(QPointF(), options.page(True)), MARGIN),
            printing(options.ink_saving),
        )
        painters = [
            partial(self._lake, area, inks),
            *(partial(_port, area, inks, s, self.last_space) for s in SIDES),
        ]
        return [Page(paint, True, backing="alone") for paint in painters]

    def _lake(self, area: QRectF, inks: Inks, painter: QPainter) -> list[str]:
        _title(painter, area, "Lake Ontario, 1813", inks.ink, inks)
        turns = [turn_name(turn + 1) for turn in range(TURNS)]
        _track(painter, part(area, 0, 0.06, 1, 0.1), "Turn", turns, inks)
        paint_water(painter, part(area, 0, 0.17, 1, 0.72), 4.5, inks, None)
        _track(
            painter, part(area, 0, 0.9, 1, 0.1), "Niagara Front", niagara_spaces(self.goal), inks
        )
        return []


def _title(painter: QPainter, area: QRectF, title: str, colour: str, inks: Inks) -> None:
    write(painter, part(area, 0, 0, 0.5, 0.055), title, Style(8, colour, bold=True, serif=True))
    write(painter, part(area, 0.5, 0, 0.5, 0.055), NOTE, Style(3, inks.faint, align="right"))


def _track(painter: QPainter, rect: QRectF, name: str, spaces: list[str], inks: Inks) -> None:
    write(painter, part(rect, 0, 0, 0.09, 1), name, Style(4.5, inks.ink, bold=True))
    paint_track(painter, part(rect, 0.09, 0, 0.91, 1), spaces, -1, inks, size=4.5)


def _port(area: QRectF, inks: Inks, side: Side, last_space: int, painter: QPainter) -> list[str]:
    _title(painter, area, HARBOURS[side], inks.side(side), inks)
    spaces = [str(space + 1) for space in range(last_space)]
    _track(painter, part(area, 0, 0.06, 1, 0.11), "Supply", spaces, inks)
    boxes = [(AREAS[name], place) for name, place in _AREAS.items()]
    for name, place in (*boxes, ("Available Troops", (0.75, 0.67, 0.25, 0.33))):
        box = inset(part(part(area, 0, 0.18, 1, 0.82), *place), 1)
        plate(painter, box, inks.paper, inks.side(side), 0.5)
        heading = QRectF(box.left() + 2, box.top() + 1, box.width() - 4, 7)
        write(painter, heading, name, Style(4.5, inks.side(side), bold=True))
    return []
