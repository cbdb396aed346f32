"""Chooses the one player whose secrets a pane shows."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from refcompanion.engine.view import View
from refcompanion.ui.controller import Controller
from refcompanion.ui.widgets.basic import button, clear, keyed, label, set_tip
from refcompanion.ui.widgets.flow import Flow


class Whose(QWidget):
    """A button for each player. For a covered referee, pressing one uncovers that player alone."""

    chosen = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.player = ""
        self._controller = controller
        self._names: dict[str, str] = {}
        self._buttons: dict[str, QPushButton] = {}
        self._flow, self.intro = Flow(), label()
        self.setLayout(self._flow)

    def refresh(self, view: View) -> None:
        viewer, players = view.viewer, view.players.values()
        names = {p.id: p.name for p in players if viewer.referee or viewer.sees(p.id)}
        if names != self._names:
            clear(self._flow)
            self._names = names
            self._buttons = {key: button(names[key], partial(self._press, key)) for key in names}
            self.intro = label(look="faint")
            self.intro.setMinimumHeight(self.intro.fontMetrics().height() + 14)
            self._flow.addWidget(self.intro)
            self.intro.setVisible(bool(names))
            for number, each in enumerate(self._buttons.values(), 1):
                each.setCheckable(True)
                each.setShortcut(f"Alt+{number}")
                set_tip(each, keyed(f"Alt+{number}"))
                self._flow.addWidget(each)
        # A referee must not take the whole game for one player's share, and turn the screen round.
        every = viewer.referee and viewer.sees_all and not view.secrets_out
        self.intro.setText("All secrets show. Look at" if every else "Secrets of")
        if not (self.player in names and viewer.sees(self.player)):
            self.player = next(filter(viewer.sees, names), "")
        for key, each in self._buttons.items():
            each.setChecked(key == self.player)

    def _press(self, player: str) -> None:
        self.player = player
        if player in self._controller.viewer.uncovered:
            self._controller.end_peek()
        elif self._controller.view.viewer.sees(player):
            self.chosen.emit()
        else:
            self._controller.peek(player)


def covered_hint(view: View) -> str:
    if view.viewer.referee:
        return keyed(
            "Click a player, or press Alt+1, Alt+2…, to see their secrets. Esc covers them."
        )
    return f"Each {view.words.force} is a secret of its own player."
