"""What every reader makes of a file, before anyone has said what it holds."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, Self

from attrs import Factory, define, evolve

from refcompanion.classes import frozen
from refcompanion.content.common import Item
from refcompanion.content.modifiers import NamedModifier
from refcompanion.content.tables import MAX_ROWS
from refcompanion.errors import BadInput
from refcompanion.text import MAX_NAME, MAX_TEXT, clean

MAX_COLUMNS = 100
MAX_LINES = 5 * MAX_ROWS  # room for wrapped lines, and for several tables
MAX_ITEMS = 500
SURE = 20  # the weight of a reader's evidence that leaves no other worth trying

Cells = tuple[str, ...]
NumberedRow = tuple[int, Cells]  # with its number in the file

Kind = Literal["table", "deck", "ships", "nothing"]

_TYPESETTING = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"} | dict.fromkeys("\xad\u200b\ufeff")
)


@define
class Remarks:
    """A warning is a doubt or a fault. A note tells of something done that is not in doubt."""

    warnings: list[str] = Factory(list)
    notes: list[str] = Factory(list)

    def copy(self) -> "Remarks":
        return Remarks(list(self.warnings), list(self.notes))


@frozen
class Clue:
    """A reason to read something one way. The weights of one reading's clues are added up."""

    weight: float
    why: str  # completes "since ..."


@frozen
class Sheet:
    """A rectangle of text cells, and what was written around it."""

    name: str
    rows: tuple[Cells, ...]
    lines: tuple[int, ...]
    headed: bool = False  # the first row looks like headings
    note: str = ""
    nearby: str | None = None  # on a page of prose, the words around it
    links: tuple[str, ...] = ()  # cells that were links to other tables
    modifiers: tuple[NamedModifier, ...] = ()  # listed below a table
    remarks: Remarks = Factory(Remarks)
    unit_roles: tuple[str, ...] = ()  # of its columns, if its reader knows it for a list of units

    @classmethod
    def of(cls, name: str, lines: Sequence[NumberedRow], *, headed: bool, note: str = "") -> Self:
        """Squares the rows off, and drops the columns that are empty."""
        if len(lines) > MAX_ROWS + 100:
            raise too_many_rows()
        used = sorted({place for _, cells in lines for place, cell in enumerate(cells) if cell})
        if len(used) > MAX_COLUMNS:
            raise BadInput(f"it has too many columns: the limit is {MAX_COLUMNS}.")
        whole = len(used) if used == list(range(len(used))) else -1
        rows = (
            cells
            if len(cells) == whole
            else tuple(cells[n] if n < len(cells) else "" for n in used)
            for _, cells in lines
        )
        return cls(name, tuple(rows), tuple(number for number, _ in lines), headed, note)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    def turned(self) -> Self:
        """With rows and columns swapped."""
        if len(self.rows) > MAX_COLUMNS:
            raise BadInput(f"That would make too many columns: the limit is {MAX_COLUMNS}.")
        rows = tuple(zip(*self.rows, strict=True))
        return evolve(self, rows=rows, lines=(self.lines[0],) * len(rows))


@frozen
class Guess:
    """What a sheet is taken for. The user can correct every part."""

    kind: Kind
    name: str
    headed: bool
    roles: tuple[str, ...]  # one for each column
    dice: str = ""  # if empty, worked out from the rows
    doubt: str = ""
    why: str = ""
    rivals: tuple[tuple[Kind, Clue], ...] = ()  # kinds that it could almost as well be


@frozen
class Find:
    """One thing in a file: the item, or why it could not be made."""

    item: Item | None
    remarks: Remarks
    sheet: Sheet | None = None
    guess: Guess | None = None
    error: str = ""
    joined: int = 0  # rows of the file that share another's range, and so its row


@frozen
class Candidate:
    """What one reader makes of a text, and on what evidence."""

    clue: Clue
    sheets: Callable[[], list[Sheet]]  # made only if it is in the running
    kind: Kind | None = None  # if it can be nothing else


def too_many_rows() -> BadInput:
    return BadInput(f"it has too many rows: the limit is {MAX_ROWS:,}.")


def too_many_lines() -> BadInput:
    return BadInput(
        f"it has too many lines: the limit is {MAX_LINES:,} in all. "
        f"For the rows of one table, the limit is {MAX_ROWS:,}."
    )


def tidy(text: str, line: int) -> str:
    """A cell or a line on one line, without a typesetter's marks."""
    if text.isascii() and text.isprintable() and len(text) <= MAX_TEXT:
        return " ".join(text.split())
    return clean(
        text if text.isascii() else text.translate(_TYPESETTING), f"the text on line {line}"
    )


def tidy_cells(cells: Iterable[str], line: int) -> Cells:
    tidied = [_unguarded(tidy(cell, line)) if cell else "" for cell in cells]
    while tidied and not tidied[-1]:
        tidied.pop()
    return tuple(tidied)


def _unguarded(cell: str) -> str:
    """Without the marks that keep a spreadsheet from taking text for a formula or a date."""
    if cell[:1] not in "='":
        return cell
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    guarded = cell[:1] == "'" and cell[1:2] in tuple("=+-@0123456789") and cell[-1] != "'"
    return cell[1:] if guarded else cell


def shortened(text: str, limit: int = MAX_NAME) -> str:
    return text if len(text) <= limit else text[: limit - 1].rsplit(" ", 1)[0] + "…"
