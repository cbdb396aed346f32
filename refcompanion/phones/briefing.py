"""A player's view, sorted for a small screen: what is theirs first, and then the table's."""

from collections.abc import Iterator

from attrs import evolve

from refcompanion.classes import frozen
from refcompanion.engine.actions import ANSWER, Offer
from refcompanion.engine.sections import FaceDown, FaceUp, Notice, Role, Section
from refcompanion.engine.view import PlayerView, View
from refcompanion.text import listed

IN_PLAY: tuple[Role, ...] = ("effects", "events", "news")
_RESULTS: tuple[Role, ...] = ("result", "score")
_STANDINGS: tuple[Role, ...] = (*_RESULTS, "orders", "working")
BACKGROUND: tuple[Role, ...] = ("history", "hands", "reference", "roster", "sides")


@frozen
class HeldCard:
    squadron: str
    card: FaceUp | FaceDown
    play: Offer | None


@frozen
class Briefing:
    player: PlayerView
    hand: tuple[HeldCard, ...]
    own: tuple[Section, ...]
    others: tuple[Section, ...]

    def title(self, offer: Offer) -> str:
        return offer.title.replace(f" for {self.player.name}", "")

    @property
    def at_hand(self) -> list[Section]:
        needed = [section for section in self.others if section.at_hand]
        return sorted(needed, key=lambda section: -section.at_hand)[:1]

    @property
    def whole(self) -> tuple[Section, ...]:
        """For one list, in which a title may come twice."""
        own = {section.key for section in self.own}
        rest = (
            evolve(s, key=f"{s.key}:others", title=f"{s.title}: the others") if s.key in own else s
            for s in self.others
        )
        return (*self.own, *rest)


def seated(view: View) -> list[PlayerView]:
    """Who may be given a screen. A solo player's opponent is the rules, and has secrets too."""
    return [player for player in view.players.values() if view.solo in ("", player.id)]


def clock(view: View) -> str:
    winners = [view.sides[side].name for side in view.winners]
    if winners:
        return f"Victory: {winners[0]}" if len(winners) == 1 else f"A draw: {listed(winners)}"
    if view.finished:
        return "Finished"
    return f"Turn {view.turn} of {view.last_turn}" if view.last_turn else f"Turn {view.turn}"


def waiting(view: View) -> str:
    """Whom the table is waiting for, unless this viewer has a question to answer."""
    if not view.waiting_for or view.offer(ANSWER):
        return ""
    return f"Waiting for {listed(view.waiting_for)}"


def by_interest(view: View) -> list[Section]:
    if view.finished or view.secrets_out:
        in_play = [section for section in view.sections.values() if section.role in IN_PLAY]
        found = [*view.sections_of(*_STANDINGS), *in_play, *view.sections_of(*BACKGROUND)]
    else:
        found = view.sections_of(*IN_PLAY, *_STANDINGS, *BACKGROUND)
    return [section.unlabelled() for section in found]


def brief(view: View) -> Briefing:
    player, sections = view.players[view.viewer.player], by_interest(view)

    def is_own(section: Section, notice: Notice) -> bool:
        if section.role in _RESULTS:
            return False
        return notice.player == player.id or (notice.secret and not notice.player)

    def part(wanted: bool) -> list[Section]:
        parts = (
            evolve(s, notices=tuple(n for n in s.notices if is_own(s, n) == wanted))
            for s in sections
        )
        return [section for section in parts if section.notices]

    def unnamed(notice: Notice) -> Notice:
        return evolve(notice, title=notice.title.removeprefix(f"{player.name}: "))

    # The hand is shown as cards.
    listed_here = {section.key for section in view.sections_but("hands")}
    own = [
        evolve(section, notices=tuple(map(unnamed, section.notices)))
        for section in part(True)
        if section.key in listed_here
    ]
    own.sort(key=lambda s: (s.role != "orders", not any(n.secret for n in s.notices)))
    return Briefing(player, tuple(_hand(view)), tuple(own), tuple(part(False)))


def _hand(view: View) -> Iterator[HeldCard]:
    for section in view.sections_of("hands"):
        for hand in (each for each in section.notices if each.player == view.viewer.player):
            yield from (HeldCard(hand.key, held, _play(view, held)) for held in hand.cards)


def _play(view: View, held: FaceUp | FaceDown) -> Offer | None:
    """The first offer that is about that card."""
    if isinstance(held, FaceDown):
        return None
    about = {"deck": held.deck.id, "kind": held.card.id}
    return next((offer for offer in view.offers if about.items() <= offer.args.items()), None)
