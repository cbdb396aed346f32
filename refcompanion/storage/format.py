"""The layout of a game file, and how an older one is brought up to date."""

import json
import sqlite3
import zlib
from collections.abc import Callable
from typing import Any

from refcompanion.errors import BadInput, Damage, TooNew

APPLICATION_ID = int.from_bytes(b"RefC")
_MAX_FORMAT = 255  # any more is damage, and no newer release


def _to_format_2(database: sqlite3.Connection) -> None:
    from refcompanion.storage.upgrades import to_format_2

    to_format_2(database)


# UPGRADES[0] takes format 1 to format 2, and so on.
UPGRADES: list[Callable[[sqlite3.Connection], None]] = [_to_format_2]

_SEALED = "data TEXT NOT NULL, seal INTEGER NOT NULL"
SCHEMA = (
    "CREATE TABLE head (cursor INTEGER NOT NULL, revision INTEGER NOT NULL)",
    f"CREATE TABLE parts (name TEXT PRIMARY KEY, {_SEALED})",
    f"CREATE TABLE entries (number INTEGER PRIMARY KEY, {_SEALED})",
    "CREATE TABLE lines (id INTEGER PRIMARY KEY, entry INTEGER NOT NULL, kind TEXT NOT NULL,"
    f" players TEXT NOT NULL, search TEXT NOT NULL, {_SEALED})",
    "CREATE INDEX lines_by_entry ON lines (entry)",
    f"CREATE TABLE extras (name TEXT PRIMARY KEY, {_SEALED})",
)


def sealed(data: object) -> tuple[str, int]:
    """A row's last two columns. SQLite would not notice a changed digit, and the seal does."""
    text = json.dumps(data, separators=(",", ":"), check_circular=False)
    return text, _seal(text)


def is_sound(text: Any, seal: Any) -> bool:
    return isinstance(text, str) and _seal(text) == seal


def unsealed(text: str, seal: int) -> Any:
    if not is_sound(text, seal):
        raise Damage("a record has changed since it was saved")
    return json.loads(text)


def _seal(text: str) -> int:
    return zlib.crc32(text.encode())


def current() -> int:
    return 1 + len(UPGRADES)


def lay_out(database: sqlite3.Connection) -> None:
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    database.execute(f"PRAGMA user_version = {current()}")
    for statement in SCHEMA:
        database.execute(statement)
    database.execute("INSERT INTO head VALUES (0, 0)")


def version(database: sqlite3.Connection, name: str) -> int:
    """The file's format, if it is one that this release can read."""
    if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise BadInput(f"{name} is not a refcompanion game.")
    found: int = database.execute("PRAGMA user_version").fetchone()[0]
    if not 1 <= found <= _MAX_FORMAT:
        raise Damage("it has no format number")
    if found > current():
        raise TooNew(
            f"{name} was saved by a newer release of refcompanion (format {found}; "
            f"this one reads up to {current()}). Update refcompanion to open it."
        )
    return found


def upgrade(database: sqlite3.Connection, found: int) -> None:
    for step in UPGRADES[found - 1 :]:
        step(database)
    database.execute(f"PRAGMA user_version = {current()}")


def check_layout(database: sqlite3.Connection) -> None:
    """A file may come from anyone, and a trigger or a view in it would be code that runs."""
    found = database.execute("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL").fetchall()
    if {sql for (sql,) in found} != set(SCHEMA):
        raise Damage("its tables are not a game's")
