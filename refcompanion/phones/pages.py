"""A player's page, made from their view and their log and nothing else."""

import hashlib
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache, lru_cache

from attrs import frozen
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from refcompanion.content.decks import DURATIONS, TARGETS
from refcompanion.engine.actions import ANSWER, Offer
from refcompanion.engine.log import SeenLine
from refcompanion.engine.view import View
from refcompanion.files import read_text
from refcompanion.folders import resources
from refcompanion.phones.briefing import BACKGROUND, Briefing, brief, clock
from refcompanion.rules.chance_cards.view import FaceUp

LOG_LINES = 60
FOLDER = resources() / "phones"
TEMPLATES = Environment(
    loader=FileSystemLoader(FOLDER),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=StrictUndefined,
)

# Makes a deck's colour dark enough to carry white letters.
Shade = Callable[[str], str]


@frozen
class Page:
    title: str
    body: str
    ticket: str  # good for one action
    revision: str  # a digest: a counter would tell of what others do in secret


@lru_cache(maxsize=4096)
def _drawn(macro: str, thing: Hashable) -> Markup:
    """Pages are made on the window's thread, and little of one changes with an action."""
    return Markup(getattr(TEMPLATES.get_template("parts.html").module, macro)(thing))


TEMPLATES.globals["drawn"] = _drawn


def digest(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode(), digest_size=12).hexdigest()


def keyed_offers(view: View, briefing: Briefing) -> dict[str, Offer]:
    """A key lapses when the turn, the hand or the question is no longer what the player saw.

    It outlasts what others do meanwhile, so that two players can act at once.
    """
    faces = [held.card.card.id for held in briefing.hand if isinstance(held.card, FaceUp)]
    moment = view.turn, len(briefing.hand), faces
    return {
        digest(moment, o.verb, o.title, o.args, o.verb == ANSWER and view.question): o
        for o in view.offers
    }


def make_page(
    view: View, log: Sequence[SeenLine], ticket: str, *, may_act: bool, shade: Shade
) -> Page:
    briefing = brief(view)
    offers = keyed_offers(view, briefing) if may_act else {}
    keys = {id(offer): key for key, offer in offers.items()}
    on_cards = {id(held.play) for held in briefing.hand}
    body = TEMPLATES.get_template("body.html").render(
        view=view,
        clock=clock(view),
        briefing=briefing,
        background=BACKGROUND,
        log=log,
        may_act=may_act,
        offers=offers,
        buttons=[o for o in offers.values() if o.verb != ANSWER and id(o) not in on_cards],
        answer=view.offer(ANSWER),
        key_of=lambda offer: keys.get(id(offer), ""),
        shade=shade,
        emblems=emblems(),
        targets=TARGETS,
        durations=DURATIONS,
    )
    return Page(view.title, body, ticket, digest(body, ticket))


@cache
def emblems() -> Mapping[str, Markup]:
    return {
        path.stem: Markup(read_text(path).replace(' xmlns="http://www.w3.org/2000/svg"', ""))
        for path in (resources() / "icons").glob("*.svg")
    }
