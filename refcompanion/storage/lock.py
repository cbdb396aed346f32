"""Keeps two copies of the app from playing one game."""

import sqlite3
import tempfile
from contextlib import suppress
from pathlib import Path

from refcompanion.errors import BadInput
from refcompanion.storage.backups import key


class Lock:
    """An empty database held open: SQLite's locks work everywhere, and die with their process.

    It lies in the temporary folder, so that the game stays readable and has no file beside it.
    """

    def __init__(self, game: Path) -> None:
        self._path = Path(tempfile.gettempdir()) / f"refcompanion-{key(game)}.lock"
        self._held: sqlite3.Connection | None = None
        try:
            self._held = sqlite3.connect(self._path, timeout=0, isolation_level=None)
            self._held.execute("PRAGMA journal_mode = OFF")
            self._held.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if self._held:
                self._held.close()
                self._held = None
            # Any other failure leaves the guard to the revision check made with each write.
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise BadInput(
                    f"{game.name} is already open in another window or program. "
                    "Close it there first."
                ) from None

    def release(self) -> None:
        if self._held:
            self._held.close()
            self._held = None
            with suppress(OSError):
                self._path.unlink()
