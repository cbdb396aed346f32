from fractions import Fraction

from refcompanion.classes import frozen
from refcompanion.content.common import Source
from refcompanion.content.tables import Table
from refcompanion.engine.audience import Viewer
from refcompanion.engine.game import Game
from refcompanion.rules.random_events.state import Event, EventsState


@frozen
class EventView:
    key: str
    player: str
    title: str
    text: str
    source: Source
    turn: int
    until: int
    secret: bool
    points: Fraction
    in_force: bool
    to_give: bool  # its player has yet to pick the unit that it falls on
    quiet: bool  # it lasts no time, and changes nothing that the game keeps


@frozen
class EventsView:
    table: Table
    every: int
    secret: bool
    events: tuple[EventView, ...]  # oldest first


def _shows_choice(event: Event, viewer: Viewer) -> bool:
    return bool(event.chosen) and (viewer.sees(event.player) or not event.chosen_in_secret)


def view(game: Game, viewer: Viewer) -> EventsView:
    state = game.state(EventsState)
    return EventsView(
        game.content.get(Table, state.settings.table),
        state.settings.every,
        state.settings.secret,
        tuple(
            EventView(
                e.key,
                e.player,
                e.title,
                f"{e.text} Chosen: {e.chosen}." if _shows_choice(e, viewer) else e.text,
                e.source,
                e.turn,
                e.until,
                e.secret,
                e.points,
                e.turn <= game.turn <= e.until,
                bool(e.effects and not e.on) and game.turn <= e.until,
                e.quiet,
            )
            for e in state.events
            if viewer.knows(e.audience)
        ),
    )
