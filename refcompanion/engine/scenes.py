"""An action's moments, as one viewer may watch them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial

from refcompanion.classes import frozen
from refcompanion.engine.audience import Viewer
from refcompanion.engine.game import Moment
from refcompanion.engine.log import LogLine, SeenLine
from refcompanion.engine.modules import Rulebook
from refcompanion.engine.view import View
from refcompanion.engine.viewing import sight, view_for
from refcompanion.serialization import Value


@frozen
class Scene:
    what: str
    about: Mapping[str, Value]
    lines: tuple[SeenLine, ...]  # said since the scene before
    view: Callable[[], View]  # built when asked for, since a hurried scene is never shown


def scenes_of(
    moments: Sequence[Moment], lines: Sequence[LogLine], viewer: Viewer, rulebook: Rulebook
) -> Iterator[Scene]:
    said = 0
    for moment in moments:
        looking = sight(moment.game, viewer)
        seen = (line.seen_by(looking) for line in lines[said : moment.lines])
        view = cache(partial(view_for, moment.game, viewer, rulebook))
        yield Scene(moment.what, moment.about, tuple(filter(None, seen)), view)
        said = moment.lines
