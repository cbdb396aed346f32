"""The practice set: house counters, decks and tables, and the file that holds them."""

from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Literal

from attrs import asdict

from refcompanion import files, folders
from refcompanion.classes import frozen
from refcompanion.content.common import Item, Named, check_ids, check_range
from refcompanion.content.spans import Span
from refcompanion.engine.fields import check
from refcompanion.errors import BadInput
from refcompanion.rules.lake_campaign.sets import blanks
from refcompanion.rules.lake_campaign.sets.order_of_battle import order_of_battle, read_file
from refcompanion.rules.lake_campaign.sets.tables import read_result
from refcompanion.rules.lake_campaign.terms import (
    BANDS,
    D66,
    EFFECTS,
    GUN_ROWS,
    LAST_SPACE,
    ODDS,
    SIDES,
    TROOPS_ROWS,
    CardKind,
    Fate,
    Mission,
    Side,
    Zone,
)
from refcompanion.serialization import Value
from refcompanion.text import quoted

MAX_CARDS = 200
TACTICS_DRAWN = 4, 5  # by the player, and by the opponent
# Rules that the first practice set did not have. Each is off in a set that does not name it.
OPTIONAL_RULES = (
    "blockade.main",
    "blockade.patrol",
    "blockade.keeps",
    "blockade.bolder",
    "chase.times",
    "gage.won",
    "land.wary",
)


@frozen(kw_only=True)
class Counter:
    points: int
    steps: int
    full: tuple[int, ...]  # long guns, carronades, defence, close action
    reduced: tuple[int, ...]
    fast: Literal["", "full", "both"] = ""
    ready: int = 1  # the supply space that launches her

    def __attrs_post_init__(self) -> None:
        for face in (self.full, self.reduced):
            if len(face) != len(blanks.STRENGTHS):
                raise BadInput("a face lists long guns, carronades, defence and close action.")


@frozen(kw_only=True)
class TargetCard:
    id: str
    zone: Zone
    mission: Mission
    # A row for each number of Troops and a column for each Naval Balance. 0 is no deployment.
    grid: tuple[tuple[int, ...], ...]

    def __attrs_post_init__(self) -> None:
        if [len(row) for row in self.grid] != [len(BANDS)] * len(TROOPS_ROWS):
            raise BadInput(f"a grid has {len(TROOPS_ROWS)} rows of {len(BANDS)} cells.")


@frozen(kw_only=True)
class EventCard:
    id: str
    spyglass: bool
    gage: Side
    lake: str = ""
    coastal: str = ""
    bars: tuple[str, ...] = ()  # Tactics that nobody may play while it gives the weather gage


@frozen(kw_only=True)
class TacticCard(Named):
    copies: int = 1
    dummy: bool = False
    side: Literal[Side, ""] = ""
    role: Literal["attacker", "defender", ""] = ""

    def __attrs_post_init__(self) -> None:
        check_range(self.copies, "copies", 1, 20)


@frozen
class Package:
    measure: str
    amount: int


@frozen
class CombatRow:
    roll: Span
    cells: tuple[str, ...]


@frozen
class ScatterRow:
    roll: Span
    cells: tuple[Fate, ...]


@frozen(kw_only=True)
class PracticeSet(Item):
    rules: Mapping[str, Mapping[str, int]]
    counters: Mapping[str, Counter]
    convoy_zones: Mapping[Side, Zone]
    raids: Mapping[Side, Mapping[Zone, int]]  # what each side may raid, and for how many points
    cards_drawn: Mapping[Side, tuple[int, ...]]  # by the player's side, for each Naval Balance
    packages: tuple[Package, ...]
    combat: tuple[CombatRow, ...]
    scatter: tuple[ScatterRow, ...]
    meanings: Mapping[CardKind, Mapping[str, str]]
    targets: Mapping[Side, tuple[TargetCard, ...]]  # by the opponent's side
    events: tuple[EventCard, ...]
    tactics: tuple[TacticCard, ...]
    supply_spaces: int = LAST_SPACE

    @cached_property
    def values(self) -> Mapping[str, Value]:
        """Everything that My box would ask for, under the same keys."""
        return dict(_values(self))

    def target(self, side: Side, card_id: str) -> TargetCard:
        return next(card for card in self.targets[side] if card.id == card_id)

    def meaning(self, kind: CardKind, name: str) -> str:
        return EFFECTS[kind][self.meanings[kind][name]]


def hit_place(ships: int, d66: int) -> int:
    """The 36 results are shared evenly along the line, with the spares at its centre."""
    share, spare = divmod(len(D66), ships)
    first = (ships - spare) // 2
    places = [n + 1 for n in range(ships) for _ in range(share + (first <= n < first + spare))]
    return places[D66.index(d66)]


