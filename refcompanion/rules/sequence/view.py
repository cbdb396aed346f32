from collections.abc import Iterator, Mapping
from fractions import Fraction

from attrs import evolve

from refcompanion.classes import frozen
from refcompanion.content.rule_sets import Phase
from refcompanion.engine.audience import Viewer
from refcompanion.engine.game import Game
from refcompanion.engine.subjects import SIDE
from refcompanion.rules.sequence import schedule
from refcompanion.rules.sequence.pack import SPECIAL, STOP, Pack, name_of, pack_of
from refcompanion.rules.sequence.phases import could_come_out
from refcompanion.rules.sequence.state import Go, SequenceState


@frozen
class Token:
    key: str
    name: str
    side: str = ""  # an id; none for a stop card or a special one
    card: str = ""  # a playing card's name


@frozen
class GoView:
    token: Token
    member: Token | None  # who takes it, once that is known
    tested: bool
    decided: str


@frozen
class Waiting:
    """A side's goes still to come."""

    side: str
    goes: int
    members: tuple[Token, ...]  # any of whom may be yet to act, in order if they are dealt cards


@frozen
class Coming:
    key: str
    turn: int
    text: str
    chance: str
    player: str
    secret: bool


@frozen
class SequenceView:
    """It counts only the forces that this viewer knows of."""

    phase: Phase | None
    closing: bool
    presses: int
    real_cards: bool
    schedule: tuple[Coming, ...]  # the soonest first
    run_by_app: tuple[str, ...]  # sides
    markers: Mapping[str, tuple[int, ...]]  # by player
    acting: GoView | None = None
    goes: tuple[GoView, ...] = ()  # so far in this phase
    waiting: tuple[Waiting, ...] = ()
    held: tuple[Token, ...] = ()
    left: tuple[Token, ...] = ()  # one of each that could come out
    every: tuple[Token, ...] = ()  # one of each that the phase has
    chance_of_ending: Fraction = Fraction(0)
    ready: tuple[str, ...] = ()  # players


def view(game: Game, viewer: Viewer) -> SequenceView:
    state = game.state(SequenceState)
    phase = state.phase_in(game.rule_set)
    shown = SequenceView(
        phase,
        state.closing,
        state.presses,
        state.settings.real_cards,
        tuple(sorted(_schedule(game, viewer), key=lambda each: (each.turn, each.key))),
        tuple(state.opponents),
        {player: markers.numbers for player, markers in state.markers.items()},
        ready=state.round.ready,
    )
    if not (phase and phase.activation):
        return shown
    return _with_goes(shown, game, pack_of(game.roster, phase, state.round, viewer), state.acting)


def _with_goes(shown: SequenceView, game: Game, pack: Pack, acting: bool) -> SequenceView:
    roster, phase, left = game.roster, pack.phase, pack.left()
    sides = {member.key: member.side for member in pack.members}

    def token(key: str, card: str = "") -> Token:
        if key == STOP or key.startswith(SPECIAL):
            return Token(key, name_of(roster, phase, key), card=card)
        subject = roster.subject(key)
        return Token(key, subject.name, subject.side, card or pack.round.dealt.get(key, ""))

    def go_view(go: Go) -> GoView:
        member = token(go.member) if go.member else None
        return GoView(token(go.token, go.card), member, go.tested, go.decided)

    def waiting(side: str) -> Waiting:
        keys = sorted((m.key for m in pack.yet_to_act() if m.side == side), key=pack.rank)
        goes = sum(n for key, n in left.items() if side in (key, sides.get(key)))
        is_going = acting and pack.round.goes[-1].token == side and not pack.round.goes[-1].member
        members = tuple(map(token, keys)) if goes or is_going else ()
        return Waiting(side.removeprefix(SIDE), goes, members)

    goes = tuple(map(go_view, pack.round.goes))
    return evolve(
        shown,
        acting=goes[-1] if acting and goes else None,
        goes=goes,
        waiting=tuple(map(waiting, pack.sides)),
        held=tuple(map(token, pack.held())),
        left=tuple(map(token, could_come_out(pack))),
        every=tuple(map(token, pack.every())),
        chance_of_ending=pack.chance_of_ending(),
    )


def _schedule(game: Game, viewer: Viewer) -> Iterator[Coming]:
    for due in game.state(SequenceState).schedule:
        entry, audience = due.entry, schedule.foreseen(game.roster, due.entry)
        if viewer.knows(audience):
            text, chance = schedule.wording(game.roster, entry), schedule.chance_in_words(due)
            key = schedule.key_of(due)
            yield Coming(key, entry.turn, text, chance, entry.player, not audience.public)
