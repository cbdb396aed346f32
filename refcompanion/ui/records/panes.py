"""The Forces pane: the table's tracks, the roster sheet, and the unit that is chosen."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from attrs import evolve
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent

from refcompanion.engine.actions import Action, Offer
from refcompanion.engine.subjects import THE_TABLE, Subject
from refcompanion.engine.view import View
from refcompanion.errors import BadInput
from refcompanion.rules.records.lines import lines_of
from refcompanion.rules.records.view import RecordsView
from refcompanion.serialization import Value
from refcompanion.ui.controller import Controller
from refcompanion.ui.pane import Pane
from refcompanion.ui.widgets.basic import clear, column, label, row, show_if
from refcompanion.ui.widgets.flow import Flow

if TYPE_CHECKING:
    from refcompanion.ui.records.dials import DialButton

_HINT = "Click a box to mark it, or a name for its states, tests and history."
_AIMING = "Click the target."


class ForcesPane(Pane):
    title, order = "Forces", 25
    shows_units = True
    imports = "ships"

    def __init__(self, controller: Controller) -> None:
        # Every launch lists this pane, and few open at it.
        from refcompanion.ui.records.sheet import Sheet
        from refcompanion.ui.records.unit_panel import UnitPanel

        super().__init__(controller)
        self.sheet, self.panel = Sheet(), UnitPanel(controller, self._close)
        self.dials: dict[str, DialButton] = {}
        self.hint = label(_HINT, "faint", wrap=True)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._dials, self._open = Flow(), False
        self._acting = ""
        self._form: Offer | None = None
        self._filled: Mapping[str, Value] = {}
        self._top = top = row((self._dials, 0), (self.hint, 2))
        self.setLayout(column(top, (self.sheet, 1), self.panel, spacing=4))
        self.panel.hide()
        self.sheet.picked.connect(self._picked)
        self.sheet.marked.connect(self._mark)
        self.sheet.cover_pressed.connect(controller.peek)
        self.sheet.moved.connect(self._show_chosen)
        controller.form_wanted.connect(self._form_opened)
        controller.drafted.connect(self._drafted)

    @classmethod
    def wanted(cls, view: View) -> bool:
        return view.rules.keeps_records or view.of(RecordsView).has_remarks

    def refresh(self, view: View) -> None:
        readings = view.of(RecordsView).sheet(THE_TABLE).tracks
        if list(readings) != list(self.dials):
            from refcompanion.ui.records.dials import DialButton

            clear(self._dials)
            self._top.setStretch(0, 3 if readings else 0)
            self.dials = {key: DialButton(reading) for key, reading in readings.items()}
            for dial in self.dials.values():
                dial.marked.connect(partial(self._mark, THE_TABLE))
                self._dials.addWidget(dial)
        for key, dial in self.dials.items():
            dial.show_reading(readings[key])
        self.sheet.show_lines(view.rules, lines_of(view))
        if view.acting != self._acting:
            self._acting = view.acting
            if view.acting:
                self.sheet.choose(view.acting)
                self.sheet.scrollTo(self.sheet.currentIndex())
        self._show_chosen()

    def go_to(self, unit: Subject) -> None:
        self._open = True
        self.sheet.choose(unit.key)
        self._show_chosen()

    def _show_chosen(self) -> None:
        line = self.sheet.current()
        if line and self._open:
            self.panel.show_line(self.controller.view, line)
        else:
            self.panel.forget()
        show_if(self.panel, line and self._open and not self._form)

    def _mark(self, key: str, track: str, change: str) -> None:
        view = self.controller.view
        offer = view.offer("records.track", track=track)
        if offer and (key == THE_TABLE or any(f.option(key) for f in offer.all_fields)):
            who = {} if key == THE_TABLE else {"who": key}
            self.controller.do(offer.action(change=change, **who))
        else:
            fault = f"{view.subject(key).name} is not yours to mark. View as the referee (F4)."
            self.controller.failed.emit(BadInput(fault), None)

    def _picked(self, key: str) -> None:
        if not (self._form and self.sheet.picking):
            self._open = True
            self._show_chosen()
            return
        # A form lists the likely targets, and a click may name any.
        form, blank = self._form, "target" if self._filled.get("unit") else "unit"
        every = next((f for f in form.all_fields if f.name == blank), None)
        if every and (option := every.option(key)):
            fields = (
                evolve(f, options=(*f.options, option))
                if f.name == blank and not f.option(key)
                else f
                for f in form.fields
            )
            self.controller.begin(evolve(form, fields=tuple(fields)), {**self._filled, blank: key})

    def _form_opened(self, offer: Offer, values: Mapping[str, Value]) -> None:
        self._form, self._filled = offer, values
        self._follow_form()
        if self.sheet.picking and values.get("unit") and not values.get("target"):
            # Once the form has taken its room.
            QTimer.singleShot(0, self, partial(self._show_enemies, str(values["unit"])))

    def _show_enemies(self, unit: str) -> None:
        view = self.controller.view
        side = view.subject(unit).side
        units = (line for line in lines_of(view) if line.unit and not (line.gone or line.absent))
        enemies = [line.key for line in units if view.players[line.player].side != side]
        for key in (*enemies[-1:], *enemies[:1]):
            self.sheet.scrollTo(self.sheet.lanes.find(key))

    def _drafted(self, action: Action | None) -> None:
        if action:
            self._filled = action.args
        else:
            self._form = None
            self._follow_form()

    def _follow_form(self) -> None:
        """The panel makes way for a form, so that there is still a sheet to click on."""
        fields = self._form.fields if self._form and self._form.previewed else ()
        self.sheet.picking = any(field.name == "target" for field in fields)
        self.hint.setText(_AIMING if self.sheet.picking else _HINT)
        if self.isVisible():
            self._show_chosen()

    def _close(self) -> None:
        self._open = False
        self.sheet.setFocus()
        self._show_chosen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.panel.isVisible():
            self._close()
        else:
            event.ignore()


def _example(view: View) -> str:
    """A line that marks a track, in this game's own names."""
    track = next(
        (each for each in view.rules.tracks if each.on == "unit" and not each.values), None
    )
    units = (unit for f in view.commanded() if not f.secret for unit in f.ships)
    unit = next(units, None)
    return f"{track.name} {unit.name} {track.step:+}".lower() if track and unit else ""


HINT = _example
PANES = (ForcesPane,)
