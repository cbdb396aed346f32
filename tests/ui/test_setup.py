import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from refcompanion.content.library import Library
from refcompanion.content.scenarios import PlayerPlan, Scenario, SidePlan, SquadronPlan
from refcompanion.rules.chance_cards.view import CardsView
from refcompanion.ui.setup.form import ScenarioForm
from refcompanion.ui.setup.page import SetupPage
from tests.ui.driving import click, press, start, type_in, type_keys


def test_a_squadron_with_no_rating_is_pointed_out(window):
    click(window, "New game")
    form = window.pages.currentWidget().form
    form.table.setFocus()
    for cell in ["Blue", "Ann", "Van"]:
        type_keys(cell)
        press(Qt.Key.Key_Tab)
    assert form.status.text() == "1 player. 0 of 30 cards needed. No rating in 1 line."


def test_a_game_is_set_up_from_the_keyboard(window, qtmodeltester):
    click(window, "New game")
    form = window.pages.currentWidget().form
    qtmodeltester.check(form.grid)
    form.table.setFocus()
    for cell in ["Blue", "Ann", "Van", "18", " ", "Ajax (15), Orion", "Red", "", "Rear", "14"]:
        type_keys(cell)
        press(Qt.Key.Key_Tab)
    assert (
        form.status.text() == "2 players. 33 of 30 cards needed, so the deck takes 1 further set."
    )
    click(window, "Start the game")
    view = window.controller.view
    assert [len(hand.cards) for hand in view.of(CardsView).hands] == [19, 14]
    assert [(s.name, s.points) for s in view.formations["ann-van"].ships] == [
        ("Ajax", 15),
        ("Orion", 0),
    ]


def test_a_mistake_is_named_and_nothing_typed_is_lost(window):
    click(window, "New game")
    form = window.pages.currentWidget().form
    form.grid.setData(form.grid.index(0, 2), "Van")
    click(window, "Start the game")
    assert form.status.text() == "Line 1: it needs a side."
    assert form.grid.lines[0]["squadron"] == "Van"
    assert window.controller is None


