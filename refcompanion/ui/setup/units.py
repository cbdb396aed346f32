"""A formation's units: lines of a grid, which can also be typed as one list."""

import re
from collections.abc import Sequence
from functools import partial

from attrs import evolve

from refcompanion.classes import frozen
from refcompanion.content.rule_sets import NO_RULES, RuleSet, Stat, State, Track
from refcompanion.content.scenarios import ShipPlan
from refcompanion.ui.library.parts import Part
from refcompanion.ui.library.stat_cells import stat_cells, stat_columns, stats_in
from refcompanion.ui.setup.starts import starts_cell, starts_in
from refcompanion.ui.widgets.grid_rows import Column, GridRow, filled, keyed, words_in

_UNIT = re.compile(r"(?:([1-9]\d?) ?[x×] )?(.*?)\s*(?:\(([-+\d.,/ ]+)\))?", re.DOTALL)


def _listed(unit: GridRow) -> str:
    name, points = words_in(unit, "name"), words_in(unit, "points")
    return f"{name} ({points})" if points else name


@frozen
class Units:
    rules: RuleSet

    @property
    def _stats(self) -> dict[str, str]:
        return {stat.id: stat.name for stat in self.rules.stats}

    @property
    def _part(self) -> Part[ShipPlan]:
        noun, types = self.rules.words.small, {each.name: each.name for each in self.rules.types}
        columns = (
            Column("name", noun.label, taken=self._named),
            Column("kind", "Type", 9, choices=(lambda: types) if types else None, open=True),
            Column("points", "Points", 4.5),
        )
        return Part(ShipPlan, noun.one, columns)

    def columns(self) -> list[Column]:
        stats = zip(self.rules.stats, stat_columns(self._stats), strict=True)
        shown = (evolve(c, shown=partial(self._stat, stat, c.key)) for stat, c in stats)
        hint = 'Its tracks and states, if they are not the usual: "Hits 2, Shaken"'
        starts = [Column("starts", "Starts with", hint=hint)] if self._starting else []
        return [*self._part.columns, *shown, *starts]

    @property
    def _starting(self) -> list[Track | State]:
        records: list[Track | State] = [*self.rules.tracks, *self.rules.states]
        return [each for each in records if each.on == "unit"]

    def _stat(self, stat: Stat, key: str, line: GridRow) -> str:
        """Its own, or else the one that it will have."""
        kind = self.rules.type(words_in(line, "kind"))
        typed = (
            n for name, n in (kind.stats.items() if kind else ()) if self.rules.stat(name) == stat
        )
        return words_in(line, key) or (str(next(typed, stat.default)) if line else "")

    def list_column(self) -> Column:
        many, types = self.rules.words.small.heading, self.rules.types
        example = "Victory (22), Ajax" if self.rules.words.naval else "Guards (5), 3 x Militia"
        example = f"1st {types[0].name} (5), 3 x {types[-1].name}" if types else example
        hint = f"{many} and their points, if wanted: {example}"
        heading = hint if self.rules == NO_RULES else f"{many}: {example}"
        return Column("ships", heading, 0, "list", hint=hint, shown=self._list, taken=self._read)

    def _named(self, line: GridRow, name: str) -> GridRow:
        if not line.get("name") and (kind := self.rules.type_in(name)):
            return {"name": name, "kind": kind}
        return {"name": name}

    def with_types(self, lines: Sequence[GridRow]) -> tuple[GridRow, ...]:
        """For units that were entered before these rules were chosen."""
        return tuple(
            line if line.get("kind") else {**line, **self._named({}, words_in(line, "name"))}
            for line in lines
        )

    def _list(self, line: GridRow) -> str:
        return ", ".join(_listed(unit) for _, unit in filled(line.get("units", ())))

    def _read(self, line: GridRow, text: str) -> GridRow:
        """A unit that is still in the list keeps all that the list does not show."""
        old = {words_in(unit, "name"): unit for unit in line.get("units", ())}
        units = []
        for each in filter(None, map(str.strip, re.split(r"[,;](?![^(]*\))", text))):
            found = _UNIT.fullmatch(each)
            assert found
            copies, name, points = found.groups("")
            for one in [f"{name} {n + 1}" for n in range(int(copies))] if copies else [name]:
                units.append({**(old.pop(one, None) or self._named({}, one)), "points": points})
        return {"units": keyed(units)}

    def lines(self, plans: Sequence[ShipPlan]) -> tuple[GridRow, ...]:
        part, stats, known = self._part, self._stats, self._starting

        def line(plan: ShipPlan) -> GridRow:
            starts = starts_cell("starts", known, {**plan.tracks, **dict.fromkeys(plan.states, "")})
            return {**part.line(plan), **stat_cells(plan.stats, stats), **starts}

        return keyed(map(line, plans))

    def plans(self, lines: Sequence[GridRow]) -> tuple[ShipPlan, ...]:
        stats, known = self._stats, self._starting

        def records(line: GridRow) -> GridRow:
            starts = starts_in(line, "starts", known).items()
            return {
                "stats": stats_in(line, stats),
                "tracks": {key: value for key, value in starts if value != ""},
                "states": tuple(key for key, value in starts if value == ""),
            }

        return self._part.things(lines, records)
