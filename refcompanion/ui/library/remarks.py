"""Warnings and notes, each with a button if it can be mended."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QScrollArea

from refcompanion.content.coverage import Fault
from refcompanion.ui.widgets.basic import button, column, discard, frame, label, row


class RemarkList(QScrollArea):
    mend_wanted = Signal(object)  # the Fault

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName("Warnings")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_all(
        self, warnings: Sequence[str], faults: Sequence[Fault], notes: Sequence[str]
    ) -> None:
        box = column(spacing=6)
        for fault in (*(Fault(text, ()) for text in warnings), *faults):
            parts = column(label(fault.text, wrap=True), margin=7, spacing=4)
            if fault.mend:
                remedy = fault.remedy[0].upper() + fault.remedy[1:]
                parts.addLayout(row(button(remedy, partial(self.mend_wanted.emit, fault)), None))
            box.addWidget(frame(parts, "alarm"))
        for note in notes:
            box.addWidget(label(note, "faint", wrap=True))
        box.addStretch(1)
        if old := self.takeWidget():
            # Its button may be the one that was just pressed.
            old.setParent(self)
            discard(old)
        self.setWidget(page := frame(box))
        page.setAutoFillBackground(False)
