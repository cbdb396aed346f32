"""The whole table in one picture, standing still or on its way from one position to the next."""

from collections.abc import Sequence
from functools import cached_property
from math import pi, sin

from attrs import evolve
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from refcompanion.classes import frozen
from refcompanion.drawing.emblems import paint_emblem
from refcompanion.drawing.lake_campaign.cards import paint_target
from refcompanion.drawing.lake_campaign.chart import Chart
from refcompanion.drawing.lake_campaign.chips import Placed, paint_chip
from refcompanion.drawing.lake_campaign.counters import paint_counter
from refcompanion.drawing.lake_campaign.inks import (
    LEAST,
    Inks,
    faded,
    inset,
    part,
    plate,
    square,
)
from refcompanion.drawing.lake_campaign.lines import Counter, Lines
from refcompanion.rules.lake_campaign.board import FaceUp, Force, Ship
from refcompanion.rules.lake_campaign.combat.odds import Odds
from refcompanion.rules.lake_campaign.terms import Zone
from refcompanion.rules.lake_campaign.view import LakeView

BESIDE_A_BATTLE = 0.33  # the lake's share of the width
LEAST_EM = 13
FLASH = "#d9480f"


@frozen
class Table:
    lake: LakeView
    rect: QRectF
    size: float  # of the type, if there is room
    inks: Inks
    draft: Force | None = None
    marked: Sequence[str] = ()  # ships that are chosen, or that attack
    odds: Odds | None = None
    lit: Zone | None = None
    card: int | None = None  # the Target Card in hand

    @property
    def em(self) -> float:
        return max(min(self.size, self.rect.height() / 21, self.rect.width() / 57), LEAST_EM)

    @cached_property
    def chart(self) -> Chart | None:
        if self.lake.fight:
            return None
        alone = bool(self.lake.board.battle)
        rect = part(self.rect, 0, 0, BESIDE_A_BATTLE, 1) if alone else self.rect
        em = max(0.85 * self.em, LEAST_EM) if alone else self.em
        return Chart(self.lake, rect, em, self.inks, self.draft, alone)

    @cached_property
    def lines(self) -> Lines | None:
        if not (self.lake.fight or self.lake.board.battle):
            return None
        left = self.chart.rect.width() + self.em / 2 if self.chart else 0
        rect = self.rect.adjusted(left, 0, 0, 0)
        return Lines(self.lake, rect, self.em, self.inks, self.marked, self.odds)

    @cached_property
    def pieces(self) -> list[tuple[Ship, Placed | Counter]]:
        chips = self.chart.chips if self.chart else []
        named: list[tuple[Ship, Placed | Counter]] = [
            (c.chip.ship, c) for c in chips if c.chip.ship
        ]
        return named + [(each.ship, each) for each in (self.lines.counters if self.lines else ())]

    def ship_at(self, point: QPointF) -> Ship | None:
        return next((ship for ship, piece in self.pieces if piece.box.contains(point)), None)

    def zone_at(self, point: QPointF) -> Zone | None:
        return self.chart.zone_at(point) if self.chart else None

    def paint(self, painter: QPainter, before: "Table | None" = None, moved: float = 1) -> None:
        """The counters and cards have `moved` that share of the way from where they were."""
        board = self.lake.board
        if before is None or before is self or moved >= 1:
            before, moved = self, 1
        if self.chart:
            in_hand = board.encounter and board.row[board.encounter.card]
            there = self.draft or board.battle or in_hand
            self.chart.paint(painter, self.lit or (there.zone if there else None))
            self._row(painter, self.chart, before, moved)
        if self.lines:
            self.lines.paint(painter)
        were = {ship.id: piece for ship, piece in before.pieces}
        for place, (ship, piece) in enumerate(self.pieces):
            was = were.pop(ship.id, None) if moved < 1 else piece
            # They set off one after another.
            share = _eased(1.3 * moved - 0.3 * place / len(self.pieces))
            way = (was.box.center() - piece.box.center()) if was else QPointF()
            box = piece.box.translated(way * (1 - share))
            with faded(painter, 1 if was else moved):
                self._piece(painter, evolve(piece, box=box))
        for piece in were.values() if moved < 1 else ():
            with faded(painter, 1 - moved):
                self._piece(painter, piece)

    def _piece(self, painter: QPainter, piece: Placed | Counter) -> None:
        inks = self.inks
        if isinstance(piece, Placed):
            chosen = piece.chip.ship is not None and piece.chip.ship.id in self.marked
            paint_chip(painter, piece, inks, chosen=chosen)
            return
        if piece.ship.id in self.marked and not piece.gone:
            plate(painter, piece.box, inks.gold, inks.gold, 2)
        with faded(painter, 0.4 if piece.gone else 1):
            paint_counter(painter, inset(piece.box, 2), piece.ship, self.lake.values, inks, LEAST)

    def _row(self, painter: QPainter, chart: Chart, before: "Table", moved: float) -> None:
        board, was = self.lake.board, before.lake.board.row
        waiting = filter(None, (board.encounter, *board.possible))
        notes = {each.card: f"PE{each.number}" for each in waiting}
        in_hand = board.encounter.card if board.encounter else self.card
        for place, (box, card) in enumerate(zip(chart.cards, board.row, strict=False)):
            dealt = 1 if place < len(was) else _eased(moved * (len(board.row) + 2) / 3 - place / 3)
            turning = isinstance(card, FaceUp) and card not in was[place : place + 1]
            deck = QPointF(chart.water.right() - box.right(), -3 * box.height())
            if place == in_hand:
                plate(painter, inset(box, -2), self.inks.gold, self.inks.gold, 2)
            with faded(painter, min(3 * dealt, 1)):
                paint_target(
                    painter,
                    box.translated(deck * (1 - dealt)),
                    card,
                    board.opponent,
                    self.inks,
                    notes.get(place, ""),
                    moved if turning else 1,
                )

    def paint_hits(self, painter: QPainter, ships: Sequence[str], moved: float) -> None:
        """A burst over each counter, which shrinks to a mark on its corner."""
        for ship, piece in self.pieces:
            if ship.id in ships and moved:
                box, flare = piece.box, sin(pi * moved)
                corner = box.topRight() + QPointF(-self.em / 2, self.em / 3)
                centre = box.center() + (corner - box.center()) * _eased(2 * moved - 1)
                burst = square(centre, 2 * self.em * moved + 1.3 * box.height() * flare)
                paint_emblem(painter, burst, "blast", FLASH, self.inks.gold)


def _eased(share: float) -> float:
    share = min(max(share, 0), 1)
    return share * share * (3 - 2 * share)
