"""The colours of a map."""

from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPen

from refcompanion.classes import frozen
from refcompanion.drawing.colours import GREY, INK, RULE, WHITE


@frozen
class Inks:
    paper: str = "#fffdf7"
    ink: str = INK
    faint: str = GREY
    sea: str = "#d3e6f0"
    shoal: str = "#bcd8e7"
    land: str = "#eee6c4"
    coast: str = "#7d7a62"
    plain: str = "#f3efd9"  # the ground of a map that has no coasts
    barred: str = "#c9c2a2"
    grid: str = "#a3b4b8"
    hatch: str = "#d3c9a0"
    route: str = "#7b5a86"
    gold: str = "#e8a800"  # marks what is chosen
    alarm: str = "#c81e14"
    picture: float = 1  # how strongly one shows, since pale pieces are lost on a bright board
    sides: tuple[str, ...] = ("#1f4f8f", "#b03a26", "#2c7340", "#7a4a9a", "#8a6410", "#11707a")

    def side(self, side: int | None) -> str:
        return self.ink if side is None else self.sides[side % len(self.sides)]


DAY = Inks()
NIGHT = Inks(
    paper="#1e2630",
    ink="#eceae3",
    faint="#aab3be",
    sea="#142b3a",
    shoal="#1c3b4e",
    land="#373c2e",
    coast="#8b8f74",
    plain="#2b3129",
    barred="#171b16",
    grid="#465c66",
    hatch="#4a503d",
    route="#bfa0cc",
    gold="#f2c84b",
    alarm="#ff7a6b",
    picture=0.45,
    sides=("#8ab8f5", "#f59a86", "#8ad49c", "#cfa8ee", "#e6c36a", "#6fd3dc"),
)
SAVING = Inks(
    paper=WHITE,
    sea=WHITE,
    shoal=WHITE,
    land="#f2f2f2",
    coast=INK,
    plain=WHITE,
    barred=WHITE,
    grid=RULE,
    hatch=RULE,
    route=GREY,
    gold=GREY,
    alarm=INK,
    sides=(INK,),
)


@lru_cache(maxsize=256)
def pen(colour: str, width: float, *dashes: float) -> QPen:
    made = QPen(QColor(colour), width)
    made.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    made.setCapStyle(Qt.PenCapStyle.FlatCap)
    if dashes:
        made.setDashPattern(dashes)
    return made
