"""An open game: what the window, the phones and the command line all work through."""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from threading import Thread
from typing import Any, Self

from attrs import evolve

from refcompanion.classes import frozen
from refcompanion.content import pictures
from refcompanion.content.library import Library
from refcompanion.content.maps import Map
from refcompanion.content.scenarios import Scenario
from refcompanion.engine import running
from refcompanion.engine.actions import REDO, UNDO, Action, Offer
from refcompanion.engine.audience import COVERED_REFEREE, REFEREE, TABLE, Viewer
from refcompanion.engine.game import Game, Moment
from refcompanion.engine.log import LogLine, SeenLine
from refcompanion.engine.memory import Memory, remembering
from refcompanion.engine.play import Environment
from refcompanion.engine.preview import Preview
from refcompanion.engine.scenes import Scene, scenes_of
from refcompanion.engine.view import View
from refcompanion.engine.viewing import sight, view_for
from refcompanion.errors import BadInput
from refcompanion.rules import RULEBOOK
from refcompanion.storage import backups
from refcompanion.storage.checks import as_damage, damage_reported
from refcompanion.storage.game_file import SUFFIX, GameFile, unused_path
from refcompanion.text import fold, listed, quoted

__all__ = ["SUFFIX", "LogFilter", "Session", "unused_path"]

MOST_REPLAYED = 500  # entries


@frozen
class LogFilter:
    search: str = ""
    kind: str = ""
    player: str = ""
    subject: str = ""  # a key, for its history


