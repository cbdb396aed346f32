"""What a flowing document is made of. All text is plain, and lengths are in millimetres."""

from collections.abc import Sequence

from attrs import field

from refcompanion.classes import frozen
from refcompanion.content.rule_sets import RuleSet
from refcompanion.drawing.lettering import Align
from refcompanion.engine.sections import Notice
from refcompanion.handouts.pages import Paint
from refcompanion.rules.records.lines import Line


@frozen
class Heading:
    text: str
    aside: str = ""  # at the right: a source label, or a figure
    minor: bool = False


@frozen
class Paragraph:
    text: str
    quiet: bool = False  # smaller, and grey
    bullet: bool = False
    mark: str = ""  # in the bullet's place, such as a turn's number
    inked: bool = False  # black, though quiet
    keep: bool = False  # on the same page as what follows
    lead: str = ""  # words in bold that go before it


@frozen
class Column:
    title: str
    share: float = 1  # of the width, against the other columns
    align: Align = "left"
    bold: bool = False


@frozen
class Grid:
    """A table. Its header is repeated on each page."""

    columns: Sequence[Column]
    rows: Sequence[Sequence[str]]  # a short row ends in empty cells
    total: Sequence[str] = ()  # a last row, in bold
    pencil: bool = False  # ruled into boxes that are deep enough to write in
    close: bool = False  # but only just


@frozen
class RosterSheet:
    """Records with their tick boxes. Columns that do not fit across go on below."""

    rules: RuleSet
    lines: Sequence[Line]
    units: str  # how many, under the last line
    points: str


@frozen
class PencilLines:
    count: int = 0  # 0 takes what room is left on the page
    title: str = ""


@frozen
class Drawing:
    name: str  # for a warning, and for a reader who cannot see it
    height: float  # no more than a page's worth is given
    paint: Paint
    least: float = 0  # if given, it shrinks to the room left on its page, or is left out
    true_size: bool = False  # its lettering has none to spare when the page's type shrinks


@frozen
class Photograph:
    picture: bytes = field(repr=False)
    caption: str = ""


@frozen
class TwoColumns:
    blocks: Sequence["Block"]


@frozen
class PageBreak:
    pass


Block = (
    Heading
    | Paragraph
    | Grid
    | RosterSheet
    | PencilLines
    | Drawing
    | Photograph
    | Notice
    | TwoColumns
    | PageBreak
)
