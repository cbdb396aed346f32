"""Where each force is and how fast it goes, and the ways to change that."""

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import evolve

from refcompanion.content.maps import SPEED, Map
from refcompanion.engine.audience import Audience, only
from refcompanion.engine.game import Game
from refcompanion.engine.play import Play
from refcompanion.engine.subjects import FORMATION, SHIP
from refcompanion.rules.map.state import WAIT, Force, MapState
from refcompanion.rules.records.readings import reading_of, stat_of


def chart_of(game: Game) -> Map:
    return game.content.get(Map, game.state(MapState).settings.map)


def on_the_map(game: Game) -> dict[str, Force]:
    """In the roster's order, so that the order in which they were plotted changes nothing."""
    forces, roster = game.state(MapState).forces, game.roster
    return {
        key: forces[key]
        for key, formation in roster.formations.items()
        if key in forces and not formation.absent and not _is_spent(game, key)
    }


def _is_spent(game: Game, formation: str) -> bool:
    units = game.roster.ships_with_fates[formation]
    return bool(units) and all(fate for _, fate in units)


def speed_of(game: Game, formation: str) -> int:
    """Its own, or else its slowest unit's. Fuel limits it, and a battle stops it."""
    state, rules = game.state(MapState), game.rule_set
    if formation in state.fighting:
        return 0
    speed = state.forces[formation].speed or _slowest(game, formation)
    if fuel := rules.track(state.settings.fuel):
        tanks = game.roster.within(game.roster.subject(FORMATION + formation), fuel.on)
        readings = (reading_of(game, tank.key, fuel) for tank in tanks)
        return min([speed, *(each.room for each in readings)])
    return speed


def _slowest(game: Game, formation: str) -> int:
    state, rules = game.state(MapState), game.rule_set
    units = [unit for unit, fate in game.roster.ships_with_fates[formation] if not fate]
    if stat := rules.stat(SPEED):
        speeds = [max(0, stat_of(game, SHIP + unit.id, stat)) for unit in units]
    else:
        speeds = [state.settings.speeds.get(unit.kind, state.settings.speed) for unit in units]
    return min(speeds, default=state.settings.speed)


def by_turn(route: Sequence[str], speed: int) -> Iterator[list[str]]:
    """A route cut into turns. Each has the wait that ends it, if one does."""
    turn: list[str] = []
    for step in route:
        turn.append(step)
        if step == WAIT or len(turn) >= speed:
            yield turn
            turn = []
    if turn:
        yield turn


def turns_of(route: Sequence[str], speed: int, first: int) -> list[int]:
    """The turn on which each step is made. One that cannot move now is reckoned at speed 1."""
    speed = max(speed, 1)
    if WAIT not in route:
        return [first + place // speed for place in range(len(route))]
    return [turn for turn, steps in enumerate(by_turn(route, speed), first) for _ in steps]


def ahead(force: Force, speed: int) -> tuple[str, ...]:
    """Its route, with as many rounds of its patrol as make a turn's move."""
    route = force.route
    while force.patrol and len(route) < speed:
        route += force.patrol
    return route


def end_of(force: Force, steps: Sequence[str]) -> str:
    return next((step for step in reversed(steps) if step != WAIT), force.cell)


def audience_of(play: Play, formation: str) -> Audience:
    """A plot is its player's secret, even if the force itself is in plain sight."""
    return only(play.roster.formations[formation].player)


def full_name(play: Play, formation: str) -> str:
    found = play.roster.formations[formation]
    return f"{play.roster.players[found.player].name}'s {found.name}"


def called(play: Play, formation: str) -> str:
    """Secret ones are named apart, so every player may have a Fleet 1."""
    found = play.roster.formations[formation]
    return full_name(play, formation) if found.secret else found.name


def amend(play: Play, formation: str, **changes: Any) -> None:
    """Does nothing to a formation that is not on a map, so any module may call it."""
    state = play.game.find(MapState)
    if state and formation in state.forces:
        new = evolve(state.forces[formation], **changes)
        play.update(state, forces={**state.forces, formation: new})


def put(play: Play, formation: str, cell: str) -> None:
    """Its orders lapse. Where it is first put is its home."""
    state = play.state(MapState)
    old = state.forces.get(formation) or Force(cell, cell)
    new = evolve(old, cell=cell, route=(), patrol=(), follows="", fixed=0)
    play.update(state, forces={**state.forces, formation: new})


def attend(play: Play) -> None:
    """Stops a jump at this turn."""
    if state := play.game.find(MapState):
        play.update(state, news_on=play.game.turn)
