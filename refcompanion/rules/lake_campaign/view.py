from attrs import evolve

from refcompanion.classes import frozen
from refcompanion.engine.audience import Viewer
from refcompanion.engine.game import Game
from refcompanion.rules.lake_campaign.board import Board, FaceDown
from refcompanion.rules.lake_campaign.sets.practice import PracticeSet, shipped_set
from refcompanion.rules.lake_campaign.sets.values import BOX, Values
from refcompanion.rules.lake_campaign.state import LakeState
from refcompanion.rules.lake_campaign.terms import MISSIONS, ZONES


@frozen
class LakeView:
    board: Board
    values: Values
    practice: PracticeSet
    turn: int
    fight: bool  # one battle, with no campaign
    plans: tuple[str, ...] = ()  # the opponent's secrets, for one who sees all
    task: str = ""  # the order that a tutorial has left for the player to give


def values_in(game: Game) -> Values:
    state = game.state(LakeState)
    if not state.board.switches.my_box:
        return Values(state.edits, state.practice or shipped_set())
    prefix = f"{BOX}."
    return Values({k[len(prefix) :]: v for k, v in game.box.items() if k.startswith(prefix)}, None)


def public_view(game: Game) -> LakeView:
    state = game.state(LakeState)
    return LakeView(
        state.board,
        values_in(game),
        state.practice or shipped_set(),
        game.turn,
        state.settings.fight,
        task=state.task,
    )


def view(game: Game, viewer: Viewer) -> LakeView:
    shown = public_view(game)
    if not viewer.sees_all or shown.board.switches.my_box:
        return shown
    return evolve(shown, plans=_plans(game.state(LakeState), shown.practice))


def _plans(state: LakeState, practice: PracticeSet) -> tuple[str, ...]:
    board, secrets = state.board, state.secrets
    command = board.commands[board.opponent]
    plans = [
        f"Card {place}: {MISSIONS[practice.target(board.opponent, card).mission]} "
        f"in {ZONES[back.zone]}"
        for place, (back, card) in enumerate(zip(board.row, secrets.row, strict=False), 1)
        if isinstance(back, FaceDown)
    ]
    if command.convoy_marker:
        plans.append(f"The convoy sails {'this' if secrets.convoy_first else 'next'} turn")
    for space, real in zip(command.troops_due, secrets.troops, strict=False):
        plans.append(f"Supply space {space}: {'Troops' if real else 'No Troops'}")
    return tuple(plans)
