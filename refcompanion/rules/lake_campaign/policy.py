"""Fixed plans for the solo player, against which the practice set is tuned.

A plan is a list of orders, tried from the top until none has a ship to send.
"""

from collections.abc import Callable, Mapping, Sequence
from random import Random

from refcompanion.classes import frozen
from refcompanion.engine.actions import ANSWER, Action, Offer
from refcompanion.engine.view import View
from refcompanion.rules.lake_campaign import turn
from refcompanion.rules.lake_campaign.board import Force, Ship
from refcompanion.rules.lake_campaign.phases import hints, orders
from refcompanion.rules.lake_campaign.terms import CONTROL_STEPS, HOME_ZONE, ODDS, Mission, Zone
from refcompanion.rules.lake_campaign.view import LakeView

A_SQUADRON = 4  # ships, enough to be feared
BEST_FIRST = "Outmaneuver", "Rake", "Open Range", "Rate of Fire"
QUIET_FIRST: tuple[Zone, ...] = "north", "niagara", "york", "kingston", "south", "sackets"


class Harbour:
    """The ships that still have no orders, and where they might go."""

    def __init__(self, lake: LakeView, chance: Random) -> None:
        self.lake, self.board, self.chance = lake, lake.board, chance
        self.ready = self.board.ready(self.board.player)
        self.main = [ship for ship in self.ready if ship.main]
        self.small = [ship for ship in self.ready if not ship.main]
        self.sent = self.board.forces_of(self.board.player)

    def send(self, mission: Mission, zone: Zone, ships: Sequence[Ship]) -> Action | None:
        """None if the rules forbid it."""
        named = tuple(ship.id for ship in ships)
        troops = hints.troops_left(self.lake) * (mission == "army")
        draft = Force("", self.board.player, zone, mission, named, troops)
        if not ships or hints.fault(self.lake, draft):
            return None
        order = {"mission": mission, "zone": zone, "ships": named}
        return Action(orders.assign.name, {**order, "troops": troops} if troops else order)

    def open_to(self, mission: Mission) -> list[Zone]:
        given = {force.zone for force in self.sent if force.mission == mission}
        return [zone for zone in hints.zones_for(self.lake, mission) if zone not in given]

    def to_take(self) -> list[Zone]:
        """The zones that the player does not control, and has not yet sent enough to."""
        board = self.board
        return [
            zone
            for zone in QUIET_FIRST
            if board.control.get(zone) != board.player
            and self.steps(board.some(board.in_zone(board.player, zone))) < CONTROL_STEPS
        ]

    def steps(self, ships: Sequence[Ship]) -> int:
        return self.lake.values.total(ships, "steps") or 0

    def group(self, ships: Sequence[Ship], steps: int) -> list[Ship]:
        """Enough of them for `steps`, with as few to spare as it can. Empty if there are not."""
        group: list[Ship] = []
        rest = sorted(ships, key=lambda ship: -self.steps([ship]))
        while rest and (short := steps - self.steps(group)) > 0:
            group.append(next((ship for ship in rest if self.steps([ship]) <= short), rest[-1]))
            rest.remove(group[-1])
        return group if self.steps(group) >= steps else []

    def raid(self, ships: Sequence[Ship]) -> Action | None:
        """On a coast that is also worth taking, if there is one."""
        coasts = self.open_to("raid")
        coasts = [zone for zone in coasts if zone in self.to_take()] or coasts
        return self.send("raid", self.chance.choice(coasts), ships) if coasts else None


Order = Callable[[Harbour], Action | None]


def rearm_under_repair(harbour: Harbour) -> Action | None:
    board = harbour.board
    in_dock = board.in_harbour(board.player, "repairing", "make-ready")
    if sum(ship.upgrading for ship in in_dock) < harbour.lake.values.get("shape.tracks.upgrades"):
        for ship in orders.dockyard_work(board)["upgrade"]:
            if ship in in_dock:
                return Action(orders.dockyard.name, {"work": "upgrade", "ship": ship.id})
    return None


def troops_in_one_ship(harbour: Harbour) -> Action | None:
    return harbour.send("army", "niagara", harbour.group(harbour.ready[::-1], 1))


def troops_in_safety(harbour: Harbour) -> Action | None:
    """The U.S. can spare a schooner, but the British squadron is too small to divide."""
    spare = harbour.small[-1:] if harbour.board.player == "us" else []
    return harbour.send("army", "niagara", spare or harbour.ready)


