"""A rule set at a glance: a line for each thing in it."""

from collections.abc import Iterator

from refcompanion.content.library import Library
from refcompanion.content.modifiers import name_of_test
from refcompanion.content.rule_sets import ACTIVATIONS, Phase, RuleSet, State, Track
from refcompanion.content.tables import Table
from refcompanion.errors import BadInput
from refcompanion.text import count
from refcompanion.ui.widgets.grid_rows import Column, GridRow

COLUMNS = (Column("part", "Part", 5), Column("name", "Name", 12), Column("about", "What it is"))


def lines(rules: RuleSet, library: Library) -> Iterator[GridRow]:
    words = rules.words
    parts = {
        "Words": [(words.small.label, f"in {words.large.a}, until it is {words.lost}")],
        "Stats": [(s.name, f"usually {s.default}" if s.default else "") for s in rules.stats],
        "Types": [
            (each.name, ", ".join(f"{_name(rules, key)} {n}" for key, n in each.stats.items()))
            for each in rules.types
        ],
        "Tracks": [(each.name, ", ".join(_track(each, rules))) for each in rules.tracks],
        "States": [(each.name, ", ".join(_state(each))) for each in rules.states],
        "Tests": [_test(key, library) for key in rules.tests],
        "Phases": [(each.name, " ".join(_phase(each))) for each in rules.phases],
    }
    for part, things in parts.items():
        for place, (name, about) in enumerate(things):
            yield {"part": "" if place else part, "name": name, "about": about}


def _test(key: str, library: Library) -> tuple[str, str]:
    try:
        found = library.get(Table, key)
    except BadInput:
        return name_of_test(key).capitalize(), ""
    return found.name, count(len(found.rows), "result")


def _name(rules: RuleSet, key: int | str) -> str:
    found = rules.stat(str(key))
    return found.name if found else str(key)


def _track(track: Track, rules: RuleSet) -> Iterator[str]:
    yield "for the table" if track.on == "table" else f"for each {track.on}"
    yield from track.values
    if track.counts == "down":
        yield f"down from {_name(rules, track.start or track.limit)}"
    elif track.limit:
        yield f"up to {_name(rules, track.limit)}"
    for each in track.thresholds:
        state = rules.state(each.state)
        yield f"{state.name if state else each.state} at {each.at}"
    if track.lost_at_limit:
        yield (
            f"then {rules.words.lost}"
            if track.on in ("unit", "formation")
            else "then the game ends"
        )


def _state(state: State) -> Iterator[str]:
    yield from (f"{name_of_test(each.test)} {each}" for each in state.modifiers)
    if state.lasts != "game":
        yield f"for {count(state.turns if state.lasts == 'turn' else 1, state.lasts)}"


def _phase(phase: Phase) -> Iterator[str]:
    if phase.activation:
        yield f"{ACTIVATIONS[phase.activation]}."
    yield phase.reminder
