from collections.abc import Iterator
from itertools import compress

from attrs import evolve

from refcompanion.classes import frozen
from refcompanion.content.effects import Detail
from refcompanion.content.maps import Map
from refcompanion.engine.audience import Viewer, only
from refcompanion.engine.game import Game
from refcompanion.engine.memory import kept_while
from refcompanion.engine.view import View
from refcompanion.rules.map import plotting, reports, routes
from refcompanion.rules.map.forces import chart_of, end_of, on_the_map, speed_of, turns_of
from refcompanion.rules.map.state import Contact, Dispatch, Force, MapState, Mark, Moves


@frozen
class Orders:
    """What only a force's player and the umpire know."""

    speed: int
    route: tuple[tuple[str, int], ...]  # each cell, with the turn at whose end it is reached
    patrol: tuple[str, ...]
    text: str
    brief: str
    idle: bool
    steps: tuple[str, ...]  # the route with its waits
    fixed: int  # how many of those it is too late to change


@frozen
class ForceView:
    id: str  # none if the viewer knows only that something of this player's is there
    name: str
    player: str
    cell: str
    secret: bool = False  # the table does not know where it is
    orders: Orders | None = None
    arrived: bool = False  # its route has just run out


@frozen
class LastSeen:
    cell: str
    age: int  # in turns
    detail: Detail
    text: str
    by: tuple[str, ...]  # the players who know of it
    name: str = ""  # if it was made out
    player: str = ""


@frozen
class ChartView:
    chart: Map
    forces: tuple[ForceView, ...]
    last_seen: tuple[LastSeen, ...]
    marks: tuple[Mark, ...]
    ready: tuple[str, ...]
    fighting: tuple[str, ...]
    review: bool
    contacts: tuple[Contact, ...]
    # For the umpire alone, until the secrets are out
    post: tuple[Dispatch, ...]
    history: tuple[Moves, ...]


def view(game: Game, viewer: Viewer) -> ChartView:
    state, umpire = game.state(MapState), viewer.sees_all
    return ChartView(
        chart_of(game),
        tuple(_forces(game, viewer)),
        tuple(_last_seen(game, each) for each in state.reports if viewer.knows(only(*each.to))),
        tuple(mark for mark in state.marks if viewer.sees(mark.player)),
        state.ready,
        tuple(state.fighting),
        state.settings.review and umpire,
        tuple(c for c in state.contacts if umpire or reports.in_plain_sight(game, c.formations)),
        state.post if umpire else (),
        state.history if umpire else (),
    )


def named(view: View, formation: str) -> str:
    found = view.formations[formation]
    return f"{view.players[found.player].name}'s {found.name}"


def _forces(game: Game, viewer: Viewer) -> Iterator[ForceView]:
    unnamed, last = [], game.state(MapState).history[-1:]
    moved = last[0].paths if last and last[0].turn == game.turn - 1 else {}
    for key, force in on_the_map(game).items():
        formation, hidden = game.roster.formations[key], reports.is_hidden(game, key, force.cell)
        if viewer.knows(formation.audience):
            own = viewer.sees(formation.player)
            orders = _orders(game, key, force, speed_of(game, key)) if own else None
            arrived = bool(orders and orders.idle and moved.get(key, ())[-1:] == (force.cell,))
            yield ForceView(
                key, formation.name, formation.player, force.cell, hidden, orders, arrived
            )
        elif not hidden:
            unnamed.append((formation.player, force.cell))
    # Its name, or its place in the list, could say what it is.
    for player, cell in sorted(unnamed):
        name = f"{game.roster.players[player].name} {game.rule_set.words.force}"
        yield ForceView("", name, player, cell)


@kept_while(
    lambda game, key, force, speed: (game.turn, force, speed, game.roster.formations, game.content),
    each=lambda game, key, *_: key,
)
def _orders(game: Game, key: str, force: Force, speed: int) -> Orders:
    orders = _timed(chart_of(game), force, speed, game.turn)
    leader = game.roster.formations.get(force.follows)
    if leader and not force.route:
        return evolve(orders, text=f"follows {leader.name}", brief=f"follows {leader.name}")
    return orders


def _timed(chart: Map, force: Force, speed: int, now: int) -> Orders:
    turns = turns_of(force.route, speed, now)
    route = tuple(compress(zip(force.route, turns, strict=True), force.route))
    text = plotting.in_words(chart, force, speed, turns)
    idle = not (force.route or force.patrol or force.follows)
    brief = "no orders" if idle else text
    if route and speed and not force.patrol:
        brief = f"turn {route[-1][1]}: {chart.called(route[-1][0])}"
    return Orders(speed, route, force.patrol, text, brief, idle, force.route, force.fixed)


def if_sent(view: View, force: ForceView, cell: str, *, onward: bool = False) -> Orders:
    """Its orders if it were plotted to `cell`: afresh, or onward from its route's end."""
    assert force.orders
    chart, old, here = view.of(ChartView).chart, force.orders, Force(force.cell, force.cell)
    kept = old.steps if onward else old.steps[: old.fixed]
    more = routes.way(chart, end_of(here, kept), cell)
    return _timed(chart, evolve(here, route=(*kept, *more)), old.speed, view.turn)


def _last_seen(game: Game, report: Dispatch) -> LastSeen:
    assert report.sighting
    seen, age = report.sighting, max(game.turn - report.turn, 0)  # the turn may be put back
    known = game.roster.formations.get(seen.known_as)
    name, player = (known.name, known.player) if known else ("", "")
    return LastSeen(seen.cell, age, seen.detail, report.text, report.to, name, player)