class Session:
    def __init__(self, file: GameFile, library: Library) -> None:
        self._file = file
        self._environment = Environment(RULEBOOK, library)
        self._views: dict[Viewer, View] = {}
        self._memory: Memory = {}
        self._pictures: dict[str, bytes] = {}
        self._latest: list[LogLine] = []
        self._moments: tuple[Moment, ...] = ()
        self._backup_due = False
        self._backing_up: Thread | None = None

    @classmethod
    def new(
        cls,
        scenario: Scenario,
        path: Path | None,
        seed: int | None = None,
        library: Library | None = None,
    ) -> Self:
        """A new game. With no path it is kept in memory only."""
        library = library or Library()
        # A seed that could be guessed would give every hand away.
        key = secrets.token_hex(16) if seed is None else str(seed)
        first = running.begin(scenario, key, Environment(RULEBOOK, library))
        session = cls(GameFile.create(first, RULEBOOK), library)
        session._keep_pictures(first.game)
        if path:
            session.save_as(path)
        return session

    @classmethod
    def open(cls, path: Path, *, read_only: bool = False) -> Self:
        session = cls(GameFile.open(path, RULEBOOK, read_only=read_only), Library())
        try:
            # Ids that lead nowhere show up here, rather than in the middle of play.
            with damage_reported(path), as_damage():
                session.view(REFEREE)
            session._hold_pictures(session._file.game)
        except BadInput:
            session.close()
            raise
        session._backup_due = not read_only and backups.is_behind(path)
        return session

    @staticmethod
    def recover(path: Path) -> tuple[Path, str]:
        """Makes a new file from a damaged game or its backups, and says what it holds."""
        from refcompanion.storage import recovery

        return recovery.recover(path, RULEBOOK)

    def back_up(self) -> None:
        """Keeps a copy, if the game has changed since the last. It is written in the background."""
        if self._backup_due and self.path:
            self._backup_due = False
            self._backing_up = backups.keep(self.path, self._file.database.image())

    def close(self) -> None:
        self.back_up()
        if self._backing_up:
            self._backing_up.join()
        self._file.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def path(self) -> Path | None:
        return self._file.database.path

    @property
    def library(self) -> Library:
        return self._environment.library

    @property
    def entries(self) -> int:
        return self._file.cursor

    def entries_seen_by(self, viewer: Viewer) -> int:
        """Without the actions whose every line is kept from `viewer`."""
        viewer = sight(self._file.game, viewer)
        return self.entries - (0 if viewer.sees_all else self._file.entries_hidden_from(viewer))

    def save_as(self, path: Path) -> None:
        self._file.database.move_to(path)
        self._backup_due = True

    def extra(self, name: str) -> Any:
        return self._file.extra(name)

    def set_extra(self, name: str, data: object) -> None:
        self._file.set_extra(name, data)

    def picture(self, chart: Map) -> bytes:
        """What one of the game's maps lies over. Nothing, if it has no picture or that is lost."""
        if chart.picture and chart.picture not in self._pictures:
            found = self._file.picture(chart.picture) or self._environment.library.picture(chart)
            self._pictures[chart.picture] = found
        return self._pictures.get(chart.picture, b"")

    def _keep_pictures(self, game: Game) -> None:
        """Each is stored once, and before the entry that needs it. Undo leaves it there."""
        library = self._environment.library
        for chart in game.content.maps:
            if chart.picture and not self._file.picture(chart.picture):
                self._pictures.pop(chart.picture, None)
                if picture := self.picture(chart):
                    self._file.keep_picture(picture)
        for key in (key for deck in game.content.decks for key in deck.hashes):
            if not self._file.picture(key) and (picture := library.small_picture(key)):
                self._file.keep_picture(picture)

    def _hold_pictures(self, game: Game) -> None:
        """Puts the cards' at hand for painting, on a computer whose library never had them."""
        for key in (key for deck in game.content.decks for key in deck.hashes):
            if not pictures.held(key) and (picture := self._file.picture(key)):
                pictures.hold(picture)

    def photograph(self, its_hash: str) -> bytes:
        return self._file.picture(its_hash)

    def keep_photograph(self, picture: bytes) -> str:
        self._file.keep_picture(picture)
        return pictures.hash_of(picture)

    # Looking

    def host(self) -> Viewer:
        """Whoever sits at the computer: the referee with secrets covered, or the solo player."""
        return evolve(COVERED_REFEREE, player=self._file.game.solo)

    def viewer(self, name: str) -> Viewer:
        game = self._file.game
        viewers = {"table": TABLE, "referee": REFEREE}
        for player in game.roster.players.values():
            viewers[player.name] = (
                self.host() if player.id == game.solo else Viewer(player=player.id)
            )
        for known, viewer in viewers.items():
            if fold(known) == fold(name).strip():
                return viewer
        raise BadInput(f"There is no viewer {quoted(name)}. Choose {listed(viewers, 'or')}.")

    def view(self, viewer: Viewer) -> View:
        if viewer not in self._views:
            with remembering(self._memory):
                view = view_for(self._file.game, viewer, RULEBOOK)
            self._views[viewer] = evolve(view, offers=(*view.offers, *self._history(view.viewer)))
        return self._views[viewer]

    def _history(self, viewer: Viewer) -> Iterator[Offer]:
        if not viewer.referee:
            return
        file = self._file
        for verb, possible in ((UNDO, file.cursor > 0), (REDO, file.cursor < file.last)):
            why_not = "" if possible else f"There is nothing to {verb}."
            yield Offer(verb, verb.title(), group="history", why_not=why_not, any_time=True)

    def preview(self, viewer: Viewer, action: Action) -> Preview | None:
        return RULEBOOK.preview(self.view(viewer), action)

    def lines_to(self, verb: str, viewer: Viewer) -> list[SeenLine]:
        """What `viewer` may read of the action that Undo or Redo would change."""
        number = self._file.cursor + (verb == REDO)
        viewer = sight(self._file.game, viewer)
        lines = self._file.lines_of(number) if number else []
        return [seen for line in lines if (seen := line.seen_by(viewer))]

    def history_label(self, viewer: Viewer, verb: str) -> str:
        """The same in a few words: a result if there is one, and otherwise how it began."""
        lines = self.lines_to(verb, viewer)
        if not lines or lines[0].kind == "turn":
            return lines[0].text if lines else ""
        return next((line for line in lines if line.result), lines[0]).brief

    def log(
        self, viewer: Viewer, wanted: LogFilter | None = None, before: int = 2**62
    ) -> Iterator[tuple[int, SeenLine]]:
        """The lines that `viewer` may read, newest first, each with a key that lasts."""
        viewer, wanted = sight(self._file.game, viewer), wanted or LogFilter()
        search = fold(wanted.search)
        lines = self._file.lines(wanted.search, wanted.kind, wanted.player, before, wanted.subject)
        for key, line in lines:
            seen = line.seen_by(viewer)
            if wanted.subject and not (
                wanted.subject in line.subjects and seen and not seen.veiled
            ):
                continue
            if seen and search in fold(seen.text) and wanted.player in ("", *seen.players):
                yield key, seen

    def log_kinds(self) -> list[str]:
        """Every kind of line that this game can have, whether or not it has had one."""
        kinds = {module.log_kind for _, module in RULEBOOK.on(self._file.game.modules)}
        return sorted(kinds | {"correction", "note", "roll", "table", "turn", "undo"})

    def whole_log(self, viewer: Viewer) -> list[SeenLine]:
        return [line for _, line in self.log(viewer)][::-1]

    # Acting

    def do(self, viewer: Viewer, action: Action) -> list[SeenLine]:
        """Does and saves an action, and returns the lines of it that `viewer` may read."""
        before, view = self._file.game, self.view(viewer)
        if action.verb in (UNDO, REDO):
            if why_not := running.offered(view, action).why_not:
                raise BadInput(why_not)
            lines = [self._file.undo() if action.verb == UNDO else self._file.redo()]
            self._moments = ()
        else:
            with remembering(self._memory):
                entry = running.perform(before, view, action, self._environment)
            if viewer.player:
                entry = evolve(entry, lines=tuple(evolve(n, by=viewer.player) for n in entry.lines))
            if entry.game.content is not before.content:
                self._keep_pictures(entry.game)
            self._file.record(entry)
            lines, self._moments = list(entry.lines), entry.moments
        if self._file.game.content is not before.content:
            self._hold_pictures(self._file.game)
        self._views.clear()
        self._keep_box(before, self._file.game)
        self._latest, self._backup_due = lines, True
        return self.latest(viewer)

    def latest(self, viewer: Viewer) -> list[SeenLine]:
        """What `viewer` may read of the last action since the game was opened."""
        viewer = sight(self._file.game, viewer)
        return [seen for line in self._latest if (seen := line.seen_by(viewer))]

    def scenes(self, viewer: Viewer) -> list[Scene]:
        """The last action since the game was opened, to be played out."""
        return list(scenes_of(self._moments, self._latest, viewer, RULEBOOK))

    def replay(self, viewer: Viewer, since: str) -> list[Scene]:
        """Everything from the last scene of one kind until now. Nothing if there has been none."""
        found: list[Scene] = []
        for moments, lines in islice(self._file.moments(), MOST_REPLAYED):
            scenes = list(scenes_of(moments, lines, viewer, RULEBOOK))
            if starts := [place for place, scene in enumerate(scenes) if scene.what == since]:
                return scenes[starts[-1] :] + found
            found = scenes + found
        return []

    def _keep_box(self, old: Game, new: Game) -> None:
        """The library learns what the game does, and forgets what is undone."""
        keys = (*old.learned, *new.learned)
        changed = {key: new.box.get(key) for key in keys if old.box.get(key) != new.box.get(key)}
        if changed:
            # The game has its own copy, so at worst a later game asks again.
            with suppress(BadInput):
                self._environment.library.remember(changed)
