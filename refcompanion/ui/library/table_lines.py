"""A table as one line of a grid, with its rows and modifiers as lines within that, and back."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any

from refcompanion.classes import frozen
from refcompanion.content.coverage import Fault, implied_dice
from refcompanion.content.modifiers import NamedModifier
from refcompanion.content.spans import read_span
from refcompanion.content.table_rolls import row_odds
from refcompanion.content.tables import Outcome, Row, Table
from refcompanion.errors import BadInput
from refcompanion.text import percent
from refcompanion.ui.library.effect_lines import WHOSE, EffectLines
from refcompanion.ui.library.names import Names
from refcompanion.ui.library.parts import Part, chosen, fixed, or_none
from refcompanion.ui.library.shapes import SHAPES, with_shape
from refcompanion.ui.widgets.grid_rows import (
    Column,
    GridRow,
    filled,
    keyed,
    label_of,
    made,
    new_key,
    whole_in,
    words_in,
    written,
)

TEXT = "text"  # the key of a row's only result, and of its first column's
EDGES = {"nearest": "Reads as the nearest row", "nothing": "Gives nothing"}
PASSES = {"under": "Equal or under", "over": "Equal or over"}
CHANGES = {"": "Roll", "dice": "Dice", "save": "Save", "column": "Column"}
_READS = ("stat", "track", "state")
_COLUMN_BY = ("ratio", "difference", "track")


def results(table: Table) -> dict[str, str]:
    """The name of each column of results, by the key of its cells."""
    return {f"cell {n}" if n else TEXT: name for n, name in enumerate(table.columns)}


def headings(line: GridRow) -> dict[str, str]:
    return {each["key"]: words_in(each, "name") for _, each in filled(line.get("headings", ()))}


def grid_columns(
    names: dict[str, str], *, titled: bool = True, odds: bool = True, roll: str = "Roll"
) -> list[Column]:
    return [
        Column("roll", roll, 5.5, hint='4, 1-2, 6+ or "2 or less"'),
        *[Column("odds", "Odds", 7.5, "worked out")] * odds,
        *[Column("title", "Title", 5 if names else 10, hint="May be left blank")] * titled,
        *(
            Column(key, name, hint="Dice in double brackets are rolled: [[1d6]] hits")
            for key, name in (names or {TEXT: "Result"}).items()
        ),
    ]


def lines_of(table: Table, effects: EffectLines | None = None) -> tuple[GridRow, ...]:
    keys = list(results(table)) or [TEXT]
    return tuple(
        {
            "key": new_key(),
            "roll": str(row.roll),
            "title": row.title,
            **{key: row.result(place) for place, key in enumerate(keys)},
            "spanning": bool(row.text and table.columns and not row.cells),
            "then": keyed({"table": key} for key in row.then) if row.then else (),
            "again": written(row.again),
            "turns": written(row.turns),
            "effects": effects.lines(row.effects) if effects and row.effects else (),
        }
        for row in table.rows
    )


def next_roll(above: GridRow) -> GridRow:
    """A new row follows on, so that a plain list needs no numbers typed."""
    with suppress(BadInput):
        high = read_span(words_in(above, "roll")).high if above else 0
        return {} if high is None else {"roll": str(high + 1)}
    return {}


@frozen
class TableLines:
    names: Names

    @property
    def effects(self) -> EffectLines:
        return EffectLines(self.names)

    def shape_column(self) -> Column:
        def taken(line: GridRow, shape: str) -> GridRow:
            return with_shape(line, shape, self.names)

        labels = {key: shape.label for key, shape in SHAPES.items()}
        return Column("shape", "Shape", 7.5, choices=fixed(labels), taken=taken)

    def settings(self) -> Part[Table]:
        def reading(key: str, heading: str, hint: str) -> Column:
            hint += ": a number, a stat or a track"
            return Column(key, heading, 5.5, choices=self.names.readings, open=True, hint=hint)

        columns = (
            Column("name", "Test"),
            Column("note", "Note"),
            Column("edge", "Off the edge", choices=fixed(EDGES)),
            Column("no_repeats", "No repeats", kind="tick"),
            reading("against", "Against", "What the roll is compared with"),
            Column("passes", "Passes if", choices=fixed(PASSES)),
            reading("pool", "How many", "The number of dice"),
            reading("hit_on", "Hit on", "What each die must reach"),
            reading("save_on", "Save on", "What the target must reach to save a hit, if anything"),
            Column("defence", "Target defends as", choices=or_none(self.names.tests, "The same")),
        )
        return Part(Table, "Test", columns, self.names.id_of)

    def column_choices(self) -> dict[str, str]:
        names, readings = self.names, self.names.readings().items()
        return {
            "": "Hand",
            **{f"ratio: {key}": f"{name}, as odds" for key, name in readings},
            **{f"difference: {key}": f"{name}, the difference" for key, name in readings},
            **{
                f"track: {key}": name
                for key, name in names.of("track").items()
                if names.values(key)
            },
        }

    def _reads(self) -> dict[str, str]:
        names = self.names
        reads = {f"stat: {key}": name for key, name in names.of("stat").items()}
        for key, name in names.of("track").items():
            reads[f"track: {key}"] = name
            reads |= {f"track: {key}: {each}": f"{each} ({name})" for each in names.values(key)}
        reads |= {f"state: {key}": name for key, name in names.states().items()}
        return {"": "By hand"} | reads | {f"stat: {k}": n for k, n in names.stats().items()}

    def _record_called(self, name: str) -> str:
        labels = self._reads()
        plain = fixed({key: label.partition(" (")[0] for key, label in labels.items()})
        return reads if (reads := chosen(plain, name)) in labels else ""

    def reading_records(self, line: GridRow) -> GridRow:
        """A borrowed table, with each modifier reading the record that it is named after."""
        modifiers = (
            {**each, "reads": each["reads"] or self._record_called(each["name"])}
            for each in line["modifiers"]
        )
        return {**line, "modifiers": tuple(modifiers)}

    def modifier_columns(self) -> Sequence[Column]:
        def named(line: GridRow, name: str) -> GridRow:
            if line.get("name") or line.get("reads"):
                return {"name": name}
            return {"name": name, "reads": self._record_called(name)}

        return (
            Column("name", "Modifier", hint="Named after a record, it reads that", taken=named),
            Column("value", "Adds", 3.5, hint="For a stat or a track, blank adds it as it stands"),
            Column("of", "Whose", 4.5, choices=fixed(WHOSE)),
            Column("per", "For each", 5, hint="2 counts each full 2 of a stat or a track once"),
            Column("to", "To the", 5, choices=fixed(CHANGES)),
            Column("reads", "Comes from", 10, choices=self._reads),
        )

    def _modifier_line(self, modifier: NamedModifier) -> GridRow:
        reads = [
            f"{what}: {chosen(partial(self.names.of, what), getattr(modifier, what))}"
            for what in _READS
            if getattr(modifier, what)
        ]
        return {
            "name": modifier.name,
            "value": written(modifier.value),
            "per": written(modifier.per, 1),
            "of": "" if modifier.of == "unit" else modifier.of,
            "to": "" if modifier.to == "roll" else modifier.to,
            "reads": ": ".join(filter(None, (*reads, modifier.when))),
        }

    def _modifier(self, line: GridRow) -> NamedModifier:
        what, key, when = (*line.get("reads", "").split(": ", 2), "", "")[:3]
        reads: dict[str, Any] = {what: self.names.id_of(key)} if what else {}
        value = whole_in(line, "value", "what it adds")
        return NamedModifier(
            words_in(line, "name") or (label_of(self._reads, line["reads"]) if what else ""),
            value,
            per=whole_in(line, "per", '"For each"', 1),
            when=when,
            of=line.get("of") or "unit",
            to=line.get("to") or "roll",
            **reads,
        )

    def line(self, table: Table) -> GridRow:
        by = {how: getattr(table, f"column_by_{how}") for how in _COLUMN_BY}
        total = "odds" if by["ratio"] else "difference" if by["difference"] else "total"
        legend = (
            {"name": each.name, "text": each.text, "effects": self.effects.lines(each.effects)}
            for each in table.legend
        )
        return {
            **self.settings().line(table),
            "shape": total if table.shape == "total" else table.shape,
            "dice": table.dice,
            "rows": lines_of(table, self.effects),
            "headings": tuple({"key": key, "name": name} for key, name in results(table).items()),
            "column_by": "".join(
                f"{how}: {chosen(self.names.readings, name)}" for how, name in by.items() if name
            ),
            "modifiers": keyed(map(self._modifier_line, table.modifiers)),
            "legend": keyed(legend),
        }

    def table(self, line: GridRow, **named: Any) -> Table:
        columns, shape = headings(line), line.get("shape") or "total"
        keys = list(columns)
        rows = made(line.get("rows", ()), lambda each: self._row(each, keys))
        if not rows:
            raise BadInput("A table needs at least one row.")
        unused = {key: "" for each in SHAPES.values() for key in each.settings}
        used = {key: line.get(key, "") for key in SHAPES[shape].settings}
        values = self.settings().values({**line, **unused, **used})
        if shape in ("against", "pool") and not values[shape]:
            raise BadInput(f'"{"Against" if shape == "against" else "How many"}" is not filled in.')
        how, _, key = line.get("column_by", "").partition(": ")
        if how and columns:
            values[f"column_by_{how}"] = self.names.id_of(key)
        return Table(
            **values | named,
            dice=words_in(line, "dice")
            or (implied_dice([row.roll for row in rows])[0] if not used else SHAPES[shape].dice),
            rows=rows,
            opposed=shape == "opposed",
            columns=tuple(columns.values()),
            modifiers=made(line.get("modifiers", ()), self._modifier, "Modifier"),
            legend=made(line.get("legend", ()), self._outcome, "Legend"),
        )

    def _outcome(self, line: GridRow) -> Outcome:
        if not words_in(line, "name"):
            raise BadInput("it needs the short result that it explains.")
        effects = self.effects.effects(line.get("effects", ()))
        return Outcome(words_in(line, "name"), words_in(line, "text"), effects)

    def _row(self, line: GridRow, keys: Sequence[str]) -> Row:
        """`keys` are those of the table's columns, if it has any."""
        if not words_in(line, "roll"):
            raise BadInput('it needs a roll, such as 4, "1-2" or "6+".')
        cells = tuple(words_in(line, key) for key in keys)
        text = "" if keys else words_in(line, TEXT)
        if len(set(cells)) == 1 and (line.get("spanning") or not cells[0]):
            text, cells = cells[0], ()
        return Row(
            read_span(line["roll"]),
            text,
            words_in(line, "title"),
            cells,
            made(line.get("then", ()), lambda each: self.names.id_of(each["table"]), "link"),
            whole_in(line, "again", "further rolls") if line.get("again") else 0,
            whole_in(line, "turns", "turns") if line.get("turns") else 0,
            self.effects.effects(line["effects"]) if line.get("effects") else (),
        )


def odds_texts(table: Table, modifier: int = 0) -> list[str]:
    """Blank for dice that are past the limit for odds, and where the odds depend on a unit."""
    with suppress(BadInput):
        if table.shape == "total":
            return list(map(odds_text, row_odds(table, modifier)))
    return [""] * len(table.rows)


def odds_text(chance: Fraction) -> str:
    return _odds_text(chance.numerator, chance.denominator)


@lru_cache(maxsize=256)
def _odds_text(ways: int, of: int) -> str:
    return percent(Fraction(ways, of)) + f"  {ways}/{of}" * (1 < of <= 216)


def marks(amiss: Iterable[Fault]) -> dict[int, str]:
    return {place: fault.text for fault in amiss for place in fault.rows}
