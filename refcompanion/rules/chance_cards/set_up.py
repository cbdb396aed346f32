"""The cards' line on the New game page, which counts the deal as squadrons are typed."""

from collections.abc import Iterator

from refcompanion.content.decks import Deck
from refcompanion.content.library import Library
from refcompanion.content.scenarios import Scenario
from refcompanion.engine.fields import Field
from refcompanion.engine.modules import Plain, SetUp, library_choice
from refcompanion.rules.chance_cards.deal import cards_due, sets_needed
from refcompanion.text import count


def _fields(library: Library) -> Iterator[Field]:
    yield library_choice("deck", "Deck", Deck, library, "chance-cards")
    yield Field("real_cards", "Real cards", "flag")
    yield Field("die", "Die for tests", "notation", default="d10")


def _needed(scenario: Scenario) -> int:
    return sum(cards_due(each.rating, each.commander_in_chief) for each in scenario.squadrons())


def _settled(values: Plain, old: Plain, scenario: Scenario, library: Library) -> Plain:
    deck = library.get(Deck, values["deck"])
    return {
        "decks": list(dict.fromkeys([deck.id, *old.get("decks", ())[1:]])),
        "real_cards": values["real_cards"],
        "die": values["die"],
        "further_sets": sets_needed(_needed(scenario), deck.size, deck),
    }


def _remark(settings: Plain, scenario: Scenario, library: Library) -> str:
    size, sets = library.get(Deck, settings["decks"][0]).size, settings["further_sets"]
    more = f", so the deck takes {count(sets, 'further set')}" if sets else ""
    unrated = sum(not each.rating for each in scenario.squadrons())
    blank = f" No rating in {count(unrated, 'line')}." if unrated else ""
    return f"{_needed(scenario)} of {size} cards needed{more}.{blank}"


SET_UP = SetUp(
    _fields, lambda old: {**old, "deck": next(iter(old["decks"]), "")}, _settled, _remark
)
