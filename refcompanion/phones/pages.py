"""A player's page, made from their view, their log and their messages and nothing else."""

import hashlib
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache, lru_cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from refcompanion.classes import frozen
from refcompanion.content.decks import DURATIONS, PLAYING_CARDS, TARGETS, Card
from refcompanion.drawing import playing_cards
from refcompanion.engine.actions import ANSWER, Offer, folded
from refcompanion.engine.log import SeenLine
from refcompanion.engine.sections import FaceUp
from refcompanion.engine.view import View
from refcompanion.files import read_text
from refcompanion.folders import resources
from refcompanion.phones.briefing import BACKGROUND, Briefing, brief, clock, waiting
from refcompanion.phones.forces import conditions, forces, handle
from refcompanion.phones.inbox import Message
from refcompanion.phones.maps import PhoneMap
from refcompanion.phones.preview import preview
from refcompanion.rules import RULEBOOK
from refcompanion.text import figure, percent

LOG_LINES = 60
LONG_LIST = 8  # options to tick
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
class Form:
    offer: Offer
    key: str  # lapses when the form, the turn or the hand is no longer what the player saw
    html: Markup


@frozen
class Page:
    view: View
    body: str
    offers: Mapping[str, Offer]  # by their forms' keys
    revision: str  # a digest: a counter would tell of what others do in secret
    map: PhoneMap | None = None


def draw(macro: str, *things: object) -> Markup:
    return Markup(getattr(TEMPLATES.get_template("parts.html").module, macro)(*things))


@lru_cache(maxsize=8192)
def _drawn(macro: str, *things: Hashable) -> Markup:
    """Pages are made on the window's thread, and little of one changes with an action."""
    return draw(macro, *things)


def digest(*parts: object, text: str = "") -> str:
    """A long `text` is spared the time that repr would take."""
    return hashlib.blake2b(f"{parts!r}{text}".encode(), digest_size=12).hexdigest()


def bookmark(message: Message) -> str:
    """Names a message to a phone. After an Undo, its number alone could be another's."""
    return digest(message.number, message.line.text)


def playing_card(card: Card) -> Markup:
    """Its face, if it is an ordinary playing card."""
    rank_and_suit = PLAYING_CARDS.get(card.emblem)
    return Markup(playing_cards.face(*rank_and_suit) if rank_and_suit else "")


TEMPLATES.globals.update(
    drawn=_drawn,
    figure=figure,
    percent=percent,
    handle=handle,
    bookmark=bookmark,
    playing_card=playing_card,
)


def _forms(view: View, briefing: Briefing) -> list[Form]:
    """A key outlasts whatever else others do meanwhile, so that two players can act at once."""
    faces = [held.card.card.id for held in briefing.hand if isinstance(held.card, FaceUp)]
    moment, forms = (view.turn, len(briefing.hand), faces), []
    for offer in view.offers:
        html = _form(view, briefing, offer)
        forms.append(Form(offer, digest(moment, text=html), html))
    return forms


def _form(view: View, briefing: Briefing, offer: Offer) -> Markup:
    question, so_far = view.question if offer.verb == ANSWER else None, preview(view, offer, {})
    return _drawn(
        "form",
        # Its name lasts as long as the offer does, so that what is filled in can be kept.
        digest(offer.verb, offer.args, question and question.key),
        briefing.title(offer),
        # A blank below a long list would not be seen.
        tuple(
            sorted(offer.fields, key=lambda f: f.kind == "choices" and len(f.options) > LONG_LIST)
        ),
        offer.why_not,
        view.real_dice and offer.rolls,
        so_far,
        bool(so_far.budget or offer.warnings or offer.previewed),
        question,
        tuple(briefing.at_hand) if question else (),
    )


def _place(offer: Offer) -> tuple[bool, bool]:
    """What this game is about, then the rolls and notes of any game, then what the roster does."""
    return offer.verb.startswith("records."), offer.verb.startswith("basics.")


def make_page(
    view: View,
    log: Sequence[SeenLine],
    messages: Sequence[Message],
    *,
    may_act: bool,
    shade: Shade,
    map: PhoneMap | None = None,
) -> Page:
    briefing = brief(view)
    forms = _forms(view, briefing) if may_act else []
    keys = {id(form.offer): form.key for form in forms}
    on_cards = {id(held.play) for held in briefing.hand}
    buttons = [f.offer for f in forms if f.offer.verb != ANSWER and id(f.offer) not in on_cards]
    turn = next(iter(view.sections_of("turn")), None)
    # Done, or a solo player's Next, is always to hand.
    onward = next((offer for offer in buttons if turn and offer.group == "turn"), None)
    body = TEMPLATES.get_template("body.html").render(
        view=view,
        clock=clock(view),
        waiting=waiting(view),
        turn=turn,
        onward=onward,
        briefing=briefing,
        budget=RULEBOOK.budget(view),
        background=BACKGROUND,
        log=log,
        messages=messages,
        may_act=may_act,
        forms=forms,
        map=map,
        forces=forces(view, may_act=may_act),
        conditions=conditions(view) if view.rules.keeps_records else [],
        buttons=sorted(
            folded(sorted((o for o in buttons if o is not onward), key=_place)),
            key=lambda each: bool(each[0]),
        ),
        answer=view.offer(ANSWER),
        key_of=lambda offer: keys.get(id(offer), ""),
        shade=shade,
        emblems=emblems(),
        targets=TARGETS,
        durations=DURATIONS,
    )
    return Page(view, body, {form.key: form.offer for form in forms}, digest(text=body), map)


@cache
def emblems() -> Mapping[str, Markup]:
    return {
        path.stem: Markup(read_text(path).replace(' xmlns="http://www.w3.org/2000/svg"', ""))
        for path in (resources() / "icons").glob("*.svg")
    }
