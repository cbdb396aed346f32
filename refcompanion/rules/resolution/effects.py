"""The one place where a result, a card or an event takes effect on the records."""

from collections.abc import Iterable

from refcompanion.classes import frozen
from refcompanion.content.effects import Effect, Lose, MakeTest, Modify, MoveTrack, SetState
from refcompanion.content.rule_sets import Track
from refcompanion.engine.play import Play
from refcompanion.engine.subjects import Subject
from refcompanion.rules import signals
from refcompanion.rules.records import changes, losses
from refcompanion.rules.records.state import Lingering


@frozen
class Cause:
    name: str
    unit: Subject | None = None
    target: Subject | None = None
    amount: int = 1  # its hits, or its margin
    turns: int = 0
    depth: int = 0  # how many tests have led to it


def apply(play: Play, effects: Iterable[Effect], cause: Cause) -> None:
    """An effect on a record that the game does not keep, or on nobody, is left to the referee."""
    for effect in effects:
        if not isinstance(effect, MoveTrack | SetState | Lose | Modify | MakeTest):
            continue
        on, other = cause.unit, cause.target
        if effect.of == "target":
            on, other = other, on
        by = other.player if other else ""
        if isinstance(effect, MoveTrack) and (track := play.rules.track(effect.track)):
            if on or track.on == "table":
                for holder in play.roster.within(on or Subject(), track.on):
                    _move(play, holder, track, effect, cause, by)
        elif on:
            _befall(play, effect, on, cause, by)


def _befall(play: Play, effect: Effect, on: Subject, cause: Cause, by: str) -> None:
    holders = [on] if on.formation else play.roster.within(on, "formation")
    match effect:
        case SetState() if state := play.rules.state(effect.state):
            for each in holders:
                on_ = not effect.lift
                changes.set_state(play, each, state, on=on_, turns=effect.turns, quietly=not on_)
        case Lose(fate):
            for unit in (u for u in play.roster.within(on) if u.ship not in play.roster.fates):
                if fate == "withdrawn":
                    losses.withdraw(play, unit.ship)
                else:
                    losses.lose(play, unit.ship, by=by, taken=fate == "taken", if_enemy=True)
        case Modify():
            left = Lingering(cause.name, effect.modifier, play.game.turn + max(cause.turns, 1) - 1)
            for each in holders:
                modifiers = changes.sheet(play, each.key).modifiers
                changes.write(play, each.key, modifiers=(*modifiers, left))
        case MakeTest(test):
            play.announce(signals.TEST_CALLED, table=test, unit=on.key, depth=cause.depth + 1)


def _move(
    play: Play, holder: Subject, track: Track, effect: MoveTrack, cause: Cause, by: str
) -> None:
    if effect.set != "":
        changes.move_track(play, holder, track, track.number(effect.set), add=False, by=by)
        return
    amount = effect.add
    if isinstance(amount, str):
        audience = holder.audience(play.rules.is_secret(track))
        roll = play.roll(f"{holder.name}, {track.name}", amount.lstrip("+-"), audience)
        play.say(f"{track.name}: {roll}.", audience, roll=roll, kind="roll")
        amount = -roll.total if amount.startswith("-") else roll.total
    if amount := amount * (cause.amount if effect.each else 1):
        changes.move_track(play, holder, track, amount, add=True, by=by)
