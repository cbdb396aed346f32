"""Text copied from a rulebook: rows that begin with their rolls, and wrap among other lines."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from attrs import Factory, define, evolve

from refcompanion.content.readers import lists
from refcompanion.content.readers.headings import is_total, meaning
from refcompanion.content.readers.rolls import follows, named_dice, read_rolls
from refcompanion.content.readers.sheet import (
    MAX_LINES,
    Cells,
    Line,
    Remarks,
    Sheet,
    tidy,
    too_many_rows,
)
from refcompanion.content.spans import Span
from refcompanion.text import quoted

_N = r"[-−–+]?\d{1,5}"
_DASH = "[-–—−‑]"
# A dash belongs to a range only if it is spaced alike on both sides: "3 -1 to hit" is row 3.
_ROLL = (
    rf"{_N}(?:{_DASH}{_N}| {_DASH} {_N}| to {_N}|\.\.{_N}|(?:(?:, ?|/| or | & )\d\d?)+|\+| \+(?= )"
    rf"|{_DASH}(?= )| (?:or|and) (?:less|lower|under|below|more|higher|over|above|up))?"
    rf"|(?:[<>]=?|[≤≥]|up to|less than|more than) ?{_N}"
)
_ROW = re.compile(rf"\(?({_ROLL})(?:[.):]{{1,2}}(?!\d) *|(?= )|$) *(?:({_DASH}|=) +)?(.*)", re.I)
_DASHED = re.compile(rf"({_N}) +({_DASH}) +(.*)")
_INNER = re.compile(rf"[;,]? ({_ROLL})[.):]? +(?=[^\Wa-z\d])")
_CODE = re.compile(r"[^a-z]{1,5}|[A-Z][a-z]?\d?")


@define
class _Row:
    number: int
    roll: str
    text: str
    dashed: bool = False
    below: list[tuple[int, str]] = Factory(list)  # the lines between it and the next row

    @property
    def span(self) -> Span:
        spans = read_rolls(self.roll)
        return Span(spans[0].low, spans[-1].high)


def begins_with_roll(line: str) -> bool:
    return _row(0, line) is not None


def _row(number: int, line: str) -> _Row | None:
    for found in (_ROW.fullmatch(line), _DASHED.fullmatch(line)):
        if found and read_rolls(found[1]):
            return _Row(number, found[1], found[3], dashed=bool(found[2]))
    return None


def sheets(name: str, text: Sequence[tuple[int, str]]) -> list[Sheet]:
    if sum(1 for _, line in text if line) > MAX_LINES:
        raise too_many_rows()
    # Two spaces are kept, since they may part columns.
    lines = [
        (n, "  ".join(tidy(part, n) for part in re.split(r"\s{2,}|\t", line.strip())).strip())
        for n, line in text
    ]
    filled = [line for _, line in lines if line]
    if listed := lists.cards_or_ships(name, lines):
        return [listed]
    rows = _rows(lines)
    numbered = len({row.roll for row in rows.values()}) > 1
    spans = [row.span for row in rows.values()]
    chained = any(follows(a, b) for n, a in enumerate(spans) for b in spans[n + 1 : n + 4])
    if len(rows) == 1 and len(_run_on(list(rows.values()), Remarks())) > 1:
        numbered = chained = True
    ranged = sum(span.low != span.high for span in spans) > 1
    if not numbered or not (chained or ranged or len(rows) > len(filled) / 2):
        return [lists.bare(name, lines)] if len(filled) > 1 else []
    return list(_tables(name, lines, rows))


def _rows(lines: Sequence[tuple[int, str]]) -> dict[int, _Row]:
    """By place, every line that begins like a row."""
    rows = {
        place: row
        for place, (number, line) in enumerate(lines)
        if (row := _row(number, lists.BULLET.sub("", line)))
    }
    first = next(iter(rows.values()), None)
    if first and first.roll == "00" and any(row.span.low == 1 for row in list(rows.values())[:2]):
        first.roll = "0"
    if sum(row.dashed for row in rows.values()) > len(rows) / 2:
        # Where a dash follows each roll, "5 - 6 men are lost" is row 5.
        for place, row in rows.items():
            if not row.dashed and (found := _DASHED.fullmatch(lines[place][1])):
                rows[place] = _Row(row.number, found[1], found[3], dashed=True)
    return rows


def _is_wrapped(row: _Row, last: _Row | None, following: _Row | None, capitals: bool) -> bool:
    """Whether a line only happens to begin with a number, as "2 hull boxes." does."""
    odd_case = capitals and not row.text[:1].isupper()
    leads_on = following is not None and follows(row.span, following.span)
    if last is None:
        return following is not None and not leads_on and (odd_case or _restarts(row, following))
    bypassed = following is not None and follows(last.span, following.span)
    if follows(last.span, row.span):
        at_end = following is None and row.text[:1].islower() and last.text[-1:].isalpha()
        return odd_case and (at_end or (bypassed and not leads_on))
    if bypassed:
        return True
    overlaps = last.span.low is not None and (row.span.low or 0) > last.span.low
    if leads_on or (overlaps and row.span.low != row.span.high):
        return False
    return not row.text or (odd_case and row.text[:1].islower())


def _restarts(last: _Row, row: _Row) -> bool:
    low = row.span.low
    return low is None or (low in (0, 1, 2, 3, 11) and low < (last.span.low or 0))


def _tables(name: str, lines: Sequence[tuple[int, str]], rows: dict[int, _Row]) -> Iterator[Sheet]:
    worded = [row.text for row in rows.values() if row.text[:1].isalpha()]
    capitals = sum(text[0].isupper() for text in worded) >= len(worded) / 2 > 0
    following = dict(zip(rows, list(rows.values())[1:], strict=False))
    falling = sum(follows(b.span, a.span) for a, b in pairwise(rows.values())) > len(rows) / 2
    above: list[tuple[int, str]] = []
    table: list[_Row] = []
    remarks = Remarks()
    for place, (number, line) in enumerate(lines):
        row, last, after = rows.get(place), table[-1] if table else None, following.get(place)
        if row and not falling and _is_wrapped(row, last, after, capitals):
            if not row.text and line.isdigit() and not (last and not last.text and not last.below):
                remarks.warnings.append(f"Line {number}: {line} was left out, as a page number.")
                continue
            if last and (row.text[:1].isupper() or (not after and follows(last.span, row.span))):
                remarks.warnings.append(
                    f"Line {number}: {quoted(line)} begins like a row, but was read as more of "
                    f"row {last.roll}."
                )
            row = None
        if row is None:
            (last.below if last else above).append((number, line))
            continue
        if (
            last
            and not falling
            and after
            and _restarts(last, row)
            and follows(row.span, after.span)
        ):
            title = _peel_title(last)
            yield _sheet(name, above, table, remarks)
            above, table, remarks = title, [], Remarks()
        table.append(row)
    if table:
        yield _sheet(name, above, table, remarks)


def _peel_title(last: _Row) -> list[tuple[int, str]]:
    """Takes from under a table's last row the lines that introduce the next table."""
    below = last.below
    cut = next((n for n, (_, line) in enumerate(below) if not line), len(below))
    if cut == len(below):
        while cut > (not last.text) and len(below) - cut < 2 and _is_title(below[cut - 1][1]):
            cut -= 1
    last.below = below[:cut]
    return below[cut:]


