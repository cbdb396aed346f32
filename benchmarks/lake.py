"""Plays lake campaigns to the end, and reports their speed, balance and size on disk.

python -m benchmarks.lake [GAMES] [--sensible]
"""

import sys
import time
from collections import Counter
from pathlib import Path
from random import Random

from benchmarks.common import scratch
from refcompanion import simulate
from refcompanion.content.library import Library
from refcompanion.rules.lake_campaign.view import LakeView
from refcompanion.session import Session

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


def on_disk(name: str, folder: Path, games: int = 5) -> str:
    """A sensible player's entry may hold most of a turn, so the whole file is given too."""
    scenario, library = Library().scenario(name)
    size = entries = 0
    for seed in range(games):
        path = folder / f"{name}-{seed}.refgame"
        with Session.new(scenario, path, seed, library) as session:
            host, chance = session.host(), Random(seed)
            while not session.view(host).finished:
                simulate.take_any(session, host, chance, sensible=True)
                entries += 1
        size += path.stat().st_size
    return (
        f"{name}, game file: {size / games / 1000:.0f} kB for {entries / games:.0f} entries, "
        f"{size / entries:.0f} bytes an entry"
    )


def main() -> None:
    games = next((int(word) for word in sys.argv[1:] if word.isdigit()), 1000)
    with scratch() as folder:
        for campaign in ("lake-us", "lake-british"):
            print(measure(campaign, games, "--sensible" in sys.argv), flush=True)
            print(on_disk(campaign, folder), flush=True)


if __name__ == "__main__":
    main()
