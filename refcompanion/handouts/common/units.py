"""Pieces for the table: a label for each base, a card for each unit, and state markers."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from refcompanion.classes import frozen
from refcompanion.content.modifiers import name_of_test
from refcompanion.content.rule_sets import RuleSet, State
from refcompanion.drawing.colours import CREAM, GREY, INK, NAVY, RED, RULE, WHITE, mixed
from refcompanion.drawing.lettering import Style, fit, write
from refcompanion.drawing.tokens import side_colours
from refcompanion.drawing.tracks import Pen, paint_track, track_width
from refcompanion.engine.subjects import SHIP
from refcompanion.engine.view import FormationView, ShipView, View
from refcompanion.handouts.handout import Handout, Job
from refcompanion.handouts.options import CARD_SIZES, LEGIBLE
from refcompanion.handouts.pages import rule
from refcompanion.handouts.sheets import Piece, Sheets
from refcompanion.rules.records.readings import Reading
from refcompanion.rules.records.view import RecordsView, SheetView
from refcompanion.text import figure, quoted

LABEL, MARKER = (38.0, 11.0), (22.0, 22.0)
_MARKERS_A_SHEET = 88  # on either paper
_MARKER_COLOURS = (RED, NAVY, "#2c7340", "#8a6410", "#7a4a9a", "#11707a", "#555b63")
_LEAST_ROW = 7.0  # of stats, or for a track, on a card
_SECRET = " (secret: cut them out of sight)"


@frozen
class _Unit:
    ship: ShipView
    formation: FormationView
    side: str  # its name
    colour: str
    sheet: SheetView
    ink_saving: bool

    @property
    def about(self) -> str:
        points = f"{figure(self.ship.points)} points" if self.ship.points else ""
        return " · ".join(filter(None, (self.ship.kind, points)))


def _units(job: Job) -> list[_Unit]:
    view, saving = job.view, job.options.ink_saving
    colours, sheet = side_colours(view.sides), view.of(RecordsView).sheet
    return [
        _Unit(
            ship, f, side.name, INK if saving else colours[side.id], sheet(SHIP + ship.id), saving
        )
        for side in view.sides.values()
        for f in view.formations.values()
        if view.players[f.player].side == side.id
        for ship in f.ships
        if not ship.fate
    ]


def _plate(painter: QPainter, rect: QRectF, fill: str, line: str, corner: float = 0) -> None:
    painter.setPen(QPen(QColor(line), 0.25) if line else Qt.PenStyle.NoPen)
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(rect, corner, corner)


def _paint_label(unit: _Unit, painter: QPainter, rect: QRectF) -> bool:
    """An opponent reads it too, so it has no stats."""
    _plate(painter, rect, WHITE, RULE)
    band = QRectF(rect.left() + 0.6, rect.top() + 0.6, 4.4, rect.height() - 1.2)
    _plate(painter, band, WHITE if unit.ink_saving else unit.colour, unit.colour)
    initial = Style(3, INK if unit.ink_saving else WHITE, bold=True, align="centre")
    write(painter, band, unit.side[:1], initial)
    room, name = rect.adjusted(6, 0.3, -0.8, -0.5), Style(4.2, bold=True, serif=True)
    about = " · ".join(filter(None, (unit.ship.kind, unit.formation.name)))
    # One line if it will go, then two, and then the formation alone.
    for words, depth in ((about, 3.2), (about, 5.3), (unit.formation.name, 5.3)):
        under, whole = fit(words, Style(2.4, GREY), room.width(), depth, LEGIBLE)
        above = room.adjusted(0, 0, 0, -max(under.height, 3.2))
        if whole and fit(unit.ship.name, name, above.width(), above.height(), LEGIBLE)[1]:
            under.paint(painter, above.left(), above.bottom(), above.width())
            return write(painter, above, unit.ship.name, name, LEGIBLE)
    return write(painter, room, unit.ship.name, name, LEGIBLE)


def _labels(job: Job) -> Iterator[Sheets]:
    units = _units(job)
    pieces = [Piece(f"The label {quoted(u.ship.name)}", partial(_paint_label, u)) for u in units]
    if pieces:
        secret = any(unit.formation.secret for unit in units)
        yield Sheets(f"Labels for bases{_SECRET if secret else ''}", LABEL, pieces)


def _paint_card(unit: _Unit, rules: RuleSet, painter: QPainter, rect: QRectF) -> bool:
    em, panel = rect.width() / 63, rect.adjusted(2, 2, -2, -2)
    inner, saving = panel.adjusted(2 * em, 0, -2 * em, 0), unit.ink_saving

    def strip(top: float, depth: float) -> QRectF:
        return QRectF(inner.left(), top, inner.width(), depth)

    _plate(painter, panel, WHITE if saving else CREAM, unit.colour, 2)
    head = QRectF(panel.left(), panel.top(), panel.width(), 14 * em)
    _plate(painter, head, WHITE if saving else unit.colour, unit.colour, 2)
    large = Style(7 * em, INK if saving else WHITE, bold=True, serif=True, align="centre")
    fits = [write(painter, strip(head.top(), head.height()), unit.ship.name, large, LEGIBLE)]
    small, top = Style(3.6 * em, GREY, align="centre"), head.bottom() + 6.5 * em
    write(painter, strip(head.bottom(), 6.5 * em), unit.about, small, LEGIBLE)
    foot = strip(panel.bottom() - 6 * em, 5.5 * em)
    whose = [unit.formation.name, unit.side, *["house"] * (unit.ship.source == "house")]
    write(painter, foot, " · ".join(whose), Style(3.2 * em, unit.colour, align="centre"), LEGIBLE)
    stats = [(s.name, unit.sheet.stats[s.id]) for s in rules.stats if s.id in unit.sheet.stats]
    rows, tracks = (
        [stats[n : n + 5] for n in range(0, len(stats), 5)],
        [*unit.sheet.tracks.values()],
    )
    room = int((foot.top() - top - em) / _LEAST_ROW)
    fits.append(len(rows) + len(tracks) <= room)
    rows = rows[:room]
    tracks = tracks[: room - len(rows)]
    depth = min(12 * em, (foot.top() - top - em) / max(1, len(rows) + len(tracks)))
    for row in rows:
        for place, (name, value) in enumerate(row):
            wide = inner.width() / len(row)
            box = QRectF(inner.left() + place * wide, top, wide, depth - em)
            _paint_stat(painter, box, name, value, saving)
        top += depth
    for reading in tracks:
        _paint_reading(painter, strip(top, depth), reading, saving)
        top += depth
    while (top := top + 7.5) < foot.top() - 1:
        rule(painter, strip(top, 0).topLeft(), strip(top, 0).topRight(), RULE)
    return all(fits)


def _paint_stat(painter: QPainter, box: QRectF, name: str, value: int, saving: bool) -> None:
    _plate(painter, box, WHITE, INK if saving else RULE)
    split = box.height() * 0.38
    title = box.adjusted(0.2, 0, -0.2, split - box.height())
    write(painter, title, name, Style(2.7, GREY, align="centre"), 1.7)
    write(painter, box.adjusted(0, split, 0, 0), str(value), Style(5, bold=True, align="centre"))


def _paint_reading(painter: QPainter, rect: QRectF, reading: Reading, saving: bool) -> None:
    split = rect.height() * 0.38
    title, boxes = rect.adjusted(0, 0, 0, split - rect.height()), rect.adjusted(0, split, 0, 0)
    write(painter, title, reading.track.name, Style(3, GREY, bold=True), LEGIBLE)
    em = min(5.5, boxes.height() * 0.85, boxes.width() / track_width(Pen(1), reading))
    paint_track(painter, boxes, reading, Pen(em, accent=INK, danger=INK) if saving else Pen(em))
    if not reading.boxes:
        rule(painter, boxes.bottomLeft(), boxes.bottomRight(), RULE)


def _cards(job: Job) -> Iterator[Sheets]:
    units, size = _units(job), CARD_SIZES[job.options.card_size]
    pieces = [
        Piece(f"The card {quoted(unit.ship.name)}", partial(_paint_card, unit, job.view.rules))
        for unit in units
    ]
    if pieces:
        secret = any(unit.formation.secret or unit.sheet.has_secrets for unit in units)
        title = f"{job.view.words.small.label} cards{_SECRET if secret else ''}"
        yield Sheets(title, size, pieces, border=size[0] / 36)


def _paint_marker(state: State, colour: str, saving: bool, painter: QPainter, rect: QRectF) -> bool:
    tile, ink = rect.adjusted(0.8, 0.8, -0.8, -0.8), INK if saving else colour
    _plate(painter, tile, WHITE if saving else mixed(colour, WHITE, 0.14), ink, 2)
    does = ", ".join(f"{name_of_test(m.test)} {m}" for m in state.modifiers)
    name = tile.adjusted(0.6, 0.6, -0.6, -tile.height() * 0.45 if does else -0.6)
    if does:
        under = QRectF(name.left(), name.bottom(), name.width(), tile.height() * 0.42)
        write(painter, under, does, Style(2.4, align="centre"), LEGIBLE)
    return write(painter, name, state.name, Style(4, ink, bold=True, align="centre"), LEGIBLE)


def _markers(job: Job) -> Iterator[Sheets]:
    """One for each that could be in the state, as far as a sheet will hold them."""
    view, pieces = job.view, list[Piece]()
    formations = view.formations.values()
    holders = {"formation": len(formations), "unit": sum(len(f.ships) for f in formations)}
    for state, colour in zip(view.rules.states, cycle(_MARKER_COLOURS)):
        copies = min(max(holders[state.on], 4), _MARKERS_A_SHEET // len(view.rules.states))
        face = partial(_paint_marker, state, colour, job.options.ink_saving)
        pieces += [Piece(f"The marker {quoted(state.name)}", face, face)] * max(copies, 2)
    if pieces:
        yield Sheets("State markers", MARKER, pieces)


def _has_units(view: View) -> bool:
    """Secret forces are not in the table's view, so only a game with no roster is ruled out."""
    return bool(view.players) and view.rostered


UNIT_CARDS = Handout(
    "unit-cards",
    "Unit cards",
    "A card for each unit in play, with its stats and tick boxes, to cut out.",
    _cards,
    scope="viewer",
    pieces=True,
    offered=_has_units,
)
LABELS = Handout(
    "labels",
    "Labels for bases",
    "Each unit's name in its side's colour, 38 × 11 mm, to cut out.",
    _labels,
    scope="viewer",
    pieces=True,
    cards=False,
    offered=_has_units,
)
MARKERS = Handout(
    "markers",
    "State markers",
    "Markers for the rule set's states, each with what it does, to cut out.",
    _markers,
    pieces=True,
    cards=False,
    offered=lambda view: bool(view.rules.states),
)
