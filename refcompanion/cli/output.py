"""What every command's output has in common."""

import json
import sys
import time
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction

from refcompanion.progress import PATIENCE, watching


def answer(options: Namespace, data: object, lines: Iterable[object]) -> None:
    """Prints `data` for a program that asked for JSON, and otherwise `lines` for a person."""
    if options.json:
        print(json.dumps(data, ensure_ascii=False, default=_number))
    else:
        for line in lines:
            print(line)


def warn(text: str) -> None:
    print(f"refcompanion: warning: {text}", file=sys.stderr)


@contextmanager
def progress_shown() -> Iterator[None]:
    """A count that rewrites itself, for a person at a terminal. Ctrl+C cancels."""
    due, shown = time.monotonic() + PATIENCE, ""

    def show(done: int, total: int) -> None:
        nonlocal due, shown
        if time.monotonic() >= due and sys.stderr.isatty():
            due, shown = time.monotonic() + 0.1, f"{done:,} of {total:,}"
            print(shown, end="\r", file=sys.stderr, flush=True)

    try:
        with watching(show):
            yield
    finally:
        if shown:
            print(" " * len(shown), end="\r", file=sys.stderr, flush=True)


def _number(value: object) -> int | float:
    if not isinstance(value, Fraction):
        raise TypeError(f"{type(value).__name__} has no JSON form")
    return int(value) if value.denominator == 1 else float(value)
