"""What can be done with the item that is chosen in the library."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from attrs import evolve
from PySide6.QtWidgets import QFileDialog

from refcompanion import sharing
from refcompanion.classes import frozen
from refcompanion.content import library_changes
from refcompanion.content.bundle import KIND_NAMES, Bundle, as_toml
from refcompanion.content.common import Item
from refcompanion.content.decks import Deck
from refcompanion.content.library_changes import Entry
from refcompanion.content.maps import Map
from refcompanion.content.objectives import ObjectiveSet
from refcompanion.content.rule_sets import RuleSet
from refcompanion.content.scenarios import Scenario, ShipList
from refcompanion.content.tables import Table
from refcompanion.engine.actions import Action
from refcompanion.errors import BadInput
from refcompanion.files import suffixed
from refcompanion.packing import pack
from refcompanion.rules.library.view import LibraryView
from refcompanion.text import MAX_NAME, listed
from refcompanion.ui.setup.page import SetupPage

if TYPE_CHECKING:
    from refcompanion.ui.library.window import LibraryWindow

Work = Callable[[], object]
SENDING = "library.send-list"
TAKING: dict[type[Item], str] = {
    Table: "library.take-table",
    Deck: "library.take-deck",
    ObjectiveSet: "library.take-objectives",
    ShipList: "library.take-ships",
    RuleSet: "library.take-rules",
    Map: "library.take-map",
}


@frozen
class LibraryAction:
    title: str
    work: Work | Mapping[str, Work]  # or a menu
    look: str = ""


def library_actions(window: "LibraryWindow", entry: Entry) -> Iterator[LibraryAction]:
    item = entry.item
    if entry.origin == "deleted":
        yield LibraryAction("Bring it back", partial(bring_back, window, entry), "main")
        return
    if item:
        yield from _for_the_game(window, item)
        yield LibraryAction("Edit", partial(window.edit, entry.kind, item))
        copy = evolve(item, name=f"{item.name[: MAX_NAME - 5]} copy")
        yield LibraryAction("Copy", partial(window.edit, entry.kind, copy, new=True))
        if isinstance(item, Table | Deck):
            yield LibraryAction("Print…", partial(window.print_item, item))
        yield LibraryAction("Export…", partial(export, window, item))
    if item and entry.origin == "own" and entry.kind is not Scenario:
        shipped = (
            e for e in window.shelves.entries() if e.kind is entry.kind and e.origin != "own"
        )
        if menu := {each.name: partial(stand_in, window, item, each) for each in shipped}:
            yield LibraryAction("Use in place of", menu)
    if entry.origin != "shipped":
        title = "Go back to the original" if entry.origin == "in place" else "Delete"
        yield LibraryAction(title, partial(delete, window, entry))


def copies(window: "LibraryWindow") -> Bundle:
    """Those that the open game carries."""
    return (
        window.main.controller.view.of(LibraryView).copies if window.main.controller else Bundle()
    )


def _for_the_game(window: "LibraryWindow", item: Item) -> Iterator[LibraryAction]:
    controller = window.main.controller
    if isinstance(item, Scenario):
        yield LibraryAction(
            "Start a game", partial(_start, window, item), "" if controller else "main"
        )
    elif controller and controller.view.offer(TAKING.get(type(item), "")):
        held = copies(window).find(type(item), item.id)
        if isinstance(item, ShipList):
            players = controller.view.players.values()
            menu = {p.name: partial(take_in, window, item, player=p.id) for p in players}
            yield LibraryAction("Take into the game for", menu, "main")
        elif held != item or _tests_differ(window, item):
            title = "Take the change into the game" if held else "Take into the game"
            yield LibraryAction(title, partial(take_in, window, item), "main")
    if isinstance(item, RuleSet):
        look = "" if controller else "main"
        yield LibraryAction("Set up a game", partial(_set_up, window, item), look)


def _tests_differ(window: "LibraryWindow", item: Item) -> bool:
    tests = item.tests if isinstance(item, RuleSet) else ()
    return any(
        copies(window).find(Table, entry.id) != entry.item
        for entry in window.shelves.entries()
        if entry.kind is Table and entry.id in tests
    )


def _start(window: "LibraryWindow", scenario: Scenario) -> None:
    window.main.start_sample(scenario.id)
    window.close()


def _set_up(window: "LibraryWindow", rules: RuleSet) -> None:
    window.main.set_up()
    if isinstance(page := window.main.pages.currentWidget(), SetupPage):
        page.form.choose_rules(rules.id)
    window.close()


def take_in(window: "LibraryWindow", item: Item, **more: str) -> None:
    controller = window.main.controller
    offer = controller.view.offer(TAKING[type(item)]) if controller else None
    if controller is None or offer is None:
        raise BadInput("Only the referee of an open game can take this in.")
    controller.perform(controller.viewer, offer.action(item=item.id, **more))
    window.show_deeds()
    window.say(f"{item.name} is in the game, and the log says so.")


def players_for_lists(window: "LibraryWindow") -> dict[str, str]:
    """The names, by id, of those to whom the open game lets a list be given."""
    view = window.main.controller.view if window.main.controller else None
    if not (view and (offer := view.offer(SENDING))):
        return {}
    players = (p for p in view.players.values() if offer.args.get("player", p.id) == p.id)
    return {player.id: player.name for player in players}


def send_list(window: "LibraryWindow", ships: ShipList, player: str) -> None:
    controller = window.main.controller
    if controller is None or player not in players_for_lists(window):
        raise BadInput("The game has been closed or has changed. Add the list to the library.")
    file = pack("list.toml", as_toml(Bundle.of([ships])).encode())
    controller.perform(controller.viewer, Action(SENDING, {"player": player, "file": file}))


def stand_in(window: "LibraryWindow", item: Item, shipped: Entry) -> None:
    saved = window.shelve(evolve(item, id=shipped.id))
    window.say(f"A copy of {item.name} now stands in for {shipped.name}.")
    window.offer_undo(partial(delete, window, saved))


def delete(window: "LibraryWindow", entry: Entry) -> None:
    others = [each.item for each in window.shelves.entries() if each.item and each != entry]
    users = [each.name for each in others if sharing.calls_for(each, entry.kind, entry.id)]
    path = library_changes.delete(window.library, entry.kind, entry.id)
    window.shelves.reload()
    news = f"{entry.name} is among the deleted items."
    if users and entry.origin == "own":
        news += f" Without it, {listed(users[:5])} cannot be used in a new game."
    window.say(news)
    if path:
        window.offer_undo(partial(bring_back, window, evolve(entry, path=path)))


def bring_back(window: "LibraryWindow", entry: Entry) -> None:
    window.shelves.reload(evolve(entry, path=library_changes.restore(window.library, entry)))
    window.say(f"{entry.name} is back.")


def export(window: "LibraryWindow", item: Item) -> None:
    kinds = {f"{sharing.FORMATS[end]} (*{end})": end for end in sharing.formats(item)}
    title, start = f"Export the {KIND_NAMES[type(item)]}", str(Path.home() / item.id)
    name, chosen = QFileDialog.getSaveFileName(window, title, start, ";;".join(kinds))
    if not name:
        return
    path = Path(name)
    if path.suffix.lower() not in sharing.FORMATS:
        path = suffixed(path, kinds.get(chosen, ".toml"))
    sharing.export(item, window.library, path)
    window.say(f"Saved {path}")
