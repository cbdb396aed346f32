import re
from pathlib import Path

import pytest
from attrs import evolve
from PySide6.QtCore import Qt

from refcompanion import sharing
from refcompanion.content import library_changes
from refcompanion.content.bundle import Bundle, as_toml, parse_toml
from refcompanion.content.decks import Card, Deck
from refcompanion.content.effects import Choose, Lose, MakeTest, Modify, MoveTrack, SetState
from refcompanion.content.library import Library
from refcompanion.content.modifiers import Modifier, NamedModifier
from refcompanion.content.rule_sets import RuleSet, Threshold
from refcompanion.content.scenarios import Scenario, ShipList, ShipPlan
from refcompanion.content.spans import Span
from refcompanion.content.tables import Row, Table
from refcompanion.engine.audience import REFEREE
from refcompanion.importers import read_pasted
from refcompanion.rules.records.view import RecordsView
from refcompanion.ui.library.actions import copies
from refcompanion.ui.library.shapes import SHAPES
from refcompanion.ui.library.window import EDITORS, open_library
from tests.rules import land
from tests.support import Table as Playing
from tests.ui.driving import click, click_row, press, start, type_in, type_keys
from tests.ui.library.using import cells, choose, from_menu, paste, said, to_front, type_cells

MANUAL = (Path(__file__).parents[3] / "docs" / "rule-set-format.md").read_text("utf-8")
EXAMPLE = parse_toml("\n".join(re.findall("```toml\n(.*?)```", MANUAL, re.DOTALL)), "the manual")
EFFECTS = (
    MoveTrack("losses", "-d3", each=True, of="target"),
    MoveTrack("losses", "d3"),
    MoveTrack("losses", -2),
    MoveTrack("weather", set="Rain"),
    MoveTrack("losses", set=0),
    SetState("smoke", turns=2),
    SetState("smoke", lift=True, of="target"),
    Lose("taken", "target"),
    Modify("morale", -1, 50, "and no more", "target"),
    Modify("move", percent=-50),
    MakeTest("steadiness", "target"),
)
LINES = (
    NamedModifier("Good shots", 2, stat="shot", per=3, of="target", to="column"),
    NamedModifier("Wet", -1, track="weather", when="Rain", to="save"),
)
ROW = Row(Span(1, 6), "All", effects=(*EFFECTS, Choose("ships", by_player=True)))
EVERY_KEY = (
    Table(name="Busy", dice="d6", rows=(ROW,), modifiers=LINES, opposed=True, defence="parry"),
    Table(name="Wet", dice="d6", rows=(ROW,), columns=("Fair",), column_by_track="weather"),
    Table(name="Over", dice="d6", rows=(ROW,), against=4, passes="over"),
    Deck(name="Omens", cards=(Card(name="Dread", effects=EFFECTS, lasts="turn",
                                   modifiers=(Modifier("morale", -1),)),)),
    ShipList(name="Foot", ships=(ShipPlan(name="Levy", stats={"men": 5}, states=("smoke",)),)),
)  # fmt: skip


@pytest.fixture
def pike():
    library_changes.add(Library(), EXAMPLE)
    return EXAMPLE.rules[0]


def edit(library, item, tab):
    library.edit(type(item), item)
    turn_to(library.editor, tab)
    return library.editor


def turn_to(editor, tab):
    pages = editor.pages
    pages.setCurrentIndex([pages.tabText(n) for n in range(pages.count())].index(tab))


@pytest.mark.parametrize(
    "item", [*EXAMPLE.tables, *EXAMPLE.rules, *EXAMPLE.scenarios, *EVERY_KEY], ids=lambda i: i.id
)
def test_an_editor_keeps_every_key(window, qtbot, pike, item):
    qtbot.addWidget(editor := EDITORS[type(item)](Library(), item, new=False))
    assert editor.make() == item
    assert not editor.has_changes()


