"""Undoes what a spreadsheet does to "1-2" and "1:3", which it takes for a date and a time."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import pairwise

from refcompanion.classes import frozen
from refcompanion.importers.sheet import Remarks
from refcompanion.text import fold, listed

_MONTHS = {
    name: number
    for number, names in enumerate(
        (
            *("jan ene gen", "feb fev", "mar mrz mrt", "apr avr abr", "may mai mei mag"),
            *("jun juin giu", "jul juil lug", "aug aou ago", "sep set", "oct okt ott out"),
            *("nov", "dec dez dic"),
        ),
        1,
    )
    for name in names.split()
}
_MIDNIGHT = r"(?:[ t](?:0?0|12):00(?::00)?(?: ?am)?z?)?"
_ISO = re.compile(rf"(\d{{4}})[-/.](\d\d?)[-/.](\d\d?){_MIDNIGHT}")
_FIGURES = re.compile(rf"(\d\d?)([-/.])(\d\d?)\2(\d{{4}}|\d\d){_MIDNIGHT}")
_DAY_FIRST = re.compile(r"(\d\d?)[-/. ]{1,2}([a-z]{3,9})\.?(?:[-/, ]{1,2}(\d{4}|\d\d))?")
_MONTH_FIRST = re.compile(r"([a-z]{3,9})[-/. ]{1,2}(\d\d?)(?:[-/, ]{1,2}(\d{4}|\d\d))?")
_SERIAL = re.compile(r"[345]\d{4}")
_TIME = re.compile(r"(?:1899-12-3[01][ t])?(\d\d?):(\d\d)(?::00)?(?: ?([ap])m)?")
_PART_OF_DAY = re.compile(r"0[.,]\d{5,20}")


@frozen
class Day:
    month: int
    day: int
    year: int | None

    def ranges(self) -> list[tuple[int, int]]:
        """What may have been typed. A range runs upwards, so day and month need no telling apart.

        "11-16" may also have been taken for November 2016, and given the day 1.
        """
        typed = [(min(self.month, self.day), max(self.month, self.day))]
        if self.year is not None and 1 in (self.day, self.month):
            typed.append((max(self.month, self.day), self.year % 100 or 100))
        return [(low, high) for low, high in typed if low <= high]


def _month(word: str) -> int:
    return _MONTHS.get(word[:4]) or _MONTHS.get(word[:3], 0)


def read_day(cell: str, *, serial: bool = False) -> Day | None:
    text = fold(cell)
    if found := _ISO.fullmatch(text):
        day = Day(int(found[2]), int(found[3]), int(found[1]))
    elif found := _FIGURES.fullmatch(text):
        first, second = int(found[1]), int(found[3])
        month_first = first <= 12 and (found[2] == "/" or second > 12)
        day = Day(*((first, second) if month_first else (second, first)), int(found[4]))
    elif found := _DAY_FIRST.fullmatch(text):
        day = Day(_month(found[2]), int(found[1]), int(found[3]) if found[3] else None)
    elif found := _MONTH_FIRST.fullmatch(text):
        day = Day(_month(found[1]), int(found[2]) or 100, int(found[3]) if found[3] else None)
    elif serial and _SERIAL.fullmatch(text):
        meant = date(1899, 12, 30) + timedelta(int(text))
        day = Day(meant.month, meant.day, meant.year)
    else:
        return None
    return day if 1 <= day.month <= 12 and day.day else None


def read_odds(cell: str) -> str:
    """The odds that a time was made from, or nothing."""
    if found := _TIME.fullmatch(cell.lower()):
        hours = int(found[1]) % 12 + 12 * (found[3] == "p") if found[3] else int(found[1])
        return f"{hours}:{int(found[2])}"
    if _PART_OF_DAY.fullmatch(cell):
        minutes = float(cell.replace(",", ".")) * 24 * 60
        if minutes > 60 and abs(minutes - round(minutes)) < 0.01:
            return f"{round(minutes) // 60}:{round(minutes) % 60}"
    return ""


def restore_headings(headings: Sequence[str], remarks: Remarks) -> list[str]:
    """Column headings as typed. Odds rise from left to right, which tells 1-2 from 2-1."""
    restored = [read_odds(heading) or heading for heading in headings]
    if changed := [(old, new) for old, new in zip(headings, restored, strict=True) if old != new]:
        remarks.notes.append(f"Times were read as odds: {changed[0][0]} is {changed[0][1]}.")
    days = {n: day for n, cell in enumerate(restored) if (day := read_day(cell, serial=True))}
    if not days:
        return restored
    month_first = [(day.month, day.day) for day in days.values()]
    day_first = [(day.day, day.month) for day in days.values()]
    upwards = [day.ranges()[0] for day in days.values()]
    if all(a[1] < b[0] for a, b in pairwise(upwards)):
        pairs = upwards
    else:
        rising = all(a[0] * b[1] < b[0] * a[1] for a, b in pairwise(day_first))
        pairs = day_first if rising else month_first
    for place, (first, second) in zip(days, pairs, strict=True):
        restored[place] = f"{first}-{second}"
    remarks.warnings.append(
        f"A spreadsheet turned headings into dates, such as {headings[min(days)]}, and a date "
        f"does not tell 1-2 from 2-1. They were read as {listed(restored[n] for n in days)}."
    )
    return restored
