"""A list of units joins a player, with the records that its stats call for."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from attrs import evolve

from refcompanion.content.maps import SPEED
from refcompanion.content.rule_sets import MAX_RECORDS, MAX_UNITS, RuleSet, Stat, Track
from refcompanion.content.scenarios import ShipList, ShipPlan
from refcompanion.engine.audience import PUBLIC, only
from refcompanion.engine.play import Play, step
from refcompanion.engine.roster import Formation, Ship, owned_id
from refcompanion.rules import signals
from refcompanion.rules.basics.roster_changes import check_room
from refcompanion.rules.records import additions, changes
from refcompanion.text import MAX_NAME, FreshIds, figure, fold, listed, quoted, words

# What is marked off as a unit is hit.
_TRACKED = {"hull", "structure", "shields", "rigging", "hits", "wounds", "w", "hp", "health"}
_PADDING = {"points", "pts", "total", "max", "boxes"}


@step("library.send-list")
def send_list(play: Play, player: str, file: str) -> None:
    from refcompanion.importers import read_list

    ships, doubts = read_list(file)
    size = play.rules.words.small.count(len(ships.ships))
    text = f"{play.roster.players[player].name} brings {ships.name}"
    play.say(f"{text}: {size}, {figure(ships.points)} points.", PUBLIC, about=[player])
    for doubt in doubts:
        play.say(doubt, only(player))
    join(play, ships, player)


def join(play: Play, ships: ShipList, player: str) -> None:
    """Each squadron on the list joins the player. A list with none is one squadron."""
    check_room(play, len(ships.ships))
    roster, squadrons = play.roster, ships.squadrons()
    own = {key: each.name for key, each in roster.formations.items() if each.player == player}
    held = [ship.name for ship in roster.ships.values() if ship.formation in own]
    names = _told_apart([plan.name for plans in squadrons.values() for plan in plans], held)
    formation_ids, ship_ids = FreshIds(roster.formations), FreshIds(roster.ships)
    joined: list[tuple[str, ShipPlan]] = []
    ports = {}
    for name, plans in zip(_told_apart([*squadrons], [*own.values()]), squadrons.values()):  # noqa: B905
        formation, made = Formation(owned_id(formation_ids, player, name), name, player), []
        for plan in plans:
            key = owned_id(ship_ids, player, called := next(names))
            kind = plan.kind or play.rules.type_in(plan.name)
            made.append(Ship(key, called, formation.id, kind, plan.points, source=ships.source))
            joined.append((key, plan))
        play.enrol(formation, *made)
        size = play.rules.words.small.count(len(made))
        text = f"{name} joins, under {roster.players[player].name}, with {size}."
        play.say(text, PUBLIC, about=[player])
        ports[formation.id] = next((plan.port for plan in plans if plan.port), "")
    places = _make_room(play, ships.stats)
    changes.enter(play, ((key, _fitted(plan, places, play.rules)) for key, plan in joined))
    for key, port in ports.items():
        if port and "map" in play.game.modules:
            _put_in_port(play, play.roster.formations[key], port)
        play.announce(signals.FORMATION_JOINS, formation=key)


def _told_apart(names: Sequence[str], held: Sequence[str]) -> Iterator[str]:
    """Numbers those that share a name, with each other or with one that the player has."""
    old = set(map(fold, held))
    uses, numbers = Counter([*map(fold, names), *old]), dict[str, Iterator[int]]()
    for name in names:
        if uses[key := fold(name)] > 1:
            onward = numbers.setdefault(key, count(1 + (key in old)))
            numbered = (f"{name[: MAX_NAME - 6]} {number}" for number in onward)
            name = next(each for each in numbered if fold(each) not in uses)
        yield name


def _put_in_port(play: Play, formation: Formation, port: str) -> None:
    from refcompanion.rules.map import forces  # which a game with no map never loads

    chart = forces.chart_of(play.game)
    if (cell := chart.find(port)) and cell not in chart.board.blocked:
        forces.put(play, formation.id, cell)
        text = f"{formation.name} is put in {chart.called(cell)}."
    else:
        text = f"{formation.name} is not on the map yet: it cannot start at {quoted(port)}."
    play.say(text, forces.audience_of(play, formation.id))


def _is_tracked(heading: str) -> bool:
    said = set(words(heading.lower().replace("hit points", "hp"))) - _PADDING
    return len(said) == 1 and said <= _TRACKED


def _make_room(play: Play, headings: Sequence[str]) -> dict[str, str]:
    """Adds what the rules lack, and gives the stat that each heading goes to."""
    rules, places, left_out = play.rules, dict[str, str](), []
    for heading in headings:
        name, track = heading, rules.track(heading)
        ends = (track.limit, track.start) if track and track.on == "unit" else ()
        tracked = _is_tracked(heading) and len(rules.tracks) < MAX_RECORDS
        sizes = (rules.stat(end) for end in ends if isinstance(end, str))
        stat = rules.stat(heading) or next(filter(None, sizes), None)
        # On a map, a new Speed would bring every other force to a stop.
        moves = fold(heading) == SPEED and "map" in play.game.modules
        if track or rules.state(heading) or moves:
            name, tracked = f"Listed {heading}", False
        elif tracked:
            name = f"Full {heading}"
        if not (stat := stat or rules.stat(name)):
            if len(rules.stats) >= MAX_RECORDS or len(play.roster.ships) > MAX_UNITS:
                left_out.append(heading)
                continue
            stat = Stat(name=name[:MAX_NAME])
            new = [Track(name=heading, counts="down", limit=stat.id)] if tracked else []
            rules = evolve(rules, stats=(*rules.stats, stat), tracks=(*rules.tracks, *new))
        places[heading] = stat.id
    _report(play, rules, left_out)
    if rules != play.rules:
        additions.adopt(play, rules)
    return places


def _report(play: Play, rules: RuleSet, left_out: Sequence[str]) -> None:
    said = []
    if stats := rules.stats[len(play.rules.stats) :]:
        said.append(f"New stats, from the list: {listed(each.name for each in stats)}.")
    if tracks := rules.tracks[len(play.rules.tracks) :]:
        said.append(f"New tracks, which count down: {listed(each.name for each in tracks)}.")
    if left_out:
        said.append(f"The records have no room for {listed(left_out)}.")
    if said:
        play.say(" ".join(said), PUBLIC, kind="record")


def _fitted(plan: ShipPlan, places: dict[str, str], rules: RuleSet) -> ShipPlan:
    """A track of the rules' own that counts down from a fixed top starts at the list's number."""
    starts = {
        name: value
        for name, value in plan.stats.items()
        if (track := rules.track(name)) and track.counts == "down" and not track.values
        if track.on == "unit" and isinstance(track.limit, int)
    }
    stats = {places[name]: value for name, value in plan.stats.items() if name in places}
    return evolve(plan, stats=stats, tracks={**starts, **plan.tracks}) if plan.stats else plan
