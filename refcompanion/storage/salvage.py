"""Reads what is still sound out of a game file, and makes a new database of it."""

import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from refcompanion.classes import frozen
from refcompanion.engine.audience import REFEREE
from refcompanion.engine.modules import Rulebook
from refcompanion.engine.viewing import view_for
from refcompanion.errors import BadInput, Damage, TooNew
from refcompanion.storage import checks, format
from refcompanion.storage.database import MAX_BYTES, Database, Statement, journal_of
from refcompanion.storage.differences import patched
from refcompanion.storage.game_file import GameFile, insert_plain_line

MAX_GAP = 5_000  # unreadable rows in a run, before the rest of a table is given up
_PAGE_COUNT = slice(28, 32)  # in SQLite's header. With 0 there, it goes by the file's size
_FORMAT = slice(60, 64)

Row = tuple[Any, ...]


@frozen
class Remains:
    file: GameFile  # in memory
    revision: int
    actions: int  # that had been played, whether or not they can still be undone
    lines: int
    whole: bool  # every page and row was checked, and nothing is lost


def remains_of(path: Path, rulebook: Rulebook) -> Remains | None:
    """None if the game's present state cannot be read. A newer release's file is refused."""
    with suppress(OSError), TemporaryDirectory() as folder:
        if not path.is_file() or path.stat().st_size > MAX_BYTES:
            return None
        # Rolling back what a killed writer left half done changes the file, so a copy is read.
        copy = shutil.copyfile(path, Path(folder, "game"))
        with suppress(OSError):
            shutil.copyfile(journal_of(path), journal_of(copy))
        for _ in _attempts(copy):
            try:
                return _read(copy, path.name, rulebook)
            except TooNew:
                raise
            except (BadInput, *checks.FAULTS):
                pass
    return None


def _attempts(copy: Path) -> Iterator[None]:
    """The file as it is, and then with a new first page for each format that it may be of.

    That page says only where the tables begin, which is the same in every game.
    """
    yield
    with closing(Database.new()) as new:
        [(size,)] = new.read("PRAGMA page_size")
        page = bytearray(new.image()[:size])
    for version in range(format.current(), 0, -1):
        page[_PAGE_COUNT], page[_FORMAT] = bytes(4), version.to_bytes(4)
        with copy.open("rb+") as file:
            file.write(page)
        yield


def _read(copy: Path, name: str, rulebook: Rulebook) -> Remains:
    with closing(checks.connect(checks.address_of(copy))) as old:
        old.execute("PRAGMA writable_schema = ON")  # lets a file that was cut short be read
        found = format.version(old, name)
        format.check_layout(old)
        whole, parts = checks.is_whole(old), _parts(old)
        entries = {row[0]: row[1:] for row in _rows(old, "entries")}
        lines = _rows(old, "lines")
        extras = [row for row in _rows(old, "extras") if isinstance(row[0], str)]
        cursor, revision = _head(old, parts, entries)

    # Undo and Redo cannot step over a lost entry, so the history ends at a gap on either side.
    start = last = cursor
    while start > 0 and start in entries:
        start -= 1
    while last + 1 in entries:
        last += 1
    end = max([cursor, *entries])
    statements: list[Statement] = [
        ("UPDATE head SET cursor = ?, revision = ?", (cursor - start, revision)),
        *(("INSERT INTO parts VALUES (?, ?, ?)", row) for row in parts),
        *(("REPLACE INTO extras VALUES (?, ?, ?)", row) for row in extras),
    ]
    statements += [
        ("INSERT INTO entries VALUES (?, ?, ?)", (number - start, *entries[number]))
        for number in range(start + 1, last + 1)
    ]
    in_force = 0
    for _, entry, *_, data, seal in lines:
        # A line whose own entry's number is spoilt is kept for good.
        number = entry if isinstance(entry, int) and 0 <= entry <= end else 0
        if number <= last:
            plain = format.unsealed(data, seal)
            statements.append(insert_plain_line(plain, max(number - start, 0)))
            in_force += number <= cursor
    with ExitStack() as on_failure:
        database = on_failure.enter_context(closing(Database.of(statements, found)))
        if not database.cursor_fits():  # the line that told of an Undo is lost, so Redo goes too
            database.write(
                [
                    ("DELETE FROM entries WHERE number > ?", [cursor - start]),
                    ("DELETE FROM lines WHERE entry > ?", [cursor - start]),
                ]
            )
        file = GameFile.of(database, rulebook)
        view_for(file.game, REFEREE, rulebook)
        on_failure.pop_all()
    return Remains(file, revision, cursor, in_force, whole)


