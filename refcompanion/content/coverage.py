"""Whether a table's rows fit its dice: which die they imply, what is amiss, and how to mend it."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import groupby, islice

from attrs import evolve

from refcompanion import dice
from refcompanion.classes import frozen
from refcompanion.content.spans import Span
from refcompanion.content.table_rolls import places
from refcompanion.content.tables import Table
from refcompanion.dice.die_notation import MAX_SIDES
from refcompanion.errors import BadInput

MAX_FAULTS = 20
PERCENTILE_FROM_ZERO = "d10z*10+d10z"
# The likeliest first.
USUAL_DICE = (
    *("d6", "2d6", "d10", "d20", "d100", "d12", "d8", "d4", "3d6", "d3", "d2", "2d10", "d10z"),
    *("2d4", "2d8", "2d12", "2d20", "4d6", "3d10", "d30", "d1000", PERCENTILE_FROM_ZERO),
)


@frozen
class Fault:
    text: str
    rows: tuple[int, ...]  # the places of the rows concerned
    remedy: str = ""
    mend: Callable[[Table], Table] | None = None

    def __str__(self) -> str:
        return f"{self.text} To mend it: {self.remedy}." if self.remedy else self.text


@lru_cache(maxsize=64)
def totals_of(notation: str) -> tuple[int, ...]:
    """Every total that the dice can make. None are given for dice past the limit for odds."""
    expression = dice.parse(notation)
    try:
        return tuple(dice.odds(expression))
    except BadInput:
        return ()


def even_die(faces: int) -> str:
    """Dice that give 1 to `faces` evenly. "d66" and "d666" mean dice read as digits."""
    return f"d{faces // 6}*6+d6-6" if faces in (66, 666) else f"d{faces}"


def implied_dice(spans: Sequence[Span]) -> tuple[str, bool]:
    """The dice that rows with these ranges are for, and whether that is beyond doubt."""
    ends = [end for span in spans for end in (span.low, span.high) if end is not None]
    low, high = min(ends), max(ends)
    open_low = any(span.low is None for span in spans)
    open_high = any(span.high is None for span in spans)
    for notation in ("d66", "d666"):
        readings = totals_of(notation)
        if set(ends) <= set(readings) and high > readings[len(readings) // 2]:
            return notation, True
    usual = [(name, totals_of(name)[0], totals_of(name)[-1]) for name in USUAL_DICE]
    for name, least, most in usual:
        fits_low = least == low or (open_low and least < low)
        if fits_low and (most == high or (open_high and most > high)):
            return name, most == high
    if low == 1 and not open_low and not open_high and high <= MAX_SIDES:
        return even_die(high), high > 100
    # Rows past the dice are usual where a modifier can reach them, and missing rows are not.
    past = 1 if open_low or open_high or low < 1 else 3

    def misfit(die: tuple[str, int, int]) -> int:
        under, over = die[1] - low, high - die[2]
        return sum(n * past if n > 0 else -2 * n for n in (under, over))

    best = min(usual, key=misfit)
    if misfit(best) > high - low + 2 and 1 < high - low < MAX_SIDES and abs(low) < MAX_SIDES:
        return f"{even_die(high - low + 1)}{low - 1:+}".removesuffix("+0"), False
    return best[0], False


def fits(notation: str, spans: Sequence[Span]) -> bool:
    """Whether the rows begin and end where the dice do."""
    totals = totals_of(notation)
    return bool(totals) and all(
        any(end in span for span in spans)
        and all(
            (span.low or 0) <= totals[-1] and (span.high is None or span.high >= totals[0])
            for span in spans
        )
        for end in (totals[0], totals[-1])
    )


def faults(table: Table) -> list[Fault]:
    """The first few gaps, overlaps and rows out of the dice's reach."""
    if table.shape != "total":
        return list(islice(_overlaps(table), MAX_FAULTS))
    totals = totals_of(table.dice)
    found = (*islice(_gaps(table, totals), MAX_FAULTS), *islice(_overlaps(table), MAX_FAULTS))
    return [*found, *_out_of_reach(table, totals)]


