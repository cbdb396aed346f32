"""What changes a roll: a line under a table, or something that a card, state or event carries."""

from functools import lru_cache
from typing import Literal

from attrs import field

from refcompanion.classes import frozen
from refcompanion.content.common import check_range, since_2
from refcompanion.errors import BadInput
from refcompanion.text import fresh_id, signed, words

Whose = Literal["unit", "target"]
Changes = Literal["roll", "dice", "save", "column"]
CHANGES: dict[Changes, str] = {
    "roll": "The roll",
    "dice": "The number of dice",
    "save": "The target's save",
    "column": "The column",
}


# The chance cards' own tests, for a game whose rule set has none of these ids. Each is a die and
# its modifiers, or a distance, to be read in the club's own rulebook.
TESTS = {
    "gunnery": "gunnery",
    "boarding-attack": "boarding attack",
    "boarding-defence": "boarding defence",
    "crew": "crew tests",
    "move": "movement",
    "command": "command range",
}


def name_of_test(test: str) -> str:
    return TESTS.get(test) or test.replace("-", " ")


def as_test(name: str) -> str:
    """A test may be named by its id or by its name."""
    return _test_id(name)


@lru_cache(maxsize=256)
def _test_id(name: str) -> str:
    if not words(name):
        raise BadInput("a modifier needs the name of the test that it changes.")
    return fresh_id(name, ())


@frozen
class Modifier:
    """What a card, a state or an event does to one test."""

    test: str = field(converter=as_test)
    add: int = 0
    percent: int = 0  # percentages add up: +50% and +50% is double
    note: str = ""  # an effect that is not a number

    @property
    def NEW_IN(self) -> int:
        return 1 if self.test in TESTS else 2

    def __str__(self) -> str:
        amounts = [signed(self.add)] if self.add else []
        amounts += [f"{signed(self.percent)}%"] if self.percent else []
        return " ".join([*amounts, self.note]).strip()


@frozen
class NamedModifier:
    """A line under a table. It is ticked by hand, unless it reads a stat, a track or a state."""

    name: str
    value: int = 0  # for a stat or a track, for each `per` of it; 1 if none is given
    stat: str = since_2("")
    track: str = since_2("")
    state: str = since_2("")
    per: int = since_2(1)
    when: str = since_2("")  # one of the track's named values
    of: Whose = since_2("unit")
    to: Changes = since_2("roll")

    def __attrs_post_init__(self) -> None:
        check_range(self.per, "per", 1, 1_000_000)
        if sum(map(bool, (self.stat, self.track, self.state))) > 1:
            raise BadInput(f"{self.name} can read a stat, a track or a state, but only one.")
        if self.when and not self.track:
            raise BadInput(f'{self.name} has "when", so it needs a track.')

    @property
    def by_hand(self) -> bool:
        return not (self.stat or self.track or self.state)
