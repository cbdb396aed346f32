"""A purchase as a small TOML file, so that a player can prepare it at home."""

import tomllib
from collections.abc import Iterable

from attrs import field, frozen

from refcompanion.content.common import as_name
from refcompanion.content.scenarios import ShipPlan
from refcompanion.errors import BadInput
from refcompanion.plain import from_plain, to_plain
from refcompanion.rules.operation.purchase import Draft
from refcompanion.rules.operation.terms import MAX_SHIPS_EACH, Wave
from refcompanion.text import MAX_NAME, clean

SUFFIX = ".fleet"
WHAT = "The fleet file"


def _port(name: str) -> str:
    return clean(name, "A port", MAX_NAME)


@frozen
class FleetPlan:
    name: str = field(converter=as_name)
    arrives: Wave = "initial"
    port: str = field(default="", converter=_port)
    ships: tuple[ShipPlan, ...] = ()


@frozen
class FleetFile:
    fleets: tuple[FleetPlan, ...] = ()
    ships: tuple[ShipPlan, ...] = ()  # in place of fleets, to be divided by the app

    def __attrs_post_init__(self) -> None:
        if self.fleets and self.ships:
            raise BadInput("it must hold fleets or loose ships, not both.")
        number = len(self.ships) + sum(len(fleet.ships) for fleet in self.fleets)
        if not 0 < number <= MAX_SHIPS_EACH:
            raise BadInput(f"it must hold from 1 to {MAX_SHIPS_EACH} ships, not {number:,}.")


def read(text: str) -> FleetFile:
    try:
        data = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{WHAT} is not valid TOML: {error}.") from None
    return from_plain(data, FleetFile, WHAT)


def write(file: FleetFile) -> str:
    import tomli_w

    return tomli_w.dumps({key: value for key, value in to_plain(file).items() if value})


def of_drafts(drafts: Iterable[Draft]) -> FleetFile:
    def plans(draft: Draft) -> tuple[ShipPlan, ...]:
        return tuple(ShipPlan(name=s.name, kind=s.kind, points=s.points) for s in draft.ships)

    return FleetFile(tuple(FleetPlan(d.name, d.wave, d.port, plans(d)) for d in drafts if d.ships))
