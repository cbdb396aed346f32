"""How the casualty modifier is worked out, for the quick reference."""

from collections.abc import Iterator

from refcompanion.content.common import Source
from refcompanion.handouts.blocks import Block
from refcompanion.handouts.common.reference import rulings
from refcompanion.handouts.handout import Job
from refcompanion.rules.casualties.view import CasualtiesView

_OWN = "(100 × own losses / enemy fleet)²"
_ENEMY = "(100 × enemy losses / own fleet)²"
_CORRECTED = (
    f"At the end, each side adds ({_ENEMY} − {_OWN}) / 40. "
    "The sheet's sign, which would reward a side for its own losses, is turned round."
)
_AS_PRINTED = f"At the end, each side adds ({_OWN} − {_ENEMY}) / 40."


def _rulings(job: Job) -> Iterator[Block]:
    as_printed = job.view.of(CasualtiesView).as_printed
    rows: list[tuple[str, Source]] = [
        (_AS_PRINTED, "printed") if as_printed else (_CORRECTED, "corrected"),
        ("Allies pool their fleets and their losses.", "house"),
        ("Ships granted in play count in losses, but not in the fleet bought.", "house"),
    ]
    if len(job.view.sides) > 2:
        rows.append(("A side takes the mean of its results against each opponent.", "house"))
    return rulings("Rulings on the casualty modifier", rows)


ADDITIONS = {"reference": _rulings}
