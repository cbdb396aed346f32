"""The box or the menu in which one cell of a grid is changed."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QAbstractItemModel, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from refcompanion.ui.library.lines import Choices
from refcompanion.ui.widgets.lists import Index

if TYPE_CHECKING:
    from refcompanion.ui.library.grid_view import GridView


def offer(menu: QComboBox, choices: Choices, value: str) -> None:
    """Fills a menu. A value that is not on offer is kept, and shown as it stands."""
    labels = dict(choices())
    labels.setdefault(value, value)
    menu.clear()
    for key, text in labels.items():
        menu.addItem(text, key)
    menu.setCurrentIndex(menu.findData(value))


class _Box(QLineEdit):
    def __init__(self, text: str, view: "GridView") -> None:
        super().__init__(text, view.viewport())
        self._view = view
        self.setStyleSheet("border-radius: 0; padding: 0 2px")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.matches(QKeySequence.StandardKey.Paste):
            super().keyPressEvent(event)
        elif "\t" in (text := QApplication.clipboard().text().strip()):
            self._view.finish_typing()
            event.ignore()  # several cells, which the grid takes
        else:
            self.insert(" ".join(text.split()))


class Cells(QStyledItemDelegate):
    def __init__(self, view: "GridView") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return super().sizeHint(option, index) + QSize(0, 8)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        value = index.data(Qt.ItemDataRole.EditRole)
        choices = self._view.grid.columns[index.column()].choices
        if choices is None:
            return _Box(value, self._view)
        menu = QComboBox(parent)
        offer(menu, choices, value)
        menu.activated.connect(lambda: self.commitData.emit(menu))
        return menu

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """An editor is made with its value, so fresh odds cannot wipe what is being typed."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, QComboBox | QLineEdit)
        value = editor.currentData() if isinstance(editor, QComboBox) else editor.text()
        if value != index.data(Qt.ItemDataRole.EditRole):
            model.setData(index, value)
