"""The strip under the pane: what just happened, any error, and the question or form in hand."""

from collections.abc import Mapping
from contextlib import suppress

from attrs import evolve
from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QScrollArea, QSizePolicy

from refcompanion.engine.actions import ANSWER, REDO, UNDO, Action, Offer
from refcompanion.engine.log import SeenLine
from refcompanion.engine.preview import Preview
from refcompanion.engine.view import View
from refcompanion.engine.waiting import REFEREE_NAME
from refcompanion.errors import BadInput, Refusal, SaveFailed
from refcompanion.rules.resolution.view import TestsView
from refcompanion.serialization import Value
from refcompanion.text import listed
from refcompanion.ui.controller import Controller
from refcompanion.ui.outcome import Outcome
from refcompanion.ui.saving import save_elsewhere
from refcompanion.ui.widgets.basic import (
    button,
    column,
    discard,
    frame,
    keyed,
    label,
    restyle,
    row,
    show_if,
)
from refcompanion.ui.widgets.form import OfferForm
from refcompanion.ui.widgets.odds import Odds
from refcompanion.ui.widgets.offers import OfferButton
from refcompanion.ui.widgets.picking import with_the_library

# Of the window's height, for what happened: alone, above a question, and once it is old news.
SHARE, SHARE_WHILE_ASKING, SHARE_WHEN_READ = 0.25, 0.17, 0.1
FORM_SHARE, GRID_SHARE = 0.55, 0.68  # for the whole strip
# Under a pane that needs its room and must keep still: so many ems, which scroll.
BRIEF_EMS = 3.2
USUAL_EMS = 6.2  # a roll with its working. Kept for less too, so that the pane seldom has to move.
CHANGE_RESULT = "resolution.change-result"
NO_ODDS = Preview("", remark="The odds show here once the blanks are filled in.")


def _others_asked(view: View) -> str:
    me = view.players.get(view.viewer.player)
    others = [name for name in view.waiting_for if name != (me.name if me else REFEREE_NAME)]
    return f"Put to {listed(others)}" if others else ""


def changing(view: View, line: SeenLine) -> Offer | None:
    """For a line of the last action: the offer to change its result, if that was a unit's test."""
    last = view.of(TestsView).last
    same = last and line.kind == "table" and line.table == last.table
    return (
        view.offer(CHANGE_RESULT) if same and last and last.player in ("", *line.players) else None
    )


