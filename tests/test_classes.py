import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from refcompanion.classes import frozen


def made_by(decorate):
    @decorate
    class Ship:
        name: str
        guns: int = attrs.field(default=0, eq=False)
        crew: list = attrs.field(factory=list, hash=False)
        orders: str = attrs.field(default="", repr=False)

    return Ship


OURS, THEIRS = made_by(frozen), made_by(attrs.frozen)
VALUES = st.tuples(*map(st.sampled_from, ("ab", (1, 2), ([], [1]), "xy")))


@given(VALUES, VALUES)
def test_it_compares_hashes_and_shows_as_attrs_does(one, other):
    assert (OURS(*one) == OURS(*other)) == (THEIRS(*one) == THEIRS(*other))
    assert len({OURS(*one), OURS(*other)}) == len({THEIRS(*one), THEIRS(*other)})
    assert repr(OURS(*one)) == repr(THEIRS(*one))
    assert OURS(*one) != THEIRS(*one)


def test_it_is_frozen():
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        OURS("Victory").name = "Mars"