def _is_title(line: str) -> bool:
    return len(line) < 60 and line[-1] not in ".,;" and bool(line[0].isupper() or named_dice(line))


def _sheet(name: str, above: list[tuple[int, str]], rows: list[_Row], remarks: Remarks) -> Sheet:
    last = rows[-1]
    ends = (n for n, (_, line) in enumerate(last.below) if _ends_table(line))
    cut = next((n for n in ends if n or last.text), len(last.below))
    footer, last.below = [line for _, line in last.below[cut:] if line], last.below[:cut]
    top = [(number, line.lstrip("# ")) for number, line in above if line.strip("#=-_ ")]
    heading = top[-1][1] if top else ""
    for row in rows:
        for _, line in row.below:
            if line and line != heading:
                row.text = lists.unwrapped(row.text, line)
    rows = _side_by_side(_run_on(rows, remarks), remarks)
    body = _in_columns(top[-1] if top else (0, ""), rows)
    headed = body is not None
    if body is None:
        body = [(row.number, (row.roll, " ".join(row.text.split()))) for row in rows]
        first, _, rest = heading.partition(" ")
        if meaning(first) == "roll" and (meaning(rest.strip()) or meaning(heading.split()[-1])):
            body, headed = [(top[-1][0], (first, rest.strip())), *body], True
    titles = [" ".join(line.replace("\\n", " ").split()) for _, line in top[: len(top) - headed]]
    title = titles.pop(0) if titles and (len(titles[0]) < 80 or len(titles) == 1) else name
    note = " ".join([*titles, *(line for line in footer if not is_total([line]))])
    return evolve(Sheet.of(title, body, headed=headed, note=note), remarks=remarks)


