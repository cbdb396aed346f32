"""Totals an expression from its faces, wherever they come from."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import count as counting_up
from random import Random
from typing import NamedTuple

from attrs import define, field

from refcompanion.classes import frozen
from refcompanion.dice.die import Die, spelt_out
from refcompanion.dice.expression import COMPARISONS, MAX_EXPLOSIONS, Dice, Pool, Test

AGAIN = -1
_ALIKE = {2: "double", 3: "treble"}


@frozen
class Face:
    sides: int
    value: int
    counts: bool = True
    label: str = ""  # what is written on it, if the die is not an ordinary one
    pool: int = field(default=0, eq=False)  # which handful it was thrown in


@frozen
class Roll:
    notation: str
    total: int
    dice: tuple[Face, ...]
    working: str
    typed: bool = False
    remarks: tuple[str, ...] = ()  # "passed", "double 4", "2 skull"
    in_names: str = ""  # read out in place of the total

    @property
    def faces(self) -> tuple[int, ...]:
        """As they were thrown, and as `total_faces` takes them."""
        return tuple(face.value for face in self.dice)

    @property
    def remarked(self) -> str:
        return f"{self} ({', '.join(self.remarks)})" if self.remarks else str(self)

    def __str__(self) -> str:
        result = self.in_names or self.total
        dice = spelt_out(self.notation)
        if self.working == f"[{result}]":
            return f"{dice} = {result}"
        return f"{dice}: {self.working} = {result}"


class Slot(NamedTuple):
    """Where a face belongs. It stays the same when other faces change."""

    pool: int
    die: int
    throw: int  # 0 at first, AGAIN when rolled again, and from 1 as it explodes
    digit: int


# Gives a face for each slot of one handful.
Source = Callable[[Die, Sequence[Slot]], Sequence[int]]


def roll(dice: Dice, chance: Random) -> Roll:
    return total_from(dice, lambda die, slots: [chance.choice(die.faces) for _ in slots])


def total_from(dice: Dice, source: Source) -> Roll:
    roller = _Roller(source)
    total, working = roller.evaluate(dice)
    verdict = ["passed" if total else "failed"] if isinstance(dice, Test) else []
    names = [name if len(roller.throws) == 1 else f"{n} {name}" for name, n in roller.names.items()]
    faces = tuple(face for throw in roller.throws for face in throw.shown())
    if isinstance(dice, Pool) and dice.die.is_only_names and not dice.hit:
        return Roll(str(dice), total, faces, working, in_names=", ".join(names))
    return Roll(str(dice), total, faces, working, remarks=(*verdict, *roller.alike, *names))


@define
class _Throw:
    die: Die
    faces: Sequence[int]
    pool: int
    counts: bool = True

    @property
    def reading(self) -> int:
        return self.die.reading(self.faces)

    def shown(self) -> Iterator[Face]:
        for face in self.faces:
            yield Face(len(self.die.faces), face, self.counts, self.die.label(face), self.pool)

    def __str__(self) -> str:
        return self.die.label(self.faces[0]) or str(self.reading)


class _Roller:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._pools = counting_up()
        self.throws: list[_Throw] = []
        self.alike: list[str] = []
        self.names: Counter[str] = Counter()

    def evaluate(self, dice: Dice) -> tuple[int, str]:
        """The total, and its working."""
        if isinstance(dice, int):
            return dice, str(dice)
        if isinstance(dice, Pool):
            count, before = self.evaluate(dice.count)
            total, working = self._pool(dice, max(count, 0))
            return total, working if isinstance(dice.count, int) else f"{before} then {working}"
        (left, left_working), (right, right_working) = map(self.evaluate, (dice.left, dice.right))
        if isinstance(dice, Test):
            sides = _totalled(left_working, left), _totalled(right_working, right)
            passed = COMPARISONS[dice.comparison](left, right)
            return int(passed), f" {dice.comparison} ".join(sides)
        workings = _apart(dice.left, left_working), _apart(dice.right, right_working)
        return dice.apply(left, right), dice.join(*workings, " ")

    def _pool(self, pool: Pool, count: int) -> tuple[int, str]:
        chains, replaced = self._chains(pool, count)
        sums = [sum(throw.reading for throw in chain) for chain in chains]
        ranked = sorted(range(count), key=sums.__getitem__, reverse=not pool.keep_lowest)
        kept = set(ranked[: pool.keep])
        total, written, names = 0, [], {mark.number for mark in pool.die.names}
        for n, chain in enumerate(chains):
            for throw in chain:
                worth = pool.worth(throw.reading) if n in kept else 0
                throw.counts = n in kept and (not pool.hit or bool(worth))
                total += worth
                if n in kept and throw.faces[0] in names:
                    self.names[str(throw)] += 1
            text = "!".join(map(str, chain))
            text = f"{replaced[n]}→{text}" if n in replaced else text
            written.append(text if n in kept else f"({text})")
        if pool.count in _ALIKE and not pool.hit and isinstance(pool.die.faces, range):
            [(face, times)] = Counter(str(chain[0]) for chain in chains).most_common(1)
            if times in _ALIKE:
                self.alike.append(f"{_ALIKE[times]} {face}")
        return total, f"[{', '.join(written)}]"

    def _chains(self, pool: Pool, count: int) -> tuple[list[list[_Throw]], dict[int, _Throw]]:
        """Each die's throws, and the throws that were rolled again.

        The whole handful comes first, and then those rolled again. With no such rule, an
        exploding die runs its course before the next die is read.
        """
        place, die = next(self._pools), pool.die

        def throw(which: Sequence[int], nth: int) -> dict[int, _Throw]:
            slots = [Slot(place, n, nth, digit) for n in which for digit in range(die.digits)]
            faces = iter(self._source(die, slots) if slots else ())
            thrown = {
                n: _Throw(die, [next(faces) for _ in range(die.digits)], place) for n in which
            }
            self.throws += thrown.values()
            return thrown

        first = throw(range(count), 0) if pool.reroll or not pool.explodes else {}
        replaced = {n: t for n, t in first.items() if pool.reroll and pool.reroll.met_by(t.reading)}
        for each in replaced.values():
            each.counts = False
        first |= throw(list(replaced), AGAIN)
        top = die.readings()[-1] if pool.explodes else None
        chains = []
        for n in range(count):
            chain = [first.get(n) or throw([n], 0)[n]]
            while chain[-1].reading == top and len(chain) <= MAX_EXPLOSIONS:
                chain.append(throw([n], len(chain))[n])
            chains.append(chain)
        return chains, replaced


def _totalled(working: str, total: int) -> str:
    return working if working in (str(total), f"[{total}]") else f"({working} = {total})"


def _apart(dice: Dice, working: str) -> str:
    return f"({working})" if isinstance(dice, Pool) and not isinstance(dice.count, int) else working
