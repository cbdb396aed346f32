from collections.abc import Mapping
from fractions import Fraction

from attrs import Factory, frozen

from refcompanion.engine.game import Game


@frozen
class Settings:
    as_printed: bool = False
    score_sinkings: bool = True  # off, the modifier is all that this module adds to the score
    subtract_losses: bool = True  # with three or more players, as the sheet has it


@frozen
class Loss:
    player: str
    name: str
    turn: int
    ship: str = ""  # its value is the ship's own, so a corrected value carries through
    points: Fraction = Fraction(0)  # for a loss that is no listed ship
    by: str = ""  # the player whose last hit, or whose mine, it was
    fleet: str = ""  # that player's formation, if it is known


@frozen
class CasualtiesState:
    settings: Settings = Settings()
    losses: tuple[Loss, ...] = ()
    fleets: Mapping[str, Fraction] = Factory(dict)  # by side, in place of its ships' total
    # By player, the ships that everyone knows they might have in a secret fleet.
    possible: Mapping[str, tuple[str, ...]] = Factory(dict)
    held: bool = False  # another module says when the modifier is made known


def lost_ships(game: Game) -> Mapping[str, Loss]:
    state = game.find(CasualtiesState)
    return {loss.ship: loss for loss in state.losses if loss.ship} if state else {}
