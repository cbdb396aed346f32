"""An army or fleet list, as lines for the page of a new game."""

from attrs import evolve

from refcompanion.content.maps import Map
from refcompanion.content.rule_sets import RuleSet
from refcompanion.content.scenarios import ShipList
from refcompanion.errors import BadInput
from refcompanion.text import words

_PRICES = {"points", "pts", "cost"}


def unmistakable(text: str) -> tuple[ShipList, list[str]] | None:
    """Cells for the grid, or a column of names, must not be taken for a list."""
    from refcompanion.importers import read_list

    first, _, rest = text.partition("\n")
    if not rest or ("\t" in first and not _PRICES & set(words(first))):
        return None
    try:
        ships, doubts = read_list(text)
    except BadInput:
        return None
    return (ships, doubts) if ships.points else None


def fitted(ships: ShipList, rules: RuleSet, chart: Map | None) -> ShipList:
    """A stat that the rules lack, or a port that is not on the map, goes to the notes."""
    plans = []
    for ship in ships.ships:
        stats = {name: value for name, value in ship.stats.items() if rules.stat(name)}
        port = ship.port if chart and chart.find(ship.port) else ""
        notes = [f"{name} {value}" for name, value in ship.stats.items() if name not in stats]
        notes += f"Port: {ship.port}" if ship.port != port else "", ship.note
        kind, note = ship.kind or rules.type_in(ship.name), "; ".join(filter(None, notes))
        plans.append(evolve(ship, kind=kind, stats=stats, port=port, note=note))
    return evolve(ships, ships=tuple(plans))
