"""Fuzzes a parser with atheris, off CI: `python -m tests.fuzz dice -max_total_time=60`.

A target may refuse its input with BadInput. Anything else that it raises is a fault, and so is
taking longer than five seconds.
"""

import sys
from contextlib import suppress
from copy import copy
from functools import cache
from random import Random

import atheris

with atheris.instrument_imports(include=["refcompanion"]):
    from refcompanion import dice as notation
    from refcompanion.content.library import Library
    from refcompanion.engine.audience import REFEREE
    from refcompanion.engine.command_bar import interpret
    from refcompanion.errors import BadInput
    from refcompanion.simulate import Rehearsal


def dice(text):
    expression = notation.parse(text)
    assert notation.parse(str(expression)) == expression
    total = notation.roll(expression, Random(1)).total
    odds = notation.odds(expression)
    assert sum(odds.values()) == 1
    assert total in odds


@cache
def _trafalgar():
    scenario, library = Library().scenario("trafalgar")
    return Rehearsal(scenario, 1, library)


def command_bar(text):
    game = copy(_trafalgar())
    game.do(REFEREE, interpret(_trafalgar().view(REFEREE).offers, text))


TARGETS = {"dice": dice, "command-bar": command_bar}


def main():
    target = TARGETS[sys.argv.pop(1)]

    def try_one(data):
        with suppress(BadInput):
            target(data.decode("utf-8", "replace"))

    atheris.Setup([*sys.argv, "-timeout=5"], try_one)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
