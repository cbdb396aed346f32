"""The whole state of a game, and the entry that one action makes."""

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import Factory

from refcompanion.classes import frozen
from refcompanion.content.bundle import Bundle
from refcompanion.content.rule_sets import NO_RULES, RuleSet
from refcompanion.engine.audience import Audience
from refcompanion.engine.fields import Field
from refcompanion.engine.log import LogLine
from refcompanion.engine.roster import Roster
from refcompanion.serialization import Value

S = TypeVar("S")


@frozen
class Answer:
    key: str  # identifies the question, so that an answer is never fed to another
    values: Mapping[str, Value]
    rolled: bool = False  # by the app


@frozen
class Task:
    """A step on the agenda, with the answers it has had so far."""

    step: str
    args: Mapping[str, Value] = Factory(dict)
    answers: tuple[Answer, ...] = ()
    overruled: bool = False
    draw: int | None = None  # its place among the tasks that share its run of chance


@frozen
class Question:
    key: str
    prompt: str
    fields: tuple[Field, ...]
    audience: Audience
    asked_of: tuple[str, ...] = ()  # the players who may answer, besides the referee
    so_far: tuple[LogLine, ...] = ()  # what the step has said, which is not yet in the log


@frozen
class Procedure:
    """What is left to do of one action. Several can wait at once, each at its own question."""

    agenda: tuple[Task, ...]
    question: Question | None = None  # none only while it runs
    parties: tuple[str, ...] = ()  # who began it or has answered it; "" is the referee
    holds_table: bool = True  # nobody plays until it is done, and not just its parties
    in_sequence: bool = False  # it draws chance as format 1 did, so a seed keeps its deal


@frozen
class Game:
    title: str
    scenario: str
    seed: str
    turn: int = 1
    last_turn: int = 0
    finished: bool = False
    secrets_out: bool = False
    real_dice: bool = False
    solo: str = ""
    rules: str = ""  # the id of its rule set, which is among its content
    briefing: str = ""
    waiting: tuple[Procedure, ...] = ()  # oldest first
    draws: Mapping[str, int] = Factory(dict)  # how often each run of chance has been used
    roster: Roster = Factory(Roster)
    content: Bundle = Factory(Bundle)
    box: Mapping[str, Value] = Factory(dict)  # values read off the user's own components
    learned: tuple[str, ...] = ()  # those of them that were first given in this game
    modules: Mapping[str, Any] = Factory(dict)  # the state of each module that is on

    @property
    def rule_set(self) -> RuleSet:
        return self.content.find(RuleSet, self.rules) or NO_RULES

    def find(self, kind: type[S]) -> S | None:
        return next((state for state in self.modules.values() if type(state) is kind), None)

    def state(self, kind: type[S]) -> S:
        state = self.find(kind)
        if state is None:
            raise LookupError(f"{kind.__name__}'s module is not on")
        return state


@frozen
class Moment:
    """A point in the course of an action that is worth watching."""

    what: str
    about: Mapping[str, Value]  # anyone may know it
    lines: int  # how many of the action's lines have been said by now
    game: Game


@frozen
class Entry:
    """One action with all that followed by itself: one step of Undo."""

    verb: str
    lines: tuple[LogLine, ...]
    answers: tuple[Answer, ...]
    game: Game
    moments: tuple[Moment, ...] = ()
