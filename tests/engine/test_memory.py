from random import Random

import pytest

from refcompanion.content.library import Library
from refcompanion.content.scenarios import Scenario
from refcompanion.engine.audience import COVERED_REFEREE, REFEREE, TABLE, Viewer
from refcompanion.engine.memory import kept_while, remembering
from refcompanion.engine.viewing import view_for
from refcompanion.rules import RULEBOOK
from refcompanion.simulate import Rehearsal, take_any


def test_an_answer_is_kept_for_each_key_while_its_parts_last_and_in_one_memory_only():
    asked = []

    @kept_while(lambda key, value: (value,), each=lambda key, value: key)
    def double(key, value):
        asked.append((key, value))
        return 2 * value

    with remembering({}):
        calls = [("a", 1), ("b", 2), ("a", 1), ("a", 3), ("b", 2)]
        assert [double(*call) for call in calls] == [2, 4, 2, 6, 4]
    assert asked == [("a", 1), ("b", 2), ("a", 3)]
    double("b", 2)
    with remembering({}):
        double("b", 2)
    assert asked[3:] == [("b", 2), ("b", 2)]


@pytest.mark.parametrize(
    "key", [each.id for each in Library().every(Scenario) if not each.id.startswith("lake")]
)
def test_a_view_made_of_kept_answers_is_the_view_made_afresh(key):
    scenario, library = Library().scenario(key)
    rehearsal, chance, memory = Rehearsal(scenario, 3, library), Random(key), {}
    for _ in range(80):
        take_any(rehearsal, REFEREE, chance)
        game = rehearsal._game
        players = [Viewer(player=player) for player in list(game.roster.players)[:1]]
        for viewer in (REFEREE, COVERED_REFEREE, TABLE, *players):
            with remembering(memory):
                kept = view_for(game, viewer, RULEBOOK)
            assert kept == view_for(game, viewer, RULEBOOK)
