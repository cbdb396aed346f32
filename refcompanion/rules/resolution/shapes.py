"""From an attempt to a throw: the dice, modifiers and column that each shape of test comes to."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from attrs import evolve

from refcompanion.content.modifiers import Changes
from refcompanion.content.spans import Span, read_ratio, read_span
from refcompanion.content.tables import Table
from refcompanion.engine.subjects import Subject
from refcompanion.rules.resolution.modifiers import Gatherer, Term, against, total
from refcompanion.rules.resolution.state import Attempt, Throw
from refcompanion.text import count, fold, listed


def throw_for(gatherer: Gatherer, table: Table, attempt: Attempt) -> Throw:
    unit, target = gatherer.view.subject(attempt.unit), gatherer.view.subject(attempt.target)
    terms = list(_terms(gatherer, table, attempt, unit, target))
    remarks = [f"{term.name}: {term.in_words}" for term in terms if term.in_words]
    terms = [term for term in terms if term.value]
    column, why = _column(gatherer, table, attempt, terms)
    throw = Throw(table.dice, tuple((t.name, t.value) for t in terms if t.to == "roll"), column)
    if table.opposed and attempt.target:
        throw = evolve(throw, dice=f"{table.dice}-({table.dice})", called=opposed_dice(table))
    elif table.against and _can_read(table.against, attempt.unit):
        needs = gatherer.number(unit, table.against)
        throw = evolve(throw, needs=needs)
        way = "less" if table.passes == "under" else "more"
        why.append(f"Needs {f'{gatherer.name_of(table.against)} {needs}'.strip()} or {way}")
    elif table.pool and _can_read(table.pool, attempt.unit):
        notation, called, working = _pool(gatherer, table, unit, target, terms)
        throw = evolve(throw, dice=notation, modifiers=(), called=called)
        why += working
    parties = (unit, target, *map(gatherer.view.subject, attempt.others))
    if others := [each.name for each in parties[2:] if each != unit]:
        why.insert(0, f"With {listed(others)}")
    gatherer.audiences += (each.audience() for each in parties)
    return evolve(throw, remarks=(*why, *remarks), audience=gatherer.audience)


def opposed_dice(table: Table) -> str:
    return f"{table.dice} against {table.dice}"


def _can_read(name: int | str, subject: str) -> bool:
    return isinstance(name, int) or bool(subject)


def _terms(
    gatherer: Gatherer, table: Table, attempt: Attempt, unit: Subject, target: Subject
) -> Iterator[Term]:
    opposed = table.opposed and bool(attempt.target)
    theirs: list[Term] = []
    for line in table.modifiers:
        if not line.by_hand:
            yield gatherer.from_line(line, target if line.of == "target" else unit)
            if opposed and line.of == "unit":
                theirs.append(gatherer.from_line(line, target))
        elif line.name in attempt.named:
            ticked = Term(line.name, line.value, line.to)
            if opposed and line.of == "target":
                theirs.append(ticked)
            else:
                yield ticked
    yield from gatherer.carried(table.id, unit, table.name)
    if opposed:
        theirs += gatherer.carried(table.defence or table.id, target, table.defence or table.name)
        yield from against(theirs, target.name)
    yield Term("other" if attempt.unit else "", attempt.modifier)


def _changed(start: str, terms: Sequence[Term], to: Changes, end: object) -> str:
    changes = [str(term) for term in terms if term.to == to]
    return f"{', '.join([start, *changes])} = {end}" if changes else start


def _pool(
    gatherer: Gatherer, table: Table, unit: Subject, target: Subject, terms: Sequence[Term]
) -> tuple[str, str, list[str]]:
    """A modifier makes each die, or each save, that much better."""
    size, hit = gatherer.number(unit, table.pool), gatherer.number(unit, table.hit_on)
    many, hit_on = max(0, size + total(terms, "dice")), hit - total(terms)
    named = gatherer.name_of(table.pool)
    start = f"{size} {named}" if named else count(size, "die", "dice")
    working = [
        _changed(start, terms, "dice", count(many, "die", "dice")),
        _changed(f"Hits on {hit}+", terms, "roll", f"{hit_on}+"),
    ]
    die = table.dice.removeprefix("1")
    notation = f"{many}{die} each>={max(hit_on, 0)}"
    called = f"{many}{die} at {hit_on}+"
    if save := gatherer.number(target, table.save_on):
        save_on = save - total(terms, "save")
        notation = f"({notation}){die} each<{max(save_on, 0)}"
        called += ", then saves"
        working.append(_changed(f"Saves on {save}+", terms, "save", f"{save_on}+"))
    return notation if many else "", called, working


def _column(
    gatherer: Gatherer, table: Table, attempt: Attempt, terms: Sequence[Term]
) -> tuple[str, list[str]]:
    """One that is chosen by hand has the say. Shifts stop at the table's edge."""
    if not table.columns:
        return "", []
    found = None if attempt.column else found_column(gatherer, table, attempt)
    place, why = found or (table.column(attempt.column), "")
    shifted = table.columns[min(max(place + total(terms, "column"), 0), len(table.columns) - 1)]
    working = _changed(why or table.columns[place], terms, "column", shifted)
    return shifted, [working] if why or working != shifted else []