def test_a_rule_set_is_typed_and_saved_with_its_test(library):
    from_menu(library, "New", "Rule set")
    editor = library.editor
    type_keys("Muskets")
    type_cells(editor.views["Stat"], 0, 0, "Fyre")
    turn_to(editor, "States")
    type_cells(editor.views["State"], 0, 0, "Shaken", "", "", "Volley -1")
    turn_to(editor, "Tracks")
    type_cells(editor.views["Track"], 0, 0, "Hits", "6", " ", "sh 3")
    turn_to(editor, "Tests")
    type_cells(editor.views["Test"], 0, 0, "Volley")
    type_cells(editor.page.modifiers, 0, 0, "Fyre")
    last = len(editor.page.rows.columns) - 2
    type_cells(editor.page.view, 2, last, "2 hi, sh", "not sh")
    turn_to(editor, "Units")
    type_cells(editor.views["Stat"], 0, 0, "Fire")
    click(editor, "Save")
    rules, volley = Library().get(RuleSet, "muskets"), Library().get(Table, "volley")
    assert (rules.tests, rules.states[0].modifiers) == (("volley",), (Modifier("volley", -1),))
    [hits] = rules.tracks
    assert (hits.limit, hits.lost_at_limit, hits.thresholds) == (6, True, (Threshold(3, "shaken"),))
    assert volley.modifiers[0].stat == rules.stats[0].id == "fire"
    assert volley.rows[2].effects == (
        MoveTrack("hits", 2, of="target"),
        SetState("shaken", of="target"),
        SetState("shaken", lift=True),
    )


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_starts_as_a_sound_test(library, pike, shape):
    editor = edit(library, pike, "Tests")
    editor.views["Test"].grid.change({3: {"name": "Trial", "shape": shape}})
    click(editor, "Save")
    table = Library().get(Table, "trial")
    assert table.finds_column if SHAPES[shape].columns else table.shape == shape


def test_a_renamed_stat_is_still_found(library, pike):
    editor = edit(library, pike, "Units")
    type_cells(editor.views["Stat"], 2, 0, "Ranks")
    assert cells(editor.views["Track"], 1)[0] == ("Ranks",)
    click(editor, "Save")
    rules = Library().get(RuleSet, pike.id)
    assert rules.stat(rules.tracks[0].limit).name == "Ranks"
    assert rules.stat(Library().get(Table, "push-of-pike").column_by_ratio).name == "Ranks"


def test_a_removed_track_is_pointed_at_where_it_is_used(library, pike):
    editor = edit(library, pike, "Tracks")
    editor.views["Track"].grid.remove([1])
    click(editor, "Save")
    assert 'Musketry, modifier Rain: there is no track "weather"' in said(editor)
    assert editor.page.modifiers.hasFocus()
    assert editor.page.modifiers.grid.headerData(0, Qt.Orientation.Vertical) == "! 1"


def test_a_change_to_a_test_alone_is_not_lost(library, pike):
    editor = edit(library, pike, "Tests")
    editor.page.rows.change({0: {"text": "Wide."}})
    assert not editor.may_close()
    click(editor, "Save them")
    assert Library().get(Table, "musketry").rows[0].text == "Wide."


def test_a_copy_leaves_the_first_its_own_tests(library, pike):
    library.edit(RuleSet, evolve(pike, name="Later wars"), new=True)
    library.editor.page.rows.change({0: {"text": "Wide."}})
    click(library.editor, "Save")
    copy = Library().get(RuleSet, "later-wars")
    assert Library().get(Table, "musketry") == EXAMPLE.get(Table, "musketry")
    changed = Library().get(Table, copy.tests[0])
    assert (changed.name, changed.rows[0].text) == ("Musketry", "Wide.")
    assert copy.states[0].modifiers[0].test == changed.id
    assert copy.tests[1:] == pike.tests[1:]


def test_a_plain_table_shows_nothing_of_tests(library):
    library.edit(Table, Library().get(Table, "sail-events"))
    assert "Shape" not in said(library.editor)
    assert not library.editor.page.modifiers.isVisible()


