"""Counts each order's progress from all that is on record, so that a late entry needs no more."""

from collections.abc import Container, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from attrs import define, evolve

from refcompanion.content.objectives import Tally
from refcompanion.engine.game import Game
from refcompanion.engine.play import Play, step
from refcompanion.engine.roster import Loss
from refcompanion.rules.objectives.scoring import standing, worth
from refcompanion.rules.objectives.state import Mark, ObjectivesState, Order
from refcompanion.rules.operation import forces
from refcompanion.rules.operation.lists import spot
from refcompanion.rules.operation.scoring import presence
from refcompanion.rules.operation.state import Deed, OperationState
from refcompanion.text import figure

STANDING = ("shelling", "blockade")
ONCE_A_HEX = ("mines", "mine hits")
# The acts that count for a secondary objective only if its own fleet did them.
BY_ITS_FLEET = ("merchants", "contact")


class Unit(NamedTuple):
    """One act that can score once: a turn of shelling, a merchant, a hex mined."""

    deed: Deed
    turn: int


@define
class Count:
    """One tally of one order, as it is being counted."""

    order: Order
    tally: Tally
    turns: list[int]
    by_hand: Fraction

    @property
    def done(self) -> Fraction:
        return self.by_hand + len(self.turns)

    def claim(self) -> tuple[bool, Fraction]:
        """An act goes first to a goal that is still short, then to where it is worth most."""
        goal, tally = self.order.objective.goal, self.tally
        short = bool(goal and goal.tally == tally.id and self.done < max(goal.at_least, 1))
        return short, tally.each if self.done or tally.first is None else tally.first


def last_turn(game: Game, deed: Deed) -> int | None:
    """Of a bombardment or a blockade, or None while it goes on. It counts as each turn ends."""
    gone = None if "afloat" in deed.waived else presence.gone_on(game, deed)
    return deed.last if gone is None else min(gone - 1, deed.last or gone)


def turns_of(game: Game, deed: Deed) -> list[int]:
    """The turns that a bombardment or blockade has earned so far, for all that the table knows."""
    state, last = game.state(OperationState), last_turn(game, deed)
    turns = range(deed.turn, (state.ended if last is None else last) + 1)
    if deed.act != "blockade":
        return list(turns)
    here = spot(deed.place)
    active = (each for each in state.deeds if each.act == "activity" and each.player == deed.player)
    spoilt = {each.turn for each in active if spot(each.place) == here}
    return [turn for turn in turns if turn not in spoilt]


def _units(game: Game, player: str, acts: Container[object]) -> list[Unit]:
    units: dict[object, Unit] = {}
    every = game.state(OperationState).deeds
    deeds = [deed for deed in every if deed.player == player and deed.act in acts]
    amounts = {id(deed): amount for deed, amount in presence.unloaded(game, player, deeds)}
    # The order of entry must not matter, even within a turn.
    deeds.sort(key=lambda deed: (deed.turn, deed.act, spot(deed.place), deed.fleet, deed.amount))
    for number, deed in enumerate(deeds):
        what = deed.act, spot(deed.place)
        if deed.act in STANDING:
            turns = presence.allowed(game, deed, turns_of(game, deed))
            units |= {(what, turn): Unit(deed, turn) for turn in turns}
        elif deed.act in ONCE_A_HEX:
            units.setdefault(what, Unit(deed, deed.turn))
        else:
            amount = amounts.get(id(deed), deed.amount)
            units |= {(number, each): Unit(deed, deed.turn) for each in range(amount)}
    return sorted(units.values(), key=lambda unit: unit.turn)


def _concerns(order: Order, unit: Unit) -> bool:
    deed, target = unit.deed, order.target_on(unit.turn)
    if not order.open_on(unit.turn):
        return False
    if deed.act in BY_ITS_FLEET and deed.fleet and order.fleet not in ("", deed.fleet):
        return False
    # With several enemies, a target ends with its owner's name in brackets.
    named = (target, target.rpartition(" (")[0])
    return not order.objective.target or deed.place in named or spot(deed.place) in map(spot, named)


def _counts(order: Order) -> list[Count]:
    return [
        Count(
            order, tally, [], sum((m.amount for m in by_hand if m.tally == tally.id), Fraction(0))
        )
        for by_hand in [[mark for mark in order.marks if not mark.counted]]
        for tally in order.objective.tallies
    ]


def _before(counts: Sequence[Count], count: Count, turn: int) -> Fraction:
    """How much of what must come first was done before this turn."""
    first = next(c for c in counts if c.order is count.order and c.tally.id == count.tally.after)
    return first.by_hand + sum(each < turn for each in first.turns)


