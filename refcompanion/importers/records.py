"""A sheet's rows by the roles of their columns, and the numbers in them."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from refcompanion.classes import frozen
from refcompanion.errors import BadInput
from refcompanion.importers.dates import read_day
from refcompanion.importers.headings import is_total, meaning
from refcompanion.importers.rolls import is_roll
from refcompanion.importers.sheet import Cells, Guess, Remarks, Sheet
from refcompanion.text import DASHES, figure, quoted, read_number

_UNITS = re.compile(r"^[x×] ?| ?(?:[x×%]|pts?\.?|points?|cop(?:y|ies)|cards?)$", re.IGNORECASE)
_EITHER = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,' ’])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_STAT = re.compile(r"([-+]?[0-9]{1,6}(?:[.,][0-9]{1,2})?) ?(?:[+*\"”″'%]{1,2}|in|cm|mm|kn|kts)?")
_FRACTIONS = {"½": ".5", "¼": ".25", "¾": ".75"}
_WIDE = str.maketrans("０１２３４５６７８９．，", "0123456789.,")
BLANKS = ("", "-", "–", "—")


@frozen
class Record:
    line: int
    cells: Cells
    places: dict[str, list[int]]
    headings: Cells

    def __getitem__(self, role: str) -> str:
        places = self.places.get(role)
        return self.cells[places[0]] if places else ""

    def all(self, role: str) -> Cells:
        places = self.places.get(role)
        return tuple([self.cells[place] for place in places]) if places else ()

    def text(self) -> str:
        """Every column of text. One that is not plainly the text keeps its heading."""
        places = self.places.get("text", [])
        if len(places) == 1:
            return self.cells[places[0]]
        parts = []
        for place in places:
            heading, cell = self.headings[place], self.cells[place]
            first = place == places[0] and not is_roll(cell)
            plain = not heading or meaning(heading) in ("text", "note") or first
            parts += [cell if plain else f"{heading}: {cell}"] * bool(cell)
        return sentences(parts)

    def __str__(self) -> str:
        return quoted(", ".join(filter(None, self.cells)))


def sentences(parts: Sequence[str]) -> str:
    *most, last = [part for part in parts if part] or [""]
    return " ".join([*(part if part[-1] in ".!?;:," else f"{part}." for part in most), last])


def records(sheet: Sheet, guess: Guess, *, totals: bool = False) -> Iterator[Record]:
    """The ordinary rows, or else those that sum the others up."""
    places: dict[str, list[int]] = {}
    for place, role in enumerate(guess.roles):
        places.setdefault(role, []).append(place)
    headings = sheet.rows[0] if guess.headed else ("",) * sheet.width
    for line, cells in zip(sheet.lines[guess.headed :], sheet.rows[guess.headed :], strict=True):
        record = Record(line, cells, places, headings)
        # A row of a table may well say "Total", and so may a card that has text of its own.
        sums = is_total(cells) or ("name" in places and is_total([record["name"]]))
        if (sums and not (record["name"] and len(record["text"]) > 20)) == totals:
            yield record


def named(found: list[Record], remarks: Remarks) -> list[Record]:
    """Without the rows that are no card or ship: headings within the list, notes and bare sums."""
    usual = sorted(sum(map(bool, record.cells)) for record in found)[len(found) // 2 :][:1]
    kept = []
    for record in found:
        if not (record["name"] or record.text()):
            remarks.warnings.append(f"Line {record.line} was left out, having no name: {record}.")
        elif usual > [2] and sum(map(bool, record.cells)) == 1:
            remarks.warnings.append(
                f"Line {record.line} was left out, as a heading or a note: {record}."
            )
        else:
            kept.append(record)
    return kept


def numbers(rows: Sequence[Record], role: str, remarks: Remarks) -> list[Fraction | None]:
    """A column of numbers, with None for a blank. Its other cells say what "1,250" means."""
    # Each distinct cell is read once, on the first line that has it.
    first = {row[role]: row for row in reversed(rows)}
    cells = {written: _plain_number(written) for written in first}
    ends = (re.search(r"([.,])(?:\d\d?|\d{4,})$", cell) for cell in cells.values())
    decimal = {found[1] for found in ends if found}
    values: dict[str, Fraction | None] = {}
    for row in sorted(first.values(), key=lambda row: row.line):
        cell = cells[row[role]]
        what = f"line {row.line}: {role}"
        if read_day(cell):
            raise BadInput(f"{what}: a spreadsheet made a date, {cell}, of this. Type it again.")
        either = _EITHER.fullmatch(cell)
        if either and either[1] in decimal:
            cell += "0"
        elif grouped := _GROUPED.fullmatch(cell):
            written, cell = cell, cell.replace(grouped[1], "")
            if either and not decimal:
                remarks.warnings.append(
                    f"Line {row.line}: {written} could be a decimal. It was read as {cell}."
                )
        values[row[role]] = None if cell in BLANKS else read_number(cell, what)
    return [values[row[role]] for row in rows]


def _plain_number(cell: str) -> str:
    cell = re.sub(" ?[½¼¾]$", lambda found: _FRACTIONS[found[0][-1]], _UNITS.sub("", cell).strip())
    if re.fullmatch(r"\d(?:[.,]\d{1,15})?[eE][-+]?0?\d", cell):
        written = f"{float(cell.replace(',', '.')):.6f}".rstrip("0").removesuffix(".")
        return written + "0" * (written[-4:-3] == ".")  # or 1.125 would be a thousand and more
    return cell.translate(_WIDE)


def read_stat(cell: str) -> Fraction | None:
    """The number in 5, 3+, 6" or 20cm."""
    found = _STAT.fullmatch(cell) or _STAT.fullmatch(_plain_number(cell).translate(DASHES))
    return Fraction(found[1].replace(",", ".")) if found else None


def counts(rows: Sequence[Record], role: str, remarks: Remarks, blank: int) -> list[int]:
    if rows and role not in rows[0].places:
        return [blank] * len(rows)
    values = numbers(rows, role, remarks)
    for row, value in zip(rows, values, strict=True):
        if value is not None and (value.denominator != 1 or value < 0):
            raise BadInput(f"line {row.line}: {role} must be a whole number, not {row[role]}.")
    return [blank if value is None else int(value) for value in values]


def check_total(
    sheet: Sheet, guess: Guess, role: str, sums: Sequence[Fraction | int], remarks: Remarks
) -> None:
    """Leaves the totals out, and warns if they are none of `sums`, which the rows add up to."""
    totals = list(records(sheet, guess, totals=True))
    remarks.notes += [f"Line {row.line} is a total, and was left out." for row in totals]
    try:
        stated = [value for value in numbers(totals, role, Remarks()) if value is not None]
    except BadInput:
        return
    if stated and not {stated[-1], sum(stated)} & set(sums):
        remarks.warnings.append(
            f"Line {totals[-1].line} gives a total of {figure(stated[-1])}, "
            f"but the rows add up to {figure(sums[0])}."
        )
