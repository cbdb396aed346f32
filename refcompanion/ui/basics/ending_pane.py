"""The end of a game: the reveal, the result and how it was scored."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QScrollArea

from refcompanion.engine.ranking import how_scored
from refcompanion.engine.sections import Notice
from refcompanion.engine.view import View
from refcompanion.ui.controller import Controller
from refcompanion.ui.pane import Pane
from refcompanion.ui.widgets.basic import button, column, row
from refcompanion.ui.widgets.notices import NoticeList
from refcompanion.ui.widgets.offers import OfferRow
from refcompanion.ui.widgets.picking import offers_of
from refcompanion.ui.widgets.picture import Picture


class EndingPane(Pane):
    title, order = "The end", 5
    wide = takes_over = True
    steady = False  # an order is read whole as it is opened

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.offers, self.notices = OfferRow(controller), NoticeList("The orders and the score")
        self.picture, scroll = Picture("The result"), QScrollArea(widgetResizable=True)
        scroll.setWidget(self.picture)
        scroll.setAccessibleName("The result")
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        display = button("Show the room (F6)", controller.display_wanted.emit)
        self.setLayout(
            column(row((self.offers, 1), display), (row((scroll, 3), (self.notices, 2)), 1))
        )

    @classmethod
    def wanted(cls, view: View) -> bool:
        return view.has_finale

    def refresh(self, view: View) -> None:
        from refcompanion.ui.widgets.podium import Podium  # its charts would slow every launch

        onward = (o for o in view.offers if o.group == "turn" and o.any_time)
        # With the winner known there is nothing to skip, though there may still be secrets.
        rest = "basics.reveal-all" if view.winners else "basics.skip-to-end"
        self.offers.show_offers([*onward, *offers_of(view, (rest, "basics.play-on"))])
        podium = Podium(view, self.font())
        self.picture.setMinimumHeight(podium.least_height())
        self.picture.setAccessibleDescription(str(podium))
        self.picture.draw(podium.paint_stacked)
        self._show_sections(view)

    def _show_sections(self, view: View) -> None:
        """Turns to what has just been revealed. The verdict is in the picture."""
        before = set(self.notices.rows.rows)
        orders, working = view.sections_of("orders"), view.sections_of("working")
        scores = how_scored(view)
        self.notices.show_sections(
            [*(scores + orders if view.winners else orders + scores), *working]
        )
        fresh = [n for n in self.notices.rows.rows if isinstance(n, Notice) and n not in before]
        if view.winners and fresh:
            self.notices.scrollToTop()
        elif before and fresh:
            self.notices.choose_key(fresh[0].key)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.PaletteChange) and self.isVisible():
            self.refresh(self.controller.view)
