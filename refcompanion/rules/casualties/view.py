from collections.abc import Mapping
from fractions import Fraction

from refcompanion.classes import frozen
from refcompanion.engine.audience import Viewer
from refcompanion.engine.game import Game
from refcompanion.rules.casualties import scoring
from refcompanion.rules.casualties.modifier import Modifier
from refcompanion.rules.casualties.state import CasualtiesState


@frozen
class SideLosses:
    side: str
    lost: Fraction
    bought: Fraction | None  # None while it is a secret
    house: bool  # either figure rests on house values
    modifier: Modifier | None


@frozen
class CasualtiesView:
    as_printed: bool
    sides: tuple[SideLosses, ...]
    possible: Mapping[str, tuple[str, ...]]


def view(game: Game, viewer: Viewer) -> CasualtiesView:
    state = game.state(CasualtiesState)
    as_printed, known = state.settings.as_printed, viewer.knows(scoring.fleets_audience(game))
    bought = scoring.bought(game) if known else {}
    modifiers = scoring.side_modifiers(game, as_printed=as_printed) if known else {}
    house = scoring.house_valued(game, fleets=known)

    return CasualtiesView(
        as_printed,
        tuple(
            SideLosses(side, lost, bought.get(side), side in house, modifiers.get(side))
            for side, lost in scoring.lost(game).items()
        ),
        state.possible,
    )
