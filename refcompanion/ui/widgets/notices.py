"""Shows sections of notices: the form in which any module tells a viewer things."""

from collections.abc import Iterable

from attrs import evolve
from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QFont, QPainter

from refcompanion.classes import frozen
from refcompanion.engine.sections import Notice, Section
from refcompanion.ui import theme
from refcompanion.ui.widgets import text
from refcompanion.ui.widgets.lists import Rows, SteadyList, paint_plate
from refcompanion.ui.widgets.marks import paint_lock

PAD = 10
SOURCES = {
    "printed": "Printed: as the published sheet has it.",
    "corrected": "Corrected: the published sheet contradicts itself, and the manual says how.",
    "house": "House: no published sheet gives this, so refcompanion supplies it.",
    "yours": "Yours: you entered or imported it.",
}


@frozen
class Heading:
    key: str
    title: str
    quiet: bool = False  # says what to do in an empty section


Row = Notice | Heading
Piece = tuple[QRect, str, QFont, str, int]  # where, what, font, ink, alignment


def _spoken(row: Row) -> str:
    if isinstance(row, Heading):
        return row.title
    parts = row.title, row.aside, row.source, "secret" * row.secret, row.text, *row.details
    return ". ".join(filter(None, parts))


class NoticeList(SteadyList[Row]):
    """A click opens a notice's working, and the pointer resting on it tells its source."""

    def __init__(self, name: str) -> None:
        super().__init__(name, Rows(lambda row: (isinstance(row, Heading), row.key), _spoken))
        self._given: tuple[list[Section], bool] = [], True
        self._opened: set[tuple[str, tuple[str, ...]]] = set()
        self._laid_out = self.kept(self._pieces)
        self.picked.connect(self._open)

    def show_sections(self, sections: Iterable[Section], *, headings: bool = True) -> None:
        self._given = list(sections), headings
        rows: list[Row] = []
        tips: list[str] = []
        for section in self._given[0]:
            if headings and (section.notices or section.empty):
                rows.append(Heading(section.key, section.title))
            if section.empty and not section.notices:
                rows.append(Heading(f"{section.key}:empty", section.empty, quiet=True))
            tips += [""] * (len(rows) - len(tips))
            tips += (SOURCES.get(each.source, "") for each in section.notices)
            rows += map(self._as_shown, section.unlabelled().notices, section.notices)
        self.rows.tips = tips
        self.rows.show(rows)

    def _as_shown(self, notice: Notice, whole: Notice) -> Notice:
        """Once opened, its working is among its details."""
        if not (notice.working and (notice.key, notice.working) in self._opened):
            return notice
        more = filter(None, (*notice.working, SOURCES.get(whole.source)))
        return evolve(notice, details=(*notice.details, *more), working=())

    def _open(self, row: Row) -> None:
        if isinstance(row, Notice):
            before = self._opened
            self._opened = {each for each in before if each[0] != row.key}
            self._opened |= {(row.key, row.working)} if row.working else set()
            if self._opened != before:
                self.show_sections(self._given[0], headings=self._given[1])

    def choose_key(self, key: str) -> None:
        for place, row in enumerate(self.rows.rows):
            if isinstance(row, Notice) and row.key == key:
                self.doItemsLayout()
                self.choose(place)
                self.scrollTo(self.currentIndex())

    def notice(self) -> Notice | None:
        row = self.current()
        return row if isinstance(row, Notice) else None

    def _pieces(self, row: Row) -> list[Piece]:
        colours, font, wide = theme.colours(), self.font(), self.room() - 2 * PAD
        if isinstance(row, Heading):
            font = font if row.quiet else theme.scaled(font, 1.1, bold=True)
            place = QRect(2, 6, wide, text.height(font, row.title, wide))
            return [(place, row.title, font, colours.faint if row.quiet else colours.ink, 0)]
        pieces, small = self._title(row), theme.scaled(font, 0.88)
        y = max(place.bottom() for place, *_ in pieces)
        for words, size, ink in (
            (row.text, font, colours.ink),
            ("\n".join(row.details), font, colours.faint),
            ("▸ Show the working" if row.working else "", small, colours.accent),
        ):
            if words:
                place = QRect(PAD, y + 3, wide, text.height(size, words, wide))
                pieces.append((place, words, size, ink, 0))
                y = place.bottom()
        return pieces

    def _title(self, row: Notice) -> list[Piece]:
        """With the aside at its right, or under it if that would squeeze them both."""
        colours, bold = theme.colours(), theme.scaled(self.font(), bold=True)
        small, lock = theme.scaled(self.font(), 0.88), round(bold.pixelSize() * 1.15) * row.secret
        left, wide = PAD + lock, self.room() - 2 * PAD - lock
        title = min(text.width(bold, row.title) + 4, wide)
        aside = text.width(bold, row.aside) + 12 if row.aside else 0
        beside = title + aside <= wide or aside <= wide // 3
        room = wide - aside * beside
        place = QRect(left, 8, min(title, room), text.height(bold, row.title, min(title, room)))
        pieces: list[Piece] = [(place, row.title, bold, colours.ink, 0)]
        if row.source:
            tag = QRect(0, 0, text.width(small, row.source) + 4, text.height(small, "X", wide))
            if place.width() + tag.width() + 6 <= room:
                tag.moveTo(place.right() + 6, 10)
            else:
                tag.moveTo(left, place.bottom() + 1)
            pieces.append((tag, row.source, small, colours.faint, 0))
        if row.aside:
            top = 8 if beside else max(each[0].bottom() for each in pieces) + 1
            box = QRect(left, top, wide, text.height(bold, row.aside, wide))
            pieces.append((box, row.aside, bold, colours.accent, text.RIGHT * beside))
        return pieces

    def measure_afresh(self, row: Row) -> QSize:
        bottom = max(place.bottom() for place, *_ in self._laid_out(row))
        return QSize(self.room(), bottom + (6 if isinstance(row, Heading) else 13))

    def paint_afresh(self, painter: QPainter, rect: QRect, row: Row, chosen: bool) -> None:
        if isinstance(row, Notice):
            plate = QRect(rect.x(), rect.y(), self.room(), rect.height() - 3)
            paint_plate(painter, plate, chosen, theme.colours().secret if row.secret else "")
            if row.secret:
                side = self.font().pixelSize() * 0.9
                paint_lock(painter, QRectF(rect.x() + PAD, rect.y() + 9.5, side, side))
        for place, words, font, ink, align in self._laid_out(row):
            if words:
                text.write(painter, place.translated(rect.topLeft()), words, font, ink, align)
