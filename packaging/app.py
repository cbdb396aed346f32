"""Where the self-contained app starts."""

import os
import sys

from refcompanion import main

arguments = sys.argv[1:]
if sys.stdout is None:
    # Windows gives a program with no console no streams, so errors must show in the window.
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123, SIM115
    arguments = ["--open", *arguments[:1]] if arguments else []
sys.exit(main(arguments))
