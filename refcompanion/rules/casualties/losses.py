"""Recording losses, and correcting them."""

from fractions import Fraction

from attrs import evolve

from refcompanion.engine.audience import PUBLIC
from refcompanion.engine.play import Play, step
from refcompanion.errors import BadInput
from refcompanion.rules import signals
from refcompanion.rules.casualties.naming import fleet_meant, public_name, ship_meant
from refcompanion.rules.casualties.reckoning import is_house, worth
from refcompanion.rules.casualties.state import CasualtiesState, Loss
from refcompanion.text import figure


def _record(play: Play, loss: Loss) -> None:
    state, players = play.state(CasualtiesState), play.roster.players
    if loss.by:
        enemy = players[loss.by].side != players[loss.player].side
        play.require(enemy, "Only an enemy takes the credit for a sinking.")
    play.update(state, losses=(*state.losses, loss))
    play.announce(signals.LOSSES_CHANGE)
    by = f" to {players[loss.by].name}" if loss.by else ""
    late = f", on turn {loss.turn}" if loss.turn != play.game.turn else ""
    points = f"{figure(worth(play.game, loss))} points"
    points += ", house value" * is_house(play.game, loss)
    text = f"{players[loss.player].name} loses {loss.name} ({points}){by}{late}."
    play.say(text, PUBLIC, about=filter(None, (loss.player, loss.by)))


@step("casualties.sink")
def sink(play: Play, ship: str, by: str = "", turn: int = 0, fleet: str = "") -> None:
    state, sunk = play.state(CasualtiesState), ship_meant(play.game, ship)
    name, owner = public_name(play.roster, sunk), play.roster.owner(sunk.id).id
    for earlier in (loss for loss in state.losses if loss.ship == sunk.id):
        play.require(False, f"A ship is lost only once, and {name} was on turn {earlier.turn}.")
        play.update(state, losses=tuple(loss for loss in state.losses if loss is not earlier))
    enemies = play.roster.enemies(owner)
    by = by or (enemies[0].id if len(enemies) == 1 else "")
    if fleet and not by:
        raise BadInput(f"Say which player sank {name}, as well as which fleet.")
    fleet = fleet and fleet_meant(play.roster, by, fleet).id
    turn = turn or play.game.turn
    play.announce(signals.SHIP_LOST, ship=sunk.id, turn=turn)
    _record(play, Loss(owner, name, turn, sunk.id, by=by, fleet=fleet))


@step("casualties.lose-points")
def lose_points(play: Play, player: str, points: str, by: str = "", name: str = "ships") -> None:
    _record(play, Loss(player, name, play.game.turn, points=Fraction(points), by=by))


@step("casualties.strike-out")
def strike_out(play: Play, loss: str) -> None:
    state, number = play.state(CasualtiesState), int(loss)
    play.update(state, losses=state.losses[:number] + state.losses[number + 1 :])
    play.announce(signals.LOSSES_CHANGE)
    play.correct(f"the loss of {state.losses[number].name} is struck out.", PUBLIC)


@step("casualties.set-fleet")
def set_fleet(play: Play, side: str, points: str) -> None:
    if Fraction(points) <= 0:
        raise BadInput("A fleet must be worth more than zero.")
    state, name = play.state(CasualtiesState), play.roster.sides[side].name
    play.update(state, fleets={**state.fleets, side: Fraction(points)})
    play.say(f"The fleet of {name} is worth {figure(Fraction(points))} points.", PUBLIC)


@step("casualties.set-sign")
def set_sign(play: Play, as_printed: bool) -> None:
    state = play.state(CasualtiesState)
    play.update(state, settings=evolve(state.settings, as_printed=as_printed))
    play.say(f"The casualty modifier is {'as printed' if as_printed else 'corrected'}.", PUBLIC)
