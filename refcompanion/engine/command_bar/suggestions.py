"""Reads a line against every offer, and ranks what it could mean."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from attrs import evolve

from refcompanion import dice
from refcompanion.classes import frozen
from refcompanion.engine.actions import Action, Offer
from refcompanion.engine.command_bar import weights
from refcompanion.engine.command_bar.names import Names, members
from refcompanion.engine.command_bar.search import FILLERS, Given, Reading, Search, Words
from refcompanion.engine.fields import Field
from refcompanion.errors import BadInput
from refcompanion.serialization import Value
from refcompanion.text import fold, quoted

MAX_SUGGESTIONS = 7

_FACES = re.compile(r"\s=\s*([-+−\d][-+−\d\s,]*)$")
_NAMED_FACES = re.compile(r"\s=\s([^={}\[\]]+)$")
_TITLE = re.compile(r"^([^\W\d]+ )+")
_LIKE_DICE = re.compile(r"\d|d\d")
_COMMON_GROUPS = ("play", "turn", "history")


@frozen
class Suggestion:
    offer: Offer
    action: Action
    score: int
    missing: tuple[Field, ...] = ()
    fault: str = ""  # what is wrong with a value, if this is what was meant

    def __str__(self) -> str:
        given = [
            field.describe(self.action.args[field.name])
            if field.kind not in ("number", "points")
            else f"{field.label.lower()} {self.action.args[field.name]}"
            for field in self.offer.all_fields
            if field.name in self.action.args
        ]
        given += [f"{field.label.lower()}…" for field in self.missing]
        if self.action.faces:
            given.append(f"real dice {' '.join(map(str, self.action.faces))}")
        text = f"{self.offer.title}: {', '.join(given)}" if given else self.offer.title
        return f"Overrule and {text[0].lower()}{text[1:]}" if self.action.overrule else text


class _Start(NamedTuple):
    """One way for a line to begin."""

    offer: int
    used: int
    score: int
    whole: bool  # every word of the title is there
    flag: str = ""  # said before the title, as in "secret roll on critical"


class _Candidate(NamedTuple):
    score: int
    start: _Start
    reading: Reading
    search: Search


def ranked(offers: Sequence[Offer], words: Words, *, nested: bool = False) -> list[Suggestion]:
    if not words.typed:
        return []
    faces, end, bad_faces = _real_dice(words.typed)
    found: dict[str, Suggestion] = {}
    for candidate in _candidates(offers, words, end):
        offer, start = offers[candidate.start.offer], candidate.start
        fault = candidate.reading.fault or (bad_faces if offer.rolls else "")
        if _swallows(candidate):
            if nested:
                continue
            if _is_action(offers, rest := words.typed[start.used :]):
                fault = (
                    f"{quoted(' '.join(rest))} reads as an action. "
                    f'To write it down, begin with "{offer.title.lower()}".'
                )
        for values in islice(_filled(candidate.search, candidate.reading.given), MAX_SUGGESTIONS):
            values |= {start.flag: True} if start.flag else {}
            action = evolve(offer.action(**values), faces=faces if offer.rolls else ())
            missing = tuple(f for f in offer.all_fields if f.required and f.name not in values)
            key = f"{action.verb}{sorted(action.args.items())}"
            found.setdefault(key, Suggestion(offer, action, candidate.score, missing, fault))
        if len(found) >= MAX_SUGGESTIONS:
            break
    return list(found.values())[:MAX_SUGGESTIONS]


def _real_dice(typed: list[str]) -> tuple[tuple[int, ...], int, str]:
    """The faces after a closing "=", the number of words before it, and any fault in them."""
    text = " ".join(typed)
    has_a_list = "{" in text or "[" in text
    if not (found := (has_a_list and _NAMED_FACES.search(text)) or _FACES.search(text)):
        return (), len(typed), ""
    before = text[: found.start()]
    rolled: dice.Dice = 0
    end = len(before.split())
    with suppress(BadInput):
        rolled = dice.parse(_TITLE.sub("", before))
    try:
        return dice.read_faces(found[1], rolled), end, ""
    except BadInput as error:
        return (), end, str(error)


def _candidates(offers: Sequence[Offer], words: Words, before_faces: int) -> list[_Candidate]:
    searches: dict[int, Search] = {}
    found = []
    for start in _starts(offers, words.typed):
        offer = offers[start.offer]
        end = before_faces if offer.rolls else len(words.typed)
        if start.used > end:
            continue
        if start.offer not in searches:
            searches[start.offer] = Search(offer.all_fields, words, end, newer=offer.newer)
        score = start.score + (weights.BARRED_OFFER if offer.why_not else 0)
        score += 0 if offer.group in _COMMON_GROUPS else weights.RARE_OFFER
        for reading in searches[start.offer].best(start.used):
            # Without its title, only a faultless reading says that this offer was meant.
            sound = not reading.fault or _LIKE_DICE.match(words.typed[0])
            if start.used or (reading.given and sound):
                found.append(
                    _Candidate(score + reading.score, start, reading, searches[start.offer])
                )
    return sorted(found, key=lambda each: (-each.score, each.start.offer))


_titles = lru_cache(maxsize=4)(Names)


def _starts(offers: Sequence[Offer], typed: Sequence[str]) -> Iterator[_Start]:
    titled = [(n, title) for n, offer in enumerate(offers) for title in (offer.title, *offer.also)]
    titles, first = _titles(tuple((title, "") for _, title in titled)), fold(typed[0])
    flags = {
        place: field.name
        for place, offer in enumerate(offers)
        for field in offer.all_fields
        if field.kind == "flag" and fold(field.label) == first
    }
    yield from (_Start(place, 0, 0, False) for place, offer in enumerate(offers) if offer.bare)
    for lead in (0, 1) if flags else (0,):
        for match in titles.matches(typed[lead:]):
            for place, title in (titled[member] for member in members(match.names)):
                newer = offers[place].newer or title != offers[place].title
                score = match.score + (weights.for_newcomer(match.cut_short) if newer else 0)
                whole = match.used >= len(title.split())
                if not lead:
                    yield _Start(place, match.used, score, whole)
                elif place in flags:
                    yield _Start(place, match.used + 1, score + weights.WORD, whole, flags[place])


def _swallows(candidate: _Candidate) -> bool:
    """Whether all that follows part of a title is taken as one free text."""
    given, start = candidate.reading.given, candidate.start
    kinds = [candidate.search.fields[each.field].kind for each in given]
    return bool(start.used) and not start.whole and kinds == ["text"]


def _is_action(offers: Sequence[Offer], typed: Sequence[str]) -> bool:
    # A sentence may begin with "the", which is also a word of some titles.
    if typed[0].lower() in FILLERS:
        return False
    found = ranked(offers, Words(" ".join(typed)), nested=True)
    plain = [each for each in found[:1] if each.score > weights.WORD]
    return any(not (each.missing or each.fault) for each in plain)


def _filled(search: Search, given: Sequence[Given]) -> Iterator[dict[str, Value]]:
    """The values, and then the same with each name that fits as well in place of another."""
    chosen: list[Value] = []
    rivals: list[tuple[int, str]] = []
    for place, each in enumerate(given):
        if each.options:
            options = search.choices(each.field).distinct(each.options, chosen)
            first, *others = islice(options, MAX_SUGGESTIONS)
            rivals += [(place, other.id) for other in others]
        chosen.append(first.id if each.options else each.value)
    yield _by_field(search, given, chosen)
    for place, rival in rivals:
        yield _by_field(search, given, [*chosen[:place], rival, *chosen[place + 1 :]])


def _by_field(search: Search, given: Sequence[Given], chosen: list[Value]) -> dict[str, Value]:
    """What is named twice counts once."""
    values: dict[str, Value] = {}
    named: dict[object, tuple[Field, str]] = {}
    for place, (each, value) in enumerate(zip(given, chosen, strict=True)):
        field = search.fields[each.field]
        named.setdefault((id(field.options), field.mention(value, place)), (field, str(value)))
        values[field.name] = value
    for field in (field for field in search.fields if field.kind == "choices"):
        if values.pop(field.name, None) is not None:
            several = tuple(value for owner, value in named.values() if owner is field)
            values |= {field.name: several} if several else {}
    return values
