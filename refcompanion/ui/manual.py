"""The manual and the list of keys, read with no network."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QUrl
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QTextBrowser, QWidget

from refcompanion import folders
from refcompanion.ui.widgets.basic import button, column, row

if TYPE_CHECKING:
    from refcompanion.ui.window import MainWindow

OTHER_KEYS = {
    "Any letter": "Type in the command bar",
    "Up, Down": "Choose among the suggestions, or recall an earlier line",
    "Tab": "Open the suggestion as a form",
    "1 to 9": "Answer a question",
    "Esc": "Close a form, or cover the secrets",
    "Ctrl+1 to Ctrl+9": "Go to a pane",
}


class Reader(QWidget):
    def __init__(self, title: str) -> None:
        super().__init__()
        self.setWindowTitle(title)
        self.pages = QTextBrowser()
        self.pages.setAccessibleName(title)
        self.pages.document().setDocumentMargin(18)
        self.box = column((self.pages, 1), margin=8)
        self.setLayout(self.box)
        self.resize(940, 680)


def open_manual(window: "MainWindow") -> None:
    def make() -> Reader:
        reader = Reader("refcompanion manual")
        pages = reader.pages
        reader.box.insertLayout(
            0, row(button("Contents", pages.home), button("Back", pages.backward), None)
        )
        pages.setSource(QUrl.fromLocalFile(folders.shipped("docs") / "index.md"))
        return reader

    window.tool("manual", make)


def open_keys(window: "MainWindow") -> None:
    def make() -> Reader:
        native = QKeySequence.SequenceFormat.NativeText
        keys = {
            action.shortcut().toString(native): title.removesuffix("…")
            for title, action in window.menus.actions.items()
            if not action.shortcut().isEmpty() and not title.startswith("Pane ")
        }
        lines = [f"| {key} | {does} |" for key, does in (OTHER_KEYS | keys).items()]
        reader = Reader("Keys")
        reader.pages.setMarkdown("\n".join(["| Key | Does |", "|---|---|", *lines]))
        reader.resize(700, 720)
        return reader

    window.tool("keys", make)
