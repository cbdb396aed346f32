import pytest

from refcompanion.ui.library.window import open_library
from tests.ui.library.using import to_front


@pytest.fixture
def library(window, qtbot):
    """The library's window, in front. Unsaved work does not hold up the end of a test."""
    shown = to_front(qtbot, open_library(window))
    yield shown
    shown.editor = None
