"""The two squadrons as the playbook lists them. It gives guns and crews, not counters."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Literal, TypeVar

from refcompanion import folders
from refcompanion.classes import frozen
from refcompanion.content.bundle import library_text
from refcompanion.content.common import Source
from refcompanion.errors import BadInput
from refcompanion.rules.lake_campaign.terms import Side
from refcompanion.serialization import from_plain
from refcompanion.text import count

T = TypeVar("T")
Version = Literal["", "A", "B"]


@frozen
class Battery:
    count: int
    pounds: int
    carronade: bool = False
    swivel: bool = False

    def __str__(self) -> str:
        kind = "carronade" if self.carronade else "long"
        return f"{self.count} × {self.pounds}# {kind}{' (swivel)' * self.swivel}"


@frozen(kw_only=True)
class Listed:
    """One version of one ship."""

    id: str
    name: str
    side: Side
    rig: str
    batteries: tuple[Battery, ...]
    version: Version = ""
    crew: int = 0  # 0 where the playbook gives none
    marines: int = 0
    main: bool = False
    building: bool = False
    source: Source = "printed"

    @property
    def counter(self) -> str:
        return counter_id(self.id, self.version)

    @property
    def title(self) -> str:
        return f"{self.name} {self.version}".strip()

    @property
    def guns(self) -> int:
        return sum(battery.count for battery in self.batteries)

    @property
    def description(self) -> str:
        crew = f"{self.crew} crew" if self.crew else "crew unlisted"
        crew += f", with {count(self.marines, 'marine')}" * bool(self.marines)
        armament = ", ".join(map(str, self.batteries))
        return f"{self.rig}, {count(self.guns, 'gun')}: {armament}; {crew}"


@frozen
class _File:
    ships: tuple[Listed, ...]


def counter_id(ship: str, version: Version) -> str:
    return f"{ship}-{version.lower()}" if version else ship


def read_file(path: Path, kind: type[T]) -> T:
    try:
        data = tomllib.loads(library_text(path))
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path.name} is not valid TOML: {error}.") from None
    return from_plain(data, kind, path.name)


@cache
def order_of_battle() -> Mapping[str, Listed]:
    """By counter, each side in order of seniority."""
    listed = read_file(folders.resources() / "lake" / "order-of-battle.toml", _File).ships
    return {ship.counter: ship for ship in listed}
