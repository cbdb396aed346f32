"""A dice expression as an immutable value."""

import operator
from collections.abc import Iterator

from attrs import frozen

# Without an end to the chain, exploding dice would have no exact odds.
MAX_EXPLOSIONS = 10

COMPARISONS = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul}


@frozen
class Pool:
    """Several dice of one kind."""

    count: int
    sides: int
    lowest: int = 1  # 0 for a d10 read 0-9
    digits: int = 1  # 2 for d66, 3 for d666
    explodes: bool = False
    keep: int | None = None
    keep_lowest: bool = False
    hit: tuple[str, int] | None = None

    @property
    def highest(self) -> int:
        return self.lowest + self.sides - 1

    @property
    def die(self) -> str:
        return f"d{str(self.sides) * self.digits}{'' if self.lowest else 'z'}"

    def worth(self, reading: int) -> int:
        """What one reading adds to the total: itself, or 1 for a hit."""
        if self.hit is None:
            return reading
        comparison, needed = self.hit
        return int(COMPARISONS[comparison](reading, needed))

    def __str__(self) -> str:
        keep = f"k{'l' if self.keep_lowest else 'h'}{self.keep}" if self.keep else ""
        hit = f"{self.hit[0]}{self.hit[1]}" if self.hit else ""
        return f"{self.count if self.count > 1 else ''}{self.die}{'!' * self.explodes}{keep}{hit}"


@frozen
class Operation:
    sign: str
    left: "Dice"
    right: "Dice"

    def join(self, left: str, right: str, space: str = "") -> str:
        """The two sides written around the sign, in brackets where they need them."""
        if self.sign == "*" and _is_sum(self.left):
            left = f"({left})"
        if self.sign != "+" and _is_sum(self.right):
            right = f"({right})"
        return f"{left}{space}{self.sign}{space}{right}"

    def __str__(self) -> str:
        return self.join(str(self.left), str(self.right))


Dice = int | Pool | Operation


def _is_sum(dice: Dice) -> bool:
    return isinstance(dice, Operation) and dice.sign != "*"


def pools(dice: Dice) -> Iterator[Pool]:
    if isinstance(dice, Pool):
        yield dice
    elif isinstance(dice, Operation):
        yield from pools(dice.left)
        yield from pools(dice.right)
