"""The first screen: the games to continue, and those to start, by what the user came for."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from refcompanion.classes import frozen
from refcompanion.content.library import Library
from refcompanion.content.scenarios import Scenario
from refcompanion.errors import BadInput
from refcompanion.text import in_short
from refcompanion.ui import settings
from refcompanion.ui.commands import COMMANDS
from refcompanion.ui.widgets.basic import button, column, frame, label, row, scrolling, set_tip
from refcompanion.ui.widgets.flow import Flow
from refcompanion.ui.widgets.tiles import Scene, Tile

LEAST_WIDTH = 16  # of a group, in sizes of the type
HOUSE = "The sample games are house scenarios: ours, and not any publisher's."


@frozen
class Group:
    title: str
    scene: str
    samples: Mapping[str, tuple[str, str]]  # the emblem and a few words for each scenario


GROUPS = (
    Group(
        "A club night",
        "club",
        {
            "trafalgar": ("sail", "Six squadrons, chance cards and secret orders"),
            "frigate-action": ("cannon", "Three ships a side, with all the rules you need"),
            "crossroads": ("sights", "1944: a platoon a side, and a bag of tokens"),
            "river-crossing": ("flags", "Horse and musket: force a bridge by nightfall"),
        },
    ),
    Group(
        "A campaign",
        "campaign",
        {
            "mediterranean": ("compass", "1914: five navies, hidden on a map for 90 turns"),
            "dardanelles": ("blast", "1915: a landing against minefields, for two"),
            "new-operation": ("letter", "Agree the terms and buy your fleets in secret"),
        },
    ),
    Group(
        "Solo",
        "solo",
        {
            "outpost": ("cards", "A raid, by the turn of a card"),
            "lake-tutorial-us": ("telescope", "Start here: a guided first turn"),
            "lake-tutorial-british": ("telescope", "A guided battle"),
            "lake-us": ("anchor", "1813: you are Chauncey"),
            "lake-british": ("anchor", "1813: you are Yeo"),
            "lake-fight": ("cannon", "Pick two lines and fight"),
        },
    ),
    Group("Your own rules", "own", {"open-table": ("die", "Dice, tables and a log, for any game")}),
)
# These commands are among the last group's tiles, and the rest are in the band.
_OWN = {
    "New game…": ("flags", "Your players and units, under any rules"),
    "Library…": ("boxes", "Write or import rules, tables, cards and maps"),
}


class StartPage(QWidget):
    game_chosen = Signal(object)  # a Path
    scenario_chosen = Signal(str)
    command_chosen = Signal(str)  # the title of one of the window's commands

    def __init__(self) -> None:
        super().__init__()
        self.tiles: dict[str, QPushButton] = {}
        self.recent = list(map(self._recent, games := settings.recent_games()))
        commands = (
            button(each.title, partial(self.command_chosen.emit, each.title))
            for each in COMMANDS
            if each.on_start_page and each.title not in _OWN
        )
        tagline = label("A referee's aid for the miniatures table", wrap=True)
        band = row(label("refcompanion", "title"), (tagline, 1), *commands, margin=12, spacing=12)
        library, self._grid, self._across = Library(), QGridLayout(), 0
        self._grid.setSpacing(12)
        self._panels = [self._panel(group, library) for group in GROUPS]
        recent = Flow()
        for each in self.recent:
            recent.addWidget(each)
        if games:
            self.recent[0].setText(f"Continue {self.recent[0].text()}")
            self.recent[0].setProperty("look", "main")
        saved = "" if games else " Games save themselves, and wait here to be continued."
        foot = label(HOUSE + saved, "note", wrap=True)
        scroll = scrolling(column(recent, (self._grid, 1), foot, margin=14, spacing=10))
        self.setLayout(column(frame(band, "band"), (scroll, 1), spacing=0))
        self._arrange()

    def take_focus(self) -> None:
        [*self.recent, *self.tiles.values()][0].setFocus()

    def _recent(self, game: Path) -> QPushButton:
        try:
            played, gone = f"{datetime.fromtimestamp(game.stat().st_mtime):%d %b %H:%M}", ""
        except OSError:
            played, gone = "not found", " (not found)"
        made = button(in_short(game.stem, 40) + gone, partial(self.game_chosen.emit, game))
        set_tip(made, f"{game}, {played}")
        return made

    def _panel(self, group: Group, library: Library) -> QWidget:
        tiles = column(
            label(group.title, "title"), *self._tiles(group, library), margin=8, spacing=2
        )
        return frame(column(Scene(group.scene), tiles, None, margin=1, spacing=0), "panel")

    def _tiles(self, group: Group, library: Library) -> Iterator[QWidget]:
        for key, (emblem, words) in group.samples.items():
            yield self._scenario(library, key, emblem, words)
        if group is GROUPS[-1]:
            for title, (emblem, words) in _OWN.items():
                yield Tile(title, words, emblem, partial(self.command_chosen.emit, title))
            others = library.paths(Scenario).keys() - self.tiles.keys()
            yield from (self._scenario(library, key, "letter") for key in sorted(others))

    def _scenario(self, library: Library, key: str, emblem: str, words: str | None = None) -> Tile:
        try:
            scenario, _ = library.scenario(key)
            name, note = scenario.name, scenario.note
            words = in_short(note, 70) if words is None or scenario.source == "yours" else words
        except BadInput as error:
            name, note, words = key, str(error), "It cannot be read. Click to see why."
        self.tiles[key] = tile = Tile(name, words, emblem, partial(self.scenario_chosen.emit, key))
        set_tip(tile, note)
        return tile

    def _arrange(self) -> None:
        fits = self.width() // (LEAST_WIDTH * self.fontInfo().pixelSize())
        across = 4 if fits >= 4 else 2 if fits >= 2 else 1
        if across != self._across:
            self._across = across
            for place, panel in enumerate(self._panels):
                self._grid.removeWidget(panel)
                self._grid.addWidget(panel, *divmod(place, across))
                self._grid.setColumnStretch(place, place < across)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._arrange()
