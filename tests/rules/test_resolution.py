import re
from fractions import Fraction

import icepool
import pytest

from refcompanion.errors import BadInput, Refusal
from tests.rules.land import game, preview, total, unit
from tests.support import Table


def hits(table, name):
    return unit(table, name)["tracks"]["hits"]


def test_modifiers_come_from_the_records_and_results_go_to_them():
    table = game()
    assert (total(table, "volley fusiliers at guard = 4 4"), hits(table, "Guard")) == (10, 1)
    table.do("cover guard")
    assert total(table, "volley fusiliers at guard flank = 4 4") == 4 + 4 + 2 - 1 + 2
    assert (hits(table, "Guard"), unit(table, "Guard")["states"]) == (3, ["shaken", "cover"])
    assert total(table, "volley guard at militia = 6 5") == 11 + 3 - 1 - 2
    table.do("undo")
    assert (hits(table, "Militia"), unit(table, "Militia")["states"]) == (0, [])


def test_the_odds_before_a_roll_are_exact():
    table, die = game(), icepool.d6
    volley = 2 @ die + 2
    assert dict(preview(table, "volley fusiliers at guard").chances) == {
        "No effect": volley.probability("<=", 7),
        "One hit": volley.probability("<=", 10) - volley.probability("<=", 7),
        "Two hits, and shaken": volley.probability(">=", 11),
    }
    assert dict(preview(table, "morale guard").chances)["Stands"] == Fraction(21, 36)
    unsaved = (3 @ (die >= 3)) @ (die < 5)
    chances = [chance for _, chance in preview(table, "skirmish guard militia close").chances]
    assert chances == list(unsaved.probabilities())
    melee = dict(preview(table, "melee guard at fusiliers").chances)
    assert melee["Pushes on"] == ((die + 3) - (die + 2)).probability(">", 0)


@pytest.mark.parametrize(
    ("before", "line", "column", "result"),
    [
        ([], "assault fusiliers at guard = 4", "2:1", "Carried"),
        ([], "assault fusiliers at guard with militia = 1", "3:1", "Carried"),
        ([], "assault guard at fusiliers = 6", "1:2", "Repulsed"),
        (["cover guard"], "assault fusiliers at guard = 4", "1:1", "Held"),
        (["set strength guard 0"], "assault militia at guard = 1", "3:1", "Carried"),
        ([], "assault left at reserve = 4", "1:1", "Held"),
    ],
)
def test_odds_round_down_to_a_column_and_shifts_move_it(before, line, column, result):
    table = game()
    for each in before:
        table.do(each)
    first = table.do(line).splitlines()[0]
    assert f"Assault, {column}, " in first
    assert result in first


def test_a_result_can_call_for_another_test_which_asks_for_its_own_real_dice():
    table = game()
    table.do("use real dice")
    table.do("assault fusiliers at guard = 4")
    assert "Guard: Morale" in table.view().question.prompt
    assert "Fails by 1" in table.do("4 4")
    assert [n.aside for n in table.view().sections["conditions"].notices] == ["N", "5", "4"]


def test_a_pool_hits_and_then_is_saved():
    table = game()
    table.do("skirmish guard at militia = 4 3 6 5 2")
    assert hits(table, "Militia") == 1
    table.do("shaken fusiliers")
    assert "No harm" in table.do("skirmish fusiliers at guard")


def test_too_few_hits_do_nothing_and_too_many_read_as_the_last_row():
    only_row = ('{ roll = "0", text = "No harm." },', "", '"1+", text = "Men', '"1", text = "Men')
    table = game(*only_row, "add = 1, each = true", "add = 1")
    assert "Men fall" not in table.do("skirmish guard at militia = 1 2 3")
    assert "Men fall" not in table.do("skirmish militia at guard")  # who have no dice
    assert preview(table, "skirmish militia at guard").rows == (0,)
    assert hits(table, "Militia") == hits(table, "Guard") == 0
    assert "Men fall" in table.do("skirmish guard at militia = 6 6 6 1 1 1")
    assert hits(table, "Militia") == 1


def test_an_opposed_test_has_a_winner_and_a_margin():
    table = game()
    table.do("shaken guard")
    # 2 + 2 against 5 + 3 - 1
    assert "Guard wins by 3" in table.do("melee fusiliers at guard = 2 5")
    assert (hits(table, "Fusiliers"), hits(table, "Guard")) == (3, 0)


def test_the_referee_changes_a_result_and_its_loss_goes_with_it():
    table = game()
    table.do("hits guard 4")
    table.do("volley fusiliers at guard = 6 6")
    assert table.score("red") == 8
    table.do("change the result one hit")
    assert (hits(table, "Guard"), unit(table, "Guard")["states"], table.score("red")) == (5, [], 0)
    table.do("hits guard -1")
    with pytest.raises(BadInput, match="have changed since"):
        table.do("change the result no effect")


def test_a_lost_unit_makes_no_test_unless_overruled():
    table = game()
    table.do("lose guard")
    with pytest.raises(Refusal, match="Guard was lost"):
        table.do("volley guard at militia")
    with pytest.raises(BadInput, match="its own target"):
        table.do("volley militia at militia")
    assert total(table, "!volley guard at militia = 1 1") == 5


def test_any_plain_roll_can_name_who_it_is_for():
    table = game()
    assert table.do("2d6 for guard = 1 2").startswith("Guard: 2d6")
    assert "+3 Fire" in table.do("roll on volley for guard = 1 1")


