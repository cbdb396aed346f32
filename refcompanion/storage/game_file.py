"""A game's entries, its current state and its log. Opening one runs no rules."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any, Self

from refcompanion import files
from refcompanion.content import pictures
from refcompanion.engine.audience import PUBLIC, REFEREE_ONLY, Audience, Viewer
from refcompanion.engine.game import Entry, Game, Moment
from refcompanion.engine.log import LogLine
from refcompanion.engine.modules import Rulebook
from refcompanion.errors import BadInput
from refcompanion.serialization import ConversionCache, Value, from_plain, to_plain
from refcompanion.storage import backups, parts
from refcompanion.storage.checks import as_damage, damage_reported
from refcompanion.storage.database import Database, Statement
from refcompanion.storage.differences import difference, patched
from refcompanion.storage.format import is_sound, sealed, unsealed
from refcompanion.text import fold

SUFFIX = ".refgame"
_FIRST_PAGE, _PAGE = 10, 100  # lines; after an action only its own are wanted
# The set-up's lines and the lines about undoing belong to this entry, which is never undone.
_FOR_GOOD = 0


def unused_path(folder: Path, stem: str) -> Path:
    """Not a lost game's name either: the newcomer's backups would push out its only copies."""
    paths = (folder / f"{stem}{f' ({n})' if n > 1 else ''}{SUFFIX}" for n in count(1))
    return next(path for path in paths if not files.exists(path) and not backups.of(path))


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
    def create(cls, first: Entry, rulebook: Rulebook) -> Self:
        """In memory, until its database is moved to a file."""
        database, now = Database.new(), parts.of_game(first.game, ConversionCache())
        lines = [_insert_line(line, _FOR_GOOD) for line in first.lines]
        database.write([*_store_parts({}, now.plain), *lines])
        return cls(database, rulebook, now)

    @classmethod
    def open(cls, path: Path, rulebook: Rulebook, *, read_only: bool = False) -> Self:
        return cls.of(Database.open(path, read_only=read_only), rulebook)

    @classmethod
    def of(cls, database: Database, rulebook: Rulebook) -> Self:
        try:
            with damage_reported(database.path):
                rows = database.read("SELECT name, data, seal FROM parts ORDER BY rowid")
                plain = {name: unsealed(data, seal) for name, data, seal in rows}
                return cls(database, rulebook, _read(plain, rulebook, ConversionCache()))
        except BadInput:
            database.close()
            raise

    @property
    def game(self) -> Game:
        return self._now.game

    def record(self, entry: Entry) -> None:
        """Adds an entry at the cursor. What had been undone can no longer be redone."""
        moments, last = [], self._now
        for moment in entry.moments:
            then, last = last, parts.of_game(moment.game, last.cache)
            about = to_plain(moment.about, dict[str, Value])
            moments.append([moment.what, about, moment.lines, difference(then.plain, last.plain)])
        new, number = parts.of_game(entry.game, last.cache), self.cursor + 1
        data = {
            "verb": entry.verb,
            "answers": [to_plain(answer) for answer in entry.answers],
            "forward": difference(self._now.plain, new.plain),
            "backward": difference(new.plain, self._now.plain),
            **({"moments": moments} if moments else {}),
        }
        self._arrive(
            new,
            number,
            ("DELETE FROM entries WHERE number >= ?", [number]),
            ("DELETE FROM lines WHERE entry >= ?", [number]),
            ("INSERT INTO entries VALUES (?, ?, ?)", (number, *sealed(data))),
            *(_insert_line(line, number) for line in entry.lines),
        )
        self.last = number

    def undo(self) -> LogLine:
        return self._move("backward", self.cursor, self.cursor - 1, "Something was taken back.")

    def redo(self) -> LogLine:
        text = "What was taken back stands after all."
        return self._move("forward", self.cursor + 1, self.cursor + 1, text)

    def _move(self, way: str, number: int, cursor: int, text: str) -> LogLine:
        with damage_reported(self.database.path):
            plain = patched(self._now.plain, self._entry(number)[way])
            new = _read(plain, self._rulebook, self._now.cache)
        # Even a public line is for the referee alone now: it may have let a secret out by mistake.
        what = next((line.text for line in self.lines_of(number)), "a step with no result yet.")
        line = LogLine(new.game.turn, "undo", f"{text} It was: {what}", REFEREE_ONLY, stand_in=text)
        self._arrive(new, cursor, _insert_line(line, _FOR_GOOD))
        return line

    def _entry(self, number: int) -> Any:
        [row] = self.database.read("SELECT data, seal FROM entries WHERE number = ?", number)
        return unsealed(*row)

    def moments(self) -> Iterator[tuple[list[Moment], list[LogLine]]]:
        """Those of each entry in force, with its lines. The newest entry comes first."""
        before, cache = self._now.plain, ConversionCache()
        for number in range(self.cursor, 0, -1):
            found = []
            with damage_reported(self.database.path):
                entry = self._entry(number)
                plain = before = patched(before, entry["backward"])
                for what, about, lines, patch in entry.get("moments", ()):
                    plain = patched(plain, patch)
                    game = _read(plain, self._rulebook, cache).game
                    found.append(
                        Moment(what, from_plain(about, dict[str, Value], what), lines, game)
                    )
            yield found, self.lines_of(number) if found else []

    def _arrive(self, new: parts.Parts, cursor: int, *statements: Statement) -> None:
        head = ("UPDATE head SET cursor = ?", [cursor])
        self.database.write([*statements, *_store_parts(self._now.plain, new.plain), head])
        self._now, self.cursor = new, cursor

    def lines_of(self, number: int) -> list[LogLine]:
        rows = self.database.read(
            "SELECT data, seal FROM lines WHERE entry = ? ORDER BY id", number
        )
        return [self._line(*row) for row in rows]

    def lines(
        self, search: str, kind: str, player: str, before: int, subject: str = ""
    ) -> Iterator[tuple[int, LogLine]]:
        """The lines that could match for some viewer, newest first, read as they are needed."""
        key, most = subject and json.dumps(subject), _FIRST_PAGE
        while rows := self.database.read(
            # The + keeps SQLite from using the index on entry, which would sort the whole log.
            "SELECT id, data, seal FROM lines WHERE id < ? AND +entry <= ? AND instr(search, ?)"
            " AND ? IN ('', kind) AND instr(players, ?) AND instr(data, ?)"
            " ORDER BY id DESC LIMIT ?",
            *(before, self.cursor, fold(search), kind, player, key, most),
        ):
            most = _PAGE
            for before, data, seal in rows:
                yield before, self._line(data, seal)

    def entries_hidden_from(self, viewer: Viewer) -> int:
        """How many of those in force have lines, and none that `viewer` may read."""
        # A search of the text is many times quicker than reading each line. Quotes in a user's
        # own words are escaped, so they cannot match.
        rows = self.database.read(
            "SELECT audiences, count(*) FROM (SELECT json_group_array(json_extract(data,"
            " '$.audience')) AS audiences FROM lines WHERE entry IN (SELECT entry FROM lines"
            " WHERE entry BETWEEN 1 AND ? GROUP BY entry HAVING min(instr(data, ?)"
            " AND NOT instr(data, ?) AND json_valid(data))) GROUP BY entry) GROUP BY audiences",
            *(self.cursor, '"public":false', '"stand_in":'),
        )
        return sum(number for audiences, number in rows if not _knows_any(viewer, audiences))

    def _line(self, data: str, seal: int) -> LogLine:
        """One spoilt line is no reason to stop the game."""
        try:
            return _read_line(data, seal)
        except BadInput:
            return LogLine(self.game.turn, "correction", "This line of the log is damaged.", PUBLIC)

    def extra(self, name: str) -> Any:
        """Plain data kept with the game but outside its history. If spoilt, it is forgotten."""
        with damage_reported(self.database.path):
            rows = self.database.read("SELECT data, seal FROM extras WHERE name = ?", name)
            return unsealed(*rows[0]) if rows and is_sound(*rows[0]) else None

    def set_extra(self, name: str, data: object) -> None:
        self.database.write([("REPLACE INTO extras VALUES (?, ?, ?)", (name, *sealed(data)))])

    def picture(self, its_hash: str) -> bytes:
        """Nothing if the game has no sound copy."""
        with suppress(BadInput):
            return pictures.from_text(str(self.extra(f"picture:{its_hash}")), its_hash)
        return b""

    def keep_picture(self, picture: bytes) -> None:
        self.set_extra(f"picture:{pictures.hash_of(picture)}", pictures.as_text(picture))


def _read(plain: dict[str, Any], rulebook: Rulebook, cache: ConversionCache) -> parts.Parts:
    with as_damage():
        return parts.of_plain(plain, rulebook, cache)


def _knows_any(viewer: Viewer, audiences: str) -> bool:
    try:
        return any(viewer.knows(from_plain(a, Audience, "line")) for a in json.loads(audiences))
    except BadInput:
        return True  # everyone is told of a damaged line


@lru_cache(maxsize=256)  # an Undo shows the last page of the log again
def _read_line(data: str, seal: int) -> LogLine:
    with damage_reported(None):
        return from_plain(unsealed(data, seal), LogLine, "line")


def _store_parts(old: dict[str, Any], new: dict[str, Any]) -> Iterator[Statement]:
    # REPLACE would move the row, and the order of the parts is the order of the modules.
    upsert = (
        "INSERT INTO parts VALUES (?, ?, ?)"
        " ON CONFLICT (name) DO UPDATE SET data = excluded.data, seal = excluded.seal"
    )
    yield from (
        (upsert, (name, *sealed(part))) for name, part in new.items() if old.get(name) is not part
    )
    yield from (("DELETE FROM parts WHERE name = ?", [name]) for name in old if name not in new)


def _insert_line(line: LogLine, entry: int) -> Statement:
    data = {key: value for key, value in to_plain(line).items() if value or value == 0}
    return insert_plain_line(data, entry)


def insert_plain_line(data: dict[str, Any], entry: int) -> Statement:
    search = fold(f"{data.get('text', '')}\n{data.get('stand_in', '')}")
    row = (entry, data.get("kind", ""), " ".join(data.get("players", ())), search, *sealed(data))
    return "INSERT INTO lines VALUES (NULL, ?, ?, ?, ?, ?, ?)", row
