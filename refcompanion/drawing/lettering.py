"""Sets plain text in a box, breaking its lines alike on every screen and printer."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from typing import Literal

from attrs import evolve
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QRawFont, QTextLayout, QTextOption

from refcompanion.classes import frozen

# Text is shaped at one large size and scaled, because Qt rounds font sizes to whole pixels.
_EM = 100
_LEADING = 1.22
_BASELINE = 0.96
_SHRINK = 0.94
_SERIFS = ["Georgia", "DejaVu Serif"]
_SANS = ["Segoe UI", "Helvetica Neue", "DejaVu Sans"]
_INDENT = {"left": 0.0, "centre": 0.5, "right": 1.0}
_MISSING: ContextVar[set[str] | None] = ContextVar("missing letters", default=None)

Align = Literal["left", "centre", "right"]


@frozen(cache_hash=True)
class Style:
    size: float  # the em, in the painter's units
    colour: str = "#1c1c1c"
    bold: bool = False
    italic: bool = False
    serif: bool = False
    align: Align = "left"

    @property
    def leading(self) -> float:
        return self.size * _LEADING


@frozen
class Lettering:
    """Text broken into lines."""

    style: Style
    lines: tuple[str, ...]
    splits_a_word: bool = False

    @property
    def height(self) -> float:
        return len(self.lines) * self.style.leading

    def paint(self, painter: QPainter, left: float, top: float, width: float) -> None:
        style = self.style
        scale = style.size / _EM
        painter.save()
        painter.translate(left, top)
        painter.scale(scale, scale)
        painter.setPen(QColor(style.colour))
        for number, line in enumerate(self.lines):
            shaped = _shaped(line, style.bold, style.italic, style.serif)
            first = shaped.lineAt(0)
            x = (width / scale - first.naturalTextWidth()) * _INDENT[style.align]
            y = (number * _LEADING + _BASELINE) * _EM - first.ascent()
            shaped.draw(painter, QPointF(x, y))
            if not line.isascii() and (missing := _MISSING.get()) is not None:
                missing.update(filter(_no_font_has, line))
        painter.restore()


@contextmanager
def missing_letters() -> Iterator[set[str]]:
    """Gathers the letters that are painted as empty boxes."""
    missing: set[str] = set()
    token = _MISSING.set(missing)
    try:
        yield missing
    finally:
        _MISSING.reset(token)


def has_font() -> bool:
    """With none installed Qt still lists three families, so this looks for a real one's letters."""
    return not QRawFont.fromFont(_font(False, False, False)).fontTable("cmap").isEmpty()


@cache
def _no_font_has(letter: str) -> bool:
    runs = _laid_out(letter, _font(False, False, False), _EM).glyphRuns()
    return letter.isprintable() and any(0 in run.glyphIndexes() for run in runs)


@cache
def _font(bold: bool, italic: bool, serif: bool) -> QFont:
    font = QFont()
    font.setFamilies(_SERIFS if serif else _SANS)
    font.setStyleHint(QFont.StyleHint.Serif if serif else QFont.StyleHint.SansSerif)
    font.setPixelSize(_EM)
    font.setBold(bold)
    font.setItalic(italic)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # A ligature cannot be searched for in a PDF.
    font.setFeature(QFont.Tag("liga"), 0)
    return font


def _laid_out(text: str, font: QFont, width: float) -> QTextLayout:
    option = QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
    option.setUseDesignMetrics(True)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout = QTextLayout(text, font)
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
    layout.endLayout()
    return layout


@lru_cache(maxsize=2048)
def _shaped(line: str, bold: bool, italic: bool, serif: bool) -> QTextLayout:
    return _laid_out(line, _font(bold, italic, serif), 4_000_000)


def width_of(line: str, style: Style) -> float:
    shaped = _shaped(line, style.bold, style.italic, style.serif)
    return shaped.lineAt(0).naturalTextWidth() * style.size / _EM


@lru_cache(maxsize=4096)
def wrap(text: str, style: Style, width: float) -> Lettering:
    font = _font(style.bold, style.italic, style.serif)
    lines: list[str] = []
    splits_a_word = False
    for paragraph in text.replace("\t", " ").splitlines():
        layout = _laid_out(paragraph, font, width * _EM / style.size + 1)
        units = paragraph.encode("utf-16-le", "replace")  # Qt counts in these
        before = ""
        for number in range(layout.lineCount()):
            line = layout.lineAt(number)
            start = 2 * line.textStart()
            words = units[start : start + 2 * line.textLength()].decode("utf-16-le", "replace")
            splits_a_word |= before[-1:].isalnum() and words[:1].isalnum()
            lines.append(words.rstrip())
            before = words
    return Lettering(style, tuple(lines), splits_a_word)


@lru_cache(maxsize=2048)
def fit(
    text: str, style: Style, width: float, height: float, least: float
) -> tuple[Lettering, bool]:
    """The text as large as fits, and whether that is all of it. A cut ends in an ellipsis."""
    # No larger size could fit, even in narrow letters with no gaps.
    roomiest = (max(width * height, 0) / (0.4 * _LEADING * max(len(text), 1))) ** 0.5
    size = max(least, min(style.size, roomiest, height / _LEADING))
    while True:
        lettering = wrap(text, evolve(style, size=size), width)
        fits = lettering.height <= height + 1e-6
        if fits and (size <= least or not lettering.splits_a_word):
            return lettering, True
        if size <= least:
            break
        size = max(least, size * _SHRINK)
    *kept, last = lettering.lines[: max(1, int(height / lettering.style.leading))]
    while last and width_of(last + "…", lettering.style) > width:
        last = last[:-1]
    return evolve(lettering, lines=(*kept, last + "…")), False


def write(painter: QPainter, box: QRectF, text: str, style: Style, least: float = 0) -> bool:
    """Writes halfway down `box`, shrinking as far as `least`. False if the text was cut short."""
    least = min(least or style.size / 2, style.size)
    lettering, whole = fit(text, style, box.width(), box.height(), least)
    lettering.paint(painter, box.left(), box.center().y() - lettering.height / 2, box.width())
    return whole
