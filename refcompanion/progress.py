"""Lets long work say how far it has come, and be cancelled, whoever is waiting for it."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
Watcher = Callable[[int, int], None]  # told how much is done, out of how much; may raise Cancelled

PATIENCE = 0.3  # seconds before progress is worth showing

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


class Cancelled(BaseException):
    """Like KeyboardInterrupt, it passes every handler of errors and runs every clean-up."""


def watched(items: Collection[T]) -> Iterator[T]:
    """For the loop in which the time goes."""
    watcher = _watcher.get()
    for done, item in enumerate(items):
        if watcher:
            watcher(done, len(items))
        yield item


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)
