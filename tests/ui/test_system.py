import sys

import pytest

from refcompanion.ui import system

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack these")


def test_no_display_is_named_as_the_cause(run, monkeypatch):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    status, _, errors = run()
    assert status == 2 and "There is no display" in errors


def test_missing_libraries_come_with_the_command_that_installs_them(run, monkeypatch):
    lacking = ["libEGL.so.1", "libxcb-icccm.so.4", "libxkbcommon-x11.so.0"]
    monkeypatch.setattr(system, "missing_libraries", lambda _: lacking)
    monkeypatch.setattr(system.shutil, "which", lambda name: name == "apt-get")
    status, _, errors = run()
    assert status == 2 and errors.endswith("install -y libegl1 libxcb-icccm4 libxkbcommon-x11-0\n")
