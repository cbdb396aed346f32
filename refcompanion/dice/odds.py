"""The exact distribution of an expression, counted in whole numbers."""

from collections import defaultdict
from fractions import Fraction
from itertools import product
from math import comb

from refcompanion.dice.expression import MAX_EXPLOSIONS, OPERATIONS, Dice, Pool
from refcompanion.errors import BadInput

# Each piece of work is priced before it starts, so that a refusal comes at once.
MAX_WORK = 3_000_000
MAX_BITS = 4_000
MAX_TOTALS = 20_000

Ways = dict[int, int]


def odds(dice: Dice) -> dict[int, Fraction]:
    """Each possible total, lowest first, with its chance."""
    ways = _Counter(dice).ways(dice)
    every = sum(ways.values())
    return {total: Fraction(ways[total], every) for total in sorted(ways) if ways[total]}


class _Counter:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._work = 0

    def _spend(self, work: int, bits: int, totals: int) -> None:
        self._work += work * (1 + bits // 1000)
        if self._work > MAX_WORK or bits > MAX_BITS or totals > MAX_TOTALS:
            raise BadInput(
                f"{self._dice} is past the limit for exact odds. It can still be rolled."
            )

    def ways(self, dice: Dice) -> Ways:
        if isinstance(dice, int):
            return {dice: 1}
        if isinstance(dice, Pool):
            return self._pool(dice)
        left, right = self.ways(dice.left), self.ways(dice.right)
        self._spend(len(left) * len(right), _bits(left) + _bits(right), 0)
        combined: Ways = defaultdict(int)
        operate = OPERATIONS[dice.sign]
        for a, ways_a in left.items():
            for b, ways_b in right.items():
                combined[operate(a, b)] += ways_a * ways_b
            self._spend(0, 0, len(combined))
        return combined

    def _pool(self, pool: Pool) -> Ways:
        die = _one_die(pool)
        spread, bits = max(die) - min(die), _bits(die) * pool.count
        if pool.count == 1:
            self._spend(len(die), bits, len(die))
            return die
        if pool.keep is None or pool.keep == pool.count:
            self._spend(spread * pool.count * len(die), bits, spread * pool.count)
            return _sum_of(die, pool.count)
        self._spend(len(die) * spread * pool.keep**3 // 10, bits, spread * pool.keep)
        return _sum_of_kept(die, pool.count, pool.keep, pool.keep_lowest)


def _bits(ways: Ways) -> int:
    return (sum(ways.values()) - 1).bit_length()


def _one_die(pool: Pool) -> Ways:
    faces = range(pool.lowest, pool.highest + 1)
    readings = [int("".join(map(str, digits))) for digits in product(faces, repeat=pool.digits)]
    last_throw = MAX_EXPLOSIONS if pool.explodes else 0
    ways: Ways = defaultdict(int)
    for throw in range(last_throw + 1):
        so_far, weight = throw * pool.worth(pool.highest), pool.sides ** (last_throw - throw)
        for reading in readings if throw == last_throw else readings[:-1]:
            ways[so_far + pool.worth(reading)] += weight
    return ways


def _sum_of(die: Ways, count: int) -> Ways:
    """J. C. P. Miller's recurrence for the power of a polynomial: one pass over the totals."""
    least = min(die)
    steps = sorted((value - least, ways) for value, ways in die.items() if value != least)
    ways = [die[least] ** count]
    for total in range(1, (max(die) - least) * count + 1):
        gathered = 0
        for step, weight in steps:
            if step > total:
                break
            gathered += (step * (count + 1) - total) * weight * ways[total - step]
        ways.append(gathered // (total * die[least]))
    return dict(enumerate(ways, least * count))


def _sum_of_kept(die: Ways, count: int, keep: int, lowest: bool) -> Ways:
    """Deals out the best value first. Once `keep` dice are placed, the rest only add ways."""
    finished: Ways = defaultdict(int)
    placed: list[Ways] = [{0: 1}] + [{} for _ in range(keep - 1)]
    worse = sum(die.values())
    for value in sorted(die, reverse=not lowest):
        weight = die[value]
        worse -= weight
        after: list[Ways] = [defaultdict(int) for _ in range(keep)]
        for used, totals in enumerate(placed):
            left, wanted = count - used, keep - used
            enough = (weight + worse) ** left
            for showing in range(wanted):
                choices = comb(left, showing) * weight**showing
                enough -= choices * worse ** (left - showing)
                target, added = after[used + showing], showing * value
                for total, ways in totals.items():
                    target[total + added] += ways * choices
            for total, ways in totals.items():
                finished[total + wanted * value] += ways * enough
        placed = after
    return finished
