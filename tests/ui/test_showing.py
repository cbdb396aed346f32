"""What the window makes of a result, the log, the tables, the menus and a first game."""

from itertools import pairwise

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QMenu

from benchmarks.legibility import photograph
from refcompanion import dice
from refcompanion.content.library import Library
from refcompanion.content.scenarios import Scenario
from refcompanion.ui import settings, theme
from refcompanion.ui.commands import OFFERS
from refcompanion.ui.outcome import things
from refcompanion.ui.tips import Tips
from refcompanion.ui.widgets.basic import label
from refcompanion.ui.widgets.lines import handfuls
from tests.ui.driving import click, click_row, everything_in, press, start, type_in, type_keys


@pytest.fixture
def laptop(window):
    window.resize(1366, 700)
    yield window
    settings.put("type-size", theme.DEFAULT_SIZE)
    theme.apply()


def menu_of(window, words):
    """Clicks a line of the log, and returns what it offers."""
    click_row(window.page.log.lines, words)
    menu = window.page.log.menu
    menu.close()
    return {action.text(): action for action in menu.actions() if action.text()}


def items(menu):
    for action in menu.actions():
        if isinstance(submenu := action.menu(), QMenu):
            yield from items(submenu)
        elif action.text():
            yield action.text()


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ("2d6+1 = 3 4", "8"),
        ("2d6>=7 = 3 4", "Passed"),
        ("4d6 4+ = 1 4 5 6", "3 successes"),
        ("shoot victory = 7", "7"),
        ("roll on senior officer = 10", "Killed"),
    ],
)
def test_every_roll_leads_with_its_result(window, line, result):
    prompt = start(window).prompt
    type_in(window, line)
    assert prompt.said.results() == [result]


def test_many_dice_are_counted_by_face_with_hits_apart_from_saves():
    roll = dice.total_faces(dice.parse("9d6 4+ then 5+"), (6, 1, 4, 6, 1, 1, 2, 6, 3, 5, 2, 2, 5))
    shown = [[(f.value, f.counts, n) for f, n in each] for each in handfuls(roll.dice)]
    assert shown == [
        [(6, True, 3), (4, True, 1), (3, False, 1), (2, False, 1), (1, False, 3)],
        [(5, True, 2), (2, False, 2)],
    ]


def test_six_events_are_six_things_and_all_in_sight(laptop):
    page = start(laptop)
    laptop.controller.uncover(True)
    type_in(laptop, "roll events")
    shown = things(laptop.controller.session.latest(laptop.controller.viewer))
    names = [player.name for player in laptop.controller.view.players.values()]
    assert [line.cause for line, _ in shown] == [f"{name}'s event" for name in names]
    assert photograph(laptop)[1] == []
    assert not page.prompt.said.verticalScrollBar().maximum()
    assert page.prompt.change.isHidden()


def test_the_log_reads_downwards_and_keeps_its_end_in_sight(window):
    panel = start(window).log
    for number in range(30):
        type_in(window, f"note number {number}")
    assert [line.text for _, line in panel.model.rows[-2:]] == ["number 28", "number 29"]
    bar = panel.lines.verticalScrollBar()
    assert bar.value() == bar.maximum() > 0
    assert panel.undoes.text() == "Undo takes back: number 29"


def test_undo_names_no_secret_to_a_covered_window(window):
    panel = start(window).log
    type_in(window, "secret note the powder is damp")
    assert "not shown" in panel.undoes.text()
    assert not [text for text in everything_in(window) if "powder" in text]


def test_a_line_leads_to_its_own_unit_among_namesakes(window):
    start(window)
    type_in(window, "hull neptune centre +2")
    menu_of(window, "Hull +2")["Go to Neptune (Centre)"].trigger()
    pane = window.page.pane
    assert (pane.title, pane.sheet.current().player) == ("Forces", "villeneuve")


def test_an_old_loss_is_struck_out_from_its_line(window):
    start(window)
    for line in ("sink redoutable", "sink bucentaure", "end turn"):
        type_in(window, line)
    offered = menu_of(window, "loses Redoutable")
    assert "Undo this" not in offered
    offered["Strike out a loss…"].trigger()
    press(Qt.Key.Key_Return)
    assert [loss.name for loss in window.controller.view.losses] == ["Bucentaure"]


def test_the_last_line_can_be_undone_and_any_annotated(window):
    start(window)
    type_in(window, "note fog")
    type_in(window, "end turn")
    menu_of(window, "Turn 1 ends")["Undo this"].trigger()
    assert window.controller.view.turn == 1
    menu_of(window, "fog")["Write a correction…"].trigger()
    QApplication.processEvents()
    window.activateWindow()
    window.page.take_focus()
    type_keys("mist")
    press(Qt.Key.Key_Return)
    assert window.page.prompt.said.text() == 'A correction to "fog": mist'


