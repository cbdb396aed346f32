"""A grid of things, described as data. A field's type says how its cell is written and read."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, Generic, TypeVar

from attrs import NOTHING, Factory, evolve, fields_dict

from refcompanion.classes import frozen
from refcompanion.content.common import Amount, Named
from refcompanion.content.rule_sets import no_such
from refcompanion.errors import BadInput
from refcompanion.text import DASHES, words
from refcompanion.ui.widgets.grid_rows import (
    Choices,
    Column,
    GridRow,
    filled,
    ids,
    keyed,
    label_of,
    made,
    new_key,
    number_in,
    whole_in,
    words_in,
    written,
)

T = TypeVar("T")

_AMOUNT = r"(?:[-+] ?|(?<!\S))(?:\d*d)?\d"
_AMOUNT_LAST = re.compile(rf"(.*?)\s*(?:(?: at )?(=.*|{_AMOUNT}.*))?", re.DOTALL)
_AMOUNT_FIRST = re.compile(rf"({_AMOUNT}\S*) (.*?)( each)?")


def fixed(labels: Mapping[Any, str]) -> Choices:
    return lambda: labels


def or_none(choices: Choices, none: str = "") -> Choices:
    return lambda: {"": none, **choices()}


def chosen(choices: Choices, text: str, *, shortened: bool = False) -> str:
    """The choice that `text` names, or else the text."""
    labels = choices()
    if text in labels or not (typed := words(text)):
        return text
    names = {key: words(label) for key, label in labels.items()}
    found = [key for key, name in names.items() if name == typed]
    if shortened:
        found += (
            key
            for key, name in names.items()
            if len(name) >= len(typed) and all(map(str.startswith, name, typed))
        )
    return found[0] if found else text


def amount_in(text: str) -> Amount:
    number = text.translate(DASHES)
    return int(number) if re.fullmatch(r"[-+]?[0-9]{1,9}", number) else text


def list_in(line: GridRow, key: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, words_in(line, key).split(","))))


@frozen
class Part(Generic[T]):
    """Each column is the field of that name. A field that has no column is kept as it was."""

    kind: type[T]
    noun: str  # what an error calls a line
    columns: Sequence[Column]
    id_of: Callable[[str], str] = str  # turns what was chosen from a list into an id
    inner: Mapping[str, "Part[Any]"] = Factory(dict)  # fields that are lines of their own

    def _fields(self) -> Iterable[tuple[Column, Any, Any]]:
        known = fields_dict(self.kind)  # type: ignore[arg-type]
        return (
            (column, known[column.key].type, known[column.key].default)
            for column in self.columns
            if column.key in known and column.key not in self.inner
        )

    def line(self, thing: T) -> GridRow:
        line: dict[str, Any] = {"was": thing}
        if isinstance(thing, Named):
            line["key"] = thing.id
        for column, kind, default in self._fields():
            value = getattr(thing, column.key)
            if isinstance(value, tuple):
                value = ", ".join(map(str, value))
            elif kind is not bool and not isinstance(value, str):
                value = written(value, default)
            elif column.choices:
                value = chosen(column.choices, value)
            line[column.key] = value
        return line | {key: part.lines(getattr(thing, key)) for key, part in self.inner.items()}

    def lines(self, things: Iterable[T]) -> tuple[GridRow, ...]:
        return keyed(map(self.line, things))

    def values(self, line: GridRow) -> dict[str, Any]:
        was, values = line.get("was"), {}
        for column, kind, default in self._fields():
            key, text = column.key, words_in(line, column.key)
            value: Any
            if kind is bool:
                value = bool(line.get(key))
            elif not text and default is not NOTHING:
                value = default
            elif kind is int:
                value = whole_in({key: text.rstrip("% ")}, key, column.heading.lower())
            elif kind is Fraction:
                value = number_in(line, key, column.heading.lower())
            elif kind == tuple[int, ...]:
                numbers = re.split(r"[ ,]+", text.replace("+", " ").strip(", "))
                value = tuple(whole_in({key: n}, key, column.heading.lower()) for n in numbers)
            elif kind == tuple[str, ...]:
                old = getattr(was, key, ())  # whose names may have commas in them
                value = old if ", ".join(old) == text else list_in(line, key)
            elif column.choices:
                value = self._choice(column, column.choices, text, getattr(was, key, None))
            else:
                value = text
            values[key] = amount_in(value) if kind == Amount and isinstance(value, str) else value
        return values | {key: part.things(line.get(key, ())) for key, part in self.inner.items()}

    def _choice(self, column: Column, choices: Choices, text: str, was: object) -> str:
        if not text:
            raise BadInput(f"choose its {column.heading.lower()}.")
        key = chosen(choices, text)
        if isinstance(was, str) and chosen(choices, was) == key:
            return was  # as its file spelt it
        value = self.id_of(key)
        if not (column.open or key in choices()):
            raise BadInput(no_such(column.heading.lower(), key, filter(None, choices().values())))
        return value

    def thing(self, line: GridRow, **given: Any) -> T:
        values = self.values(line) | given
        return evolve(line["was"], **values) if line.get("was") else self.kind(**values)

    def things(
        self, lines: Sequence[GridRow], more: Callable[[GridRow], GridRow] = lambda _: {}
    ) -> tuple[T, ...]:
        known = ids(lines) if issubclass(self.kind, Named) else {}

        def one(line: GridRow) -> T:
            return self.thing(line, **more(line), **({"id": known[line["key"]]} if known else {}))

        return made(lines, one, self.noun)


@frozen
class Phrases:
    """Lines within a line, read and typed in one cell: "Hits +2, Shaken"."""

    key: str  # of the lines
    choices: Choices
    name: str  # the keys, in each of them, of what is chosen and of its amount
    amount: str
    whose: Callable[[GridRow], bool] = lambda _: True  # which of the lines are this cell's
    completed: Callable[[GridRow], GridRow] = lambda line: line
    joint: str = " "

    def column(self, heading: str, ems: float, hint: str) -> Column:
        key = f"{self.key}, {heading}"
        return Column(key, heading, ems, hint=hint, shown=self._shown, taken=self._taken)

    def _phrase(self, line: GridRow) -> str:
        name = label_of(self.choices, line.get(self.name, ""))
        return self.joint.join(filter(None, (name, words_in(line, self.amount))))

    def _shown(self, line: GridRow) -> str:
        lines = (each for _, each in filled(line.get(self.key, ())))
        return ", ".join(map(self._phrase, filter(self.whose, lines)))

    def _taken(self, line: GridRow, text: str) -> GridRow:
        lines = line.get(self.key, ())
        old = {self._phrase(each): each for each in lines if self.whose(each)}
        phrases = list_in({"": text.translate(DASHES)}, "")
        new = (old.pop(phrase, None) or self._read(phrase) for phrase in phrases)
        return {self.key: (*(each for each in lines if not self.whose(each)), *new)}

    def _read(self, phrase: str) -> GridRow:
        name, amount = chosen(self.choices, phrase), ""
        if name not in self.choices():
            if first := _AMOUNT_FIRST.fullmatch(phrase):
                name, amount = first[2], first[1] + (first[3] or "")
            elif last := _AMOUNT_LAST.fullmatch(phrase):
                name, amount = last[1], last[2] or ""
        name = chosen(self.choices, name, shortened=True)
        return self.completed({"key": new_key(), self.name: name, self.amount: amount})
