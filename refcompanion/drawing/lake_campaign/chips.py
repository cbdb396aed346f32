"""Sets ships' names like words, in a zone or a homeport."""

from collections.abc import Iterator, Sequence

from attrs import evolve
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from refcompanion.classes import frozen
from refcompanion.drawing.colours import INK
from refcompanion.drawing.lake_campaign.inks import FLAG, LEAST, Inks, inset, plate
from refcompanion.drawing.lettering import Style, width_of, write
from refcompanion.rules.lake_campaign.board import Ship

CHIP = 0.95  # ems
# Where a ship is not known by the last word of her name.
SHORT = {"Lady of the Lake": "Lady", "Royal George": "R. George", "Fair American": "Fair Am."}


@frozen
class Chip:
    """A ship, or a word before or between ships."""

    text: str
    ship: Ship | None = None
    new_line: bool = False
    colour: str = ""  # of a word
    marked: bool = False


@frozen
class Placed:
    chip: Chip
    box: QRectF
    size: float


def flow(rect: QRectF, chips: Sequence[Chip], em: float) -> list[Placed]:
    """As large and as full as fits, and never too small to read."""
    placed: list[Placed] = []
    for tried, size in _ways(chips, max(CHIP * em, LEAST)):
        placed = _placed(rect, tried, size)
        if all(inset(rect, -2).contains(each.box) for each in placed):
            break
    return placed


def _ways(chips: Sequence[Chip], size: float) -> Iterator[tuple[Sequence[Chip], float]]:
    while size > LEAST:
        yield chips, size
        size *= 0.93
    yield chips, LEAST
    short = [_short(chip) for chip in chips]
    yield short, LEAST
    for most in range(sum(bool(chip.ship) for chip in chips) - 1, -1, -1):
        yield (short := [evolve(chip, new_line=False) for chip in short]), LEAST
        yield list(_first(short, most)), LEAST
    words = list(_first(short, 0))
    for kept in range(len(words) - 1, -1, -1):
        yield [*words[:kept], Chip("…")], LEAST


def short_name(ship: Ship) -> str:
    return SHORT.get(ship.name) or ship.name.split()[-1]


def _short(chip: Chip) -> Chip:
    if not chip.ship:
        return chip
    name = short_name(chip.ship)
    return evolve(chip, text=f"{FLAG} {name}" if FLAG in chip.text else name)


def _first(chips: Sequence[Chip], most: int) -> Iterator[Chip]:
    """Each run of ships is cut to `most`, and the rest are counted."""
    run = 0
    for chip, following in zip(chips, [*chips[1:], Chip("")], strict=True):
        run = run + 1 if chip.ship else 0
        if run <= most:
            yield chip
        elif not following.ship:
            yield Chip(f"+{run - most}")


def _placed(rect: QRectF, chips: Sequence[Chip], size: float) -> list[Placed]:
    placed, x, y, style = [], rect.left(), rect.top(), Style(size)
    for chip in chips:
        width = width_of(chip.text, style) + size * (0.7 if chip.ship or chip.marked else 0.12)
        if x > rect.left() and (chip.new_line or x + width > rect.right()):
            x, y = rect.left(), y + 1.55 * size
        placed.append(Placed(chip, QRectF(x, y, width, 1.38 * size), size))
        x += width + 0.2 * size
    return placed


def depth_of(rect: QRectF, chips: Sequence[Chip], size: float) -> float:
    return _placed(rect, chips, size)[-1].box.bottom() - rect.top() if chips else 0


def paint_chip(painter: QPainter, placed: Placed, inks: Inks, *, chosen: bool = False) -> None:
    chip, box, size = placed.chip, placed.box, placed.size
    ink, plated = chip.colour or inks.faint, chosen or chip.marked
    colour = inks.side(chip.ship.side) if chip.ship else inks.ink
    if plated:
        ink = INK
        plate(painter, box, inks.gold, colour, size / 9)
    elif ship := chip.ship:
        ground, ink = (inks.paper, colour) if ship.lost else (colour, inks.on_side)
        plate(painter, box, ground, colour, size / 12, dashed=bool(ship.lost))
    style = Style(size, ink, align="centre" if chip.ship or plated else "left")
    write(painter, box, chip.text, style, size)
