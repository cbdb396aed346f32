"""The casualty modifier, which needs no game."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from refcompanion.classes import frozen
from refcompanion.content.common import Source
from refcompanion.content.scenarios import MAX_SIDES
from refcompanion.errors import BadInput
from refcompanion.text import figure, signed

WHY_CORRECTED = (
    "As printed, the formula pays a side for its own losses, against the sheet's stated aim, "
    "so the sign is turned round."
)


@frozen(cache_hash=True)
class Fleet:
    name: str
    lost: Fraction  # may exceed the fleet bought, since granted ships can be lost too
    bought: Fraction

    def __attrs_post_init__(self) -> None:
        if self.lost < 0:
            raise BadInput(f"{self.name}: a loss cannot be negative.")
        if self.bought <= 0:
            raise BadInput(f"{self.name}: a fleet must be worth more than zero.")


@frozen
class Modifier:
    points: Fraction
    working: tuple[str, ...]
    source: Source


def against(own: Fleet, enemy: Fleet, *, as_printed: bool = False) -> Fraction:
    """Each side's losses are measured against the other side's fleet."""
    points = ((100 * enemy.lost / own.bought) ** 2 - (100 * own.lost / enemy.bought) ** 2) / 40
    return -points if as_printed else points


def modifiers(fleets: Sequence[Fleet], *, as_printed: bool = False) -> list[Modifier]:
    if not 2 <= len(fleets) <= MAX_SIDES:
        raise BadInput(f"The casualty modifier needs from 2 to {MAX_SIDES} sides.")
    # The sheet has two sides only. The mean over several is a house rule.
    source: Source = "house" if len(fleets) > 2 else "printed" if as_printed else "corrected"
    results = []
    for place, own in enumerate(fleets):
        enemies = [*fleets[:place], *fleets[place + 1 :]]
        pairs = [_worked_out(own, enemy, as_printed) for enemy in enemies]
        each, working = [points for points, _ in pairs], [text for _, text in pairs]
        mean = sum(each, Fraction(0)) / len(each)
        working += [f"the mean of these {len(each)}: {signed(mean)}"] * (len(each) > 1)
        results.append(Modifier(mean, tuple(working), source))
    return results


@lru_cache(maxsize=256)  # a loss changes only the pairs that its side is in
def _worked_out(own: Fleet, enemy: Fleet, as_printed: bool) -> tuple[Fraction, str]:
    points = against(own, enemy, as_printed=as_printed)
    return points, f"against {enemy.name}: {_formula(own, enemy, as_printed)} = {signed(points)}"


def _formula(own: Fleet, enemy: Fleet, as_printed: bool) -> str:
    gain, cost = (own, enemy) if as_printed else (enemy, own)
    return (
        f"((100 × {figure(gain.lost)} / {figure(cost.bought)})² − "
        f"(100 × {figure(cost.lost)} / {figure(gain.bought)})²) / 40"
    )
