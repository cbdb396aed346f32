"""What a handout is, and what it is made from."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from attrs import Factory

from refcompanion.classes import frozen
from refcompanion.content.decks import Deck
from refcompanion.content.library import Library
from refcompanion.content.maps import Map
from refcompanion.content.tables import Table
from refcompanion.engine.log import SeenLine
from refcompanion.engine.view import PlayerView, View
from refcompanion.handouts.blocks import Photograph
from refcompanion.handouts.options import Options
from refcompanion.handouts.pages import Part


@frozen
class Choice:
    """Decks and tables picked in place of a handout's usual ones."""

    decks: tuple[Deck, ...] = ()
    tables: tuple[Table, ...] = ()


@frozen
class Job:
    """All that a handout's maker is given: one viewer's knowledge, and never the game itself."""

    options: Options
    seen: View | None = None
    read_log: Callable[[], Sequence[SeenLine]] = tuple
    player_id: str = ""
    choice: Choice = Factory(Choice)
    library: Library = Factory(Library)
    picture: Callable[[Map], bytes] = Factory(lambda: Library().picture)  # what a map lies over
    public: View | None = None  # the table's view, for a page that will lie open
    for_tonight: bool = False
    since: int = 0  # the turn on which the last sheets were handed out, if any were
    account: str = ""  # these two are the referee's, for a report
    photographs: Sequence[Photograph] = ()
    warn: Callable[[str], None] = Factory(lambda: lambda _: None)

    @property
    def first_night(self) -> bool:
        return not self.since

    @property
    def view(self) -> View:
        if self.seen is None:
            raise LookupError("this job has no game")
        return self.seen

    @property
    def player(self) -> PlayerView:
        """Whose piece this is, in a handout that is made for each player."""
        return self.view.players[self.player_id]

    @property
    def dateline(self) -> str:
        """The game and its turn, to go under a title."""
        if self.seen is None:
            return ""
        of = f" of {self.seen.last_turn}" if self.seen.last_turn else ""
        return f"{self.seen.title} · turn {self.seen.turn}{of}"


Make = Callable[[Job], Iterable[Part]]

# "table": made once, from the table's view, whoever asks.
# "player": made once for each player, from that player's own view.
# "viewer": made once, from the view of whoever asks.
Scope = Literal["table", "player", "viewer"]


@frozen
class Handout:
    name: str  # on the command line
    title: str
    about: str  # a sentence for the print dialog
    make: Make
    scope: Scope = "table"
    tonight: Callable[[Job], bool] = lambda _: False  # is it part of "Everything for tonight"?
    offered: Callable[[View], bool] = lambda _: True  # has this game, as the table sees it, a use?
    needs_game: bool = True
    pieces: bool = False  # it is cut out, so the options for cuts and backs apply
    cards: bool = True  # and the pieces are cards, so the size does too
    illustrated: bool = False  # it takes the referee's account and photographs
    for_table: Make | None = None  # takes the place of every player's piece when no secret prints
    shared: Make | None = None  # follows the players' pieces, from the table's view
