"""Where the shipped resources and the user's own files are kept."""

import os
from pathlib import Path

import platformdirs

APP = "refcompanion"


def shipped(name: str) -> Path:
    """Inside the package when installed, and beside it in a checkout."""
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name


def resources() -> Path:
    return shipped("resources")


def _home() -> Path | None:
    home = os.environ.get("REFCOMPANION_HOME")
    return Path(home) if home else None


def data() -> Path:
    return _home() or platformdirs.user_data_path(APP, appauthor=False)


def settings() -> Path:
    return _home() or platformdirs.user_config_path(APP, appauthor=False)


def games() -> Path:
    home = _home()
    return home / "games" if home else platformdirs.user_documents_path() / APP
