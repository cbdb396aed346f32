from collections import Counter
from collections.abc import Mapping
from fractions import Fraction

from refcompanion.classes import frozen
from refcompanion.content.common import Source
from refcompanion.content.objectives import Objective, ObjectiveSet
from refcompanion.engine.audience import Viewer
from refcompanion.engine.game import Game
from refcompanion.rules.objectives.scoring import following_losses, standing, to_judge, working
from refcompanion.rules.objectives.state import ObjectivesState


@frozen
class OrderView:
    key: str
    player: str
    objective: Objective
    source: Source
    turn: int
    target: str
    tallied: Mapping[str, Fraction]
    working: tuple[tuple[str, Fraction], ...]
    revealed: bool
    withdrawn: bool
    port: str
    fleet: str  # its name
    deadline: int
    settled: bool
    failed: bool
    held: bool
    following_losses: tuple[str, ...]  # tallies
    to_judge: bool

    @property
    def points(self) -> Fraction:
        return sum((points for _, points in self.working), Fraction(0))


@frozen
class ObjectivesView:
    set: ObjectiveSet
    orders: tuple[OrderView, ...]
    sealed: Mapping[str, int]  # how many live orders of each player this viewer cannot read
    managed: bool


def view(game: Game, viewer: Viewer) -> ObjectivesView:
    state = game.state(ObjectivesState)
    # Withdrawn orders are not counted, or the count would show that an event had changed one.
    sealed = Counter(
        o.player for o in state.orders if not (viewer.knows(o.audience) or o.withdrawn)
    )
    return ObjectivesView(
        game.content.get(ObjectiveSet, state.settings.set),
        tuple(
            OrderView(
                o.key,
                o.player,
                o.objective,
                o.source,
                o.turn,
                o.target,
                {tally.id: o.tallied(tally.id) for tally in o.objective.tallies},
                tuple(working(o)),
                o.revealed,
                o.withdrawn,
                o.port,
                game.roster.formations[o.fleet].name if o.fleet else "",
                o.deadline,
                o.settled,
                o.failed,
                o.held,
                following_losses(game, o),
                to_judge(o),
            )
            for o in standing(game)
            if viewer.knows(o.audience)
        ),
        {player: sealed[player] for player in game.roster.players if sealed[player]},
        state.managed,
    )