def all_to_the_best_zone(harbour: Harbour) -> Action | None:
    """One that can be both raided and taken, or else one of the enemy's."""
    board, coasts = harbour.board, harbour.open_to("raid")
    zones = sorted(harbour.to_take(), key=lambda z: (z not in coasts, z not in board.control))
    if zones and zones[0] not in coasts:
        return harbour.send("patrol", zones[0], harbour.ready)
    return harbour.raid(harbour.ready)


def spread_while_safe(harbour: Harbour) -> Action | None:
    if len(harbour.board.ready(harbour.board.opponent)) >= A_SQUADRON:
        return None
    return five_steps_to_each_zone(harbour) or raid_both_coasts(harbour)


def all_raid(harbour: Harbour) -> Action | None:
    return harbour.raid(harbour.ready)


def all_take_a_zone(harbour: Harbour) -> Action | None:
    zones = harbour.to_take()
    return harbour.send("patrol", zones[0], harbour.ready) if zones else None


def five_steps_to_each_zone(harbour: Harbour) -> Action | None:
    zones, group = harbour.to_take(), harbour.group(harbour.ready, CONTROL_STEPS)
    return harbour.send("patrol", zones[0], group) if zones else None


def raid_both_coasts(harbour: Harbour) -> Action | None:
    least = harbour.lake.values.get("rule.raid.steps") or 1
    first = harbour.group(harbour.ready, least)
    both = len(harbour.open_to("raid")) > 1 and harbour.steps(harbour.ready) >= (
        harbour.steps(first) + least
    )
    return harbour.raid(first if both else harbour.ready)


def blockade(harbour: Harbour) -> Action | None:
    """With every ship until the harbour is shut, and then with the Main Ships."""
    board = harbour.board
    zone = HOME_ZONE[board.opponent]
    if board.forces_of(board.player, zone):
        return None
    shut = board.commands[board.opponent].blockaded
    enough = len(harbour.main) >= (harbour.lake.values.get("rule.blockade.ships") or 1)
    ships = harbour.main if shut and enough else harbour.ready
    return harbour.send("patrol", zone, ships)


@frozen
class Plan:
    orders: tuple[Order, ...]
    attacks_from: str = "1:1"  # empty is never

    def __call__(self, view: View, chance: Random) -> Action | None:
        lake = view.of(LakeView)
        if offer := view.offer(ANSWER):
            return self._answer(view, offer)
        if lake.board.phase != "orders" or view.finished:
            return None
        harbour = Harbour(lake, chance)
        given = (order(harbour) for order in (rearm_under_repair, *self.orders))
        return next(filter(None, given), Action(turn.sail.name))

    def _answer(self, view: View, offer: Offer) -> Action:
        lake, fields = view.of(LakeView), {field.name: field for field in offer.fields}
        if "forces" in fields:
            able = tuple(each.id for each in fields["forces"].options if not each.why_not)
            return offer.action(forces=able[:1] if self.attacks_from else ())
        if "order" in fields and "ships" in fields:
            return offer.action(order="attack" if self._favoured(view) else "pass")
        if "target" in fields:
            pair = lake.board.some(str(fields[name].default) for name in ("ship", "target"))
            ours, theirs = (lake.values.of(ship, "close") for ship in pair)
            return offer.action(order="close" if self.attacks_from and ours > theirs else "pass")
        if lake.board.stage == "breakout" and not lake.board.battle and "choice" in fields:
            return offer.action(choice="yes")
        held = (
            {each.label: each.id for each in fields["choice"].options} if "choice" in fields else {}
        )
        best = [held[name] for name in BEST_FIRST if name in held]
        return offer.action(choice=best[0]) if best else offer.action()

    def _favoured(self, view: View) -> bool:
        _, odds = hints.attack_in_hand(view, {})
        if odds is None or not self.attacks_from:
            return False
        return odds.column >= ODDS.index(self.attacks_from)


STRATEGIES: Mapping[str, Plan] = {
    "sensible": Plan((troops_in_safety, spread_while_safe, all_to_the_best_zone)),
    "harbour": Plan(()),
    "raid": Plan((troops_in_safety, all_raid)),
    "tour": Plan((troops_in_safety, all_take_a_zone, all_raid)),
    "spread": Plan((troops_in_one_ship, five_steps_to_each_zone, raid_both_coasts), ""),
    "blockade": Plan((troops_in_safety, blockade, five_steps_to_each_zone, raid_both_coasts)),
}
