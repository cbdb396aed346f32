"""A button for each player, which shows a covered referee that player's secrets."""

from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from refcompanion.engine.view import View
from refcompanion.ui.desk import Desk
from refcompanion.ui.widgets.basic import button, clear, label
from refcompanion.ui.widgets.flow import Flow


class PeekRow(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._names: dict[str, str] = {}
        self.buttons: dict[str, QPushButton] = {}
        self._flow = Flow()
        self.setLayout(self._flow)

    def refresh(self, view: View) -> None:
        covered = view.viewer.referee and not view.viewer.sees_all and not view.solo
        names = {player.id: player.name for player in view.players.values() if covered}
        if names != self._names:
            clear(self._flow)
            self._names = names
            self.buttons = {
                key: button(name, partial(self._toggle, key)) for key, name in names.items()
            }
            intro = label("Look at the secrets of", "faint")
            intro.setMinimumHeight(intro.fontMetrics().height() + 14)
            for widget in (intro, *self.buttons.values()) if names else ():
                self._flow.addWidget(widget)
        for key, each in self.buttons.items():
            each.setCheckable(True)
            each.setChecked(key in view.viewer.uncovered)

    def _toggle(self, player: str) -> None:
        if player in self._desk.viewer.uncovered:
            self._desk.end_peek()
        else:
            self._desk.peek(player)
