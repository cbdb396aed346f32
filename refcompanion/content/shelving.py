"""Changing the user's library: saving, adding what was imported, deleting and bringing back."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from attrs import evolve, frozen

from refcompanion import files, folders
from refcompanion.content.bundle import SHELVES, Bundle, ItemT, as_toml, read_toml
from refcompanion.content.common import Item
from refcompanion.content.decks import Deck
from refcompanion.content.library import Library
from refcompanion.content.scenarios import Scenario
from refcompanion.content.tables import Table
from refcompanion.errors import BadInput, cause
from refcompanion.text import MAX_NAME

Origin = Literal["shipped", "own", "in place", "deleted"]


@frozen
class Entry:
    """One file of the library. One that cannot be read is still listed, with its error."""

    kind: type[Item]
    id: str
    origin: Origin
    path: Path
    item: Item | None
    error: str = ""

    @property
    def name(self) -> str:
        return self.item.name if self.item else self.path.name


def _own_path(library: Library, kind: type[Item], item_id: str) -> Path:
    return library.own / SHELVES[kind] / f"{item_id}.toml"


def _bin(library: Library, kind: type[Item]) -> Path:
    return library.own / "deleted" / SHELVES[kind]


def entry(library: Library, kind: type[Item], path: Path) -> Entry:
    item_id = path.name.partition(".")[0]
    origin: Origin = "own"
    if path.parent == _bin(library, kind):
        origin = "deleted"
    elif path != _own_path(library, kind, item_id):
        origin = "shipped"
    elif (folders.resources() / SHELVES[kind] / path.name).exists():
        origin = "in place"
    try:
        item = read_toml(path).find(kind, item_id)
    except BadInput as error:
        return Entry(kind, item_id, origin, path, None, str(error))
    misfiled = f'{path.name} must hold an item whose id is "{item_id}". Import it instead.'
    return Entry(kind, item_id, origin, path, item, "" if item else misfiled)


def entries(library: Library) -> Iterator[Entry]:
    for kind in SHELVES:
        for path in (*library.paths(kind).values(), *sorted(_bin(library, kind).glob("*.toml"))):
            yield entry(library, kind, path)


def save(library: Library, item: Item) -> Entry:
    """Writes an item over its earlier self. With a shipped item's id, it takes that one's place."""
    path, text = _own_path(library, type(item), item.id), as_toml(Bundle.of([item]))
    if len(text.encode()) > files.MAX_BYTES:
        raise BadInput(f"{item.name} is too large: the limit is {files.MAX_BYTES // 10**6} MB.")
    files.make_folder(path.parent)
    files.write_text(path, text)
    shipped = (folders.resources() / SHELVES[type(item)] / path.name).exists()
    return Entry(type(item), item.id, "in place" if shipped else "own", path, item)


def _move(path: Path, to: Path) -> Path:
    files.make_folder(to.parent)
    try:
        return path.rename(to)
    except OSError as error:
        raise BadInput(f"Cannot move {path}: {cause(error)}.") from None


def delete(library: Library, kind: type[Item], item_id: str) -> Path | None:
    """Moves the user's own item, if there is one, to the deleted items. Those are kept for good."""
    path = _own_path(library, kind, item_id)
    if not path.exists():
        return None
    number = 1
    while (to := _bin(library, kind) / f"{item_id}.{number}.toml").exists():
        number += 1
    return _move(path, to)


def restore(library: Library, deleted: Entry) -> Path:
    """Brings an item back. Whatever has taken its place is deleted in turn."""
    delete(library, deleted.kind, deleted.id)
    return _move(deleted.path, _own_path(library, deleted.kind, deleted.id))


def replace(library: Library, item: Item) -> Entry:
    """Saves an item, and keeps any of the user's that it displaces among the deleted."""
    if _held(library, item) != item:
        displaced = delete(library, type(item), item.id)
        try:
            return save(library, item)
        except BadInput:
            if displaced:
                _move(displaced, _own_path(library, type(item), item.id))
            raise
    return entry(library, type(item), library.paths(type(item))[item.id])


def _held(library: Library, item: Item) -> Item | None:
    with suppress(BadInput):
        return library.get(type(item), item.id)
    return None


def _numbered(item: ItemT) -> Iterator[ItemT]:
    yield item
    for number in range(2, 100_000):
        name = f"{item.name[: MAX_NAME - 6]} {number}"
        yield evolve(item, id=f"{item.id[:90]}-{number}", name=name)


def unlike_the_rest(library: Library, item: ItemT) -> ItemT:
    """The item, numbered if need be so that it displaces nothing."""
    # Windows and macOS do not tell file names apart by case.
    taken = {key.lower() for key in library.paths(type(item))}
    return next(each for each in _numbered(item) if each.id.lower() not in taken)


def add(library: Library, bundle: Bundle, *, in_place: bool = False) -> list[Entry]:
    """Adds every item, or none. One whose id is taken by a different item is numbered."""
    items = bundle.items() if in_place else _settled(library, bundle.items())
    added: list[Entry] = []
    fresh = [item for item in items if item.id not in library.paths(type(item))]
    try:
        added += (replace(library, item) for item in items)
    except BadInput:
        for item in fresh:
            with suppress(OSError):
                _own_path(library, type(item), item.id).unlink()
        raise
    return added


def _settled(library: Library, items: list[Item]) -> list[Item]:
    """Renaming an item changes those that link to it, which may then need renaming too."""
    taken = {kind: {key.lower() for key in library.paths(kind)} for kind in SHELVES}
    own_ids = {(type(item), item.id) for item in items}
    choices = [_numbered(item) for item in items]
    chosen = [next(each) for each in choices]
    while True:
        new_ids = {(type(old), old.id): new.id for old, new in zip(items, chosen, strict=True)}
        linked = [_relinked(item, new_ids) for item in chosen]
        clashes = [
            place
            for place, item in enumerate(linked)
            if (item.id.lower() in taken[type(item)] and _held(library, item) != item)
            or (item.id != items[place].id and (type(item), item.id) in own_ids)
        ]
        if not clashes:
            return linked
        # Tables come first, so what links to one is judged after that one is settled.
        for place in clashes:
            if type(items[place]) is type(items[clashes[0]]):
                chosen[place] = next(choices[place])


def _relinked(item: Item, new_ids: Mapping[tuple[type[Item], str], str]) -> Item:
    changed = {key: new for key, new in new_ids.items() if key[1] != new}
    if not changed:
        return item

    def table(table_id: str) -> str:
        return changed.get((Table, table_id), table_id)

    def setting(value: Any) -> Any:
        if isinstance(value, Mapping):
            return {key: setting(each) for key, each in value.items()}
        if isinstance(value, list):
            return [setting(each) for each in value]
        named = (new for (kind, old), new in changed.items() if old == value and kind != Scenario)
        return next(named, value)

    match item:
        case Table():
            rows = (evolve(row, then=tuple(map(table, row.then))) for row in item.rows)
            return evolve(item, rows=tuple(rows))
        case Deck():
            cards = (
                evolve(
                    c, roll_on_play=table(c.roll_on_play), roll_on_damage=table(c.roll_on_damage)
                )
                for c in item.cards
            )
            return evolve(item, cards=tuple(cards))
        case Scenario():
            return evolve(
                item, tables=tuple(map(table, item.tables)), modules=setting(item.modules)
            )
    return item