def test_a_scenario_travels_whole_to_a_library_whose_ids_clash(pike, tmp_path):
    sharing.export(EXAMPLE.scenarios[0], Library(), file := tmp_path / "abbey.toml")
    other = Library(tmp_path / "other")
    theirs = (evolve(each, note="Theirs") for each in EXAMPLE.items())
    library_changes.add(other, Bundle.of(theirs))
    library_changes.add(other, parse_toml(file.read_text("utf-8"), file.name))
    again = sharing.with_all_it_uses(other.get(Scenario, "the-abbey-2"), other)
    assert sorted(each.id for each in again.items()) == sorted(f"{e.id}-2" for e in EXAMPLE.items())
    assert {each.note for each in again.items()} == {""}


def test_a_wrong_name_stops_an_import(library):
    paste(
        as_toml(Bundle(tables=EXAMPLE.tables, rules=EXAMPLE.rules)).replace(
            'pool = "shot"', 'pool = "shoot"'
        )
    )
    click(library.importer, "Add all")
    assert 'no stat or track "shoot". Did you mean "shot"?' in said(library)
    assert "musketry" not in Library().paths(Table)


def test_a_modifier_to_any_test_goes_through_a_spreadsheet():
    modifiers = Modifier("roll-to-hit", -1), Modifier("morale", note="roll twice")
    cards = Card(name="Dread", lasts="turn", modifiers=modifiers), Card(name="Calm")
    [deck] = read_pasted(sharing.as_csv(Deck(name="Omens", cards=cards))).bundle().decks
    assert deck.cards[0].modifiers == modifiers


def test_a_land_game_is_set_up_in_its_own_words(window, qtbot, pike):
    click(to_front(qtbot, window), "New game")
    page = window.pages.currentWidget()
    choose(page.form.rules_menu, "Pike and shot")
    choose(page.form.map_menu, "The moor")
    headings = " ".join(column.heading for column in page.form.grid.columns)
    assert "Wing" in headings
    assert not re.search("(?i)ship|squadron|sail|c-in-c|fleet", headings + said(page))
    line = ("Crown", "Ann", "Left", "", "Blue Foot (4), 2 x Levy", "2", "5 4", " ", "Abbey", "3")
    type_cells(page.form.table, 0, 0, *line)
    page.form.units.setFocus()
    page.form.units.go_to(1, 3)
    paste("1\t6\n2\t5\n")
    scenario = page.form.scenario()
    assert (scenario.modules, scenario.tables) == ({}, ())
    [left] = scenario.squadrons()
    assert (left.arrives, left.arrives_on, left.secret) == (2, (5, 4), True)
    assert (left.at, left.speed) == ("Abbey", 3)
    assert [(unit.name, unit.kind, unit.points, unit.stats) for unit in left.ships] == [
        ("Blue Foot", "Foot", 4, {}),
        ("Levy 1", "", 0, {"shot": 1, "nerve": 6}),
        ("Levy 2", "", 0, {"shot": 2, "nerve": 5}),
    ]


def test_a_schedule_and_an_opponent_are_typed(library, pike):
    editor = edit(library, EXAMPLE.scenarios[0], "Schedule")
    type_cells(editor.views["Entry"], 2, 0, "4", "Help comes.", "e", "4, 3", "r")
    turn_to(editor, "Solo opponent")
    type_cells(editor.views["Opponent"], 0, 0, "e", "stead")
    type_cells(editor.views["Markers"], 0, 0, "e", "4")
    press(Qt.Key.Key_S, Qt.KeyboardModifier.ControlModifier)
    saved = Library().get(Scenario, "the-abbey")
    entry, estates = saved.schedule[2], saved.sides[1]
    assert (entry.turn, entry.player, entry.needs) == (4, "estates", (4, 3))
    assert (entry.formation, estates.reactions) == ("Relief", "steadiness")
    assert estates.players[0].markers == 4


