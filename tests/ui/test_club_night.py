"""An evening's play, through the real window."""

import shutil
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel

from refcompanion.rules.chance_cards.view import CardsView
from refcompanion.ui import app, saving, settings, theme
from refcompanion.ui.window import MainWindow
from tests.ui.driving import click, click_row, everything_in, press, start, type_in, type_keys

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier


def log(window):
    """The newest first."""
    return [line.text for _, line in window.page.log.model.rows][::-1]


def hand(window):
    model = window.page.pane.hand.model()
    return [model.index(n).data() for n in range(model.rowCount())]


def test_trafalgar_is_one_click_away_and_continues_after_a_restart(window):
    click(window, "Trafalgar")
    assert window.page.pane.title == "Briefing"
    window.page.pane_list.choose(0)
    assert hand(window) == ["A card, face down"] * 6
    type_keys("note first blood")
    press(Key.Key_Return)
    press(Key.Key_F5)
    window.show_start()
    click(window, "Continue Trafalgar")
    assert log(window)[:2] == ["Turn 1 ends.", "first blood"]
    press(Key.Key_Z, CTRL)
    assert window.controller.view.turn == 1


def test_a_card_is_played_in_three_clicks_and_the_hand_is_covered_again(window):
    pane = start(window).pane
    click_row(pane.squadrons, "Weather column")
    name = next(text for text in hand(window) if "ship" in text or "miss" in text).split(".")[0]
    click_row(pane.hand, name)
    click(window.page.prompt, "Victory")
    assert log(window)[0] == f"Weather column plays {name} on Victory."
    assert hand(window) == ["A card, face down"] * 5


def test_a_refused_card_is_overruled_and_its_shot_resolved_from_the_keyboard(window):
    page = start(window)
    type_in(window, "transfer long range weather hand deck")
    type_keys("long vic")
    assert "Victory" in str(page.command_bar.suggestions.current())
    press(Key.Key_Return)
    assert "does not hold" in page.prompt.error.text()
    press(Key.Key_Return, CTRL)
    type_in(window, "!deva vic")
    type_in(window, "shoot vic = 8")
    assert page.prompt.title.text() == "What did the shot from Victory do?"
    press(Key.Key_2)
    press(Key.Key_Return)
    assert "Critical damage" in "".join(log(window)[:2])
    assert window.controller.view.of(CardsView).in_effect == ()
    assert page.command_bar.hasFocus()


def test_a_form_takes_a_few_letters_and_keeps_them_after_an_error(window):
    page = start(window)
    click(page.pane, "Shoot")
    form = page.prompt.form
    form.inputs["target"].setEditText("swift")
    form.inputs["real dice"].setText("9")
    click(form, "OK")
    assert "could mean" in page.prompt.error.text() and form.inputs["real dice"].text() == "9"
    form.inputs["target"].setEditText("swift obs")
    click(form, "OK")
    assert log(window)[0] == "Swiftsure (Observation), gunnery: d10 = 9."


def test_an_objective_is_read_and_scored_with_the_mouse(window):
    start(window)
    type_in(window, "give objective nelson prize money")
    pane = window.page.show_pane("Objectives")
    click_row(pane.notices, "Nelson")
    click_row(pane.notices, "Prize money")
    click(pane, "Record prizes")
    press(Key.Key_Return)
    assert "+12 so far" in pane.notices.notice().aside
    press(Key.Key_Escape)
    assert "Prize money" not in "".join(everything_in(window))
    assert pane.notices.notice().title == "Nelson", "so Enter cannot open another's orders"


def test_a_tables_odds_follow_the_modifiers_ticked(window):
    start(window)
    pane = window.page.show_pane("Tables")
    assert pane.rows.rows.rows[-3].aside.startswith("1/36")  # 12 or more on 2d6
    click(pane, "Falling glass")
    assert pane.rows.rows.rows[-3].aside.startswith("1/6")  # 10 or more
    pane.form.inputs["real dice"].setText("5 5")
    click(pane.form, "Roll")
    assert "+2 Falling glass = 12. A squall" in log(window)[0]


def test_the_dice_pane_rolls_and_shows_the_odds(window):
    start(window, "open-table")
    pane = window.page.show_pane("Dice")
    pane.faces.setText("6 5")
    click(pane, "Roll")
    assert pane.chart.reading() == "Exactly 11: 1/18 (5.6%).   11 or more: 1/12 (8.3%)."
    assert window.page.prompt.said.text().endswith("(typed dice)")


def test_the_log_is_searched_filtered_and_scrolled_back(window, qtmodeltester):
    panel = start(window).log
    for number in range(60):
        window.controller.do(
            window.controller.view.offer("basics.note").action(text=f"note {number}")
        )
    assert len(log(window)) == 40
    QApplication.processEvents()
    panel.lines.scrollToTop()
    assert log(window)[-1] == "Trafalgar begins."
    qtmodeltester.check(panel.model)
    panel.search.setText("ALAVA")
    assert log(window) == ["Álava draws a primary objective in secret."]
    panel.search.setText("Fates")
    assert log(window) == []
    panel.search.setText("")
    for combo, choice in ((panel.player, "Gravina"), (panel.kind, "Card")):
        combo.setCurrentText(choice)
        combo.activated.emit(combo.currentIndex())
    assert log(window) == ["Observation is dealt 5 cards."]


