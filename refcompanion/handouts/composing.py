"""Makes a handout's pages. Only this file decides whose view each piece is made from."""

from collections.abc import Callable, Iterator
from functools import cache, partial

from attrs import Factory, evolve
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from refcompanion.classes import frozen
from refcompanion.content.library import Library
from refcompanion.drawing.colours import GREY
from refcompanion.drawing.lettering import Style, has_font, write
from refcompanion.drawing.pictures import shape_of
from refcompanion.engine.audience import TABLE, Viewer
from refcompanion.errors import BadInput
from refcompanion.handouts import keepsakes
from refcompanion.handouts.blocks import Photograph
from refcompanion.handouts.catalogue import on_offer
from refcompanion.handouts.common.tonight import TONIGHT
from refcompanion.handouts.documents import Document, Slip
from refcompanion.handouts.handout import Choice, Handout, Job, Make
from refcompanion.handouts.options import Options
from refcompanion.handouts.pages import Page, Part
from refcompanion.progress import watched
from refcompanion.session import Session
from refcompanion.text import count


class NothingToPrint(BadInput):
    pass


@frozen
class Request:
    handout: Handout
    options: Options = Factory(Options)
    session: Session | None = None
    viewer: Viewer = TABLE
    choice: Choice = Factory(Choice)
    player: str = ""  # leaves out the other players' pieces
    since: int | None = None  # by default, when the last sheets were handed out
    photographs: tuple[Photograph, ...] = ()  # besides those that the game keeps
    badge: bytes | None = None  # in place of the library's

    @property
    def title(self) -> str:
        """Goes into a file's metadata, so it is what the table may know."""
        game = f"{self.session.view(TABLE).title}: " if self.session else ""
        return game + self.handout.title


@frozen
class Printout:
    title: str
    options: Options
    pages: tuple[Page, ...]
    two_sided: bool  # laid out so that each even page may be the back of the one before
    warnings: tuple[str, ...] = ()


def parts(request: Request, warn: Callable[[str], None] = lambda _: None) -> list[Part]:
    if not has_font():
        raise BadInput(
            "No font is installed, so the pages would have no words. "
            "Install one, such as DejaVu (the package fonts-dejavu-core), and try again."
        )
    library = Library()
    badge = library.small_picture(library.badge()) if request.badge is None else request.badge
    made = [part for make, job in watched([*_jobs(request, warn)]) for part in make(job)]
    # A decoy hides who has a real slip, so with no real one it hides nothing.
    if all(part.decoy for part in made if isinstance(part, Slip)):
        made = [part for part in made if not isinstance(part, Slip)]
    if not made:
        hidden = request.viewer == TABLE and request.handout.scope != "table"
        but = " without secrets. Choose whose to print" if hidden else " in this game"
        raise NothingToPrint(f"{request.handout.title}: there is nothing to print{but}.")
    return [evolve(p, badge=badge) if isinstance(p, Document | Slip) else p for p in made]


def compose(request: Request) -> Printout:
    options, warnings = request.options, list[str]()
    runs = [part.pages(options) for part in parts(request, warnings.append)]
    two_sided = any(page.backing == "paired" for run in runs for page in run) or (
        request.handout.scope == "player" and not options.one_sided
    )
    blank = Page(partial(_paint_blank, options))
    pages: list[Page] = []
    for run in runs:
        for number, page in enumerate(run):
            if two_sided and len(pages) % 2 and (number == 0 or page.backing == "alone"):
                pages.append(blank)
            pages.append(page)
    return Printout(request.title, options, tuple(pages), two_sided, tuple(warnings))


def _jobs(request: Request, warn: Callable[[str], None]) -> Iterator[tuple[Make, Job]]:
    session, asker = request.session, request.viewer
    bare = Job(request.options, choice=request.choice, warn=warn)
    if session is None:
        yield request.handout.make, bare
        return
    table, handouts = session.view(TABLE), [request.handout]
    bare = evolve(bare, public=table, picture=session.picture)

    def job(viewer: Viewer, player: str = "") -> Job:
        log = cache(partial(session.whole_log, viewer))
        return evolve(bare, seen=session.view(viewer), read_log=log, player_id=player)

    if request.handout.illustrated:
        photographs = [*keepsakes.photographs(session), *request.photographs]
        if lost := sum(not shape_of(each.picture) for each in photographs):
            warn(f"{count(lost, 'photograph')} could not be read, and must be added again.")
        shown = [each for each in photographs if shape_of(each.picture)]
        bare = evolve(bare, account=keepsakes.keepsakes(session).account, photographs=shown)
    if request.handout is TONIGHT:
        since = keepsakes.last_handed_out(session) if request.since is None else request.since
        if not 0 <= since <= table.turn:
            raise BadInput(f"News must be since a turn from 0 to {table.turn}, not {since}.")
        bare = evolve(bare, for_tonight=True, since=since)
        handouts += (each for each in on_offer(table) if each.tonight(job(TABLE)))
    # The solo player's opponent is the rules, and needs no paper.
    only = request.player or asker.player or table.solo
    players = [p for p in table.players.values() if p.id == only or not (only or p.left)]
    trusted = [player for player in players if asker.sees(player.id)]
    for player in trusted or players:
        viewer = session.viewer(player.name) if trusted else TABLE
        for handout in handouts:
            if handout.scope == "player" and (trusted or not handout.for_table):
                yield handout.make, job(viewer, player.id)
    for handout in handouts:
        if handout.scope != "player":
            yield handout.make, job(asker if handout.scope == "viewer" else TABLE)
        elif handout.for_table and not trusted:
            yield handout.for_table, job(TABLE)
        if handout.shared:
            yield handout.shared, job(session.host() if table.solo and trusted else TABLE)


def _paint_blank(options: Options, painter: QPainter) -> list[str]:
    page = options.page()
    box = QRectF(15, page.height() - 16, page.width() - 30, 6)
    write(painter, box, "This side is kept blank.", Style(2.7, GREY, align="centre"))
    return []
