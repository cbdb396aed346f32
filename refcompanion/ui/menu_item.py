"""One item of the window's menus. A module lists its own as `COMMANDS` in ui/<module>/."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence

from refcompanion.classes import frozen

if TYPE_CHECKING:
    from refcompanion.ui.window import MainWindow


@frozen
class Command:
    menu: str
    title: str
    run: Callable[["MainWindow"], object]
    keys: tuple[str | QKeySequence.StandardKey, ...] = ()
    in_game: bool = False
    on_start_page: bool = False
    naval: bool = False  # a land game leaves it out


def lazily(module: str, function: str) -> Callable[["MainWindow"], object]:
    """Imported when first used, which keeps it out of the launch."""
    return lambda window: getattr(import_module(f"{__package__}.{module}"), function)(window)
