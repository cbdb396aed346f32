from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from refcompanion.engine.actions import Action
from refcompanion.errors import BadInput, Refusal
from refcompanion.rules.casualties.modifier import Fleet, modifiers
from refcompanion.rules.casualties.view import CasualtiesView
from tests.rules.steam import game, navy

ALONE = {"casualties": {}}
WORKED = [
    ("15/300 0/300", "-0.625 0.625"),
    ("75/300 45/300", "-10 10"),
    ("150/300 0/300", "-62.5 62.5"),
    ("300/300 300/300", "0 0"),
    ("100/500 100/250", "-30 30"),
    ("50/500 100/250", "0 0"),
    ("0/300 30/300 60/300 90/300 150/300", "24.375 21.25 11.875 -3.75 -53.75"),
]
FLEETS = st.lists(st.tuples(st.integers(0, 900), st.integers(1, 600)), min_size=2, max_size=8)


def pairs(text):
    return [tuple(map(int, pair.split("/"))) for pair in text.split()]


def points(fleets, **settings):
    named = [Fleet("A side", Fraction(lost), Fraction(bought)) for lost, bought in fleets]
    return [modifier.points for modifier in modifiers(named, **settings)]


def sides(table, viewer="referee"):
    return table.view(viewer).of(CasualtiesView).sides


@pytest.mark.parametrize(("fleets", "expected"), WORKED)
def test_worked_values(fleets, expected):
    corrected = [Fraction(each) for each in expected.split()]
    assert points(pairs(fleets)) == corrected
    assert points(pairs(fleets), as_printed=True) == [-each for each in corrected]


@pytest.mark.parametrize(("fleets", "expected"), WORKED)
def test_worked_values_from_ships_sunk_in_a_game(fleets, expected):
    named = dict(zip(("Red", "Blue", "Green", "Grey", "White"), pairs(fleets), strict=False))
    navies = [navy(name, lost, bought - lost) for name, (lost, bought) in named.items()]
    table = game({"casualties": {"score_sinkings": False}}, *navies)
    for name in named:
        table.do(f"sink {name} ship 1")
    assert [score.total for score in table.view().scores] == list(map(Fraction, expected.split()))


def test_as_printed_pays_250_for_throwing_a_fleet_away():
    table = game(ALONE, navy("Red", 300), navy("Blue", 300))
    table.do("sink red ship 1")
    assert (sides(table)[0].modifier.points, sides(table)[0].modifier.source) == (-250, "corrected")
    table.do("use the casualty modifier as printed")
    assert (sides(table)[0].modifier.points, sides(table)[0].modifier.source) == (250, "printed")


@given(FLEETS)
def test_modifiers_add_up_to_nothing(fleets):
    assert sum(points(fleets)) == 0


@given(FLEETS)
def test_a_further_loss_never_helps(fleets):
    (lost, bought), *rest = fleets
    assert points([(lost + 1, bought), *rest])[0] < points(fleets)[0]


@pytest.mark.parametrize("fleets", [[(1, 300)], [(1, 300)] * 9, [(-1, 300), (0, 1)], [(0, 0)] * 2])
def test_impossible_fleets_are_refused(fleets):
    with pytest.raises(BadInput):
        points(fleets)


def test_allies_pool_their_fleets_and_losses():
    table = game(ALONE, [navy("Red", 50, 100), navy("Pink", 25, 125)], navy("Blue", 45, 255))
    for name in ("red", "pink", "blue"):
        table.do(f"sink {name} ship 1")
    assert [(s.lost, s.bought, s.modifier.points) for s in sides(table)] == [
        (75, 300, -10),
        (45, 300, 10),
    ]


def test_granted_ships_count_in_losses_but_not_in_the_fleet_bought():
    table = game(ALONE | {"random_events": {}}, navy("Red", 10), navy("Blue", 10))
    table.do("roll open events red = 6 2")  # a cruiser worth 8
    table.do("sink returning cruiser")
    table.do("sink red ship 1")
    assert (sides(table)[0].lost, sides(table)[0].bought) == (18, 10)
    assert sides(table)[0].modifier.points == -810  # 180² / 40


def test_with_two_players_a_sinking_scores_for_the_enemy_and_is_not_also_subtracted():
    table = game(ALONE, navy("Red", 15, 285), navy("Blue", 300))
    table.do("sink red ship 1")
    assert (table.score("red"), table.score("blue")) == (Fraction("-0.625"), Fraction("15.625"))


def test_with_three_players_the_last_hit_scores_and_the_owner_pays():
    table = game(ALONE, navy("Red", 30, 270), navy("Blue", 300), navy("Green", 300))
    table.do("sink red ship 1 by blue")
    # 10² / 40 is 2.5 against each of two opponents.
    assert [table.score(side) for side in ("red", "blue", "green")] == [-32.5, 31.25, 1.25]
    assert sides(table)[0].modifier.source == "house"


def test_three_players_subtract_their_losses_even_in_two_alliances():
    table = game(ALONE, [navy("Red", 30, 120), navy("Pink", 150)], navy("Blue", 300))
    table.do("sink red ship 1")
    assert (table.score("red"), table.score("blue")) == (-32.5, 32.5)


def test_a_scenario_can_spare_a_team_that_subtraction():
    modules = {"casualties": {"subtract_losses": False}}
    table = game(modules, [navy("Red", 30, 120), navy("Pink", 150)], navy("Blue", 300))
    table.do("sink red ship 1")
    assert (table.score("red"), table.score("blue")) == (-2.5, 32.5)


def test_a_ship_is_lost_once_unless_the_referee_replaces_the_entry():
    table = game(ALONE, navy("Red", 30, 270), navy("Blue", 300), navy("Green", 300))
    table.do("sink red ship 1 by blue")
    with pytest.raises(Refusal, match="lost only once"):
        table.do("sink red ship 1 by green")
    table.do("!sink red ship 1 by green")
    assert [table.score(side) for side in ("red", "blue", "green")] == [-32.5, 1.25, 31.25]


def test_an_ally_takes_no_credit():
    table = game(ALONE, [navy("Red", 30), navy("Pink", 30)], navy("Blue", 60))
    with pytest.raises(Refusal, match="Only an enemy"):
        table.do("sink red ship 1 by pink")


def test_totals_follow_a_corrected_value_and_a_loss_struck_out():
    table = game(ALONE, navy("Red", 15, 225), navy("Blue", 300))
    table.do("sink red ship 1")
    table.do(Action("basics.correct-ship", {"ship": "red-red-ship-1", "points": "75"}))
    assert (sides(table)[0].lost, sides(table)[0].modifier.points) == (75, Fraction("-15.625"))
    table.do("strike out a loss")
    assert table.score("blue") == 0


def test_it_works_with_no_list_of_ships():
    table = game(ALONE, navy("Red"), navy("Blue"))
    for line in ("set a fleet red 500", "set a fleet blue 250", "lose red 100", "lose blue 100"):
        table.do(line)
    assert [side.modifier.points for side in sides(table)] == [-30, 30]
