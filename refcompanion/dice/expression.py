"""A dice expression as an immutable tree. Its `str` reads back as the same dice."""

import operator
from collections.abc import Callable, Iterator
from functools import lru_cache

from attrs import evolve

from refcompanion.classes import frozen
from refcompanion.dice.die import Die, place_of, total_at

# Without an end to the chain, exploding dice would have no exact odds.
MAX_EXPLOSIONS = 10

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda left, right: -(-left // right),  # rounding up
}


@frozen
class Target:
    """The readings that hit, or that are rolled again."""

    comparison: str
    number: int

    def met_by(self, reading: int) -> bool:
        return COMPARISONS[self.comparison](reading, self.number)

    def __str__(self) -> str:
        return f"{self.comparison}{self.number}"


@frozen(cache_hash=True)
class Pool:
    """Several dice of one kind. Other dice may say how many."""

    count: "Dice"
    die: Die
    reroll: Target | None = None
    explodes: bool = False
    keep: int | None = None
    keep_lowest: bool = False
    hit: Target | None = None

    def worth(self, reading: int) -> int:
        """What one reading adds to the total: itself, or 1 for a hit."""
        return reading if self.hit is None else int(self.hit.met_by(reading))

    def can_count(self, target: Target) -> bool:
        """Whether counting the dice that meet `target` could give more than one answer."""
        met = set(map(target.met_by, self.die.readings()))
        return len(met) > 1 or (self.explodes and True in met)

    def __str__(self) -> str:
        text = "" if self.count == 1 else _bracketed(self.count)
        text += str(self.die)
        if self.reroll:
            text += f"r{str(self.reroll).removeprefix('=')}"
        if self.explodes:
            text += "!"
        if self.keep:
            text += f"k{'l' if self.keep_lowest else 'h'}{self.keep}"
        if self.hit:
            text += str(self.hit) if self.can_count(self.hit) else f" each{self.hit}"
        return text


@frozen(cache_hash=True)
class Operation:
    sign: str
    left: "Dice"
    right: "Dice"

    def apply(self, left: int, right: int) -> int:
        if not digits_of(self):
            return OPERATIONS[self.sign](left, right)
        if digits_of(self.right):
            return add_modifier(self.right, right, left)
        return add_modifier(self.left, left, right if self.sign == "+" else -right)

    def join(self, left: str, right: str, space: str = "") -> str:
        """The two sides written around the sign, in brackets where they need them."""
        left, right = self.bracket(left, right)
        return f"{left}{space}{self.sign}{space}{right}"

    def bracket(self, left: str, right: str) -> tuple[str, str]:
        if isinstance(self.left, Test) or (self.sign in "*/" and _is_sum(self.left)):
            left = f"({left})"
        return left, f"({right})" if self._right_is_apart() else right

    def _right_is_apart(self) -> bool:
        if not isinstance(self.right, Operation):
            return isinstance(self.right, Test)
        # Steps of a d66 and rounding both make the order of working matter.
        if _is_sum(self.right):
            return self.sign != "+" or _has_digits(self.right)
        return self.sign == "/" or (self.sign == "*" and _divides(self.right))

    def __str__(self) -> str:
        return self.join(str(self.left), str(self.right))


@frozen
class Test:
    """A test on the total: 1 for a pass and 0 for a failure."""

    comparison: str
    left: "Dice"
    right: "Dice"

    def __str__(self) -> str:
        return f"{_bracketed(self.left)}{self.comparison}{_bracketed(self.right)}"


Dice = int | Pool | Operation | Test


def parts(dice: Dice) -> Iterator[Dice]:
    """Every part of the tree, in the order of rolling."""
    if isinstance(dice, Pool):
        yield from parts(dice.count)
    elif not isinstance(dice, int):
        yield from parts(dice.left)
        yield from parts(dice.right)
    yield dice


def pools(dice: Dice) -> list[Pool]:
    return [part for part in parts(dice) if isinstance(part, Pool)]


@lru_cache(maxsize=256)
def digits_of(dice: Dice) -> int:
    """2 if the total is one reading of a d66, modified or not; 3 for a d666; otherwise 0."""
    match dice:
        case Pool(hit=None) if dice.die.digits > 1 and 1 in (dice.count, dice.keep):
            return dice.die.digits if isinstance(dice.count, int) else 0
        case Operation("+" | "-", left, right) if not _has_digits(right):
            return digits_of(left)
        case Operation("+", left, right) if not _has_digits(left):
            return digits_of(right)
    return 0


def add_modifier(dice: Dice, total: int, modifier: int) -> int:
    """A total of `dice`, modified. A d66 steps through its 36 results: 16 and +1 make 21."""
    digits = digits_of(dice) if modifier else 0
    return total_at(place_of(total, digits) + modifier, digits) if digits else total + modifier


def with_modifier(dice: Dice, modifier: int) -> Dice:
    """The expression with a modifier written in. In a test it goes on the roll."""
    if isinstance(dice, Test):
        return evolve(dice, left=with_modifier(dice.left, modifier))
    return Operation("+" if modifier > 0 else "-", dice, abs(modifier)) if modifier else dice


def bounds(dice: Dice) -> tuple[int, int]:
    """No total lies outside these."""
    if isinstance(dice, int):
        return dice, dice
    if isinstance(dice, Test):
        return 0, 1
    if isinstance(dice, Operation):
        left, right = bounds(dice.left), bounds(dice.right)
        ends = [dice.apply(a, b) for a in left for b in right]
    else:
        readings = dice.die.readings()
        worths = (0, 1) if dice.hit else (readings[0], readings[-1])
        throws = (1, MAX_EXPLOSIONS + 1) if dice.explodes else (1,)
        counts = [min(max(count, 0), dice.keep or count) for count in bounds(dice.count)]
        ends = [max(count, 0) * n * worth for count in counts for n in throws for worth in worths]
    return min(ends), max(ends)


def _bracketed(dice: Dice) -> str:
    return str(dice) if isinstance(dice, int) else f"({dice})"


def _is_sum(dice: Dice) -> bool:
    return isinstance(dice, Operation) and dice.sign in "+-"


def _divides(dice: Dice) -> bool:
    return any(isinstance(part, Operation) and part.sign == "/" for part in parts(dice))


def _has_digits(dice: Dice) -> bool:
    return any(pool.die.digits > 1 for pool in pools(dice))
