"""Groups a turn's scenes into beats: the things worth watching, one at a time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from itertools import groupby
from typing import Any

from attrs import evolve

from refcompanion.classes import frozen
from refcompanion.dice import Face
from refcompanion.engine.log import SeenLine
from refcompanion.engine.scenes import Scene
from refcompanion.rules.lake_campaign.board import Board, FaceUp
from refcompanion.rules.lake_campaign.lake import STORY
from refcompanion.rules.lake_campaign.pieces import moves, places
from refcompanion.rules.lake_campaign.terms import Zone
from refcompanion.rules.lake_campaign.view import LakeView

FIRST = "sail"  # the scene that begins a turn's action
PREPARED = "preparation"  # stands for all its scenes. Other quiet ones at the end have no name
# Shown even if nothing comes of them, since that is the suspense.
WATCHED = {
    *("lay-row", "place-encounters", "place-encounter", "sighting", "spyglass", "turn-card"),
    *("try-card", "weather", "declare-attack", "tactics", "odds", "fire", "hit", "strike-check"),
    *("exchange", "melee", "reaction-check", "steal", "tally-blockades", "reset"),
    *("work-to-windward", "chase"),
}
# With My box the owner has just done these with their own hands.
BY_THE_OWNER = {
    *("lay-row", "place-encounters", "place-encounter", "sighting", "spyglass", "turn-card"),
    *("try-card", "weather", "declare-attack", "tactics", "odds", "part"),
}
PREFACES = {FIRST, "opponents-troops", "engage"}


@frozen
class Beat:
    what: str  # the scene that it is built round
    about: Mapping[str, Any]
    lines: tuple[SeenLine, ...]
    before: LakeView
    after: LakeView
    own: tuple[SeenLine, ...] = ()  # the lines of that scene alone

    @property
    def dice(self) -> tuple[Face, ...]:
        return tuple(face for line in self.own for face in line.dice)

    @property
    def known(self) -> bool:
        """Whether the player has seen its outcome on their own table."""
        return self.after.board.switches.my_box or any(line.typed for line in self.own)

    @property
    def moves(self) -> tuple[str, ...]:
        return moves(places(self.before.board), self.after.board)

    @property
    def card(self) -> int | None:
        """The place in the row of the Target Card that it is about."""
        place = self.about.get("card", self.about.get("place"))
        in_the_row = place in range(len(self.after.board.row))
        return place if in_the_row and self.what != "place-encounter" else None

    @property
    def zone(self) -> Zone | None:
        board = self.after.board
        if battle := board.battle or self.before.board.battle:
            return battle.zone
        if self.card is not None:
            return board.row[self.card].zone
        force = self.before.board.forces.get(self.about.get("force", ""))
        return force.zone if force else self.about.get("zone")

    @property
    def face(self) -> FaceUp | None:
        card = None if self.card is None else self.after.board.row[self.card]
        return card if isinstance(card, FaceUp) else None

    @property
    def struck(self) -> list[str]:
        """The ships that it hits."""
        was, now = self.before.board, self.after.board
        if not (self.what in ("hit", "exchange") and was.battle and now.battle):
            return []
        return [
            key
            for key, ship in now.ships.items()
            if ship.lost > was.ships[key].lost
            or now.battle.shaken.get(key) != was.battle.shaken.get(key)
        ]


def beats_of(scenes: Iterable[Scene], stood: LakeView, *, again: bool = False) -> list[Beat]:
    """`stood` is the table before the first scene. Seen `again`, nothing is taken as known."""
    found: list[Beat] = []
    quiet: Beat | None = None  # scenes that wait to be a preface to the next beat
    for each in _one_each(scenes, stood):
        if found and not quiet and _carries_on(found[-1], each):
            found[-1] = _joined(found[-1], each, lead=each)
        elif _is_news(each, again):
            found.append(_joined(quiet, each, lead=each) if quiet else each)
            quiet = None
        elif found and not quiet and each.dice:  # a check that came to nothing
            found[-1] = _joined(found[-1], each, lead=found[-1])
        else:
            quiet = _joined(quiet, each, lead=each) if quiet else each
    found = list(_blanks_together(found))
    if not quiet:
        return found
    was, now = quiet.before.board, quiet.after.board
    moved = any(ship.place != was.ships[key].place for key, ship in now.ships.items())
    return [*found, evolve(quiet, what=PREPARED if moved and now.phase == "preparation" else "")]


def _blanks_together(beats: Iterable[Beat]) -> Iterator[Beat]:
    """In Enemy Operations, a run of cards that send no ships is turned up at once."""

    def blank(beat: Beat) -> bool:
        same = beat.before.board.forces == beat.after.board.forces
        return beat.what == "try-card" and not beat.about["encounter"] and same

    for are_blank, run in groupby(beats, blank):
        if are_blank:
            yield reduce(lambda first, second: _joined(first, second, lead=second), run)
        else:
            yield from run


def _one_each(scenes: Iterable[Scene], stood: LakeView) -> Iterator[Beat]:
    for scene in scenes:
        now = scene.view().of(LakeView)
        yield Beat(scene.what, scene.about, scene.lines, stood, now, scene.lines)
        stood = now


def _joined(first: Beat, second: Beat, lead: Beat) -> Beat:
    return evolve(lead, lines=first.lines + second.lines, before=first.before, after=second.after)


def _carries_on(last: Beat, beat: Beat) -> bool:
    if last.what == "turn-card":  # only in an encounter is the deployment worth waiting for
        return not last.about["encounter"]
    return last.what == beat.what == "place-encounter"


def _is_news(beat: Beat, again: bool) -> bool:
    was, now = beat.before.board, beat.after.board
    if now.phase != "action" or beat.what in PREFACES:
        return False
    if now.switches.my_box and not again and beat.what in BY_THE_OWNER:
        return False
    told = any(line.kind == STORY for line in beat.lines)
    return told or beat.what in WATCHED or _in_sight(was) != _in_sight(now)


def _in_sight(board: Board) -> Sequence[object]:
    lines = board.battle and board.battle.lines
    return places(board), lines, board.awards, [each.health for each in board.commands.values()]
