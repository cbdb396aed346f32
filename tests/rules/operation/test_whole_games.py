"""The swap test, and random play."""

from random import Random

import pytest

from refcompanion import simulate
from refcompanion.content.library import Library
from refcompanion.engine.audience import COVERED_REFEREE
from tests.rules.operation import playing as die
from tests.rules.operation.playing import FLEETS, Operation

OUTSIDERS = ("table", COVERED_REFEREE, "Blue")


def seen(table):
    return [table.everything_seen_by(viewer) for viewer in OUTSIDERS]


def test_other_fleets_orders_and_events_look_the_same_from_first_to_last():
    """The seed decides every purchase, objective, target and event."""
    one, two = (Operation.of("mediterranean", seed) for seed in (1, 2))
    for turn in (1, 7, 25, 54, 55, 91):
        for table in (one, two):
            table.until(turn)
            if turn == 7:
                table.do("blockade italy pola")
                table.do("merchants france 12 genoa")
        assert one.everything_seen_by("referee") != two.everything_seen_by("referee")
        for viewer in OUTSIDERS[:2]:
            assert one.everything_seen_by(viewer) == two.everything_seen_by(viewer)


def play(rolls, lines=()):
    table = Operation.start(rolls, neutrals=[{"name": "Spain", "ports": ["Cadiz"]}])
    for line in (*lines, "bombard red blue port A", "sink red dart"):
        table.do(line)
    table.until(31)
    return table


@pytest.fixture(scope="module")
def plain():
    return seen(play({}))


@pytest.mark.parametrize("faces", ["3 2", "5 3", "5 6", "6 1", "6 3", "6 4", "6 5", "6 6"])
def test_an_enemys_event_shows_nothing(plain, faces):
    assert seen(play({("Red", 19, "event"): faces})) == plain


@pytest.mark.parametrize("face", [1, 2, 3, 4, 6])
def test_an_enemys_objectives_show_nothing(plain, face):
    assert seen(play({("Red", turn, "objective"): face for turn in (1, 25)})) == plain


def test_an_enemys_missions_hexes_and_mines_show_nothing(plain):
    lines = "mission red main raid", "hex red scouts K4", "lay mines red K5", "show red guards"
    assert seen(play({}, lines)) == plain


def test_an_enemys_purchase_shows_nothing():
    def buying(*lines):
        table = Operation.start(ready=False)
        for line in (*lines, "note the same last action"):
            table.do(line)
        return table

    changed = buying(
        "type in ship red Extra cl 9", "form fleet red reserve 1", "disband red guards"
    )
    assert len(changed.command().fleets) == len(FLEETS)
    assert seen(changed) == seen(buying())


def test_scoring_an_objective_moves_no_public_figure():
    table = die.with_primary(die.RAIDING)
    table.do(f"merchants red 5 {table.target()}")
    assert [score.total for score in table.view("table").scores] == [0, 0]


@pytest.mark.parametrize("name", ["mediterranean", "dardanelles", "new-operation"])
def test_random_play_reaches_the_end(name):
    scenario, library = Library().scenario(name)
    view = simulate.play(simulate.Rehearsal(scenario, 1, library), Random(1))
    assert view.finished and view.winners
