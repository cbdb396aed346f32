"""The two lines of battle, and between them the chances of an attack or its result."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import ceil

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from refcompanion.classes import frozen
from refcompanion.drawing.colours import INK, mixed
from refcompanion.drawing.lake_campaign.inks import FLAG, LEAST, Inks, inset, part, plate
from refcompanion.drawing.lettering import Style, write
from refcompanion.rules.lake_campaign.board import CLOSE_ACTION, SIGHTING, Ship
from refcompanion.rules.lake_campaign.combat.odds import UNKNOWN, Odds, chances
from refcompanion.rules.lake_campaign.phases.hints import out_of_line
from refcompanion.rules.lake_campaign.terms import ENEMY, SIDES, Side
from refcompanion.rules.lake_campaign.view import LakeView
from refcompanion.text import percent

KEY = "A counter reads long guns-carronades-defence-close action."
GAP, TITLE, CAPTION = 3, 1.5, 1.25  # ems


@frozen
class Counter:
    ship: Ship
    box: QRectF
    caption: str
    gone: bool  # from the line


@frozen
class Lines:
    """With no battle, each side's ships and what became of them. The counters are only placed."""

    lake: LakeView
    rect: QRectF
    em: float
    inks: Inks
    marked: Sequence[str] = ()  # the attackers, or the pair in close action
    odds: Odds | None = None

    @cached_property
    def _halves(self) -> dict[Side, QRectF]:
        area, board = inset(self.rect, self.em / 2), self.lake.board
        depth = (area.height() - GAP * self.em) / 2
        upper = QRectF(area.left(), area.top(), area.width(), depth)
        return {board.opponent: upper, board.player: upper.translated(0, depth + GAP * self.em)}

    def _ships(self, side: Side) -> list[tuple[Ship, str, bool]]:
        board = self.lake.board
        if not (battle := board.battle):
            ships = (ship for ship in board.ships.values() if ship.side == side)
            fates = (
                (s, "sunk" if s.place == "sunk" else "taken" if s.prize else "") for s in ships
            )
            return [(ship, fate, bool(fate)) for ship, fate in fates]
        found = []
        for place, ship in enumerate(board.some(battle.lines[side]), 1):
            marks = [str(place), FLAG if board.commands[side].flagship == ship.id else ""]
            if ship.id in self.marked:
                marks.append("· close" if battle.stage == CLOSE_ACTION else "· attacks")
            found.append((ship, " ".join(filter(None, marks)), False))
        gone = out_of_line(board, battle).items()
        return found + [
            (board.ships[s], why, True) for s, why in gone if board.ships[s].side == side
        ]

    @cached_property
    def counters(self) -> list[Counter]:
        return [
            counter for side, half in self._halves.items() for counter in self._line(side, half)
        ]

    def _line(self, side: Side, rect: QRectF) -> Iterator[Counter]:
        em, longest = self.em, max(1, *(len(self._ships(each)) for each in SIDES))

        def size(abreast: int) -> float:
            depth = (rect.height() - TITLE * em) / ceil(longest / abreast) - CAPTION * em
            return min(depth, 1.15 * rect.width() / abreast, 8 * em)

        # A long line is folded in two if that makes its counters larger.
        abreast = max(longest, ceil(longest / 2), key=size)
        height = max(size(abreast), 2.5 * em)
        width = min(rect.width() / abreast, max(1.1 * height, 7 * em))
        for place, (ship, caption, gone) in enumerate(self._ships(side)):
            rank, file = divmod(place, abreast)
            top = rect.top() + TITLE * em + rank * (height + CAPTION * em)
            yield Counter(
                ship, QRectF(rect.left() + file * width, top, width, height), caption, gone
            )

    def paint(self, painter: QPainter) -> None:
        em, inks, battle = self.em, self.inks, self.lake.board.battle
        plate(painter, self.rect, inks.water, inks.rule, 1)
        for side, half in self._halves.items():
            title = QRectF(half.left(), half.top(), half.width(), 1.4 * em)
            write(painter, title, self._heading(side), Style(em, inks.side(side), bold=True), LEAST)
        for each in self.counters:
            under = QRectF(each.box.left(), each.box.bottom(), each.box.width(), CAPTION * em)
            style = Style(0.85 * em, inks.ink, bold=each.gone, align="centre")
            write(painter, under, each.caption, style)
        upper = self._halves[self.lake.board.opponent]
        gap = QRectF(upper.left(), upper.bottom() + em / 5, upper.width(), (GAP - 0.4) * em)
        if battle and self.odds and self.odds.column >= 0:
            self._chances(painter, gap, self.odds, battle.round)
        elif battle and battle.shot:
            plate(painter, gap, inks.paper, inks.gold, em / 6)
            style = Style(1.1 * em, inks.ink, bold=True, align="centre")
            write(painter, inset(gap, em / 5), battle.shot.outcome, style, LEAST)
        else:
            write(painter, gap, KEY, Style(0.85 * em, inks.faint, italic=True, align="centre"))

    def _heading(self, side: Side) -> str:
        notes = [f"{SIDES[side]} line"]
        if battle := self.lake.board.battle:
            notes += ["weather gage"] * (battle.gage == side and battle.stage != SIGHTING)
            notes += [tactic.name] if (tactic := battle.tactics.get(side)) and tactic.name else []
        if odds := self.odds:
            notes.append(str(odds.attack if odds.attack.attacker == side else odds.defence))
        return " · ".join(notes)

    def _chances(self, painter: QPainter, rect: QRectF, odds: Odds, number: int) -> None:
        """Each result takes its share of a bar, tinted for the side that it favours."""
        left, inks, attacker = 0.0, self.inks, odds.attack.attacker
        shot = battle.shot if (battle := self.lake.board.battle) else None
        for result, chance in chances(self.lake.values, odds, number).items():
            lead = result.defender - result.attacker if result else 0
            tint = mixed(
                inks.side(attacker if lead > 0 else ENEMY[attacker]),
                inks.paper,
                0.11 * min(abs(lead), 3),
            )
            rolled = bool(shot and shot.result == str(result))
            box = inset(part(rect, left, 0, float(chance), 1), 1)
            plate(painter, box, inks.gold if rolled else tint, inks.ink if rolled else inks.rule, 1)
            style = Style(0.9 * self.em, INK if rolled else inks.ink, bold=rolled, align="centre")
            write(painter, box, f"{result or UNKNOWN}\n{percent(chance)}", style)
            left += float(chance)
