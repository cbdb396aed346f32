"""Finds out why a window cannot open before Qt does, since Qt aborts and blames the wrong thing."""

import builtins
import ctypes
import os
import re
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

from refcompanion.errors import BadInput
from refcompanion.text import listed

# Debian names a package after its library and version, but for these.
_DEBIAN = {
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libz.so.1": "zlib1g",
}
_ARCH = (
    "libglvnd fontconfig dbus glib2 libxkbcommon-x11 xcb-util-cursor xcb-util-wm "
    "xcb-util-keysyms xcb-util-image xcb-util-renderutil"
)


def has_screen() -> bool:
    named = any(map(os.environ.get, ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY")))
    return named or sys.platform != "linux"


def platform() -> str:
    """The Qt plug-in that will draw, on Linux."""
    wanted = re.split("[:;]", os.environ.get("QT_QPA_PLATFORM", ""))[0]
    wayland = os.environ.get("WAYLAND_DISPLAY")
    return wanted or ("wayland" if wayland else "xcb" if os.environ.get("DISPLAY") else "offscreen")


def missing_libraries(plugin: str) -> list[str]:
    spec = find_spec("PySide6")
    if sys.platform != "linux" or not spec or not spec.origin:
        return []
    qt = Path(spec.origin).parent / "Qt"
    missing: list[str] = []
    for path in (qt / "lib/libQt6Widgets.so.6", qt / f"plugins/platforms/libq{plugin}.so"):
        try:
            if path.exists():
                ctypes.CDLL(str(path))
        except OSError as error:
            missing += _unresolved(path) or re.findall(r"^(lib\S+): cannot open", str(error))
    return sorted(set(missing))


def _unresolved(path: Path) -> list[str]:
    """The loader names only the first library that it lacks; ldd names them all."""
    import subprocess

    if not shutil.which("ldd"):
        return []
    report = subprocess.run(["ldd", path], capture_output=True, text=True, check=False).stdout
    return re.findall(r"(\S+) => not found", report)


def debian_package(library: str) -> str:
    name, _, version = library.lower().partition(".so.")
    return _DEBIAN.get(library) or f"{name}{'-' if name[-1].isdigit() else ''}{version}"


def install_command(libraries: list[str]) -> str:
    sudo = "" if hasattr(os, "geteuid") and os.geteuid() == 0 else "sudo "
    if shutil.which("apt-get"):
        packages = " ".join(dict.fromkeys(map(debian_package, libraries)))
        return f"{sudo}apt-get update && {sudo}apt-get install -y {packages}"
    for manager in filter(shutil.which, ("dnf", "zypper")):
        provided = " ".join(f"'{library}()(64bit)'" for library in libraries)
        return f"{sudo}{manager} install -y {provided}"
    return f"{sudo}pacman -S --needed {_ARCH}" if shutil.which("pacman") else ""


def check(*, needs_screen: bool) -> None:
    """Raises BadInput with the real cause if Qt could not start."""
    if not has_screen():
        if needs_screen:
            raise BadInput(
                "There is no display to open a window on: neither DISPLAY nor WAYLAND_DISPLAY is "
                "set. Start it from a desktop, or connect with `ssh -X`. The commands in "
                "`refcompanion --help` need no screen."
            )
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    if missing := missing_libraries(platform()):
        command = install_command(missing)
        mend = (
            f"Install them with: {command}" if command else "Install the packages that hold them."
        )
        raise BadInput(f"Qt needs system libraries that are missing: {listed(missing)}. {mend}")
    if sys.platform == "linux" and platform() == "xcb" and not _display_answers():
        raise BadInput(
            f"The display {os.environ.get('DISPLAY', '(none is set)')} does not answer. "
            "Start it from a desktop, or name a running one, often with: export DISPLAY=:0"
        )


def load_qt() -> None:
    """PySide reads the source of every module imported after it, in case one asks for its
    snake_case names. None here does."""
    plain_import = builtins.__import__
    import PySide6.QtCore  # noqa: F401

    builtins.__import__ = plain_import


def _display_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # It stays open: an X server with no other client resets when its last one leaves.
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))


if __name__ == "__main__":
    # For the first-run script, which offers to run what this prints.
    if lacking := missing_libraries(platform()):
        print(install_command(lacking))
