"""What is shown on a map. It knows no rules: a side is only its place in the list of sides."""

from typing import Literal

from refcompanion.classes import frozen


@frozen
class Counter:
    key: str  # what a click on it reports
    cell: str
    name: str
    side: int = 0  # gives its colour and its shape
    age: int | None = None  # turns since it was seen there. With None it is there now
    chosen: bool = False
    labelled: bool = True  # a label hides the cells under it


@frozen
class Trail:
    cells: tuple[str, ...]  # from where it starts
    side: int = 0
    turns: tuple[tuple[str, int], ...] = ()  # some of its cells, and the turn to write at each
    planned: bool = True  # dashed, with an arrow. Otherwise it is a track already made


@frozen
class Mark:
    cell: str
    kind: Literal["mines", "contact", "lit"]  # a lit cell is only picked out
    side: int | None = None


@frozen
class Overlay:
    counters: tuple[Counter, ...] = ()
    trails: tuple[Trail, ...] = ()
    marks: tuple[Mark, ...] = ()