def found_column(gatherer: Gatherer, table: Table, attempt: Attempt) -> tuple[int, str] | None:
    """Its place, and why. Odds and differences round down, in the target's favour."""
    view = gatherer.view
    if track := view.rules.track(table.column_by_track):
        value = gatherer.number(view.subject(attempt.unit), track.id)
        names = [fold(column) for column in table.columns]
        now = fold(track.values[value] if value < len(track.values) else "")
        return (names.index(now), "") if now in names else None
    strength = table.column_by_ratio or table.column_by_difference
    if not (strength and attempt.unit and attempt.target):
        return None
    attackers = map(view.subject, dict.fromkeys((attempt.unit, *attempt.others)))
    own = sum(gatherer.number(each, strength) for each in attackers)
    theirs = gatherer.number(view.subject(attempt.target), strength)
    if table.column_by_ratio:
        marks = [read_ratio(column) for column in table.columns]
        stands = Fraction(own, theirs) if theirs > 0 else max(marks)
    else:
        spans = map(read_span, table.columns)
        marks = [Fraction(span.high or 0 if span.low is None else span.low) for span in spans]
        stands = Fraction(own - theirs)
    place = marks.index(max((mark for mark in marks if mark <= stands), default=min(marks)))
    return place, f"{gatherer.name_of(strength)} {own} to {theirs} is {table.columns[place]}"


def as_rolled(table: Table, throw: Throw) -> Table:
    """With the throw's dice, and with margins turned into the totals that make them."""
    rows = table.rows
    if (needs := throw.needs) is not None:
        way = -1 if table.passes == "under" else 1
        ends = ((row.roll.low, row.roll.high)[::way] for row in rows)
        spans = (Span(*(n if n is None else needs + way * n for n in each)) for each in ends)
        rows = tuple(evolve(row, roll=span) for row, span in zip(rows, spans, strict=True))
    elif table.pool and table.edge == "nearest" and all((row.roll.low or 0) > 0 for row in rows):
        # Too few hits must not read as the first row, though too many read as the last.
        last = max(rows, key=lambda row: row.roll.low or 0)
        rows = tuple(evolve(r, roll=Span(r.roll.low, None)) if r is last else r for r in rows)
        table = evolve(table, edge="nothing", rows=rows)
    same = rows is table.rows and throw.dice in ("", table.dice)
    return table if same else evolve(table, dice=throw.dice, rows=rows, pool=0)


def margin(table: Table, throw: Throw, total: int) -> int:
    """What the table's own rows are read by."""
    if throw.needs is None:
        return total
    return throw.needs - total if table.passes == "under" else total - throw.needs
