"""Totals an expression, from random faces or from real dice."""

import re
from collections import deque
from collections.abc import Callable, Sequence
from random import Random

from attrs import evolve, frozen

from refcompanion.dice.expression import MAX_EXPLOSIONS, OPERATIONS, Dice, Pool, pools
from refcompanion.errors import BadInput
from refcompanion.text import count, quoted


@frozen
class Face:
    sides: int
    value: int
    counts: bool = True


@frozen
class Roll:
    notation: str
    total: int
    dice: tuple[Face, ...]
    working: str
    typed: bool = False

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(face.value for face in self.dice)

    def __str__(self) -> str:
        if self.working == f"[{self.total}]":
            return f"{self.notation} = {self.total}"
        return f"{self.notation}: {self.working} = {self.total}"


def roll(dice: Dice, chance: Random) -> Roll:
    return _total(dice, lambda pool: chance.randint(pool.lowest, pool.highest))


def total_faces(dice: Dice, faces: Sequence[int]) -> Roll:
    """The roll that real dice made. A d66 may be given as 3, 4 or as 34."""
    left = deque(faces)

    def next_face(pool: Pool) -> int:
        if not left:
            raise miscount("more")
        face = left.popleft()
        if pool.digits > 1 and len(str(face)) == pool.digits and face > 0:
            face, *others = map(int, str(face))
            left.extendleft(reversed(others))
        if face == 0 and pool.lowest == 1 and pool.sides in (10, 100):
            return pool.sides
        if not pool.lowest <= face <= pool.highest:
            raise BadInput(
                f"A {pool.die} cannot show {face}: "
                f"its faces run from {pool.lowest} to {pool.highest}."
            )
        return face

    def miscount(vaguely: str) -> BadInput:
        exact = not any(pool.explodes for pool in pools(dice))
        thrown = sum(pool.count * pool.digits for pool in pools(dice))
        needed = count(thrown, "face") if exact else f"{vaguely} faces"
        return BadInput(f"{dice} needs {needed}; you gave {len(faces)}.")

    result = _total(dice, next_face)
    if left:
        raise miscount("fewer")
    return evolve(result, typed=True)


def read_faces(text: str) -> tuple[int, ...]:
    written = re.split(r"[\s,;+]+", text.strip(" ,;"))
    if not all(re.fullmatch("[0-9]{1,5}", face) for face in written):
        raise BadInput(f"Give each die's face as a number, such as 3 4, not {quoted(text)}.")
    return tuple(map(int, written))


def how_to_read(dice: Dice) -> str:
    """What someone typing real dice must know about the 0 on a d10."""
    tens = [pool for pool in pools(dice) if pool.sides == 10]
    return f"0 counts as {10 if tens[0].lowest else 0}" if tens else ""


def _total(dice: Dice, next_face: Callable[[Pool], int]) -> Roll:
    thrown: list[Face] = []

    def evaluate(part: Dice) -> tuple[int, str]:
        if isinstance(part, int):
            return part, str(part)
        if isinstance(part, Pool):
            total, faces, working = _throw(part, next_face)
            thrown.extend(faces)
            return total, working
        (left, left_working), (right, right_working) = evaluate(part.left), evaluate(part.right)
        return OPERATIONS[part.sign](left, right), part.join(left_working, right_working, " ")

    total, working = evaluate(dice)
    return Roll(str(dice), total, tuple(thrown), working)


def _throw(pool: Pool, next_face: Callable[[Pool], int]) -> tuple[int, list[Face], str]:
    def read() -> int:
        return int("".join(str(next_face(pool)) for _ in range(pool.digits)))

    chains: list[list[int]] = []
    for _ in range(pool.count):
        chain = [read()]
        while pool.explodes and chain[-1] == pool.highest and len(chain) <= MAX_EXPLOSIONS:
            chain.append(read())
        chains.append(chain)
    ranked = sorted(range(pool.count), key=lambda n: sum(chains[n]), reverse=not pool.keep_lowest)
    kept = set(ranked[: pool.keep])
    faces = [
        Face(pool.sides, int(face), n in kept and (not pool.hit or bool(pool.worth(reading))))
        for n, chain in enumerate(chains)
        for reading in chain
        for face in (str(reading) if pool.digits > 1 else [reading])
    ]
    written = ["!".join(map(str, chain)) for chain in chains]
    working = ", ".join(text if n in kept else f"({text})" for n, text in enumerate(written))
    total = sum(pool.worth(reading) for n in kept for reading in chains[n])
    return total, faces, f"[{working}]"
