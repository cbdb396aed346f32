from fractions import Fraction

import pytest
from icepool import d

from refcompanion import dice
from refcompanion.errors import BadInput

CHECKS = {
    "2d6": lambda: 2 @ d(6),
    "20d6": lambda: 20 @ d(6),
    "d6-d8+2": lambda: d(6) - d(8) + 2,
    "3d6*10": lambda: (3 @ d(6)) * 10,
    "d4*d6": lambda: d(4) * d(6),
    "d66": lambda: d(6) * 10 + d(6),
    "2d66": lambda: 2 @ (d(6) * 10 + d(6)),
    "d666": lambda: d(6) * 100 + d(6) * 10 + d(6),
    "d%": lambda: d(100),
    "2d10z": lambda: 2 @ (d(10) - 1),
    "4d6kh3": lambda: d(6).highest(4, 3),
    "10d10kh3": lambda: d(10).highest(10, 3),
    "5d8kl2": lambda: d(8).lowest(5, 2),
    "10d6>=4": lambda: 10 @ (d(6) >= 4).map({True: 1, False: 0}),
    "3d6>6": lambda: d(1) - 1,
    "d6!": lambda: d(6).explode(depth=10),
    "3d4!": lambda: 3 @ d(4).explode(depth=10),
    "3d4!kh2": lambda: d(4).explode(depth=10).highest(3, 2),
}


@pytest.mark.parametrize("notation", CHECKS)
def test_odds_agree_with_icepool(notation):
    die = CHECKS[notation]()
    expected = {int(total): Fraction(ways, die.denominator()) for total, ways in die.items()}
    assert dice.odds(dice.parse(notation)) == expected


def test_exploding_hits():
    # A 6 is a hit and another die, so exactly one hit is a 5, or a 6 and then 1 to 4.
    assert dice.odds(dice.parse("d6!>=5"))[1] == Fraction(1, 6) + Fraction(1, 6) * Fraction(4, 6)


@pytest.mark.parametrize("notation", ["1000d10000", "500d100kh250", "d9999*d9999", "900d6!"])
def test_odds_past_the_limit_are_refused(notation):
    with pytest.raises(BadInput, match="limit for exact odds"):
        dice.odds(dice.parse(notation))
