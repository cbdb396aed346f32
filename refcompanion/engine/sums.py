"""Adding up points."""

from collections.abc import Sequence
from fractions import Fraction


def add_up(values: Sequence[Fraction]) -> Fraction:
    """Nearly every value is whole, and adding hundreds as fractions is slow enough to be felt."""
    ratios = [value.as_integer_ratio() for value in values]
    whole = sum([top for top, bottom in ratios if bottom == 1])
    return sum([Fraction(top, bottom) for top, bottom in ratios if bottom != 1], Fraction(whole))
