"""What an editor holds: lines of cells as they were typed, which need not make sense yet."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import count
from typing import Any, Literal, TypeVar

from refcompanion.classes import frozen
from refcompanion.errors import BadInput
from refcompanion.text import figure, fresh_id, quoted, read_number

T = TypeVar("T")

# Never changed in place, so a list of them is a cheap snapshot for Undo. A value is text, a tick,
# or lines of its own. "key" stays with a line for life, and is the id of a thing that has one.
GridRow = Mapping[str, Any]
Choices = Callable[[], Mapping[str, str]]  # each value's label

_NEW = "\x01"  # no id begins with it, and it cannot be typed
_numbers = count()


@frozen
class Column:
    key: str
    heading: str
    ems: float = 0  # its width; 0 shares what is left
    kind: Literal["text", "list", "tick", "worked out"] = "text"
    choices: Choices | None = None
    hint: str = ""
    open: bool = False  # something other than its choices may be typed
    # For a cell that stands for other values of its line: its text, and what new text changes.
    shown: Callable[[GridRow], str] | None = None
    taken: Callable[[GridRow, str], GridRow] | None = None


class BadLine(BadInput):
    def __init__(self, message: str, trail: Sequence[tuple[str, int]]) -> None:
        super().__init__(message)
        self.trail = trail  # what the line is called, and its place; then any line within that


def new_key() -> str:
    return f"{_NEW}{next(_numbers)}"


def is_new(key: str) -> bool:
    return key.startswith(_NEW)


def label_of(choices: Choices, value: str) -> str:
    return choices().get(value, "(removed)" if _NEW in value else value)


def keyed(lines: Iterable[GridRow]) -> tuple[GridRow, ...]:
    return tuple(line if "key" in line else {**line, "key": new_key()} for line in lines)


def filled(lines: Iterable[GridRow]) -> Iterator[tuple[int, GridRow]]:
    """With its place, each line that has anything in it."""
    for place, line in enumerate(lines):
        if sum(map(bool, line.values())) > bool(line.get("key")):
            yield place, line


def made(
    lines: Sequence[GridRow], make: Callable[[GridRow], T], what: str = "Line"
) -> tuple[T, ...]:
    things = []
    for place, line in filled(lines):
        try:
            things.append(make(line))
        except BadInput as error:
            trail = [(what, place), *(error.trail if isinstance(error, BadLine) else ())]
            raise BadLine(f"{what} {place + 1}: {error}", trail) from None
    return tuple(things)


def ids(lines: Sequence[GridRow], others: Iterable[str] = ()) -> dict[str, str]:
    """Each key's id. A thing keeps its id when it is renamed, so a game still knows it."""
    found = {line["key"]: line["key"] for line in lines if not is_new(line["key"])}
    taken = {*found, *others}
    for line in lines:
        if line["key"] not in found:
            found[line["key"]] = fresh_id(words_in(line, "name"), taken)
            taken.add(found[line["key"]])
    return found


def words_in(line: GridRow, key: str) -> str:
    return str(line.get(key, "")).strip()


def number_in(line: GridRow, key: str, what: str, blank: int = 0) -> Fraction:
    return read_number(words_in(line, key) or str(blank), what)


def whole_in(line: GridRow, key: str, what: str, blank: int = 0) -> int:
    number = number_in(line, key, what, blank)
    if number.denominator != 1:
        raise BadInput(f"{what} must be a whole number, not {quoted(line[key])}.")
    return int(number)


def written(number: Fraction | int | None, blank: int | None = 0) -> str:
    """A number as a cell shows it. It reads back exactly, so a third is 1/3."""
    if number is None or number == blank:
        return ""
    if number.denominator == 1:
        return str(number)
    return figure(number) if Fraction(figure(number)) == number else str(number)
