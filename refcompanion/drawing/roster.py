"""A roster sheet, painted alike in the window, on the display and on paper."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import Literal, NamedTuple, Self

from attrs import evolve
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from refcompanion.classes import frozen
from refcompanion.content.rule_sets import RuleSet
from refcompanion.drawing.colours import mixed
from refcompanion.drawing.lettering import width_of
from refcompanion.drawing.tracks import Pen, paint_track, track_width, write_line
from refcompanion.rules.records.lines import Line
from refcompanion.text import figure

# In ems.
_PAD = 0.4
_TITLE = 0.8
_NAMES = (6, 8.8)
_MARKERS = 4
_MORE_MARKERS = 8
_COVERED = 3.2
_MARKER_TYPE = 0.8


class Cell(NamedTuple):
    kind: Literal["kind", "points", "stat", "track"]
    id: str
    title: str
    width: float
    left: float = 0


@frozen
class Ruling:
    """Where the columns lie. State markers have all that is left at the right."""

    rules: RuleSet
    pen: Pen
    names: float  # the width of that column
    cells: tuple[Cell, ...]
    width: float  # the least that holds everything
    widest: float  # of the names

    def spread(self, width: float) -> Self:
        """Long names take the room in `width` that the markers can spare."""
        more = min(self.widest - self.names, width - self.width - self.pen.em * _MORE_MARKERS)
        if more <= 0:
            return self
        cells = tuple(cell._replace(left=cell.left + more) for cell in self.cells)
        return evolve(self, names=self.names + more, cells=cells, width=self.width + more)

    def cells_of(self, line: Line) -> tuple[Cell, ...]:
        """A heading's own tracks follow its name, each after its title."""
        return self.cells if line.unit else _own_cells(self.rules, self.pen, self.names, line)

    def paint_rules(self, painter: QPainter, rect: QRectF) -> None:
        """Between the columns, to write in with a pencil."""
        painter.setPen(self.pen.line(self.pen.rule, 0.04))
        for left in (
            *(cell.left for cell in self.cells),
            _end(self.names, self.cells) + self.pen.em * _PAD,
        ):
            x = rect.left() + left - self.pen.em * _PAD * 0.75
            painter.drawLine(QLineF(x, rect.top(), x, rect.bottom()))

    def paint_titles(self, painter: QPainter, rect: QRectF) -> None:
        pen = self.pen
        name = _part(rect, pen.em * _PAD, self.names)
        style = pen.style(_TITLE, pen.faint, bold=True)
        write_line(painter, name, self.rules.words.small.label, style)
        for cell in self.cells:
            own = evolve(style, align="left" if cell.kind in ("kind", "track") else "centre")
            write_line(painter, _part(rect, cell.left, cell.width), cell.title, own)

    def paint_total(self, painter: QPainter, rect: QRectF, units: str, points: str) -> None:
        pen = self.pen
        write_line(painter, _part(rect, pen.em * _PAD, self.names), units, pen.style(bold=True))
        for cell in (cell for cell in self.cells if cell.kind == "points"):
            style = pen.style(1, align="centre", bold=True)
            write_line(painter, _part(rect, cell.left, cell.width), points, style)

    def paint(self, painter: QPainter, rect: QRectF, line: Line, ground: str = "") -> None:
        pen, em = self.pen, self.pen.em
        tint = {"side": 0.22, "formation": 0.08}.get(line.level, 0)
        painter.fillRect(rect, QColor(ground or mixed(pen.accent, pen.paper, tint)))
        painter.setPen(pen.line(mixed(pen.rule, pen.paper, 0.6), 0.06))
        foot = rect.bottom() - em * 0.03
        painter.drawLine(QLineF(rect.left(), foot, rect.right(), foot))
        if line.absent or line.gone:
            pen = _dimmed(pen)
        cells = self.cells_of(line)
        ink = pen.secret if line.secret else pen.ink if line.unit else pen.accent
        style = pen.style(1, ink, bold=not line.unit)
        room = self.names if line.unit else _heading_width(pen, self.names, line)
        name = _part(rect, em * _PAD, room - em * _PAD)
        write_line(painter, name, line.name, style)
        for cell in cells:
            self._paint_cell(painter, _part(rect, cell.left, cell.width), line, cell, pen)
        end = cells[-1].left + cells[-1].width if cells else room
        if line.gone:
            painter.setPen(pen.line(self.pen.danger, 0.09))
            painter.drawLine(
                QLineF(name.left(), name.center().y(), rect.left() + end, name.center().y())
            )
        _paint_markers(painter, rect.adjusted(end + em * _PAD, 0, -em * 0.2, 0), line, pen)

    def _paint_cell(
        self, painter: QPainter, rect: QRectF, line: Line, cell: Cell, pen: Pen
    ) -> None:
        unit, sheet = line.unit, line.sheet
        if not unit:
            title = _part(rect, -_title_width(pen, cell.title), _title_width(pen, cell.title))
            write_line(painter, title, cell.title, pen.style(_TITLE, pen.faint, bold=True))
        if cell.kind == "track" and cell.id in sheet.tracks:
            paint_track(painter, rect, sheet.tracks[cell.id], pen)
        elif cell.kind == "stat" and cell.id in sheet.stats:
            write_line(painter, rect, str(sheet.stats[cell.id]), pen.style(1, align="centre"))
        elif cell.kind == "kind" and unit:
            write_line(painter, rect, unit.kind, pen.style(0.9))
        elif cell.kind == "points" and unit:
            points = figure(unit.points) if unit.points else ""
            write_line(painter, rect, points, pen.style(1, align="centre"))
        else:
            _paint_cover(painter, rect, pen)


