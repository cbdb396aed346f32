"""All that was found in one file or paste, and how a wrong guess is put right."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Self

from attrs import evolve

from refcompanion.classes import frozen
from refcompanion.content.bundle import Bundle
from refcompanion.content.common import Item
from refcompanion.content.coverage import faults
from refcompanion.content.tables import Table
from refcompanion.errors import BadInput
from refcompanion.importers import evidence
from refcompanion.importers.deck_rows import make_deck
from refcompanion.importers.guessing import SKIP, guess, upright
from refcompanion.importers.headings import meaning
from refcompanion.importers.sheet import (
    MAX_ITEMS,
    SURE,
    Candidate,
    Find,
    Guess,
    Kind,
    Sheet,
    shortened,
)
from refcompanion.importers.table_rows import dead_links, make_table
from refcompanion.importers.unit_rows import make_ships
from refcompanion.text import MAX_NAME, fold, fresh_id, listed, quoted

MAX_REMARKS = 25
MAX_RIVALS = 2
_MAKERS = {"table": make_table, "deck": make_deck, "ships": make_ships}


def make(sheet: Sheet, taken_for: Guess) -> Find:
    remarks = sheet.remarks.copy()
    if taken_for.kind == "nothing":
        # A rulebook's page is expected to hold other tables too.
        said = remarks.warnings if sheet.nearby is None else remarks.notes
        said.append(
            f"It was left out, from line {sheet.lines[0]}: it has no rolls, copies or points."
        )
        return Find(None, remarks, sheet, taken_for)
    remarks.warnings += filter(None, [taken_for.doubt])
    headings = sheet.rows[0] if taken_for.headed else ("",) * sheet.width
    skipped = [
        quoted(heading) if heading else f"no. {place + 1}"
        for place, heading in enumerate(headings)
        if taken_for.roles[place] == SKIP
    ]
    remarks.notes += [f"Columns left out: {listed(skipped)}."] * bool(skipped)
    roles = zip(headings, taken_for.roles, strict=True)
    if (
        len(joined := [quoted(heading) for heading, role in roles if heading and role == "text"])
        > 1
    ):
        remarks.notes.append(f"Columns joined into one text: {listed(joined)}.")
    remarks.warnings += _rivals(sheet, headings, taken_for.roles)
    remarks.warnings += _unused_counts(sheet, taken_for)
    try:
        item: Item = _MAKERS[taken_for.kind](sheet, taken_for, remarks)
    except BadInput as error:
        return Find(None, remarks, sheet, taken_for, str(error))
    return Find(item, remarks, sheet, taken_for)


def _rivals(sheet: Sheet, headings: Sequence[str], roles: Sequence[str]) -> Iterator[str]:
    """Warns where two columns could give the same numbers."""
    for role in ("roll", "points", "copies"):
        if role in roles:
            used = roles.index(role)
            for place, heading in enumerate(headings):
                free = meaning(heading) == role and roles[place] in (
                    SKIP,
                    "text",
                    "title",
                    "column",
                )
                if free and any(row[place] != row[used] for row in sheet.rows[1:]):
                    yield (
                        f"Column {place + 1}, {quoted(heading)}, could give the "
                        f"{role.replace('roll', 'rolls')} too. Column {used + 1} was used."
                    )


def _unused_counts(sheet: Sheet, taken_for: Guess) -> Iterator[str]:
    """Warns where numbers that do not just count a deck's rows are left out."""
    if taken_for.kind != "deck" or "copies" in taken_for.roles:
        return
    for place, role in enumerate(taken_for.roles):
        cells = [row[place] for row in sheet.rows[taken_for.headed :] if row[place]]
        counts = cells and all(cell.isdecimal() and len(cell) < 3 for cell in cells)
        if role == SKIP and counts and list(map(int, cells)) != list(range(1, len(cells) + 1)):
            yield f"Column {place + 1} could give the copies. Without it there is one of each."


def _few(remarks: Sequence[str]) -> list[str]:
    more = len(remarks) - MAX_REMARKS
    return [*remarks[:MAX_REMARKS], *[f"There are {more:,} more like these."] * (more > 0)]


