from collections.abc import Iterator, Mapping
from fractions import Fraction

from refcompanion.classes import frozen
from refcompanion.content.common import Source
from refcompanion.content.scenarios import ShipList
from refcompanion.engine.audience import Viewer
from refcompanion.engine.game import Game
from refcompanion.engine.view import SideScore
from refcompanion.rules.objectives.state import ObjectivesState
from refcompanion.rules.operation import calendar, forces
from refcompanion.rules.operation.lists import unevenness
from refcompanion.rules.operation.scoring import counting, standings
from refcompanion.rules.operation.scoring.judgement import Matter, matters
from refcompanion.rules.operation.scoring.standings import ScoreLine
from refcompanion.rules.operation.setup.purchase import Advice, Limits, by_wave, is_legal, points
from refcompanion.rules.operation.state import Fixed, OperationState
from refcompanion.rules.operation.terms import Wave
from refcompanion.rules.operation.turns import deeds, missions
from refcompanion.rules.operation.turns.reminders import reminders


@frozen
class NavyView:
    """What everyone knows of a player."""

    limits: Limits
    ship_list: ShipList | None
    fixed: tuple[str, ...]  # the primaries that are not rolled
    ready: bool  # the purchase is legal, or play has begun


@frozen
class NeutralView:
    id: str
    name: str
    ships: tuple[str, ...]
    ports: tuple[str, ...]
    open_to: tuple[str, ...]
    source: Source


@frozen
class FleetView:
    id: str  # its formation's
    name: str
    player: str
    wave: Wave
    port: str
    points: Fraction  # afloat
    afloat: tuple[str, ...]  # ships' ids
    arrived: int
    mission: str
    free: bool  # it may take any mission now
    hidden: bool
    hex: str
    secondary: bool

    @property
    def in_play(self) -> bool:
        return bool(self.arrived and self.afloat)

    @property
    def standing(self) -> str:
        if not self.arrived:
            return f"arrives on turn {calendar.ARRIVALS[self.wave]}"
        if not self.afloat:
            return "no ships left"
        return f"{self.mission or 'no mission'}, {'hidden' if self.hidden else 'on the map'}"


@frozen
class Command:
    """What only a player, and the referee, know."""

    fleets: tuple[FleetView, ...]
    ports: tuple[str, ...]
    spent: Mapping[Wave, Fraction]  # in set-up
    advice: tuple[Advice, ...]  # in set-up
    reminders: tuple[str, ...]
    secondary: str  # the order's key, until it is settled
    choosing: bool  # its fleet may be chosen on this turn


@frozen
class DeedView:
    key: str
    act: str
    player: str
    place: str
    text: str
    when: str
    going_on: bool
    turns: int  # counted so far, for a bombardment or a blockade
    secret: bool


@frozen
class Final:
    """As much of the end as has been revealed."""

    lines: tuple[ScoreLine, ...]
    verdict: tuple[str, ...] = ()  # once every line is out
    history: tuple[SideScore, ...] = ()


@frozen
class OperationView:
    begun: bool
    sailed: bool  # a turn has been played out
    diplomacy: bool
    allocation: Fraction
    capital: tuple[str, ...]
    escorts: tuple[str, ...]
    nations: Mapping[str, str]  # names by id
    ship_lists: tuple[ShipList, ...]
    navies: Mapping[str, NavyView]
    neutrals: tuple[NeutralView, ...]
    warnings: tuple[str, ...]
    commands: Mapping[str, Command]  # of the players whose secrets are showing
    deeds: tuple[DeedView, ...]  # oldest first
    matters: tuple[Matter, ...]
    contacts: tuple[str, ...]  # for the referee alone
    final: Final | None

    def fleets(self) -> list[FleetView]:
        return [fleet for command in self.commands.values() for fleet in command.fleets]


