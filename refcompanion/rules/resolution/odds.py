"""What a test would roll, and the chance of each result."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any

from attrs import fields_dict

from refcompanion import dice
from refcompanion.content.table_rolls import places, row_odds
from refcompanion.content.tables import Table
from refcompanion.engine.preview import Preview
from refcompanion.engine.view import View
from refcompanion.errors import BadInput
from refcompanion.rules.basics.view import BasicsView
from refcompanion.rules.resolution.modifiers import Gatherer
from refcompanion.rules.resolution.shapes import as_rolled, opposed_dice, throw_for
from refcompanion.rules.resolution.state import Attempt, Throw
from refcompanion.text import count, listed, signed

MAX_HITS_LISTED = 8


def preview(view: View, table: Table, attempt: Attempt, spent: Collection[int] = ()) -> Preview:
    gatherer = Gatherer(view)
    throw = throw_for(gatherer, table, attempt)
    unknown = listed(dict.fromkeys(gatherer.unknown))
    # A secret modifier can be left out, but not a secret that the dice or the column come from.
    if any(gatherer.name_of(name) in gatherer.unknown for name in table.amounts):
        return Preview(table.dice, remark=f"The odds are secret: they depend on {unknown}.")
    parts = [f"{signed(value)} {name}".strip() for name, value in throw.modifiers]
    added = sum(value for _, value in throw.modifiers)
    thrown = opposed_dice(table) if table.opposed else throw.dice or "No dice"
    working = ", ".join([thrown, *parts])
    working += f" ({signed(added)} in all)" if len(parts) > 1 else ""
    remarks = [text for text, _ in gatherer.private]
    remarks += [f"Without what is secret: {unknown}."] if unknown else []
    chances: dict[str, Fraction] = {}
    rows: list[Fraction] = []
    with suppress(BadInput):  # past the limit for exact odds
        if _is_settled(table, attempt):
            rows = _row_odds(table, throw, added, spent)
            chances = _chances(table, throw, rows)
    shown = tuple((text, chance) for text, chance in chances.items() if text and chance)
    # A pool's remarks say in words what its notation does.
    opening = [] if table.pool and throw.remarks else [working]
    working = ". ".join([*opening, *throw.remarks])
    return Preview(working, shown, " ".join(remarks), tuple(rows), throw.column, added)


def preview_of(view: View, values: Mapping[str, Any]) -> Preview:
    """`values` are those of a test's offer, or of a plain roll's."""
    attempt = Attempt(**{k: v for k, v in values.items() if k in fields_dict(Attempt)})
    shown = next(each for each in view.of(BasicsView).tables if each.table.id == attempt.table)
    return preview(view, shown.table, attempt, shown.spent)


def _is_settled(table: Table, attempt: Attempt) -> bool:
    """Rows of margins or hits have no odds until it is known whose they are."""
    if table.opposed:
        return bool(attempt.target)
    own = table.against, table.pool, table.hit_on
    return bool(attempt.unit or not any(isinstance(name, str) for name in own)) and bool(
        attempt.target or isinstance(table.save_on, int)
    )


def _row_odds(table: Table, throw: Throw, added: int, spent: Collection[int]) -> list[Fraction]:
    if throw.dice:
        return row_odds(as_rolled(table, throw), added, spent)
    [(_, sure)] = places(as_rolled(table, throw), [0])
    return [Fraction(place == sure) for place in range(len(table.rows))]


def _chances(table: Table, throw: Throw, rows: list[Fraction]) -> dict[str, Fraction]:
    chances: dict[str, Fraction] = {}
    if table.pool and throw.dice and len(table.rows) < MAX_HITS_LISTED:
        for hits, chance in dice.odds(dice.parse(throw.dice)).items():
            text = count(hits, "hit") if hits < MAX_HITS_LISTED else f"{MAX_HITS_LISTED}+ hits"
            chances[text] = chances.get(text, 0) + chance
        return chances
    column = table.column(throw.column)
    for row, chance in zip(table.rows, rows, strict=True):
        text = row.title or row.wording(column).rstrip(".")
        chances[text] = chances.get(text, 0) + chance
    return chances