@frozen
class Reading:
    finds: tuple[Find, ...]
    why: str = ""  # the evidence for it
    rivals: tuple["Reading", ...] = ()  # others that are nearly as likely, the best first

    @classmethod
    def best(cls, candidates: Iterable[Candidate], kind: Kind | None = None) -> Self:
        ranked: list[Candidate] = []
        for each in (each for each in candidates if kind in (None, each.kind) or not each.kind):
            ranked.append(each)
            if each.clue.weight >= SURE:
                break
        if kind:  # a reader of that kind alone then outweighs a plain list
            ranked = [_favoured(each) if each.kind else each for each in ranked]
        ranked.sort(key=lambda each: -each.clue.weight)
        close = [each for each in ranked if evidence.close_to(ranked[0].clue, each.clue)]
        first, *others = (cls.of(each.sheets(), kind or each.kind, each.clue.why) for each in close)
        kinds = first.kinds()
        rivals = [each for each in others if each.finds and each.kinds() != kinds]
        if not (rivals and first.finds):
            return first
        find, could = first.finds[0], "; or ".join(each.in_words() for each in rivals)
        remarks = find.remarks.copy()
        remarks.warnings.insert(0, f"{evidence.READ_AS} {first.in_words()}. It could be {could}.")
        first = first.corrected(0, evolve(find, remarks=remarks))
        every: list[Reading] = [*rivals, *first.rivals]
        return evolve(first, rivals=tuple(every[:MAX_RIVALS]))

    @classmethod
    def of(cls, sheets: Sequence[Sheet], kind: Kind | None = None, why: str = "") -> Self:
        if len(sheets) > MAX_ITEMS:
            raise BadInput(f"it holds too many tables: the limit is {MAX_ITEMS}.")
        sheets = [sheet for sheet in sheets if len(sheet.rows) > sheet.headed]
        sheets = [upright(sheet) if kind in (None, "table") else sheet for sheet in sheets]
        guesses = [guess(sheet) for sheet in sheets] if len(sheets) > 1 or not kind else []
        # Beside what is plainly a table, the doubtful ones are likely a rulebook's other matter.
        if any(
            not each.doubt and len(each.roles) > 1 and kind in (None, each.kind) for each in guesses
        ):
            guesses = [
                guess(sheet, "nothing")
                if each.doubt or _is_remark(sheet, each) or kind not in (None, each.kind)
                else each
                for sheet, each in zip(sheets, guesses, strict=True)
            ]
        elif kind:
            guesses = [guess(sheet, kind) for sheet in sheets]
        reading = cls(tuple(map(make, sheets, guesses)), why)
        if len(sheets) != 1:
            return reading
        rivals = (cls.of(sheets, other, clue.why) for other, clue in guesses[0].rivals)
        sound = tuple(each for each in rivals if each.finds[0].item)
        return evolve(reading, why=guesses[0].why or why, rivals=sound)

    def kinds(self) -> list[Kind]:
        return [
            find.guess.kind for find in self.finds if find.guess and find.guess.kind != "nothing"
        ]

    def in_words(self) -> str:
        called = listed(dict.fromkeys(evidence.CALLED[kind] for kind in self.kinds()))
        return f"{called}, since {self.why}" if self.why else called

    def corrected(self, place: int, find: Find) -> Self:
        return evolve(self, finds=(*self.finds[:place], find, *self.finds[place + 1 :]))

    def items(self) -> list[Item | None]:
        """Each find's item, with an id of its own and its links to the others made."""
        return self._items

    @cached_property
    def _items(self) -> list[Item | None]:
        items: list[Item | None] = []
        taken: set[tuple[type, str]] = set()
        for find in self.finds:
            item = find.item
            if item is not None and (type(item), item.id) in taken:
                stem = shortened(item.name, MAX_NAME - 5)
                names = (f"{stem} {number}" for number in range(2, len(self.finds) + 2))
                name = next(n for n in names if (type(item), _id(n)) not in taken)
                item = evolve(item, name=name, id=_id(name))
            taken |= {(type(item), item.id)} if item else set()
            items.append(item)
        tables = self._tables()
        return [
            _linked(item, find.sheet.links, tables) if find.sheet and find.sheet.links else item
            for item, find in zip(items, self.finds, strict=True)
        ]

    def _tables(self) -> dict[str, str]:
        tables = (find.item for find in reversed(self.finds) if isinstance(find.item, Table))
        return {fold(table.name): table.id for table in tables}

    def bundle(self) -> Bundle:
        return Bundle.of(filter(None, self.items()))

    def doubts(self, place: int) -> list[str]:
        """The warnings about one find, apart from a table's gaps and overlaps."""
        find = self.finds[place]
        links = find.sheet.links if find.sheet and isinstance(find.item, Table) else ()
        known = self._tables() if links else {}
        dead = dead_links([label for label in links if fold(label) not in known])
        item = self._items[place]
        renamed = item and find.item and item.name != find.item.name
        numbered = (
            [f"Another has the same name, so this one is {item.name}."] if item and renamed else []
        )
        return _few([*find.remarks.warnings, *dead, *numbered])

    def warnings(self, only: Item | None = None) -> Iterator[str]:
        for place, (find, item) in enumerate(zip(self.finds, self.items(), strict=True)):
            if only not in (None, item):
                continue
            amiss = faults(find.item) if isinstance(find.item, Table) else []
            yield from (f"{name_of(find)}: {text}" for text in (*self.doubts(place), *amiss))

    def told(self, place: int) -> list[str]:
        return _few(self.finds[place].remarks.notes)

    def notes(self) -> Iterator[str]:
        for place, find in enumerate(self.finds):
            yield from (f"{name_of(find)}: {text}" for text in self.told(place))


def _favoured(candidate: Candidate) -> Candidate:
    clue = candidate.clue
    return evolve(candidate, clue=evolve(clue, weight=max(clue.weight, evidence.CLEAR)))


def name_of(find: Find) -> str:
    return find.item.name if find.item else find.guess.name if find.guess else ""


def _id(name: str) -> str:
    """An id that keeps the number at the end of a long name."""
    stem, _, number = name.rpartition(" ")
    return f"{fresh_id(stem, ())}-{number}"


def _is_remark(sheet: Sheet, taken_for: Guess) -> bool:
    """Whether a bare list is only a few sentences, as on a workbook's "Read me" sheet."""
    sentences = all(row[0].endswith(".") for row in sheet.rows[1:])
    return sheet.width == 1 and not taken_for.dice and (sentences or len(sheet.rows) < 4)


def _linked(item: Item | None, links: Sequence[str], tables: dict[str, str]) -> Item | None:
    if not isinstance(item, Table):
        return item
    targets = {label: tables[fold(label)] for label in links if fold(label) in tables}
    rows = [evolve(r, then=(targets[r.text],)) if r.text in targets else r for r in item.rows]
    return evolve(item, rows=tuple(rows))
