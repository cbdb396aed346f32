from refcompanion.engine.view import View
from refcompanion.ui.pane import SectionsPane


class RosterPane(SectionsPane):
    title, order = "Players", 90
    sections = ("players", "roster")
    verbs = (
        "basics.add-player",
        "basics.add-squadron",
        "basics.add-ship",
        "basics.hand-over",
        "basics.rename",
        "basics.switch-on",
    )

    @classmethod
    def wanted(cls, view: View) -> bool:
        return not view.solo