def rulings(
    rules: RuleSet,
    lines: Sequence[Line],
    pen: Pen,
    width: float = inf,
    *,
    listed: bool = False,
    roomy: bool = False,
    whole_names: bool = False,
) -> list[Ruling]:
    """More than one, if the columns do not fit in `width`. `listed` adds kinds and points."""
    em, units = pen.em, [line for line in lines if line.unit]
    longest = sorted((line.name for line in units), key=len)[-8:]
    widest = max((width_of(name, pen.style()) for name in longest), default=0)
    widest += em * _PAD * (4 if roomy else 2)
    names = min(
        max(widest, em * _NAMES[0]), em * _NAMES[1] * (1.4 if listed or roomy or whole_names else 1)
    )
    parts: list[list[Cell]] = [[]]
    left, gap = names, _PAD * (2.5 if roomy else 1)
    for cell in _columns(rules, units, pen, listed):
        if parts[-1] and left + cell.width + em * _MARKERS > width:
            parts, left = [*parts, []], names
        parts[-1].append(cell._replace(left=left))
        left += cell.width + em * gap
    own = [c for line in lines if not line.unit for c in _own_cells(rules, pen, names, line)[-1:]]
    markers = em * (_MARKERS + whole_names)
    return [
        Ruling(rules, pen, names, tuple(part), _end(names, (*part, *own)) + markers, widest)
        for part in parts
    ]


def _end(names: float, cells: Sequence[Cell]) -> float:
    return max((cell.left + cell.width for cell in cells), default=names)


def _columns(rules: RuleSet, units: Sequence[Line], pen: Pen, listed: bool) -> Iterator[Cell]:
    em = pen.em

    def titled(name: str) -> float:
        return min(_title_width(pen, name) - em * _PAD * 0.9, 4.2 * em)

    if listed and any(line.unit and line.unit.kind for line in units):
        yield Cell("kind", "", rules.words.kind, 6 * em)
    if listed and (
        sources := {line.unit.source for line in units if line.unit and line.unit.points}
    ):
        title = f"Points ({', '.join(sorted(sources))})"
        yield Cell("points", "", title, _title_width(pen, title) * 0.85)
    tracks = [track for track in rules.tracks if track.on == "unit"]
    limits = [rules.stat(str(track.limit)) for track in tracks]  # which their boxes show
    for stat in (stat for stat in rules.stats if stat not in limits):
        yield Cell("stat", stat.id, stat.name, max(titled(stat.name), 2 * em))
    for track in tracks:
        readings = {r.top: r for line in units if (r := line.sheet.tracks.get(track.id))}
        widths = [track_width(pen, reading) for reading in readings.values()]
        by_pencil = listed and not all(r.boxes for r in readings.values())
        least = em * (5.5 if by_pencil else _COVERED)
        yield Cell("track", track.id, track.name, max(titled(track.name), least, *widths))


