"""What is wrong with a mission, and what the player would want to know before giving it."""

from collections.abc import Iterator, Sequence

from refcompanion.rules.lake_campaign.board import Force
from refcompanion.rules.lake_campaign.odds import odds_of
from refcompanion.rules.lake_campaign.terms import (
    CONTROL_STEPS,
    HARBOURS,
    HOME_ZONE,
    ZONES,
    Mission,
    Zone,
)
from refcompanion.rules.lake_campaign.view import LakeView
from refcompanion.text import count, listed

_SMALL = ("one", "two", "three", "four", "five")


def zones_for(lake: LakeView, mission: Mission) -> Sequence[Zone]:
    """Where the player may give a mission. With My box the owner's map decides the house ones."""
    player, harbour = lake.board.player, HOME_ZONE[lake.board.opponent]
    if mission == "cutting-out":
        return [harbour]
    if mission == "army":
        return ["niagara", harbour]
    if mission == "patrol" or lake.board.switches.my_box:
        return list(ZONES)
    return (
        list(lake.practice.raids[player])
        if mission == "raid"
        else [lake.practice.convoy_zones[player]]
    )


def troops_left(lake: LakeView) -> int:
    board = lake.board
    return board.commands[board.player].troops - sum(
        f.troops for f in board.forces_of(board.player)
    )


def mission_barred(lake: LakeView, mission: Mission) -> str:
    """The rule against a mission, whatever its zone and ships."""
    board = lake.board
    if mission == "escort" and not board.convoys_sailing(board.player, lake.turn):
        return "No convoy of yours sails this turn."
    if mission == "army" and troops_left(lake) < 1:
        return "You have no Troops available to carry."
    if mission != "cutting-out":
        return ""
    if not board.switches.cutting_out:
        return "Cutting-out is optional rule OA2, which is off."
    if board.commands[board.player].cut_out or any(
        force.mission == mission for force in board.forces_of(board.player)
    ):
        return "Each side has one cutting-out attempt in a game."
    if not board.at(board.opponent, "deployable", "make-ready"):
        return f"{HARBOURS[board.opponent]} has no ship to cut out."
    return ""


def fault(lake: LakeView, force: Force) -> str:
    """The rule that a force not yet assigned would break."""
    if barred := mission_barred(lake, force.mission):
        return barred
    zones = zones_for(lake, force.mission)
    if force.zone not in zones:
        return f"That mission goes to {listed((ZONES[zone] for zone in zones), 'or')}."
    if force.troops > max(troops_left(lake), 0):
        return f"You have only {troops_left(lake)} Troops available."
    if force.mission == "raid" and lake.values.practice:
        least = lake.values.get("rule.raid.steps")
        if (lake.values.total(lake.board.fit(force.ships), "steps") or 0) < least:
            return f"A raid needs {count(least, 'step')} of full-strength ships (house)."
    return ""


def force_hints(lake: LakeView, force: Force) -> Iterator[str]:
    """For a force on the lake, or one that is only being considered."""
    board = lake.board
    ships = dict.fromkeys((*board.in_zone(force.side, force.zone), *force.ships))
    steps = lake.values.total(board.fit(ships), "steps")
    if steps is not None and board.control.get(force.zone) == force.side:
        yield f"{count(steps, 'step')} in a zone that you already control"
    elif steps is not None and steps < CONTROL_STEPS:
        yield f"{count(steps, 'step')}, {_SMALL[CONTROL_STEPS - steps - 1]} short of control"
    elif steps is not None:
        yield f"{count(steps, 'step')}, enough for control if no enemy is there"
    enemy = [ship.id for ship in board.at(board.opponent, "deployable") if ship.full_strength]
    if enemy and (odds := odds_of(board, lake.values, board.opponent, enemy, force.ships)):
        yield f"the whole enemy squadron would attack it at {odds.ratio}"


def turn_hints(lake: LakeView) -> Iterator[str]:
    board = lake.board
    if (troops := troops_left(lake)) > 0:
        yield f"These Troops cost {count(troops, 'point')} if they stay."
    escorted = any(force.mission == "escort" for force in board.forces_of(board.player))
    if board.convoys_sailing(board.player, lake.turn) and not escorted:
        yield "Your convoy sails this turn with no escort."
    if board.convoys_sailing(board.opponent, lake.turn):
        yield "An enemy convoy sails this turn."
    if board.commands[board.player].blockaded:
        yield "You are blockaded. Ships left in harbour may try to break out."
    elif not board.at(board.player, "deployable"):
        yield "No ship is left to defend the harbour or to react from it."
