"""The numbers on the counters, tables and cards in use, as far as they are known."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any

from refcompanion.classes import frozen
from refcompanion.content.common import Source
from refcompanion.errors import BadInput
from refcompanion.rules.lake_campaign.board import Ship
from refcompanion.rules.lake_campaign.sets import blanks
from refcompanion.rules.lake_campaign.sets.practice import PracticeSet
from refcompanion.rules.lake_campaign.sets.tables import Column, Result, gun_columns, odds_columns
from refcompanion.rules.lake_campaign.terms import AREAS, Place
from refcompanion.serialization import Value

BOX = "lake"  # begins this campaign's keys in the user's box

# What the playbook itself gives, so that My box need not ask.
PRINTED: Mapping[str, Value] = {
    "counter.pike.ready": 4,
    "cards.us.2.count": 8,
    "cards.british.2.count": 8,
    "cards.british.3.count": 9,
    "raid.kingston.points": 2,
    "raid.sackets.points": 2,
    "package.4.measure": "long",
    "package.4.amount": 16,
    "lake.Rainy Squalls.effect": "squalls",
    "coastal.Sudden Storm.effect": "storm",
    "coastal.More Defenders.effect": "defenders",
    "tactic.Rate of Fire.effect": "rate-of-fire",
    "tactic.Pursuit.effect": "pursuit",
}
# What stands until the owner says otherwise. None of it is ever written to their box.
HOUSE_SHAPE: Mapping[str, Value] = {
    **{field.name: field.default for field in blanks.SHAPE},
    "rule.melee.die": 6,
}
RESULT = "attacker", "defender", "withdraws"


def key_of(ship: Ship, leaf: str) -> str:
    """Strengths and speed are those of the face that is showing."""
    reduced = ship.lost and (leaf in blanks.STRENGTHS or leaf == "fast")
    return f"counter.{ship.counter}.{'reduced-' if reduced else ''}{leaf}"


def result_values(cell: str, result: Result) -> dict[str, Value]:
    return {f"{cell}.{leaf}": getattr(result, leaf) for leaf in RESULT}


def _shelf(subject: str) -> tuple[int, str, list[int], str]:
    """Rules, counters and then each table in order, however they came to be learned."""
    kind, *parts = subject.split(".")
    first = {"rule": 0, "counter": 1}.get(kind, 2)
    cell = [int(part) for part in parts if part.lstrip("-").isdigit()]
    return first, kind, cell, subject


@frozen
class Values:
    yours: Mapping[str, Value]
    practice: PracticeSet | None  # None with My box

    def get(self, key: str) -> Any:
        """None if My box has yet to ask."""
        value = self.yours.get(key)
        if value is None:
            value = (self.practice.values if self.practice else PRINTED).get(key)
        if value is not None:
            return value
        if key.endswith(".sunk"):
            return self.get(f"{blanks.subject(key)}.points")
        if key.startswith("shape.zero."):
            return self.get("rule.d10.lowest") == 0
        return HOUSE_SHAPE.get(key)

    def d10_faces(self, table: str) -> range:
        return range(10) if self.get(f"shape.zero.{table}") else range(1, 11)

    @property
    def odds_columns(self) -> tuple[Column, ...]:
        return odds_columns(self.get("shape.tables.odds"))

    @property
    def gun_columns(self) -> tuple[Column, ...]:
        return gun_columns(self.get("shape.tables.guns"))

    @property
    def last_space(self) -> int:
        return int(self.get("shape.tracks.supply"))

    @property
    def balance_areas(self) -> list[Place]:
        counted: list[Place] = [area for area in AREAS if self.get(f"shape.balance.{area}")]
        return [*counted, "lake"] if "deployable" in counted else counted

    def combat_cell(self, number: int, column: Column, total: int) -> str:
        """The subject that holds a result in gunnery round `number`, or that will."""
        row = min(max(total, blanks.COMBAT_ROLLS[0]), blanks.COMBAT_ROLLS[-1])
        rounds = [number] if self.get("shape.tables.by_round") else [number, 2, 1]
        cells = [f"combat.{each}.{column.id}.{row}" for each in rounds]
        return next((cell for cell in cells if self.result(cell)), cells[-1])

    def result(self, cell: str) -> Result | None:
        leaves = [self.get(f"{cell}.{leaf}") for leaf in RESULT]
        return None if None in leaves else Result(*leaves)

    def check(self, kind: str, total: int) -> str | None:
        """What a roll means, by the rule's thresholds or because the owner has said."""
        results, leaves = blanks.CHECKS[kind]
        edges = [self.get(f"rule.{kind}.{leaf}") for leaf in leaves]
        if None in edges:
            said: str | None = self.get(f"{kind}.{total}.result")
            return said
        edges[0] += kind in ("disengage", "strike")  # these give the top of the first result
        return results[-1 if total >= edges[-1] and len(edges) > 1 else int(total >= edges[0])]

    def of(self, ship: Ship, leaf: str) -> Any:
        return self.get(key_of(ship, leaf))

    def total(self, ships: Iterable[Ship], leaf: str) -> int | None:
        each = [self.of(ship, leaf) for ship in ships]
        return None if None in each else sum(each)

    def check_order(self) -> None:
        odds_columns(self.get("shape.tables.odds"))
        gun_columns(self.get("shape.tables.guns"))
        for group in blanks.RISING:
            title, numbers = blanks.RULES[group]
            each = ((label, self.get(f"rule.{group}.{n}")) for n, (label, *_) in numbers.items())
            known = [(label, value) for label, value in each if value is not None]
            for (first, low), (second, high) in pairwise(known):
                if high < low:
                    raise BadInput(f'{title}: "{second}" {high} is below "{first}" {low}.')

    def by_subject(self) -> dict[str, dict[str, Value]]:
        subjects: dict[str, dict[str, Value]] = {}
        known = {**(self.practice.values if self.practice else PRINTED), **self.yours}
        for key, value in known.items():
            subjects.setdefault(blanks.subject(key), {})[key] = value
        return subjects

    def source(self, subject: str) -> Source:
        if any(blanks.subject(key) == subject for key in self.yours):
            return "yours"
        return "house" if self.practice else "printed"

    def editable(self) -> list[str]:
        """The subjects that can be changed in play. A practice table is changed in its file."""
        if self.practice is None:
            known = dict.fromkeys(map(blanks.subject, (*self.yours, *PRINTED)))
            return sorted((each for each in known if not each.startswith("shape.")), key=_shelf)
        return [
            *(f"rule.{group}" for group in blanks.RULES),
            *(f"counter.{counter}" for counter in self.practice.counters),
            *(f"package.{n + 1}" for n in range(len(self.practice.packages))),
        ]