def _title_width(pen: Pen, title: str) -> float:
    return min(width_of(title, pen.style(_TITLE, bold=True)), 8 * pen.em) + pen.em * _PAD


def _heading_width(pen: Pen, names: float, line: Line) -> float:
    wanted = width_of(line.name, pen.style(bold=True)) + 2 * pen.em * _PAD
    return min(max(wanted, names), 14 * pen.em)


def _own_cells(rules: RuleSet, pen: Pen, names: float, line: Line) -> tuple[Cell, ...]:
    cells, left = [], _heading_width(pen, names, line)
    for track in (track for track in rules.tracks if track.on == line.level):
        reading = line.sheet.tracks.get(track.id)
        width = track_width(pen, reading) if reading else _COVERED * pen.em
        left += _title_width(pen, track.name)
        cells.append(Cell("track", track.id, track.name, width, left))
        left += width + pen.em
    return tuple(cells)


def _part(rect: QRectF, left: float, width: float) -> QRectF:
    return QRectF(rect.left() + left, rect.top(), width, rect.height())


def _dimmed(pen: Pen) -> Pen:
    faint = mixed(pen.faint, pen.paper, 0.8)
    return evolve(pen, ink=faint, faint=faint, accent=faint, danger=faint)


def _paint_cover(painter: QPainter, rect: QRectF, pen: Pen) -> None:
    spare = rect.height() / 2 - pen.em * 0.45
    cover = rect.adjusted(pen.em * 0.1, spare, -pen.em * 0.1, -spare)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(mixed(pen.secret, pen.paper, 0.13)))
    painter.drawRoundedRect(cover, pen.em / 4, pen.em / 4)
    write_line(painter, cover, "secret", pen.style(0.7, pen.secret, "centre"))


def _paint_markers(painter: QPainter, rect: QRectF, line: Line, pen: Pen) -> None:
    """Names are cut shorter until they fit, and the last marker counts any that still do not."""
    em, sheet = pen.em, line.sheet
    style = pen.style(_MARKER_TYPE, pen.paper, "centre", bold=True)
    states = [] if line.gone else [held.state for held in sheet.states.values()]

    def wide(text: str) -> float:
        return width_of(text, style) + em * 0.6

    def fits(texts: list[str]) -> bool:
        return sum(wide(text) + em * 0.15 for text in texts) <= rect.width()

    tries = [[state.name[:most].strip() for state in states] for most in (30, 7, 4, 2)]
    tries += ([*tries[3][:n], f"+{len(states) - n}"] for n in reversed(range(len(states))))
    texts = next((each for each in tries if fits(each)), tries[-1])
    for state, text in zip(states, texts, strict=False):
        marker = QRectF(rect.left(), rect.center().y() - em * 0.55, wide(text), em * 1.1)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(pen.secret if state.secret else pen.accent))
        painter.drawRoundedRect(marker, em * 0.4, em * 0.4)
        write_line(painter, marker, text, style)
        rect = rect.adjusted(marker.width() + em * 0.15, 0, 0, 0)
    words = " · ".join(filter(None, (line.note, *(each.text for each in sheet.remarks))))
    if rect.width() < 3 * em and not sheet.remarks:  # a commander's initial tells nobody anything
        return
    ink = pen.secret if any(each.secret for each in sheet.remarks) else pen.faint
    write_line(
        painter,
        rect.adjusted(em * 0.2, 0, 0, 0),
        words[:200],
        evolve(pen.style(0.85, ink), italic=True),
    )
