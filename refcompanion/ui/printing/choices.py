"""What the dialog's menus offer for one handout: whose secrets, and which deck or table."""

from contextlib import suppress

from PySide6.QtWidgets import QWidget

from refcompanion.classes import frozen
from refcompanion.content.bundle import ItemT
from refcompanion.content.decks import Deck
from refcompanion.content.library import Library
from refcompanion.content.tables import Table
from refcompanion.engine.audience import REFEREE, TABLE, Viewer
from refcompanion.errors import BadInput
from refcompanion.handouts.handout import Choice, Handout
from refcompanion.progress import Cancelled, watched
from refcompanion.ui.controller import Controller
from refcompanion.ui.widgets.progress import patiently


@frozen
class Reader:
    text: str
    viewer: Viewer
    name: str = ""  # for a file's name


def readers(handout: Handout, controller: Controller | None) -> list[Reader]:
    """The usual one comes first. Nobody is offered secrets that the window would deny them."""
    table = Reader("The table: no secrets", TABLE)
    if controller is None or handout.scope == "table":
        return [table]
    view, host = controller.view, controller.viewer
    umpire = host.referee and not view.solo
    players = [
        Reader(player.name, controller.session.viewer(player.name), player.name)
        for player in view.players.values()
        if umpire or player.id == host.player
    ]
    if handout.scope == "player":
        return [Reader("Each player", REFEREE)] * umpire + [*players, table]
    revealed = [Reader("All secrets revealed", REFEREE, "revealed")]
    revealed *= umpire or (host.referee and view.finished)
    return [*players, *revealed, table] if view.solo else [table, *revealed, *players]


def _shelf(parent: QWidget, kind: type[ItemT]) -> list[ItemT]:
    """As much of it as the user waits for."""
    library, items = Library(), list[ItemT]()

    def read() -> None:
        for key in watched(library.paths(kind)):
            # The library's own window reports a damaged file.
            with suppress(BadInput):
                items.append(library.get(kind, key))

    with suppress(Cancelled):
        patiently(parent, "Reading the library…", read)
    return items


def contents(
    parent: QWidget, handout: Handout, in_game: bool, given: Choice
) -> list[tuple[str, Choice]]:
    """The usual one comes first. `given` may hold an item that is still being edited."""
    if handout.name not in ("cards", "tables"):
        return [("", Choice())]
    decks = [(deck.name, Choice(decks=(deck,))) for deck in (*given.decks, *_shelf(parent, Deck))]
    if handout.name == "cards":
        first = [("This game's cards", Choice())] * (in_game and not given.decks)
        return list(dict.fromkeys([*first, *decks]))
    tables = [(table.name, Choice(tables=(table,))) for table in _shelf(parent, Table)]
    asked = [(", ".join(i.name for i in (*given.decks, *given.tables)), given)] * (
        given != Choice()
    )
    whole = ("All of this game's" if in_game else "The whole library", Choice())
    return list(dict.fromkeys([*asked, whole, *decks, *tables]))
