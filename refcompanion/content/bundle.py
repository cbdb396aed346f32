"""Any number of items together: the whole of a TOML file, or the copies that a game carries."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Self, TypeVar

from attrs import evolve, frozen

from refcompanion import files
from refcompanion.content.common import Item, check_ids
from refcompanion.content.decks import Deck
from refcompanion.content.objectives import ObjectiveSet
from refcompanion.content.scenarios import Scenario, ShipList
from refcompanion.content.tables import Table
from refcompanion.errors import BadInput
from refcompanion.plain import from_plain

ItemT = TypeVar("ItemT", bound=Item)

# The key in a file, which is also the folder in a library.
SHELVES: dict[type[Item], str] = {
    Table: "tables",
    Deck: "decks",
    ObjectiveSet: "objectives",
    ShipList: "rosters",
    Scenario: "scenarios",
}


@frozen
class Bundle:
    tables: tuple[Table, ...] = ()
    decks: tuple[Deck, ...] = ()
    objectives: tuple[ObjectiveSet, ...] = ()
    rosters: tuple[ShipList, ...] = ()
    scenarios: tuple[Scenario, ...] = ()

    def __attrs_post_init__(self) -> None:
        for kind, shelf in SHELVES.items():
            check_ids(self.all(kind), shelf)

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
    elif isinstance(item, Deck):
        for card in item.cards:
            yield from filter(None, (card.roll_on_play, card.roll_on_damage))


def read_toml(path: Path) -> Bundle:
    try:
        data = tomllib.loads(files.read_text(path))
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path.name} is not valid TOML: {error}.") from None
    return from_plain(data, Bundle, path.name)
