"""Buttons for legal actions."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QPushButton, QWidget

from refcompanion.engine.actions import REDO, UNDO, Offer
from refcompanion.ui.controller import Controller
from refcompanion.ui.widgets.basic import caption, restyle, set_tip, show_if
from refcompanion.ui.widgets.flow import Flow


class OfferButton(QPushButton):
    """A barred action can still be pressed: it says why, and the referee may overrule."""

    def __init__(self, controller: Controller, look: str = "") -> None:
        super().__init__()
        self._controller = controller
        self.offer: Offer | None = None
        self.setProperty("look", look)
        self.setProperty("barred", False)
        self.setAutoDefault(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(self._begin)

    def show_offer(self, offer: Offer | None, tip: str = "") -> None:
        self.offer = offer
        self.setText(caption(offer.title + "…" * bool(offer.fields)) if offer else "")
        set_tip(self, (offer.why_not or tip) if offer else "")
        restyle(self, "barred", bool(offer and offer.why_not))
        show_if(self, offer)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click would end another turn, or do whatever has taken this one's place."""
        if self.offer and self.offer.verb in (UNDO, REDO):
            super().mouseDoubleClickEvent(event)

    def _begin(self) -> None:
        if self.offer:
            self._controller.begin(self.offer)


class OfferRow(QWidget):
    def __init__(self, controller: Controller, look: str = "") -> None:
        super().__init__()
        self._controller, self._look = controller, look
        self.buttons: list[OfferButton] = []
        self._flow = Flow()
        self.setLayout(self._flow)

    def show_offers(self, offers: Iterable[Offer]) -> None:
        shown = list(offers)
        while len(self.buttons) < len(shown):
            self.buttons.append(OfferButton(self._controller, self._look))
            self._flow.addWidget(self.buttons[-1])
        for place, each in enumerate(self.buttons):
            each.show_offer(shown[place] if place < len(shown) else None)
