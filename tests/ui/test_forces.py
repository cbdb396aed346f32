"""The Forces pane, by clicks and keys."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from refcompanion.drawing.lettering import width_of
from refcompanion.drawing.tracks import BOX
from tests.rules import land
from tests.ui.driving import at_rest, click, everything_in, press, start, type_in

Key = Qt.Key


def play(window, table):
    window.resize(1366, 730)
    window.play(table.session)
    QApplication.processEvents()
    return window.page.pane


@pytest.fixture
def table():
    return land.game()


@pytest.fixture
def pane(window, table, qtmodeltester):
    shown = play(window, table)
    qtmodeltester.check(shown.sheet.lanes)
    return shown


def click_on(pane, name, track="", ems=0.4):
    """On a line's name, or so far into one of its tracks."""
    sheet = pane.sheet
    line = next(line for lane in sheet.lanes.lanes for line in lane if line.name == name)
    left = next((cell.left for cell in sheet.tracks_of(line) if cell.id == track), 0)
    rect = sheet.visualRect(sheet.lanes.find(line.key))
    place = QPoint(rect.left() + round(left + ems * sheet.ruling.pen.em), rect.center().y())
    QTest.mouseClick(sheet.viewport(), Qt.MouseButton.LeftButton, pos=place)
    QApplication.processEvents()


def hits(table, name):
    return land.unit(table, name)["tracks"]["hits"]


def titles(window):
    return [pane.title for pane in window.page.pane_list.rows.rows]


def test_it_comes_first_unless_there_are_cards_and_only_with_records(window, pane):
    assert titles(window)[0] == "Forces"
    start(window)
    assert titles(window)[:2] == ["Cards", "Forces"]
    start(window, "new-operation")
    assert "Forces" not in titles(window)


def test_a_click_ticks_up_to_a_box_and_another_rubs_it_out(pane, table):
    click_on(pane, "Guard", "hits")
    assert hits(table, "Guard") == 1
    click_on(pane, "Guard", "hits", 3.4 * BOX)
    assert hits(table, "Guard") == 4
    click_on(pane, "Guard", "hits", 3.4 * BOX)
    assert hits(table, "Guard") == 3
    assert pane.panel.isHidden()
    click_on(pane, "Red", "resolve", 1.4 * BOX)
    assert table.log().endswith("Red: Resolve -2, now 3.")


def test_it_all_works_from_the_keyboard(window, pane, table):
    pane.sheet.setFocus()
    for key in (Key.Key_Down, Key.Key_Down, Key.Key_Right, Key.Key_Return, Key.Key_Plus):
        press(key)
    assert hits(table, "Fusiliers") == 2
    for key in (Key.Key_Backspace, Key.Key_Left, Key.Key_Return):
        press(key)
    assert hits(table, "Fusiliers") == 1
    assert pane.panel.title.text() == "Fusiliers"
    pane.panel.states["cover"].setFocus()
    press(Key.Key_Space)
    assert land.unit(table, "Fusiliers")["states"] == ["cover"]
    assert QApplication.focusWidget() is pane.panel.states["cover"]
    press(Key.Key_Escape)
    assert pane.panel.isHidden()
    pane.dials["breeze"].setFocus()
    press(Key.Key_Left)
    assert table.log().endswith("Breeze now W.")


def test_the_rose_is_set_by_a_click(pane, table):
    dial = pane.dials["breeze"]
    foot = QPoint(dial.height() // 2, dial.height() - 5)
    QTest.mouseClick(dial, Qt.MouseButton.LeftButton, pos=foot)
    assert table.log().endswith("Breeze now S.")


def test_a_unit_shows_her_history_and_what_is_in_effect(window, pane):
    for line in ("volley fusiliers at guard = 6 5", "remark guard holds the mill", "hits militia"):
        type_in(window, line)
    click_on(pane, "Guard")
    assert pane.panel.effects.text() == "Shaken: melee -1 · “holds the mill” (turn 1)"
    history = [line.text for _, line in pane.panel.history.rows.rows]
    assert len(history) == 4
    assert history[-1].startswith("Fusiliers at Guard")


def test_a_test_is_begun_from_a_unit_and_aimed_by_a_click(window, pane, table):
    click_on(pane, "Fusiliers")
    click(pane, "Volley")
    click_on(pane, "Guard", "hits")
    window.page.prompt.form.inputs["real dice"].setText("4 4")
    window.page.prompt.form.submitted.emit()
    assert hits(table, "Guard") == 1
    assert not pane.sheet.picking


def test_a_lost_unit_is_brought_back(window, pane, table):
    type_in(window, "lose militia")
    click_on(pane, "Militia")
    click(pane, "Bring back")
    window.page.prompt.form.submitted.emit()
    assert not land.unit(table, "Militia")["lost"]


def test_a_player_cannot_mark_the_enemy(window, pane, table):
    window.controller.look_as(table.session.viewer("Red"))
    click_on(pane, "Guard", "hits")
    assert hits(table, "Guard") == 0
    assert "Guard is not yours to mark" in window.page.prompt.error.text()


def test_a_covered_track_is_uncovered_by_a_click_and_not_marked(window, pane, table):
    click_on(pane, "Guard", "powder")
    assert land.unit(table, "Guard")["tracks"]["powder"] == 4
    assert pane.sheet.current().sheet.tracks["powder"].value == 4
    window.controller.end_peek()
    assert "powder" not in pane.sheet.current().sheet.tracks


def test_sixty_ships_fit_a_laptop_and_keep_their_places(window):
    window.resize(1366, 730)
    sheet = start(window).show_pane("Forces").sheet
    QApplication.processEvents()
    assert sheet.horizontalScrollBar().maximum() == 0
    assert sheet.verticalScrollBar().maximum() <= 3 * sheet.rowHeight(0)
    window.resize(1100, 600)
    QApplication.processEvents()
    sheet.choose("ship:collingwood-mars")
    sheet.verticalScrollBar().setValue(90)
    for line in ("hull victory +2", "add a ship pickle to weather", "undo"):
        type_in(window, line)
        assert not window.page.prompt.error.text()
        assert (sheet.current().name, sheet.verticalScrollBar().value()) == ("Mars", 90)


def test_secret_records_leave_no_trace_in_a_covered_window(window):
    seen = []
    for table in (land.with_secrets(0, 3, "wavers"), land.with_secrets(3, 11, "is steady")):
        pane = play(window, table)
        window.controller.uncover(True)
        click_on(pane, "Guard")
        assert "(secret)" in pane.panel.effects.text()
        window.controller.uncover(False)
        click(pane, "Morale")
        pane.sheet.setFocus()
        QApplication.processEvents()
        seen.append((at_rest(pane), everything_in(pane), everything_in(window.page.prompt)))
    assert seen[0] == seen[1]


def test_a_long_name_is_whole_where_there_is_room(window):
    name = "London Trained Band Musketeers"
    table = land.game('"Militia"', f'"{name}"')
    sheet = play(window, table).sheet
    assert width_of(name, sheet.ruling.pen.style()) < sheet.ruling.names
    assert sheet.ruling.width <= sheet.viewport().width()
    click_on(window.page.pane, name, "hits")
    assert hits(table, name) == 1


def test_a_sheet_with_no_lines_reports_no_change(pane, table):
    changes = []
    pane.sheet.lanes.show([[]])
    pane.sheet.lanes.dataChanged.connect(lambda *cells: changes.append(cells))
    pane.sheet.lanes.show([[]])
    assert changes == []
