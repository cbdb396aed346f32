"""One beat of a turn: the table, and under it what is happening and the counters to move."""

from collections.abc import Sequence
from functools import cached_property
from math import pi, sin

from attrs import evolve
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from refcompanion.classes import frozen
from refcompanion.drawing.colours import BRASS, CREAM
from refcompanion.drawing.dice import paint_die
from refcompanion.drawing.emblems import paint_emblem
from refcompanion.drawing.lake_campaign.cards import paint_spyglass, paint_target
from refcompanion.drawing.lake_campaign.inks import LEAST, Inks, faded, inset, part, plate, square
from refcompanion.drawing.lake_campaign.table import Table
from refcompanion.drawing.lettering import Style, fit, write
from refcompanion.rules.lake_campaign.beats import PREPARED, Beat
from refcompanion.rules.lake_campaign.captions import Caption, caption_of
from refcompanion.rules.lake_campaign.phases import hints
from refcompanion.rules.lake_campaign.terms import SIDES, STAGES, TURNS
from refcompanion.rules.lake_campaign.view import LakeView
from refcompanion.text import signed

BAND, MARGIN, CAPTION = 3.4, 9.2, 10.5  # ems: across the top, down the left and along the bottom
BAND_COLOUR = "#16304f"
PHASES = {PREPARED: "Preparation", "": "Target Cards", **{str(k): v for k, v in STAGES.items()}}
MOST_DICE = 4
TUMBLES = 9
EMBLEMS = {
    "lay-row": "compass",
    "place-encounter": "sights",
    "place-encounters": "sights",
    "try-card": "compass",
    "weather": "sail",
    "declare-attack": "cannon",
    "odds": "cannon",
    "tactics": "flags",
    "hit": "blast",
    "tally-supply": "cask",
    "reset": "anchor",
    PREPARED: "anchor",
}


