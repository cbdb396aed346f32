"""The one gateway for every change: an action in, an entry out, or an error and no change."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve

from refcompanion.content.scenarios import Scenario
from refcompanion.content.tables import Table
from refcompanion.engine.actions import ANSWER, SKIP, Action, Offer
from refcompanion.engine.audience import PUBLIC
from refcompanion.engine.fields import fill
from refcompanion.engine.game import Answer, Entry, Game, Task
from refcompanion.engine.log import Line
from refcompanion.engine.play import Play, QuestionsChanged, Setting, Suspended, overruling
from refcompanion.engine.roster import muster
from refcompanion.engine.view import View
from refcompanion.engine.viewing import QUESTION_FIRST
from refcompanion.errors import BadInput, Refusal

MAX_STEPS = 100_000


def begin(scenario: Scenario, seed: str, setting: Setting) -> Entry:
    """A new game, played up to its first decision."""
    game = Game(
        scenario.name,
        scenario.id,
        seed,
        last_turn=scenario.turns,
        real_dice=scenario.real_dice,
        solo=scenario.solo,
        roster=muster(scenario),
    )
    listings = setting.rulebook.listings
    wanted: dict[str, Mapping[str, Any]] = {each.key: {} for each in listings if each.always}
    wanted |= scenario.modules
    order = [listing.key for listing in listings]
    play = Play(game, Task("begin"), setting, ())
    for table in scenario.tables:
        play.content(Table, table)
    for key in sorted(wanted, key=lambda key: order.index(key) if key in order else -1):
        play.switch_on(key, wanted[key])
    opening = Line(game.turn, "turn", f"{game.title} begins.", PUBLIC)
    return _run("begin", evolve(play.game, agenda=tuple(play.next_tasks)), [opening], setting, ())


def perform(game: Game, view: View, action: Action, setting: Setting) -> Entry:
    """Does `action`, if `view`, which is the actor's view of `game`, offers it."""
    offer = offered(view, action)
    overruled = action.overrule and view.viewer.referee
    lines: list[Line] = []

    def refuse(rule: str) -> None:
        if not overruled:
            raise Refusal(rule)
        lines.append(overruling(game, rule))

    if offer.why_not == QUESTION_FIRST:
        raise BadInput(QUESTION_FIRST)
    if offer.why_not:
        refuse(offer.why_not)
    values = fill(offer.fields, action.args, refuse)
    if game.question and action.verb == ANSWER:
        task, *rest = game.agenda
        answers = (*task.answers, Answer(game.question.key, values))
        agenda = (evolve(task, answers=answers, overruled=task.overruled or overruled), *rest)
    elif action.verb == SKIP:
        agenda = game.agenda[1:]
        text = "The referee skipped a question, to settle it by hand."
        lines.append(Line(game.turn, "correction", text, PUBLIC))
    else:
        agenda = (Task(action.verb, {**values, **offer.args}, overruled=overruled), *game.agenda)
    return _run(action.verb, evolve(game, agenda=agenda), lines, setting, action.faces)


def offered(view: View, action: Action) -> Offer:
    for offer in view.offers:
        if offer.covers(action):
            return offer
    raise BadInput("That cannot be done now, or not by you.")


def _run(
    verb: str, game: Game, lines: list[Line], setting: Setting, faces: tuple[int, ...]
) -> Entry:
    """Works through the agenda until it is empty or a step asks a question."""
    agenda, answers = list(reversed(game.agenda)), list[Answer]()
    game = evolve(game, agenda=(), question=None)
    for _ in range(MAX_STEPS):
        if not agenda or game.question:
            if faces:
                raise BadInput("That makes no roll, so it takes no dice.")
            return Entry(verb, tuple(lines), tuple(answers), evolve(game, agenda=(*agenda[::-1],)))
        task = agenda.pop()
        play = Play(game, task, setting, faces)
        try:
            setting.rulebook.step(task.step).run(play, **task.args)
        except Suspended as suspended:
            agenda.append(play.task)
            game = evolve(game, question=suspended.question)
        except QuestionsChanged:
            text = "A half-finished step now asks different questions, so it starts again."
            lines.append(Line(game.turn, "correction", text, PUBLIC))
            agenda.append(evolve(task, answers=()))
            continue
        else:
            agenda.extend(reversed(play.next_tasks))
            lines.extend(play.lines)
            answers.extend(play.task.answers)
            game = play.game
        faces = play.faces
        if task.draw is None and play.task.draw is not None:
            game = evolve(game, draws={**game.draws, task.step: play.task.draw + 1})
    raise RuntimeError(f"{verb} is still running after {MAX_STEPS:,} steps")
