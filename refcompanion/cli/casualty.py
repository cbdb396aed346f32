"""casualty."""

from argparse import ArgumentParser, Namespace

from refcompanion.cli.output import answer
from refcompanion.errors import BadInput
from refcompanion.rules.casualties.modifier import WHY_CORRECTED, Fleet, modifiers
from refcompanion.text import quoted, read_number, signed


def casualty_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("sides", nargs="+", metavar="LOST/FLEET", help="such as 75/300 45/300")
    parser.add_argument("--as-printed", action="store_true", help="use the sheet's own sign")


def casualty(options: Namespace) -> None:
    fleets = [_fleet(f"Side {number}", text) for number, text in enumerate(options.sides, 1)]
    results = modifiers(fleets, as_printed=options.as_printed)
    lines = [
        "\n  ".join([f"{fleet.name}: {signed(result.points)} ({result.source})", *result.working])
        for fleet, result in zip(fleets, results, strict=True)
    ]
    data = {"modifiers": [r.points for r in results], "working": [r.working for r in results]}
    answer(options, data, lines if options.as_printed else [*lines, WHY_CORRECTED])


def _fleet(name: str, text: str) -> Fleet:
    if text.count("/") != 1:
        raise BadInput(f"{name}: write points lost and fleet like 75/300, not {quoted(text)}.")
    lost, bought = text.split("/")
    return Fleet(name, read_number(lost, f"{name}'s loss"), read_number(bought, f"{name}'s fleet"))
