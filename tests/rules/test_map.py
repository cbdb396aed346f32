from itertools import permutations

import pytest

from refcompanion.cli.shapes.game import shape
from refcompanion.content.maps import Area, Map
from refcompanion.engine.actions import Action
from refcompanion.errors import BadInput
from refcompanion.rules.map import routes
from refcompanion.rules.map.view import ChartView
from tests.rules import land

VALLEY = """
[[maps]]
name = "The valley"
grid = "squares"
columns = 8
rows = 6
blocked = ["D1", "D2"]
places = { "Old mill" = "F4" }
routes = { Towpath = ["B6", "G6"] }
SEARCH

[[scenarios]]
map = "the-valley"
"""


def game(red="A3", blue="H3", *more, search="", seed=1):
    """Left is in plain sight at speed 2. Reserve is secret, at speed 1."""
    return land.game(
        "[[scenarios]]\n",
        VALLEY.replace("SEARCH", search),
        'name = "Left",',
        f'name = "Left", at = "{red}", speed = 2,',
        'name = "Reserve",',
        f'name = "Reserve", at = "{blue}", secret = true,',
        *more,
        seed=seed,
    )


def where(table, viewer="referee"):
    return shape(table.view(viewer))["positions"]


def play(table, *lines):
    return [line for each in lines for line in table.lines(each)]


def contacts(lines):
    return [line.text for line in lines if line.text.startswith("Contact")]


def route(table, name):
    forces = table.view().of(ChartView).forces
    return list(next(each.orders.route for each in forces if each.name == name))


def test_each_force_moves_its_speed_and_only_its_own_side_knows_where_a_secret_one_is():
    table = game()
    play(table, "plot reserve G3 F3 E3", "plot left B4 C5 D5", "end turn")
    assert where(table) == where(table, "Blue") == {"Left": "C5", "Reserve": "G3"}
    assert where(table, "Red") == where(table, "table") == {"Left": "C5"}


def test_the_shortest_way_goes_round_and_says_when_each_cell_is_reached():
    table = game("C1")
    assert "on turn 2" in table.do("plot left to E1")
    assert route(table, "Left") == [("C2", 1), ("D3", 1), ("E2", 2), ("E1", 2)]
    table.do("plot reserve to old mill")
    assert [turn for _, turn in route(table, "Reserve")] == [1, 2]


def test_a_route_can_wait_and_be_given_turn_by_turn():
    table = game()
    table.do("plot left B3 / C3 D3 / wait 2, then to F3")
    assert route(table, "Left") == [("B3", 1), ("C3", 2), ("D3", 2), ("E3", 5), ("F3", 5)]
    table.do("wait left 1")
    assert route(table, "Left")[0] == ("B3", 2)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("plot left B3 D3", "B3 to D3 is a jump"),
        ("plot left B2 C2 D2", "D2 cannot be entered"),
        ("plot left B3 C3 D3 / E3", "too fast: 3 cells in one turn, to D3, at speed 2"),
        ("plot left to Z9", "not on the map"),
        ("plot left to old mil", 'Did you mean "Old mill"'),
        ("plot left wait 99999999", "too long"),
        ("patrol left wait", "somewhere else"),
    ],
)
def test_a_wrong_plot_is_refused_with_the_reason(line, reason):
    with pytest.raises(BadInput, match=reason):
        game().do(line)


@pytest.mark.parametrize(
    ("red", "blue", "plots", "met"),
    [
        ("C3", "E3", ["left D3 E3", "reserve D3"], "D3"),
        ("D3", "E3", ["left E3", "reserve D3"], "E3"),
        ("C3", "E3", ["left D3 E3"], "E3"),
        ("D3", "E3", ["left E3", "reserve F3"], ""),
        ("C3", "E3", ["left D4 E4", "reserve D3"], ""),
        ("C3", "D4", ["left D3 E3", "reserve D5"], ""),
    ],
    ids=["meeting", "crossing", "found at rest", "just left", "passing", "parting"],
)
def test_contact_is_in_one_cell_at_one_step_whatever_the_order_of_entry(red, blue, plots, met):
    ends = []
    for order in permutations(plots):
        table = game(red, blue)
        lines = play(table, *(f"plot {each}" for each in order), "end turn")
        assert [text.split(":")[0][-2:] in (met, red) for text in contacts(lines)] == [True] * bool(
            met
        )
        assert any(line.kind == "contact" for line in lines) == bool(met)
        ends.append((where(table), table.log("Red").splitlines()[-1]))
    assert ends.count(ends[0]) == len(ends)


