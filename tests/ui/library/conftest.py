import pytest

from refcompanion.ui.library.window import open_library


@pytest.fixture
def library(window, qtbot):
    """The library's window, in front. Unsaved work does not hold up the end of a test."""
    shown = open_library(window)
    qtbot.waitUntil(shown.isActiveWindow)
    yield shown
    shown.editor = None