def test_the_trial_follows_the_units_and_the_edits(library, pike):
    editor = edit(library, pike, "Tests")
    trial = editor.page.test_trial
    assert "29.6% 0 hits" in said(trial)  # three dice that each miss 2 in 3: 8/27
    trial.inputs[pike.stat("shot"), "unit"].setValue(2)
    trial.ticks["Close range"].setChecked(True)
    assert "25% 0 hits" in said(trial)
    editor.page.modifiers.grid.change({1: {"value": "2"}})
    editor.check()
    assert "11.1% 0 hits" in said(trial)
    trial.inputs[pike.state("wavering"), "unit"].setChecked(True)
    trial.inputs[pike.track("weather"), "unit"].setCurrentText("Rain")
    assert "50% 0 hits" in said(trial)
    editor.views["Test"].go_to(2)
    trial.inputs[pike.stat("men"), "target"].setValue(4)
    assert "100% DR" in said(trial)


def test_a_rule_set_is_made_from_a_running_game(window, qtbot, library):
    start(to_front(qtbot, window), "open-table")
    type_in(window, "add a track Fatigue")
    from_menu(to_front(qtbot, library), "New", "Rule set, from the open game")
    click(library.editor, "Save")
    assert [track.name for track in Library().get(RuleSet, "open-table-rules").tracks] == [
        "Fatigue"
    ]


def test_settings_that_a_phase_has_no_use_for_are_put_away(library, pike):
    editor = edit(library, pike, "Turn")
    type_cells(editor.views["Phase"], 0, 1, "the sides")
    assert "Stop cards" not in said(editor)
    assert editor.make().phases[0] == evolve(pike.phases[0], activation="alternate", stop_cards=0)


def test_a_changed_test_is_taken_into_the_game_with_its_rule_set(window, qtbot, library, pike):
    start(to_front(qtbot, window), "the-abbey")
    editor = edit(to_front(qtbot, library), pike, "Tests")
    editor.page.rows.change({0: {"text": "Wide."}})
    click(editor, "Save")
    click(library, "Take the change into the game")
    assert copies(library).get(Table, "musketry").rows[0].text == "Wide."


def test_briefings_are_typed_for_everyone_and_for_a_side(library, pike):
    editor = edit(library, EXAMPLE.scenarios[0], "Briefing")
    editor.briefings.common.text.setFocus()
    type_keys("At dawn.")
    press(Qt.Key.Key_Tab)
    press(Qt.Key.Key_Tab)
    type_keys("Hold on.")
    press(Qt.Key.Key_S, Qt.KeyboardModifier.ControlModifier)
    saved = Library().get(Scenario, "the-abbey")
    assert [each.briefing for each in (saved, *saved.sides)] == ["At dawn.", "", "Hold on."]


def test_how_units_formations_and_sides_start_is_typed(library):
    library_changes.add(Library(), parse_toml(land.TEXT, "musket.toml"))
    editor = edit(library, Library().get(Scenario, "the-bridge"), "Players and modules")
    form = editor.form
    form.table.go_to(0)
    type_cells(form.units, 1, len(form.units.grid.columns) - 1, "hits 2, shakn")
    editor.check()
    assert 'no record "shakn". Did you mean "Shaken"?' in said(editor)
    type_cells(form.units, 1, len(form.units.grid.columns) - 1, "hits 2, shaken")
    for key, text in (("own stats", "Nerve 9"), ("side tracks", "resolve 3")):
        form.details.widgets[key].setFocus()
        type_keys(text)
    press(Qt.Key.Key_S, Qt.KeyboardModifier.ControlModifier)
    table = Playing.of("the-bridge")
    militia, sheet = land.unit(table, "Militia"), table.view().of(RecordsView).sheet
    assert (militia["tracks"]["hits"], militia["states"]) == (2, ["shaken"])
    assert sheet(f"squadron:{next(iter(table.view().formations))}").stats == {"nerve": 9}
    assert [sheet(f"side:{side}").tracks["resolve"].value for side in ("red", "blue")] == [3, 5]


