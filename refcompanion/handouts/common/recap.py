"""Where we were, for one player or a stand-in."""

from collections.abc import Iterator

from refcompanion.handouts.blocks import Block, Column, Grid, Heading, Paragraph
from refcompanion.handouts.common.retelling import sections, story, worth_telling
from refcompanion.handouts.documents import Document
from refcompanion.handouts.handout import Handout, Job
from refcompanion.handouts.modules import additions
from refcompanion.text import count, figure, listed

_LATEST = 20  # lines of the log


def _position(job: Job) -> Iterator[Block]:
    view = job.view
    if job.player_id:
        player = job.player
        own = [f.name for f in view.formations.values() if f.player == player.id]
        command = f", and command {listed(own)}" if own else ""
        yield Paragraph(f"You are {player.name} ({view.sides[player.side].name}){command}.")
    yield Paragraph("The game is over." if view.finished else f"Play resumes in turn {view.turn}.")
    if view.question:
        yield Paragraph(f"Waiting for an answer: {view.question.prompt}")
    if view.scores:
        rows = [
            (
                view.sides[score.side].name,
                listed(p.name for p in view.players.values() if p.side == score.side),
                figure(score.total),
            )
            for score in view.scores
        ]
        columns = (
            Column("Side", 2, bold=True),
            Column("Players", 5),
            Column("Known score", 1.5, "right"),
        )
        yield Grid(columns, rows)


def _blocks(job: Job) -> Iterator[Block]:
    player = job.player_id
    yield from _position(job)
    yield from sections(
        job.view, lambda n: not player or n.player in ("", player), ("score", "past-events"), player
    )
    yield from additions(job, "recap")
    if lines := worth_telling(job.read_log()):
        earlier = len(lines) - _LATEST
        yield Heading("Lately", f"after {count(earlier, 'earlier line')}" if earlier > 0 else "")
        yield from story(lines[-_LATEST:])


def _make(job: Job) -> Iterator[Document]:
    whose = f"For the eyes of {job.player.name} only · " if job.player_id else ""
    yield Document("Where we were", whose + job.dateline, list(_blocks(job)))


RECAP = Handout(
    "recap",
    "Recap",
    "Where we were, for a player or a stand-in at the next club night.",
    _make,
    scope="player",
    tonight=lambda view: view.turn > 1,
    for_table=_make,
)
