"""Long work with the window alive: a bar and a Cancel button, if it takes more than a moment."""

import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from typing import TypeVar

from PySide6.QtCore import QEventLoop, Qt
from PySide6.QtWidgets import QApplication, QDialog, QProgressBar, QWidget

from refcompanion.progress import PATIENCE, Cancelled, watching
from refcompanion.ui.widgets.basic import button, column, discard, label, row

T = TypeVar("T")
_GLANCE = 0.02  # seconds between the window's turns
Events = QEventLoop.ProcessEventsFlag


class ProgressBox(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("refcompanion")
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self.bar = QProgressBar(maximum=0, textVisible=False)
        self.bar.setMinimumWidth(360)
        self.bar.setAccessibleName(title)
        cancel = row(None, button("Cancel", self.reject))
        self.setLayout(column(label(title, wrap=True), self.bar, cancel, margin=16, spacing=12))
        self._started = self._glanced = time.monotonic()
        self._share: float | None = None
        self._cancelled = False

    def reject(self) -> None:
        self._cancelled = True

    def dismiss(self) -> None:
        """Hands the keyboard back, which not every platform does by itself."""
        had_keyboard = self.isActiveWindow()
        discard(self)
        if had_keyboard and (parent := self.parentWidget()):
            parent.activateWindow()

    def note(self, done: int, total: int) -> None:
        """Safe in any thread."""
        self._share = done / total
        if self._cancelled:
            raise Cancelled

    def note_and_glance(self, done: int, total: int) -> None:
        self.note(done, total)
        if time.monotonic() - self._glanced > _GLANCE:
            self.glance()

    def glance(self) -> None:
        """Gives the window a turn. Keys and clicks wait until the box is there to take them."""
        if time.monotonic() - self._started >= PATIENCE:
            self.show()
        if self._share is not None:
            self.bar.setMaximum(1000)
            self.bar.setValue(round(self._share * 1000))
        QApplication.processEvents(
            Events.AllEvents if self.isVisible() else Events.ExcludeUserInputEvents
        )
        self._glanced = time.monotonic()
        if self._cancelled:
            raise Cancelled


def patiently(parent: QWidget, title: str, work: Callable[[], T]) -> T:
    """Runs `work` here. Its long loops must be `watched`. Raises Cancelled if the user gives up."""
    box = ProgressBox(parent, title)
    try:
        with watching(box.note_and_glance):
            return work()
    finally:
        box.dismiss()


def apart(parent: QWidget, title: str, work: Callable[[], T]) -> T:
    """The same in a thread, for work that uses no Qt and changes nothing. It need not be
    `watched`: once cancelled it is left to end by itself."""
    box = ProgressBox(parent, title)
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            with watching(box.note):
                outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    Thread(target=run, daemon=True).start()
    try:
        while not wait([outcome], _GLANCE).done:
            box.glance()
        return outcome.result()
    finally:
        box.dismiss()
