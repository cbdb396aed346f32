"""Changing the user's library: saving, adding what was imported, deleting and bringing back."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any, Literal

from attrs import evolve

from refcompanion import files, folders
from refcompanion.classes import frozen
from refcompanion.content import unfinished
from refcompanion.content.bundle import SHELVES, Bundle, ItemT, as_toml, read_toml
from refcompanion.content.carrying import carried_by, unladen
from refcompanion.content.common import Item, TooNew
from refcompanion.content.decks import Deck
from refcompanion.content.effects import MakeTest, Modify
from refcompanion.content.library import Library, id_of, stem_of, toml_files
from refcompanion.content.maps import Map
from refcompanion.content.rule_sets import RuleSet
from refcompanion.content.scenarios import Scenario
from refcompanion.content.tables import Table
from refcompanion.errors import BadInput, cause
from refcompanion.progress import watched
from refcompanion.text import MAX_NAME

Origin = Literal["shipped", "own", "in place", "deleted"]
Paths = Mapping[type[Item], Mapping[str, Path]]  # listed once, and not for each of many items


@frozen
class Entry:
    """One file of the library. One that cannot be read is still listed, with its error."""

    kind: type[Item]
    id: str
    origin: Origin
    path: Path
    item: Item | None
    error: str = ""
    saved: float = 0  # when, in seconds

    @property
    def name(self) -> str:
        return self.item.name if self.item else self.path.name


@frozen
class Prepared:
    item: Item
    text: str  # empty if the library has it already


def _own_path(library: Library, kind: type[Item], item_id: str) -> Path:
    shelf = library.own / SHELVES[kind]
    path, plain = shelf / f"{stem_of(item_id)}.toml", shelf / f"{item_id}.toml"
    # The first release gave a device's name to a file, where the system let it.
    return plain if plain != path and plain in files.within(shelf) else path


def _bin(library: Library, kind: type[Item]) -> Path:
    return library.own / "deleted" / SHELVES[kind]


@lru_cache(maxsize=256)
def _read(path: Path, stamp: object) -> Bundle:
    """A file is read again only when its `stamp` has changed."""
    return read_toml(path)


def _entry(library: Library, kind: type[Item], path: Path, item: Item | None = None) -> Entry:
    item_id = id_of(path.name.partition(".")[0])
    origin: Origin = "own"
    if path.parent == _bin(library, kind):
        origin = "deleted"
    elif path != _own_path(library, kind, item_id):
        origin = "shipped"
    elif files.exists(folders.resources() / SHELVES[kind] / path.name):
        origin = "in place"
    try:
        status = path.stat()
        stamp = status.st_mtime_ns, status.st_size, status.st_ino
        item = item or _read(path, stamp).find(kind, item_id)
    except (BadInput, OSError) as error:
        return Entry(kind, item_id, origin, path, None, cause(error))
    misfiled = f'{path.name} must hold an item whose id is "{item_id}". Import it instead.'
    return Entry(kind, item_id, origin, path, item, "" if item else misfiled, status.st_mtime)


def entries(
    library: Library, *, deleted: bool = False, kinds: Iterable[type[Item]] = SHELVES
) -> list[Entry]:
    """What is on the shelves, or else what has been deleted or replaced."""
    unfinished.take_back(library.own)
    paths = [
        (kind, path)
        for kind in kinds
        for path in (toml_files(_bin(library, kind)) if deleted else library.paths(kind).values())
    ]
    return [_entry(library, kind, path) for kind, path in watched(paths)]


def _place_in_bin(library: Library, kind: type[Item], item_id: str) -> Path | None:
    """Where the user's own item would go if deleted. None if there is no such item."""
    if not files.exists(_own_path(library, kind, item_id)):
        return None
    paths = (_bin(library, kind) / f"{stem_of(item_id)}.{number}.toml" for number in count(1))
    return next(path for path in paths if not files.exists(path))


def delete(library: Library, kind: type[Item], item_id: str) -> Path | None:
    """Moves the user's own item, if there is one, to the deleted items. Those are kept for good."""
    to = _place_in_bin(library, kind, item_id)
    return to and files.move(_own_path(library, kind, item_id), to)


def restore(library: Library, deleted: Entry) -> Path:
    """Brings an item back. Whatever has taken its place is deleted in turn."""
    delete(library, deleted.kind, deleted.id)
    return files.move(deleted.path, _own_path(library, deleted.kind, deleted.id))


def _paths(library: Library) -> Paths:
    return {kind: library.paths(kind) for kind in SHELVES}


def _held(paths: Paths, item: Item) -> Item | None:
    with suppress(BadInput):
        if path := paths[type(item)].get(item.id):
            return read_toml(path).find(type(item), item.id)
    return None


def _refuse_if_newer(path: Path) -> None:
    try:
        read_toml(path)
    except TooNew:
        raise
    except BadInput:
        return


def _numbered(item: ItemT, *, keep_name: bool = False) -> Iterator[ItemT]:
    yield item
    for number in range(2, 100_000):
        name = item.name if keep_name else f"{item.name[: MAX_NAME - 6]} {number}"
        yield evolve(item, id=f"{item.id[:90]}-{number}", name=name)


