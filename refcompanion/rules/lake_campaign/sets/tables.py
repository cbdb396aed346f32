"""The columns and cells of the game's tables, as an owner writes them."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from refcompanion.classes import frozen
from refcompanion.content.spans import read_ratio, read_span
from refcompanion.errors import BadInput
from refcompanion.rules.lake_campaign.terms import FATES, GUN_ROWS, ODDS, Fate
from refcompanion.text import DASHES, figure, fold, listed, quoted

MOST_COLUMNS = 16
WITHDRAWS = {
    "none": "Neither",
    "attacker": "Attacker",
    "defender": "Defender",
    "both": "Both",
    "ends": "The fight ends",
}
_WRITTEN = {"none": (), "attacker": ("AW",), "defender": ("DW",), "both": ("AW", "DW")}
_NO_EFFECT = "-", "ne", "no effect", "none", "0"
_PART = re.compile(r"([ad])([0-9])?(w)?|(x|ends?|e)")
_RESULT = re.compile(rf"(?:(?:{_PART.pattern})[ /,+]*)+")


@frozen
class Column:
    id: str  # in a value's key: a house column's place, so that older boxes still read
    label: str
    least: Fraction


def _columns(edges: Sequence[tuple[Fraction, str]], house: Sequence[str]) -> tuple[Column, ...]:
    if not 0 < len(edges) <= MOST_COLUMNS:
        raise BadInput(f"A table has from 1 to {MOST_COLUMNS} columns.")
    for (low, first), (high, second) in pairwise(edges):
        if high <= low:
            raise BadInput(f"The columns must rise from the left, and {second} follows {first}.")
    return tuple(
        Column(str(house.index(label)) if label in house else label.replace(".", ","), label, least)
        for least, label in edges
    )


def column_label(column_id: str, house: Sequence[str]) -> str:
    return house[int(column_id)] if column_id.isdigit() else column_id.replace(",", ".")


@lru_cache(maxsize=16)
def odds_columns(text: str) -> tuple[Column, ...]:
    ratios = [read_ratio(each) for each in text.replace(",", " ").split()]
    if 0 in ratios:
        raise BadInput("A column's odds cannot begin with 0.")
    labels = (f"{figure(r)}:1" if r >= 1 else f"1:{figure(1 / r)}" for r in ratios)
    return _columns(list(zip(ratios, labels, strict=True)), ODDS)


@lru_cache(maxsize=16)
def gun_columns(text: str) -> tuple[Column, ...]:
    """From their ranges, or from the number of guns at which each begins."""
    edges = [read_span(each.strip()).low or 1 for each in text.split(",") if each.strip()]
    labels = [f"{low}-{high - 1}" for low, high in pairwise(edges)]
    labels += [f"{last} or more" for last in edges[-1:]]
    return _columns(list(zip(map(Fraction, edges), labels, strict=True)), GUN_ROWS)


def gun_column(columns: Sequence[Column], guns: int) -> Column:
    return next((column for column in reversed(columns) if guns >= column.least), columns[0])


@frozen
class Result:
    """A cell of the Lake Combat Table."""

    attacker: int
    defender: int
    withdraws: str

    def __str__(self) -> str:
        hits = [f"{who}{n}" for who, n in (("A", self.attacker), ("D", self.defender)) if n]
        return "/".join([*hits, *_WRITTEN.get(self.withdraws, ["ends"])]) or "no effect"


def read_result(text: str) -> Result:
    written = " ".join(text.translate(DASHES).lower().split())
    if written in _NO_EFFECT:
        return Result(0, 0, "none")
    parts = _PART.findall(written) if len(written) < 30 and _RESULT.fullmatch(written) else []
    hits = {who: int(number) for who, number, _, _ in parts if number}
    if (
        not parts
        or len(hits) < sum(bool(number) for _, number, _, _ in parts)
        or any(who and not (number or goes) for who, number, goes, _ in parts)
    ):
        raise BadInput(
            f'{quoted(text)} is not a result. Write it like "A1/D2W": hits on the attacker and '
            'the defender, and W after one who withdraws. "X" ends the fight, and "-" is no effect.'
        )
    going = "".join(sorted({who for who, _, goes, _ in parts if goes}))
    ends = "ends" if any(ending for *_, ending in parts) else "none"
    withdraws = {"a": "attacker", "d": "defender", "ad": "both"}.get(going, ends)
    return Result(hits.get("a", 0), hits.get("d", 0), withdraws)


def read_fate(text: str) -> Fate:
    written = fold(text.translate(DASHES)).strip()
    if written in (*_NO_EFFECT, "safe"):
        return "safe"
    for fate, label in FATES.items():
        if written and fold(label).startswith(written):
            return fate
    raise BadInput(f"{quoted(text)} is not a convoy's fate. Write {listed(FATES.values(), 'or')}.")
