"""Who has still to act, and what could come up next.

It is worked out afresh from who is in play, so a lost unit's card or token leaves by itself, and
there is no order to keep secret.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from attrs import evolve

from refcompanion.classes import frozen
from refcompanion.content.rule_sets import Phase
from refcompanion.engine.audience import REFEREE, Viewer
from refcompanion.engine.roster import Roster
from refcompanion.engine.subjects import FORMATION, SHIP, SIDE
from refcompanion.rules.sequence.state import Go, Round

STOP, SPECIAL = "stop", "special:"
RANKS = ("Ace", "King", "Queen", "Jack", *map(str, range(10, 1, -1)))
# The highest first. Taken in turn, they give two sides red and black, and four a suit each.
SUITS = ("hearts", "spades", "diamonds", "clubs")
PLAYING_CARDS = tuple(f"{rank} of {suit}" for rank in RANKS for suit in SUITS)
JOKER = "Joker"


class Member(NamedTuple):
    """A side, a formation or a unit that has a go."""

    key: str
    side: str  # a key too


def members(roster: Roster, phase: Phase, viewer: Viewer = REFEREE) -> Iterator[Member]:
    if phase.goes_to == "sides":
        yield from (Member(SIDE + side, SIDE + side) for side in roster.sides)
        return
    for f in roster.formations.values():
        units = roster.ships_with_fates[f.id]
        in_play = [SHIP + unit.id for unit, fate in units if not fate]
        if not f.absent and viewer.knows(f.audience) and (in_play or not units):
            side = SIDE + roster.players[f.player].side
            # A formation with no units listed is one unit.
            keys = in_play if phase.goes_to == "units" and units else [FORMATION + f.id]
            yield from (Member(key, side) for key in keys)


@frozen
class Pack:
    phase: Phase
    round: Round
    members: Sequence[Member]
    sides: Sequence[str]  # keys

    @property
    def by_side(self) -> bool:
        """Whether a token is a side's, which then picks who acts."""
        return self.phase.activation not in ("cards", "dealt")

    def every(self) -> list[str]:
        """One of each token that the phase has."""
        own = self.sides if self.by_side else [member.key for member in self.members]
        special = (SPECIAL + card.id for card in self.phase.special_cards)
        return [*own, *special, *([STOP] if self.phase.stop_cards else [])]

    def yet_to_act(self) -> list[Member]:
        acted = {go.member for go in self.round.goes}
        return [member for member in self.members if member.key not in acted]

    def left(self) -> Counter[str]:
        """The goes still in the pack, by token."""
        tokens = Counter(m.side if self.by_side else m.key for m in self.yet_to_act())
        there = {*self.sides, *(member.key for member in self.members)}
        tokens.update(token for token in self.round.added if token in there)
        seen: set[str] = set()
        for go in self.round.goes:
            # A go that is nobody's in particular, or somebody's second, takes a token of its own.
            if go.token in there and (not go.member or go.member in seen):
                tokens[go.token] -= 1
            seen.add(go.member)
        return tokens - Counter(self.round.held)

    def held(self) -> list[str]:
        """Those whose owners are still there to use them."""
        free = Pack(self.phase, evolve(self.round, held=()), self.members, self.sides).left()
        return list((Counter(self.round.held) & free).elements())

    def stops_to_go(self) -> int:
        return self.phase.stops_needed - sum(go.token == STOP for go in self.round.goes)

    def next_goes(self) -> list[Go]:
        """Each is as likely as any other. With none, the phase is over."""
        left = self.left()
        if self.stops_to_go() <= 0 or not self.phase.activation:
            return []
        if not left:
            return [self.go_for(token) for token in self.held()[:1]]
        match self.phase.activation:
            case "alternate":
                return [self.go_for(self._next_side(left))]
            case "dealt":
                return [self.go_for(min(left, key=self.rank))]
            case "playing-cards":
                return [*self._playing_cards(left), *self._others()]
        return [*map(self.go_for, left.elements()), *self._others()]

    def go_for(self, token: str) -> Go:
        is_member = any(member.key == token for member in self.members)
        return Go(token, self.round.dealt.get(token, ""), token if is_member else "")

    def chance_of_ending(self) -> Fraction:
        goes = self.next_goes()
        stops = sum(go.token == STOP for go in goes)
        return Fraction(stops, len(goes)) if stops and self.stops_to_go() == 1 else Fraction(0)

    def _next_side(self, left: Counter[str]) -> str:
        order = list(dict.fromkeys((*self.round.order, *self.sides)))
        last = next((go.token for go in reversed(self.round.goes) if go.token in order), order[-1])
        after = order.index(last) + 1
        return next(side for side in order[after:] + order[:after] if left[side])

    def rank(self, token: str) -> int:
        """One who came too late for the deal goes last."""
        card = self.round.dealt.get(token)
        return PLAYING_CARDS.index(card) if card else len(PLAYING_CARDS)

    def _playing_cards(self, left: Counter[str]) -> Iterator[Go]:
        """A card for a side with nobody left would be passed over, so it is never drawn."""
        drawn = {go.card for go in self.round.goes}
        for place, side in enumerate(self.sides):
            own = PLAYING_CARDS[place :: len(self.sides)] if left[side] else ()
            cards = [card for card in own if card not in drawn] or own
            yield from (evolve(self.go_for(side), card=card) for card in cards)

    def _others(self) -> Iterator[Go]:
        tokens = Counter({SPECIAL + card.id: card.copies for card in self.phase.special_cards})
        tokens[STOP] = self.phase.stop_cards
        tokens.update(token for token in self.round.added if token in tokens)
        tokens -= Counter(go.token for go in self.round.goes)
        joker = JOKER if self.phase.activation == "playing-cards" else ""
        return (Go(token, joker if token == STOP else "") for token in tokens.elements())


def pack_of(roster: Roster, phase: Phase, round_: Round, viewer: Viewer = REFEREE) -> Pack:
    """As far as `viewer` knows it. To them, a secret unit's go was its side's."""
    known = list(members(roster, phase, viewer))

    def seen(go: Go) -> Go:
        if not go.member or viewer.knows((whose := roster.subject(go.member)).audience()):
            return go
        return Go(SIDE + whose.side, go.card)

    if not viewer.sees_all:
        there = {member.key for member in known}

        def open_(tokens: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(t for t in tokens if t in there or not t.startswith((SHIP, FORMATION)))

        dealt = {key: card for key, card in round_.dealt.items() if key in there}
        goes, held, added = tuple(map(seen, round_.goes)), open_(round_.held), open_(round_.added)
        round_ = Round(round_.phase, goes, round_.order, dealt, held, added, round_.ready)
    return Pack(phase, round_, known, [SIDE + side for side in roster.sides])


def name_of(roster: Roster, phase: Phase, token: str) -> str:
    if token == STOP:
        return "The stop token" if phase.activation == "bag" else "The stop card"
    if token.startswith(SPECIAL):
        return next(card.name for card in phase.special_cards if SPECIAL + card.id == token)
    return roster.name_of(roster.subject(token))
