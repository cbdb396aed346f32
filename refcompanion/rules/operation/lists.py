"""The players' lists of ports, coastal hexes and routes, which should be even."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from refcompanion.rules.operation.terms import LISTS
from refcompanion.text import listed, words


@lru_cache(maxsize=4096)
def spot(place: str) -> str:
    """A hex or a place, however it was spelt: "k 12" is "K12"."""
    return "".join(words(place))


def unevenness(places: Mapping[str, Mapping[str, Sequence[str]]]) -> Iterator[str]:
    """Warnings, from each player's lists by the player's name."""
    for kind in LISTS:
        sizes = {name: len(lists.get(kind, ())) for name, lists in places.items()}
        if without := [name for name, size in sizes.items() if not size]:
            yield f"No {kind} are listed for {listed(without)}, so none can be drawn as a target."
        elif len(set(sizes.values())) > 1:
            each = ", ".join(f"{name} {size}" for name, size in sizes.items())
            yield f"The lists of {kind} are uneven: {each}."
