"""The handouts on offer."""

from refcompanion.engine.view import View
from refcompanion.errors import BadInput
from refcompanion.handouts.common.alignment import ALIGNMENT
from refcompanion.handouts.common.cards import CARDS
from refcompanion.handouts.common.orders import ORDERS
from refcompanion.handouts.common.recap import RECAP
from refcompanion.handouts.common.reference import REFERENCE
from refcompanion.handouts.common.report import REPORT
from refcompanion.handouts.common.roster import ROSTER
from refcompanion.handouts.handout import Handout
from refcompanion.handouts.modules import module_handouts
from refcompanion.rules import RULEBOOK
from refcompanion.text import fold, listed, quoted

# It has no pages of its own: it stands for every handout that is marked `tonight`.
TONIGHT = Handout(
    "tonight",
    "Everything for tonight",
    "Each player's sheets and sealed slips in turn, then those for the table.",
    lambda _: (),
    scope="player",
)
_COMMON = (TONIGHT, ROSTER, ORDERS, RECAP, CARDS, REFERENCE, REPORT)


def _every(view: View | None) -> dict[str, Handout]:
    keys = view.modules if view else (listing.key for listing in RULEBOOK.listings)
    return {each.name: each for each in (*_COMMON, *module_handouts(keys), ALIGNMENT)}


def on_offer(view: View | None) -> list[Handout]:
    """A module's handout takes the place of a common one with the same name."""
    return [each for each in _every(view).values() if view or not each.needs_game]


def find(name: str, view: View | None) -> Handout:
    wanted, every = fold(name).strip(), _every(view)
    handout = every.get(TONIGHT.name if wanted == "everything" else wanted)
    if handout is None:
        whose = "This game has" if view else "There is"
        raise BadInput(f"{whose} no handout {quoted(name)}. Choose {listed(every, 'or')}.")
    if handout.needs_game and view is None:
        raise BadInput(f"The handout {quoted(name)} is made from a game. Name the game's file.")
    return handout
