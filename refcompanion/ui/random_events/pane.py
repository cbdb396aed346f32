from refcompanion.engine.view import View
from refcompanion.ui.desk import Desk
from refcompanion.ui.pane import SectionsPane
from refcompanion.ui.widgets.peeks import PeekRow


class EventsPane(SectionsPane):
    title, order = "Events", 30
    verbs = ("random_events.roll", "random_events.reveal", "random_events.choose-table")
    sections = ("events", "past-events")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.peeks = PeekRow(desk)
        self.box.insertWidget(1, self.peeks)

    def refresh(self, view: View) -> None:
        super().refresh(view)
        self.peeks.refresh(view)
