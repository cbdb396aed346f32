"""The main window: which page is showing, and which game is open."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget, QWidget

from refcompanion.content.library import Library
from refcompanion.content.scenarios import Scenario
from refcompanion.errors import BadInput, Unreadable
from refcompanion.progress import Cancelled
from refcompanion.session import SUFFIX, Session
from refcompanion.ui import saving, settings, theme
from refcompanion.ui.commands import Menus
from refcompanion.ui.controller import Controller
from refcompanion.ui.game_page import GamePage
from refcompanion.ui.menu_item import lazily
from refcompanion.ui.widgets.basic import button, column, discard, frame, label, restyle, row
from refcompanion.ui.widgets.lists import PaintedList

if TYPE_CHECKING:
    from refcompanion.ui.setup.page import SetupPage

LAYOUT_ROUNDS = 3


class MainWindow(QMainWindow):
    game_closing = Signal()  # whatever holds the controller must let go of it

    def __init__(self) -> None:
        super().__init__()
        theme.apply()
        self.controller: Controller | None = None
        self._game_page: GamePage | None = None
        self._setup_page: SetupPage | None = None
        self._tools: dict[str, QWidget] = {}
        self._put_away: list[QWidget] = []
        self.pages = QStackedWidget()
        self.error = label(look="error", wrap=True)
        close = button("Dismiss", lambda: self.show_error(""))
        self._unreadable: Path | None = None
        self._recover = button(
            "Try to recover it", lambda: self.attempt(self._recover_game), "main"
        )
        self._alarm = frame(row((self.error, 1), self._recover, close, margin=8), "alarm")
        self.setCentralWidget(frame(column(self._alarm, (self.pages, 1), spacing=0)))
        self._alarm.hide()
        self.menus = Menus(self)
        self.setAcceptDrops(True)
        self.setWindowTitle("refcompanion")
        if not self.restoreGeometry(settings.get_bytes("window")):
            self.resize(1366, 730)

    @property
    def page(self) -> GamePage:
        assert self._game_page
        return self._game_page

    # Errors

    def show_error(self, text: str) -> None:
        self._tell(text, bad=True)

    def _tell(self, text: str, *, bad: bool) -> None:
        self.error.setText(text)
        restyle(self.error, "look", "error" if bad else "")
        restyle(self._alarm, "look", "alarm" if bad else "asking")
        self._recover.hide()
        self._alarm.setVisible(bool(text))

    def attempt(self, work: Callable[[], object]) -> None:
        try:
            work()
        except Cancelled:
            pass
        except BadInput as error:
            self.show_error(str(error))
            if isinstance(error, Unreadable) and error.path:
                self._unreadable = error.path
                self._recover.show()

    def _recover_game(self) -> None:
        if self._unreadable:
            path, report = Session.recover(self._unreadable)
            self.open_game(path)
            self._tell(report, bad=False)

    # Pages

    def _show_page(self, page: QWidget) -> None:
        self._close_game()
        self.show_error("")
        while old := self.pages.widget(0):
            self.pages.removeWidget(old)
            discard(old)
        self._setup_page = None
        self.pages.addWidget(page)
        self.menus.allow(in_game=isinstance(page, GamePage))

    def _check_page_may_go(self) -> None:
        if self._setup_page:
            self._setup_page.check_nothing_entered()

    def show_start(self) -> None:
        from refcompanion.ui.start_page import StartPage

        self._show_page(page := StartPage())
        page.game_chosen.connect(lambda path: self.attempt(lambda: self.open_game(path)))
        page.scenario_chosen.connect(lambda key: self.attempt(lambda: self.start_sample(key)))
        page.command_chosen.connect(lambda title: self.menus.actions[title].trigger())
        page.take_focus()

    def set_up(self) -> None:
        from refcompanion.ui.setup.page import SetupPage

        if self._setup_page:
            return
        self._show_page(page := SetupPage())
        self._setup_page = page
        page.cancelled.connect(self.show_start)
        page.finished.connect(lambda *given: self.attempt(lambda: self.start_game(*given)))

    def take_over(self, widget: QWidget) -> None:
        """Shows `widget` alone, with no menu, key or other window that leads round it."""
        self.show_error("")
        self._put_away = [tool for tool in self._tools.values() if tool.isVisible()]
        for tool in self._put_away:
            tool.hide()
        self.menus.allow(in_game=False, at_all=False)
        self.setAcceptDrops(False)
        self.pages.setCurrentIndex(self.pages.addWidget(widget))

    def give_back(self, widget: QWidget) -> None:
        self.pages.removeWidget(widget)
        discard(widget)
        self.menus.allow(in_game=self.controller is not None)
        self.setAcceptDrops(True)
        for tool in self._put_away:
            tool.show()
        if self._game_page:
            self._game_page.take_focus()

    def tool(self, name: str, make: Callable[[], QWidget]) -> QWidget:
        """Shows a window of its own, such as a calculator. It is closed along with the game."""
        if name in self._tools and self._tools[name].isHidden():
            self._tools.pop(name).deleteLater()
        if name not in self._tools:
            self._tools[name] = make()
            self._tools[name].setParent(self, Qt.WindowType.Window)
        self._tools[name].show()
        self._tools[name].activateWindow()
        return self._tools[name]

    # Games

    def start_sample(self, key: str) -> None:
        self._check_page_may_go()
        self.start_game(*Library().scenario(key))

    def start_game(self, scenario: Scenario, library: Library | None = None) -> None:
        self.play(Session.new(scenario, saving.new_game_path(scenario.name), None, library))
        lazily("tips", "show_tips_once")(self)

    def choose_game(self) -> None:
        if path := saving.choose_game(self):
            self.open_game(path)

    def open_game(self, path: Path) -> None:
        self._check_page_may_go()
        current = self.controller.session.path if self.controller else None
        if current is None or current.resolve() != path.resolve():
            self.play(Session.open(path))

    def play(self, session: Session) -> None:
        controller = Controller(session)
        page = GamePage(controller, self.menus.actions["Print…"].trigger, self.pages)
        self._show_page(page)
        controller.setParent(page)
        self.controller, self._game_page = controller, page
        controller.moved.connect(self._note_file)
        controller.display_wanted.connect(self.menus.actions["Table display"].trigger)
        self._note_file()
        page.take_focus()

    def _note_file(self) -> None:
        controller = self.page.controller
        path = controller.session.path
        self.setWindowTitle(f"{path.stem if path else controller.view.title} - refcompanion")
        if path:
            settings.note_recent(path)

    def _close_game(self) -> None:
        if self.controller is None:
            return
        self.game_closing.emit()
        self.page.remember_layout()
        for name, tool in list(self._tools.items()):
            # A tool may refuse to close, as an editor does over unsaved work.
            if tool.close():
                self._tools.pop(name).deleteLater()
        self._put_away = []
        self.controller.close()
        self.controller = self._game_page = None
        self.setWindowTitle("refcompanion")

    # Qt's events

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.UpdateRequest:
            self._settle()
        return super().event(event)

    def _settle(self) -> None:
        """Qt would paint after each round of layout, and show the rounds as a flicker."""
        for _ in range(LAYOUT_ROUNDS):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        for each in self.findChildren(PaintedList):
            if each.isVisible():
                each.executeDelayedItemsLayout()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange:
            self.menus.claim_keys()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        self.attempt(lambda: self._quit(event))

    def _quit(self, event: QCloseEvent) -> None:
        self._check_page_may_go()
        if all(tool.close() for tool in self._tools.values()):
            event.accept()
            settings.put_bytes("window", self.saveGeometry().data())
            self._show_page(QWidget())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        if any(url.isLocalFile() for url in data.urls()) or "\n" in data.text().strip():
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)  # a move would have the source delete it
        event.accept()
        data = event.mimeData()
        if paths := [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]:
            self.open_file(paths[0])
        else:
            self._import_text(data.text())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        pasting = self.controller and event.matches(QKeySequence.StandardKey.Paste)
        if pasting and "\n" in (text := QApplication.clipboard().text()).strip():
            self._import_text(text)
        else:
            super().keyPressEvent(event)

    def _import_text(self, text: str) -> None:
        from refcompanion.ui.library.window import import_text

        self.attempt(lambda: import_text(self, text))

    def open_file(self, path: Path) -> None:
        """A game is opened, and anything else is offered to the library."""
        if path.suffix.lower() == SUFFIX:
            self.attempt(lambda: self.open_game(path))
        else:
            from refcompanion.ui.library.window import import_file

            self.attempt(lambda: import_file(self, path))
