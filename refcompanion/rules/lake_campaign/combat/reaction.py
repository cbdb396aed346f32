"""Reaction: other forces try to join a fight that is still going on."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from refcompanion.classes import frozen
from refcompanion.engine.fields import Field, Option
from refcompanion.errors import BadInput
from refcompanion.rules.lake_campaign.board import Battle, Board
from refcompanion.rules.lake_campaign.combat.gunnery import engaged
from refcompanion.rules.lake_campaign.lake import Lake, procedure
from refcompanion.rules.lake_campaign.sets import look_ups
from refcompanion.rules.lake_campaign.terms import (
    COASTAL,
    HARBOURS,
    HOME_ZONE,
    SIDES,
    TEMPORARY_HOMEPORT,
    ZONES,
    Side,
    distance,
)
from refcompanion.text import percent, signed

HARBOUR = "harbour"
# It spares the owner the questions about a new weather gage and each side's attack.
PART = Field("part", "Nobody joins or attacks again", "flag", by_hand=True, newer=True)


@frozen
class Reactor:
    id: str
    name: str
    ships: tuple[str, ...]
    zones: int  # away
    why_not: str = ""


def reactors(board: Board, battle: Battle, side: Side) -> Iterator[Reactor]:
    """Every group of a side's ships outside the fight, with the rule against it if there is one."""
    for away, (port, name, zone) in enumerate(
        (
            (HARBOUR, HARBOURS[side], HOME_ZONE[side]),
            ("temporary", "the Temporary Homeport", TEMPORARY_HOMEPORT[side]),
        )
    ):
        if ships := tuple(ship.id for ship in board.at(side, "deployable") if ship.away == away):
            why_not = "It is blockaded." * (board.commands[side].blockaded and not away)
            yield Reactor(port, f"Ships in {name}", ships, 1 + distance(zone, battle.zone), why_not)
    for force in board.forces_of(side):
        zones, why_not = distance(force.zone, battle.zone), ""
        if force.mission in COASTAL:
            why_not = "A force on a coastal mission cannot react."
        elif zones > 1:
            why_not = f"{ZONES[force.zone]} does not adjoin {ZONES[battle.zone]}."
        elif any(each.force == force.id for each in board.possible):
            why_not = "It still has a Possible Encounter on it."
        if force.id != battle.forces[side]:
            yield Reactor(force.id, force.name, force.ships, zones, why_not)


def _wind(lake: Lake, battle: Battle, side: Side) -> int:
    return lake.rule("reaction.wind")[0] if battle.event.effect == f"{side}-wind" else 0


def _attempt(lake: Lake, reactor: Reactor, wind: int) -> Option:
    if reactor.why_not:
        return Option(reactor.id, reactor.name, "", reactor.why_not)
    modifier, values = wind - reactor.zones, lake.values
    results = [values.check("reaction", face + modifier) for face in values.d10_faces("reaction")]
    note = f"{lake.board.briefly(reactor.ships)}; {signed(modifier)}"
    if None not in results:
        note += f", chance {percent(Fraction(results.count('succeeds'), 10))}"
    return Option(reactor.id, reactor.name, note)


@procedure("declare-reactions")
def declare_reactions(lake: Lake) -> None:
    """Every attempt is declared before any die is rolled. The practice opponent always tries."""
    battle, board = engaged(lake), lake.board
    if not battle:
        return
    sides, fields = {"forces": board.player, "theirs": board.opponent}, []
    chosen: dict[str, Sequence[str]] = {}
    for name, side in sides.items():
        found = list(reactors(board, battle, side))
        if all(each.why_not for each in found):
            for each in found if side == board.player else ():
                lake.say(f"{each.name}: no reaction. {each.why_not}")
        elif side == board.player or board.switches.my_box:
            choices = tuple(_attempt(lake, each, _wind(lake, battle, side)) for each in found)
            label = "Attempts" if side == board.player else f"{SIDES[side]}, by your rulebook"
            fields.append(Field(name, label, "choices", choices))
        else:
            chosen[name] = [each.id for each in found if not each.why_not]
    if fields:
        needs = lake.values.get("rule.reaction.needs")
        prompt = f"Who tries to join the fight in {ZONES[battle.zone]}?"
        fields += [PART] if board.switches.my_box else []
        answer = lake.ask(prompt + f" A d10 must reach {needs}." * (needs is not None), *fields)
        if answer.get(PART.name):
            if any(answer.get(name) for name in sides):
                raise BadInput("Nobody can join a fight that is over. Untick one or the other.")
            lake.in_battle(over=True)
        chosen |= answer
    for name, side in sides.items():
        for each in reactors(board, battle, side):
            if each.id in chosen.get(name, ()):
                lake.then(reaction_check, side=side, who=each.id)


@procedure("reaction-check")
def reaction_check(lake: Lake, *, side: Side, who: str) -> None:
    battle = engaged(lake)
    found = (
        [each for each in reactors(lake.board, battle, side) if each.id == who] if battle else []
    )
    if not (battle and found):
        return
    [reactor], wind = found, _wind(lake, battle, side)
    roll = lake.d10(f"Reaction check: {reactor.name}", "reaction")
    total = roll.total - reactor.zones + wind
    working = f"{roll}, {signed(-reactor.zones)} for distance"
    working += f", {signed(wind)} {battle.event.name}" * bool(wind)
    verdict = look_ups.check(lake, "reaction", roll.total, total - roll.total)
    lake.say(f"Reaction check, {reactor.name}: {working}, for {total}. It {verdict}.", roll)
    if verdict == "succeeds":
        joining = [ship.id for ship in lake.board.some(reactor.ships) if not ship.prize]
        lake.join(battle.forces[side], reactor.ships)
        lake.in_battle(lines={**battle.lines, side: (*battle.lines[side], *joining)})
