"""Starts Qt for printing where there may be no screen."""

import os
import sys

from PySide6.QtWidgets import QApplication


def start_qt() -> None:
    if QApplication.instance():
        return
    # Elsewhere there is always a desktop, and only its own plug-in finds the fonts.
    if sys.platform in ("win32", "darwin"):
        QApplication(["refcompanion"])
    else:
        os.environ.pop("QT_QPA_PLATFORMTHEME", None)  # the GTK theme quits without a display
        QApplication(["refcompanion", "-platform", "offscreen"])
