"""A map for hidden movement: a grid or linked areas, with its places and its picture."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import pairwise
from typing import Literal, Self, TypeVar

from attrs import Factory, evolve, field

from refcompanion.classes import frozen
from refcompanion.content import pictures
from refcompanion.content.common import Item, as_name, check_range
from refcompanion.content.geometry import Areas, Board, Grid, Labels, Point
from refcompanion.content.rule_sets import no_such
from refcompanion.errors import BadInput
from refcompanion.text import fold, quoted

MAX_SPAN = 300  # columns or rows
MAX_PLACES = 2_000
MAX_LAND = 100_000  # points, in all its outlines
MAX_REACH = 100_000  # from the origin, in hundredths of a cell or in pixels
SPEED = "speed"  # the stat that moves a force, if the rule set has it

T = TypeVar("T")


@frozen(kw_only=True)
class Area:
    name: str = field(converter=as_name)
    links: tuple[str, ...] = ()  # each goes both ways
    x: int = 0  # where it is drawn, in hundredths of a cell
    y: int = 0


@frozen
class Pin:
    """Where a cell's centre is in the picture, in pixels."""

    cell: str
    x: int
    y: int


@frozen(kw_only=True)
class Map(Item):
    grid: Literal["squares", "hexes", "bricks", "areas"] = "hexes"
    columns: int = 0
    rows: int = 0
    areas: tuple[Area, ...] = ()
    blocked: tuple[str, ...] = ()  # cells, or runs of them such as "D1-D4"
    places: Mapping[str, str] = Factory(dict)
    routes: Mapping[str, tuple[str, ...]] = Factory(dict)  # by their corners
    # The board's own numbering and lie
    labels: Literal["A1", "0101"] = "A1"
    rows_first: bool = False  # the letter, or the first number, counts rows
    first_column: int = 1
    first_row: int = 1
    upwards: bool = False  # rows are counted from the bottom
    doubled_letters: bool = False  # after Z come AA, BB, CC, and not AA, AB, AC
    turned: bool = False  # hexes lie in rows, or bricks in columns
    odd_shifted: bool = False  # the first column or row is the one set in by half a cell
    # How it looks
    picture: str = ""  # the hash of one
    # The picture itself, only while it travels in a file. Libraries and games keep it apart.
    picture_data: str = field(default="", eq=False, repr=False)
    pins: tuple[Pin, ...] = ()
    land: tuple[tuple[int, ...], ...] = ()  # outlines, as x, y, x, y in hundredths of a cell
    # How forces find each other
    search: str = ""  # a table's id. With none, contact is certain
    search_range: int = 0  # in cells

    def __attrs_post_init__(self) -> None:
        if self.grid == "areas":
            check_range(len(self.areas), "the number of areas", 1, MAX_PLACES)
        else:
            check_range(self.columns, "columns", 1, MAX_SPAN)
            check_range(self.rows, "rows", 1, MAX_SPAN)
        for key in ("first_column", "first_row"):
            lettered = self.labels == "A1" and (key == "first_row") == self.rows_first
            check_range(getattr(self, key), key, int(lettered), 999)
        check_range(len(self.places) + len(self.routes), "the number of places", 0, MAX_PLACES)
        check_range(self.search_range, "search_range", 0, 20)
        _check_names((area.name for area in self.areas), "areas")
        _check_names(self.places, "places")
        _check_names(self.routes, "routes")
        for area in self.areas:
            for number in (area.x, area.y):
                check_range(number, f"areas, {area.name}: x and y", -MAX_REACH, MAX_REACH)
        self._check_land()
        board = self.board  # making it checks the links, and what is blocked
        named = {
            **{f"places, {name}": [cell] for name, cell in self.places.items()},
            "pins": [pin.cell for pin in self.pins],
        }
        for where, cells in named.items():
            for cell in cells:
                _at(where, board.cell, cell)
        for name, corners in self.routes.items():
            if not corners:
                raise BadInput(f"routes, {name}: a route needs at least one cell.")
            for corner in corners:
                _at(f"routes, {name}", self.cell, corner)
        self._check_picture()

    def _check_land(self) -> None:
        check_range(sum(map(len, self.land)) // 2, "the number of points in land", 0, MAX_LAND)
        for number, outline in enumerate(self.land, 1):
            where = f"land, outline {number}"
            if len(outline) < 6 or len(outline) % 2:
                raise BadInput(f"{where}: give an x and a y for each of three points or more.")
            check_range(max(outline, key=abs), f"{where}: x and y", -MAX_REACH, MAX_REACH)

    def _check_picture(self) -> None:
        pictures.check_hash(self.picture, "map")
        if self.picture_data:
            pictures.from_text(self.picture_data, self.picture)
        if not self.pins:
            return
        if not self.picture:
            raise BadInput("pins: there is no picture for them to fit.")
        if len(self.pins) not in (2, 3):
            raise BadInput(f"pins: a picture is fitted by two or three, not {len(self.pins)}.")
        for pin in self.pins:
            for number in (pin.x, pin.y):
                check_range(number, f"pins, {pin.cell}: x and y", 0, MAX_REACH)
        on_map = [self.board.centre(self.board.cell(pin.cell)) for pin in self.pins]
        in_picture = [(pin.x, pin.y) for pin in self.pins]
        if min(len(set(on_map)), len(set(in_picture))) < len(self.pins):
            raise BadInput("pins: each needs a cell of its own, and a point of its own.")
        if len(self.pins) == 3:
            if not _turning(on_map) or not _turning(in_picture):
                raise BadInput("pins: the three are in one line. Choose one well to the side.")
            if _turning(on_map) * _turning(in_picture) < 0:
                raise BadInput("pins: these would mirror the picture. Check the map's numbering.")

    @cached_property
    def board(self) -> Board:
        board: Board
        if self.grid == "areas":
            board = Areas({a.name: (a.links, (a.x / 100, a.y / 100)) for a in self.areas})
        else:
            labels = Labels(
                self.columns,
                self.rows,
                self.labels == "A1",
                self.rows_first,
                self.first_column,
                self.first_row,
                self.upwards,
                self.doubled_letters,
            )
            board = Grid(self.grid, labels, turned=self.turned, odd_shifted=self.odd_shifted)
        named = 0
        for run in self.blocked:
            board.blocked.update(cells := _at("blocked", board.cells_in, run))
            if (named := named + len(cells)) > 2 * MAX_SPAN**2:
                raise BadInput("blocked: it names the same cells over and over. Name each once.")
        return board

    def cell(self, text: str) -> str:
        """The cell that a label or a place's name means."""
        if place := self._places.get(fold(text).strip()):
            return place
        try:
            return self.board.cell(text)
        except BadInput:
            if self.places and not any(letter.isdigit() for letter in text):
                raise BadInput(f"On {self.name} {no_such('place', text, self.places)}") from None
            raise

    def carrying(self, picture: bytes) -> Self:
        return evolve(self, picture_data=pictures.as_text(picture))

    def carried(self) -> bytes:
        return pictures.from_text(self.picture_data, self.picture) if self.picture_data else b""

    def route(self, name: str) -> list[str]:
        """Every cell of a named route. It leaps between two corners that no way joins."""
        corners = [self.cell(corner) for corner in self.routes[name]]
        cells = corners[:1]
        for start, end in pairwise(corners):
            leg = [end]
            with suppress(BadInput):
                leg = self.board.way(start, end)
            cells += leg
        return cells

    def find(self, text: str) -> str:
        """As `cell`, but nothing if there is none, and quickly."""
        return self._places.get(fold(text).strip()) or self.board.find(text)

    def called(self, cell: str) -> str:
        return f"{self._names[cell]} ({cell})" if cell in self._names else cell

    @cached_property
    def _places(self) -> dict[str, str]:
        return {fold(name).strip(): self.board.cell(cell) for name, cell in self.places.items()}

    @cached_property
    def _names(self) -> dict[str, str]:
        return {self.board.cell(cell): name for name, cell in reversed([*self.places.items()])}


def _check_names(names: Iterable[str], what: str) -> None:
    seen = set()
    for name in names:
        if (key := fold(_at(what, as_name, name))) in seen:
            raise BadInput(f"two {what} are both called {quoted(name)}. Give each its own name.")
        seen.add(key)


def _turning(points: Sequence[Point]) -> float:
    """Above 0 if three points go clockwise, and 0 if they are in line."""
    (x1, y1), (x2, y2), (x3, y3) = points
    return round((x2 - x1) * (y3 - y1) - (y2 - y1) * (x3 - x1), 6)


def _at(where: str, read: Callable[[str], T], text: str) -> T:
    try:
        return read(text)
    except BadInput as error:
        raise BadInput(f"{where}: {error}") from None
