"""The lake with its forces, the Target Card row, the homeports and the tracks."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from math import ceil

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from refcompanion.classes import frozen
from refcompanion.drawing.lake_campaign.chips import CHIP, Chip, Placed, depth_of, flow, paint_chip
from refcompanion.drawing.lake_campaign.inks import FLAG, LEAST, Inks, inset, part, plate
from refcompanion.drawing.lake_campaign.water import heading, open_water, paint_water, zone_rect
from refcompanion.drawing.lettering import Style, width_of, write
from refcompanion.rules.lake_campaign.board import Force, Ship
from refcompanion.rules.lake_campaign.sections import IN_HAND, commodore, force_marks, in_harbour
from refcompanion.rules.lake_campaign.terms import (
    AREAS,
    HARBOURS,
    MISSIONS,
    SIDES,
    TURNS,
    ZONES,
    Side,
    Zone,
    turn_name,
)
from refcompanion.rules.lake_campaign.view import LakeView

LAKE_SHARE = 0.68  # of the chart's width
HEADER = 3.25  # ems, for a homeport's name and track
SHALLOW = 20  # ems. A chart with less depth goes without the turn track


def paint_track(
    painter: QPainter,
    rect: QRectF,
    cells: Sequence[str],
    at: int,
    inks: Inks,
    size: float,
    colour: str = "",
) -> None:
    """A row of spaces. The one numbered `at` from 0 holds the marker."""
    line, colour = size / 12, colour or inks.ink
    needs = [width_of(text, Style(size, bold=n == at)) + 5 * line for n, text in enumerate(cells)]
    # They are equal, unless that would shrink the longer ones.
    widths = needs if max(needs) * len(cells) > rect.width() else [1.0] * len(cells)
    for place, text in enumerate(cells):
        cell = part(rect, sum(widths[:place]) / sum(widths), 0, widths[place] / sum(widths), 1)
        here = place == at
        plate(painter, inset(cell, line), colour if here else inks.paper, inks.rule, line)
        style = Style(size, inks.on_side if here else inks.ink, bold=here, align="centre")
        write(painter, inset(cell, 2 * line), text, style)


def niagara_spaces(goal: int) -> list[str]:
    between = [f"{space:+}" if space else "Start" for space in range(1 - goal, goal)]
    return ["British goal", *between, "U.S. goal"]


@frozen
class Chart:
    """Its ships and cards are only placed here, since whoever paints them may be moving them."""

    lake: LakeView
    rect: QRectF
    em: float
    inks: Inks
    draft: Force | None = None  # a force that is being made up
    alone: bool = False  # the lake is beside a battle, with no homeports or tracks

    @property
    def _has_turns(self) -> bool:
        return not self.alone and self.rect.height() >= SHALLOW * self.em

    @property
    def _has_row(self) -> bool:
        return self.lake.board.phase == "action" and bool(self.lake.board.row)

    @property
    def _ranks(self) -> int:
        """Of the Target Cards, which need four ems each to be read."""
        return 2 if self.rect.width() < 8 * 4 * LEAST else 1

    @cached_property
    def water(self) -> QRectF:
        below = 4.4 if self._has_row and self._has_turns else 3.2 if self._has_row else 2.1
        below = 6.9 if self._ranks > 1 and self._has_row else below
        whole = part(self.rect, 0, 0, 1 if self.alone else LAKE_SHARE, 1)
        return whole.adjusted(0, 2.1 * self.em * self._has_turns, 0, -below * self.em)

    @property
    def _below(self) -> QRectF:
        corner = QPointF(self.water.right(), self.rect.bottom())
        return QRectF(self.water.bottomLeft(), corner).adjusted(0, 0.3 * self.em, 0, 0)

    @cached_property
    def _ports(self) -> dict[Side, QRectF]:
        """Each has the depth that its ships would like, as far as there is room."""
        if self.alone:
            return {}
        ports = part(self.rect, LAKE_SHARE, 0, 1 - LAKE_SHARE, 1).adjusted(self.em / 2, 0, 0, 0)
        british, us = (
            self.em + depth_of(inset(ports, self.em / 3), chips, CHIP * self.em)
            for chips in (self._in_port("british"), self._in_port("us"))
        )
        header = min((HEADER + 0.7) * self.em / max(ports.height(), 1), 0.5)
        split = header + (1 - 2 * header) * british / (british + us)
        return {
            "british": part(ports, 0, 0, 1, split - 0.007),
            "us": part(ports, 0, split + 0.007, 1, 0.993 - split),
        }

    @cached_property
    def chips(self) -> list[Placed]:
        em, found = self.em, []
        for side, port in self._ports.items():
            room = inset(port, em / 3).adjusted(0, HEADER * em, 0, 0)
            found += flow(room, self._in_port(side), em)
        for zone in ZONES:
            room = open_water(self.water, zone, em).adjusted(0, 1.6 * em, 0, 0)
            found += flow(room, self._in_zone(zone), em)
        return found

    @property
    def cards(self) -> list[QRectF]:
        row = self.lake.board.row if self._has_row else ()
        ranks = self._ranks
        abreast = ceil(max(len(row), 8) / ranks)
        boxes = (
            part(self._below, n % abreast / abreast, n // abreast / ranks, 1 / abreast, 1 / ranks)
            for n in range(len(row))
        )
        return [box.adjusted(self.em / 8, 0, -self.em / 8, -2 * ranks + 1) for box in boxes]

    def zone_at(self, point: QPointF) -> Zone | None:
        return next((zone for zone in ZONES if zone_rect(self.water, zone).contains(point)), None)

    def paint(self, painter: QPainter, lit: Zone | None) -> None:
        em, water, inks = self.em, self.water, self.inks
        if self._has_turns:
            names = (turn_name(n + 1) for n in range(TURNS))
            turns = [name.replace("September", "Sept").replace("August", "Aug") for name in names]
            above = QRectF(water.left(), self.rect.top(), water.width(), 1.8 * em)
            paint_track(painter, above, turns, self.lake.turn - 1, inks, 0.95 * em)
        paint_water(painter, water, em, inks, lit)
        for zone, side in self.lake.board.control.items():
            style = Style(max(0.85 * em, LEAST), inks.side(side), bold=True, align="right")
            mark = "★" if self.alone else f"★ {SIDES[side]}"
            write(painter, heading(open_water(water, zone, em), em), mark, style, LEAST)
        if not self._has_row:
            self._front(painter, self._below)
        for side, port in self._ports.items():
            self._homeport(painter, port, side)
        for placed in self.chips:
            if not placed.chip.ship:
                paint_chip(painter, placed, inks)

    def _in_zone(self, zone: Zone) -> list[Chip]:
        board, inks = self.lake.board, self.inks
        chips = [Chip(event)] if (event := board.zone_events.get(zone)) and not self.alone else []
        forces = [f for f in (*board.forces.values(), self.draft) if f and f.zone == zone]
        for force in forces:
            marks = [] if self.alone else force_marks(board, force)
            chips.append(Chip(MISSIONS[force.mission], new_line=True, colour=inks.ink))
            chips += [Chip(mark, marked=mark.endswith(IN_HAND)) for mark in marks]
            if board.battle and force.id in board.battle.forces.values():
                engaged = len(board.battle.lines[force.side])
                chips.append(Chip(f"{engaged} engaged", colour=inks.side(force.side)))
            else:
                chips += self._ships(board.some(force.ships))
        # Ships need the room more than the news does.
        for report in () if forces else (r for r in board.reports if r.zone == zone):
            colour = inks.side(report.side) if report.side else inks.ink
            words = enumerate(report.text.split())
            chips += [Chip(word, new_line=not n, colour=colour) for n, word in words]
        return chips

    def _front(self, painter: QPainter, rect: QRectF) -> None:
        front, inks = self.lake.board.niagara, self.inks
        goal = max(self.lake.values.get("rule.niagara.goal") or 0, abs(front))
        style = Style(0.9 * self.em, inks.ink)
        write(painter, part(rect, 0, 0, 0.19, 1), "Niagara Front", style)
        spaces = niagara_spaces(goal) if goal else ["Start"]
        track = part(rect, 0.19, 0, min(0.81, 0.17 * len(spaces)), 1)
        paint_track(painter, track, spaces, front + goal, inks, 0.95 * self.em)

    def _homeport(self, painter: QPainter, rect: QRectF, side: Side) -> None:
        board, inks, em = self.lake.board, self.inks, self.em
        command, colour = board.commands[side], inks.side(side)
        plate(painter, rect, inks.paper, colour, em / 10)
        area = inset(rect, em / 3)
        name = HARBOURS[side] + " · blockaded" * command.blockaded
        write(painter, heading(area, em), name, Style(1.1 * em, colour, bold=True, serif=True))
        marker = "T" if side == board.player else "?"
        spaces = [
            f"{n}{marker * (n in command.troops_due)}"
            for n in range(1, self.lake.values.last_space + 1)
        ]
        supply = heading(area, em).translated(0, 1.55 * em)
        write(painter, part(supply, 0, 0, 0.17, 1), "Supply", Style(0.85 * em, inks.faint))
        paint_track(
            painter,
            part(supply, 0.17, 0, 0.83, 1),
            spaces,
            command.supply - 1,
            inks,
            0.9 * em,
            colour,
        )

    def _in_port(self, side: Side) -> list[Chip]:
        board = self.lake.board
        command, troops = board.commands[side], board.troops_ashore(side)
        notes = [f"Convoy {turn_name(due)}" for due in command.convoys]
        notes += ["Convoy marker face down"] * command.convoy_marker
        notes += [f"{troops} Troops available"] * bool(troops)
        notes += [commodore(board, side)] * (command.health != "fit")
        chips = [Chip(f"• {note}", colour=self.inks.ink) for note in notes]
        for place, title in AREAS.items():
            if ships := board.at(side, place):
                chips += [Chip(title, new_line=True), *self._ships(ships)]
        return chips

    def _ships(self, ships: Iterable[Ship]) -> list[Chip]:
        flagships = [command.flagship for command in self.lake.board.commands.values()]
        labels = ((f"{FLAG} " if s.id in flagships else "", s) for s in ships)
        return [Chip(flag + in_harbour(self.lake, ship), ship) for flag, ship in labels]
