"""An operation in the real window, with the keys and clicks that a referee uses."""

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog

from refcompanion.engine.audience import REFEREE
from refcompanion.rules.operation.view import OperationView
from refcompanion.session import Session
from tests.rules.operation.playing import scenario
from tests.ui.driving import click, click_row, everything_in, press, start, type_in

SHIFT = Qt.KeyboardModifier.ShiftModifier


def begin(window, seed=1, path=None, **settings):
    window.play(Session.new(scenario(real_dice=False, **settings), path, seed))
    return window.page


def command(window, player):
    return window.controller.session.view(REFEREE).of(OperationView).commands[player]


def texts(rows):
    return [rows.model().index(n, 0).data() for n in range(rows.model().rowCount())]


def buying_for_italy(window):
    page = start(window, "new-operation")
    type_in(window, "add nation italy")
    type_in(window, "add nation greece")
    pane = page.show_pane("Buying")
    click(pane, "Italy")
    return pane


def test_a_click_buys_a_ship_and_the_advice_follows(window):
    pane = buying_for_italy(window)
    click_row(pane.offered, "Dante Alighieri")
    click_row(pane.offered, "Impetuoso")
    assert "One more destroyer needed" in pane.advice.text()
    assert "In all ✓ 60 (at most 300)" in pane.gauges.accessibleDescription()
    assert not any("Dante" in text for text in texts(pane.offered))
    type_in(window, "form fleet italy reserve 2")
    click_row(pane.offered, "Roma")
    assert "Reserve 2 is 11 points short" in pane.advice.text()
    click_row(pane.bought, "Dante")
    click(pane, "Put back")
    assert [fleet.points for fleet in command(window, "italy").fleets] == [4, 34]
    press(Qt.Key.Key_Escape)
    assert not any("Roma" in text or "short" in text for text in everything_in(window))


def test_a_fleet_goes_to_a_file_and_comes_back(window, tmp_path, monkeypatch):
    chosen = str(tmp_path / "italy.fleet"), ""
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: chosen)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: chosen)
    pane = buying_for_italy(window)
    click(pane, "Save a file")
    assert "nothing to save" in window.page.prompt.error.text()
    click(pane, "Suggest a legal fleet")
    saved = texts(pane.bought)
    click(pane, "Save a file")
    type_in(window, "undo")
    assert texts(pane.bought) == []
    click(pane, "Load a file")
    assert texts(pane.bought) == saved != []


def test_a_fleet_file_gets_its_suffix_and_loads_when_dropped(window, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "mine"), ""))
    pane = buying_for_italy(window)
    click(pane, "Suggest a legal fleet")
    saved = texts(pane.bought)
    click(pane, "Save a file")
    type_in(window, "undo")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "mine.fleet")])
    how = Qt.DropAction.CopyAction, data, Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    pane.dropEvent(QDropEvent(QPointF(), *how))
    assert texts(pane.bought) == saved


def test_f5_begins_the_operation_and_shift_f5_jumps(window):
    page = begin(window, ready=False)
    assert page.pane.title == "Terms"
    press(Qt.Key.Key_F5)
    assert (page.pane.title, window.controller.view.turn) == ("Operation", 1)
    press(Qt.Key.Key_F5)
    press(Qt.Key.Key_F5, SHIFT)
    assert window.controller.view.turn == 7
    assert page.pane.timeline.accessibleDescription() == "Day 2 of 15"


def test_one_players_secrets_are_not_labelled_as_everyones_are(window):
    pane = begin(window).show_pane("Fleets")
    window.controller.peek("red")
    assert pane.whose.intro.text() == "Secrets of"
    window.controller.uncover(True)
    assert pane.whose.intro.text().startswith("All secrets show")


def test_each_mission_takes_one_click(window, qtbot):
    pane = begin(window).show_pane("Fleets")
    press(Qt.Key.Key_1, Qt.KeyboardModifier.AltModifier)
    qtbot.waitUntil(lambda: pane.whose.player == "red")
    for mission in ("Bombard", "Raid", "Raid", "Raid"):
        click(pane.orders, mission)
    assert "two raiders at most" in window.page.prompt.error.text()
    click(pane.orders, "Escort")
    missions = [fleet.mission for fleet in command(window, "red").fleets]
    assert missions[:5] == ["Bombard", "Raid", "Raid", "Escort", ""]


def test_a_judgement_takes_one_click(window):
    begin(window, ready=False)
    type_in(window, "state victory condition red first 25 Hold the strait")
    press(Qt.Key.Key_F5)
    pane = window.page.show_pane("Fleets")
    click(pane, "Red")
    assert "Condition met by Red" in pane.question.text()
    click(pane.verdicts, "Yes")
    assert any("25 points" in text for text in texts(pane.briefing))
    assert not pane.question.isVisible()


def test_the_window_holds_no_secret_of_another_player(window):
    def walk(seed):
        page, seen = start(window, "mediterranean", seed), []
        click(page.show_pane("Fleets"), "Italy")
        press(Qt.Key.Key_Escape)
        type_in(window, "jump")
        for title in ("Operation", "Fleets", "Objectives", "Events", "Score", "Players"):
            page.show_pane(title)
            seen.append([text for text in everything_in(window) if not text.startswith("Saved")])
        return seen

    assert walk(1) == walk(2)


def test_a_game_goes_on_across_a_restart_to_its_reveal(window, tmp_path):
    path = tmp_path / "night.refgame"
    begin(window, path=path)
    type_in(window, "blockade red blue port A")
    press(Qt.Key.Key_F5, SHIFT)
    type_in(window, "sink blue queen")
    window.show_start()

    window.open_game(path)
    page = window.page
    press(Qt.Key.Key_F5)
    click_row(page.pane.deeds, "Red blockades")
    click(page.pane, "Stop it")
    assert "7 turns counted." in texts(page.pane.deeds)[1]
    type_in(window, "finish the game")
    assert page.pane.title == "The end"
    for _ in range(20):
        press(Qt.Key.Key_F5)
    assert page.pane.picture.accessibleDescription().startswith("Victory to Red; 1. Red")
    assert not page.pane.grab().isNull()