class Prompt(QScrollArea):
    """The one widget for every question and every action's form."""

    closed = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__(widgetResizable=True)
        self._controller = controller
        self.form: OfferForm | None = None
        self._offer: Offer | None = None
        self._asked: object = None  # the question that the form answers
        self._failed: Action | None = None
        self._brief = False
        self._by_another = False  # the change in hand is another's action, as from a phone
        self._lines: list[SeenLine] = []
        self._share = SHARE
        self.said, self.change = Outcome(), OfferButton(controller, "small")
        self.title, self.error = label(look="heading", wrap=True), label(look="error", wrap=True)
        self.warning, self.waiting = label(look="error", wrap=True), label(look="faint", wrap=True)
        self.overrule = button(keyed("Overrule (Ctrl+Enter)"), self.overrule_refusal)
        self.elsewhere = button("Save elsewhere…", self._save_elsewhere, "main")
        self.uncover = button("Uncover (F2)", lambda: controller.uncover(True))
        self.cancel = button("Cancel (Esc)", self.dismiss)
        self.odds = Odds()
        self._box = column(
            row((self.said, 1), self.change),
            row((self.error, 1), self.overrule, self.elsewhere),
            row((self.title, 1), self.waiting, self.uncover, self.cancel),
            self.warning,
            self.odds,
            margin=9,
            spacing=5,
        )
        self._panel = frame(self._box, "panel")
        self._panel.installEventFilter(self)
        self.setWidget(self._panel)
        self.setAccessibleName("Result and question")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        controller.changed.connect(self._refresh)
        controller.acted.connect(self._acted)
        controller.viewer_changed.connect(self._new_viewer)
        controller.failed.connect(self.show_error)
        controller.form_wanted.connect(self.open_form)
        controller.pointed.connect(lambda names: self.form and self.form.point_at(names))
        self._refresh()

    def sizeHint(self) -> QSize:
        box, em = self._box, self.font().pixelSize()
        least = em * 4 + 2
        if not self._brief and self._share == SHARE:
            least = max(least, min(round(em * USUAL_EMS), self.window().height() // 7))
        wraps = box.hasHeightForWidth()
        needed = box.totalHeightForWidth(self.width()) if wraps else box.totalSizeHint().height()
        wanted = max(needed, least)
        share = GRID_SHARE if self.form and self.form.grids else FORM_SHARE
        return QSize(200, min(wanted, int(self.window().height() * share)))

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            # Wrapped text has a new height, and Qt would go on using the old one.
            self._box.invalidate()
            self.updateGeometry()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:  # what happened has been laid out afresh
            self.updateGeometry()
        return super().eventFilter(watched, event)

    def showEvent(self, event: QShowEvent) -> None:
        # A scroll area resizes its hidden panel twice, and Qt reports only the first.
        self._box.invalidate()

    def open_form(self, offer: Offer, values: Mapping[str, Value]) -> None:
        self._close_form()
        self._show_error("")
        self._offer = offer = with_the_library(offer, self._controller.session.library)
        submit = "Roll" if offer.previewed else "OK" if offer.fields else "Go ahead"
        self.form = OfferForm(self._controller, offer, values, submit)
        self.form.edited.connect(self._drafted)
        self._box.addWidget(self.form)
        self.form.show()
        self._drafted()
        self._arrange()
        if not self._by_another:
            self.form.take_focus()

    def _show_odds(self) -> None:
        form = self.form if self.form and self.form.offer.previewed else None
        self.odds.show_odds((form and form.odds()) or NO_ODDS)
        show_if(self.odds, form)

    def _drafted(self) -> None:
        self._show_odds()
        # A half-typed choice describes nothing yet, so the last draft stands.
        with suppress(BadInput):
            if self.form:
                self._controller.drafted.emit(self.form.offer.action(**self.form.values()))

    def dismiss(self) -> bool:
        """Clears an error or an action's form, if there is one."""
        busy = bool(self.error.text() or (self._offer and not self._asked))
        if self._offer and not self._asked:
            self._close_form()
        self._refresh()
        return busy

    def show_error(self, error: Exception, action: Action | None) -> None:
        self._show_error(str(error))
        self._failed = action
        may_overrule = isinstance(error, Refusal) and self._controller.viewer.referee
        self.overrule.setVisible(bool(action and may_overrule))
        if isinstance(error, SaveFailed):
            self.error.setText(
                f"{error} That action was not made. The game before it is safe here."
            )
            self.elsewhere.show()
        self._arrange()
        self.verticalScrollBar().setValue(0)  # a long form may have been scrolled past it

    def overrule_refusal(self) -> None:
        if self._failed and not self.overrule.isHidden():
            self._controller.do(evolve(self._failed, overrule=True))

    def _save_elsewhere(self) -> None:
        action = self._failed
        if save_elsewhere(self, self._controller) and action:
            self._controller.do(action)

    def _show_error(self, text: str) -> None:
        self._failed = None
        self.error.setText(text)
        self.error.setVisible(bool(text))
        self.overrule.hide()
        self.elsewhere.hide()

    def make_room(self) -> None:
        """Until the next action, for one who has turned to read something else."""
        self._share = SHARE_WHEN_READ
        self._arrange()

    def _new_viewer(self) -> None:
        self._close_form()
        if self._controller.viewer.uncovered:
            self._share = SHARE_WHEN_READ

    def _acted(self, action: Action) -> None:
        self._share = SHARE
        # Another's action leaves a half-filled form, and the keyboard, where they are.
        self._by_another = self._controller.last_actor != self._controller.viewer
        if self._by_another or not self._offer:
            return
        if self._offer.covers(action) or action.verb in (UNDO, REDO):
            self._close_form()

    def _close_form(self) -> None:
        if self.form:
            self.closed.emit()
            self._box.removeWidget(self.form)
            discard(self.form)
            self._controller.drafted.emit(None)
        self.form = self._offer = self._asked = None

    def _refresh(self) -> None:
        view = self._controller.view
        answer = view.offer(ANSWER)
        asked = (view.question, answer) if answer else None
        if self._asked and self._asked != asked:
            self._close_form()
        if not (self._by_another and self.form):
            self._show_error("")
        if answer and not self._asked and not (self._offer and self._by_another):
            self.open_form(answer, {})
            self._asked = asked
        self._by_another = False
        lines = self._controller.session.latest(self._controller.viewer)
        lines = lines[self._controller.watched :]
        lines += view.question.so_far if view.question else ()
        if lines and view.verdict and lines[-1].result == view.verdict:
            lines = lines[-1:]
        self._lines = [evolve(each, secret=False) for each in lines] if view.secrets_out else lines
        self._show_odds()
        self._arrange()

    def be_brief(self, brief: bool) -> None:
        if brief != self._brief:
            self._brief = brief
            self._arrange()

    def _arrange(self) -> None:
        view, acting = self._controller.view, self._offer is not None and not self._asked
        asking = view.question.prompt if view.question else ""
        title = self._offer.title if acting and self._offer else asking
        self.waiting.setText("" if acting else _others_asked(view))
        show_if(self.waiting, self.waiting.text())
        self.warning.setText(self._offer.warning if self._offer and not self._offer.fields else "")
        show_if(self.warning, self.warning.text())
        self.title.setText(title)
        self.title.setVisible(bool(title))
        self.cancel.setVisible(acting)
        covered = bool(view.question and view.question.covered)
        self.uncover.setVisible(covered and view.viewer.referee and not acting)
        lines = self._lines
        if not (lines or title or self.error.text()):
            done = self._controller.last_actor == self._controller.viewer
            words = (
                "Done, in secret." if done else f"Turn {view.turn}. What happens next shows here."
            )
            lines = [SeenLine(view.turn, "", words, veiled=True)]
        fixed = round(BRIEF_EMS * self.font().pixelSize()) if self._brief else 0
        share = SHARE_WHILE_ASKING if title else self._share
        self.said.setMinimumHeight(fixed)
        self.said.show_lines(lines, fixed / self.window().height() or share)
        quiet = (
            acting
            or bool(self.form and self.form.grids)
            or bool(self.error.text() and not self._asked)
        )
        show_if(self.said, lines and not quiet)
        changes = filter(None, (changing(view, line) for line in lines if not quiet))
        self.change.show_offer(next(changes, None))
        restyle(
            self._panel, "look", "alarm" if self.error.text() else "asking" if title else "panel"
        )
        self._box.invalidate()
        self.updateGeometry()
