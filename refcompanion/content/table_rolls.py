"""Rolling on a table, and the odds of each of its rows."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from fractions import Fraction

from attrs import Factory, define

from refcompanion import dice
from refcompanion.classes import frozen
from refcompanion.content.effects import Effect
from refcompanion.content.tables import INLINE_DICE, Row, Table
from refcompanion.errors import BadInput
from refcompanion.text import signed

MAX_CHAIN = 10
MAX_RESULTS = 100


@frozen
class Result:
    table: Table
    column: str
    roll: dice.Roll
    modifiers: tuple[tuple[str, int], ...]
    total: int
    read_as: int
    row: Row | None
    text: str

    @property
    def wording(self) -> str:
        title = self.row.title if self.row else ""
        return f"{title}: {self.text}" if title and self.text else title or self.text

    @property
    def effects(self) -> tuple[Effect, ...]:
        return self.table.effects_of(self.row, self.table.column(self.column)) if self.row else ()

    @property
    def unrolled_text(self) -> str:
        """The row's words, without the dice in double brackets, which have been rolled."""
        if self.row is None:
            return ""
        text = self.row.result(self.table.column(self.column)) or self.row.title
        return INLINE_DICE.sub("…", text)

    @property
    def working(self) -> str:
        return self._sum(str(self.roll))

    @property
    def working_without_faces(self) -> str:
        return self._sum(f"{self.roll.notation} = {self.roll.in_names or self.roll.total}")

    def _sum(self, rolled: str) -> str:
        parts = [rolled, *(f"{signed(n)} {name}".strip() for name, n in self.modifiers)]
        text = ", ".join(parts) + (f" = {self.total}" if self.modifiers else "")
        return text if self.read_as == self.total else f"{text}, read as {self.read_as}"


def places(table: Table, totals: Sequence[int]) -> list[tuple[int, int | None]]:
    """How each total, given in order, is read, and the row it finds. The first row wins."""
    lows, highs = zip(*((row.roll.low, row.roll.high) for row in table.rows), strict=True)
    read = list(totals)
    if table.edge == "nearest":
        least = totals[0] if None in lows else min(lows)
        most = max(totals[-1], least) if None in highs else max(highs)
        read = [min(max(total, least), most) for total in totals]
    rows: list[int | None] = [None] * len(read)
    for place in reversed(range(len(table.rows))):
        start = 0 if lows[place] is None else bisect_left(read, lows[place])
        end = len(read) if highs[place] is None else bisect_right(read, highs[place])
        rows[start:end] = [place] * (end - start)
    return list(zip(read, rows, strict=True))


def _modified_odds(table: Table, modifier: int) -> dice.Odds:
    expression = dice.parse(table.dice)
    ways = dice.odds(expression).ways
    return dice.Odds({dice.add_modifier(expression, n, modifier): ways[n] for n in ways})


def row_odds(table: Table, modifier: int = 0, spent: Collection[int] = ()) -> list[Fraction]:
    """Each row's exact chance. A spent row is rolled again, so the others share its chance."""
    chances = _modified_odds(table, modifier)
    found = places(table, list(chances))
    ways = [0] * len(table.rows)
    for (_, place), more in zip(found, chances.ways.values(), strict=True):
        if place is not None:
            ways[place] += more
    fresh = [0 if place in spent else each for place, each in enumerate(ways)]
    # With every row spent, the table starts afresh.
    if not spent or not any(fresh):
        return [Fraction(each, chances.every) for each in ways]
    share = Fraction(sum(ways), chances.every * sum(fresh))
    return [each * share for each in fresh]


@define
class TableRoller:
    """One roll on a table, with all the rolls that it leads to."""

    throw: Callable[[str, str], dice.Roll]  # (what for, notation)
    pick: Callable[[Sequence[int], Sequence[float]], int]  # (totals, weights)
    find: Callable[[str], Table]
    spent: dict[str, tuple[int, ...]] = Factory(dict)  # rows used up, by table
    column_of: Callable[[Table], str] = lambda table: ""  # for a linked table that finds its own
    _made: int = 0

    def roll_on(
        self, table: Table, column: str = "", modifiers: Iterable[tuple[str, int]] = ()
    ) -> list[Result]:
        named = tuple((name, value) for name, value in modifiers if value)
        return list(self._follow(table, table.column(column), named, 1, ()))

    def _follow(
        self,
        table: Table,
        column: int,
        modifiers: tuple[tuple[str, int], ...],
        depth: int,
        barred: Collection[int],
    ) -> Iterator[Result]:
        self._made += 1
        if depth > MAX_CHAIN or self._made > MAX_RESULTS:
            raise BadInput(
                f"{table.name} leads on too far: the limit is a chain of {MAX_CHAIN} tables "
                f"and {MAX_RESULTS} results."
            )
        result = self._once(table, column, modifiers, barred)
        yield result
        if result.row is None:
            return
        # "Roll twice" does not come up again within its own two rolls.
        repeaters = {place for place, row in enumerate(table.rows) if row.again}
        for _ in range(result.row.again):
            yield from self._follow(table, column, modifiers, depth + 1, repeaters)
        for linked in map(self.find, result.row.then):
            name = self.column_of(linked) or result.column
            shared = linked.columns.index(name) if name in linked.columns else 0
            yield from self._follow(linked, shared, (), depth + 1, ())

    def _once(
        self,
        table: Table,
        column: int,
        modifiers: tuple[tuple[str, int], ...],
        barred: Collection[int],
    ) -> Result:
        modifier = sum(value for _, value in modifiers)
        roll = self.throw(table.name, table.dice)
        total = dice.add_modifier(dice.parse(table.dice), roll.total, modifier)
        [(read_as, place)] = places(table, [total])
        if place in barred or place in self.spent.get(table.id, ()):
            [(read_as, place)] = places(table, [self._another(table, modifier, barred, total)])
        row = None if place is None else table.rows[place]
        if place is not None and table.no_repeats:
            self.spent[table.id] = (*self.spent.get(table.id, ()), place)
        text = row.result(column) if row else f"No row covers {total}."
        if (outcome := table.outcome(text)) and outcome.text:
            text = f"{text}: {outcome.text}"
        text = INLINE_DICE.sub(lambda found: self._inline(table, found[1]), text)
        name = table.columns[column] if table.columns else ""
        return Result(table, name, roll, modifiers, total, read_as, row, text)

    def _another(self, table: Table, modifier: int, barred: Collection[int], total: int) -> int:
        """What rolling again until a fresh row came up would give, without the rolling."""
        odds = _modified_odds(table, modifier)
        chances = {n: ways / odds.every for n, ways in odds.ways.items()}
        found = dict(zip(chances, places(table, list(chances)), strict=True))
        out = {None, *barred, *self.spent.get(table.id, ())}
        if fresh := [n for n in chances if found[n][1] not in out]:
            return self.pick(fresh, [chances[n] for n in fresh])
        if not self.spent.pop(table.id, ()):
            raise BadInput(f"{table.name} can only say to roll again.")
        # Every row has come up, so the table starts afresh.
        return self._another(table, modifier, barred, total) if found[total][1] in barred else total

    def _inline(self, table: Table, notation: str) -> str:
        roll = self.throw(f"{table.name}, in the result", notation)
        return f"{roll.total} ({roll.notation})"
