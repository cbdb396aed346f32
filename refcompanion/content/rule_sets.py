"""A rule set: the words, records, tests and phases of any club's game, as flat lists."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Literal, TypeVar

from attrs import Factory

from refcompanion.classes import frozen
from refcompanion.content.common import Amount, Item, Named, check_ids, check_length, check_range
from refcompanion.content.modifiers import Modifier
from refcompanion.content.words import NAVAL, Words
from refcompanion.errors import BadInput
from refcompanion.text import fold, fresh_id, listed, nearest, quoted, words

MAX_RECORDS = 50  # of each kind: stats, tracks and states
MAX_TESTS = 100
MAX_PHASES = 30
MAX_UNITS = 2_000  # in a game that keeps records
MAX_READING = 1_000_000  # of a stat or a track

N = TypeVar("N", bound=Named)
Level = Literal["unit", "formation", "side", "table"]


@frozen(kw_only=True)
class Stat(Named):
    default: int = 0
    secret: bool = False  # only its owner knows it


@frozen(kw_only=True)
class UnitType(Named):
    """The stats of every unit whose `kind` this is, unless it has its own."""

    stats: Mapping[str, int] = Factory(dict)


@frozen(kw_only=True)
class State(Named):
    on: Literal["unit", "formation"] = "unit"  # a formation's state is on all its units too
    lasts: Literal["game", "turn", "phase"] = "game"
    turns: int = 1  # if it lasts a turn, how many, counting this one
    modifiers: tuple[Modifier, ...] = ()
    secret: bool = False

    def __attrs_post_init__(self) -> None:
        check_range(self.turns, "turns", 1, 10_000)


@frozen
class Threshold:
    """The state is set as the track comes to `at`, and lifted if it goes back."""

    at: int
    state: str


@frozen(kw_only=True)
class Track(Named):
    on: Level = "unit"
    counts: Literal["up", "down"] = "up"
    limit: Amount = 0  # its top: a number or a stat. 0 is none
    start: Amount = ""  # if none is given, at 0, or at its top if it counts down
    least: int = 0
    lost_at_limit: bool = False  # or at its least, if it counts down
    thresholds: tuple[Threshold, ...] = ()
    values: tuple[str, ...] = ()  # names, in place of numbers
    goes_round: bool = False  # past the last value comes the first
    points: int = 0  # what its holder's side scores for each mark
    secret: bool = False

    def __attrs_post_init__(self) -> None:
        check_range(len(self.values), "the number of values", 0, 100)
        if len({fold(value) for value in self.values} - {""}) < len(self.values):
            raise BadInput(f"each value of {self.name} needs a name of its own.")
        if self.goes_round and not self.values:
            raise BadInput(f'{self.name} goes round, so it needs "values".')
        if isinstance(self.limit, int):
            check_range(self.limit, "limit", 0, MAX_READING)
        if self.lost_at_limit and self.counts == "up" and not (self.limit or self.values):
            raise BadInput(f'{self.name} has "lost_at_limit", so it needs a limit.')
        if self.counts == "down" and not (self.limit or self.start or self.values):
            raise BadInput(f"{self.name} counts down, so it needs a limit or a start.")
        check_range(self.points, "points", -MAX_READING, MAX_READING)
        if self.points and self.on == "table":
            raise BadInput(f"{self.name} is the table's, so there is no side to score its points.")
        if self.values and self.start != "":
            self.number(self.start)

    @property
    def step(self) -> int:
        """One hit."""
        return 1 if self.counts == "up" else -1

    def number(self, value: Amount) -> int:
        """A named value's place."""
        if isinstance(value, int):
            return value
        names = [fold(name) for name in self.values]
        if fold(value) not in names:
            raise BadInput(no_such(f"value of {self.name}", value, self.values))
        return names.index(fold(value))


@frozen(kw_only=True)
class SpecialCard(Named):
    """A card or token in the draw that is nobody's go."""

    text: str = ""
    copies: int = 1
    roll: str = ""  # a table's id

    def __attrs_post_init__(self) -> None:
        check_range(self.copies, "copies", 1, 100)
        check_length(self.text, "text")


Activation = Literal["", "alternate", "cards", "bag", "playing-cards", "dealt"]
ACTIVATIONS: dict[Activation, str] = {
    "": "Nobody in particular",
    "alternate": "The sides take turns",
    "cards": "A card for each",
    "bag": "A bag of tokens, by side",
    "playing-cards": "Playing cards, red and black",
    "dealt": "Dealt playing cards, highest first",
}