def _values(practice: PracticeSet) -> Iterator[tuple[str, Value]]:
    yield "shape.tracks.supply", practice.supply_spaces
    yield from ((f"rule.{name}", 0) for name in OPTIONAL_RULES)
    for group, numbers in practice.rules.items():
        yield from ((f"rule.{group}.{name}", number) for name, number in numbers.items())
    for key, listed in order_of_battle().items():
        counter = practice.counters[key]
        leaves: dict[str, Value] = {
            "points": counter.points,
            "prize": counter.points,
            "steps": counter.steps,
            "guns": listed.guns,
            "ready": counter.ready,
            **dict(zip(blanks.STRENGTHS, counter.full, strict=True)),
            **{f"reduced-{n}": v for n, v in zip(blanks.STRENGTHS, counter.reduced, strict=True)},
            "fast": bool(counter.fast),
            "reduced-fast": counter.fast == "both",
        }
        yield from ((f"counter.{key}.{leaf}", value) for leaf, value in leaves.items())
    for side in SIDES:
        yield from (
            (f"cards.{side}.{n}.count", c) for n, c in enumerate(practice.cards_drawn[side])
        )
        yield from ((f"raid.{zone}.points", n) for zone, n in practice.raids[side].items())
    for number, package in enumerate(practice.packages, 1):
        yield f"package.{number}.measure", package.measure
        yield f"package.{number}.amount", package.amount
    for kind, meanings in practice.meanings.items():
        yield from ((f"{kind}.{name}.effect", effect) for name, effect in meanings.items())
    for roll in blanks.COMBAT_ROLLS:
        for column, cell in enumerate(_row(practice.combat, roll, len(ODDS), "combat")):
            result = read_result(cell or "-")
            for number in (1, 2):
                yield from (
                    (f"combat.{number}.{column}.{roll}.{leaf}", value)
                    for leaf, value in asdict(result).items()
                )
    for roll in range(11):
        for row, fate in enumerate(_row(practice.scatter, roll, len(GUN_ROWS), "scatter")):
            yield f"scatter.{row}.{roll}.fate", fate
    for ships in range(2, len(order_of_battle()) + 1):
        yield from ((f"hit.{ships}.{d66}.place", hit_place(ships, d66)) for d66 in D66)


def _row(
    rows: tuple[CombatRow | ScatterRow, ...], roll: int, width: int, table: str
) -> tuple[str, ...]:
    found = [row for row in rows if roll in row.roll]
    if len(found) != 1 or len(found[0].cells) != width:
        raise BadInput(f"{table} needs one row of {width} cells for a roll of {roll}.")
    return found[0].cells


def _check(practice: PracticeSet) -> None:
    """A gap found now cannot stop a campaign halfway."""
    rules = {f"{group}.{name}" for group, numbers in practice.rules.items() for name in numbers}
    rules |= set(OPTIONAL_RULES)
    for name, wanted, given in (
        ("rules", [f"{g}.{n}" for g, (_, names) in blanks.RULES.items() for n in names], rules),
        ("counters", order_of_battle(), practice.counters),
        ("convoy_zones", SIDES, practice.convoy_zones),
        ("raids", SIDES, practice.raids),
        ("cards_drawn", SIDES, practice.cards_drawn),
        ("targets", SIDES, practice.targets),
        ("meanings", EFFECTS, practice.meanings),
    ):
        for odd in sorted(set(wanted) ^ set(given)):
            raise BadInput(f"{name}: {quoted(odd)} is {'unknown' if odd in given else 'missing'}.")
    for key, value in practice.values.items():
        try:
            check(blanks.blank(key), value)
        except BadInput as error:
            raise BadInput(f"{blanks.title(blanks.subject(key))}: {error}") from None
    _check_decks(practice)


def _check_decks(practice: PracticeSet) -> None:
    for side, deck in practice.targets.items():
        check_range(len(practice.cards_drawn[side]), "cards_drawn's length", len(BANDS), len(BANDS))
        check_range(len(deck), "the number of Target Cards", blanks.MOST_CARDS, MAX_CARDS)
        if len({card.id for card in deck}) < len(deck):
            raise BadInput("two Target Cards have the same id.")
        for card in deck:
            for cell in (cell for row in card.grid for cell in row):
                check_range(cell, f"a cell of card {card.id}", 0, len(practice.packages))
    check_range(len(practice.events), "the number of Event Cards", 1, MAX_CARDS)
    check_ids(practice.tactics, "Tactics")
    copies = sum(card.copies for card in practice.tactics)
    check_range(copies, "the number of Tactics", sum(TACTICS_DRAWN), MAX_CARDS)
    named: list[tuple[CardKind, str]] = [
        ("tactic", t.name) for t in practice.tactics if not t.dummy
    ]
    for event in practice.events:
        named += [("lake", event.lake), ("coastal", event.coastal)]
        named += [("tactic", name) for name in event.bars]
    for kind, name in named:
        if name and name not in practice.meanings[kind]:
            raise BadInput(f"meanings.{kind}: {quoted(name)} is missing.")


def read_set(path: Path) -> PracticeSet:
    practice = read_file(path, PracticeSet)
    try:
        _check(practice)
    except BadInput as error:
        raise BadInput(f"{path.name}, {error}") from None
    return practice


@cache
def shipped_set() -> PracticeSet:
    return read_set(folders.resources() / "lake" / "practice-set.toml")


def practice_set(library: Path) -> PracticeSet:
    """The user's own copy if their library has one."""
    own = library / "lake" / "practice-set.toml"
    return read_set(own) if files.exists(own) else shipped_set()
