"""What a paste or a file was taken for, to be put right before it joins the library."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from attrs import evolve
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QMenu, QPlainTextEdit, QWidget

from refcompanion.content.bundle import KIND_NAMES
from refcompanion.content.coverage import Fault, faults
from refcompanion.content.library import Library
from refcompanion.content.scenarios import ShipList
from refcompanion.content.summaries import summary
from refcompanion.content.tables import Table
from refcompanion.errors import BadInput
from refcompanion.importers import Reading, read_pasted
from refcompanion.importers.correcting import corrected, renamed, turned
from refcompanion.importers.evidence import READ_AS
from refcompanion.importers.guessing import KINDS
from refcompanion.importers.reading import name_of
from refcompanion.importers.sheet import Find, Kind
from refcompanion.progress import Cancelled
from refcompanion.sharing import KNOWN
from refcompanion.text import MAX_NAME, count, listed
from refcompanion.ui import theme
from refcompanion.ui.library.editor import tabs
from refcompanion.ui.library.preview import Preview
from refcompanion.ui.library.readings import ReadingChoice
from refcompanion.ui.library.remarks import RemarkList
from refcompanion.ui.library.sheet_view import SheetView
from refcompanion.ui.widgets.basic import button, caption, column, frame, label, narrow_menu, row
from refcompanion.ui.widgets.grid_view import fill_menu
from refcompanion.ui.widgets.progress import apart

Reader = Callable[[Kind | None], Reading]
MAX_BUTTONS = 4
MAX_EDITED = 200_000  # characters; Qt is slow to lay out more


class ImportPage(QWidget):
    accepted = Signal(object, bool)  # the Bundle, and whether it displaces items of the same names
    joined = Signal(object, str)  # the ShipList, and the player that it is for
    finished = Signal()

    def __init__(
        self, library: Library, reading: Reading, read: Reader, text: str = "", error: str = ""
    ) -> None:
        """`text` is what was pasted, which can be changed here if it could not be read."""
        super().__init__()
        self._library, self._read, self._error = library, read, error
        self.reading = self._as_read = reading
        self._amiss: dict[int, tuple[Table, list[Fault]]] = {}
        self.which, self.kind = narrow_menu("Which of those found"), narrow_menu("What it is")
        self.name, self.dice = QLineEdit(maxLength=MAX_NAME), QLineEdit()
        self.headed, self.in_place = QCheckBox("The first row is headings"), QCheckBox()
        self.turn = button("Swap rows and columns", lambda: self._correct(turned))
        self.sheet, self.text = SheetView(), QPlainTextEdit(text * (len(text) <= MAX_EDITED))
        self.preview, self.remarks = Preview(), RemarkList()
        self.verdict = label(look="heading", wrap=True)
        self.add = button("Add to the library", self.accept, "main")
        self.readings, self.players = ReadingChoice(), QWidget()
        self._arrange()
        self.readings.chosen.connect(self._choose)
        self.which.activated.connect(self._show)
        self.kind.activated.connect(self._kind_chosen)
        self.headed.clicked.connect(lambda on: self._correct(partial(corrected, headed=on)))
        self.sheet.chosen.connect(lambda roles: self._correct(partial(corrected, roles=roles)))
        self.name.textEdited.connect(self._rename)
        self.dice.editingFinished.connect(self._take_dice)
        self.remarks.mend_wanted.connect(self._mend)
        self._start()

    def _arrange(self) -> None:
        for widget, name in ((self.name, "Name"), (self.dice, "Dice"), (self.text, "Pasted text")):
            widget.setAccessibleName(name)
        self.dice.setFixedWidth(theme.size() * 8)
        self.text.setTabChangesFocus(True)
        about = label("Check how it was read, and put right whatever is wrong.", wrap=True)
        buttons = button("Cancel", self.finished.emit), self.add
        band = row(label("Import", "title"), (about, 1), *buttons, margin=10, spacing=12)
        self._dice_label = label("Dice")
        top = row(self.kind, label("Name"), (self.name, 1), self._dice_label, self.dice)
        self.source = tabs(
            {
                "Columns": column((self.sheet, 1), row(self.headed, None, self.turn)),
                "Pasted text": column(
                    self.text, row(None, button("Read it again", lambda: self._reread()))
                ),
            }
        )
        right = column(self.verdict, (self.preview, 3), (self.remarks, 1))
        both = row((self.source, 1), (right, 1), spacing=14)
        page = column(self.readings, self.which, top, (both, 1), self.in_place, margin=12)
        page.insertWidget(0, self.players)
        self.setLayout(column(frame(band, "band"), (page, 1), spacing=0))
        self.source.setTabVisible(1, bool(self.text.toPlainText()))

    def offer_players(self, players: Mapping[str, str]) -> None:
        """A list can then go straight into the open game."""
        ways = {name: partial(self._join, key) for key, name in players.items()}
        buttons = [button(name, way, "main") for name, way in ways.items()]
        if len(ways) > MAX_BUTTONS:
            buttons = [button("Choose the player", lambda: None, "main")]
            buttons[0].setMenu(menu := QMenu(buttons[0]))
            for name, way in ways.items():
                menu.addAction(caption(name), way)
        if buttons:
            self.players.setLayout(row(label("Into the game, for", "heading"), *buttons, None))
        self._show_clashes()

    def _join(self, player: str) -> None:
        if self.text.document().isModified():
            self._reread()
        elif isinstance(ships := self.reading.items()[self._place], ShipList):
            self.joined.emit(ships, player)

    def _choose(self, reading: Reading) -> None:
        self.reading = self._as_read = reading
        self._list_finds()

    def _start(self) -> None:
        self.readings.offer(self.reading)
        self._list_finds()

    def _list_finds(self) -> None:
        self.which.clear()
        self.which.addItems([""] * len(self.reading.finds))
        self.which.setVisible(len(self.reading.finds) > 1)
        self._show()

    @property
    def _place(self) -> int:
        return self.which.currentIndex()

    @property
    def _find(self) -> Find | None:
        return self.reading.finds[self._place] if self.reading.finds else None

    def _faults(self, find: Find) -> list[Fault]:
        """Looked for once in each table, since hundreds may have been found."""
        if not isinstance(find.item, Table):
            return []
        if id(find.item) not in self._amiss:
            self._amiss[id(find.item)] = find.item, faults(find.item)
        return self._amiss[id(find.item)][1]

    def _warned(self, place: int) -> int:
        return len(self.reading.doubts(place)) + len(self._faults(self.reading.finds[place]))

    def _show(self) -> None:
        find = self._find
        item, guess = (find.item, find.guess) if find else (None, None)
        self._show_choices()
        self.name.setText(name_of(find) if find else "")
        self.name.setEnabled(bool(item))
        self.dice.setText(guess.dice if guess else "")
        self.dice.setPlaceholderText(item.dice if isinstance(item, Table) else "")
        for widget in (self.dice, self._dice_label):
            widget.setVisible(guess is not None and guess.kind == "table")
        # A list builder's list has no columns of its own to correct.
        gridded = bool(find and find.sheet and not find.sheet.unit_roles)
        self.source.setTabVisible(0, gridded)
        self.source.setVisible(gridded or self.source.isTabVisible(1))
        if find and find.sheet and guess:
            self.sheet.show_sheet(find.sheet, guess)
            self.headed.setChecked(guess.headed)
        self.preview.show_item(item, self._faults(find) if find else (), self.reading.bundle())
        self._show_remarks()

    def _show_choices(self) -> None:
        finds = self.reading.finds
        for place, find in enumerate(finds):
            state = (
                summary(find.item) if find.item else "cannot be read" if find.error else "left out"
            )
            warned = self._warned(place)
            state += f", {count(warned, 'warning')}" * bool(warned)
            self.which.setItemText(place, f"{place + 1} of {len(finds)}.  {name_of(find)}: {state}")
        self.kind.setVisible(bool(finds))
        if (shown := self._find) and shown.guess:
            fill_menu(self.kind, lambda: {str(k): v for k, v in KINDS.items()}, shown.guess.kind)
        elif shown and (item := self._as_read.finds[self._place].item):
            kinds = {"item": KIND_NAMES[type(item)].capitalize(), "nothing": KINDS["nothing"]}
            fill_menu(self.kind, lambda: kinds, "item" if shown.item else "nothing")
        self._show_clashes()

    def _show_clashes(self) -> None:
        items = self.reading.bundle().items()
        held = {kind: self._library.paths(kind) for kind in KIND_NAMES}
        clashes = [item.name for item in items if item.id in held[type(item)]]
        clashes *= not all(KNOWN in find.remarks.notes for find in self.reading.finds)
        is_list = self._find and isinstance(self._find.item, ShipList)
        self.players.setVisible(bool(is_list and self.players.layout()))
        named = listed(clashes) if len(clashes) < 3 else f"{len(clashes)} items of the same names"
        self.in_place.setText(caption(f"Take the place of the library's {named[:80]}"))
        self.in_place.setVisible(bool(clashes))
        self.add.setText(f"Add all {len(items)}" if len(items) > 1 else "Add to the library")
        self.add.setEnabled(bool(items))

    def _show_remarks(self, trouble: str = "") -> None:
        find = self._find
        if find is None:
            self.verdict.setText("Nothing was read")
            self.remarks.show_all([trouble or self._error], [], [])
            return
        item, errors = find.item, [trouble] * bool(trouble)
        errors += [f"It cannot be read this way: {find.error}"] * bool(find.error)
        self.verdict.setText(
            f"{KIND_NAMES[type(item)].capitalize()}: {summary(item)}" if item else "Nothing to add"
        )
        doubts = self.reading.doubts(self._place)
        # The readings at the top say as much.
        said = (READ_AS,) if self.readings.buttons else ()
        warnings = [*errors, *(each for each in doubts if not each.startswith(said))]
        others = [n for n in range(len(self.reading.finds)) if n != self._place and self._warned(n)]
        if others:
            numbers = listed(str(place + 1) for place in others[:10])
            warnings.append(f"There are warnings about no. {numbers} in the list at the top.")
        self.remarks.show_all(warnings, self._faults(find), self.reading.told(self._place))

    def _correct(self, change: Callable[[Find], Find]) -> bool:
        find, trouble = self._find, ""
        if find is None:
            return False
        try:
            with suppress(Cancelled):
                changed = apart(self, "Reading it again…", partial(change, find))
                self.reading = self.reading.corrected(self._place, changed)
        except BadInput as error:
            trouble = str(error)
        self._show()
        if trouble:
            self._show_remarks(trouble)
        return not trouble

    def _kind_chosen(self) -> None:
        kind, as_read = self.kind.currentData(), self._as_read.finds[self._place]
        guess, alone = as_read.guess, len(self.reading.finds) == 1
        if alone and guess and kind != "nothing" and "ships" in (kind, guess.kind):
            # A list's lines are parted in a way of their own.
            self._reread(kind)
        elif as_read.sheet:
            self._correct(partial(corrected, kind=kind))
        else:
            self._correct(lambda _: evolve(as_read, item=None) if kind == "nothing" else as_read)

    def _rename(self, name: str) -> None:
        if (find := self._find) and find.item:
            with suppress(BadInput):  # a name is empty while it is being retyped
                self.reading = self.reading.corrected(self._place, renamed(find, name))
                self._show_clashes()

    def _take_dice(self) -> bool:
        find, notation = self._find, self.dice.text().strip()
        if find and find.guess and notation != find.guess.dice:
            return self._correct(partial(corrected, dice=notation))
        return True

    def _mend(self, fault: Fault) -> None:
        def mended(find: Find) -> Find:
            assert fault.mend and isinstance(find.item, Table)
            table = fault.mend(find.item)
            if find.guess and table.dice != find.item.dice:
                return corrected(find, dice=table.dice)
            return evolve(find, item=table)

        self._correct(mended)

    def _reread(self, kind: Kind | None = None) -> None:
        if self.source.isTabVisible(1):
            self._read = partial(read_pasted, self.text.toPlainText())
        try:
            with suppress(Cancelled):
                self.reading = self._as_read = apart(self, "Reading…", partial(self._read, kind))
                self.text.document().setModified(False)
                self._start()
        except BadInput as error:
            self._show_choices()
            self._show_remarks(str(error))

    def accept(self) -> None:
        """Whatever has not been seen as it will be added is shown first."""
        if self.text.document().isModified():
            self._reread()
        elif self._take_dice():
            broken = [place for place, find in enumerate(self.reading.finds) if find.error]
            if broken:
                self.which.setCurrentIndex(broken[0])
                self._show()
                self._show_remarks("Put this one right, or leave it out.")
            elif (bundle := self.reading.bundle()).items():
                self.accepted.emit(bundle, self.in_place.isVisible() and self.in_place.isChecked())

    def say(self, text: str, look: str = "") -> None:
        self._show_remarks(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.name.hasFocus():
            self.accept()
        else:
            event.ignore()