@pytest.mark.parametrize("in_the_cell", [False, True])
def test_squadrons_are_pasted_as_cells_and_ships_as_a_list(window, in_the_cell):
    click(window, "New game")
    form = window.pages.currentWidget().form
    form.table.setFocus()
    QApplication.clipboard().setText("Blue\tAnn\tVan\t18\nRed\tBob\tRear\t14\n")
    press(Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    form.table.go_to(0, 5)
    if in_the_cell:
        press(Qt.Key.Key_Return)
    QApplication.clipboard().setText("Ajax (15)\nRoyal Oak\n")
    press(Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    click(window, "Start the game")
    assert {
        f.name: [s.name for s in f.ships] for f in window.controller.view.formations.values()
    } == {
        "Van": ["Ajax", "Royal Oak"],
        "Rear": [],
    }


def test_a_rating_that_is_no_number_is_named(qtbot):
    qtbot.addWidget(form := ScenarioForm())
    form.grid.change({0: {"side": "Blue", "player": "Ann", "rating": "2.5"}})
    assert form.status.text() == 'Line 1: the rating must be a whole number, not "2.5".'


def test_a_column_stays_as_wide_as_it_was_dragged(window):
    click(window, "New game")
    form = window.pages.currentWidget().form
    QApplication.processEvents()
    form.table.setColumnWidth(0, 333)
    form.grid.change({0: {"side": "Blue"}})
    QApplication.processEvents()
    assert form.table.columnWidth(0) == 333


def test_a_sample_comes_through_the_page_unchanged(qtbot):
    trafalgar = Library().get(Scenario, "trafalgar")
    qtbot.addWidget(form := ScenarioForm())
    form.load(trafalgar)
    assert form.scenario().sides == trafalgar.sides
    assert form.status.text() == "6 players. 27 of 30 cards needed."


def test_every_module_starts_while_real_dice_are_asked_for(window):
    click(window, "New game")
    form = window.pages.currentWidget().form
    form.load(Library().get(Scenario, "trafalgar"))
    form.real_dice.setChecked(True)
    click(window, "Start the game")
    assert window.error.text() == ""
    assert "objective" in window.controller.view.question.prompt


@pytest.mark.parametrize("subtract", [True, False])
def test_the_referee_chooses_whether_a_loss_costs_its_owner(window, subtract):
    click(window, "New game")
    form = window.pages.currentWidget().form
    form.load(Library().get(Scenario, "trafalgar"))
    assert not form.settings["casualties"].inputs["subtract_losses"].isChecked()
    form.settings["casualties"].inputs["subtract_losses"].setChecked(subtract)
    click(window, "Start the game")
    type_in(window, "sink victory")
    british, _ = window.controller.view.scores
    assert (-22 in [part.points for part in british.parts]) == subtract


def test_an_operation_can_be_played_with_no_map(window):
    window.set_up()
    page = window.pages.currentWidget()
    page.form.load(*Library().scenario("mediterranean"))
    page.form.map_menu.setCurrentIndex(0)
    click(page, "Start the game")
    assert {"operation", "map"} & window.controller.view.modules.keys() == {"operation"}


ARMY = """Royalists (42 pts)

Hopton's Brigade
Cornish Foot - 12 pts
2 x Musketeers - 10 pts each

Maurice's Horse
Dragoons - 10 pts"""


def forces(form):
    return [
        (side.name, player.name, squadron.name, len(squadron.ships))
        for side in form.scenario().sides
        for player in side.players
        for squadron in player.squadrons
    ]


def test_a_pasted_army_list_becomes_lines_and_one_undo_removes_them(qtbot):
    qtbot.addWidget(form := ScenarioForm())
    QApplication.clipboard().setText(ARMY)
    assert form.table.paste()
    assert forces(form) == [
        ("Royalists", "Royalists", "Hopton's Brigade", 3),
        ("Royalists", "Royalists", "Maurice's Horse", 1),
    ]
    assert form.status.text().startswith("Pasted 4 ships, 42 points.")
    form.grid.undo()
    assert not form.grid.lines


def test_a_list_goes_to_the_player_whose_line_waits_for_one(qtbot):
    qtbot.addWidget(form := ScenarioForm())
    form.grid.change({0: {"side": "King", "player": "Ann", "rating": "4"}})
    QApplication.clipboard().setText(ARMY)
    form.table.paste()
    form.table.paste()
    assert [each[:2] for each in forces(form)] == [("King", "Ann")] * 2 + [("Royalists",) * 2] * 2
    assert form.scenario().squadrons()[0].rating == 4


@pytest.mark.parametrize("text", ["Blue\nRed", "Blue\tAnn\tVan\t3\nRed\tBob\tRear\t4"])
def test_cells_are_not_taken_for_a_list(qtbot, text):
    qtbot.addWidget(form := ScenarioForm())
    QApplication.clipboard().setText(text)
    form.table.paste()
    assert [line["side"] for line in form.grid.lines] == ["Blue", "Red"]


def test_two_lists_with_no_titles_are_two_sides(qtbot):
    qtbot.addWidget(form := ScenarioForm())
    QApplication.clipboard().setText("Unit\tPoints\nGuards\t5\nMilitia\t2")
    form.table.paste()
    form.table.paste()
    assert [side.name for side in form.scenario().sides] == ["Side 1", "Side 2"]


def test_what_we_invented_is_labelled_where_it_is_chosen(window):
    click(window, "New game")
    page = window.pages.currentWidget()
    for menu in (page.base, page.form.map_menu):
        assert all(menu.itemText(n).endswith(" (house)") for n in range(1, menu.count()))
        assert menu.count() > 2


def test_a_map_with_nothing_hidden_is_pointed_out(window):
    click(window, "New game")
    form = window.pages.currentWidget().form
    for secret in (False, True):
        force = SquadronPlan(name="Force H", secret=secret)
        side = SidePlan(name="Blue", players=(PlayerPlan(name="Ann", squadrons=(force,)),))
        form.load(Scenario(name="Convoy", map=form.map_menu.itemData(1), sides=(side,)))
        assert ("No line is Secret" in form.status.text()) != secret


@pytest.mark.parametrize("rules_first", [True, False])
def test_a_pasted_unit_is_of_the_type_in_its_name(qtbot, rules_first):
    qtbot.addWidget(form := ScenarioForm())
    QApplication.clipboard().setText("Guards\n\nKing's Scouts - 12 pts\nCooks - 3 pts")
    steps = [lambda: form.choose_rules("crossroads"), form.table.paste]
    for step in steps if rules_first else reversed(steps):
        step()
    [platoon] = form.scenario().squadrons()
    assert [unit.kind for unit in platoon.ships] == ["Scouts", ""]


def test_forces_that_were_entered_outlast_quit_and_other_games(window, tmp_path):
    start(window, path=tmp_path / "other.refgame")
    window.set_up()
    form = window.pages.currentWidget().form
    QApplication.clipboard().setText(ARMY)
    form.table.paste()
    window.set_up()
    window.open_file(tmp_path / "other.refgame")
    window.attempt(lambda: window.start_sample("trafalgar"))
    assert not window.close()
    assert "not saved" in window.error.text()
    assert form.isVisible() and len(forces(form)) == 2
    click(window, "Cancel")
    assert window.close()


def test_a_page_with_nothing_entered_does_not_hold_up_quitting(window):
    window.set_up()
    assert isinstance(window.pages.currentWidget(), SetupPage)
    assert window.close()
