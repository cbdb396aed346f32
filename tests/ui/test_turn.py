"""The strip, its keys and the Turn pane."""

from operator import attrgetter

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication

from refcompanion.ui.sequence.strip import TurnStrip
from tests.rules.test_sequence import game, markers, now
from tests.ui.driving import click, press, restless, start, type_in, type_keys

Key = Qt.Key
RUN_BY_A_TABLE = 'name = "Blue"\n', 'name = "Blue"\nreactions = "sniping"\n'


def shown(window, table, *lines):
    window.play(table.session)
    QApplication.processEvents()
    for line in lines:
        type_in(window, line)
    return window.page.strips[TurnStrip]


def chips(row):
    QApplication.processEvents()
    return [each.text() for each in row.findChildren(QAbstractButton) if each.isVisible()]


def test_a_game_without_phases_has_no_strip_and_space_does_nothing(window):
    page = start(window)
    type_in(window, "remind 3 the swell rises")
    press(Key.Key_Space)
    assert not page.strips[TurnStrip].isVisible()
    assert (window.controller.view.turn, page.command_bar.text()) == (1, "")


def test_space_f5_and_the_main_button_are_next(window):
    strip = shown(window, game('activation = "alternate"'))
    seen = []
    for next_ in (lambda: press(Key.Key_Space), lambda: press(Key.Key_F5)) * 2:
        next_()
        seen.append(strip.headline.text())
    assert seen == ["Action", "Red to act", "Blue to act", "Rally"]
    assert strip.reminder.text() == "Rally round."
    assert window.page.header.end_turn.text() == "Next"
    assert strip.height() <= 72


def test_enter_a_held_key_and_a_space_in_a_line_are_not_next(window):
    shown(window, table := game())
    press(Key.Key_Return)
    held = QKeyEvent(QEvent.Type.KeyPress, Key.Key_Space, Qt.KeyboardModifier(0), " ", True)
    QApplication.sendEvent(window.page.command_bar, held)
    type_keys("note a b")
    assert (now(table)[0], window.page.command_bar.text()) == ("Orders", "note a b")


def test_clicks_go_to_a_phase_name_who_acts_and_take_a_held_go(window):
    strip = shown(window, table := game())
    click(strip, "Action")
    type_in(window, "drew red")
    click(strip, "Militia")
    assert strip.headline.text() == "Militia to act"
    type_in(window, "drew blue")
    type_in(window, "hold back")
    type_in(window, "lose fusiliers")
    assert chips(strip.members) == ["Held back:", "Blue", "Blue (1):", "Guard,", "Grenadiers"]
    click(strip, "Blue")
    assert now(table) == ("Action", "Blue")


def test_a_number_records_a_real_token_and_is_the_same_number_when_asked(window):
    table = game('activation = "bag", stop_cards = 1')
    strip = shown(window, table, "use real cards", "next")
    type_keys("111")
    assert len(table.log().split("Red to act")) == 3
    assert strip.ending.text().endswith("33.3%")
    press(Key.Key_F5)
    type_keys("2")
    assert now(table) == ("Action", "Blue")
    type_keys("3")
    assert now(table) == ("Rally", "")
    type_keys("2d6")
    assert window.page.command_bar.text() == "2d6"


def test_names_that_do_not_fit_are_counted_and_listed(window):
    many = "".join(f'{{ name = "Company {n}" }}, ' for n in range(30))
    table = game('activation = "bag"', '{ name = "Militia"', many + '{ name = "Militia"')
    strip = shown(window, table, "next", "drew red")
    assert window.width() == 1366
    more = next(text for text in chips(strip.members) if text.endswith(" more"))
    assert not restless()
    click(strip.members, more)
    next(each for each in strip.members.rest.actions() if each.text() == "Militia").trigger()
    assert strip.headline.text() == "Militia to act"


@pytest.mark.parametrize("line", ["end turn", "next"])
def test_the_last_turn_asks_before_it_finishes(window, line):
    shown(window, table := game(scenario="turns = 1"), "phase rally", "next", line)
    assert "finishes the game" in window.page.prompt.warning.text()
    press(Key.Key_F5)
    assert not table.view().finished
    click(window.page.prompt, "Go ahead")
    assert table.view().finished
    assert not window.page.strips[TurnStrip].isVisible()


def test_the_last_turn_can_be_followed_by_one_more(window):
    strip = shown(window, table := game(scenario="turns = 1"), "phase rally", "next")
    click(strip, "one more turn")
    assert (table.view().turn, table.view().last_turn, now(table)[0]) == (2, 2, "Orders")


def test_a_solo_player_reads_what_the_opponent_does(window):
    table = game('activation = "cards"', *RUN_BY_A_TABLE, scenario='solo = "red"')
    strip = shown(window, table, "next", "drew reserve")
    pane = window.page.show_pane("Turn")
    assert pane.decision.text() == strip.reminder.text() != ""
    assert pane.decision.text() in table.log().splitlines()[-1]
    type_in(window, "drew left")
    assert pane.who.text() == "Reserve, earlier in this phase"
    window.page.show_pane("Players")


def test_a_marker_is_revealed_by_its_button_and_the_others_stay_put(window):
    shown(window, table := markers(1))
    pane = window.page.show_pane("Turn")
    click(pane, "Reveal 1")
    click(pane, "Reveal 1")
    assert table.log().count("Marker") == 1
    type_in(window, "undo")
    click(pane, "Reveal 1")
    assert table.log().splitlines()[-1].startswith("Marker 1")


@pytest.mark.parametrize("focus", ["pane.sheet", "pane_list"])
def test_space_is_next_wherever_a_click_has_left_the_focus(window, focus):
    shown(window, table := game())
    attrgetter(focus)(window.page).setFocus()
    for key in (Key.Key_Down, Key.Key_Down, Key.Key_Right, Key.Key_Space):
        press(key)
    assert now(table)[0] == "Action" and "Hits" not in table.log()


def test_space_is_next_after_a_refused_line(window):
    shown(window, table := game(), "xyzzy")
    press(Key.Key_Space)
    assert (now(table)[0], window.page.command_bar.text()) == ("Action", "")
