"""Turns a few typed letters into one of the viewer's legal actions."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from attrs import evolve, frozen

from refcompanion import dice
from refcompanion.engine.actions import ANSWER, Action, Offer
from refcompanion.engine.fields import NEW, Field, check
from refcompanion.errors import BadInput
from refcompanion.plain import Value
from refcompanion.text import MAX_TEXT, listed, quoted, words

MAX_LINE = MAX_TEXT + 100
MAX_WORDS = 12  # in a title or a name
MAX_LISTED = 5  # in a message
MAX_READINGS = 400  # for one offer

_OVERRULE = re.compile(r"\s*(!|overrule\s)", re.IGNORECASE)
_FACES = re.compile(r"\s=\s*([\d\s,]+)$")
_FILLERS = {"on", "to", "for", "by", "with", "as", "the", "from", "of", "at"}
_FREE_TEXT = ("text", "name", "notation", "faces")


@frozen
class Suggestion:
    offer: Offer
    action: Action
    score: float
    missing: tuple[Field, ...] = ()
    fault: str = ""  # what is wrong with a value, if this is what was meant

    def __str__(self) -> str:
        given = [
            field.describe(self.action.args[field.name])
            if field.kind not in ("number", "points")
            else f"{field.label.lower()} {self.action.args[field.name]}"
            for field in self.offer.fields
            if field.name in self.action.args
        ]
        given += [f"{field.label.lower()}…" for field in self.missing]
        given += [f"real dice {' '.join(map(str, self.action.faces))}"] * bool(self.action.faces)
        text = f"{self.offer.title}: {', '.join(given)}" if given else self.offer.title
        return f"Overrule and {text[0].lower()}{text[1:]}" if self.action.overrule else text


def suggest(offers: Sequence[Offer], text: str) -> list[Suggestion]:
    """Every way to read `text`, the likeliest first."""
    if len(text) > MAX_LINE:
        raise BadInput(f"That line is too long: the limit is {MAX_TEXT:,} characters.")
    overrule = _OVERRULE.match(text)
    text = text[overrule.end() :] if overrule else text
    found: dict[tuple[int, str], Suggestion] = {}
    for place, offer in enumerate(offers):
        for suggestion in _read(offer, text):
            key = place, repr(sorted(suggestion.action.args.items()))
            if key not in found or found[key].score < suggestion.score:
                action = evolve(suggestion.action, overrule=bool(overrule))
                found[key] = evolve(suggestion, action=action)
    return sorted(found.values(), key=lambda each: (bool(each.fault), -each.score))


def interpret(offers: Sequence[Offer], text: str) -> Action:
    """The one thing that `text` means, for callers who cannot be shown a list."""
    suggestions = suggest(offers, text)
    if not suggestions:
        raise BadInput(nothing_matches(offers, text))
    best = suggestions[0]
    if best.fault:
        raise BadInput(best.fault)
    rivals = [each for each in suggestions if each.score == best.score and not each.fault]
    if len(rivals) > 1:
        # Each reading has commas of its own.
        readings = "; or ".join(map(str, rivals[:MAX_LISTED]))
        raise BadInput(f"{quoted(text)} could mean {readings}.")
    if best.missing:
        wanted = listed(field.label.lower() for field in best.missing)
        raise BadInput(f"{best.offer.title} also needs: {wanted}.")
    return best.action


def best_option(field: Field, text: str) -> str:
    """The id of the option that a few letters mean, a new name, or else the text itself."""
    tokens = text.split()
    found = (
        [(score, str(v)) for used, v, score in _values(field, tokens, True) if used == len(tokens)]
        if tokens
        else []
    )
    best = [value for score, value in found if score == max(found)[0]]
    if len(best) > 1:
        names = listed(map(field.describe, best[:MAX_LISTED]), "or")
        raise BadInput(f"{field.label}: {quoted(text)} could mean {names}.")
    return best[0] if best else text


def nothing_matches(offers: Sequence[Offer], text: str) -> str:
    if not offers:
        return "The table only watches. Act as the referee or as a player."
    advice = 'Try "roll 2d6" or "note" and a text.'
    for offer in (offer for offer in offers if offer.verb == ANSWER):
        labels = [option.label for field in offer.fields[:1] for option in field.options]
        answers = f": {listed(labels, 'or')}" if 0 < len(labels) <= MAX_LISTED else ""
        advice = f"A question is waiting for its answer{answers}."
    return f"{quoted(text)} is not something you can do now. {advice}"


def _read(offer: Offer, text: str) -> Iterator[Suggestion]:
    faces: tuple[int, ...] = ()
    if offer.rolls and (found := _FACES.search(text)) and found[1].strip(" ,"):
        text, faces = text[: found.start()], dice.read_faces(found[1])
    tokens = text.split()
    if not tokens:
        return
    title = _words(offer.title)
    starts = [(0, 0.0)] * offer.bare + list(_beginnings(tokens, title))
    for used, score in starts:
        readings = _fill(offer.fields, tokens[used:], {})
        for _, (values, gained, fault) in zip(range(MAX_READINGS), readings, strict=False):
            # Without its title, only a faultless reading says that this offer was meant.
            if used or (values and (not fault or re.match(r"\d|d\d", tokens[0]))):
                missing = tuple(f for f in offer.fields if f.required and f.name not in values)
                total = score + gained - 0.3 * len(missing) - 0.5 * bool(offer.why_not)
                total -= 0.2 * (offer.group not in ("play", "turn", "history"))
                action = evolve(offer.action(**values), faces=faces)
                yield Suggestion(offer, action, round(total, 3), missing, fault)


@lru_cache(maxsize=8192)
def _words(text: str) -> tuple[str, ...]:
    return tuple(words(text)) or (text,)


def _beginnings(
    tokens: Sequence[str], label: Sequence[str], note: Sequence[str] = ()
) -> Iterator[tuple[int, float]]:
    """How many of `tokens` begin words of `label` and then `note`, in order, and how well."""
    every, at, score, whole = (*label, *note), 0, 0.0, 0
    for used, token in enumerate(tokens[:MAX_WORDS], 1):
        parts = _words(token)
        # "re-roll" is "reroll".
        for part in [joined] if (joined := "".join(parts)) in every else parts:
            reach = len(every) if at else len(label)
            place = next((n for n in range(at, reach) if every[n].startswith(part)), None)
            if place is None:
                return
            exact = every[place] == part
            whole += exact and place < len(label)
            score += 2 + 0.25 * exact + 0.1 * (place == at)
            at = place + 1
        yield used, score + 0.5 * (whole == len(label))


Reading = tuple[Mapping[str, Value], float, str]  # values, score, fault


def _fill(
    fields: Sequence[Field], tokens: Sequence[str], values: Mapping[str, Value]
) -> Iterator[Reading]:
    """Every way to share all of `tokens` among `fields`, in order."""
    if not tokens:
        yield values, 0, ""
        return
    if not fields:
        return
    field, later = fields[0], fields[1:]
    if tokens[0].lower() in _FILLERS and field.kind not in _FREE_TEXT and tokens[1:]:
        for filled, score, fault in _fill(fields, tokens[1:], values):
            yield filled, score + 1, fault
    for used, value, score in _values(field, tokens, last=not later):
        rest, fault = fields if field.kind == "choices" else later, ""
        if field.kind == "choices":
            before = values.get(field.name, ())
            value = (*before, value) if isinstance(before, tuple) else value  # type: ignore[assignment]
        elif not field.options:
            try:
                check(field, value)
            except BadInput as error:
                fault = str(error)
        for filled, more, other in _fill(rest, tokens[used:], {**values, field.name: value}):
            # "neptune centre" is the Centre's Neptune, before it is a ship and then a squadron.
            yield filled, score + more - 0.7 * field.optional, fault or other
    if not field.required or field.name in values:
        for filled, score, fault in _fill(later, tokens, values):
            yield filled, score - 0.01, fault


def _values(field: Field, tokens: Sequence[str], last: bool) -> Iterator[tuple[int, Value, float]]:
    """The ways to read `field` off the front of `tokens`: tokens used, value and score."""
    lengths = (
        [len(tokens)]
        if last
        else [
            n
            for n in range(min(len(tokens), MAX_WORDS), 0, -1)
            if tokens[n - 1].lower() not in _FILLERS
        ]
    )
    if field.kind in ("choice", "choices"):
        known = set()
        for option in field.options:
            for used, score in _beginnings(tokens, _words(option.label), _words(option.note)):
                known.add(used)
                yield used, option.id, score - 0.05 * bool(option.why_not)
        if field.open:
            yield from ((n, NEW + " ".join(tokens[:n]), -1.0) for n in lengths if n not in known)
    elif field.kind == "flag":
        yield from ((used, True, score) for used, score in _beginnings(tokens, _words(field.label)))
    elif field.kind in ("number", "points"):
        for used, score in [(0, 0.0), *_beginnings(tokens, _words(field.label))]:
            if tokens[used:] and re.match(r"[+\-−]?[.,]?\d", tokens[used]):
                yield used + 1, tokens[used], 2 + score
    elif field.kind in ("notation", "faces"):
        yield from ((n, " ".join(tokens[:n]), 2.2 * n) for n in {len(tokens), *lengths})
    elif field.kind != "document":
        # A note keeps all its words, even those that could name something.
        yield from ((n, " ".join(tokens[:n]), 0.5) for n in {len(tokens), *lengths})
