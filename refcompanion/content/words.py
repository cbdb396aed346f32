"""What a game calls its things."""

import re
from functools import lru_cache

from attrs import field

from refcompanion.classes import frozen
from refcompanion.content.common import as_name
from refcompanion.text import count


@lru_cache(maxsize=64)
def _plural(noun: str) -> str:
    if re.search("[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    return f"{noun}es" if re.search("(s|x|ch|sh)$", noun) else f"{noun}s"


@frozen
class Noun:
    one: str
    many: str

    def __str__(self) -> str:
        return self.one

    @property
    def a(self) -> str:
        return f"{'an' if re.match('(?!uni)[aeiou]', self.one) else 'a'} {self.one}"

    @property
    def label(self) -> str:
        return self.one[0].upper() + self.one[1:]

    @property
    def heading(self) -> str:
        return self.many[0].upper() + self.many[1:]

    def count(self, number: int) -> str:
        return count(number, self.one, self.many)


@frozen(kw_only=True)
class Words:
    unit: str = field(default="unit", converter=as_name)
    formation: str = field(default="formation", converter=as_name)
    lost: str = field(default="lost", converter=as_name)
    units: str = ""  # the plurals, where they are not the usual ones
    formations: str = ""

    @property
    def small(self) -> Noun:
        return Noun(self.unit, self.units or _plural(self.unit))

    @property
    def large(self) -> Noun:
        return Noun(self.formation, self.formations or _plural(self.formation))

    @property
    def naval(self) -> bool:
        return self.lost == NAVAL.lost or self.unit == NAVAL.unit

    @property
    def kind(self) -> str:
        """The heading over units' kinds."""
        return "Class" if self.naval else "Type"

    @property
    def force(self) -> str:
        """All that a side has."""
        return "fleet" if self.naval else "force"


NAVAL = Words(unit="ship", formation="squadron", lost="sunk")
