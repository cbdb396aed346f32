"""Any number of items together: the whole of a TOML file, or the copies that a game carries."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Self, TypeVar

from attrs import NOTHING, Attribute, Factory, evolve, fields, has

from refcompanion import files, folders
from refcompanion.classes import frozen
from refcompanion.content.common import Item, check_ids, since_2, without_format
from refcompanion.content.decks import Deck
from refcompanion.content.effects import MakeTest
from refcompanion.content.maps import Map
from refcompanion.content.objectives import ObjectiveSet
from refcompanion.content.rule_sets import RuleSet
from refcompanion.content.scenarios import Scenario, ShipList
from refcompanion.content.tables import MAX_ROWS, Table
from refcompanion.errors import BadInput
from refcompanion.serialization import from_plain, to_plain

MAX_NAMED = 5 * MAX_ROWS
_ASIDE = "a picture, set aside while the file is written: "

ItemT = TypeVar("ItemT", bound=Item)

# The key in a file, which is also the folder in a library.
SHELVES: dict[type[Item], str] = {
    Table: "tables",
    Deck: "decks",
    ObjectiveSet: "objectives",
    ShipList: "rosters",
    RuleSet: "rules",
    Map: "maps",
    Scenario: "scenarios",
}

KIND_NAMES: dict[type[Item], str] = {
    Table: "table",
    Deck: "deck",
    ObjectiveSet: "objective set",
    ShipList: "ship list",
    Scenario: "scenario",
    RuleSet: "rule set",
    Map: "map",
}


@frozen
class Bundle:
    tables: tuple[Table, ...] = ()
    decks: tuple[Deck, ...] = ()
    objectives: tuple[ObjectiveSet, ...] = ()
    rosters: tuple[ShipList, ...] = ()
    scenarios: tuple[Scenario, ...] = ()
    rules: tuple[RuleSet, ...] = since_2(())
    maps: tuple[Map, ...] = since_2(())

    def __attrs_post_init__(self) -> None:
        for kind, shelf in SHELVES.items():
            check_ids(self.all(kind), shelf)

    @classmethod
    def of(cls, items: Iterable[Item]) -> Self:
        shelves: dict[str, list[Any]] = {shelf: [] for shelf in SHELVES.values()}
        for item in items:
            shelves[SHELVES[type(item)]].append(item)
        return cls(**{shelf: tuple(each) for shelf, each in shelves.items()})

    def items(self) -> list[Item]:
        return [item for kind in SHELVES for item in self.all(kind)]

    def all(self, kind: type[ItemT]) -> tuple[ItemT, ...]:
        items: tuple[ItemT, ...] = getattr(self, SHELVES[kind])
        return items

    def find(self, kind: type[ItemT], item_id: str) -> ItemT | None:
        return next((item for item in self.all(kind) if item.id == item_id), None)

    def get(self, kind: type[ItemT], item_id: str) -> ItemT:
        item = self.find(kind, item_id)
        if item is None:
            raise BadInput(f'There is no "{item_id}" among the {SHELVES[kind]}.')
        return item

    def having(self, item: Item) -> Self:
        """This bundle with `item` in it, in place of any with the same id."""
        items = {old.id: old for old in self.all(type(item))} | {item.id: item}
        return evolve(self, **{SHELVES[type(item)]: tuple(items.values())})  # type: ignore[arg-type]


def linked_tables(item: Item) -> Iterator[str]:
    """The ids of the tables that `item` can call for."""
    if isinstance(item, Table):
        yield from (table for row in item.rows for table in row.then)
        yield from (each.test for each in item.every_effect() if isinstance(each, MakeTest))
    elif isinstance(item, Deck):
        for card in item.cards:
            yield from filter(None, (card.roll_on_play, card.roll_on_damage))
            yield from (each.test for each in card.effects if isinstance(each, MakeTest))
    elif isinstance(item, RuleSet):
        yield from item.tests
        for phase in item.phases:
            rolls = (card.roll for card in phase.special_cards)
            yield from filter(None, (phase.initiative_table, phase.roll, phase.test, *rolls))
    elif isinstance(item, Map) and item.search:
        yield item.search


def library_text(path: Path) -> str:
    """What ships is UTF-8. A user may have saved their own in any editor."""
    shipped = path.is_relative_to(folders.resources())
    return files.read_text(path) if shipped else files.read_users_text(path)


def read_toml(path: Path) -> Bundle:
    return parse_toml(library_text(path), path.name)


def parse_toml(text: str, where: str) -> Bundle:
    # Counting is far quicker than parsing, so a file past the limits is refused at once.
    if len(re.findall(r"[\n{] *(?:roll|name) *=", text)) > MAX_NAMED:
        raise BadInput(
            f"{where} has too many rows and names: the limit is {MAX_NAMED:,} in all. "
            f"For the rows of one table or list, the limit is {MAX_ROWS:,}."
        )
    try:
        data = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(
            f'{where} is not valid TOML: {error}. Text goes in quotes, as in roll = "1-2", '
            "and each key on a line of its own."
        ) from None
    return from_plain(without_format(data, where), Bundle, where)


def as_toml(bundle: Bundle) -> str:
    import tomli_w

    data, number = _sparse(bundle, to_plain(bundle)), format_of(bundle)
    # In double quotes a picture takes seconds to write and to read, and in single quotes no time.
    pictures = []

    def set_aside(picture: str) -> str:
        pictures.append(picture)
        return f"{_ASIDE}{len(pictures) - 1}"

    for item in (*data.get("maps", ()), *data.get("decks", ())):
        if isinstance(held := item.get("picture_data"), str):
            item["picture_data"] = set_aside(held)
        elif held:
            item["picture_data"] = {key: set_aside(picture) for key, picture in held.items()}
    # The first release knows no "format" key, and can read any file that needs none.
    text: str = tomli_w.dumps({"format": number, **data} if number > 1 else data)
    return re.sub(rf'(?m)= "{_ASIDE}(\d+)"$', lambda at: f"= '{pictures[int(at[1])]}'", text)


def format_of(thing: Any) -> int:
    """The oldest format that can hold `thing`."""
    if isinstance(thing, tuple):
        return max(map(format_of, thing), default=1)
    if not has(type(thing)):
        return 1
    needed = [getattr(thing, "NEW_IN", 1)]
    for attribute in fields(type(thing)):
        if not _is_default(attribute, value := getattr(thing, attribute.name)):
            number, new_values = attribute.metadata.get("new_in", (1, ()))
            used = value if isinstance(value, tuple) else (value,)
            if not new_values or any(each in new_values for each in used):
                needed.append(number)
            needed.append(format_of(value))
    return max(needed)


def _is_default(attribute: "Attribute[Any]", value: object) -> bool:
    if isinstance(attribute.default, Factory):  # type: ignore[arg-type]
        return not value
    return attribute.default is not NOTHING and value == attribute.default


def _sparse(thing: Any, data: Any) -> Any:
    """`data`, the plain form of `thing`, without the keys that only repeat their defaults."""
    if isinstance(thing, tuple):
        return [_sparse(*pair) for pair in zip(thing, data, strict=True)]
    if not isinstance(data, Mapping) or not has(type(thing)):
        return data
    kept = dict(data)
    for attribute in fields(type(thing)):
        if _is_default(attribute, value := getattr(thing, attribute.name)):
            del kept[attribute.name]
        else:
            kept[attribute.name] = _sparse(value, kept[attribute.name])
    return kept
