"""The playbook's formulas for rating a ship. They are a starting point, not its counters."""

from collections.abc import Sequence
from fractions import Fraction

from refcompanion.classes import frozen
from refcompanion.content.common import Source
from refcompanion.errors import BadInput
from refcompanion.rules.lake_campaign.sets.order_of_battle import Battery
from refcompanion.text import figure

# The percentages of marines that the playbook clusters ships into, and the quality of each.
QUALITY = ((0, 3, 1), (10, 19, 3), (20, 30, 5))
CAVEAT = (
    "These are the playbook's starting formulas, not the game's counters, which were adjusted "
    "afterwards. Defence has no formula: it was set from tonnage, from 0 to 17."
)


@frozen
class Rating:
    name: str
    value: Fraction
    working: str
    source: Source = "printed"


def rate(batteries: Sequence[Battery], crew: int, marines: int) -> tuple[Rating, Rating, Rating]:
    if not 0 <= marines <= crew:
        raise BadInput(f"A crew of {crew} cannot include {marines} marines.")
    return (
        _broadside("Long guns", [each for each in batteries if not each.carronade], 6),
        _broadside("Carronades", [each for each in batteries if each.carronade], 24),
        _close_action(crew, marines),
    )


def _broadside(name: str, batteries: Sequence[Battery], divisor: int) -> Rating:
    """Half the fixed guns bear, and every swivel."""
    weight = sum(
        (Fraction(b.count * b.pounds, 1 if b.swivel else 2) for b in batteries), Fraction(0)
    )
    parts = " + ".join(f"{b.count} × {b.pounds}{'' if b.swivel else ' / 2'}" for b in batteries)
    working = f"{parts} = {figure(weight)} lb, divided by {divisor}" if batteries else "none"
    return Rating(name, weight / divisor, working)


def _close_action(crew: int, marines: int) -> Rating:
    share = Fraction(100 * marines, crew or 1)
    *_, quality = min(QUALITY, key=lambda band: max(band[0] - share, share - band[1], 0))
    working = f"{crew} / 8 × quality {quality} ({float(share):.0f}% marines), divided by 10"
    return Rating("Close action", Fraction(crew * quality, 80), working, "corrected")
