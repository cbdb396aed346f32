from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from refcompanion import dice
from refcompanion.errors import BadInput


@pytest.mark.parametrize(
    ("notation", "faces", "total"),
    [
        ("2d6+1", [3, 4], 8),
        (" 2 D 6 + 1 ", [3, 4], 8),
        ("d6 − d4 - 2", [6, 1], 3),
        ("3d6x10", [1, 2, 3], 60),
        ("2×(d6+1)", [4], 10),
        ("1d6*10+1d6", [4, 2], 42),
        ("-d6", [2], -2),
        ("d66", [3, 4], 34),
        ("D66", [34], 34),
        ("d666", [6, 1, 5], 615),
        ("d%", [0], 100),
        ("d00", [0], 100),
        ("d066", [3, 4], 34),
        ("d100", [57], 57),
        ("d10", [0], 10),
        ("d10z", [0], 0),
        ("d0-9+1", [9], 10),
        ("d10(0-9)", [0], 0),
        ("4d6kh3", [1, 5, 3, 6], 14),
        ("4d6 keep 3", [1, 5, 3, 6], 14),
        ("4d6 drop lowest", [1, 5, 3, 6], 14),
        ("2d20kl1", [17, 4], 4),
        ("5d6>=4", [1, 4, 6, 3, 5], 3),
        ("3d10<3", [1, 3, 2], 2),
        ("2d6!", [6, 6, 2, 3], 17),
        ("2d6!>=5", [6, 5, 1], 2),
    ],
)
def test_real_dice_are_totalled(notation, faces, total):
    assert dice.total_faces(dice.parse(notation), faces).total == total


@pytest.mark.parametrize(
    ("notation", "cause"),
    [
        ("", "ends too soon"),
        ("2d", "not dice notation"),
        ("2d6+", "ends too soon"),
        ("2d6 1", "need a sign"),
        ("(d6", "bracket"),
        ("7", "no dice"),
        ("0d6", "at least one"),
        ("d0", "sides"),
        ("d1!", "cannot explode"),
        ("2d6kh3", "from 1 to 2"),
        ("1001d6", "1,000 dice"),
        ("600d6+600d6", "1,000 dice"),
        ("d" + "9" * 100, "sides"),
        ("(" * 5000, "200 characters"),
        ("٣d6", "not dice notation"),
    ],
)
def test_a_bad_expression_names_its_fault(notation, cause):
    with pytest.raises(BadInput, match=cause):
        dice.parse(notation)


@pytest.mark.parametrize(
    ("notation", "faces", "cause"),
    [
        ("2d6", [3, 7], "cannot show 7"),
        ("2d6", [3], "needs 2 faces"),
        ("2d6", [3, 4, 5], "needs 2 faces"),
        ("d66", [70], "cannot show 7"),
        ("d10z", [10], "from 0 to 9"),
        ("d6!", [6], "more faces"),
    ],
)
def test_impossible_faces_are_refused(notation, faces, cause):
    with pytest.raises(BadInput, match=cause):
        dice.total_faces(dice.parse(notation), faces)


POOLS = st.builds(
    "{}d{}{}".format,
    st.integers(2, 4),
    st.sampled_from(["4", "6", "10z", "%"]),
    st.sampled_from(["", "!", "kh1", "kl2", ">=3"]),
)
EXPRESSIONS = st.recursive(
    POOLS,
    lambda inner: st.builds(
        "({}){}{}".format, inner, st.sampled_from("+-*"), inner | st.integers(-3, 9)
    ),
    max_leaves=3,
)


@given(EXPRESSIONS, st.integers())
def test_a_roll_reads_the_same_when_written_out_and_typed_back_in(notation, seed):
    rolled = dice.roll(dice.parse(notation), Random(seed))
    assert dice.total_faces(dice.parse(rolled.notation), rolled.faces).total == rolled.total


@given(st.text("d0123456789+-*()!khl<>=% zx", max_size=12))
def test_any_text_is_dice_or_is_refused(text):
    try:
        expression = dice.parse(text)
    except BadInput as error:
        assert str(error).startswith("Cannot roll")
    else:
        assert str(dice.parse(str(expression))) == str(expression)
