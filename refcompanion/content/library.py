"""The content on this computer: the user's own first, then what ships with the app."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from attrs import Factory, evolve

from refcompanion import files, folders
from refcompanion.classes import frozen
from refcompanion.content import pictures, unfinished
from refcompanion.content.bundle import SHELVES, Bundle, ItemT, library_text, read_toml
from refcompanion.content.carrying import unladen
from refcompanion.content.common import without_format
from refcompanion.content.maps import Map
from refcompanion.content.rule_sets import RuleSet
from refcompanion.content.scenarios import Scenario
from refcompanion.errors import BadInput
from refcompanion.serialization import Value, from_plain, to_plain
from refcompanion.text import listed, quoted, words

_DEVICE = re.compile("con|prn|aux|nul|(com|lpt)[0-9¹²³]", re.IGNORECASE)


@frozen
class Library:
    """Each item is the file `<shelf>/<id>.toml`, so finding one reads nothing else."""

    own: Path = Factory(lambda: folders.data() / "library")
    at_hand: Bundle = Factory(Bundle)  # what came in a scenario's own file

    def paths(self, kind: type[ItemT]) -> dict[str, Path]:
        unfinished.take_back(self.own)
        shelves = (root / SHELVES[kind] for root in (folders.resources(), self.own))
        return {id_of(path.stem): path for shelf in shelves for path in toml_files(shelf)}

    def get(self, kind: type[ItemT], item_id: str) -> ItemT:
        return unladen(self._as_filed(kind, item_id))

    def _as_filed(self, kind: type[ItemT], item_id: str) -> ItemT:
        if item := self.at_hand.find(kind, item_id):
            return item
        paths = self.paths(kind)
        if item_id not in paths:
            known = f" It has {listed(paths)}." if paths else ""
            raise BadInput(
                f"The library has no {quoted(item_id)} among its {SHELVES[kind]}.{known}"
            )
        return _read(paths[item_id]).get(kind, item_id)

    def every(self, kind: type[ItemT]) -> Iterator[ItemT]:
        """Those that can be read. The library's own window reports a damaged file."""
        for item_id, path in self.paths(kind).items():
            with suppress(BadInput):
                yield unladen(self.at_hand.find(kind, item_id) or _read(path).get(kind, item_id))

    def owners(self) -> dict[str, str]:
        """By a table's id, the rule sets that it is a test of: many have one called Fire."""
        names: dict[str, list[str]] = {}
        for rules in self.every(RuleSet):
            for key in rules.tests:
                names.setdefault(key, []).append(rules.name)
        return {key: listed(each) for key, each in names.items()}

    def named(self, kind: type[ItemT], name: str) -> ItemT:
        """An item by its id, or by its name in any letter case."""
        if name not in self.paths(kind):
            for item in self.every(kind):
                if words(item.name) == words(name):
                    return item
        return self.get(kind, name)

    def scenario(self, name: str) -> tuple[Scenario, "Library"]:
        """A scenario by id or path, and a library that holds whatever came with it."""
        paths = self.paths(Scenario)
        path = paths.get(name, Path(name))
        if not files.exists(path):
            raise BadInput(f"{quoted(name)} is not a file, nor one of {listed(paths)}.")
        bundle = _read(path)
        if len(bundle.scenarios) != 1:
            raise BadInput(f"{path.name} must hold one scenario, and has {len(bundle.scenarios)}.")
        return bundle.scenarios[0], evolve(self, at_hand=bundle)

    def picture(self, chart: Map) -> bytes:
        """Nothing if it has none, or if that is lost or damaged: the map works without it."""
        if chart.picture and not chart.picture_data:
            if picture := self._kept(chart.picture):
                return picture
            with suppress(BadInput):
                if (filed := self._as_filed(Map, chart.id)).picture == chart.picture:
                    return filed.carried()
        return chart.carried()

    def _kept(self, its_hash: str) -> bytes:
        with suppress(BadInput):
            picture = pictures.read(self.own / "pictures" / its_hash)
            if pictures.hash_of(picture) == its_hash:
                return picture
        return b""

    def small_picture(self, its_hash: str) -> bytes:
        """A card's, or a badge. Nothing if it is lost: each prints without."""
        if its_hash and not pictures.held(its_hash) and (picture := self._kept(its_hash)):
            pictures.hold(picture)
        return pictures.held(its_hash)

    def keep_picture(self, picture: bytes) -> str:
        """For good, since a deleted item can be brought back. Returns its hash."""
        folder, its_hash = files.make_folder(self.own / "pictures"), pictures.hash_of(picture)
        with files.replacing(folder / its_hash) as draft:
            draft.write_bytes(picture)
        return its_hash

    def badge(self) -> str:
        """The hash of the club's, if it has one."""
        with suppress(BadInput):
            pictures.check_hash(its_hash := files.read_text(self.own / "badge").strip(), "club")
            return its_hash
        return ""

    def keep_badge(self, its_hash: str) -> None:
        files.write_text(files.make_folder(self.own) / "badge", its_hash)

    def box(self) -> Mapping[str, Value]:
        """What the user has read off their own counters, cards and tables."""
        path = self.own / "box.toml"
        if not files.exists(path):
            return {}
        try:
            data = without_format(tomllib.loads(library_text(path)), path.name)
            return from_plain(data, dict[str, Value], path.name)
        except tomllib.TOMLDecodeError as error:
            raise BadInput(f"{path} is not valid TOML: {error}.") from None

    def remember(self, values: Mapping[str, Value | None]) -> None:
        """Puts values in the box. None forgets one."""
        import tomli_w

        box = {key: value for key, value in {**self.box(), **values}.items() if value is not None}
        text = tomli_w.dumps(to_plain(box, dict[str, Value]))
        files.write_text(files.make_folder(self.own) / "box.toml", text)


def stem_of(item_id: str) -> str:
    """Windows keeps some names for devices, whatever follows the dot."""
    return f"{item_id}~" if _DEVICE.fullmatch(item_id) else item_id


def id_of(stem: str) -> str:
    return stem.removesuffix("~")


def toml_files(shelf: Path) -> list[Path]:
    return sorted(path for path in files.within(shelf) if path.match("*.toml"))


_SHIPPED: dict[Path, Bundle] = {}


def _read(path: Path) -> Bundle:
    """Shipped files never change, and a simulation asks for them in every game."""
    if not path.is_relative_to(folders.resources()):
        return read_toml(path)
    if path not in _SHIPPED:
        _SHIPPED[path] = read_toml(path)
    return _SHIPPED[path]
