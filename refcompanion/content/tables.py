"""A table to roll on. One that knows who is rolling is a test."""

import re
from collections.abc import Iterator
from typing import Literal

from refcompanion import dice as dice_
from refcompanion.classes import frozen
from refcompanion.content.common import Amount, Item, check_length, check_range, since_2
from refcompanion.content.effects import Effect
from refcompanion.content.modifiers import NamedModifier
from refcompanion.content.spans import Span, read_ratio, read_span
from refcompanion.errors import BadInput
from refcompanion.text import fold, listed, quoted

MAX_ROWS = 10_000
INLINE_DICE = re.compile(r"\[\[([^\[\]]{1,200})\]\]")


@frozen
class Row:
    roll: Span
    text: str = ""
    title: str = ""
    cells: tuple[str, ...] = ()  # in place of `text`, one for each column
    then: tuple[str, ...] = ()  # ids of tables to roll on next
    again: int = 0  # further rolls on this table: 2 is "roll twice"
    turns: int = 0  # how long the result lasts, counting this turn
    effects: tuple[Effect, ...] = ()

    def __attrs_post_init__(self) -> None:
        check_range(self.again, "again", 0, 10)
        check_range(self.turns, "turns", 0, 10_000)
        for text in (self.text, *self.cells):
            check_length(text, "a result")
            for notation in INLINE_DICE.findall(text):
                dice_.parse(notation)

    def result(self, column: int = 0) -> str:
        return self.cells[column] if self.cells else self.text

    def wording(self, column: int = 0) -> str:
        """The result as it reads before it is rolled: [[1d3]] is shown as 1d3."""
        return INLINE_DICE.sub(r"\1", self.result(column))


@frozen
class Outcome:
    """An entry in a table's legend: what a short result such as "DR" means, and does."""

    name: str
    text: str = ""
    effects: tuple[Effect, ...] = ()


# What a table's rows are read by: the total, or else a margin or a number of hits.
Shape = Literal["total", "against", "pool", "opposed"]


@frozen(kw_only=True)
class Table(Item):
    dice: str
    rows: tuple[Row, ...]
    columns: tuple[str, ...] = ()
    modifiers: tuple[NamedModifier, ...] = ()
    # What a total past the first or last row does.
    edge: Literal["nearest", "nothing"] = "nearest"
    no_repeats: bool = False
    legend: tuple[Outcome, ...] = since_2(())
    # Each of these names a stat or a track. Where it is an Amount, it may be a plain number.
    against: Amount = since_2(0)  # the rows are margins: 0 and up pass
    passes: Literal["under", "over"] = since_2("under")  # or equal
    pool: Amount = since_2(0)  # how many dice; the rows are numbers of hits
    hit_on: Amount = since_2(0)
    save_on: Amount = since_2(0)  # the target's; 0 is no save
    column_by_ratio: str = since_2("")
    column_by_difference: str = since_2("")
    column_by_track: str = since_2("")  # the columns are its named values
    opposed: bool = since_2(False)  # both roll; the rows are the unit's total less the target's
    defence: str = since_2("")  # the test that the target's cards and states modify, if not this

    def __attrs_post_init__(self) -> None:
        dice_.parse(self.dice)
        check_range(len(self.rows), "the number of rows", 1, MAX_ROWS)
        for what, names in (
            ("columns", self.columns),
            ("modifiers", [modifier.name for modifier in self.modifiers]),
        ):
            if len({fold(name).strip() for name in names} - {""}) < len(names):
                raise BadInput(f"each of the {what} needs a name of its own.")
        if sum(map(bool, (self.against, self.pool, self.opposed))) > 1:
            raise BadInput('a table can have "against", "pool" or "opposed", but only one.')
        if self.pool and not re.fullmatch(r"1?d[^\s+*/-]+", self.dice, re.IGNORECASE):
            raise BadInput(
                f'the dice of a pool are one die, such as "d6", not {quoted(self.dice)}.'
            )
        if self.pool and not self.hit_on:
            raise BadInput('a pool needs "hit_on": the number that each die must reach.')
        if (
            sum(map(bool, (self.column_by_ratio, self.column_by_difference, self.column_by_track)))
            > 1
        ):
            raise BadInput("a table has only one way to find its column.")
        for column in self.columns:
            if self.column_by_ratio:
                read_ratio(column)
            elif self.column_by_difference:
                read_span(column)
        if self.finds_column and not self.columns:
            raise BadInput("a table that finds its own column needs columns.")
        for row in self.rows:
            if row.cells and len(row.cells) != len(self.columns):
                raise BadInput(
                    f"row {row.roll} has {len(row.cells)} cells, "
                    f"but the table has {len(self.columns)} columns."
                )

    @property
    def shape(self) -> Shape:
        return (
            "against"
            if self.against
            else "pool"
            if self.pool
            else "opposed"
            if self.opposed
            else "total"
        )

    @property
    def finds_column(self) -> bool:
        return bool(self.column_by_ratio or self.column_by_difference or self.column_by_track)

    @property
    def amounts(self) -> tuple[Amount, ...]:
        """All that its dice, its mark and its column come from."""
        by = self.column_by_ratio, self.column_by_difference, self.column_by_track
        return self.against, self.pool, self.hit_on, self.save_on, *by

    def outcome(self, result: str) -> Outcome | None:
        return next((each for each in self.legend if fold(each.name) == fold(result)), None)

    def effects_of(self, row: Row, column: int = 0) -> tuple[Effect, ...]:
        outcome = self.outcome(row.result(column))
        return row.effects + (outcome.effects if outcome else ())

    def every_effect(self) -> Iterator[Effect]:
        for part in (*self.rows, *self.legend):
            yield from part.effects  # type: ignore[attr-defined]

    def column(self, name: str) -> int:
        """The place of a column. A table with several needs to be told which."""
        if not name and len(self.columns) <= 1:
            return 0
        names = [fold(column) for column in self.columns]
        if fold(name).strip() in names:
            return names.index(fold(name).strip())
        if not self.columns:
            raise BadInput(f"{self.name} has no columns.")
        fault = f"has no column {quoted(name)}" if name else "needs a column"
        raise BadInput(f"{self.name} {fault}: choose {listed(self.columns, 'or')}.")
