"""What the players agree in the open."""

from refcompanion.engine.view import View
from refcompanion.rules.operation.view import OperationView
from refcompanion.ui.pane import SectionsPane


class TermsPane(SectionsPane):
    title, order = "Terms", 10
    sections = ("set-up",)
    verbs = (
        "operation.add-nation",
        "operation.remove-player",
        "operation.allocate",
        "operation.choose-list",
        "operation.ally",
        "operation.go-alone",
        "objectives.set-list",
        "operation.add-neutral",
        "operation.fix-primary",
        "operation.state-condition",
        "operation.publish",
        "operation.suggest",
    )

    @classmethod
    def wanted(cls, view: View) -> bool:
        return not view.of(OperationView).begun