@frozen(kw_only=True)
class Phase(Named):
    reminder: str = ""
    activation: Activation = ""
    of: Literal["", "sides", "formations", "units"] = ""  # what has a go
    initiative: str = ""  # a table's id, or dice: the side with the highest total goes first
    stop_cards: int = 0
    stops_needed: int = 1  # to end the phase
    special_cards: tuple[SpecialCard, ...] = ()
    roll: str = ""  # a table that is rolled as the phase begins
    test: str = ""  # a test that units make as it begins
    test_if: str = ""  # only those in this state

    def __attrs_post_init__(self) -> None:
        check_length(self.reminder, "reminder")
        check_range(self.stop_cards, "stop_cards", 0, 20)
        check_range(self.stops_needed, "stops_needed", 1, max(self.stop_cards, 1))
        check_ids(self.special_cards, "special cards")
        if (self.stop_cards or self.special_cards) and not self.is_drawn:
            raise BadInput(f"{self.name} has nothing to shuffle its stop or special cards into.")
        if self.initiative and self.activation != "alternate":
            raise BadInput(f'{self.name} has an initiative, so it needs activation = "alternate".')

    @property
    def initiative_table(self) -> str:
        return "" if re.match(r"\d*d\d", self.initiative, re.IGNORECASE) else self.initiative

    @property
    def is_drawn(self) -> bool:
        return self.activation in ("cards", "bag", "playing-cards")

    @property
    def goes_to(self) -> str:
        return self.of or ("units" if self.activation == "bag" else "formations")


@frozen(kw_only=True)
class RuleSet(Item):
    words: Words = Words()
    stats: tuple[Stat, ...] = ()
    types: tuple[UnitType, ...] = ()
    states: tuple[State, ...] = ()
    tracks: tuple[Track, ...] = ()
    tests: tuple[str, ...] = ()  # tables' ids
    phases: tuple[Phase, ...] = ()
    text: str = ""  # the rules themselves, for the printed page

    def __attrs_post_init__(self) -> None:
        for what, things, most in (
            ("stats", self.stats, MAX_RECORDS),
            ("tracks", self.tracks, MAX_RECORDS),
            ("states", self.states, MAX_RECORDS),
            ("types", self.types, MAX_UNITS),
            ("phases", self.phases, MAX_PHASES),
        ):
            check_range(len(things), f"the number of {what}", 0, most)
            check_ids(things, what)
        check_range(len(self.tests), "the number of tests", 0, MAX_TESTS)
        check_range(len(self.text), "the length of the text", 0, 50_000)

    @property
    def keeps_records(self) -> bool:
        return bool(self.stats or self.tracks or self.states)

    @property
    def paragraphs(self) -> list[tuple[str, str]]:
        """Of its text, each with its heading: an opening sentence of three words at most."""
        parts = filter(None, map(str.strip, re.split(r"\n\s*\n", self.text)))
        found = ((re.match(r"((?:[^\s.]+ ){0,2}[^\s.]+)\.\s+", each), each) for each in parts)
        return [(lead[1], each[lead.end() :]) if lead else ("", each) for lead, each in found]

    def is_secret(self, track: Track) -> bool:
        """One that begins or ends at a secret stat would give that stat away."""
        ends = (end for end in (track.limit, track.start) if isinstance(end, str))
        return track.secret or any(stat.secret for stat in map(self.stat, ends) if stat)

    # A file may name each of these by its id or by its name.

    def stat(self, name: str) -> Stat | None:
        return _found(self._stats, name)

    def track(self, name: str) -> Track | None:
        return _found(self._tracks, name)

    def state(self, name: str) -> State | None:
        return _found(self._states, name)

    def type(self, name: str) -> UnitType | None:
        return _found(self._types, name)

    def type_in(self, unit_name: str) -> str:
        """The 42nd Foot is of the type Foot. Blank if its name holds no type's."""
        padded = f" {' '.join(words(unit_name))} "
        names = (each.name for each in self.types if f" {' '.join(words(each.name))} " in padded)
        return max(names, key=len, default="")

    @cached_property
    def _stats(self) -> dict[str, Stat]:
        return _index(self.stats)

    @cached_property
    def _tracks(self) -> dict[str, Track]:
        return _index(self.tracks)

    @cached_property
    def _states(self) -> dict[str, State]:
        return _index(self.states)

    @cached_property
    def _types(self) -> dict[str, UnitType]:
        return _index(self.types)


def _index(things: tuple[N, ...]) -> dict[str, N]:
    return {fresh_id(each.name, ()): each for each in things} | {each.id: each for each in things}


def _found(index: Mapping[str, N], name: str) -> N | None:
    return index.get(name) or (index.get(fresh_id(name, ())) if name and index else None)


def no_such(what: str, name: str, known: Iterable[str]) -> str:
    names = {fold(each): each for each in known}
    if near := nearest(fold(name), names):
        return f'there is no {what} {quoted(name)}. Did you mean "{names[near]}"?'
    some = list(names.values())
    some[12:] = [f"{len(some) - 12} others"] if len(some) > 13 else some[12:]
    return f"there is no {what} {quoted(name)}. " + (
        f"Choose from {listed(some, 'or')}." if some else "None has been given."
    )


NO_RULES = RuleSet(id="this-game", name="This game's rules", words=NAVAL)
