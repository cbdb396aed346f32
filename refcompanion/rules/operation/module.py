from refcompanion.content.scenarios import ShipList
from refcompanion.engine.modules import Module
from refcompanion.rules import signals
from refcompanion.rules.operation import (
    arrivals,
    clock,
    counting,
    ending,
    opening,
    secondary,
    standings,
)
from refcompanion.rules.operation.offers import offers, withholds
from refcompanion.rules.operation.sections import sections
from refcompanion.rules.operation.state import OperationState
from refcompanion.rules.operation.view import view

MODULE = Module(
    OperationState,
    view,
    offers,
    sections,
    withholds=withholds,
    content=lambda settings: [(ShipList, nation.ships) for nation in settings.nations],
    start=opening.start,
    on={
        signals.TURN_BEGINS: clock.turn_begins,
        signals.TURN_ENDS: clock.turn_ends,
        signals.GAME_ENDS: ending.game_ends,
        signals.SHIPS_GRANTED: arrivals.ships_granted,
        signals.ALLY_JOINS: arrivals.ally_joins,
        signals.SECONDARY_DELAYED: secondary.delay,
        signals.ORDERS_CHANGE: counting.orders_change,
        signals.SHIP_LOST: arrivals.check_loss,
        signals.LOSSES_CHANGE: counting.losses_change,
    },
    winners=standings.winners,
    log_kind="operation",
)
