"""A link as a QR code, and the slip that carries it to its player."""

from collections.abc import Iterator, Mapping
from functools import partial

import segno
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from refcompanion.handouts.blocks import Drawing, Heading, Paragraph
from refcompanion.handouts.documents import Slip
from refcompanion.handouts.handout import Handout, Job


def paint_code(url: str, painter: QPainter, rect: QRectF) -> None:
    """Black on white whatever the theme, with the margin that a camera needs."""
    rows = list(segno.make_qr(url, error="m").matrix_iter())
    side = min(rect.width(), rect.height())
    dark = QPainterPath()
    for y, row in enumerate(rows):
        for x in (x for x, inked in enumerate(row) if inked):
            dark.addRect(x, y, 1, 1)
    painter.save()
    painter.translate(rect.center().x() - side / 2, rect.center().y() - side / 2)
    painter.scale(side / len(rows), side / len(rows))
    painter.fillRect(QRectF(0, 0, len(rows), len(rows)), QColor("white"))
    painter.fillPath(dark, QColor("black"))
    painter.restore()


def phone_slips(urls: Mapping[str, str]) -> Handout:
    """`urls` is by player. Links are no part of a view, so this is not in the catalogue."""

    def make(job: Job) -> Iterator[Slip]:
        url = urls[job.player.id]
        blocks = (
            Heading("Your own page, on your phone"),
            Paragraph("Join the same Wi-Fi as the referee's computer.", bullet=True),
            Paragraph("Point the camera at this code, or type the address under it.", bullet=True),
            Paragraph("Keep it to yourself: whoever has it sees your secrets.", bullet=True),
            Drawing("QR code", 65, partial(paint_code, url)),
            Paragraph(url),
        )
        yield Slip(job.player.name, f"Phone link · {job.view.title}", blocks)

    return Handout("phone-slips", "Phone slips", "Each player's QR code.", make, scope="player")
