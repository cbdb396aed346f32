"""The final score, in the order that it is read out, and how it grew."""

from collections.abc import Iterator
from fractions import Fraction

from attrs import evolve

from refcompanion.classes import frozen
from refcompanion.engine.game import Game
from refcompanion.engine.sums import add_up
from refcompanion.engine.view import ScorePart, SideScore
from refcompanion.rules.basics.state import BasicsState
from refcompanion.rules.casualties import scoring
from refcompanion.rules.casualties.state import CasualtiesState
from refcompanion.rules.objectives.scoring import standing, working, worth
from refcompanion.rules.objectives.state import Order
from refcompanion.rules.random_events.state import EventsState
from refcompanion.text import listed, signed

MODIFIER = "Casualty modifier"


@frozen
class ScoreLine:
    side: str
    label: str
    points: Fraction
    details: tuple[str, ...] = ()


def sides_in_play(game: Game) -> list[str]:
    manned = {player.side for player in game.roster.players.values()}
    return [side for side in game.roster.sides if side in manned]


def _dated(game: Game) -> Iterator[tuple[str, str, str, Fraction, int]]:
    """The side, heading, label, points and turn of all but objectives and the modifier."""
    players = game.roster.players
    for event in game.state(EventsState).events:
        if event.points:
            yield players[event.player].side, "Events", event.title, event.points, event.turn
    for each in (each for each in scoring.sinkings(game) if each.points):
        heading = "Own ships lost" if each.points < 0 else "Enemy ships sunk"
        yield each.side, heading, each.label, each.points, each.turn
    for award in game.state(BasicsState).awards:
        yield award.side, "The referee's awards", award.reason, award.points, award.turn


def lines(game: Game, *, as_printed: bool | None = None) -> list[ScoreLine]:
    """Side by side, and then every side's modifier."""
    players, sides = game.roster.players, sides_in_play(game)

    def whose(player: str) -> str:
        name = players[player].name
        return "" if name == game.roster.sides[players[player].side].name else f"{name}'s "

    found = [
        ScoreLine(
            players[order.player].side,
            f"{whose(order.player)}{order.objective.name}",
            worth(order),
            tuple(f"{signed(points)}  {label}" for label, points in working(order)),
        )
        for order in standing(game)
    ]
    headed: dict[tuple[str, str], list[tuple[str, Fraction]]] = {}
    for side, heading, label, points, turn in _dated(game):
        headed.setdefault((heading, side), []).append((f"{label}, turn {turn}", points))
    for (heading, side), parts in headed.items():
        details = tuple(f"{signed(points)}  {label}" for label, points in parts)
        found.append(ScoreLine(side, heading, add_up([points for _, points in parts]), details))
    if as_printed is None:
        as_printed = game.state(CasualtiesState).settings.as_printed
    return [line for side in sides for line in found if line.side == side] + [
        ScoreLine(side, MODIFIER, each.points)
        for side, each in scoring.side_modifiers(game, as_printed=as_printed).items()
        if side in sides
    ]


def winners(game: Game, *, as_printed: bool | None = None) -> tuple[str, ...]:
    totals = dict.fromkeys(sides_in_play(game), Fraction(0))
    for line in lines(game, as_printed=as_printed):
        totals[line.side] += line.points
    return tuple(side for side, total in totals.items() if total == max(totals.values()))


def verdict(game: Game) -> tuple[str, ...]:
    """Who won, and who would have with the modifier's other sign if that is someone else."""

    def named(sides: tuple[str, ...]) -> str:
        return listed(game.roster.sides[side].name for side in sides)

    as_printed = game.state(CasualtiesState).settings.as_printed
    won, other = winners(game), winners(game, as_printed=not as_printed)
    result = f"Victory {'is shared by' if won[1:] else 'goes to'} {named(won)}."
    sign = "corrected sign" if as_printed else "sign as the sheet prints it"
    note = f"With the casualty modifier's {sign}, {named(other)} would have won."
    return (result, *[note] * (other != won))


def _growth(order: Order, end: int) -> Iterator[tuple[int, Fraction]]:
    """Each change in an order's worth. A missed goal is charged at its deadline, or at the end."""
    last = min(order.deadline or end, end)
    before = Fraction(0)
    for turn in sorted({mark.turn for mark in order.marks if mark.turn < last}):
        marks = tuple(mark for mark in order.marks if mark.turn <= turn)
        now = worth(evolve(order, marks=marks, deadline=last, settled=False))
        yield turn, now - before
        before = now
    yield last, worth(order) - before


def history(game: Game) -> tuple[SideScore, ...]:
    """Each side's points by the turn on which they were earned, for the chart."""
    end, parts = game.turn, {side: list[ScorePart]() for side in game.roster.sides}
    for side, _, label, points, turn in _dated(game):
        parts[side].append(ScorePart(label, points, turn=min(turn, end)))
    for order in standing(game):
        name, side = order.objective.name, game.roster.players[order.player].side
        parts[side] += (ScorePart(name, points, turn=turn) for turn, points in _growth(order, end))
    as_printed = game.state(CasualtiesState).settings.as_printed
    for side, modifier in scoring.side_modifiers(game, as_printed=as_printed).items():
        parts[side].append(ScorePart(MODIFIER, modifier.points))
    return tuple(SideScore(side, tuple(parts[side])) for side in sides_in_play(game))