def _count(game: Game, player: str) -> tuple[list[Count], dict[Deed, str]]:
    """The counts, and the rule against each deed that came too early to score."""
    own = [order for order in game.state(ObjectivesState).orders if order.player == player]
    counts, early = [count for order in own for count in _counts(order)], dict[Deed, str]()
    for unit in _units(game, player, {c.tally.counts for c in counts}):
        takers, rule = list[Count](), ""
        for count in counts:
            tally = count.tally
            if tally.counts != unit.deed.act or not _concerns(count.order, unit):
                continue
            if tally.most is not None and count.done >= tally.most:
                continue
            waits = tally.after and not unit.deed.overruled
            if waits and _before(counts, count, unit.turn) < tally.after_count:
                first = count.order.objective.tally(tally.after).name.lower()
                rule = f"{tally.name} here count only after {tally.after_count} {first}."
                continue
            takers.append(count)
        if takers:
            (max(takers, key=Count.claim) if takers[1:] else takers[0]).turns.append(unit.turn)
        elif rule:
            early[unit.deed] = rule
    return counts, early


def too_early(game: Game, deed: Deed) -> str:
    return _count(game, deed.player)[1].get(deed, "")


def _sinkings(game: Game, order: Order) -> Iterator[Loss]:
    if any(tally.counts == "sinkings" for tally in order.objective.tallies):
        for loss in game.roster.losses:
            if loss.by == order.player and order.open_on(loss.turn):
                yield loss


def uncredited(game: Game, order: Order) -> list[int]:
    """The places, among the losses, of sinkings that would count if its fleet made them."""
    open_ = {id(loss) for loss in _sinkings(game, order) if order.fleet and not loss.fleet}
    losses = game.roster.losses if open_ else ()
    return [place for place, loss in enumerate(losses) if id(loss) in open_]


def _marks(game: Game, count: Count) -> Iterator[Mark]:
    tally, order = count.tally, count.order
    yield from (Mark(tally.id, _ONE, turn, counted=True) for turn in count.turns)
    for loss in _sinkings(game, order) if tally.counts == "sinkings" else ():
        if order.fleet in ("", loss.fleet):
            points = game.roster.ships[loss.ship].points if loss.ship else loss.points
            yield Mark(tally.id, points, loss.turn, counted=True, ship=loss.ship)
    # A fleet that is sunk before the deadline has not kept its station, whatever was judged.
    judged = (
        tally.counts is None and order.objective.goal and order.objective.goal.tally == tally.id
    )
    gone = presence.fleet_lost_on(game, order.fleet) if judged and order.fleet else None
    if gone and order.open_on(gone):
        yield Mark(tally.id, -count.by_hand, gone, counted=True)


_ONE = Fraction(1)


def recount(play: Play, player: str) -> None:
    state, (counts, _) = play.state(ObjectivesState), _count(play.game, player)

    def counted(order: Order) -> Order:
        marks = [mark for mark in order.marks if not mark.counted]
        marks += [m for count in counts if count.order is order for m in _marks(play.game, count)]
        marks.sort(key=lambda mark: mark.turn)
        # The old marks are kept where they stand, so that saving need not look at them again.
        kept = [old if old == new else new for old, new in zip(order.marks, marks, strict=False)]
        new = (*kept, *marks[len(kept) :])
        return order if new == order.marks else evolve(order, marks=new)

    orders = tuple(counted(order) if order.player == player else order for order in state.orders)
    if orders != state.orders:
        play.update(state, orders=orders)


@step("operation.orders-change")
def orders_change(play: Play, player: str) -> None:
    recount(play, player)


def retell(play: Play, player: str) -> None:
    """Counts afresh, and tells the player of each order whose worth has changed."""
    before = {order.key: worth(order) for order in standing(play.game) if order.player == player}
    recount(play, player)
    for order in standing(play.game):
        if order.key in before and worth(order) != before[order.key] and not order.held:
            text = f"{order.objective.name} is now worth {figure(worth(order))}."
            forces.tell(play, player, text)


@step("operation.losses-change")
def losses_change(play: Play) -> None:
    """A loss counts for whoever sank her, and may undo what her own player had done."""
    doers = {deed.player for deed in play.state(OperationState).deeds}
    doers |= {order.player for order in play.state(ObjectivesState).orders if order.deadline}
    for order in play.state(ObjectivesState).orders:
        if any(tally.counts == "sinkings" for tally in order.objective.tallies):
            doers.add(order.player)
    for player in play.roster.players:
        if player in doers:
            retell(play, player)
