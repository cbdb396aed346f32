"""A line for each of the rule set's tests, and a plain roll on every table."""

from collections.abc import Iterator

from attrs import evolve

from refcompanion.content.effects import Lose, MakeTest, Modify, MoveTrack, SetState, Sight
from refcompanion.content.modifiers import Whose
from refcompanion.content.tables import Table
from refcompanion.engine.actions import Offer
from refcompanion.engine.fields import Field, Option, choice
from refcompanion.engine.subjects import SHIP
from refcompanion.engine.view import View, options_of, steady
from refcompanion.rules.basics.offers import MODIFIER, SECRET, for_whom
from refcompanion.rules.basics.view import BasicsView
from refcompanion.rules.records.offers import formation_options
from refcompanion.rules.resolution import testing
from refcompanion.rules.resolution.view import TestsView
from refcompanion.text import signed

MOST_TESTS_LISTED = 12
MOST_SUPPORTS_LISTED = 16


def offers(view: View) -> Iterator[Offer]:
    if not (view.viewer.referee or view.viewer.player):
        return
    yield from _rolls_and_tests(view)
    if view.viewer.referee and (last := view.of(TestsView).last):
        tables = (shown.table for shown in view.of(BasicsView).tables)
        yield _change(next(t for t in tables if t.id == last.table), last.column, last.player)


@steady(lambda view: (view.of(BasicsView).tables, view.acting))
def _rolls_and_tests(view: View) -> Iterator[Offer]:
    tables, who = [shown.table for shown in view.of(BasicsView).tables], for_whom(view)
    for table in tables:
        fields = (*_by_hand(view, table), MODIFIER, SECRET)
        concerns_a_unit = view.rules.keeps_records and involves(view, table, "unit")
        yield Offer(
            testing.roll_table.name,
            f"Roll on {table.name}",
            (*fields, *for_whom(view, in_play=True)) if concerns_a_unit else fields,
            {"by": view.viewer.player, "table": table.id},
            any_time=True,
            rolls=True,
            typed=(*fields, *who),
            family="Roll on a table" if view.rules.keeps_records else "",
            previewed=concerns_a_unit,
            newer=any(isinstance(each, Sight) for each in table.every_effect()),
        )
    if view.rules.tests:
        yield from _tests(view, [table for table in tables if table.id in view.rules.tests])


def involves(view: View, table: Table, whose: Whose) -> bool:
    """Whether it reads or writes the records of its unit, or of a target."""

    def is_someone_s(track: str) -> bool:
        found = view.rules.track(track)
        return not (found and found.on == "table")

    own = (table.against, table.pool, table.hit_on) if whose == "unit" else (table.save_on,)
    kinds = MoveTrack, SetState, Lose, Modify, MakeTest
    return (
        bool(table.opposed or table.column_by_ratio or table.column_by_difference)
        or any(isinstance(name, str) and is_someone_s(name) for name in own)
        or any(m.of == whose and not m.by_hand and is_someone_s(m.track) for m in table.modifiers)
        or any(
            isinstance(each, kinds)
            and each.of == whose
            and is_someone_s(getattr(each, "track", ""))
            for each in table.every_effect()
        )
    )


def _by_hand(view: View, table: Table, *, aimed: bool = False) -> Iterator[Field]:
    if len(table.columns) > 1:
        found = view.rules.track(table.column_by_track) or (aimed and table.finds_column)
        columns = (Option(column, column) for column in table.columns)
        yield evolve(choice("column", "Column", columns, optional=bool(found)), by_hand=bool(found))
    if named := tuple(
        Option(m.name, m.name, signed(m.value)) for m in table.modifiers if m.by_hand
    ):
        yield Field("named", "Modifiers", "choices", named)


def _tests(view: View, tables: list[Table]) -> Iterator[Offer]:
    """A form lists those on the table. A typed line may name any, to be refused or overruled."""
    label, there = view.words.small.label, [f for f in view.formations.values() if not f.absent]
    own = [f for f in there if view.viewer.acts_for(f.player)]
    sides = {view.players[f.player].side for f in own}
    enemies = [f for f in there if len(sides) != 1 or view.players[f.player].side not in sides]
    units = options_of(own, SHIP, in_play=True)
    targets = options_of(enemies, SHIP, in_play=True)
    formations, known = formation_options(view), formation_options(view, known=True)
    any_unit = view.ship_options(SHIP) + formations
    any_target = options_of(view.formations.values(), SHIP) + known
    for table in tables:
        aimed = involves(view, table, "target")
        for_anyone = not (aimed or involves(view, table, "unit"))
        if not (for_anyone or any_unit):
            continue
        unit = Field("unit", label, "choice", units or formations, optional=for_anyone)
        unit = evolve(unit, default=view.acting) if unit.option(view.acting) else unit
        fields, typed = [unit], [evolve(unit, options=any_unit)]
        if aimed:
            fields.append(Field("target", "At", "choice", targets or known))
            typed.append(evolve(fields[-1], options=any_target))
        if table.column_by_ratio or table.column_by_difference:
            typed.append(Field("others", "With", "choices", units, optional=True, by_hand=True))
            fields += typed[-1:] if 1 < len(units) <= MOST_SUPPORTS_LISTED else ()
        rest = (*_by_hand(view, table, aimed=aimed), evolve(MODIFIER, by_hand=True))
        yield Offer(
            testing.make_test.name,
            table.name,
            (*(fields if any_unit else ()), *rest),
            {"table": table.id},
            rolls=True,
            also=(f"Test {table.name}", f"{table.name} test"),
            newer=True,
            typed=(*(typed if any_unit else ()), *rest),
            family="Make a test" if len(tables) > MOST_TESTS_LISTED else "",
            previewed=True,
        )


def _change(table: Table, column: str, player: str) -> Offer:
    place = table.column(column)
    rows = (Option(str(n), row.title or row.wording(place)) for n, row in enumerate(table.rows))
    field = choice("row", "To", {row.label: row for row in rows if row.label}.values())
    if table.pool:
        field = Field("hits", "Hits", "number", least=0, most=1_000)
    verb, title = testing.change_result.name, "Change the result"
    return Offer(verb, title, (field,), {"player": player}, "correction", newer=True)
