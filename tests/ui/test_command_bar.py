from PySide6.QtCore import Qt

from tests.ui.driving import press, start, type_in


def test_enter_does_nothing_on_a_tie_until_a_reading_is_chosen(window):
    page = start(window)
    type_in(window, "sink swiftsure")
    assert window.controller.session.entries == 0
    assert "could mean" in page.command_bar.suggestions.complaint
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Return):
        press(key)
    assert "Gravina loses Swiftsure" in page.prompt.said.text()