def _ends_table(line: str) -> bool:
    return not line or line.startswith(("*", "†", "Note", "Modifiers", "DRM")) or is_total([line])


def _split(row: _Row, after: Span) -> _Row | None:
    """Cuts from a row's text a further row that runs on from the range `after`."""
    for found in _INNER.finditer(row.text):
        inner = _Row(row.number, found[1], row.text[found.end() :])
        if read_rolls(inner.roll) and follows(after, inner.span):
            row.text = row.text[: found.start()].rstrip()
            return inner
    return None


def _run_on(rows: list[_Row], remarks: Remarks) -> list[_Row]:
    """Parts rows that share a line: "1-2 Calm; 3-5 Breeze; 6 Gale"."""
    parted: list[_Row] = []
    for place, whole in enumerate(rows):
        after = rows[place + 1].span if place + 1 < len(rows) else None
        run = [evolve(whole)]
        while not (after and follows(run[-1].span, after)):
            inner = _split(run[-1], run[-1].span)
            if inner is None:
                break
            run.append(inner)
        closes_gap = follows(run[-1].span, after) if after else len(rows) == 1 or len(run) > 2
        if len(run) > 1 and closes_gap:
            remarks.notes.append(f"Line {whole.number} holds {len(run)} rows.")
        parted += run if closes_gap else [whole]
    return parted


def _side_by_side(rows: list[_Row], remarks: Remarks) -> list[_Row]:
    """Unfolds a table that was printed in two halves: "1 Calm 4 Gale"."""
    left, right = [evolve(row) for row in rows], list[_Row]()
    for row in left:
        if inner := _split(row, (right or left)[-1].span):
            right.append(inner)
    if len(right) < max(2, len(rows) - 1):
        return rows
    remarks.warnings.append(
        f"Each line seems to hold two rows, so row {right[0].roll} was taken from line "
        f"{right[0].number}, and so on down."
    )
    return left + right


def _in_columns(heading: tuple[int, str], rows: Sequence[_Row]) -> list[Line] | None:
    """The rows as cells under their headings, if every row parts the same way."""
    for gap in (" {2,}", " +"):
        cells = [tuple(re.split(gap, row.text)) for row in rows]
        names: Cells = tuple(re.split(gap, heading[1]))
        width = len(cells[0])
        if width < 2 or any(len(each) != width for each in cells):
            continue
        every = [cell for each in cells for cell in each]
        if gap == " +":
            codes = all(_CODE.fullmatch(cell) for cell in every)
            odds = len(names) >= width and all(name[:1].isdigit() for name in names[-width:])
            if not (codes or odds or (width > 2 and not any(c[:1].islower() for c in every))):
                continue
        corner = " ".join(names[:-width])
        if len(names) in (width, width + 1) or (len(names) > width and meaning(corner)):
            body = [(row.number, (row.roll, *each)) for row, each in zip(rows, cells, strict=True)]
            return [(heading[0], (corner, *names[-width:])), *body]
    return None