def view(game: Game, viewer: Viewer) -> OperationView:
    state, players = game.state(OperationState), game.roster.players
    settings, orders = state.settings, game.state(ObjectivesState).orders
    limits = {player: forces.limits(game, player) for player in players}
    advice = {p: () if state.begun else forces.advice(game, p) for p in players}
    return OperationView(
        begun=state.begun,
        sailed=state.ended > 0,
        diplomacy=settings.diplomacy,
        allocation=settings.allocation,
        capital=settings.capital,
        escorts=settings.escorts,
        nations={nation.id: nation.name for nation in settings.nations},
        ship_lists=game.content.rosters,
        navies={
            p: NavyView(limits[p], forces.ship_list(game, p), _fixed(game, p), is_legal(advice[p]))
            for p in players
        },
        neutrals=tuple(
            NeutralView(n.id, n.name, tuple(s.name for s in n.ships), n.ports, n.open_to, n.source)
            for n in settings.neutrals
        ),
        warnings=()
        if state.begun
        else (*unevenness({p.name: p.places for p in players.values()}),),
        commands={p: _command(game, p, advice[p]) for p in players if viewer.sees(p)},
        deeds=tuple(_deeds(game, viewer)),
        matters=tuple(m for o in orders if viewer.knows(o.audience) for m in matters(game, o)),
        contacts=tuple(missions.contacts(game)) if viewer.sees_all else (),
        final=_final(game, viewer) if game.finished else None,
    )


def _fixed(game: Game, player: str) -> tuple[str, ...]:
    def words(fixed: Fixed) -> str:
        if fixed.condition:
            return f"{fixed.condition} ({points(fixed.points)})"
        return ", ".join(filter(None, (fixed.objective.replace("-", " "), fixed.target)))

    navy = game.state(OperationState).settings.navy(player)
    both = ("First", navy.first), ("Second", navy.second)
    return tuple(f"{which} primary: {words(fixed)}" for which, fixed in both if fixed)


def _command(game: Game, player: str, advice: tuple[Advice, ...]) -> Command:
    state, turn = game.state(OperationState), game.turn
    own = [o for o in game.state(ObjectivesState).orders if o.player == player and not o.withdrawn]
    order = next((o for o in own if o.deadline and not (o.held or o.settled)), None)
    fleets = tuple(
        FleetView(
            f.id,
            f.name,
            player,
            f.fleet.wave,
            f.fleet.port,
            f.points,
            tuple([ship.id for ship in f.afloat]),
            f.fleet.arrived,
            f.fleet.mission or "",
            not f.fleet.mission or f.fleet.in_port_on == turn,
            f.fleet.hidden,
            f.fleet.hex,
            bool(order and order.fleet == f.id),
        )
        for f in sorted(forces.forces(game, player), key=lambda f: state.begun and _rank(f))
        if f.ships or not state.begun
    )
    return Command(
        fleets,
        forces.ports(game, player),
        {} if state.begun else by_wave(forces.drafts(game, player)),
        advice,
        tuple(reminders(game, player, order)),
        order.key if order else "",
        bool(order and order.turn == turn),
    )


def _rank(force: forces.Force) -> int:
    """Fleets in play, then reserves, then those that are no more."""
    return 0 if force.in_play else 1 if force.afloat else 2


def _deeds(game: Game, viewer: Viewer) -> Iterator[DeedView]:
    every = game.state(OperationState).deeds
    for key, entered in zip(deeds.key_of(every), every, strict=True):
        if viewer.knows(audience := deeds.audience(entered)):
            deed = deeds.as_it_stands(game, entered)
            yield DeedView(
                key,
                deed.act,
                deed.player,
                deed.place,
                deeds.describe(deed),
                deeds.when(deed),
                deed.last is None,
                len(counting.turns_of(game, entered)) if deed.act in counting.STANDING else 0,
                not audience.public,
            )


def _final(game: Game, viewer: Viewer) -> Final:
    lines = tuple(standings.lines(game))
    if viewer.sees_all:
        return Final(lines, standings.verdict(game), standings.history(game))
    return Final(lines[: game.state(OperationState).lines_shown])