def test_tables_follows_what_is_rolled_or_taken_in(window):
    page = start(window)
    type_in(window, "roll on senior officer = 10")
    pane = page.show_pane("Tables")
    assert pane.choice.currentText().startswith("Senior officer")
    assert "Killed" in pane.rows.notice().title
    click(pane, "Take in a table")
    combo = page.prompt.form.inputs["item"]
    combo.setCurrentIndex(combo.findText("Steam", Qt.MatchFlag.MatchStartsWith))
    click(page.prompt, "OK")
    assert pane.choice.currentText().startswith("Steam-era events")


def test_tables_does_not_go_on_showing_a_secret_roll(window):
    pane = start(window).show_pane("Tables")
    first = pane.choice.currentText()
    window.controller.uncover(True)
    type_in(window, "roll events nelson")
    assert pane.choice.currentText() != first and pane.rows.notice()
    window.controller.uncover(False)
    assert (pane.choice.currentText(), pane.rows.notice()) == (first, None)


def test_a_formula_and_its_label_open_on_request(window):
    pane = start(window).show_pane("Score")
    type_in(window, "sink redoutable")
    assert not [text for text in everything_in(pane) if "corrected" in text.lower() or "²" in text]
    click_row(pane.notices, "Lost 0 of")
    assert [text for text in everything_in(pane) if "Corrected:" in text and "²" in text]


@pytest.mark.parametrize("scenario", ["trafalgar", "mediterranean"])
def test_the_menus_fit_a_small_screen_and_lose_nothing(laptop, scenario):
    start(laptop, scenario)
    laptop.controller.uncover(True)
    for title, groups in OFFERS.items():
        menu = laptop.menus.menus[title]
        menu.aboutToShow.emit()
        assert max(m.sizeHint().height() for m in (menu, *menu.findChildren(QMenu))) <= 700
        offers = [offer for offer in laptop.controller.view.offers if offer.group in groups]
        assert len(list(items(menu))) == len(offers)


def test_mission_buttons_stay_put_from_fleet_to_fleet(laptop):
    pane = start(laptop, "mediterranean").show_pane("Fleets")
    click(pane, "Italy")
    places = []
    for _ in range(3):
        QApplication.processEvents()
        places.append([(b.text(), b.mapTo(laptop, QPoint())) for b in pane.orders.buttons[:8]])
        click(pane.orders, "Intercept")
    assert all(before == after for before, after in pairwise(places))


@pytest.mark.parametrize("size", [15, 21])
def test_a_hand_can_be_read_and_a_form_reached_on_a_laptop(laptop, size):
    settings.put("type-size", size)
    theme.apply()
    page = start(laptop)
    page.show_pane("Cards")
    laptop.controller.peek("nelson")
    assert photograph(laptop)[1] == []
    laptop.controller.end_peek()
    laptop.controller.begin(laptop.controller.view.offer("basics.correct-ship"))
    assert photograph(page.prompt)[1] == []


def test_the_check_of_pictures_finds_what_is_small_or_clipped(qtbot):
    qtbot.addWidget(top := label())
    small, long = label("tiny"), label("far too long for its box")
    small.setStyleSheet("font-size: 9px")
    for each in (small, long):
        each.setParent(top)
    long.setFixedWidth(30)
    top.resize(200, 60)
    top.show()
    assert photograph(top)[1] == ['clipped: "far too long for its box"', 'small (9 px): "tiny"']


def test_the_start_screen_has_every_scenario_and_says_house_once(laptop):
    page = laptop.pages.currentWidget()
    assert set(page.tiles) == set(Library().paths(Scenario))
    assert sum("house" in text for text in everything_in(page) if not text.startswith("<qt>")) == 1
    assert photograph(laptop)[1] == []


def test_a_first_game_points_out_three_things_and_a_second_none(window):
    def showing():
        QApplication.processEvents()
        return [tips.title.text() for tips in window.findChildren(Tips) if tips.isVisible()]

    click(window, "Trafalgar")
    assert showing() == ["Just type"]
    type_keys("d6")
    assert showing() == []
    press(Qt.Key.Key_Return)
    assert showing() == ["Secrets stay covered"]
    click(window, "Next tip")
    assert showing() == ["Nothing is lost"]
    click(window, "Got it")
    window.show_start()
    click(window, "Crossroads")
    assert showing() == []


def test_an_outcome_keeps_its_height_when_a_scroll_bar_beside_it_goes(window):
    """If it did not, the bar would come back, and so on until the stack ran out."""
    page = start(window, "lake-us")
    click(page.prompt, "Practice set")
    said, heights = page.prompt.said, set()
    bar = said.verticalScrollBar().sizeHint().width()
    for width in range(1300, 500, -bar):
        said.resize(width, said.height())
        heights.add(height := said.sizeHint().height())
        said.resize(width + bar, said.height())
        assert said.sizeHint().height() == height
    assert len(heights) > 1
