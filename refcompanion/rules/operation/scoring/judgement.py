"""The few things that only the referee can decide."""

from collections.abc import Iterator

from refcompanion.classes import frozen
from refcompanion.engine.game import Game
from refcompanion.rules.objectives.scoring import to_judge
from refcompanion.rules.objectives.state import Order
from refcompanion.rules.operation.scoring import counting


@frozen
class Matter:
    order: str
    player: str
    question: str
    due: bool  # a verdict may be given before it is
    loss: int | None = None  # its place among the losses, if the question is who sank it


def matters(game: Game, order: Order) -> Iterator[Matter]:
    whose = game.roster.players[order.player].name
    if order.fleet:
        whose += f"'s {game.roster.formations[order.fleet].name}"
    for place in counting.uncredited(game, order):
        loss = game.roster.losses[place]
        question = f"Did {whose} sink {loss.name} on turn {loss.turn}?"
        yield Matter(order.key, order.player, question, True, place)
    if to_judge(order) and (goal := order.objective.goal):
        question = f"{order.objective.tally(goal.tally).name} by {whose} ({order.objective.name})?"
        yield Matter(order.key, order.player, question, order.settled or game.finished)
