"""The operation in words, for the command line, phones, the table display and handouts."""

from collections.abc import Iterator
from fractions import Fraction

from refcompanion.content.common import Source
from refcompanion.engine.memory import kept_while
from refcompanion.engine.ranking import ranked_sides
from refcompanion.engine.sections import Notice, Section
from refcompanion.engine.view import View, steady
from refcompanion.rules.operation import calendar, terms
from refcompanion.rules.operation.setup.purchase import in_words, points
from refcompanion.rules.operation.view import Final, FleetView, NeutralView, OperationView
from refcompanion.text import count, figure, listed, signed


def sections(view: View) -> Iterator[Section]:
    shown = view.of(OperationView)
    if shown.final:
        notices = tuple(_final(view, shown.final))
        yield Section(
            "final", "Final score", notices, "Reveal the orders, and then the score.", "result"
        )
    if not shown.begun:
        notices = (*_next_step(view), *_warnings(shown), *_navies(view), *_neutrals(view))
        yield Section("set-up", "Set-up", notices, "No nation has joined yet.", labelled=True)
    elif not view.finished:
        yield Section("calendar", "Calendar", tuple(_calendar(view)))
    yield Section("reminders", "To attend to", tuple(_reminders(view)))
    fleets = tuple(_fleet(view, fleet) for fleet in shown.fleets())
    yield Section(
        "fleets", "Fleets", fleets, "Each fleet is a secret of its own player.", replaces="roster"
    )
    if shown.begun:
        notices = tuple(_deeds(view))
        yield Section(
            "deeds", "So far", notices, "Nothing has been shelled, landed or raided.", latest=4
        )
    if shown.begun and not view.finished:
        yield Section(
            "navies", "Navies", (*_navies(view), *_neutrals_in_brief(view)), role="reference"
        )


def _next_step(view: View) -> Iterator[Notice]:
    navies = view.of(OperationView).navies.values()
    if len(navies) < terms.MIN_PLAYERS:
        step = "Add a nation for each player."
    elif not all(navy.ready for navy in navies):
        step = "Add any other nations, and let each player buy in secret or suggest their fleets."
    else:
        step = "Every fleet is legal. Begin the operation."
    if view.viewer.referee:
        yield Notice("step:next", "Next", step)


def _warnings(shown: OperationView) -> Iterator[Notice]:
    if shown.warnings:
        yield Notice("uneven", "Warning", details=shown.warnings)


@steady(lambda view: (view.of(OperationView).navies, view.of(OperationView).begun))
def _navies(view: View) -> Iterator[Notice]:
    shown = view.of(OperationView)
    for key, navy in shown.navies.items():
        player, limits, offered = view.players[key], navy.limits, navy.ship_list
        parts = [f"{points(limits.allocation)} to spend"]
        parts += [f"from {offered.name}"] if offered else []
        parts += [f"in up to {count(limits.fleet_limit, 'fleet')}"] * bool(limits.fleet_limit)
        details = [f"A published fleet: {limits.swap}% may be swapped."] * bool(limits.published)
        if allies := [
            p.name for p in view.players.values() if p.side == player.side and p is not player
        ]:
            details.append(f"Allied with {listed(allies)}.")
        details += navy.fixed
        details += [
            f"{kind.capitalize()}: {', '.join(each)}" for kind, each in player.places.items()
        ]
        aside = "" if shown.begun else "ready" if navy.ready else "still buying"
        text, source = f"{', '.join(parts)}.", offered.source if offered else None
        yield Notice(key, player.name, text, aside, tuple(details), source or "", player=key)


def _may_join(view: View, neutral: NeutralView) -> str:
    whom = listed((view.players[p].name for p in neutral.open_to if p in view.players), "or")
    return whom or ("nobody" if neutral.open_to else "anyone")


def _neutrals_in_brief(view: View) -> Iterator[Notice]:
    neutrals = view.of(OperationView).neutrals
    if lines := [f"{each.name} may join {_may_join(view, each)}." for each in neutrals]:
        source: Source = "house" if any(each.source == "house" for each in neutrals) else "yours"
        yield Notice("neutral:all", "Neutrals", " ".join(lines), source=source)


def _neutrals(view: View) -> Iterator[Notice]:
    for neutral in view.of(OperationView).neutrals:
        text = f"May join {_may_join(view, neutral)}."
        details = [", ".join(names) for names in (neutral.ships, neutral.ports) if names]
        key = f"neutral:{neutral.id}"
        yield Notice(key, neutral.name, text, "neutral", tuple(details), neutral.source)


def _due(turn: int, last: int) -> str:
    return f"{'. '.join(calendar.due(turn, last))}."