@pytest.mark.parametrize("key", ["wind-and-weather", "critical-damage", "crossroads-fire"])
def test_a_table_from_the_library_brings_the_records_that_it_needs(library, key):
    library.edit(RuleSet, None)
    editor = library.editor
    editor.borrow.setCurrentIndex(editor.borrow.findData(key))
    editor.borrow.activated.emit(editor.borrow.currentIndex())
    assert editor.make().tests == (key,)


def test_a_land_game_is_offered_land_objectives_and_events(window, qtbot, pike):
    click(to_front(qtbot, window), "New game")
    form = window.pages.currentWidget().form
    choose(form.rules_menu, "Pike and shot")
    for key in ("objectives", "random_events", "casualties"):
        form.modules[key].setChecked(True)
    modules = form.scenario().modules
    assert modules["objectives"]["set"] == "field-objectives"
    assert modules["random_events"]["table"] == "field-events"
    assert not re.search("(?i)ship|squadron|sail|fleet", said(form))


@pytest.mark.parametrize("kind", [RuleSet, Scenario])
@pytest.mark.parametrize("key", ["frigate-action", "outpost", "crossroads", "river-crossing"])
def test_a_house_game_comes_through_its_editors_whole(library, kind, key):
    library.edit(kind, item := Library().get(kind, key))
    made = evolve(library.editor.make(), source="house")
    if kind is Scenario:  # the page writes out each module's usual settings
        assert made.modules.keys() == item.modules.keys()
        made = evolve(made, modules=item.modules)
    assert made == item


def test_a_solo_game_s_forces_can_be_changed(library):
    editor = edit(library, Library().get(Scenario, "outpost"), "Players and modules")
    type_cells(editor.form.table, 0, 1, "Major Vane", "Scouts")
    made = editor.make()
    assert (made.solo, made.sides[0].players[0].name) == ("you", "Major Vane")
    assert (made.squadrons()[0].name, made.sides[1].players[0].markers) == ("Scouts", 7)


def test_a_pasted_test_reads_the_state_that_a_modifier_names_and_is_listed_by_name(library):
    paste("Steadiness table\n2-6 Runs\n7-12 Holds\n-1 Pinned\n-2 Flanked")
    click(library, "Add to the library")
    library.edit(RuleSet, evolve(Library().get(RuleSet, "crossroads"), name="Ours"), new=True)
    editor = library.editor
    editor.borrow.setCurrentIndex(editor.borrow.findData("steadiness-table"))
    editor.borrow.activated.emit(editor.borrow.currentIndex())
    editor.views["Test"].grid.change({3: {"name": "Panic"}})
    click(editor, "Save")
    panic = Library().get(Table, Library().get(RuleSet, "ours").tests[-1])
    assert [each.state for each in panic.modifiers] == ["pinned", ""]
    assert ("Panic", "2 results") in cells(library.shelves.preview.view, 1, 2)


def test_a_game_is_set_up_from_a_rule_set_while_another_is_open(library, window):
    start(window)
    shown = open_library(window)
    choose(shown.shelves.filter, "Rule sets")
    click_row(shown.shelves.list, "Crossroads")
    click(shown, "Set up a game")
    assert window.pages.currentWidget().form.rules.id == "crossroads"


def test_a_list_that_joins_a_game_takes_its_types_from_its_names():
    ships = ShipList(name="Relief", ships=(ShipPlan(name="King's Scouts"),))
    library_changes.save(Library(), ships)
    with Playing.of("crossroads") as table:
        player = next(iter(table.view().players))
        action = table.view().offer("library.take-ships").action(item="relief", player=player)
        table.session.do(REFEREE, action)
        [*_, joined] = (f for f in table.view().formations.values() if f.player == player)
        sheet = table.view().of(RecordsView).sheet(f"ship:{joined.ships[0].id}")
    assert sheet.stats["grit"] == 9
