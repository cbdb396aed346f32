"""Who was there to do a deed, worked out from the losses and their turns."""

from collections.abc import Iterable, Iterator

from refcompanion.engine.game import Game
from refcompanion.rules.operation import forces
from refcompanion.rules.operation.lists import spot
from refcompanion.rules.operation.state import Deed
from refcompanion.rules.random_events.state import Event, EventsState


def all_lost_on(game: Game, ships: Iterable[str]) -> int | None:
    """The turn on which the last of these ships was lost, if they all are."""
    turns = []
    for ship in ships:
        if not (loss := game.roster.lost.get(ship)):
            return None
        turns.append(loss.turn)
    return max(turns, default=None)


def fleet_lost_on(game: Game, fleet: str) -> int | None:
    return all_lost_on(game, (ship.id for ship in forces.force(game, fleet).ships))


def gone_on(game: Game, deed: Deed) -> int | None:
    """The turn on which no ship was left to keep up a bombardment or a blockade."""
    if deed.ships:
        return all_lost_on(game, deed.ships)
    if deed.fleet:
        return fleet_lost_on(game, deed.fleet)
    # With no fleet named, it could be any that the player had in play.
    gone = deed.turn
    fleets = sorted((f.fleet.arrived, f.id) for f in forces.forces(game, deed.player) if f.ships)
    for arrived, fleet in fleets:
        if 0 < arrived <= gone:
            if (lost := fleet_lost_on(game, fleet)) is None:
                return None
            gone = max(gone, lost)
    return gone if fleets else None


def forbidding(game: Game, deed: Deed, turn: int) -> Event | None:
    if "forbidden" in deed.waived:
        return None
    return game.state(EventsState).forbidding(deed.act, deed.player, turn)


def allowed(game: Game, deed: Deed, turns: list[int]) -> list[int]:
    """Those on which no event forbids it."""
    events = game.state(EventsState).against(deed.act, deed.player)
    for event in () if "forbidden" in deed.waived else events:
        turns = [turn for turn in turns if not event.turn <= turn <= event.until]
    return turns


def unloaded(game: Game, player: str, deeds: Iterable[Deed]) -> Iterator[tuple[Deed, int]]:
    """How many of each entry's transports can have unloaded.

    Each unloads once, and not on the turn that it is sunk. Where it is not known which were
    sunk, they are taken to be the empty ones.
    """
    own = [deed for deed in deeds if (deed.act, deed.player) == ("unloading", player)]
    transports = [
        (force.fleet.arrived, game.roster.lost.get(ship.id))
        for force in (forces.forces(game, player) if own else ())
        for ship in force.ships
        if force.fleet.arrived and forces.is_transport(ship)
    ]
    emptied: list[int] = []  # the turn of each
    for deed in sorted(own, key=lambda deed: (deed.turn, spot(deed.place), deed.amount)):
        had = [loss for arrived, loss in transports if arrived <= deed.turn]
        afloat = sum(not loss or loss.turn > deed.turn for loss in had)
        laden = max(0, min(len(had) - len(emptied), afloat - emptied.count(deed.turn)))
        amount = deed.amount if "afloat" in deed.waived else min(deed.amount, laden)
        if forbidding(game, deed, deed.turn):
            amount = 0
        emptied += [deed.turn] * amount
        yield deed, amount
