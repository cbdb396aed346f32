"""Exact odds against icepool. Each try is a fresh process, so that neither has a cache."""

import statistics
import subprocess
import sys

EXPRESSIONS = {
    "2d6": "2 @ d(6)",
    "4d6kh3": "d(6).highest(4, 3)",
    "20d6": "20 @ d(6)",
    "100d6": "100 @ d(6)",
    "10d10kh3": "d(10).highest(10, 3)",
    "30d10kh10": "d(10).highest(30, 10)",
}


def timed(imports: str, work: str) -> float:
    code = (
        f"{imports}; import time; t = time.perf_counter(); {work}; print(time.perf_counter() - t)"
    )
    runs = (float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(5))
    return statistics.median(runs) * 1000


def main() -> None:
    for notation, theirs in EXPRESSIONS.items():
        own = timed("from refcompanion.dice import odds, parse", f"odds(parse({notation!r}))")
        other = timed("from icepool import d", f"({theirs}).probabilities()")
        print(f"{notation:10} {own:7.2f} ms, icepool {other:7.2f} ms: {other / own:.1f}x as fast")


if __name__ == "__main__":
    main()
