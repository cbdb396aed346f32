"""The end of a game, in the window and on the display."""

from fractions import Fraction

import pytest
from PySide6.QtCore import Qt

from benchmarks.legibility import photograph
from refcompanion.engine.ranking import ranked_players, ranked_sides
from refcompanion.text import figure
from refcompanion.ui.printing.dialog import open_print_dialog
from refcompanion.ui.screens.display import open_display
from tests.rules.operation import playing as die
from tests.support import Table
from tests.ui.driving import click, press, start, type_in


def sealed(window):
    letters = [each for page in open_display(window).laid_out.letters for each in page]
    return sum(letter.sealed for letter in letters)


def test_orders_are_opened_a_player_at_a_time_and_then_the_result_leads(window):
    page = start(window)
    type_in(window, "sink redoutable")
    type_in(window, "finish the game")
    assert page.pane.title == "The end"
    assert "Victory" not in page.pane.picture.accessibleDescription()
    for left in (6, 5, 4, 3, 2, 1, 0):
        assert sealed(window) == left
        page.header.end_turn.click()
    view, display = window.controller.view, open_display(window)
    assert page.pane.picture.accessibleDescription().startswith(view.verdict + "; 1. ")
    assert not [n for section in view.sections.values() for n in section.notices if n.secret]
    display.resize(1366, 768)
    assert (display.page, photograph(display)[1]) == (0, [])


def test_the_display_stays_on_the_last_order_until_the_result_is_given(window):
    page = start(window)
    type_in(window, "sink redoutable")
    type_in(window, "finish the game")
    for _ in range(6):
        open_display(window)
        page.header.end_turn.click()
    display = open_display(window)
    assert (display.page, len(display.laid_out.letters)) == (1, 1)


def test_the_result_waits_for_orders_that_have_earned_nothing():
    table = Table.of("trafalgar")
    table.do("finish the game")
    for _ in range(6):
        assert table.view("referee").winners and not table.view("table").winners
        table.do("unseal the next orders")
    assert table.view("table").winners


def test_print_opens_at_the_report(window):
    start(window)
    type_in(window, "finish the game")
    dialog = open_print_dialog(window)
    assert dialog.which.currentText() == "After-action report"
    dialog.reject()


def test_an_operation_ends_in_one_click_and_one_undo_covers_it_again(window):
    page = start(window, "mediterranean")
    type_in(window, "finish the game")
    click(page.pane, "Skip to the end")
    assert window.controller.view.winners
    press(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert sealed(window) == 5 and not window.controller.view.winners


def test_skipping_still_asks_what_the_score_waits_for():
    table = die.with_secondary(die.COAST)
    table.until(91)
    table.do("skip to the end")
    assert table.view().question and not table.view("table").secrets_out
    while table.view().question:
        table.do("yes")
    assert table.view("table").winners and table.log("table").endswith("A draw: Red and Blue.")


@pytest.mark.parametrize(
    ("award", "shown"), [("3.14159", ["3.1", "3"]), ("3.004", ["3.004", "3"]), ("3", ["3", "3"])]
)
def test_a_score_has_one_decimal_unless_more_decide_the_game(award, shown):
    table = Table.of("open-table")
    for line in ("add player Ann Red", "add player Bob Blue", "award blue 3 valour"):
        table.do(line)
    table.do(f"award red {award} luck")
    assert table.view().places == 1
    table.do("finish the game")
    view = table.view("table")
    assert [figure(each.points, view.places) for each in ranked_sides(view)] == shown
    assert [each.place for each in ranked_sides(view)] == [1, 1 if award == "3" else 2]
    assert table.score("red") == Fraction(award)


def test_players_are_ranked_by_the_points_that_the_viewer_knows_they_earned(trafalgar):
    trafalgar.do("sink redoutable by collingwood")
    view = trafalgar.view("table")
    first, *rest = ranked_players(view)
    assert (first.name, first.points) == ("Collingwood", view.losses[0].points)
    assert {(each.place, each.points) for each in rest} == {(2, 0)}