def test_a_secret_record_shows_neither_in_the_working_nor_in_the_odds():
    one, other = game(), game()
    other.do("powder guard 3")
    for table in (one, other):
        table.do("sniping guard = 6", "Blue")
        table.do("morale guard = 1 1", "Blue")
    assert "An officer falls" in one.log("table")
    for viewer in ("table", "Red"):
        assert one.everything_seen_by(viewer) == other.everything_seen_by(viewer)
    covered = [
        t.session.preview(
            t.session.host(),
            t.view().offer("resolution.test", table="sniping").action(unit="ship:blue-guard"),
        )
        for t in (one, other)
    ]
    assert covered[0] == covered[1]
    assert "secret: Powder" in covered[0].remark
    assert preview(one, "sniping guard", "Blue") != preview(other, "sniping guard", "Blue")


def test_a_secret_formation_s_test_is_not_told_to_the_table():
    table = game('name = "Reserve",', 'name = "Reserve", secret = true,')
    table.do("volley fusiliers at guard = 6 6")
    assert "Guard" not in table.log("table") + table.log("Red")
    assert "Two hits" in table.log("Blue")


CARDS = """
[[decks]]
name = "Fortunes"
cards = [
    { name = "Old colours", copies = 9, target = "ship", lasts = "shot", modifiers = [
        { test = "Volley", add = 4 }, { test = "rally", add = 2 },
    ] },
    { name = "Second chance", copies = 9, target = "roll" },
    { name = "Surgeon", copies = 9, target = "ship", effects = [
        { type = "track", track = "hits", add = -2 },
    ] },
]

[[scenarios]]
modules = { chance_cards = { decks = ["fortunes"] } }
"""


def test_a_deck_modifies_any_test_and_its_cards_write_to_the_records():
    table = game("[[scenarios]]\n", CARDS)
    assert not table.view().offer("chance_cards.test", test="gunnery")
    table.do("!play old colours fusiliers")
    assert total(table, "volley fusiliers at guard = 3 3") == 12
    table.do("!play second chance left = 1 2")
    assert (hits(table, "Guard"), unit(table, "Guard")["states"]) == (1, [])
    assert total(table, "volley fusiliers at guard = 3 3") == 8
    table.do("!play surgeon guard")
    table.do("!play old colours guard")
    assert (hits(table, "Guard"), total(table, "rally guard = 5")) == (0, 7)


def test_boarding_with_a_target_is_one_opposed_test(trafalgar):
    trafalgar.do("!play nets redoutable")
    trafalgar.do("!play rum victory")
    assert total(trafalgar, "board victory at redoutable +1 = 4 7") == (4 + 3 + 1) - (7 + 3)
    assert "Redoutable wins by 2" in trafalgar.log()


def test_the_wind_table_reads_the_wind_and_sets_it(trafalgar):
    def wind():
        return [each.aside for each in trafalgar.view().sections["conditions"].notices]

    trafalgar.do("roll on wind = 5 5")
    assert wind() == ["Fresh breeze", "WNW"]
    trafalgar.do("wind direction nbw")
    trafalgar.do("roll on wind = 5 5")
    assert wind() == ["Fresh breeze", "NbE"]


def test_a_critical_is_written_on_the_ship_that_was_shot_at(trafalgar):
    trafalgar.do("!play devastating victory")
    trafalgar.do("shoot victory at bucentaure = 5")
    trafalgar.answer(choice="1")
    trafalgar.answer(faces="4 5")
    assert unit(trafalgar, "Bucentaure")["states"] == ["mast-gone"]
    assert "= 5" in trafalgar.do("move bucentaure 10")
    trafalgar.do("!reroll")
    trafalgar.answer(faces="5 6")
    assert unit(trafalgar, "Bucentaure")["states"] == ["burning"]


def test_an_event_s_modifier_is_in_the_roll_for_as_long_as_it_lasts():
    table = Table.of("trafalgar")
    table.do("roll events nelson = 4 2")
    table.do("give rhythm victory", "Nelson")
    assert [total(table, f"shoot {ship} = 5") for ship in ("victory", "temeraire")] == [6, 5]
    assert "rhythm" not in table.log("table")
    table.do("end turn")
    assert total(table, "shoot victory = 5") == 6
    table.do("end turn")
    assert total(table, "shoot victory = 5") == 5


@pytest.mark.parametrize(
    ("test", "called", "faces"),
    [("skirmish", "3d6 at 4+, then saves", "4 5 1 2 6"), ("melee", "d6 against d6", "4 5")],
)
def test_dice_that_nobody_typed_are_put_in_words(test, called, faces):
    table = game()
    table.do("use real dice")
    table.do(f"{test} guard at militia")
    assert table.view().offers[0].fields[0].label.startswith(called)
    with pytest.raises(BadInput, match=re.escape(f"{called} needs")):
        table.do("4")
    assert f", {called}: [4" in table.do(faces)


def test_only_what_does_no_harm_can_be_aimed_at_a_friend():
    with pytest.raises(Refusal, match="Militia is on the same side as Fusiliers"):
        game().do("volley fusiliers at militia")
    table = game(
        'track = "hits", add = 2', 'track = "hits", add = -2', "add = 1, of", "add = -1, of"
    )
    assert "Fusiliers at Militia" in table.do("volley fusiliers at militia")


def test_a_test_is_by_the_unit_whose_go_it_is_unless_another_is_named():
    table = game("tests = [", 'phases = [{ name = "Action", activation = "bag" }]\ntests = [')
    table.do("drew red")
    table.do("activate militia")
    assert table.do("volley guard").startswith("Militia at Guard")
    assert table.do("volley fusiliers at guard").startswith("Fusiliers at Guard")
