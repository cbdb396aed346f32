"""Questions about a player's fleets that many rules ask, and the ways to change the records."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from attrs import evolve

from refcompanion.classes import frozen
from refcompanion.content.scenarios import ShipList
from refcompanion.engine.audience import only
from refcompanion.engine.game import Game
from refcompanion.engine.memory import kept_while
from refcompanion.engine.play import Play
from refcompanion.engine.roster import Formation, Ship
from refcompanion.rules import signals
from refcompanion.rules.map import forces as on_chart
from refcompanion.rules.map.forces import chart_of
from refcompanion.rules.map.state import WHOLE_ROUTE, MapState
from refcompanion.rules.operation import terms
from refcompanion.rules.operation.setup.purchase import Advice, Draft, Limits, advise, total
from refcompanion.rules.operation.state import Fleet, OperationState


@frozen
class Force:
    """A formation with its record and the ships that it has left."""

    formation: Formation
    fleet: Fleet
    ships: tuple[Ship, ...]
    afloat: tuple[Ship, ...]
    points: Fraction  # afloat
    has_transports: bool

    @property
    def id(self) -> str:
        return self.formation.id

    @property
    def name(self) -> str:
        return self.formation.name

    @property
    def in_play(self) -> bool:
        return bool(self.fleet.arrived and self.afloat)


# Every view asks, and few actions change a fleet.
@kept_while(lambda *given: given, each=lambda formation, *_: formation.id)
def _force(formation: Formation, fleet: Fleet, ships: list[tuple[Ship, str]]) -> Force:
    own, afloat = tuple(s for s, _ in ships), tuple(s for s, fate in ships if not fate)
    return Force(formation, fleet, own, afloat, total(afloat), any(map(is_transport, afloat)))


def is_transport(ship: Ship) -> bool:
    return ship.kind.upper() == terms.TRANSPORT


def _records(game: Game, player: str) -> tuple[object, ...]:
    return game.roster, game.state(OperationState).fleets


@kept_while(_records, each=lambda _, player: player)
def forces(game: Game, player: str) -> tuple[Force, ...]:
    return tuple(force(game, f.id) for f in game.roster.formations.values() if f.player == player)


def in_play(game: Game, player: str) -> list[Force]:
    return [force for force in forces(game, player) if force.in_play]


def force(game: Game, formation: str) -> Force:
    roster, fleet = game.roster, game.state(OperationState).fleet(formation)
    return _force(roster.formations[formation], fleet, roster.ships_with_fates[formation])


def drafts(game: Game, player: str) -> list[Draft]:
    return [
        Draft(f.name, f.fleet.wave, f.fleet.port, tuple(s for s in f.ships if not s.granted))
        for f in forces(game, player)
    ]


def limits(game: Game, player: str) -> Limits:
    settings = game.state(OperationState).settings
    navy, offered = settings.navy(player), ship_list(game, player)
    published = navy.published if settings.swap else ()
    return Limits(
        navy.allocation or (published and total(published)) or settings.allocation,
        navy.fleet_limit,
        tuple(kind.upper() for kind in settings.capital),
        tuple(kind.upper() for kind in settings.escorts),
        published,
        settings.swap,
        game.roster.players[player].places.get(terms.PORTS, ()),
        offered.ships if offered else (),
    )


def advice(game: Game, player: str) -> tuple[Advice, ...]:
    return advise(limits(game, player), drafts(game, player))


def ship_list(game: Game, player: str) -> ShipList | None:
    return game.content.find(ShipList, game.state(OperationState).settings.navy(player).ships)


def ports(game: Game, player: str) -> tuple[str, ...]:
    """A player's own, and those of the neutrals who have joined them."""
    state = game.state(OperationState)
    allied = (n for n in state.settings.neutrals if state.allies.get(n.id) == player)
    own = game.roster.players[player].places.get(terms.PORTS, ())
    return tuple(dict.fromkeys((*own, *(port for neutral in allied for port in neutral.ports))))


def name_of(play: Play, player: str) -> str:
    return play.roster.players[player].name


def tell(play: Play, player: str, text: str, *, routine: bool = False) -> None:
    """A line for one player. Others see nothing, not even that there was one.

    What is `routine` goes with the turn clock, which a printed story leaves out.
    """
    play.say(f"{name_of(play, player)}: {text}", only(player), kind="turn" if routine else "")


def amend(play: Play, formation: str, **changes: Any) -> None:
    """Any chart follows: a fleet is put in its port, shown, or held to its plot."""
    state = play.state(OperationState)
    fleet = evolve(state.fleet(formation), **changes)
    play.update(state, fleets={**state.fleets, formation: fleet})
    if play.game.find(MapState) is None or not fleet.arrived:
        return
    if changes.keys() & {"arrived", "port"} and (cell := chart_of(play.game).find(fleet.port)):
        on_chart.put(play, formation, cell)
        on_chart.amend(play, formation, home=cell)
    ahead = state.settings.plot_ahead.get(fleet.mission or "", WHOLE_ROUTE if fleet.mission else 0)
    on_chart.amend(play, formation, shown=not fleet.hidden, notice=ahead)
    if not ahead:
        on_chart.amend(play, formation, fixed=0)


def agree(play: Play, **changes: Any) -> None:
    state = play.state(OperationState)
    play.update(state, settings=evolve(state.settings, **changes))


def agree_navy(play: Play, player: str, **changes: Any) -> None:
    settings = play.state(OperationState).settings
    agree(play, navies={**settings.navies, player: evolve(settings.navy(player), **changes)})


def remove(play: Play, *, formations: Iterable[str] = (), ships: Iterable[str] = ()) -> None:
    """Takes things out of a game that is still being set up. Formations go with their ships."""
    roster, gone, sold = play.roster, set(formations), set(ships)
    sold |= {ship.id for ship in roster.ships.values() if ship.formation in gone}
    kept = evolve(roster, formations=_without(roster.formations, gone))
    play.change(roster=evolve(kept, ships=_without(roster.ships, sold)))
    state = play.state(OperationState)
    play.update(state, fleets=_without(state.fleets, gone))
    play.announce(signals.ROSTER_SHRINKS)


def _without(things: Mapping[str, Any], keys: set[str]) -> dict[str, Any]:
    return {key: thing for key, thing in things.items() if key not in keys}