@pytest.mark.parametrize("place", [0, 1], ids=["covered referee", "table"])
def test_the_swap_test_holds_for_every_widget_after_secrets_were_shown(window, place):
    def seen(seed):
        page = start(window, seed=seed)
        type_in(window, "roll events")
        press(Key.Key_F2)
        panes = [pane.title for pane in page.pane_list.rows.rows]
        for title in panes:
            page.show_pane(title)
        uncovered = everything_in(window)
        page.header.viewer.activated.emit(place)
        texts = everything_in(window)
        for title in panes:
            page.show_pane(title)
        return uncovered, [text for text in texts + everything_in(window) if "Saved" not in text]

    one, other = seen(1), seen(2)
    assert one[0] != other[0] and one[1] == other[1]


def test_users_text_is_never_markup(window):
    start(window)
    type_in(window, "rename trafalgar <h1>A & B</h1>")
    assert window.page.header.title.text() == "<h1>A & B</h1>"
    assert {each.textFormat() for each in window.findChildren(QLabel)} == {Qt.TextFormat.PlainText}
    assert "<h1>" not in window.page.header.undo.toolTip()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not remove an open file")
def test_a_pulled_stick_is_reported_and_the_action_is_made_after_saving_elsewhere(
    window, tmp_path, monkeypatch
):
    (tmp_path / "stick").mkdir()
    page = start(window, path=tmp_path / "stick" / "game")
    shutil.rmtree(tmp_path / "stick")
    type_in(window, "end turn")
    assert (page.saved.text(), window.controller.view.turn) == ("Cannot save", 1)
    monkeypatch.setattr(
        QFileDialog, "getSaveFileName", lambda *_, **__: (str(tmp_path / "safe"), "")
    )
    click(page.prompt, "Save elsewhere")
    assert (window.controller.session.path.name, window.controller.view.turn) == ("safe.refgame", 2)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not remove an open file")
def test_saving_elsewhere_from_the_menu_ends_the_alarm_and_names_the_new_file(
    window, tmp_path, monkeypatch
):
    page = start(window, path=tmp_path / "game.refgame")
    (tmp_path / "game.refgame").unlink()
    type_in(window, "end turn")
    monkeypatch.setattr(
        QFileDialog, "getSaveFileName", lambda *_, **__: (str(tmp_path / "safe"), "")
    )
    window.menus.actions["Save elsewhere…"].trigger()
    assert (window.windowTitle(), page.prompt.error.text()) == ("safe - refcompanion", "")
    assert page.saved.text().startswith("Saved")
    window.show_start()
    click(window, "Continue safe")


def test_a_ruined_game_is_recovered_from_the_start_screen(window, tmp_path):
    start(window, path=tmp_path / "game.refgame")
    type_in(window, "end turn")
    window.show_start()
    (tmp_path / "game.refgame").write_text("ruined")
    click(window, "Continue")
    click(window, "Try to recover")
    assert window.controller.view.turn == 2 and "from the backup" in window.error.text()
    assert window.error.property("look") != "error"


def test_the_log_is_exported_for_the_viewer_chosen(window, tmp_path, monkeypatch):
    start(window)
    chosen = str(tmp_path / "log"), "Spreadsheet (*.csv)"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: chosen)
    saving.export_log(window, window.controller, "Álava")
    text = (tmp_path / "log.csv").read_text(encoding="utf-8-sig")
    assert "Van is dealt 3 cards" in text and "Rear is dealt 4 cards" not in text


def test_a_fault_in_a_slot_is_shown_and_written_down(window, home, monkeypatch):
    start(window)
    monkeypatch.setattr(sys, "excepthook", app.reporter(window))
    monkeypatch.setattr(window.controller.session, "do", lambda *_: 1 / 0)
    click(window, "End turn")
    assert "ZeroDivisionError" in window.error.text()
    assert "Traceback" in (home / "faults.log").read_text()


@pytest.mark.parametrize(
    "stored", ["{", "[]", '{"theme": 3, "type-size": 900, "recent": [1], "window": "é"}']
)
def test_damaged_settings_never_stop_the_launch(qtbot, home, stored):
    home.mkdir()
    (home / "settings.json").write_text(stored, encoding="utf-8")
    qtbot.addWidget(window := MainWindow())
    window.show_start()
    assert QApplication.font().pixelSize() == theme.DEFAULT_SIZE


def test_type_size_and_theme_are_remembered(window):
    start(window)
    window.menus.actions["Larger type"].trigger()
    window.menus.actions["Dark"].trigger()
    assert (settings.get("type-size", 0), theme.colours()) == (theme.DEFAULT_SIZE + 1, theme.DARK)
    assert window.page.command_bar.font().pixelSize() == theme.DEFAULT_SIZE + 1


def test_a_screenshot_is_saved(run, qapp, tmp_path):
    run("new", "trafalgar", tmp_path / "game")
    assert run(tmp_path / "game", "--screenshot", tmp_path / "shot.png")[0] == 0
    assert (tmp_path / "shot.png").read_bytes().startswith(b"\x89PNG")


def test_in_a_short_pane_a_hand_that_is_uncovered_is_brought_into_sight(window, qtbot):
    pane = start(window).show_pane("Cards")
    pane.setFixedHeight(pane.font().pixelSize() * 18)
    window.controller.peek("nelson")
    qtbot.waitUntil(lambda: pane.hand.visibleRegion().boundingRect() == pane.hand.rect())


def double_click(window, button):
    QTest.mouseDClick(
        window.windowHandle(),
        Qt.MouseButton.LeftButton,
        pos=button.mapTo(window, button.rect().center()),
    )


def test_a_double_click_ends_one_turn_but_undoes_two(window):
    header = start(window).header
    double_click(window, header.end_turn)
    assert window.controller.view.turn == 2
    type_in(window, "end turn")
    double_click(window, header.undo)
    assert window.controller.view.turn == 1
