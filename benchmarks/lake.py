"""Plays lake campaigns to the end, and reports their speed and balance.

python -m benchmarks.lake [GAMES] [--sensible]
"""

import sys
import time
from collections import Counter
from random import Random

from benchmarks.common import scratch
from refcompanion import simulate
from refcompanion.content.library import Library
from refcompanion.rules.lake_campaign.view import LakeView

TARGET = 0.25  # seconds of processor time for a campaign


def measure(name: str, games: int, sensible: bool) -> str:
    scenario, library = Library().scenario(name)
    tally, started = Counter[str](), time.process_time()
    for seed in range(games):
        game = simulate.Rehearsal(scenario, seed, library)
        view = simulate.play(game, Random(seed), sensible=sensible)
        actions = view.of(LakeView).board.actions
        tally.update(["finished"] * view.finished + list(view.winners or ["drawn"]))
        tally.update(fights=len(actions), battles=sum(action.full for action in actions))
    each, decided = (time.process_time() - started) / games, tally["us"] + tally["british"]
    return (
        f"{name}, {'sensible' if sensible else 'random'}: {tally['finished']} of {games} finished, "
        f"{each:.3f} s each ({each / TARGET:.2f} of the target); {tally['drawn']} drawn, "
        f"U.S. wins {tally['us'] / max(decided, 1):.0%} of the rest; "
        f"{tally['battles'] / games:.2f} full battles and {tally['fights'] / games:.2f} fights each"
    )


def main() -> None:
    games = next((int(word) for word in sys.argv[1:] if word.isdigit()), 1000)
    with scratch():
        for campaign in ("lake-us", "lake-british"):
            print(measure(campaign, games, "--sensible" in sys.argv), flush=True)


if __name__ == "__main__":
    main()
