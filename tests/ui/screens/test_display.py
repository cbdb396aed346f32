import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from refcompanion.engine.audience import REFEREE, Viewer
from refcompanion.ui.screens.board import Board
from refcompanion.ui.screens.display import Projector, open_display
from refcompanion.ui.screens.look import open_private_look
from tests.ui.driving import start, type_in


@pytest.fixture
def display(window):
    start(window)
    return opened(window)


def opened(window):
    display = open_display(window)
    window.activateWindow()
    QTest.qWaitForWindowActive(window)
    return display


def words(display):
    pages = display.laid_out.pages
    strips = (strip for page in pages for column in page for strip in column)
    return " ".join(f"{strip.words} {strip.aside}" for strip in strips)


def test_it_follows_the_game(window, display, qtbot):
    for line in ("end turn", "double victory", "play devastating victory", "3d6"):
        type_in(window, line)
    qtbot.waitUntil(lambda: bool(display.board.rolls))
    assert display.board.standing == "Turn 2"
    assert len(display.board.rolls[0].dice) == 3
    assert words(display).startswith("In effect  Victory")
    assert "Devastating Shot" in words(display)


def test_it_shows_the_same_whatever_the_secrets_and_whoever_is_looking(window):
    pictures = []
    for seed in (1, 2):
        start(window, seed=seed)
        window.desk.uncover(True)
        type_in(window, f"secret note {seed}")
        type_in(window, "secret roll d100")
        display = opened(window)
        pictures.append((display.board, display.grab().toImage()))
    assert pictures[0] == pictures[1]


@pytest.mark.parametrize("viewer", [REFEREE, Viewer(player="nelson"), Viewer(sees_all=True)])
def test_it_takes_no_other_view(window, display, viewer):
    with pytest.raises(ValueError, match="table display"):
        display.show_board(Board(window.desk.session.view(viewer), ()))


def test_the_reveal_names_the_winner_and_turns_through_every_order(window, display, qtbot):
    for line in ("award british 100 glory", "finish", "reveal every"):
        type_in(window, line)
    qtbot.waitUntil(lambda: display.board.view.secrets_out)
    assert display.board.standing == "Victory: British"
    assert words(display).startswith("Score")
    for order in window.desk.session.view(REFEREE).sections["objectives"].notices:
        assert order.title in words(display)
    first = display.grab().toImage()
    QTest.keyClick(display, Qt.Key.Key_Right)
    assert display.grab().toImage() != first
    type_in(window, "secret note nothing that changes a section")
    open_display(window)
    assert display.page == 1


def test_the_longest_text_is_paged_and_none_is_lost(window, display):
    type_in(window, "award british 1 " + "far " * 990)
    type_in(window, "finish")
    open_display(window)
    assert words(display).count("far") == 990
    assert len(display.laid_out.pages) > 2


def test_it_leaves_full_screen_when_its_screen_goes_and_returns_with_it(window, display):
    app, screen = QGuiApplication.instance(), QGuiApplication.primaryScreen()
    projector = window.desk.findChild(Projector)
    assert not display.isFullScreen()
    for _ in range(2):
        projector._screen_added(screen)
        assert display.isFullScreen()
        projector._screen_removed(screen)
        app.processEvents()
        assert display.isVisible()
        assert not display.isFullScreen()


def test_it_stays_up_for_a_private_look_and_closes_with_the_game(window, display):
    assert open_display(window) is display
    open_private_look(window)
    assert display.isVisible()
    window.show_start()
    assert not display.isVisible()
