import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from refcompanion.engine.command_bar import interpret, suggest
from refcompanion.errors import BadInput


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("dou vic", "Play Double Shotted Broadside: Victory (Weather column)"),
        (
            "PLAY DOUBLE SHOTTED on santisima",
            "Play Double Shotted Broadside: Santísima Trinidad (Centre)",
        ),
        ("nets neptune centre", "Play Rig Anti Boarding Nets: Neptune (Centre)"),
        ("2d6 + 1", "Roll: 2d6 + 1"),
        ("r d66 = 3 4", "Roll: d66, real dice 3 4"),
        ("end", "End turn"),
        ("note end turn = 3", "Note: end turn = 3"),
        ("sink mars by gravina", "Sink or take a ship: Mars (Lee column), Gravina"),
        ("shoot", "Shoot: ship…"),
    ],
)
def test_the_first_suggestion_is_what_was_meant(trafalgar, typed, meant):
    assert str(suggest(trafalgar.view().offers, typed)[0]) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("nets swiftsure", r"Swiftsure \(Lee column\); or .*Swiftsure \(Observation\)"),
        ("roll 2d6++", "Cannot roll"),
        ("shoot", "also needs: ship"),
        ("xyzzy", "not something you can do"),
        ("note " + "x" * 5000, "too long"),
    ],
)
def test_a_line_that_means_no_one_thing_says_why(trafalgar, typed, cause):
    with pytest.raises(BadInput, match=cause):
        interpret(trafalgar.view().offers, typed)


WORDS = st.sampled_from(
    ["play", "roll", "n", "s", "van", "2", "d6", "=", "!", "on", "-", "é", "()"]
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(WORDS | st.text(max_size=4), max_size=5).map(" ".join))
def test_any_line_is_one_entry_or_none(trafalgar, typed):
    before = trafalgar.session.entries
    try:
        trafalgar.do(typed)
    except BadInput:
        assert trafalgar.session.entries == before
    else:
        assert abs(trafalgar.session.entries - before) == 1
