from refcompanion.engine.view import View
from refcompanion.ui.pane import SectionsPane


class ScorePane(SectionsPane):
    title, order = "Score", 60
    sections = ("score", "casualties")
    verbs = (
        "casualties.sink",
        "casualties.lose-points",
        "basics.award",
        "basics.finish",
        "basics.reveal-all",
    )

    @classmethod
    def wanted(cls, view: View) -> bool:
        return bool(view.sides)
