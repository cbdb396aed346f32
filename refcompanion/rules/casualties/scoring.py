"""Each side's losses and fleet, and what they add to the score."""

from collections.abc import Iterator
from fractions import Fraction

from refcompanion.engine.audience import PUBLIC, REFEREE_ONLY, Audience
from refcompanion.engine.game import Game
from refcompanion.engine.memory import kept_while
from refcompanion.engine.modules import Earned
from refcompanion.engine.sums import add_up
from refcompanion.rules.casualties.modifier import Fleet, Modifier, modifiers
from refcompanion.rules.casualties.state import CasualtiesState
from refcompanion.rules.records.losses import is_house, points_for_losses, worth
from refcompanion.rules.records.readings import points_for_tracks


def _records(game: Game, **choices: bool) -> tuple[object, ...]:
    return game.roster, game.state(CasualtiesState), *choices.values()


@kept_while(_records)
def lost(game: Game) -> dict[str, Fraction]:
    """Allies pool their losses."""
    values = {side: list[Fraction]() for side in game.roster.sides}
    for loss in game.roster.losses:
        values[game.roster.players[loss.player].side].append(worth(game, loss))
    return {side: add_up(each) for side, each in values.items()}


def _fleets(game: Game) -> tuple[object, ...]:
    roster, given = game.roster, game.state(CasualtiesState).fleets
    return roster.sides, roster.players, roster.formations, roster.ships, given


@kept_while(_fleets)
def bought(game: Game) -> dict[str, Fraction]:
    roster = game.roster
    values = {side: list[Fraction]() for side in roster.sides}
    for formation, points in roster.points_bought.items():
        values[roster.players[roster.formations[formation].player].side].append(points)
    given = game.state(CasualtiesState).fleets
    return {side: given.get(side) or add_up(each) for side, each in values.items()}


@kept_while(_records)
def house_valued(game: Game, *, fleets: bool) -> set[str]:
    """The sides whose losses, or if asked whose fleets, include a ship with a house value."""
    roster, state = game.roster, game.state(CasualtiesState)
    players = {loss.player for loss in game.roster.losses if is_house(game, loss)}
    if fleets:
        held = {s.formation for s in roster.ships.values() if s.source == "house" and not s.granted}
        owners = {roster.formations[key].player for key in held}
        players |= {each for each in owners if roster.players[each].side not in state.fleets}
    return {roster.players[player].side for player in players}


def fleets_audience(game: Game) -> Audience:
    """What was bought in secret stays so until the end, and so does any figure made from it."""
    roster = game.roster
    secret = any(f.secret and f.id in roster.points_bought for f in roster.formations.values())
    held = game.state(CasualtiesState).held
    return REFEREE_ONLY if held or (secret and not game.finished) else PUBLIC


@kept_while(_records)
def side_modifiers(game: Game, *, as_printed: bool) -> dict[str, Modifier]:
    """For the sides that have a fleet, if there are two or more."""
    losses = lost(game)
    fleets = {
        side: Fleet(game.roster.sides[side].name, losses[side], points)
        for side, points in bought(game).items()
        if points > 0
    }
    if len(fleets) < 2:
        return {}
    return dict(zip(fleets, modifiers(list(fleets.values()), as_printed=as_printed), strict=True))


def score(game: Game) -> Iterator[Earned]:
    yield from sinkings(game)
    yield from points_for_tracks(game)
    audience, settings = fleets_audience(game), game.state(CasualtiesState).settings
    for side, modifier in side_modifiers(game, as_printed=settings.as_printed).items():
        yield Earned(side, "Casualty modifier", modifier.points, audience)


def sinkings(game: Game) -> tuple[Earned, ...]:
    settings = game.state(CasualtiesState).settings
    subtract = settings.subtract_losses and len(game.roster.players) > 2
    return points_for_losses(game, subtract) if settings.score_sinkings else ()
