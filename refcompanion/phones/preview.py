"""What a form would do as it is now filled in."""

from collections.abc import Mapping

from refcompanion.classes import frozen
from refcompanion.engine.actions import Offer
from refcompanion.engine.budget import Budget
from refcompanion.engine.fields import fill_what_can
from refcompanion.engine.preview import Preview as Odds
from refcompanion.engine.view import View
from refcompanion.rules import RULEBOOK
from refcompanion.serialization import Value


@frozen
class Preview:
    warning: str
    budget: Budget | None
    odds: Odds | None


def preview(view: View, offer: Offer, given: Mapping[str, Value]) -> Preview:
    """A blank that is not yet rightly filled in counts for nothing."""
    action = offer.action(**fill_what_can(offer.fields, given))
    odds = RULEBOOK.preview(view, action) if offer.previewed and given else None
    return Preview(offer.warning_for(action), RULEBOOK.budget(view, action), odds)