def _better_dice(table: Table) -> str:
    spans = [row.roll for row in table.rows]
    implied, _ = implied_dice(spans)
    return implied if fits(implied, spans) and totals_of(implied) != totals_of(table.dice) else ""


def _change_dice(text: str, rows: tuple[int, ...], notation: str) -> Fault:
    return Fault(text, rows, f"roll {notation} instead", lambda old: evolve(old, dice=notation))


def _with_span(place: int, span: Span, table: Table) -> Table:
    rows = list(table.rows)
    rows[place] = evolve(rows[place], roll=span)
    return evolve(table, rows=tuple(rows))


def _change_row(text: str, rows: tuple[int, ...], table: Table, span: Span) -> Fault:
    remedy = f'change "{table.rows[rows[-1]].roll}" to "{span}"'
    return Fault(text, rows, remedy, partial(_with_span, rows[-1], span))


def _gaps(table: Table, totals: Sequence[int]) -> Iterator[Fault]:
    if not totals:
        return
    found = [place for _, place in places(evolve(table, edge="nothing"), totals)]
    for place, run in groupby(range(len(totals)), key=found.__getitem__):
        if place is not None:
            continue
        missing = list(run)
        first, last = missing[0], missing[-1]
        gap = Span(totals[first], totals[last])
        text = f"No row covers {gap}, which {table.dice} can roll."
        before = found[first - 1] if first else None
        after = found[last + 1] if last + 1 < len(totals) else None
        beside = tuple(row for row in (after, before) if row is not None)
        if len(beside) < 2 and (better := _better_dice(table)):
            yield _change_dice(text, beside, better)
        elif before is not None:
            yield _change_row(text, beside, table, evolve(table.rows[before].roll, high=gap.high))
        elif after is not None:
            yield _change_row(text, beside, table, evolve(table.rows[after].roll, low=gap.low))
        else:
            yield Fault(text, ())


def _ends(span: Span) -> tuple[float, float]:
    return (
        -math.inf if span.low is None else span.low,
        math.inf if span.high is None else span.high,
    )


def _overlaps(table: Table) -> Iterator[Fault]:
    ends = [_ends(row.roll) for row in table.rows]
    order = sorted(range(len(ends)), key=ends.__getitem__)
    widest = order[0]
    for place in order[1:]:
        earlier, later = table.rows[widest].roll, table.rows[place].roll
        reaches_on = ends[place][1] > ends[widest][1]
        if ends[place][0] <= ends[widest][1]:
            shared = Span(later.low, earlier.high if reaches_on else later.high)
            text = f"{shared} is in two rows, {earlier} and {later}. The upper one is used."
            if reaches_on and earlier.high is not None:
                yield _change_row(text, (widest, place), table, evolve(later, low=earlier.high + 1))
            elif later.low is not None and later.low > ends[widest][0]:
                yield _change_row(text, (place, widest), table, evolve(earlier, high=later.low - 1))
            else:
                yield Fault(text, (widest, place))
        if reaches_on:
            widest = place


def _out_of_reach(table: Table, totals: Sequence[int]) -> Iterator[Fault]:
    """An open-ended row, or a named modifier, shows that the table expects modifiers."""
    spans = [row.roll for row in table.rows]
    if not totals or table.modifiers or any(None in (span.low, span.high) for span in spans):
        return
    beyond = tuple(
        place
        for place, (low, high) in enumerate(map(_ends, spans))
        if bisect_left(totals, low) == bisect_right(totals, high)
    )
    if beyond:
        named = ", ".join(str(spans[place]) for place in beyond[:5]) + ", …" * (len(beyond) > 5)
        text = f"Without a modifier, {table.dice} cannot roll {named}."
        better = _better_dice(table)
        yield _change_dice(text, beyond, better) if better else Fault(text, beyond)
