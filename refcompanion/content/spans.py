"""The range of totals that one row of a table covers."""

import re
from fractions import Fraction

from refcompanion.classes import frozen
from refcompanion.errors import BadInput
from refcompanion.serialization import CONVERTER
from refcompanion.text import DASHES, quoted

_N = r"([+-]?[0-9]{1,9})"
MORE = "more|higher|greater|over|above|up"
LESS = "less|fewer|lower|under|below"
_BETWEEN = re.compile(rf"{_N}(?: ?(?:-|to|thru|through|\.\.\.?|…) ?{_N})?")
_FROM = re.compile(rf"{_N} ?(?:\+|(?:or|and|&) (?:{MORE}))|(?:>=|≥|at least) ?{_N}")
_UP_TO = re.compile(rf"{_N} ?(?:-|(?:or|and|&) (?:{LESS}))|(?:<=|≤|up to|at most) ?{_N}")
_RATIO = re.compile(r"\D*(\d{1,4}(?:\.\d\d?)?) ?(?::|-|/|to) ?([1-9]\d{0,3}(?:\.\d\d?)?)")
_BEYOND = re.compile(rf"(?:(<|(?:{LESS})(?: than)?)|>|(?:{MORE})(?: than)?) ?{_N}")


@frozen
class Span:
    """Both ends are included. None is an open end."""

    low: int | None
    high: int | None

    def __contains__(self, total: int) -> bool:
        return (self.low is None or self.low <= total) and (self.high is None or total <= self.high)

    def __str__(self) -> str:
        if self.low is None:
            return f"{self.high} or less"
        if self.high is None:
            return f"{self.low}+"
        if self.low == self.high:
            return str(self.low)
        return f"{self.low} to {self.high}" if self.low < 0 else f"{self.low}-{self.high}"


def read_span(text: str) -> Span:
    if text.isascii() and text.isdigit() and text[0] != "0" and len(text) < 10:
        return Span(int(text), int(text))
    written = " ".join(text.translate(DASHES).lower().split())
    if found := _BETWEEN.fullmatch(written):
        low, high = _total(found[1]), _total(found[2] or found[1])
        if found[1] == "00" and found[2] and high < low:
            low = 0  # "00-05" on percentile dice read 0-99
        if found[2] == "0" and 0 < low < 10:
            high = 10  # "9-0" on a d10
        if low > high:
            raise BadInput(f"the range {quoted(text)} runs backwards.")
        return Span(low, high)
    if found := _FROM.fullmatch(written):
        return Span(int(found[1] or found[2]), None)
    if found := _UP_TO.fullmatch(written):
        return Span(None, int(found[1] or found[2]))
    if found := _BEYOND.fullmatch(written):
        edge = int(found[2])
        return Span(None, edge - 1) if found[1] else Span(edge + 1, None)
    raise BadInput(f'{quoted(text)} is not a range. Write it like 4, "1-2", "6+" or "2 or less".')


def read_ratio(text: str) -> Fraction:
    """The odds at the head of a column."""
    found = _RATIO.match(text.translate(DASHES))
    if not found:
        raise BadInput(f'the column {quoted(text)} is not odds. Write them like "3:1".')
    return Fraction(found[1]) / Fraction(found[2])


def _total(written: str) -> int:
    return {"00": 100, "000": 1000}.get(written) or int(written)


CONVERTER.register_structure_hook(Span, lambda data, _: read_span(str(data)))
CONVERTER.register_unstructure_hook(Span, str)
