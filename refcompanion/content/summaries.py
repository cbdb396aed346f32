"""An item in a few words, and the words that it can be searched by."""

from refcompanion.content.common import Item
from refcompanion.content.decks import Deck
from refcompanion.content.maps import Map
from refcompanion.content.objectives import ObjectiveSet
from refcompanion.content.rule_sets import RuleSet
from refcompanion.content.scenarios import Scenario, ShipList
from refcompanion.content.tables import Table
from refcompanion.text import count, figure, fold


def summary(item: Item) -> str:
    match item:
        case Table():
            columns = f", {count(len(item.columns), 'column')}" * bool(item.columns)
            return f"{item.dice}, {count(len(item.rows), 'row')}{columns}"
        case Deck():
            return f"{count(item.size, 'card')} of {count(len(item.cards), 'kind')}"
        case ShipList():
            return f"{count(len(item.ships), 'ship')}, {figure(item.points)} points"
        case ObjectiveSet():
            return count(len(item.objectives), "objective")
        case RuleSet():
            parts = {"stat": item.stats, "track": item.tracks, "state": item.states}
            counts = {noun: len(each) for noun, each in parts.items()}
            counts |= {"test": len(item.tests), "phase": len(item.phases)}
            return (
                ", ".join(count(n, noun) for noun, n in counts.items() if n)
                or "No records or tests"
            )
        case Map():
            size = f"{item.columns} by {item.rows}" if item.grid != "areas" else len(item.areas)
            return f"{size} {item.grid}, {count(len(item.places), 'place')}"
        case Scenario():
            players = sum(len(side.players) for side in item.sides)
            turns = f", {count(item.turns, 'turn')}" if item.turns else ""
            return (count(players, "player") if players else "any players") + turns
    return ""


def searchable(item: Item) -> str:
    texts = [item.name, item.note]
    match item:
        case Table():
            texts += item.columns
            texts += (text for row in item.rows for text in (row.title, row.text, *row.cells))
        case Deck():
            texts += (f"{card.name} {card.text}" for card in item.cards)
        case ShipList():
            texts += (f"{ship.name} {ship.kind} {ship.squadron} {ship.port}" for ship in item.ships)
        case ObjectiveSet():
            texts += (f"{each.name} {each.text}" for each in item.objectives)
        case RuleSet():
            texts += (each.name for part in (item.stats, item.tracks, item.states) for each in part)
        case Map():
            texts += item.places
        case Scenario():
            texts += (player.name for side in item.sides for player in side.players)
    return fold(" ".join(texts))
