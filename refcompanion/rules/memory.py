"""Keeps a costly answer for as long as the state that it came from is the same."""

from collections.abc import Callable
from functools import wraps
from operator import is_
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def kept_while(
    parts: Callable[..., tuple[object, ...]],
) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """`parts` must list all that the answer depends on. State is frozen, so identity is enough."""

    def decorate(work: Callable[P, T]) -> Callable[P, T]:
        last: tuple[tuple[object, ...], T] | None = None

        @wraps(work)
        def answer(*args: P.args, **kwargs: P.kwargs) -> T:
            nonlocal last
            now, known = parts(*args, **kwargs), last
            if known is None or not all(map(is_, now, known[0])):
                known = last = now, work(*args, **kwargs)
            return known[1]

        return answer

    return decorate
