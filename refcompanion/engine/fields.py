"""The blanks in an action or a question. Every screen fills them in the same way."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Literal

from attrs import evolve

from refcompanion import dice
from refcompanion.classes import frozen
from refcompanion.errors import BadInput
from refcompanion.serialization import Value
from refcompanion.text import MAX_NAME, MAX_TEXT, clean, figure, quoted, read_number

Kind = Literal[
    "choice",  # an option's id
    "choices",  # several options' ids
    "number",  # a whole number
    "points",  # any number, passed on as text for Fraction
    "change",  # a whole number as text: with a sign it is added, and without one it is set
    "flag",
    "name",
    "text",
    "grid",  # rows of cells, as `rows_of` reads them. Its options are its fixed headings, if any
    "document",  # pasted text, or a small file as `packing` packs it
    "notation",  # a dice expression
    "faces",  # what real dice show; none has the app roll
]

# Marks a name typed into an open choice. No id begins with it.
NEW = "+"
EVERYONE = "*"  # in place of a player's id
UNKNOWN = "?"  # in a cell of a grid, a value that is wanted
MAX_DOCUMENT = 200_000


@frozen(cache_hash=True)
class Option:
    id: str
    label: str
    note: str = ""
    why_not: str = ""  # the rule against it, which the referee may overrule
    unlikely: bool = False  # typed words mean it only if they fit nothing else as well
    alike: str = ""  # shared by options that differ in nothing that matters, so any will do
    several: bool = False  # may stand for several things, so each mention counts


@frozen
class Field:
    name: str
    label: str
    kind: Kind
    options: tuple[Option, ...] = ()
    default: Value = ""
    optional: bool = False  # if left empty, the step gets no such argument
    open: bool = False  # a choice that also takes a new name
    least: int | None = None  # for "choices", how many
    most: int | None = None
    shelf: str = ""  # of the library, whose items a window lists for a "name"
    by_hand: bool = False  # a simulation leaves it at its default
    newer: bool = False  # than format 1, so it takes no abbreviation that meant something else

    @property
    def required(self) -> bool:
        may_be_empty = self.kind in ("flag", "faces", "grid") or (
            self.kind == "choices" and not self.least
        )
        return not (self.optional or may_be_empty) and self.default in ("", ())

    def option(self, option_id: object) -> Option | None:
        return next((option for option in self.options if option.id == option_id), None)

    def mention(self, value: Value, place: int) -> tuple[str, int | None]:
        """The same for two mentions that count as one."""
        option = self.option(value)
        return str(value), place if option and option.several else None

    def describe(self, value: Value) -> str:
        """A checked value in the user's words."""
        if isinstance(value, tuple):
            return ", ".join(self.describe(item) for item in value)
        if self.kind == "flag":
            return self.label.lower() if value else ""
        if option := self.option(value):
            return f"{option.label} ({option.note})" if option.note else option.label
        return f'new: "{str(value).removeprefix(NEW)}"' if self.open else str(value)


def choice(name: str, label: str, options: Iterable[Option], *, optional: bool = False) -> Field:
    """A choice of one. The only option there is needs no choosing."""
    listed = tuple(options)
    default = listed[0].id if len(listed) == 1 and not optional else ""
    return Field(name, label, "choice", listed, default, optional)


def grid(name: str, label: str, rows: Iterable[Iterable[object]], *headings: str) -> Field:
    """With no `headings`, its first row holds them, and the user may add columns."""
    text = "\n".join("\t".join(map(str, cells)) for cells in rows)
    return Field(name, label, "grid", tuple(Option(h, h) for h in headings), text)


def rows_of(text: str) -> list[list[str]]:
    """A grid's cells. On one line, as in the command bar, ; ends a row and | or a tab a cell."""
    lines = (line.replace("|", "\t") for line in text.replace(";", "\n").splitlines())
    return [[cell.strip() for cell in line.split("\t")] for line in lines if line.strip()]


def spaced(cells: list[str]) -> list[str]:
    """A name and its numbers need only spaces between them: each number begins a cell."""
    return cells if any(cells[1:]) else re.split(r"\s+(?=[\d?]|-(?:\s|$))", cells[0])


def fill(
    fields: Iterable[Field],
    given: Mapping[str, Value],
    refuse: Callable[[str], None] = lambda rule: None,
) -> dict[str, Value]:
    """Checks what was given and adds the defaults. `refuse` hears each rule that is broken."""
    values: dict[str, Value] = {}
    for field in fields:
        value = given.get(field.name, "")
        if isinstance(value, str) and not value.strip():
            value = field.default
        if value == "" and field.required:
            raise BadInput(f"{field.label} is needed.")
        if value == "" and field.optional:
            continue
        values[field.name] = checked = check(field, value)
        for chosen in checked if isinstance(checked, tuple) else [checked]:
            if (option := field.option(chosen)) and option.why_not:
                refuse(option.why_not)
    return values


def fill_what_can(fields: Iterable[Field], given: Mapping[str, Value]) -> dict[str, Value]:
    """For a form that is half filled in."""
    values: dict[str, Value] = {}
    for field in fields:
        with suppress(BadInput):
            values |= fill([field], given)
    return values


def check(field: Field, value: Value) -> Value:
    match field.kind:
        case "choice":
            return _chosen(field, value)
        case "choices":
            several = value if isinstance(value, tuple) else [value] if value else []
            ids = [_chosen(field, item) for item in several]
            chosen = tuple({field.mention(each, n): each for n, each in enumerate(ids)}.values())
            _within(field, len(chosen), "needs")
            return chosen
        case "number" | "points":
            number = read_number(str(value), field.label)
            if field.kind == "number" and number.denominator != 1:
                raise BadInput(f"{field.label} must be a whole number, not {figure(number)}.")
            _within(field, float(number), "must be")
            return int(number) if field.kind == "number" else str(number)
        case "change":
            size = check(evolve(field, kind="number"), value)
            return f"{size:+}" if str(value).strip()[0] in "+-−–" else str(size)
        case "flag":
            return value is True
        case "name" | "text":
            return _text(str(value), field.label, MAX_NAME if field.kind == "name" else MAX_TEXT)
        case "document" | "grid":
            if len(str(value)) > MAX_DOCUMENT:
                raise BadInput(
                    f"{field.label} is too long: the limit is {MAX_DOCUMENT:,} characters."
                )
            return str(value)
        case "notation":
            return str(dice.parse(str(value)))
        case "faces":
            written = " ".join(map(str, value)) if isinstance(value, tuple) else str(value)
            return dice.read_faces(written) if written.strip() else ()


def _text(text: str, label: str, limit: int) -> str:
    cleaned = clean(text, label, limit)
    if not cleaned:
        raise BadInput(f"{label} is needed.")
    return cleaned


def _chosen(field: Field, value: Value) -> str:
    if option := field.option(value):
        return option.id
    if field.open and isinstance(value, str) and value.startswith(NEW):
        return NEW + _text(value.removeprefix(NEW), field.label, MAX_NAME)
    raise BadInput(f"{field.label}: {quoted(str(value))} is not one of the choices.")


def _within(field: Field, number: float, verb: str) -> None:
    if field.least is not None and number < field.least:
        raise BadInput(f"{field.label} {verb} at least {field.least:,}.")
    if field.most is not None and number > field.most:
        raise BadInput(f"{field.label} {verb} at most {field.most:,}.")
