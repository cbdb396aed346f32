"""What an action would roll, to be read before it is done."""

from fractions import Fraction

from refcompanion.classes import frozen
from refcompanion.text import percent


@frozen
class Preview:
    working: str
    chances: tuple[tuple[str, Fraction], ...] = ()  # of each result
    remark: str = ""
    rows: tuple[Fraction, ...] = ()  # the chance of each of the table's rows
    column: str = ""
    added: int = 0

    def likeliest(self, most: int) -> list[tuple[str, Fraction]]:
        """In their own order. If there are too many, the last stands for the rest."""
        if len(self.chances) <= most:
            return list(self.chances)
        kept = sorted(self.chances, key=lambda each: -each[1])[: most - 1]
        rest = sum((each[1] for each in self.chances if each not in kept), Fraction(0))
        return [*(each for each in self.chances if each in kept), ("the rest", rest)]

    def __str__(self) -> str:
        chances = " · ".join(f"{percent(chance)} {text}" for text, chance in self.chances)
        return "\n".join(filter(None, (self.working, chances, self.remark)))