def _parts(old: sqlite3.Connection) -> list[Row]:
    """All of them, or it is another game. Their index knows how many there were."""
    rows = old.execute("SELECT * FROM parts NOT INDEXED").fetchall()
    indexed = []
    with suppress(*checks.FAULTS):
        indexed = old.execute("SELECT name FROM parts ORDER BY name").fetchall()
    if len(indexed) > len(rows):
        raise Damage("a part of it is missing")
    return rows


def _head(old: sqlite3.Connection, parts: list[Row], entries: dict[int, Row]) -> tuple[int, int]:
    """The cursor and the revision. Neither has a seal, so the history has to bear them out."""
    cursor = revision = None
    with suppress(*checks.FAULTS):
        [(cursor, revision)] = old.execute("SELECT cursor, revision FROM head")
    last = max(entries, default=0)
    if not isinstance(revision, int) or revision < len(entries):
        revision = len(entries)  # each took a write
    with suppress(*checks.FAULTS):
        if isinstance(cursor, int) and checks.cursor_fits(old):
            return cursor, revision
    state = {name: format.unsealed(data, seal) for name, data, seal in parts}

    def leads_here(number: int) -> bool:
        with suppress(*checks.FAULTS):
            entry = format.unsealed(*entries[number])
            return bool(patched(patched(state, entry["backward"]), entry["forward"]) == state)
        return False

    if isinstance(cursor, int) and last < cursor <= revision and _has_lines(old, cursor):
        return cursor, revision  # it is the last entries that are lost
    if leads_here(last):
        return last, revision
    if (
        isinstance(cursor, int)
        and 0 <= cursor <= revision
        and (cursor > last or leads_here(cursor))
    ):
        return cursor, revision
    return last + 1, revision  # just past a gap, so that nothing can be undone wrongly


def _has_lines(old: sqlite3.Connection, entry: int) -> bool:
    with suppress(*checks.FAULTS):
        return bool(old.execute("SELECT 1 FROM lines WHERE entry = ?", [entry]).fetchone())
    return False


def _rows(old: sqlite3.Connection, table: str) -> list[Row]:
    """Every row that is still sound."""
    rows: Iterable[Row]
    try:
        rows = _scan(old, table)
    except checks.FAULTS:
        rows = _step_through(old, table)
    return [row[1:] for row in rows if format.is_sound(*row[-2:])]


def _scan(old: sqlite3.Connection, table: str) -> list[Row]:
    """Goes by place, and so gets past a row whose own number is spoilt. Raises at a bad page."""

    def read(start: int, length: int) -> list[Row]:
        query = f"SELECT rowid, * FROM {table} NOT INDEXED LIMIT ? OFFSET ?"
        try:
            return old.execute(query, [length, start]).fetchall()
        except checks.FAULTS:
            if length == 1:
                return []
        half = length // 2
        return read(start, half) + read(start + half, length - half)

    # Reading no column, this fails only at a bad page.
    numbers = old.execute(f"SELECT rowid FROM {table} NOT INDEXED").fetchall()
    if len(numbers) - len(set(numbers)) > 1:
        raise Damage("a page is linked in twice")
    return read(0, len(numbers)) if numbers else []


def _step_through(old: sqlite3.Connection, table: str) -> Iterator[Row]:
    """Asks for each row by itself, and so gets past the pages that cannot be read."""
    query = f"SELECT rowid, * FROM {table} WHERE rowid >= ? ORDER BY rowid LIMIT 1"
    wanted, failures = 1, 0
    while failures < MAX_GAP:
        with suppress(*checks.FAULTS):
            if not (row := old.execute(query, [wanted]).fetchone()):
                return
            if row[0] == wanted:
                failures = 0
                yield row
        wanted, failures = wanted + 1, failures + 1
