from collections.abc import Iterable

from refcompanion.engine.actions import Offer
from refcompanion.engine.sections import Notice
from refcompanion.engine.view import View
from refcompanion.ui.controller import Controller
from refcompanion.ui.pane import SectionsPane
from refcompanion.ui.widgets.basic import label
from refcompanion.ui.widgets.offers import OfferRow


class ObjectivesPane(SectionsPane):
    title, order = "Objectives", 40
    verbs = ("objectives.draw", "objectives.reveal", "objectives.set-list")
    sections = ("objectives",)

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.hint, self.progress = label(look="faint", wrap=True), OfferRow(controller)
        # Above the list, where a result that grows underneath cannot move them.
        self.hint.setMinimumHeight(self.fontMetrics().height() + 14)
        self.box.insertWidget(1, self.hint)
        self.box.insertWidget(1, self.progress)
        self.notices.moved.connect(self._show_progress)

    def refresh(self, view: View) -> None:
        chosen = self.notices.notice()
        super().refresh(view)
        # An order that is covered leaves the list, and Qt would step to the next player's.
        if chosen and (now := self.notices.notice()) and now.player != chosen.player:
            self._choose_player(chosen.player)
        self._show_progress()

    def wanted_offers(self, view: View) -> Iterable[Offer]:
        """Where an operation draws the orders, drawing one by hand is only a correction."""
        return (offer for offer in super().wanted_offers(view) if offer.group != "correction")

    def pick(self, notice: Notice) -> None:
        if not self.controller.view.viewer.sees(notice.player):
            self.controller.peek(notice.player)
            self._choose_player(notice.player)

    def _choose_player(self, player: str) -> None:
        for place, row in enumerate(self.notices.rows.rows):
            if isinstance(row, Notice) and row.player == player:
                self.notices.choose(place)
                return

    def _show_progress(self) -> None:
        view, notice = self.controller.view, self.notices.notice()
        offers = [o for o in view.offers if notice and o.args.get("order") == notice.key]
        self.progress.show_offers(offers)
        self.hint.setText("Click an order to read it and to record progress. Esc covers it again.")
        self.hint.setVisible(view.viewer.referee and not offers)


PANES = (ObjectivesPane,)