@frozen
class BeatPicture:
    beat: Beat
    title: str
    rect: QRectF
    em: float
    inks: Inks

    @cached_property
    def caption(self) -> Caption:
        return caption_of(self.beat)

    @cached_property
    def _moves(self) -> tuple[str, ...]:
        return self.beat.moves

    @property
    def _body(self) -> QRectF:
        return inset(self.rect.adjusted(0, BAND * self.em, 0, 0), self.em / 2)

    @property
    def _phase(self) -> str:
        between = {"reset": "tally", PREPARED: PREPARED}
        return between.get(self.beat.what, self.beat.after.board.stage)

    def _table(self, lake: LakeView) -> Table:
        beat, em = self.beat, self.em
        rect = self._body.adjusted(MARGIN * em, 0, 0, -(CAPTION + 0.5) * em)
        marked, odds = hints.attack_declared(lake)
        if beat.what == "fire":  # the bar stays, to show where the die fell
            odds = hints.attack_declared(beat.before)[1]
        # Which of several cards will do something is part of the answer.
        hidden = lake is beat.before and beat.about.get("encounter") is False
        lit, card = (None, None) if hidden else (beat.zone, beat.card)
        return Table(lake, rect, 1.1 * em, self.inks, None, marked, odds, lit, card)

    @cached_property
    def _tables(self) -> tuple[Table, Table]:
        return self._table(self.beat.before), self._table(self.beat.after)

    def paint(self, painter: QPainter, waited: float, moved: float) -> None:
        """Each runs from 0 to 1: the wait for the answer, and then the counters' moving."""
        before, after = self._tables
        shown = after if waited >= 1 else before
        self._band(painter, shown.lake)
        self._margin(painter, shown.lake)
        shown.paint(painter, before, moved)
        after.paint_hits(painter, self.beat.struck, moved)
        body = self._body.adjusted(MARGIN * self.em, 0, 0, 0)
        body.setTop(body.bottom() - CAPTION * self.em)
        self._caption(painter, body, waited, moved)

    def _band(self, painter: QPainter, lake: LakeView) -> None:
        em, battle = self.em, lake.board.battle
        band = QRectF(self.rect.left(), self.rect.top(), self.rect.width(), BAND * em)
        painter.fillRect(band, QColor(BAND_COLOUR))
        room, style = band.adjusted(em, 0, -em, 0), Style(1.5 * em, CREAM, bold=True)
        title = self.title if lake.fight else f"{self.title} · Turn {lake.turn} of {TURNS}"
        write(painter, part(room, 0, 0, 0.68, 1), title, style)
        now = battle.stage if battle else PHASES[self._phase]
        write(painter, part(room, 0.7, 0, 0.3, 1), now, evolve(style, colour=BRASS, align="right"))

    def _margin(self, painter: QPainter, lake: LakeView) -> None:
        em, inks, body = self.em, self.inks, self._body
        now = self._phase
        row = QRectF(body.left(), body.top(), (MARGIN - 0.6) * em, 2.8 * em)
        for stage, name in {} if lake.fight else PHASES.items():
            if stage == now:
                plate(painter, inset(row, 1), inks.paper, inks.gold, em / 7)
            style = Style(em, inks.ink if stage == now else inks.faint, bold=stage == now)
            write(painter, row.adjusted(0.7 * em, 0, -em / 4, 0), name, style)
            row.translate(0, row.height())
        score = QRectF(body.left(), body.bottom() - CAPTION * em, row.width(), CAPTION * em)
        plate(painter, score, inks.paper, inks.rule, 1)
        style = Style(0.95 * em, inks.faint, align="centre")
        write(painter, part(score, 0, 0.05, 1, 0.17), "Game score", style)
        large = evolve(style, size=2.8 * em, colour=inks.ink, bold=True)
        write(painter, part(score, 0, 0.22, 1, 0.36), signed(lake.board.score()), large)
        for place, (side, name) in enumerate(SIDES.items()):
            words, ink = f"{name} {signed(lake.board.score(side))}", inks.side(side)
            box = part(score, 0, 0.6 + 0.17 * place, 1, 0.17)
            write(painter, box, words, evolve(style, colour=ink, bold=True))

    def _caption(self, painter: QPainter, rect: QRectF, waited: float, moved: float) -> None:
        em, inks, caption = self.em, self.inks, self.caption
        plate(painter, rect, inks.paper, inks.rule, 1)
        room = inset(rect, 0.6 * em)
        self._picture(painter, QRectF(room.left(), room.top(), 10 * em, room.height()), waited)
        room.setLeft(room.left() + 11 * em)
        large = Style(1.7 * em, inks.ink, bold=True, serif=True)
        if waited < 1:
            write(painter, room, caption.question, evolve(large, bold=False, italic=True))
            return
        with faded(painter, min(0.3 + 3 * moved, 1)):
            if self._moves:
                # A long list needs the room more than the working does.
                share = 0.62 if sum(max(len(move), 45) for move in self._moves) > 220 else 0.36
                aside = part(room, 1 - share, 0, share, 1)
                room.setRight(aside.left() - em)
                plate(painter, aside, inks.paper, inks.gold, em / 7)
                style = Style(em, inks.ink, bold=True)
                moves = [f"• {move}" for move in self._moves]
                self._paragraph(painter, inset(aside, em / 2), "Move these counters", style, moves)
            self._paragraph(painter, room, caption.answer, large, caption.details)

    def _paragraph(
        self, painter: QPainter, rect: QRectF, heading: str, style: Style, lines: Sequence[str]
    ) -> None:
        top, _ = fit(heading, style, rect.width(), 2.8 * self.em, LEAST)
        top.paint(painter, rect.left(), rect.top(), rect.width())
        rect = rect.adjusted(0, top.height + self.em / 4, 0, 0)
        plain = Style(self.em, self.inks.ink)
        # With too many to fit, the last matter most.
        for first in range(len(lines)):
            text = "… " * bool(first) + "\n".join(lines[first:])
            rest, whole = fit(text, plain, rect.width(), rect.height(), max(0.78 * self.em, LEAST))
            if whole or first == len(lines) - 1:
                rest.paint(painter, rect.left(), rect.top(), rect.width())
                return

    def _picture(self, painter: QPainter, rect: QRectF, waited: float) -> None:
        beat, inks, side = self.beat, self.inks, self.beat.after.board.opponent
        if beat.what in ("sighting", "spyglass"):
            swept = sin(pi / 2 * waited)
            paint_spyglass(painter, rect, swept, side if beat.what == "spyglass" else None)
        elif beat.face and not beat.dice and (waited > 2 / 3 or beat.about.get("encounter")):
            card = part(rect, 0.15, 0, 0.7, 1)
            down = beat.face not in beat.before.board.row[beat.card :][:1]
            turned = max(3 * waited - 2, 0) if down else 1
            paint_target(painter, card, beat.face, side, inks, turned=turned)
        elif beat.dice:
            self._dice(painter, rect, waited)
        else:
            emblem = EMBLEMS.get(beat.what, "flags" if beat.what.startswith("tally") else "waves")
            box = square(rect.center(), 0.8 * rect.height())
            paint_emblem(painter, box, emblem, inks.faint, inks.paper)

    def _dice(self, painter: QPainter, rect: QRectF, waited: float) -> None:
        dice = self.beat.dice[-MOST_DICE:]
        across, ranks = min(len(dice), 2), 1 + (len(dice) > 2)
        side = min(rect.width() / across, rect.height() / ranks, 6.5 * self.em)
        for place, face in enumerate(dice):
            rank, file = divmod(place, across)
            # The faces that go by owe nothing to the one that is coming.
            going_by = (3 * int(TUMBLES * waited) + 2 * place) % (face.sides - 1) + 1
            with faded(painter, 1):
                painter.translate(rect.center())
                painter.translate((file + 0.5 - across / 2) * side, (rank + 0.5 - ranks / 2) * side)
                painter.rotate((1 - waited) ** 2 * (400 + 170 * place))
                box = QRectF(-0.45 * side, -0.45 * side, 0.9 * side, 0.9 * side)
                paint_die(
                    painter, box, face if waited >= 1 else evolve(face, value=going_by, label="")
                )
