"""What the table display says, chosen from the table's view."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from attrs import evolve, frozen

from refcompanion.engine.log import SeenLine
from refcompanion.engine.view import Notice, Section, View
from refcompanion.phones.briefing import BACKGROUND, STANDINGS, by_interest
from refcompanion.rules.chance_cards.view import CardsView, FaceUp
from refcompanion.text import figure

if TYPE_CHECKING:
    from refcompanion.rules.lake_campaign.view import LakeView

ROLLS = 3
# These only grow, and list their newest first.
_LATEST = {"deeds": 4, "past-events": 3}
_IF_ROOM = ("past-events", "hands", "casualties")


@frozen
class Board:
    view: View
    lines: tuple[SeenLine, ...]  # newest first

    @property
    def ended(self) -> bool:
        return self.view.finished or self.view.secrets_out

    @property
    def rolls(self) -> list[SeenLine]:
        return [line for line in self.lines if line.dice][:ROLLS]

    @property
    def cards(self) -> Mapping[str, tuple[FaceUp, ...]]:
        """Those in effect, by the key of their notice."""
        shown = self.view.find(CardsView)
        return {f"{e.formation}:{e.ship}": e.cards for e in shown.in_effect} if shown else {}

    @property
    def lake(self) -> "LakeView | None":
        """A campaign in play, which is shown as a picture in place of its sections."""
        if "lake_campaign" not in self.view.modules or self.ended:
            return None
        from refcompanion.rules.lake_campaign.view import LakeView

        return self.view.of(LakeView)

    @cached_property
    def sections(self) -> list[Section]:
        if self.lake:
            return []
        chosen = self._reveal() if self.ended else self._play()
        return [section for section in chosen if section.notices]

    @property
    def extras(self) -> list[Section]:
        """Worth showing, but not worth a page."""
        found = (self.view.sections.get(key) for key in _IF_ROOM if not self.ended)
        return [_in_brief(section) for section in found if section and section.notices]

    def news_since(self, earlier: "Board") -> str:
        """The first notice that was not there before, such as an order just revealed."""
        before = set(earlier._keys())
        fresh = (key for key in self._keys() if key not in before)
        # When everything is revealed at once, the result comes first.
        return next(fresh, "") if self.view.winners == earlier.view.winners else ""

    def _keys(self) -> Iterator[str]:
        return (f"{part.key}:{notice.key}" for part in self.sections for notice in part.notices)

    def _play(self) -> Iterator[Section]:
        for section in by_interest(self.view):
            if section.key == "score":
                yield self.totals
            elif section.key == "objectives":  # a sealed order is no news
                yield _in_brief(
                    evolve(section, notices=tuple(n for n in section.notices if n.text))
                )
            elif section.key == "in-effect" and not section.notices:
                yield evolve(section, notices=(Notice("", "", section.empty),))
            elif section.key not in (*BACKGROUND, *STANDINGS):
                yield evolve(section, notices=section.notices[: _LATEST.get(section.key)])

    def _reveal(self) -> Iterator[Section]:
        view, keys = self.view, ["lake-standing", "final"]
        yield from (view.sections[key] for key in keys if key in view.sections)
        if view.winners and "final" not in view.sections:
            working = (evolve(n, text="") for n in view.sections["score"].notices if n.details)
            yield Section("working", "How it was scored", tuple(working))
        keys = ["objectives", *["casualties"] * view.secrets_out]
        yield from (view.sections[key] for key in keys if key in view.sections)

    @property
    def totals(self) -> Section:
        view = self.view
        scores = sorted(view.scores, key=lambda s: (s.side not in view.winners, -s.total))
        notices = tuple(
            Notice(s.side, view.sides[s.side].name, aside=figure(s.total))
            for s in (scores if view.winners else view.scores)
        )
        whole = view.secrets_out or view.winners or (view.solo and view.finished)
        return Section("score", "Score" if whole else "Score, as far as known", notices)


def _in_brief(section: Section) -> Section:
    """Working and whose hand is whose can be had on a phone."""
    notices = section.notices[: _LATEST.get(section.key)]
    if section.key == "hands":
        notices = tuple(evolve(notice, text="") for notice in notices)
    return evolve(section, notices=tuple(evolve(notice, details=()) for notice in notices))
