"""A game's entries, its current state and its log. Opening one runs no rules."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

from refcompanion.engine.audience import PUBLIC
from refcompanion.engine.game import Entry, Game
from refcompanion.engine.log import Line
from refcompanion.engine.modules import Rulebook
from refcompanion.errors import BadInput
from refcompanion.plain import from_plain, to_plain
from refcompanion.storage import parts
from refcompanion.storage.database import Database, Statement, damage_reported
from refcompanion.storage.differences import difference, patched
from refcompanion.text import fold

SUFFIX = ".refgame"
_PAGE = 100
# The set-up's lines and the lines about undoing belong to this entry, which is never undone.
_FOR_GOOD = 0


class GameFile:
    def __init__(self, database: Database, rulebook: Rulebook, now: parts.Parts) -> None:
        self.database = database
        self._rulebook = rulebook
        self._now = now
        [(cursor, last)] = database.read(
            "SELECT cursor, (SELECT coalesce(max(number), 0) FROM entries) FROM head"
        )
        self.cursor: int = int(cursor)
        self.last: int = last

    @classmethod
    def create(cls, first: Entry, rulebook: Rulebook, path: Path | None) -> Self:
        database, now = Database.new(), parts.of_game(first.game)
        lines = [_insert_line(line, _FOR_GOOD) for line in first.lines]
        database.write([*_store_parts({}, now.plain), *lines])
        if path:
            database.move_to(path)
        return cls(database, rulebook, now)

    @classmethod
    def open(cls, path: Path, rulebook: Rulebook, *, read_only: bool = False) -> Self:
        return cls.of(Database.open(path, read_only=read_only), rulebook)

    @classmethod
    def of(cls, database: Database, rulebook: Rulebook) -> Self:
        try:
            with damage_reported(database.path):
                rows = database.read("SELECT name, data FROM parts ORDER BY rowid")
                plain = {name: json.loads(data) for name, data in rows}
                return cls(database, rulebook, _read(plain, rulebook, None))
        except BadInput:
            database.close()
            raise

    @property
    def game(self) -> Game:
        return self._now.game

    def record(self, entry: Entry) -> None:
        """Adds an entry at the cursor. What had been undone can no longer be redone."""
        new, number = self._now.after(entry.game), self.cursor + 1
        answers = [to_plain(answer) for answer in entry.answers]
        patches = difference(self._now.plain, new.plain), difference(new.plain, self._now.plain)
        row = (number, entry.verb, _json(answers), *map(_json, patches))
        self._arrive(
            new,
            number,
            ("DELETE FROM entries WHERE number >= ?", [number]),
            ("DELETE FROM lines WHERE entry >= ?", [number]),
            ("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", row),
            *(_insert_line(line, number) for line in entry.lines),
        )
        self.last = number

    def undo(self) -> Line:
        return self._move("backward", self.cursor, self.cursor - 1, "Something was taken back.")

    def redo(self) -> Line:
        text = "What was taken back stands after all."
        return self._move("forward", self.cursor + 1, self.cursor + 1, text)

    def _move(self, way: str, number: int, cursor: int, text: str) -> Line:
        with damage_reported(self.database.path):
            [(patch,)] = self.database.read(f"SELECT {way} FROM entries WHERE number = ?", number)
            new = _read(patched(self._now.plain, json.loads(patch)), self._rulebook, self._now)
        line = Line(new.game.turn, "undo", text, PUBLIC)
        self._arrive(new, cursor, _insert_line(line, _FOR_GOOD))
        return line

    def _arrive(self, new: parts.Parts, cursor: int, *statements: Statement) -> None:
        head = ("UPDATE head SET cursor = ?", [cursor])
        self.database.write([*statements, *_store_parts(self._now.plain, new.plain), head])
        self._now, self.cursor = new, cursor

    def lines_of(self, number: int) -> list[Line]:
        rows = self.database.read("SELECT data FROM lines WHERE entry = ? ORDER BY id", number)
        return [self._line(data) for (data,) in rows]

    def lines(self, search: str, kind: str, player: str, before: int) -> Iterator[tuple[int, Line]]:
        """The lines that could match for some viewer, newest first, read as they are needed."""
        while rows := self.database.read(
            # The + keeps SQLite from using the index on entry, which would sort the whole log.
            "SELECT id, data FROM lines WHERE id < ? AND +entry <= ? AND instr(search, ?)"
            " AND ? IN ('', kind) AND instr(players, ?) ORDER BY id DESC LIMIT ?",
            *(before, self.cursor, fold(search), kind, player, _PAGE),
        ):
            for before, data in rows:
                yield before, self._line(data)

    def _line(self, data: str) -> Line:
        with damage_reported(self.database.path):
            return from_plain(json.loads(data), Line, "A line of the game's log")

    def extra(self, name: str) -> Any:
        """Plain data kept with the game but outside its history, such as phones' links."""
        with damage_reported(self.database.path):
            rows = self.database.read("SELECT data FROM extras WHERE name = ?", name)
            return json.loads(rows[0][0]) if rows else None

    def set_extra(self, name: str, data: object) -> None:
        self.database.write([("REPLACE INTO extras VALUES (?, ?)", (name, _json(data)))])


def _read(plain: dict[str, Any], rulebook: Rulebook, near: parts.Parts | None) -> parts.Parts:
    try:
        return parts.of_plain(plain, rulebook, near)
    except BadInput as error:
        raise ValueError(str(error).rstrip(".")) from None


def _json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


def _store_parts(old: dict[str, Any], new: dict[str, Any]) -> Iterator[Statement]:
    upsert = "INSERT INTO parts VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET data = excluded.data"
    yield from (
        (upsert, (name, _json(part))) for name, part in new.items() if old.get(name) is not part
    )
    yield from (("DELETE FROM parts WHERE name = ?", [name]) for name in old if name not in new)


def _insert_line(line: Line, entry: int) -> Statement:
    data = {key: value for key, value in to_plain(line).items() if value or value == 0}
    search = fold(f"{line.text}\n{line.stand_in}")
    row = (entry, line.kind, " ".join(line.players), search, _json(data))
    return "INSERT INTO lines VALUES (NULL, ?, ?, ?, ?, ?)", row
