"""Each side's losses and fleet, and what they add to the score."""

from collections.abc import Iterator
from fractions import Fraction

from refcompanion.engine.audience import PUBLIC, REFEREE_ONLY, Audience
from refcompanion.engine.game import Game
from refcompanion.engine.modules import Earned
from refcompanion.rules.casualties.modifier import Fleet, Modifier, modifiers
from refcompanion.rules.casualties.state import CasualtiesState, Loss


def worth(game: Game, loss: Loss) -> Fraction:
    return game.roster.ships[loss.ship].points if loss.ship else loss.points


def lost(game: Game) -> dict[str, Fraction]:
    """Allies pool their losses."""
    totals = dict.fromkeys(game.roster.sides, Fraction(0))
    for loss in game.state(CasualtiesState).losses:
        totals[game.roster.players[loss.player].side] += worth(game, loss)
    return totals


def bought(game: Game) -> dict[str, Fraction]:
    roster = game.roster
    sides = {f.id: roster.players[f.player].side for f in roster.formations.values()}
    totals = dict.fromkeys(roster.sides, Fraction(0))
    for formation, points in roster.points_bought.items():
        totals[sides[formation]] += points
    return totals | dict(game.state(CasualtiesState).fleets)


def fleets_audience(game: Game) -> Audience:
    """What was bought in secret stays so until the end, and so does any figure made from it."""
    roster = game.roster
    secret = any(roster.formations[key].secret for key in roster.points_bought)
    held = game.state(CasualtiesState).held
    return REFEREE_ONLY if held or (secret and not game.finished) else PUBLIC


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
    audience, settings = fleets_audience(game), game.state(CasualtiesState).settings
    for side, modifier in side_modifiers(game, as_printed=settings.as_printed).items():
        yield Earned(side, f"Casualty modifier ({modifier.source})", modifier.points, audience)


def sinkings(game: Game) -> Iterator[Earned]:
    state, players = game.state(CasualtiesState), game.roster.players
    subtract = state.settings.subtract_losses and len(players) > 2
    sides = {player.side for player in players.values()}
    for loss in state.losses if state.settings.score_sinkings else ():
        points, owner = worth(game, loss), players[loss.player]
        by = players.get(loss.by)
        # A player keeps the credit even if the two have since become allies.
        for side in [by.side] if by else sides - {owner.side} if len(sides) == 2 else []:
            yield Earned(side, f"{loss.name} sunk", points, PUBLIC, loss.by, loss.turn)
        if subtract:
            yield Earned(owner.side, f"{loss.name} lost", -points, PUBLIC, owner.id, loss.turn)
