"""Rolling copies of each game, kept in the data folder and so off the stick that it may be on."""

import hashlib
import time
from contextlib import suppress
from pathlib import Path
from threading import Thread

from refcompanion import files, folders
from refcompanion.errors import BadInput

KEPT = 5


def key(game: Path) -> str:
    """Made from the path, since a damaged file cannot be asked which game it is."""
    return hashlib.sha256(bytes(game.resolve())).hexdigest()[:32]


def _folder(game: Path) -> Path:
    return folders.data() / "backups" / key(game)


def of(game: Path) -> list[Path]:
    """Newest first."""
    return _listed(_folder(game))


def is_behind(game: Path) -> bool:
    """Whether the game has no backup made since it was last written, here or elsewhere."""
    with suppress(OSError, IndexError):
        return of(game)[0].stat().st_mtime_ns < game.stat().st_mtime_ns
    return True


def _listed(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.refgame"), reverse=True)


def keep(game: Path, image: bytes) -> Thread:
    thread = Thread(target=_write, args=(_folder(game) / f"{time.time_ns():020}.refgame", image))
    thread.start()
    return thread


def _write(path: Path, image: bytes) -> None:
    # The game itself is saved, so a backup that fails is no reason to interrupt play.
    with suppress(BadInput, OSError):
        files.make_folder(path.parent)
        with files.replacing(path) as draft:
            draft.write_bytes(image)
        for old in _listed(path.parent)[KEPT:]:
            old.unlink()
