"""Everything that a scenario says, on one page."""

from contextlib import suppress
from typing import Any

from attrs import evolve
from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QAbstractItemView,
    QCheckBox,
    QComboBox,
    QGridLayout,
    QLineEdit,
    QSpinBox,
    QTableView,
    QWidget,
)

from refcompanion.content.common import Item
from refcompanion.content.decks import Deck
from refcompanion.content.library import Library
from refcompanion.content.objectives import ObjectiveSet
from refcompanion.content.scenarios import Scenario
from refcompanion.content.tables import Table
from refcompanion.errors import BadInput
from refcompanion.rules import RULEBOOK
from refcompanion.rules.chance_cards.deal import cards_due, sets_needed
from refcompanion.text import count
from refcompanion.ui.setup.grid import RosterGrid
from refcompanion.ui.widgets.basic import button, column, label, restyle, row

CARDS, EVENTS, OBJECTIVES, CASUALTIES = "chance_cards", "random_events", "objectives", "casualties"


def _turns_box(for_zero: str) -> QSpinBox:
    box = QSpinBox(maximum=10_000)
    box.setSpecialValueText(for_zero)
    return box


class ScenarioForm(QWidget):
    edited = Signal()

    def __init__(self, library: Library | None = None) -> None:
        super().__init__()
        self.library = library or Library()
        self._base = Scenario(name="Club night")
        self.title, self.real_dice = QLineEdit(), QCheckBox("Real dice, typed in")
        self.turns = _turns_box("no limit")
        self.modules = {
            each.key: QCheckBox(each.title)
            for each in RULEBOOK.listings
            if each.mid_game and not each.always
        }
        self.deck, self.real_cards, self.die = QComboBox(), QCheckBox("Real cards"), QLineEdit()
        self.events, self.every = QComboBox(), _turns_box("by hand")
        self.objectives, self.at_start = QComboBox(), QCheckBox("Draw a primary for everyone now")
        self.as_printed = QCheckBox("With the sign as printed")
        self.subtract = QCheckBox("Subtract own ships lost, with three or more players")
        self.status = label(look="heading", wrap=True)
        self.die.setMaximumWidth(90)
        self.grid, self.table = RosterGrid(), QTableView()
        self._lay_out()
        for signal in (
            *(
                self.grid.dataChanged,
                self.grid.rowsRemoved,
                self.title.textEdited,
                self.deck.activated,
            ),
            *(box.toggled for box in self.modules.values()),
        ):
            signal.connect(self._changed)
        self.load(self._base)

    def _lay_out(self) -> None:
        self._options: dict[str, tuple[QWidget, ...]] = {
            CARDS: (self.deck, self.real_cards, label("Die for tests"), self.die),
            OBJECTIVES: (self.objectives, self.at_start),
            EVENTS: (self.events, label("Turns between rolls"), self.every),
            CASUALTIES: (self.as_printed, self.subtract),
        }
        modules = QGridLayout()
        for place, (key, box) in enumerate(self.modules.items()):
            modules.addWidget(box, place, 0)
            modules.addLayout(row(*self._options.get(key, ()), None, spacing=12), place, 1)
        modules.setColumnStretch(1, 1)
        for widget, name in (
            (self.title, "Title"),
            (self.turns, "Turns"),
            (self.deck, "Deck"),
            (self.die, "Die for tests"),
            (self.events, "Events table"),
            (self.every, "Turns between rolls"),
            (self.objectives, "Objective set"),
            (self.table, "Squadrons"),
        ):
            widget.setAccessibleName(name)
        for combo in (self.deck, self.events, self.objectives):
            combo.setFixedWidth(self.font().pixelSize() * 20)
        self.table.setModel(self.grid)
        self.table.setEditTriggers(QAbstractItemView.EditTrigger.AllEditTriggers)
        self.table.setWordWrap(False)
        self.table.horizontalHeader().setStretchLastSection(True)
        for place, ems in enumerate((11, 10, 11, 5, 5)):
            self.table.setColumnWidth(place, self.font().pixelSize() * ems)
        remove = button(
            "Remove the line", lambda: self.grid.remove(self.table.currentIndex().row())
        )
        top = row(
            label("Title"), (self.title, 1), label("Turns"), self.turns, self.real_dice, spacing=12
        )
        hint = label(
            "A line for each squadron. Tab moves on. A blank side is the one above.", "faint"
        )
        self.setLayout(column(top, modules, row(hint, None, remove), (self.table, 1), self.status))

    def load(self, scenario: Scenario, library: Library | None = None) -> None:
        self._base, self.library = scenario, library or self.library
        cards, events, objectives, casualties = (
            scenario.modules.get(key, {}) for key in (CARDS, EVENTS, OBJECTIVES, CASUALTIES)
        )
        self.title.setText(scenario.name)
        self.turns.setValue(scenario.turns)
        self.real_dice.setChecked(scenario.real_dice)
        self._list(self.deck, Deck, [*cards.get("decks", ()), "chance-cards"][0])
        # A module that is on has the steam lists unless it says otherwise. The cards are for sail.
        era = {key: "steam" if key in scenario.modules else "sail" for key in (EVENTS, OBJECTIVES)}
        self._list(self.events, Table, events.get("table", f"{era[EVENTS]}-events"))
        self._list(
            self.objectives, ObjectiveSet, objectives.get("set", f"{era[OBJECTIVES]}-objectives")
        )
        self.real_cards.setChecked(cards.get("real_cards") is True)
        self.die.setText(str(cards.get("die", "d10")))
        self.every.setValue(every if isinstance(every := events.get("every"), int) else 0)
        self.at_start.setChecked(bool(objectives.get("at_start")))
        self.as_printed.setChecked(casualties.get("as_printed") is True)
        self.subtract.setChecked(casualties.get("subtract_losses") is not False)
        self.grid.load(scenario)
        for key, box in self.modules.items():
            box.setChecked(key in scenario.modules)
        self._changed()

    def _list(self, combo: QComboBox, kind: type[Item], chosen: str) -> None:
        combo.clear()
        at_hand = [item.id for item in self.library.at_hand.all(kind)]
        for key in dict.fromkeys([*at_hand, *self.library.paths(kind)]):
            with suppress(BadInput):
                item = self.library.get(kind, key)
                combo.addItem(f"{item.name} ({item.source})", key)
        combo.setCurrentIndex(max(combo.findData(chosen), 0))

    def scenario(self) -> Scenario:
        """What the page says now. Raises BadInput if that is not yet a scenario."""
        base = self._base
        decks = [self.deck.currentData(), *base.modules.get(CARDS, {}).get("decks", ())[1:]]
        drawn = base.modules.get(OBJECTIVES, {}).get("at_start") or ["primary"]
        chosen: dict[str, dict[str, Any]] = {
            CARDS: {
                "decks": list(dict.fromkeys(decks)),
                "real_cards": self.real_cards.isChecked(),
                "die": self.die.text(),
                "further_sets": self._deal()[2],
            },
            EVENTS: {"table": self.events.currentData(), "every": self.every.value()},
            OBJECTIVES: {
                "set": self.objectives.currentData(),
                "at_start": drawn * self.at_start.isChecked(),
            },
            CASUALTIES: {
                "as_printed": self.as_printed.isChecked(),
                "subtract_losses": self.subtract.isChecked(),
            },
        }
        modules = {
            key: settings for key, settings in base.modules.items() if key not in self.modules
        }
        for key, box in self.modules.items():
            if box.isChecked():
                modules[key] = {**base.modules.get(key, {}), **chosen.get(key, {})}
        sides = self.grid.sides()
        return evolve(
            base,
            name=self.title.text(),
            turns=self.turns.value(),
            real_dice=self.real_dice.isChecked(),
            sides=sides,
            modules=modules,
        )

    def _deal(self) -> tuple[int, int, int]:
        """The cards needed, the cards in the deck, and the further sets that make up the rest."""
        deck = self.library.get(Deck, self.deck.currentData())
        needed = sum(cards_due(line.rating, line.in_chief) for line in self.grid.lines)
        return needed, deck.size, sets_needed(needed, deck.size, deck)

    def _changed(self) -> None:
        for key, widgets in self._options.items():
            for widget in widgets:
                widget.setEnabled(self.modules[key].isChecked())
        try:
            players = [player for side in self.scenario().sides for player in side.players]
            needed, size, sets = self._deal()
        except BadInput as error:
            self.status.setText(str(error))
            restyle(self.status, "look", "error")
        else:
            cards = f" {needed} of {size} cards needed" if self.modules[CARDS].isChecked() else ""
            more = f", so the deck takes {count(sets, 'further set')}" if sets else ""
            status = f"{count(len(players), 'player')}.{cards and cards + more + '.'}"
            ships = [ship for player in players for each in player.squadrons for ship in each.ships]
            unvalued = sum(not ship.points for ship in ships)
            if unvalued and self.modules[CASUALTIES].isChecked():
                status += f" {count(unvalued, 'ship')} without points: write Victory (22)."
            self.status.setText(status)
            restyle(self.status, "look", "heading")
        self.edited.emit()
