"""Sides and players in order of their scores, as far as a viewer knows them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from attrs import evolve

from refcompanion.classes import frozen
from refcompanion.engine.sections import Section
from refcompanion.engine.sums import add_up
from refcompanion.engine.view import View
from refcompanion.text import figure


@frozen
class Placing:
    place: int  # shared by those whose scores read the same
    name: str
    side: str
    points: Fraction


def _placed(view: View, scored: Sequence[tuple[str, str, Fraction, bool]]) -> Iterator[Placing]:
    ranked = sorted(scored, key=lambda each: (not each[3], -each[2]))
    readings = [(won, figure(points, view.places)) for _, _, points, won in ranked]
    for (name, side, points, _), reading in zip(ranked, readings, strict=True):
        yield Placing(readings.index(reading) + 1, name, side, points)


def ranked_sides(view: View) -> list[Placing]:
    """The winner comes first, even one who won by something other than points."""
    manned = {player.side for player in view.players.values()}
    scored = [
        (view.sides[s.side].name, s.side, s.total, s.side in view.winners)
        for s in view.scores
        if s.side in manned
    ]
    return list(_placed(view, scored))


def ranked_players(view: View) -> list[Placing]:
    """By the points that each earned. None, where that would only repeat the sides."""
    parts = [part for score in view.scores for part in score.parts if part.player]
    if not parts or len(view.players) == len({p.side for p in view.players.values()}):
        return []
    scored = [
        (p.name, p.side, add_up([part.points for part in parts if part.player == p.id]), False)
        for p in view.players.values()
    ]
    return list(_placed(view, scored))


def how_scored(view: View) -> list[Section]:
    """For beside a ranking: each side's points in that order, and no verdict but its remarks."""
    places = {each.side: place for place, each in enumerate(ranked_sides(view))}
    found = []
    for section in view.sections_of("result") or view.sections_of("score"):
        remarks = (evolve(n, details=()) for n in section.notices if n.key not in places and n.text)
        sides = [notice for notice in section.notices if notice.key in places]
        sides.sort(key=lambda notice: places[notice.key] if view.winners else 0)
        found.append(evolve(section, title="How it was scored", notices=(*remarks, *sides)))
    return found
