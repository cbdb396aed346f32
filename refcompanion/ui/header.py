"""The band across the top: title, turn, who is looking, and the actions always to hand."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from refcompanion.engine.actions import REDO, UNDO
from refcompanion.engine.audience import TABLE, Viewer
from refcompanion.ui.controller import Controller
from refcompanion.ui.widgets.basic import button, label, narrow_menu, row, set_tip, show_if
from refcompanion.ui.widgets.offers import OfferButton


class Header(QFrame):
    def __init__(self, controller: Controller, print_: Callable[[], object]) -> None:
        super().__init__()
        self._controller = controller
        self._viewers: list[tuple[str, Viewer]] = []
        self.title, self.turn = label(look="title"), label(look="title")
        self.turn.setProperty("brass", True)
        self._print = button("Print…", print_)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.end_turn = OfferButton(controller, "main")
        self.undo, self.redo = OfferButton(controller), OfferButton(controller)
        self.viewer, self._viewing = narrow_menu("Viewing as", 9), label("Viewing as")
        self.viewer.activated.connect(self._viewer_chosen)
        self.secrets = button("", self.toggle_secrets)
        self.secrets.setCheckable(True)
        set_tip(self.secrets, "F2 uncovers and covers every secret. Esc covers them too.")
        box = self._box = row(
            *(self.title, self.turn, self.end_turn, None, self._viewing, self.viewer),
            *(self.secrets, self.undo, self.redo, self._print),
            margin=8,
            spacing=10,
        )
        box.setContentsMargins(14, 8, 10, 8)
        self.setLayout(box)
        self.setProperty("look", "band")
        controller.changed.connect(self._refresh)
        self._refresh()

    def add(self, widget: QWidget) -> None:
        """Beside the main button."""
        self._box.insertWidget(self._box.indexOf(self.end_turn) + 1, widget)

    def toggle_secrets(self) -> None:
        viewer = self._controller.viewer
        if not self._controller.view.solo:
            self._controller.uncover(not (viewer.sees_all or viewer.uncovered))

    def choose_viewer(self) -> None:
        if self.viewer.isVisible():
            self.viewer.showPopup()

    def _viewer_chosen(self, place: int) -> None:
        self._controller.look_as(self._viewers[place][1])

    def _refresh(self) -> None:
        view, viewer, session = (
            self._controller.view,
            self._controller.viewer,
            self._controller.session,
        )
        self.title.setText(view.title)
        of = f" of {view.last_turn}" if view.last_turn else ""
        self.turn.setText("Finished" if view.finished else f"Turn {view.turn}{of}")
        onward = (o for o in view.offers if o.group == "turn" and (o.any_time or not view.finished))
        next_turn = next(onward, None)
        self.end_turn.show_offer(next_turn, "F5")
        for verb, each in ((UNDO, self.undo), (REDO, self.redo)):
            each.show_offer(view.offer(verb), f"{verb.title()}: {self._controller.history(verb)}")
        viewers = [("Referee", session.host()), ("Table", TABLE)]
        viewers += [(player.name, Viewer(player=player.id)) for player in view.players.values()]
        if viewers != self._viewers:
            self._viewers = viewers
            self.viewer.clear()
            self.viewer.addItems([name for name, _ in viewers])
        places = [each for _, each in viewers]
        self.viewer.setCurrentIndex(places.index(viewer) if viewer in places else 0)
        showing = viewer.sees_all or bool(viewer.uncovered)
        self.secrets.setText("Cover secrets" if showing else "Show secrets")
        self.secrets.setChecked(showing)
        show_if(self.secrets, viewer.referee and not view.solo and not view.secrets_out)
        show_if(self.viewer, not view.solo)
        self._fit()

    def _fit(self) -> None:
        """Short of room, it leaves out what the menus and the title bar have too."""
        if not self.isVisible():  # measuring would style it, and each new parent style it again
            return
        spare: list[QWidget] = [self._print, self.title]
        spare[:0] = [] if self.viewer.isHidden() else [self._viewing]
        widgets = self.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
        kept = [
            each for each in widgets if each not in (*spare, self._viewing) and not each.isHidden()
        ]
        gap = self._box.spacing()
        needs = {each: each.sizeHint().width() + gap for each in (*kept, *spare)}
        over = sum(needs.values()) + 2 * gap - self.width()
        # The title is the last to go, and if it must, the rest may as well stay.
        if over > sum(needs[each] for each in spare[:-1]):
            spare.insert(0, spare.pop())
        if self._viewing not in spare:
            self._viewing.hide()
        for each in spare:
            show_if(each, over <= 0)
            over -= needs[each]

    def showEvent(self, event: QShowEvent) -> None:
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
