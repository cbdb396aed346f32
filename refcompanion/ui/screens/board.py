"""What the table display says, chosen from the table's view."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property

from attrs import evolve
from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from refcompanion.classes import frozen
from refcompanion.discovery import provided
from refcompanion.engine.log import SeenLine
from refcompanion.engine.ranking import how_scored
from refcompanion.engine.sections import FaceUp, Notice, Section
from refcompanion.engine.view import View
from refcompanion.phones.briefing import IN_PLAY, by_interest
from refcompanion.text import figure

Picture = Callable[[QPainter, QRect, View, int], None]  # the last is the size of the type


@frozen
class Board:
    view: View
    lines: tuple[SeenLine, ...]  # newest first
    under_map: bytes = b""  # the picture that the map lies over
    replay: int | None = None  # the turn up to which its tracks are shown, if not all

    @property
    def ended(self) -> bool:
        return self.view.finished or self.view.secrets_out

    @property
    def latest_result(self) -> SeenLine | None:
        return None if self.ended else next((line for line in self.lines if line.dice), None)

    @property
    def cards(self) -> Mapping[str, tuple[FaceUp, ...]]:
        """Those in effect, by the key of their notice."""
        notices = (n for section in self.view.sections_of("effects") for n in section.notices)
        return {n.key: tuple(card for card in n.cards if isinstance(card, FaceUp)) for n in notices}

    @property
    def picture(self) -> Picture | None:
        """A module's `PICTURE`, which is shown in play in place of the sections."""
        pictures = provided("ui", self.view.modules, "PICTURE", "panes")
        return None if self.ended else next(pictures, None)

    @cached_property
    def sections(self) -> list[Section]:
        if self.picture:
            return []
        chosen = self._reveal() if self.ended else self._play()
        return [section for section in chosen if section.notices]

    @property
    def extras(self) -> list[Section]:
        """Worth showing, but not worth a page."""
        found = () if self.ended else self.view.sections_of("history", "hands", "working")
        return [_in_brief(section) for section in found if section.notices]

    def news_since(self, earlier: "Board") -> str:
        """The first notice that was not there before, such as an order just revealed."""
        before = set(earlier._keys())
        fresh = (key for key in self._keys() if key not in before)
        # When everything is revealed at once, the result comes first.
        was, now = ((each.view.finished, each.view.secrets_out) for each in (earlier, self))
        return next(fresh, "") if was == now else ""

    def _keys(self) -> Iterator[str]:
        # The last order to be opened brings the scoring with it, and is the greater news.
        parts = sorted(self.sections, key=lambda part: not (self.ended and part.role == "orders"))
        return (f"{part.key}:{notice.key}" for part in parts for notice in part.notices)

    def _play(self) -> Iterator[Section]:
        for section in by_interest(self.view):
            if section.role == "score":
                yield self.totals
            elif section.role == "orders":  # a sealed order is no news
                yield _in_brief(
                    evolve(section, notices=tuple(n for n in section.notices if n.text))
                )
            elif section.role == "effects" and not section.notices and section.empty:
                yield evolve(section, notices=(Notice("", "", section.empty),))
            elif section.role in IN_PLAY:
                yield evolve(section, notices=section.notices[: section.latest])

    def _reveal(self) -> Iterator[Section]:
        view = self.view
        yield from [section for section in view.sections.values() if section.at_hand][:1]
        results = view.sections_of("result")
        if results and not view.has_finale:
            yield from results
        elif results or view.winners:
            for section in how_scored(view):
                told = (notice for notice in section.notices if notice.details or notice.text)
                yield evolve(section, key="working", notices=tuple(told))
        yield from view.sections_of("orders")
        yield from view.sections_of("working") if view.secrets_out else ()

    @property
    def totals(self) -> Section:
        view = self.view
        scores = sorted(view.scores, key=lambda s: (s.side not in view.winners, -s.total))
        notices = tuple(
            Notice(s.side, view.sides[s.side].name, aside=figure(s.total, view.places))
            for s in (scores if view.winners else view.scores)
        )
        whole = view.secrets_out or view.winners or (view.solo and view.finished)
        return Section("score", "Score" if whole else "Score, as far as known", notices)


def _in_brief(section: Section) -> Section:
    """Working and whose hand is whose can be had on a phone."""
    notices = section.notices[: section.latest]
    if section.role == "hands":
        notices = tuple(evolve(notice, text="") for notice in notices)
    return evolve(section, notices=tuple(evolve(notice, details=()) for notice in notices))
