"""What the app remembers between runs. Damaged settings are ignored, and never stop it."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from refcompanion import files, folders
from refcompanion.errors import BadInput

T = TypeVar("T")
MAX_RECENT = 8


def _path() -> Path:
    return folders.settings() / "settings.json"


def _read() -> dict[str, Any]:
    with suppress(BadInput, ValueError, RecursionError):
        if isinstance(stored := json.loads(files.read_text(_path())), dict):
            return stored
    return {}


def get(key: str, default: T) -> T:
    """The stored value, if it is of the default's type."""
    value = _read().get(key)
    return value if isinstance(value, type(default)) else default


def put(key: str, value: object) -> None:
    stored = _read()
    if stored.get(key) != value:
        with suppress(BadInput):
            files.make_folder(_path().parent)
            files.write_text(_path(), json.dumps(stored | {key: value}, indent=1))


def get_bytes(key: str) -> bytes:
    """For a layout as Qt saves it."""
    with suppress(ValueError):
        return bytes.fromhex(get(key, ""))
    return b""


def put_bytes(key: str, value: bytes | bytearray | memoryview) -> None:
    put(key, value.hex())


def recent_games() -> list[Path]:
    """A game whose file has gone stays listed: its stick may be out, or a backup may have it."""
    names = get("recent", list[object]())
    return [Path(name) for name in names if isinstance(name, str) and name.isprintable()]


def note_recent(game: Path) -> None:
    games = dict.fromkeys([game.resolve(), *recent_games()])
    put("recent", [str(path) for path in games][:MAX_RECENT])
