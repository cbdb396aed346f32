"""The monkey's child process: fences the app in, and stops at the first fault."""

import faulthandler
import gc
import ipaddress
import os
import random
import shutil
import socket
import sys
import threading
import traceback
from pathlib import Path

from PySide6.QtCore import QEvent, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QColor, QDesktopServices
from PySide6.QtPrintSupport import QPrinterInfo
from PySide6.QtWidgets import QApplication, QColorDialog, QFileDialog

from refcompanion.content.library import Library
from refcompanion.content.scenarios import Scenario
from refcompanion.session import Session
from refcompanion.ui import app
from refcompanion.ui.commands import COMMANDS
from refcompanion.ui.screens import network
from refcompanion.ui.window import MainWindow
from tests.ui.driving import restless
from tests.ui.monkey_moves import PASTES, Monkey

# Rounds begin with each of these in turn, so that even a short run meets every window.
WAYS_IN = (
    *("New game…", "Print…", "Close the game"),
    *(each.title for each in COMMANDS if each.menu in ("P&layers", "&Tools", "&Help")),
    "Go to the command bar",
)
HANG_SECONDS = 120
HARMLESS = "This plugin does not support"  # the offscreen one


def fail(what):
    print(what, file=sys.stderr, flush=True)
    os._exit(1)


def _raised(kind, error, trace):
    fail("".join(traceback.format_exception(kind, error, trace)))


def _warned(kind, _, message):
    if kind not in (QtMsgType.QtDebugMsg, QtMsgType.QtInfoMsg) and HARMLESS not in message:
        fail(f"{''.join(traceback.format_stack()[:-1])}Qt warns: {message}")


def _loopback_only(call):
    def guarded(self, address):
        if not ipaddress.ip_address(address[0]).is_loopback:
            fail(f"{''.join(traceback.format_stack())}{address} is not loopback")
        return call(self, address)

    return guarded


def watch():
    sys.excepthook = _raised
    threading.excepthook = sys.unraisablehook = lambda fault: _raised(
        fault.exc_type, fault.exc_value, fault.exc_traceback
    )
    qInstallMessageHandler(_warned)


def fence():
    """This computer has no printer, no browser and no network."""
    QPrinterInfo.availablePrinterNames = list
    QDesktopServices.openUrl = lambda _: True
    network.addresses = list
    socket.socket.bind = _loopback_only(socket.socket.bind)
    socket.socket.connect = _loopback_only(socket.socket.connect)


def answer_dialogs(chance, home):
    """The system's dialogs are cancelled, or given a path in `home` that may be no good."""
    for number, text in enumerate(PASTES):
        (home / f"pasted {number}.txt").write_text(text, encoding="utf-8")

    def to_open(*_, **__):
        files = sorted([*home.glob("*.*"), *home.glob("games/*.refgame")])
        return str(chance.choice([*files, "", home / "gone.csv"])), ""

    def to_save(*_, **__):
        fresh = home / f"saved {chance.randrange(4)}"
        return str(chance.choice([fresh, fresh, fresh, "", home / "gone" / "saved"])), ""

    QFileDialog.getOpenFileName, QFileDialog.getSaveFileName = to_open, to_save
    QFileDialog.getOpenFileNames = lambda *_: ([n for n in (to_open()[0], to_open()[0]) if n], "")
    QColorDialog.getColor = lambda *_: chance.choice([QColor(), QColor("teal")])


def seed_games(chance, new=Session.new):
    Session.new = lambda scenario, path, seed=None, *rest, **more: new(
        scenario, path, chance.randrange(2**32), *rest, **more
    )


def play_round(home, seed, steps):
    home.mkdir()
    os.environ["REFCOMPANION_HOME"] = str(home)
    chance, scenarios = random.Random(seed), sorted(Library().paths(Scenario))
    scenario = scenarios[seed % len(scenarios)]
    first = WAYS_IN[seed % len(WAYS_IN)]
    print(f"seed {seed} with {scenario}, and first {first}")
    answer_dialogs(chance, home)
    seed_games(chance)
    QApplication.clipboard().clear()
    window = MainWindow()
    window.show()
    window.start_sample(scenario)
    window.controller.uncover(chance.random() < 0.5)
    window.menus.actions[first].trigger()
    monkey = Monkey(window, chance)
    for _ in range(steps):
        faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
        monkey.step()
        if kind := restless():
            fail(f"A {kind} is laid out again without end")
    monkey.leave()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    shutil.rmtree(home, ignore_errors=True)


def main():
    scratch, (steps, first, each) = Path(sys.argv[1]), map(int, sys.argv[2:])
    os.environ["REFCOMPANION_HOME"] = str(scratch)
    app.application()
    watch()
    fence()
    for seed, done in enumerate(range(0, steps, each), first):
        play_round(scratch / str(seed), seed, min(each, steps - done))


if __name__ == "__main__":
    main()
