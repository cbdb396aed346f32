from collections.abc import Iterable, Iterator
from random import Random

from attrs import evolve

from refcompanion.content.maps import Map
from refcompanion.content.scenarios import Scenario
from refcompanion.engine.actions import Action
from refcompanion.engine.modules import Module
from refcompanion.engine.play import Play, step
from refcompanion.engine.sections import Notice, Section
from refcompanion.engine.view import View
from refcompanion.errors import BadInput
from refcompanion.rules import signals
from refcompanion.rules.map import forces, moving, plotting, reports
from refcompanion.rules.map.offers import offers
from refcompanion.rules.map.state import Contact, Dispatch, MapState
from refcompanion.rules.map.view import ChartView, named, view
from refcompanion.text import count, listed


def prepare(play: Play, scenario: Scenario) -> None:
    state = play.state(MapState)
    if not (scenario.map or state.settings.map):
        raise BadInput(f'{scenario.name} has the map switched on, but names none: add map = "…".')
    chart = play.content(Map, scenario.map or state.settings.map)
    play.update(state, settings=evolve(state.settings, map=chart.id))
    for key, plan in zip(play.roster.formations, scenario.squadrons(), strict=True):
        if plan.at:
            forces.put(play, key, chart.cell(plan.at))
            forces.amend(play, key, speed=plan.speed)


@step("map.take-map")
def take_map(play: Play, map: str) -> None:
    """On another map, or one with other cells, every force must be put down afresh."""
    state, chart = play.state(MapState), play.content(Map, map)
    cells = {c for f in state.forces.values() for c in (f.cell, f.home, *f.route, *f.patrol) if c}
    cells |= {cell for moves in state.history for path in moves.paths.values() for cell in path}
    cells |= {each.sighting.cell for each in (*state.reports, *state.post) if each.sighting}
    if map != state.settings.map or any(chart.find(cell) != cell for cell in cells if cell):
        play.update(MapState(evolve(state.settings, map=map), fighting=state.fighting))
        play.announce(signals.MAP_LAID)


@step("map.roster-shrinks")
def forget_strays(play: Play) -> None:
    state, there = play.state(MapState), play.roster.formations
    if not there.keys() >= state.forces.keys():
        kept = {key: force for key, force in state.forces.items() if key in there}
        play.update(MapState(state.settings, kept, marks=state.marks))


def _names(view: View, players: Iterable[str]) -> str:
    return listed(view.players[player].name for player in players)


def _address(view: View, dispatch: Dispatch) -> str:
    to = _names(view, dispatch.to)
    return f"From {view.players[dispatch.sender].name} to {to}" if dispatch.sender else f"For {to}"


def _contact(view: View, number: int, met: Contact) -> Notice:
    """It names all that a battle would show to the table."""
    shown = view.of(ChartView)
    here = (force.id for force in shown.forces if force.id and force.cell == met.cell)
    others = [key for key in here if key not in met.formations]
    return Notice(
        f"contact:{number}",
        f"Contact in {shown.chart.called(met.cell)}",
        listed(named(view, key) for key in met.formations),
        details=(
            *(f"{named(view, key)} saw nothing." for key in met.unaware),
            *(f"{named(view, key)} is there too." for key in others),
        ),
        secret=any(view.formations[key].secret for key in (*met.formations, *others)),
    )


def sections(view: View) -> Iterator[Section]:
    shown = view.of(ChartView)
    chart = shown.chart
    if fighting := tuple(
        Notice(
            f"battle:{key}",
            named(view, key),
            "In battle.",
            details=(listed(unit.name for unit in view.formations[key].ships if not unit.fate),),
        )
        for key in shown.fighting
        if key in view.formations
    ):
        yield Section("battle", "On the table", fighting, rank=-2)
    if contacts := tuple(_contact(view, *each) for each in enumerate(shown.contacts)):
        yield Section("contacts-made", "Contacts", contacts, rank=-1)
    if arrivals := tuple(
        Notice(
            f"arrived:{each.id}",
            each.name if view.viewer.player else named(view, each.id),
            f"It has reached {chart.called(each.cell)}.",
            secret=True,
        )
        for each in shown.forces
        if each.arrived
    ):
        yield Section("arrivals", "Just arrived", arrivals)
    positions = tuple(
        Notice(
            each.id or f"{each.player}/{number}",
            each.name,
            f"It {each.orders.text}, at speed {each.orders.speed}." if each.orders else "",
            chart.called(each.cell),
            secret=bool(each.orders),
            player=each.player,
        )
        for number, each in enumerate(shown.forces)
    )
    yield Section("positions", "On the map", positions, "No force is in sight.", "reference")
    if seen := tuple(
        Notice(
            f"seen:{number}",
            each.cell if view.viewer.player else f"For {_names(view, each.by)}",
            each.text,
            f"{count(each.age, 'turn')} ago",
            secret=True,
        )
        for number, each in reversed([*enumerate(shown.last_seen)])
    ):
        yield Section("last-seen", "Last seen", seen, latest=12)
    if post := tuple(
        Notice(
            f"post:{number}",
            _address(view, each),
            each.text,
            "held" if each.held else f"due on turn {each.turn}",
            secret=True,
        )
        for number, each in enumerate(shown.post)
    ):
        yield Section("post", "Reports and messages to go", post)
    if shown.ready:
        names = _names(view, shown.ready)
        yield Section("ready", "Ready to move", (Notice("ready", names),))


def policy(view: View, chance: Random) -> Action | None:
    """An idle force makes for one of the map's places, unless a larger game knows better."""
    shown = view.of(ChartView)
    idle = [each for each in shown.forces if each.orders and each.orders.idle]
    if view.question or not (idle and shown.chart.places) or chance.random() < 0.5:
        return None
    place = chance.choice(list(shown.chart.places))
    return Action(plotting.plot.name, {"force": chance.choice(idle).id, "route": f"to {place}"})


MODULE = Module(
    MapState,
    view,
    offers,
    sections,
    prepare=prepare,
    on={
        signals.TURN_ENDS: moving.move,
        signals.TURN_BEGINS: reports.turn_begins,
        signals.ROSTER_SHRINKS: forget_strays,
        signals.MAP_TAKEN: take_map,
    },
    policy=policy,
    policy_share=0.05,
    log_kind="map",
)
