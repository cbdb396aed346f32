"""One battle on its own, with no campaign around it."""

from attrs import evolve

from refcompanion.engine.fields import Field, Option
from refcompanion.errors import BadInput
from refcompanion.rules.basics.turns import finish
from refcompanion.rules.lake_campaign import tally
from refcompanion.rules.lake_campaign.battle import engage
from refcompanion.rules.lake_campaign.lake import Lake, procedure
from refcompanion.rules.lake_campaign.order_of_battle import order_of_battle
from refcompanion.rules.lake_campaign.scoring import standing
from refcompanion.rules.lake_campaign.terms import SIDES, Side, options


@procedure("begin-fight")
def begin(lake: Lake) -> None:
    lake.change(phase="action")
    lake.then(choose_lines)
    lake.then(tally.losses)
    lake.then(result)
    lake.then(finish)


def _line(side: Side) -> Field:
    listed = [each for each in order_of_battle().values() if each.side == side]
    usual = tuple(s.counter for s in listed if s.main and not s.building and s.version != "A")
    ships = tuple(Option(each.counter, each.title) for each in listed)
    return Field(side, f"{SIDES[side]} line", "choices", ships, usual, least=1)


@procedure("choose-lines")
def choose_lines(lake: Lake) -> None:
    answer = lake.ask(
        "Who meets whom? The senior ship of each line flies the commodore's flag.",
        Field("player", "You command", "choice", options(SIDES), lake.board.player),
        *map(_line, SIDES),
        Field("gage", "Weather gage", "choice", options(SIDES), "british"),
    )
    play, forces = lake.play, []
    play.enrol(evolve(play.roster.players[play.game.solo], side=answer["player"]))
    lake.change(player=answer["player"])
    for side in SIDES:
        line = [each for each in order_of_battle().values() if each.counter in answer[side]]
        for each in line:
            if sum(other.id == each.id for other in line) > 1:
                raise BadInput(f"{each.name} is one ship. Tick her A or her B version.")
            lake.alter(each.id, version=each.version)
        forces.append(lake.form(side, "south", "patrol", [each.id for each in line]))
        lake.command(side, flagship=line[0].id)
        lake.say(f"The {SIDES[side]} line: {lake.board.names(forces[-1].ships)}.")
    lake.change(ships={key: ship for key, ship in lake.board.ships.items() if ship.place == "lake"})
    engage(lake, forces[0], forces[1], answer["gage"])


@procedure("fight-result")
def result(lake: Lake) -> None:
    lake.change(phase="tallied")
    lake.say(f"The fight is over: {standing(lake.board)}.", kind="turn")
