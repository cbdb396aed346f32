"""The other ways in which rulebooks and players write their rows."""

import pytest

from refcompanion.content.readers import read_pasted
from refcompanion.content.tables import NamedModifier
from tests.content.samples import essence

WIND = ("d6", (), [("1-2", "Calm"), ("3-5", "Breeze"), ("6", "Gale")])


def read(text):
    reading = read_pasted(text)
    [item] = reading.bundle().items()
    return item, " ".join(reading.warnings())


@pytest.mark.parametrize(
    "form",
    [
        *("{1} {0}", "{1} ...... {0}", "{1} ({0})", "{0} ...... {1}", "[{0}] {1}", "{0}={1}"),
        *("{0}{1}", "Roll {0}: {1}", "On a {0}, {1}", "On a roll of {0} {1}", "| {0} | {1} |"),
    ],
)
def test_a_row_may_be_laid_out_in_any_way(form):
    table, warnings = read("\n".join(form.format(*row) for row in WIND[2]))
    assert (essence(table), warnings) == (WIND, "")


@pytest.mark.parametrize(
    "text",
    [
        "1 thru 2 Calm\n3 through 5 Breeze\n6 Gale",
        "1- 2 Calm\n3 -5 Breeze\n6 Gale",
        "⚀-⚁ Calm\n⚂-⚄ Breeze\n⚅ Gale",
        "Roll 1-2 3-5 6\nWind Calm Breeze Gale",
        "+---+\n| d6 | Wind |\n+---+\n| 1-2 | Calm |\n| 3-5 | Breeze |\n| 6 | Gale |\n+---+",
        "| d6 | Wind | d6 | Wind |\n|-|-|-|-|\n| 1-2 | Calm | 6 | Gale |\n| 3-5 | Breeze | | |",
    ],
)
def test_other_spellings_of_the_same_table(text):
    table, warnings = read(text)
    assert (essence(table), warnings) == (WIND, "")


@pytest.mark.parametrize(
    ("low", "high"),
    [("less than 3", "more than 9"), ("under 3", "over 9"), ("2 or fewer", "10 or greater")],
)
def test_open_ends_in_words(low, high):
    table, _ = read(f"2d6\n{low} Rout\n3-9 Steady\n{high} Elated")
    assert essence(table)[2] == [("2 or less", "Rout"), ("3-9", "Steady"), ("10+", "Elated")]


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("1-2\n3-5\n6\nCalm\nBreeze\nGale", "paired off in order"),
        ("1-2 Calm\n3-5 Breeze\n6 Gale\nShips then move in turn.", "was read as a note"),
        ("1-2 Calm\n3-5 Breeze\n6 Gale\nMOVEMENT\nShips move.", "was read as a note"),
    ],
)
def test_what_is_read_on_a_hunch_says_so(text, warning):
    table, warnings = read(text)
    assert essence(table) == WIND
    assert warning in warnings


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Wind 1-2 is calm\nWind 3-5 is a breeze\nWind 6 is a gale", "could not be read as their"),
        ("Die 1:2 1:1 2:1\n1 AE AR EX\n2 AR EX\n3 EX DR DE", "do not all have a cell"),
        ("d6,d8,Result\n1-2,1-3,A\n3-6,4-8,B", '"d8", could give the rolls too'),
        ("Ship,Cost,Points\nAjax,150,15\nMars,140,14", '"Points", could give the points too'),
    ],
)
def test_what_cannot_be_settled_is_not_passed_over(text, warning):
    assert warning in read(text)[1]


@pytest.mark.parametrize("text", ["50% Calm\n30% Fog\n20% Gale", "Calm (50%)\nFog 30%\nGale: 20%"])
def test_percentages_are_the_odds(text):
    assert essence(read(text)[0])[2] == [("1-50", "Calm"), ("51-80", "Fog"), ("81-100", "Gale")]