def _calendar(view: View) -> Iterator[Notice]:
    turn, last = view.turn, view.last_turn
    title = f"Day {calendar.day(turn)}, turn {turn} of {last}"
    hiding = f"{calendar.hiding_rule(turn)} {calendar.REVEALS}"
    yield Notice(
        "today", title, hiding, "now", (_due(turn, last),) * bool(calendar.due(turn, last))
    )
    ahead = [each for each in range(turn + 1, last + 1) if calendar.due(each, last)]
    for each in ahead[:1] + [each for each in ahead[1:] if calendar.milestones(each, last)]:
        corrected = each == calendar.SECOND_PRIMARY
        yield Notice(
            f"turn:{each}",
            f"Turn {each}",
            _due(each, last),
            f"in {count(each - turn, 'turn')}" if each == ahead[0] else f"day {calendar.day(each)}",
            source="corrected" if corrected else "",
        )


def _reminders(view: View) -> Iterator[Notice]:
    shown = view.of(OperationView)
    if shown.contacts:
        yield Notice("contacts", "For the referee alone", details=shown.contacts, secret=True)
    for player, command in shown.commands.items():
        due = [
            matter.question for matter in shown.matters if matter.player == player and matter.due
        ]
        lines = [*command.reminders, *(f"Still to be judged: {question}" for question in due)]
        # The same whether or not there is a contact, since this player may be looking.
        if view.viewer.referee and not view.viewer.sees_all and any(f.hex for f in command.fleets):
            lines.append("To see any contacts, uncover every secret when you are alone.")
        aside = ""
        if not shown.begun:
            allocation = shown.navies[player].limits.allocation
            aside = f"{figure(sum(command.spent.values(), Fraction(0)))} of {points(allocation)}"
            lines = in_words(command.advice)
        if lines:
            name = view.players[player].name
            yield Notice(player, name, "", aside, tuple(lines), secret=True, player=player)


def _facts(view: View, fleet: FleetView) -> tuple[object, ...]:
    return fleet, view.formations[fleet.id], view.players[fleet.player].name, view.secrets_out


@kept_while(_facts, each=lambda _, fleet: fleet.id)  # there may be a hundred
def _fleet(view: View, fleet: FleetView) -> Notice:
    ships, afloat = view.formations[fleet.id].ships, set(fleet.afloat)
    parts = [f"{count(len(afloat), 'ship')}, {points(fleet.points)}"]
    parts += [terms.WAVES[fleet.wave]] * (fleet.wave != "initial")
    parts += [f"from {fleet.port}"] * bool(fleet.port) + [f"in {fleet.hex}"] * bool(fleet.hex)
    parts += ["has the secondary objective"] * fleet.secondary
    details = [
        ", ".join(f"{s.name} ({s.kind or '?'} {figure(s.points)})" for s in ships if s.id in afloat)
    ]
    if lost := [ship.name for ship in ships if ship.id not in afloat]:
        details.append(f"Lost: {', '.join(lost)}")
    return Notice(
        fleet.id,
        f"{view.players[fleet.player].name}: {fleet.name}",
        " · ".join(parts),
        fleet.standing,
        tuple(filter(None, details)),
        "house" if any(ship.source == "house" for ship in ships) else "",
        not view.secrets_out,
        fleet.player,
    )


def _deeds(view: View) -> Iterator[Notice]:
    newest = view.of(OperationView).deeds[::-1]
    for deed in sorted(newest, key=lambda deed: not deed.going_on):
        counted = f"{count(deed.turns, 'turn')} counted" + " so far" * deed.going_on
        yield Notice(
            deed.key,
            f"{view.players[deed.player].name} {deed.text}",
            f"{counted}." if deed.turns else "",
            deed.when,
            secret=deed.secret,
            player=deed.player,
        )


def _final(view: View, final: Final) -> Iterator[Notice]:
    secret = bool(final.verdict) and not view.secrets_out
    totals = dict[str, Fraction]()
    for line in final.lines:
        totals[line.side] = totals.get(line.side, 0) + line.points
    if final.verdict:
        totals = dict(sorted(totals.items(), key=lambda each: -each[1]))
        places = tuple(
            f"{each.place}. {each.name}: {figure(each.points, view.places)}"
            for each in ranked_sides(view)
        )
        winner, *notes = final.verdict
        yield Notice("final:verdict", winner, " ".join(notes), details=places, secret=secret)
    for side, total in totals.items():
        details = tuple(
            f"{signed(n.points, view.places)}  {n.label}" for n in final.lines if n.side == side
        )
        aside = figure(total, view.places) + " so far" * (not final.verdict)
        yield Notice(side, view.sides[side].name, "", aside, details, secret=secret)
