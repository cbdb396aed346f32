"""One kind of die: its faces, and what each is worth."""

from collections.abc import Sequence
from itertools import product

from refcompanion.classes import frozen


@frozen
class Mark:
    """A face that is not just its number."""

    number: int  # what is typed and stored for it
    label: str
    worth: int

    @property
    def is_name(self) -> bool:
        return self.label != str(self.number)


@frozen
class Die:
    notation: str
    faces: Sequence[int]  # each is as likely as the next
    digits: int = 1  # 2 for d66, 3 for d666
    marks: tuple[Mark, ...] = ()

    @property
    def names(self) -> tuple[Mark, ...]:
        return tuple(mark for mark in self.marks if mark.is_name)

    @property
    def is_only_names(self) -> bool:
        """Whether nothing on it is a number, or was given a value."""
        return bool(self.marks) and self.names == self.marks and "=" not in self.notation

    def mark(self, face: int) -> Mark | None:
        return next((mark for mark in self.marks if mark.number == face), None)

    def label(self, face: int) -> str:
        """What is written on a face, if the die is not an ordinary one."""
        if self == FUDGE:
            return "−0+"[face + 1]
        return mark.label if (mark := self.mark(face)) else ""

    def reading(self, faces: Sequence[int]) -> int:
        """The number that one throw makes. A d66 throws two faces, and most dice one."""
        if self.digits > 1:
            return int("".join(map(str, faces)))
        return mark.worth if (mark := self.mark(faces[0])) else faces[0]

    def readings(self) -> Sequence[int]:
        """Every throw's number, lowest first."""
        if self.digits == 1 and not self.marks:
            return self.faces
        return sorted(map(self.reading, product(self.faces, repeat=self.digits)))

    def __str__(self) -> str:
        return self.notation


def numbered(sides: int) -> Die:
    return Die(f"d{sides}", range(1, sides + 1))


D6, D10, D100 = numbered(6), numbered(10), numbered(100)
D10_FROM_ZERO = Die("d10z", range(10))
D66, D666 = Die("d66", D6.faces, digits=2), Die("d666", D6.faces, digits=3)
AVERAGE = Die("dAv", (2, 3, 3, 4, 4, 5))
FUDGE = Die("dF", (-1, -1, 0, 0, 1, 1))


def spelt_out(notation: str) -> str:
    """As a player would read it."""
    return notation.replace(D10_FROM_ZERO.notation, "d10(0-9)")


def place_of(total: int, digits: int) -> int:
    """How many steps a reading of d66 or d666 lies above the lowest."""
    within = min(max(total, int("1" * digits)), int("6" * digits))
    return int("".join(str(int(digit) - 1) for digit in str(within)), 6) + total - within


def total_at(place: int, digits: int) -> int:
    """The reverse of `place_of`. Past an end it goes on by ones, so a table can see it is off."""
    within = min(max(place, 0), 6**digits - 1)
    reading = sum((within // 6**n % 6 + 1) * 10**n for n in range(digits))
    return int(reading + place - within)
