"""Reads dice notation, in any letter case and spacing."""

import re
from functools import lru_cache

from refcompanion.dice.expression import Dice, Operation, Pool, pools
from refcompanion.errors import BadInput
from refcompanion.text import DASHES, quoted

MAX_DICE = 1_000
MAX_SIDES = 10_000
MAX_LENGTH = 200
MAX_CONSTANT = 1_000_000

_POOL = re.compile(
    r"""(?P<count>\d+)?d
        (?: (?P<zero>0-9(?!\d)|10z|10\(0-9\)) | (?P<ten>10\(1-10\)) | (?P<sides>\d+|%) )
        (?P<explodes>!)?
        (?: (?P<rule>keep|drop|k|d(?=[hl]))(?P<end>highest|lowest|high|low|h|l)?(?P<many>\d+)? )?
        (?: (?P<comparison>>=|<=|>|<|=)(?P<needed>\d+) )?""",
    re.VERBOSE | re.ASCII,
)
_NUMBER = re.compile("[0-9]+")
_SIGNS = {"×": "*", "x": "*", "≥": ">=", "≤": "<="}


@lru_cache(maxsize=256)
def parse(text: str) -> Dice:
    if len(text) > MAX_LENGTH:
        raise BadInput(f"A dice expression is limited to {MAX_LENGTH} characters.")
    try:
        # Dropping this space would quietly turn "2d6 1" into 2d61.
        if re.search(r"\d\s+\d", text):
            raise BadInput("two numbers need a sign between them")
        squeezed = "".join(text.lower().translate(DASHES).split())
        reader = _Reader(squeezed.translate(str.maketrans(_SIGNS)))
        dice = reader.sum()
        if reader.rest:
            raise reader.stuck()
        thrown = sum(pool.count * pool.digits for pool in pools(dice))
        if thrown == 0:
            raise BadInput("it has no dice in it; try 2d6+1")
        if thrown > MAX_DICE:
            raise BadInput(f"the limit is {MAX_DICE:,} dice")
    except BadInput as error:
        raise BadInput(f"Cannot roll {quoted(text)}: {error}.") from None
    return dice


class _Reader:
    def __init__(self, text: str) -> None:
        self.rest = text

    def stuck(self) -> BadInput:
        fault = f"{quoted(self.rest)} is not dice notation" if self.rest else "it ends too soon"
        return BadInput(f"{fault}; try 2d6+1, d66, 4d6kh3 or 10d6>=4")

    def take(self, signs: str) -> str:
        sign = self.rest[:1]
        if not sign or sign not in signs:
            return ""
        self.rest = self.rest[1:]
        return sign

    def sum(self) -> Dice:
        dice = self.product()
        while sign := self.take("+-"):
            dice = Operation(sign, dice, self.product())
        return dice

    def product(self) -> Dice:
        dice = self.factor()
        while self.take("*"):
            dice = Operation("*", dice, self.factor())
        return dice

    def factor(self) -> Dice:
        sign = self.take("+-")
        dice = self.atom()
        if sign != "-":
            return dice
        return -dice if isinstance(dice, int) else Operation("-", 0, dice)

    def atom(self) -> Dice:
        if self.take("("):
            dice = self.sum()
            if not self.take(")"):
                raise self.stuck() if self.rest else BadInput("a bracket is not closed")
            return dice
        found = _POOL.match(self.rest) or _NUMBER.match(self.rest)
        if not found:
            raise self.stuck()
        self.rest = self.rest[found.end() :]
        if found.re is _POOL:
            return _pool(found)
        if int(found[0]) > MAX_CONSTANT:
            raise BadInput(f"the limit for a number is {MAX_CONSTANT:,}")
        return int(found[0])


def _pool(found: re.Match[str]) -> Pool:
    count = int(found["count"] or 1)
    written = (found["sides"] or "10").lstrip("0") or ("%" if found["sides"] == "00" else "0")
    digits = len(written) if written in ("66", "666") else 1
    sides = 6 if digits > 1 else 100 if written == "%" else int(written)
    if count < 1:
        raise BadInput("it needs at least one die")
    if not 1 <= sides <= MAX_SIDES:
        raise BadInput(f"a die has from 1 to {MAX_SIDES:,} sides")
    if found["explodes"] and (sides == 1 or digits > 1):
        raise BadInput(f"a d{written} cannot explode")
    if found["rule"] and found["comparison"]:
        raise BadInput("dice can be kept or counted as hits, but not both")
    keep, keep_lowest = _kept(found, count)
    return Pool(
        count,
        sides,
        lowest=0 if found["zero"] else 1,
        digits=digits,
        explodes=bool(found["explodes"]),
        keep=keep,
        keep_lowest=keep_lowest,
        hit=(found["comparison"], int(found["needed"])) if found["comparison"] else None,
    )


def _kept(found: re.Match[str], count: int) -> tuple[int | None, bool]:
    if not found["rule"]:
        return None, False
    many, end = int(found["many"] or 1), (found["end"] or "")[:1]
    keep, lowest = (many, end == "l") if found["rule"][0] == "k" else (count - many, end == "h")
    if not 1 <= keep <= count:
        raise BadInput(f"it must keep from 1 to {count} of its dice")
    return keep, lowest
