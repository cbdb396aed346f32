"""Measures and paints wrapped plain text."""

from functools import lru_cache

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter

from refcompanion.ui.theme import LEAST

WRAP = int(Qt.TextFlag.TextWordWrap)
ANYWHERE = int(Qt.TextFlag.TextWrapAnywhere)
RIGHT = int(Qt.AlignmentFlag.AlignRight)
MIDDLE = int(Qt.AlignmentFlag.AlignVCenter)
CENTRE = int(Qt.AlignmentFlag.AlignCenter)


@lru_cache(maxsize=4096)
def _wrapped(font: QFont, text: str, width: int) -> tuple[int, int]:
    metrics = QFontMetrics(font)
    if (box := metrics.boundingRect(0, 0, width, 0, WRAP, text)).width() <= width:
        return box.height(), WRAP
    return metrics.boundingRect(0, 0, width, 0, ANYWHERE, text).height(), ANYWHERE


def height(font: QFont, text: str, width: int) -> int:
    return _wrapped(font, text, max(width, 20))[0] if text else 0


def width(font: QFont, text: str) -> int:
    return QFontMetrics(font).horizontalAdvance(text)


def fitted(font: QFont, text: str, room: int) -> QFont:
    """As much smaller as one line needs, while it can still be read."""
    font = QFont(font)
    while width(font, text) >= room and font.pixelSize() > LEAST:
        font.setPixelSize(font.pixelSize() - 1)
    return font


def write(painter: QPainter, rect: QRect, text: str, font: QFont, ink: str, align: int = 0) -> None:
    painter.setFont(font)
    painter.setPen(QColor(ink))
    painter.drawText(rect, _wrapped(font, text, max(rect.width(), 20))[1] | align, text)


def write_line(
    painter: QPainter, rect: QRect, text: str, font: QFont, ink: str, align: int = MIDDLE
) -> None:
    """One line, cut short with an ellipsis if it must be."""
    painter.setFont(font)
    painter.setPen(QColor(ink))
    fitted = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, rect.width())
    painter.drawText(rect, align, fitted)
