"""What the middle of the window shows. A module lists its panes as `PANES` in ui/<module>/."""

from collections.abc import Iterable
from importlib import import_module
from importlib.util import find_spec
from typing import ClassVar

from PySide6.QtWidgets import QWidget

from refcompanion.engine.actions import Offer
from refcompanion.engine.view import Notice, View
from refcompanion.ui.desk import Desk
from refcompanion.ui.widgets.basic import column
from refcompanion.ui.widgets.notices import NoticeList
from refcompanion.ui.widgets.offers import OfferRow


class Pane(QWidget):
    """Made when first shown. Only the pane in front is given each new view."""

    title: ClassVar[str]
    order: ClassVar[int] = 50  # its place in the list; the first opens with the game

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk

    @classmethod
    def wanted(cls, view: View) -> bool:
        return True

    def refresh(self, view: View) -> None:
        raise NotImplementedError


class SectionsPane(Pane):
    """Buttons for some verbs, above some of the view's sections."""

    verbs: ClassVar[tuple[str, ...]] = ()
    sections: ClassVar[tuple[str, ...]] = ()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.offers, self.notices = OfferRow(desk), NoticeList(self.title)
        self.box = column(self.offers, (self.notices, 1))
        self.setLayout(self.box)
        self.notices.picked.connect(self._picked)

    def refresh(self, view: View) -> None:
        self.notices.show_sections(
            view.sections[key] for key in self.sections if key in view.sections
        )
        self.offers.show_offers(self.wanted_offers(view))

    def wanted_offers(self, view: View) -> Iterable[Offer]:
        return (offer for verb in self.verbs for offer in view.offers if offer.verb == verb)

    def pick(self, notice: Notice) -> None:
        pass

    def _picked(self, row: object) -> None:
        if isinstance(row, Notice):
            self.pick(row)


def panes_for(view: View) -> list[type[Pane]]:
    names = (f"{__package__}.{key}" for key in view.modules)
    packages = [import_module(name) for name in names if find_spec(name)]
    panes = [pane for package in packages for pane in getattr(package, "PANES", ())]
    return sorted((pane for pane in panes if pane.wanted(view)), key=lambda pane: pane.order)
