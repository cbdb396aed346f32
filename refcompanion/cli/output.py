"""What every command's output has in common."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable
from fractions import Fraction


def answer(options: Namespace, data: object, lines: Iterable[object]) -> None:
    """Prints `data` for a program that asked for JSON, and otherwise `lines` for a person."""
    if options.json:
        print(json.dumps(data, ensure_ascii=False, default=_number))
    else:
        for line in lines:
            print(line)


def warn(text: str) -> None:
    print(f"refcompanion: warning: {text}", file=sys.stderr)


def _number(value: object) -> int | float:
    if not isinstance(value, Fraction):
        raise TypeError(f"{type(value).__name__} has no JSON form")
    return int(value) if value.denominator == 1 else float(value)
