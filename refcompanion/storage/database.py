"""A SQLite file with a twin in memory, so that the game outlives the disk it is on."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from refcompanion import files
from refcompanion.errors import BadInput, SaveFailed, Unreadable, cause
from refcompanion.storage import format
from refcompanion.storage.lock import Lock

MAX_BYTES = 1_000_000_000

Statement = tuple[str, Sequence[object]]

# SQLite's own words, such as "no such table: head", tell a referee nothing.
_SAVE_FAILURES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full, faulty or unplugged",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "its folder cannot be written to",
    sqlite3.SQLITE_BUSY: "another program is using the file",
    **dict.fromkeys(
        (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR),
        "the file has been damaged",
    ),
}


class Database:
    """Reads come from memory. A write reaches the disk first, or happens nowhere."""

    def __init__(self) -> None:
        self.path: Path | None = None
        self._memory = _connect(":memory:")
        self._disk: sqlite3.Connection | None = None
        self._lock: Lock | None = None
        self._inode = 0
        self._read_only = False

    @classmethod
    def new(cls) -> Self:
        database = cls()
        format.lay_out(database._memory)
        return database

    @classmethod
    def open(cls, path: Path, *, read_only: bool = False) -> Self:
        _check_is_database(path)
        database = cls()
        with ExitStack() as on_failure, damage_reported(path):
            on_failure.callback(database.close)
            database._attach(path, None if read_only else Lock(path))
            database._load(path)
            on_failure.pop_all()
        return database

    def _attach(self, path: Path, lock: Lock | None) -> None:
        self._detach()
        self.path, self._lock, self._read_only = path, lock, lock is None
        # Even a reader needs write access, to roll back what a killed writer left half done.
        self._disk = _connect(f"{path.resolve().as_uri()}?mode=rw")
        self._disk.execute("PRAGMA synchronous = FULL")
        self._disk.execute("PRAGMA fullfsync = ON")
        self._inode = path.stat().st_ino

    def _load(self, path: Path) -> None:
        assert self._disk
        found = format.version(self._disk, path.name)
        self._disk.backup(self._memory)
        if found < format.current():
            backup = path.with_name(f"{path.name}.format-{found}")
            if not self._read_only and not backup.exists():
                self.copy_to(backup)
            format.upgrade(self._memory, found)
            if not self._read_only:
                self._memory.backup(self._disk)
        format.check_layout(self._memory)
        if self.read("PRAGMA quick_check(1)") != [("ok",)]:
            raise sqlite3.DatabaseError("some of its pages are malformed")

    def image(self) -> bytes:
        """The whole game, as the bytes of a file."""
        return self._memory.serialize()

    def read(self, query: str, *values: object) -> list[Any]:
        with damage_reported(self.path):
            return self._memory.execute(query, values).fetchall()

    def write(self, statements: Sequence[Statement]) -> None:
        if self._read_only:
            raise SaveFailed("This game was opened only to be read.")
        [(revision,)] = self.read("SELECT revision FROM head")
        if self.path and self._disk:
            try:
                if self.path.stat().st_ino != self._inode:
                    raise sqlite3.OperationalError("the file has been replaced")
                _commit(self._disk, revision, statements)
            except (OSError, sqlite3.Error) as error:
                raise SaveFailed(f"Cannot save to {self.path}: {_why_not_saved(error)}.") from None
        _commit(self._memory, revision, statements)

    def copy_to(self, path: Path) -> None:
        """Writes the whole game to a file that does not yet exist."""
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            raise BadInput(f"{path} already exists, and a game never overwrites a file.") from None
        except OSError as error:
            raise BadInput(f"Cannot write {path}: {cause(error)}.") from None
        with ExitStack() as on_failure:
            on_failure.callback(path.unlink, missing_ok=True)
            with files.replacing(path) as draft:
                draft.write_bytes(self.image())
            on_failure.pop_all()

    def move_to(self, path: Path) -> None:
        """Writes the whole game to a new file, and saves there from now on."""
        self.copy_to(path)
        if self._lock:
            self._lock.release()
        self._attach(path, Lock(path))

    def _detach(self) -> None:
        if self._disk:
            self._disk.close()
        if self._lock:
            self._lock.release()
        self._disk = self._lock = None

    def close(self) -> None:
        self._detach()
        self._memory.close()


@contextmanager
def damage_reported(path: Path | None) -> Iterator[None]:
    """Turns whatever a malformed file causes into a message that names the file."""
    try:
        yield
    except (
        sqlite3.Error,
        LookupError,
        TypeError,
        ValueError,
        AttributeError,
        RecursionError,
    ) as error:
        name = path.name if path else "The game"
        if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_BUSY:
            raise BadInput(f"{name} is in use by another program.") from None
        mend = "Recover it in the window, or with: refcompanion recover GAME"
        raise Unreadable(f"{name} is damaged ({error}). {mend}", path) from None


@contextmanager
def as_damage() -> Iterator[None]:
    """Inside `damage_reported`, for checks whose own messages do not name the file."""
    try:
        yield
    except BadInput as error:
        raise ValueError(str(error).rstrip(".")) from None


def _why_not_saved(error: Exception) -> str:
    if isinstance(error, FileNotFoundError):
        return "the file has been moved or deleted, or its disk unplugged"
    # The low byte is the kind of failure, and the rest is detail.
    return _SAVE_FAILURES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF) or cause(error)


def _check_is_database(path: Path) -> None:
    try:
        if path.exists() and not path.is_file():
            raise BadInput(f"{path} is not a file.")
        if path.stat().st_size > MAX_BYTES:
            raise BadInput(f"{path.name} is too large: the limit for a game is 1 GB.")
        with path.open("rb") as file:
            if file.read(16) != b"SQLite format 3\0":
                raise Unreadable(f"{path.name} is not a refcompanion game, or is damaged.", path)
    except OSError as error:
        raise Unreadable(f"Cannot open {path}: {cause(error)}.", path) from None


def _connect(address: str) -> sqlite3.Connection:
    connection = sqlite3.connect(address, uri=True, timeout=2, isolation_level=None)
    connection.execute("PRAGMA trusted_schema = OFF")
    return connection


def _commit(database: sqlite3.Connection, revision: int, statements: Sequence[Statement]) -> None:
    database.execute("BEGIN IMMEDIATE")
    try:
        bump = "UPDATE head SET revision = revision + 1 WHERE revision = ?"
        if not database.execute(bump, [revision]).rowcount:
            raise sqlite3.OperationalError("another program has changed the file")
        for statement in statements:
            database.execute(*statement)
        database.execute("COMMIT")
    except BaseException:
        with suppress(sqlite3.Error):
            database.execute("ROLLBACK")
        raise
