"""A purchase as a small TOML file, so that a player can prepare it at home."""

import re
import tomllib
from collections.abc import Iterable

from attrs import evolve, field

from refcompanion.classes import frozen
from refcompanion.content.common import as_name
from refcompanion.content.scenarios import ShipPlan
from refcompanion.errors import BadInput
from refcompanion.files import decode
from refcompanion.packing import unpack
from refcompanion.rules.operation.setup.purchase import Draft
from refcompanion.rules.operation.terms import MAX_SHIPS_EACH, Wave
from refcompanion.serialization import from_plain, to_plain
from refcompanion.text import MAX_NAME, clean, words

SUFFIX = ".fleet"
WHAT = "The fleet file"
_OURS = re.compile(r"^[ \t]*(\[\[ *fleets\b|(fleets|ships) *=)", re.MULTILINE)
_FENCE = re.compile(r"^```.*", re.MULTILINE)  # round a file that was sent through a chat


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


def read(document: str) -> tuple[FleetFile, list[str]]:
    """A fleet file, or a ship list such as a spreadsheet saves, and any doubts about it."""
    name, data = unpack(document)
    text = "" if data.startswith(b"PK\3\4") else decode(data, name) if name else document
    if not _OURS.search(text) or "[[rosters" in text:
        try:
            return _from_ship_list(document)
        except BadInput as error:
            raise BadInput(f"{WHAT}: {str(error).removeprefix('Cannot read the text: ')}") from None
    try:
        plain = tomllib.loads(_FENCE.sub("", text))
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{WHAT} is not valid TOML: {error}.") from None
    return from_plain(plain, FleetFile, WHAT), []


def _from_ship_list(document: str) -> tuple[FleetFile, list[str]]:
    from refcompanion.importers import read_list

    listed, doubts = read_list(document)
    if listed.stats or any(ship.note for ship in listed.ships):
        doubts.append("its stats and notes were left out, as a purchase keeps none.")
    if not any(ship.squadron or ship.port for ship in listed.ships):
        return FleetFile(ships=listed.ships), doubts
    if not any(ship.squadron for ship in listed.ships):
        listed = evolve(listed, ships=tuple(evolve(s, squadron=s.port) for s in listed.ships))
    fleets: dict[tuple[str, ...], FleetPlan] = {}
    for name, own in listed.squadrons().items():
        # "Main" and "MAIN" are one fleet.
        fleet = fleets.get(key := tuple(words(name))) or FleetPlan(name, _wave(name))
        fleets[key] = evolve(fleet, ships=(*fleet.ships, *own))
    for key, fleet in fleets.items():
        port, *others = [ship.port for ship in fleet.ships if ship.port] or [""]
        fleets[key] = evolve(fleet, port=port)
        if any(words(other) != words(port) for other in others):
            doubts.append(f"{fleet.name} has ships in several ports, and was put in {port}.")
    return FleetFile(tuple(fleets.values())), doubts


def _wave(fleet: str) -> Wave:
    """A ship list has no place to say when a fleet arrives, but its name may."""
    found = re.search(r"\breserve ?([12])\b", " ".join(words(fleet)))
    return "initial" if not found else "reserve-1" if found[1] == "1" else "reserve-2"


def write(drafts: Iterable[Draft]) -> str:
    import tomli_w

    def ships(draft: Draft) -> list[dict[str, object]]:
        return [{"name": s.name, "kind": s.kind, "points": to_plain(s.points)} for s in draft.ships]

    fleets = [
        {"name": draft.name, "arrives": draft.wave, "port": draft.port, "ships": ships(draft)}
        for draft in drafts
        if draft.ships
    ]
    if not fleets:
        raise BadInput("No ships are bought yet, so there is nothing to save.")
    return tomli_w.dumps({"fleets": fleets})