def unlike_the_rest(library: Library, item: ItemT) -> ItemT:
    """The item, numbered if need be so that it displaces nothing."""
    # Windows and macOS do not tell file names apart by case.
    taken = {key.lower() for key in library.paths(type(item))}
    return next(each for each in _numbered(item) if each.id.lower() not in taken)


def prepare(library: Library, bundle: Bundle, *, in_place: bool = False) -> list[Prepared]:
    """The slow half of adding, which changes nothing. An item whose id is taken by a different
    one is numbered, unless it is to go `in_place` of that one."""
    prepared, paths = [], _paths(library)
    for item in watched(bundle.items() if in_place else _settled(paths, bundle.items())):
        if (held := _held(paths, item)) is None:
            _refuse_if_newer(_own_path(library, type(item), item.id))
        text = "" if held == item else as_toml(Bundle.of([unladen(item)]))
        if len(text.encode()) > files.MAX_BYTES:
            raise BadInput(f"{item.name} is too large: the limit is {files.MAX_BYTES // 10**6} MB.")
        prepared.append(Prepared(item, text))
    return prepared


def put(library: Library, prepared: list[Prepared]) -> list[Entry]:
    """Writes every item, or none. Any of the user's that is displaced is kept among the deleted."""
    unfinished.take_back(library.own)
    for each in prepared:
        for picture in carried_by(each.item):
            library.keep_picture(picture)
    texts, plan = {}, {}
    for each in (each for each in prepared if each.text):
        path = _own_path(library, type(each.item), each.item.id)
        texts[path], plan[path] = each.text, _place_in_bin(library, type(each.item), each.item.id)
    if plan:
        with unfinished.all_or_nothing(library.own, plan):
            for path, kept in plan.items():
                files.make_folder(path.parent)
                if kept:
                    files.move(path, kept)
                files.write_text(path, texts[path])
    paths = _paths(library)
    items = (unladen(each.item) for each in prepared)
    return [_entry(library, type(item), paths[type(item)][item.id], item) for item in items]


def add(library: Library, bundle: Bundle, *, in_place: bool = False) -> list[Entry]:
    return put(library, prepare(library, bundle, in_place=in_place))


def save(library: Library, item: Item) -> Entry:
    """Puts an item in place of any with its id, shipped or the user's own."""
    return add(library, Bundle.of([item]), in_place=True)[0]


def _settled(paths: Paths, items: list[Item]) -> list[Item]:
    """Renaming an item changes those that link to it, which may then need renaming too."""
    taken = {kind: {key.lower() for key in paths[kind]} for kind in SHELVES}
    own_ids = {(type(item), item.id) for item in items}
    # A test's name is its button and its line in the command bar, whatever other rules call theirs.
    tests = {(Table, key) for item in items if isinstance(item, RuleSet) for key in item.tests}
    choices = [_numbered(item, keep_name=(type(item), item.id) in tests) for item in items]
    chosen = [next(each) for each in choices]
    while True:
        new_ids = {(type(old), old.id): new.id for old, new in zip(items, chosen, strict=True)}
        linked = [_relinked(item, new_ids) for item in chosen]
        clashes = [
            place
            for place, item in enumerate(linked)
            if (item.id.lower() in taken[type(item)] and _held(paths, item) != item)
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
        others = Scenario, RuleSet, Map  # which no module's setting names
        named = (new for (kind, old), new in changed.items() if old == value and kind not in others)
        return next(named, value)

    def effects(part: Any) -> Any:
        new = (links(e, "test") if isinstance(e, MakeTest | Modify) else e for e in part.effects)
        return evolve(part, effects=tuple(new))

    def modifiers(part: Any) -> Any:
        return evolve(part, modifiers=tuple(links(each, "test") for each in part.modifiers))

    def links(part: Any, *names: str) -> Any:
        return evolve(part, **{name: table(getattr(part, name)) for name in names})

    match item:
        case Table():
            rows = (effects(evolve(row, then=tuple(map(table, row.then)))) for row in item.rows)
            legend = tuple(map(effects, item.legend))
            return evolve(item, rows=tuple(rows), legend=legend, defence=table(item.defence))
        case Deck():
            cards = (effects(links(card, "roll_on_play", "roll_on_damage")) for card in item.cards)
            return evolve(item, cards=tuple(map(modifiers, cards)))
        case RuleSet():
            phases = (
                evolve(
                    links(phase, "initiative", "roll", "test"),
                    special_cards=tuple(links(card, "roll") for card in phase.special_cards),
                )
                for phase in item.phases
            )
            tests, states = tuple(map(table, item.tests)), tuple(map(modifiers, item.states))
            return evolve(item, tests=tests, states=states, phases=tuple(phases))
        case Map():
            return evolve(item, search=table(item.search))
        case Scenario():
            sides = (
                evolve(links(s, "reactions"), orders=changed.get((Deck, s.orders), s.orders))
                for s in item.sides
            )
            return evolve(
                item,
                tables=tuple(map(table, item.tables)),
                modules=setting(item.modules),
                rules=changed.get((RuleSet, item.rules), item.rules),
                map=changed.get((Map, item.map), item.map),
                schedule=tuple(links(entry, "table") for entry in item.schedule),
                sides=tuple(sides),
            )
    return item