def test_a_dash_in_a_combat_table_is_a_cell():
    table, _ = read("Die 1:2 1:1 2:1\n1 - AR EX\n2 AR - DR\n3 EX DR DE")
    assert [row.cells for row in table.rows[:2]] == [("-", "AR", "EX"), ("AR", "-", "DR")]


def test_two_columns_of_dice_are_a_d66():
    table, warnings = read("First die,Second die,Result\n1,1-3,A\n,4-6,B\n2-6,1-6,C")
    assert essence(table) == ("d66", (), [("11-13", "A"), ("14-16", "B"), ("21-66", "C")])
    assert not warnings


@pytest.mark.parametrize(
    "below", ["\nModifiers:\n+1 Veteran crew\n−2 Raked", "Veteran crew +1\nRaked: -2"]
)
def test_modifiers_below_a_table_become_its_own(below):
    table, warnings = read(f"1-2 Calm\n3-5 Breeze\n6 Gale\n{below}")
    assert (essence(table), warnings) == (WIND, "")
    assert table.modifiers == (NamedModifier("Veteran crew", 1), NamedModifier("Raked", -2))


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("-2 Rout\n-1 Flee\n0 Hold\n+1 Rally\n+2 Charge", ["-2", "-1", "0", "1", "2"]),
        ("1 Calm\n2 Fog\n3 Gunnery -1\n4 Gunnery +1", ["1", "2", "3", "4"]),
        ("a) Fort 1\nb) Fort 2\nc) Fort 3", ["1", "2", "3"]),
    ],
)
def test_rows_that_only_look_like_something_else_stay_rows(text, rolls):
    table, _ = read(text)
    assert ([str(row.roll) for row in table.rows], table.modifiers) == (rolls, ())


def test_numbers_in_no_order_are_copies_or_points_and_are_queried():
    deck, warnings = read("3 Fog\n2 Rain\n4 Gale\n1 Calm")
    assert essence(deck) == [("Fog", 3, ""), ("Rain", 2, ""), ("Gale", 4, ""), ("Calm", 1, "")]
    assert "No heading says" in warnings
    ships, warnings = read("Victory 22\nAjax 15\nPickle 1,5")
    assert essence(ships) == [("Victory", "", 22), ("Ajax", "", 15), ("Pickle", "", 1.5)]
    assert "No heading says" in warnings


def test_a_fleet_list_may_count_its_ships_and_head_its_squadrons():
    ships, _ = read("2x Frigate (36) 60 pts\n1x Brig 10 pts")
    assert essence(ships) == [("Frigate 1", "36", 60), ("Frigate 2", "36", 60), ("Brig", "", 10)]
    ships, _ = read("Ship,Points\nVan,\nVictory,22\nAjax,15\nRear,\nMars,15")
    assert {name: len(plans) for name, plans in ships.squadrons().items()} == {"Van": 2, "Rear": 1}


def test_a_number_joined_to_a_text_keeps_its_heading():
    deck, _ = read("Name,Cost,Count,Text\nFog,1,3,No fire\nRain,2,2,Wet")
    assert deck.cards[0].text == "Cost: 1. No fire"
    table, _ = read("Roll,Result,Modifier\n1-3,Rout,-1\n4-6,Hold,+1")
    assert table.rows[0].text == "Rout. Modifier: -1"


def test_modifiers_of_one_name_are_both_kept():
    table, _ = read("1-5 Calm\n6 Gale\nModifiers\n+1 Raked\n+2 Raked")
    assert table.modifiers == (NamedModifier("Raked", 1), NamedModifier("Raked (2)", 2))


def test_emphasis_is_taken_off_however_it_nests():
    table, _ = read("|d2|x|\n|-|-|\n|**1**|*a **b** c*|\n|2|***d*** _e_f_ 2 * 3 * 4|")
    assert essence(table)[2] == [("1", "a b c"), ("2", "d e_f 2 * 3 * 4")]
