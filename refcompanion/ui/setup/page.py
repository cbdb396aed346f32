"""The window's page for a new game."""

from contextlib import suppress

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from refcompanion.content.library import Library
from refcompanion.content.references import check_scenario
from refcompanion.content.scenarios import Scenario
from refcompanion.errors import BadInput
from refcompanion.ui.setup.form import BLANK, ScenarioForm
from refcompanion.ui.widgets.basic import button, column, frame, label, restyle, row


class SetupPage(QWidget):
    finished = Signal(object, object)  # the Scenario, and the Library that it draws on
    cancelled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.form, self.base = ScenarioForm(), QComboBox()
        self._bases = [(BLANK, Library())]
        for key in Library().paths(Scenario):
            with suppress(BadInput):
                self._bases.append(Library().scenario(key))
        self._bases = [base for base in self._bases if base[0].rostered]
        self.base.addItems(["A blank page", *(each.labelled_name for each, _ in self._bases[1:])])
        self.base.setAccessibleName("Start from")
        self.base.activated.connect(self._load)
        self.start = button("Start the game", self._finish, "main")
        heading = row(label("New game", "title"), None, label("Start from"), self.base, margin=12)
        buttons = row(None, button("Cancel", self.cancelled.emit), self.start)
        body = column((self.form, 1), buttons, margin=14)
        self.setLayout(column(frame(heading, "band"), (body, 1), spacing=0))
        self._load(0)

    def _load(self, place: int) -> None:
        self.form.load(*self._bases[place])
        self._as_loaded = self.form.grid.lines

    def check_nothing_entered(self) -> None:
        self.form.finish_typing()
        if self.form.grid.lines != self._as_loaded:
            raise BadInput(
                "The forces on New game are not saved. Start that game, or Cancel to give them up."
            )

    def _finish(self) -> None:
        self.form.finish_typing()
        try:
            check_scenario(scenario := self.form.scenario(), self.form.library)
            self.finished.emit(scenario, self.form.library)
        except BadInput as error:
            self.form.status.setText(str(error))
            restyle(self.form.status, "look", "error")
