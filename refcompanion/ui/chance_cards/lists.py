"""The row of squadrons, and a hand of cards."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPixmap, QPixmapCache, QResizeEvent
from PySide6.QtWidgets import QListView, QSizePolicy

from refcompanion.classes import frozen
from refcompanion.content.decks import PLAYING_CARDS, Card
from refcompanion.drawing.cards import paint_back, paint_face
from refcompanion.drawing.readable_card import ReadableCard
from refcompanion.engine.sections import FaceDown, FaceUp
from refcompanion.text import count
from refcompanion.ui import theme
from refcompanion.ui.widgets import text
from refcompanion.ui.widgets.lists import PaintedList, Rows, paint_plate

Held = tuple[int, FaceUp | FaceDown]
GAP, BACK = 6, 96  # pixels
LEAST_PRINTED = 224  # pixels across, at which a printed face's smallest type can be read


@frozen
class Squadron:
    id: str
    name: str
    player: str
    player_name: str
    cards: int


class SquadronList(PaintedList[Squadron]):
    MOST_ROWS = 2

    def __init__(self) -> None:
        super().__init__(
            "Hands",
            Rows(
                lambda row: row.id, lambda r: f"{r.name}, {r.player_name}, {count(r.cards, 'card')}"
            ),
        )
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)

    def _across(self) -> int:
        return max(1, min(len(self.rows.rows), self.room() // (self.font().pixelSize() * 6)))

    def measure(self, row: Squadron | None) -> QSize:
        em = self.font().pixelSize()
        return QSize(min(self.room() // self._across() - 1, em * 14), round(em * 3.6))

    def fit(self) -> None:
        lines = -(-len(self.rows.rows) // self._across())
        self.setFixedHeight(self.measure(None).height() * min(lines, self.MOST_ROWS) + 2)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()

    def paint_row(self, painter: QPainter, rect: QRect, row: Squadron, chosen: bool) -> None:
        colours, half = theme.colours(), rect.height() // 2
        paint_plate(painter, rect.adjusted(0, 0, -3, 0), chosen)
        name, small = theme.scaled(self.font(), 0.93, bold=True), theme.scaled(self.font(), 0.88)
        top = QRect(rect.x() + 8, rect.y() + 5, rect.width() - 13, half - 4)
        text.write_line(
            painter, top, row.name, text.fitted(name, row.name, top.width()), colours.ink
        )
        below = top.translated(0, half - 5)
        whose = below.adjusted(0, 0, -text.width(name, f" {row.cards}") - 6, 0)
        small = text.fitted(small, row.player_name, whose.width())
        text.write_line(painter, whose, row.player_name, small, colours.faint)
        right = text.RIGHT | text.MIDDLE
        text.write_line(
            painter, below.adjusted(0, 0, -6, 0), str(row.cards), name, colours.accent, right
        )


def _spoken(row: Held) -> str:
    held = row[1]
    return (
        f"{held.card.name}. {held.card.text}" if isinstance(held, FaceUp) else "A card, face down"
    )


class HandList(PaintedList[Held]):
    """Cards that can be read: as they are printed if there is room, and otherwise reshaped."""

    # In sizes of the type.
    NARROWEST, WIDEST, PRINTED = 9.6, 12, 15.6
    ENOUGH, ROOMY = 46, 56  # a window's height

    def __init__(self) -> None:
        super().__init__("Hand", Rows(lambda row: row[0], _spoken))
        self.setFlow(QListView.Flow.LeftToRight)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.setHorizontalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._worded: tuple[FaceUp, ...] = ()

    def show_cards(self, cards: Iterable[FaceUp | FaceDown]) -> None:
        if (rows := list(enumerate(cards))) != self.rows.rows:
            faces = (held for _, held in rows if isinstance(held, FaceUp))
            self._worded = tuple(held for held in faces if held.card.emblem not in PLAYING_CARDS)
            self.rows.show(rows)
            self.updateGeometry()

    def _needs(self, wide: int) -> int:
        em = self.font().pixelSize()
        return (
            max(
                _depth(held.card, held.deck.source == "house", wide - GAP, em)
                for held in self._worded
            )
            + GAP
        )

    def _wanted(self) -> QSize:
        em, number = self.font().pixelSize(), len(self.rows.rows) or 1
        shared, roomy = (self.width() - 2) // number, self.window().height() >= em * self.ROOMY
        if self._worded and not (roomy and shared >= em * self.PRINTED):
            wide = round(min(max(shared, em * self.NARROWEST), em * self.WIDEST))
            upright = wide * 8 // 7 if self.window().height() >= em * self.ENOUGH else 0
            return QSize(wide, max(self._needs(wide), upright))
        wide = round(em * self.PRINTED) if self._worded else BACK * (5 if roomy else 3) // 3
        return QSize(wide, max(wide * 88 // 63, self._needs(wide) if self._worded else 0))

    def sizeHint(self) -> QSize:
        return self._wanted() + QSize(0, self.horizontalScrollBar().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def measure(self, row: Held) -> QSize:
        return self._wanted()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scheduleDelayedItemsLayout()
        if event.size().width() != event.oldSize().width():
            self.updateGeometry()

    def paint_row(self, painter: QPainter, rect: QRect, row: Held, chosen: bool) -> None:
        picture = self._picture(row[1], self.measure(row) - QSize(GAP, GAP))
        painter.drawPixmap(rect.x() + GAP // 2, rect.y() + GAP // 2, picture)

    def _picture(self, held: FaceUp | FaceDown, size: QSize) -> QPixmap:
        """Fitting a card's text takes longer than a whole action may."""
        card, ratio = held.card if isinstance(held, FaceUp) else None, self.devicePixelRatioF()
        deck, em = held.deck, self.font().pixelSize()
        look = deck.name, deck.back, deck.colour, deck.source, deck.picture, card
        key = f"card/{hash(look)}/{size.toTuple()}/{em}/{ratio}"
        picture = QPixmap()
        if not QPixmapCache.find(key, picture):
            picture = QPixmap(size * ratio)
            picture.setDevicePixelRatio(ratio)
            picture.fill(Qt.GlobalColor.transparent)
            with QPainter(picture) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self._paint_card(painter, QRectF(0, 0, size.width(), size.height()), held)
            QPixmapCache.insert(key, picture)
        return picture

    def _paint_card(self, painter: QPainter, whole: QRectF, held: FaceUp | FaceDown) -> None:
        if isinstance(held, FaceDown):
            paint_back(painter, whole, held.deck)
            return
        em = self.font().pixelSize()
        large = whole.width() >= max(em * self.PRINTED - GAP - 1, LEAST_PRINTED)
        as_printed = held not in self._worded or (large and whole.height() > whole.width() * 1.35)
        if not (as_printed and paint_face(painter, whole, held.deck, held.card, legible=em * 0.75)):
            rect = whole.adjusted(1, 1, -1, -1)
            house = held.deck.source == "house"
            ReadableCard(held.card, held.deck.colour, rect.width(), em, house=house).paint(
                painter, rect
            )


@lru_cache(maxsize=1024)
def _depth(card: Card, house: bool, wide: int, em: int) -> int:
    return ceil(ReadableCard(card, "", wide - 2, em, house=house).height) + 2
