from fractions import Fraction
from typing import ClassVar, Literal

import pytest
from attrs import Factory, evolve, field, frozen

from refcompanion.content.bundle import as_toml, parse_toml
from refcompanion.errors import BadInput
from refcompanion.serialization import ConversionCache, Value, also_called, from_plain, to_plain


@frozen
class Rout:
    TAG: ClassVar[str] = "rout"
    inches: int = 6


@frozen
class Halt:
    TAG: ClassVar[str] = "halt"


@frozen
class Gun:
    name: str
    crew: int = field(default=4, metadata=also_called("men"))


@frozen
class Battery:
    guns: tuple[Gun, ...] = field(default=(), metadata=also_called("pieces"))
    limbered: bool = False
    points: Fraction = Fraction(0)
    arm: Literal["foot", "horse"] = "foot"
    at: tuple[int, str] | None = None
    stores: dict[str, tuple[int, ...]] = Factory(dict)
    reach: int | str = 0
    rounds: int | Literal["any"] | None = None
    tags: str | tuple[str, ...] = ""
    effect: Rout | Halt | None = None
    value: Value = ""


WHOLE = {
    "guns": [{"name": "Long Tom", "crew": 5}],
    "limbered": True,
    "points": "7/2",
    "arm": "horse",
    "at": [3, "B"],
    "stores": {"shot": [1, 2]},
    "reach": "12",
    "rounds": "any",
    "tags": ["heavy"],
    "effect": {"type": "rout", "inches": 9},
    "value": [1, 2],
}


def test_every_shape_is_read_and_written_back():
    battery = from_plain(WHOLE, Battery, "file")
    assert battery == Battery(
        *((Gun("Long Tom", 5),), True, Fraction(7, 2), "horse", (3, "B"), {"shot": (1, 2)}),
        *("12", "any", ("heavy",), Rout(9), (1, 2)),
    )
    assert to_plain(battery) == WHOLE
    assert from_plain(to_plain(Battery()), Battery, "file") == Battery()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], ': expected a group of keys, not "[]".'),
        ({"limbered": "false"}, ', limbered: expected true or false, not "false".'),
        ({"guns": "abc"}, ', guns: expected a list in [ ], not "abc".'),
        ({"guns": [{"name": 1}]}, ', guns no. 1, name: expected text in quotes, not "1".'),
        ({"guns": [{"name": "A"}, {}]}, ', guns no. 2: "name" is missing.'),
        ({"guns": [{"nme": "A"}]}, ', guns no. 1: "nme" is not a key here. Did you mean "name"?'),
        ({"guns": [{"z": 1}]}, ', guns no. 1: "z" is not a key here. The keys are name and crew.'),
        ({"arm": "sea"}, ', arm: expected "foot" or "horse", not "sea".'),
        ({"at": [1]}, ", at: expected a list of 2, not 1."),
        ({"at": [3.9, "B"]}, ', at no. 1: expected a whole number, not "3.9".'),
        ({"stores": []}, ', stores: expected a group of keys, not "[]".'),
        ({"stores": {"a": [True]}}, ', stores a no. 1: expected a whole number, not "True".'),
        ({"reach": True}, ', reach: expected a whole number or text in quotes, not "True".'),
        ({"rounds": "few"}, ', rounds: expected a whole number or "any", not "few".'),
        ({"tags": [1]}, ', tags: expected text in quotes or a list in [ ], not "[1]".'),
        ({"effect": {"type": "Rout"}}, ', effect: "type" must be rout or halt.'),
        (
            {"effect": {"type": "rout", "inches": "9"}},
            ', effect, inches: expected a whole number, not "9".',
        ),
        (
            {"pieces": [{"name": "A", "men": "x"}]},
            ', pieces no. 1, men: expected a whole number, not "x".',
        ),
        ({"piece": []}, ': "piece" is not a key here. Did you mean "pieces"?'),
        ({"pieces": [], "guns": []}, ': "guns" and "pieces" mean the same. Use only one of them.'),
    ],
)
def test_an_error_names_the_place_in_the_files_own_words(data, message):
    with pytest.raises(BadInput) as caught:
        from_plain(data, Battery, "file")
    assert str(caught.value) == f"file{message}"


def test_what_is_left_alone_keeps_its_identity():
    battery = from_plain(WHOLE, Battery, "file")
    with ConversionCache().in_use():
        before, after = to_plain(battery), to_plain(evolve(battery, limbered=False))
        assert after["guns"][0] is before["guns"][0]
        assert from_plain(dict(before), Battery, "file").guns[0] is battery.guns[0]


def test_a_scenario_and_a_roster_may_speak_of_formations_and_units():
    text = """
        rosters = [{{ name = "Guard", {1} = [{{ name = "Grenadiers" }}] }}]
        [[scenarios]]
        name = "Ridge"
        [[scenarios.sides]]
        name = "French"
        players = [{{ name = "Ney", {0} = [{{ name = "I", {1} = [{{ name = "Foot" }}] }}] }}]
    """
    by_land = parse_toml(text.format("formations", "units"), "file")
    assert by_land == parse_toml(text.format("squadrons", "ships"), "file")
    assert "units" not in as_toml(by_land)  # which the first release could not read


@pytest.fixture(autouse=True, params=[0, 10**9], ids=["compiled", "general"])
def either_way(request, monkeypatch):
    """Which way a class is converted depends on how often it has been, and must not show."""
    monkeypatch.setattr("refcompanion.serialization._WORTH_COMPILING", request.param)