def test_a_contact_stops_both_and_goes_to_the_table_and_back_with_its_losses():
    table = game("C3", "E3")
    play(table, "plot left D3 E3 F3", "plot reserve D3", "end turn")
    assert where(table) == {"Left": "D3", "Reserve": "D3"}
    assert "Guard" not in table.log("table")
    assert "Blue's Reserve in D3, heading west: Guard and Grenadiers" in table.log("Red")
    assert "with Guard and Grenadiers" in table.do("fight a contact")
    play(table, "end turn", "lose guard")
    assert where(table, "table") == {"Left": "D3", "Reserve": "D3"}
    assert "Reserve goes back to the map with 1 battalion" in table.do("end the battle")
    assert where(table, "table") == {"Left": "D3"}


def test_a_patrol_goes_to_and_fro_and_a_follower_keeps_up():
    table = game()
    play(table, "split off militia Scouts", "patrol left B3 E3", "follow scouts left")
    seen = []
    for _ in range(5):
        table.do("end turn")
        seen.append(where(table)["Left"])
        assert where(table)["Scouts"] == seen[-1]
    assert seen == ["C3", "E3", "C3", "C3", "E3"]
    play(table, "join scouts left", "send home left", "jump")
    assert (where(table), table.view().turn) == ({"Left": "A3", "Reserve": "H3"}, 8)


def test_jump_stops_at_a_contact():
    table = game("A5", "F5")
    play(table, "plot left to H5", "jump")
    assert (where(table)["Left"], table.view().turn) == ("F5", 4)


def test_fuel_is_a_track_that_runs_out():
    fuel = '{ name = "Fuel", on = "formation", counts = "down", limit = 3 },\n{ name = "Hits"'
    named = 'name = "The bridge"\nmodules = { map = { fuel = "fuel" } }'
    table = game("A5", "H1", '{ name = "Hits"', fuel, 'name = "The bridge"', named)
    play(table, "plot left to H5", "end turn", "end turn", "end turn")
    assert where(table)["Left"] == "D5"


SEARCH = 'search = "search"\nsearch_range = 1'
BLIND = """search = "blind"
search_range = 1
[[tables]]
name = "Blind"
dice = "d6"
rows = [{ roll = "1-98" }, { roll = "99", effects = [{ type = "sighting" }] }]
"""


def test_each_side_is_told_only_what_it_saw_and_its_marker_ages():
    told = set()
    for seed in range(40):
        table = game("C3", "E3", search=SEARCH, seed=seed)
        play(table, "plot left D3", "plot reserve D3", "end turn", "end turn")
        seen = table.view("Red").of(ChartView).last_seen
        assert [(each.cell, each.age) for each in seen] in ([], [("D3", 2)])
        told.add(seen[0].text if seen else "")
        assert ("Guard" in repr(table.everything_seen_by("Red"))) == ("Guard" in table.log("Red"))
    assert told == {
        "",
        "Left reports movement in D3.",
        "Left reports movement in D3: about two battalions, heading west.",
        "Left reports Blue's Reserve in D3, heading west: Guard and Grenadiers.",
    }


@pytest.mark.parametrize("viewer", ["Red", "table"])
def test_a_player_s_map_is_the_same_wherever_an_unseen_enemy_is(viewer):
    near, far = game("A3", "D3", search=BLIND), game("A3", "H6", search=BLIND)
    play(near, "plot reserve C3 B3")
    play(far, "patrol reserve towpath")
    for table in (near, far):
        play(table, "plot left to F3", "end turn", "end turn")
    assert "Left in C3" in near.log("Blue")
    assert near.everything_seen_by(viewer) == far.everything_seen_by(viewer)


