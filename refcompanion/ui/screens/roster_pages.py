"""The open records as pages of the table display."""

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter

from refcompanion.classes import frozen
from refcompanion.drawing.roster import Ruling, rulings
from refcompanion.drawing.tracks import Dial
from refcompanion.engine.subjects import THE_TABLE
from refcompanion.engine.view import View
from refcompanion.rules.records.lines import Line, in_lanes, lines_of, only_marked, open_rules
from refcompanion.rules.records.view import RecordsView
from refcompanion.ui.widgets.pens import screen_pen

SIZES = (1.25, 1, 0.85, 0.7)  # of the display's type, the largest first
LINE = 1.45  # ems
MOST_DIALS = 5  # any more are among the sections


@frozen
class RosterPage:
    area: QRect
    dials: tuple[Dial, ...]
    ruling: Ruling
    lanes: list[list[Line]]

    def has_every_track(self, view: View) -> bool:
        return len(self.dials) == len(view.of(RecordsView).sheet(THE_TABLE).tracks)

    def paint(self, painter: QPainter) -> None:
        left, em = float(self.area.left()), self.ruling.pen.em
        for dial in self.dials:
            dial.paint(painter, QRectF(left, self.area.top(), *dial.size))
            left += dial.size[0]
        wide, top = (self.area.width() + em) / len(self.lanes), self.area.top() + _depth(self.dials)
        for place, lane in enumerate(self.lanes):
            rect = QRectF(self.area.left() + place * wide, top, wide - em, em * LINE)
            self.ruling.paint_titles(painter, rect)
            for line in lane:
                rect.translate(0, rect.height())
                self.ruling.paint(painter, rect, line)


def _depth(dials: tuple[Dial, ...]) -> float:
    return max((dial.size[1] * 1.1 for dial in dials), default=0)


def roster_pages(view: View, area: QRect, em: int) -> list[RosterPage]:
    """Everyone, if one page will hold them. Otherwise only those with something marked."""
    if not view.rules.keeps_records or not view.formations:
        return []
    readings = view.of(RecordsView).sheet(THE_TABLE).tracks.values()
    dials = tuple(Dial(each, screen_pen(em)) for each in readings)[:MOST_DIALS]
    while sum(dial.size[0] for dial in dials) > area.width():
        dials = dials[:-1]
    every, pages = lines_of(view), []
    for lines in (every, only_marked(every)):
        for size in SIZES:
            pages = _pages(view, lines, area, dials, em * size) if lines else []
            if len(pages) <= 1:
                return pages
    return pages


def _pages(
    view: View, lines: list[Line], area: QRect, dials: tuple[Dial, ...], em: float
) -> list[RosterPage]:
    depth = max(int((area.height() - _depth(dials)) / (em * LINE)) - 1, 3)
    lanes, pages = in_lanes(lines, depth), []
    for ruling in rulings(
        open_rules(view),
        lines,
        screen_pen(em),
        area.width(),
        roomy=len(lanes) == 1,
        whole_names=True,
    ):
        across = max(1, int((area.width() + em) // (ruling.width + em)))
        starts = range(0, len(lanes), across)
        spread = ruling.spread(area.width() / max(min(across, len(lanes)), 1))
        pages += [RosterPage(area, dials, spread, lanes[n : n + across]) for n in starts]
    return pages
