"""Makes a sound game from what is left of a damaged one, or from its newest backup."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from refcompanion import files, folders
from refcompanion.engine.modules import Rulebook
from refcompanion.errors import BadInput
from refcompanion.storage import backups, format
from refcompanion.storage.database import Database, Statement
from refcompanion.storage.game_file import GameFile, unused_path
from refcompanion.storage.lock import Lock
from refcompanion.text import count

MAX_GAP = 5_000  # unreadable rows in a run, before the rest of a table is given up


def recover(path: Path, rulebook: Rulebook) -> tuple[Path, str]:
    """The new file and a report. The damaged file is not changed."""
    Lock(path).release()
    # A backup comes first, so that it wins a tie: it is whole.
    found = [*_backup(path, rulebook), *_salvage(path, rulebook)]
    if not found:
        raise BadInput(
            f"Nothing of {path.name} can be read, and this computer has no backup of it."
        )
    file, report = max(found, key=lambda each: each[0].database.read("SELECT revision FROM head"))
    try:
        return _save(file, path, f"It is at turn {file.game.turn}, {report}")
    finally:
        for each, _ in found:
            each.database.close()


def _save(file: GameFile, damaged: Path, report: str) -> tuple[Path, str]:
    def write(folder: Path) -> tuple[Path, str]:
        target = unused_path(folder, f"{damaged.stem} (recovered)")
        file.database.copy_to(target)
        return target, f"Recovered to {target}. {report}"

    with suppress(BadInput):
        return write(damaged.parent)
    return write(files.make_folder(folders.games()))


def _backup(path: Path, rulebook: Rulebook) -> Iterator[tuple[GameFile, str]]:
    for backup in backups.of(path):
        with suppress(BadInput):
            file = GameFile.open(backup, rulebook, read_only=True)
            made = datetime.fromtimestamp(backup.stat().st_mtime)
            yield (
                file,
                (
                    f"after {count(file.cursor, 'action')}, from the backup of "
                    f"{made:%d %B at %H:%M}, with its whole log and Undo. "
                    "Anything played after that time is not in it."
                ),
            )
            return


def _salvage(path: Path, rulebook: Rulebook) -> Iterator[tuple[GameFile, str]]:
    database = Database.new()
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as old:
            old.execute("PRAGMA writable_schema = ON")  # lets a file that was cut short be read
            if format.version(old, path.name) != format.current():
                raise sqlite3.DatabaseError("an earlier format")
            format.check_layout(old)
            statements, report = _remains(old)
        database.write(statements)
        yield GameFile.of(database, rulebook), report
    except (sqlite3.Error, BadInput, ValueError, TypeError):
        database.close()


def _remains(old: sqlite3.Connection) -> tuple[list[Statement], str]:
    [(cursor, revision)] = old.execute("SELECT cursor, revision FROM head")
    parts = old.execute("SELECT * FROM parts ORDER BY rowid").fetchall()
    entries = {row[0]: row for row in _rows(old, "entries")}
    lines = [row for row in _rows(old, "lines") if row[1] <= cursor]
    # Undo cannot step over a lost entry, so the history begins again after the last gap.
    lost = next((number for number in range(cursor, 0, -1) if number not in entries), 0)
    kept = [(number - lost, *entries[number][1:]) for number in range(lost + 1, cursor + 1)]
    statements: list[Statement] = [
        ("UPDATE head SET cursor = ?, revision = ?", (len(kept), revision))
    ]
    statements += [("INSERT INTO parts VALUES (?, ?, ?)", row) for row in parts]
    statements += [("INSERT INTO entries VALUES (?, ?, ?)", row) for row in kept]
    statements += [
        ("INSERT INTO lines VALUES (?, ?, ?, ?, ?, ?, ?)", (key, max(entry - lost, 0), *rest))
        for key, entry, *rest in lines
    ]
    statements += [("REPLACE INTO extras VALUES (?, ?, ?)", row) for row in _rows(old, "extras")]
    return statements, (
        f"exactly as it stood after its last action, number {cursor:,}. The log has the "
        f"{count(len(lines), 'line')} that could be read, "
        f"and Undo goes back {count(len(kept), 'action')}."
    )


def _rows(old: sqlite3.Connection, table: str) -> Iterator[tuple[Any, ...]]:
    """Every row that is still sound, stepping over the pages that cannot."""
    after, failures = 0, 0
    while failures < MAX_GAP:
        try:
            query = f"SELECT rowid, * FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT 1"
            row = old.execute(query, [after]).fetchone()
        except (sqlite3.Error, UnicodeError):
            after, failures = after + 1, failures + 1
            continue
        if row is None or row[0] <= after:
            return
        after, failures = row[0], 0
        if format.is_sound(*row[-2:]):
            yield row[1:]
