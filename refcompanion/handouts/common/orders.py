"""Each player's objectives, events and other secrets, on a slip that folds shut."""

from collections.abc import Iterator

from refcompanion.engine.view import View
from refcompanion.handouts.blocks import Block, Heading, Paragraph, PencilLines
from refcompanion.handouts.common.retelling import sections
from refcompanion.handouts.documents import Slip
from refcompanion.handouts.handout import Handout, Job
from refcompanion.handouts.modules import additions

_OPEN_OR_SECRET = ("objectives", "events")  # from any other section, only secrets are orders
_PRINTED_ELSEWHERE = ("score", "roster", "hands", "in-effect", "past-events")


def _messages(job: Job) -> Iterator[Block]:
    notes = [line for line in job.read_log() if line.kind == "note" and line.secret]
    if own := [line for line in notes if job.player_id in line.players]:
        yield Heading("Secret notes")
        yield from (Paragraph(f"Turn {line.turn}. {line.text}", bullet=True) for line in own)


def _make(job: Job) -> Iterator[Slip]:
    view, player = job.view, job.player

    def own(key: str) -> Iterator[Block]:
        others = view.sections.keys() - {key}
        return sections(view, lambda n: n.player == player.id, others, player.id)

    blocks: list[Block] = [
        *own("objectives"),
        *additions(job, "orders"),
        *own("events"),
        *sections(
            view,
            lambda n: n.player == player.id and n.secret,
            (*_OPEN_OR_SECRET, *_PRINTED_ELSEWHERE),
            player.id,
        ),
        *_messages(job),
    ]
    side = view.sides[player.side].name
    deadline = f" The game ends with turn {view.last_turn}." if view.last_turn else ""
    opening = Paragraph(f"To {player.name}, {side}. These stand at turn {view.turn}.{deadline}")
    # Everyone gets a slip: to have none would tell the table something.
    inside = blocks or [Paragraph("You have no orders at present.")]
    yield Slip(
        player.name, f"Sealed orders · {view.title}", [opening, *inside, PencilLines(0, "Notes")]
    )


def _has_orders(view: View) -> bool:
    return any(key in view.sections for key in _OPEN_OR_SECRET)


ORDERS = Handout(
    "orders",
    "Sealed orders",
    "Each player's objectives and events, on a slip that folds shut.",
    _make,
    scope="player",
    tonight=_has_orders,
)