def test_the_umpire_can_edit_or_withhold_a_report():
    table = game("C3", "E3")
    play(table, "check reports first", "plot left D3", "plot reserve D3", "end turn")
    assert "reports" not in table.log("Red")
    play(table, "withhold reserve reports", "pass on left Dust to the east.")
    assert "Dust to the east." in table.log("Red")
    assert "Guard" not in repr(table.everything_seen_by("Red"))
    assert "reports" not in table.log("Blue")


def test_a_message_arrives_after_its_delay_and_is_its_readers_secret():
    table = game()
    table.do("delayed message blue 2 Shall we parley?", "Red")
    table.do("message red blue Rain is coming.")
    table.do("end turn")
    assert "parley" not in table.log("Blue")
    table.do("end turn")
    assert "Red: Shall we parley?" in table.log("Blue")
    assert all("The umpire: Rain" in table.log(player) for player in ("Red", "Blue"))
    assert "Rain" not in table.log("table")


def test_a_player_plots_only_their_own_and_says_when_they_are_ready():
    table = game()
    table.do("plot reserve G3", "Blue")
    table.do("ready", "Blue")
    with pytest.raises(BadInput):
        table.do("plot left B3", "Blue")
    assert table.view("table").of(ChartView).ready == ("blue",)
    table.do("end turn")
    assert table.view().of(ChartView).ready == ()


def test_a_report_is_the_same_whatever_the_size_of_what_was_only_glimpsed():
    glimpse = BLIND.replace(
        '"1-98" }', '"1-98", effects = [{ type = "sighting", detail = "something" }] }'
    )
    one, two = game("C3", "E3", search=glimpse), game("C3", "E3", search=glimpse)
    two.do("split off guard Picket")
    for table in (one, two):
        play(table, "plot left D3", "end turn")
    assert one.log("Red").count("Left reports movement in E3.") == 1
    assert one.everything_seen_by("Red") == two.everything_seen_by("Red")


def test_an_edited_report_reads_as_a_report_and_marks_only_the_cell_that_it_names():
    table = game("C3", "E3")
    play(table, "check reports first", "plot left D3", "plot reserve D3", "end turn")
    [line] = table.lines("pass on left Left reports dust in G5.")
    assert (line.text, line.kind) == ("Left reports dust in G5.", "contact")
    assert [(m.cell, m.name) for m in table.view("Red").of(ChartView).last_seen] == [("G5", "")]


def test_all_who_meet_in_a_cell_are_one_contact_and_one_in_plain_sight_is_public():
    table = game("C3", "E3")
    play(table, "split off militia Scouts", "expose reserve")
    play(table, "plot left D3", "plot scouts D3", "plot reserve D3", "end turn")
    [contact] = table.view("table").of(ChartView).contacts
    assert (contact.cell, len(contact.formations)) == ("D3", 3)


def test_a_contact_names_a_force_that_came_later_to_those_who_know_of_it():
    table = game("C3", "E3")
    play(table, "expose reserve", "split off militia Scouts", "conceal scouts")
    play(table, "plot left D3", "plot reserve D3", "plot scouts C4 D3", "end turn")
    umpire_s, table_s = (
        table.view(who).sections["contacts-made"].notices[0] for who in ("referee", "table")
    )
    assert umpire_s.details == ("Red's Scouts is there too.",) and umpire_s.secret
    assert (table_s.details, table_s.secret) == ((), False)


def test_any_track_can_become_fuel():
    table = game("A5", "H1")
    play(table, "burn as fuel hits", "plot left to H5", "end turn")
    assert land.unit(table, "Militia")["tracks"]["hits"] == 2


def test_a_click_reaches_an_area_whatever_its_name():
    name = "Road to Ruin, north / south"
    chart = Map(
        name="Areas", grid="areas", areas=(Area(name="Camp", links=(name,)), Area(name=name))
    )
    assert routes.read(chart, "Camp", f"to {name}", 1) == [name]


def test_a_marker_is_new_and_not_from_the_future_if_the_turn_is_put_back():
    table = game("C3", "E3")
    play(table, "end turn", "end turn", "plot left D3 E3", "end turn")
    table.do(Action("basics.set-turn", {"turn": 1}))
    assert [each.age for each in table.view("Red").of(ChartView).last_seen] == [0]
