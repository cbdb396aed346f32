"""The choices that apply to any handout. Lengths are in millimetres."""

from typing import Literal

from attrs import Factory
from PySide6.QtCore import QLocale, QSizeF

from refcompanion.classes import frozen
from refcompanion.errors import BadInput

Paper = Literal["a4", "letter"]
CardSize = Literal["poker", "bridge", "mini"]
Cut = Literal["marks", "lines"]
Backs = Literal["none", "duplex", "fold"]
Flip = Literal["long", "short"]

PAPERS: dict[Paper, tuple[float, float]] = {"a4": (210, 297), "letter": (215.9, 279.4)}
CARD_SIZES: dict[CardSize, tuple[float, float]] = {
    "poker": (63, 88),
    "bridge": (57, 88),
    "mini": (44, 63),
}
UNPRINTABLE = 6.35  # a quarter of an inch: as much as ordinary printers need
LEGIBLE = 6 * 25.4 / 72  # six points
MAX_OFFSET = 10

_LETTER_COUNTRIES = {
    "BZ",
    "CA",
    "CL",
    "CO",
    "CR",
    "GT",
    "MX",
    "NI",
    "PA",
    "PH",
    "PR",
    "SV",
    "US",
    "VE",
}


def local_paper() -> Paper:
    return "letter" if QLocale.territoryToCode(QLocale().territory()) in _LETTER_COUNTRIES else "a4"


@frozen(kw_only=True)
class Options:
    paper: Paper = Factory(local_paper)
    ink_saving: bool = False
    card_size: CardSize = "poker"
    cut: Cut = "marks"
    backs: Backs = "none"
    flip: Flip = "long"
    offset_right: float = 0  # moves the backs, as seen on their own page
    offset_down: float = 0
    one_sided: bool = False  # the printer is known to use one side, so no back need be kept blank

    def __attrs_post_init__(self) -> None:
        for offset in (self.offset_right, self.offset_down):
            if not abs(offset) <= MAX_OFFSET:
                raise BadInput(
                    f"An offset must be from -{MAX_OFFSET} to {MAX_OFFSET} mm, not {offset:g}."
                )

    def page(self, landscape: bool = False) -> QSizeF:
        size = QSizeF(*PAPERS[self.paper])
        return size.transposed() if landscape else size
