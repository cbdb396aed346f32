"""What an order is worth as it stands, line by line."""

from collections.abc import Iterator
from fractions import Fraction

from refcompanion.rules.objectives.state import Order
from refcompanion.text import figure


def working(order: Order) -> Iterator[tuple[str, Fraction]]:
    objective = order.objective
    for tally in objective.tallies:
        done = order.tallied(tally.id)
        if done and tally.first is not None:
            yield f"{tally.name}: the first", tally.first
            if done > 1:
                yield (
                    f"{tally.name}: {figure(done - 1)} more × {figure(tally.each)}",
                    (done - 1) * tally.each,
                )
        elif done and tally.each:
            sum_ = "" if tally.most == 1 else f": {figure(done)} × {figure(tally.each)}"
            yield f"{tally.name}{sum_}", done * tally.each
    if goal := objective.goal:
        tally = objective.tally(goal.tally)
        done = order.tallied(tally.id)
        if done and done >= goal.at_least:
            if goal.met:
                yield f"{tally.name}: achieved", goal.met
        elif goal.missed and not order.withdrawn:
            short = (
                f"{figure(done)} of {figure(goal.at_least)}"
                if goal.at_least > 1
                else "not achieved"
            )
            yield f"{tally.name}: {short}", goal.missed
