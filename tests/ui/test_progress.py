import threading

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from refcompanion.errors import BadInput
from refcompanion.progress import Cancelled, watched
from refcompanion.ui.widgets import progress
from tests.ui.driving import click


@pytest.fixture
def cancel_when_shown(window, monkeypatch):
    monkeypatch.setattr(progress, "PATIENCE", 0)
    timer = QTimer(window, interval=1)

    def cancel():
        if any(box.isVisible() for box in window.findChildren(progress.ProgressBox)):
            timer.stop()
            click(window, "Cancel")

    timer.timeout.connect(cancel)
    timer.start()


@pytest.mark.parametrize("run", [progress.patiently, progress.apart])
def test_work_gives_its_result_or_its_error(window, run):
    assert run(window, "Adding", lambda: sum(watched(range(10)))) == 45

    def refuse():
        raise BadInput("No.")

    with pytest.raises(BadInput, match="No"):
        run(window, "Refusing", refuse)


@pytest.mark.parametrize("run", [progress.patiently, progress.apart])
def test_endless_work_can_be_cancelled(window, cancel_when_shown, run):
    with pytest.raises(Cancelled):
        run(window, "Counting", lambda: sum(watched(range(10**15))))


def test_work_apart_can_be_cancelled_while_it_is_stuck(window, cancel_when_shown):
    release = threading.Event()
    with pytest.raises(Cancelled):
        progress.apart(window, "Waiting", release.wait)
    release.set()


def test_the_keyboard_comes_back_when_the_box_goes(window, cancel_when_shown):
    focused, release = QApplication.focusWidget(), threading.Event()
    assert focused
    with pytest.raises(Cancelled):
        progress.apart(window, "Waiting", release.wait)
    release.set()
    QApplication.processEvents()
    assert QApplication.focusWidget() is focused
