"""What a step works with: the game so far, the log, dice and questions."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, Concatenate, NoReturn, ParamSpec, TypeVar, cast

from attrs import evolve

from refcompanion import dice
from refcompanion.classes import frozen
from refcompanion.content.bundle import ItemT, linked_tables
from refcompanion.content.library import Library
from refcompanion.content.rule_sets import RuleSet
from refcompanion.content.tables import Table
from refcompanion.engine.audience import PUBLIC, REFEREE, REFEREE_ONLY, Audience
from refcompanion.engine.fields import Field, Option, fill
from refcompanion.engine.game import Answer, Game, Moment, Procedure, Question, Task
from refcompanion.engine.log import LogLine
from refcompanion.engine.modules import STEPS, Listed, Rulebook, Step
from refcompanion.engine.roster import Member, Roster
from refcompanion.engine.subjects import Subject
from refcompanion.engine.view import View
from refcompanion.engine.viewing import facts_for
from refcompanion.errors import BadInput, Refusal
from refcompanion.serialization import Value, from_plain

P = ParamSpec("P")
T = TypeVar("T")


def step(
    name: str, *, chance_for: tuple[str, ...] | None = None
) -> Callable[[Callable[Concatenate["Play", P], None]], Step[P]]:
    """Names a step `<module>.<what>`. Its arguments are `Value`s, since they are saved."""

    def register(run: Callable[Concatenate["Play", P], None]) -> Step[P]:
        STEPS[name] = Step(name, run, chance_for)
        return cast(Step[P], STEPS[name])

    return register


@frozen
class Environment:
    """What a game is played with, besides its own state."""

    rulebook: Rulebook
    library: Library


class Suspended(Exception):
    """The step needs an answer. It will be run again, from its start, when there is one."""

    def __init__(self, question: Question) -> None:
        self.question = question


class QuestionsChanged(Exception):
    """The step no longer asks what its recorded answers were given to."""


class Play:
    """One run of one step. Nothing that it does counts until the step returns."""

    def __init__(
        self,
        game: Game,
        task: Task,
        procedure: Procedure,
        environment: Environment,
        faces: tuple[int, ...],
    ) -> None:
        self.game = game
        self.task = task
        self.faces = faces  # real dice for the next roll
        self.lines: list[LogLine] = []
        self.moments: list[Moment] = []
        self.next_tasks: list[Task] = []
        self._procedure = procedure
        self._environment = environment
        self._asked = 0
        self._chances = 0

    # The game

    @property
    def roster(self) -> Roster:
        return self.game.roster

    @property
    def library(self) -> Library:
        return self._environment.library

    @property
    def rules(self) -> RuleSet:
        return self.game.rule_set

    def facts(self, just: str = "") -> View:
        """The referee's view, for a rule that also shows its working before it is used."""
        return facts_for(self.game, REFEREE, self._environment.rulebook, just)

    def state(self, kind: type[T]) -> T:
        return self.game.state(kind)

    def update(self, state: object, **changes: Any) -> None:
        """Stores a module's state, with `changes` made to it."""
        key = next(key for key, old in self.game.modules.items() if type(old) is type(state))
        new = evolve(cast(Any, state), **changes) if changes else state
        self.change(modules={**self.game.modules, key: new})

    def change(self, **changes: Any) -> None:
        self.game = evolve(self.game, **changes)

    def enrol(self, *members: Member) -> None:
        self.change(roster=self.roster.having(*members))

    def content(self, kind: type[ItemT], item_id: str, *, afresh: bool = False) -> ItemT:
        """The game's own copy of an item, taken from the library the first time."""
        item = None if afresh else self.game.content.find(kind, item_id)
        if item is None:
            item = self._environment.library.get(kind, item_id)
            self.change(content=self.game.content.having(item))
            for table in linked_tables(item):
                self.content(Table, table)
        return item

    def switch_on(self, key: str, settings: Mapping[str, Any]) -> None:
        module = self._environment.rulebook.module(key)
        settings = settings if self.rules.words.naval else {**module.on_land, **settings}
        state: Any = from_plain({"settings": dict(settings)}, module.state, f"modules.{key}")
        self.change(modules={**self.game.modules, key: state})
        for kind, item_id in module.content(state.settings):
            self.content(kind, item_id)
        if module.start:
            self.then(module.start)

    # The log and the rules

    def say(
        self,
        text: str,
        audience: Audience,
        *,
        about: Iterable[str] = (),
        stand_in: str = "",
        roll: dice.Roll | None = None,
        total: int | None = None,
        kind: str = "",
        subjects: Iterable[Subject] = (),
        result: str = "",
        cause: str = "",
        meaning: str = "",
        working: str = "",
        table: str = "",
    ) -> None:
        """The line is about each subject's player too, and goes into its history."""
        subjects = tuple(subjects)
        about = (*about, *(each.player for each in subjects if each.player))
        self.lines.append(
            LogLine(
                self.game.turn,
                kind
                or self._environment.rulebook.module(self.task.step.partition(".")[0]).log_kind,
                text,
                audience,
                tuple(dict.fromkeys((*about, *audience.players))),
                stand_in,
                roll.dice if roll else (),
                roll.total if roll and total is None else total,
                roll.typed if roll else False,
                subjects=tuple(each.key for each in subjects),
                result=result,
                cause=cause,
                meaning=meaning,
                working=working,
                table=table,
            )
        )

    def show(self, what: str, about: Mapping[str, Value]) -> None:
        """Marks the game as it now stands, for a screen that plays the action out."""
        self.moments.append(Moment(what, about, len(self.lines), self.game))

    def correct(self, text: str, audience: Audience, *, about: Iterable[str] = ()) -> None:
        """Logs a correction. The table always learns that one was made."""
        hint = "The referee made a correction."
        self.say(f"Correction: {text}", audience, about=about, stand_in=hint, kind="correction")

    def require(self, allowed: object, rule: str) -> None:
        """Refuses the action, stating `rule`, unless the referee has overruled it."""
        if allowed:
            return
        if not self.task.overruled:
            raise Refusal(rule)
        self.lines.append(overruling(self.game, rule))

    # What comes next

    def then(self, following: Step[P], *args: P.args, **kwargs: P.kwargs) -> None:
        """Runs a step after this one, and before the rest of the agenda."""
        names = following.run.__code__.co_varnames[1:]
        values = cast(dict[str, Value], dict(zip(names, args, strict=False)) | kwargs)
        self.next_tasks.append(Task(following.name, values))

    def announce(self, signal: str, **args: Value) -> None:
        """Runs each module's step for `signal` after this one. An overruling covers them too."""
        for _, module in self._environment.rulebook.on(self.game.modules):
            if signal in module.on:
                self.next_tasks.append(Task(module.on[signal].name, args, (), self.task.overruled))

    # Chance

    @property
    def run_of_chance(self) -> str:
        """What is rolled and for whom, by id. Nothing else that is rolled moves this run on."""
        task = self.task
        if self._procedure.in_sequence:
            return task.step
        names: Sequence[str] | None = self._environment.rulebook.step(task.step).chance_for
        names = sorted(task.args) if names is None else names
        subject = (task.args.get(name, "") for name in names)
        return f"{task.step}({' '.join(map(str, subject))})"

    def chance(self, purpose: str = "") -> Random:
        """For hidden draws. The same thing in the same game draws the same, after any undo."""
        run = self.run_of_chance
        if self.task.draw is None:
            self.task = evolve(self.task, draw=self.game.draws.get(run, 0))
        self._chances += 1
        parts = self.game.seed, run, self.task.draw, self._chances, purpose
        return Random("/".join(map(str, parts)))

    def chance_apart(self, purpose: str) -> Random:
        """For one purpose on this turn, whatever else the step does or does not draw."""
        return Random(f"{self.game.seed}/{self.task.step}/{self.game.turn}/{purpose}")

    def pick(self, things: Sequence[T]) -> T:
        return self.chance().choice(things)

    def roll(
        self,
        what: str,
        notation: str,
        audience: Audience = PUBLIC,
        *,
        hidden: bool = False,
        called: str = "",
    ) -> dice.Roll:
        """Rolls, or asks for real dice. `audience` may read that question; nothing is logged.

        A hidden roll is one that no person may see, so it is always the app's. `called` is said in
        place of a notation that the user did not write.
        """
        # `what` may hold a name, and renaming a ship must not change her dice.
        expression = dice.parse(notation)
        chance = self.chance(what if self._procedure.in_sequence else "")
        key = f"{what}: {expression}"
        answer = self._recorded(key)
        if self.faces and not hidden:
            answer, self.faces = answer or self._record(Answer(key, {"faces": self.faces})), ()
        # A solo player has no referee to throw what they may not see.
        unseen = self.game.solo and not (audience.public or self.game.solo in audience.players)
        if answer is None and self.game.real_dice and not (hidden or unseen):
            hint = f" ({reading})" if (reading := dice.how_to_read(expression)) else ""
            field = Field("faces", f"{called or dice.spelt_out(str(expression))}{hint}", "faces")
            self._suspend(key, what, [field], audience, self._parties)
        if answer and answer.values["faces"]:
            faces = cast(tuple[int, ...], answer.values["faces"])
            roll = evolve(dice.total_faces(expression, faces, called), typed=not answer.rolled)
        else:
            roll = dice.roll(expression, chance)
            self._record(Answer(key, {"faces": roll.faces}, rolled=True), again=answer is not None)
        return evolve(roll, notation=called) if called else roll

    def listed(self, kind: str, player: str) -> list[Listed]:
        """What a player has of one kind. The last module that knows the kind has the say."""
        for _, module in reversed(self._environment.rulebook.on(self.game.modules)):
            if kind in module.lists:
                return list(module.lists[kind](self.game, player))
        return [Listed(place) for place in self.roster.players[player].places.get(kind, ())]

    # Questions

    def ask(
        self, prompt: str, fields: Sequence[Field], audience: Audience, *, of: Sequence[str] = ()
    ) -> Mapping[str, Any]:
        """The answer to each field. Raise BadInput afterwards to have the question asked again."""
        # A newer field is optional, and must not disown the answers in a game saved before it.
        key = f"{prompt} ({', '.join(field.name for field in fields if not field.newer)})"
        answer = self._recorded(key)
        if answer is None:
            self._suspend(key, prompt, fields, audience, of)
        try:
            return fill(fields, answer.values)
        except BadInput:
            raise QuestionsChanged from None

    def choose(
        self, prompt: str, options: Iterable[Option], audience: Audience, *, of: Sequence[str] = ()
    ) -> str:
        field = Field("choice", "Choice", "choice", tuple(options))
        return str(self.ask(prompt, [field], audience, of=of)["choice"])

    def look_up(self, key: str, prompt: str, fields: Sequence[Field]) -> Mapping[str, Any]:
        """Values from the user's own counter, card or table. None is ever asked for twice."""
        keys = {field.name: f"{key}.{field.name}" for field in fields}
        missing = [field for field in fields if keys[field.name] not in self.game.box]
        if missing:
            remembered = self._environment.library.box()
            found = {
                f.name: remembered[keys[f.name]] for f in missing if keys[f.name] in remembered
            }
            self.change(box={**self.game.box, **{keys[name]: found[name] for name in found}})
            if unknown := [field for field in missing if field.name not in found]:
                answer = self.ask(prompt, unknown, PUBLIC, of=self._parties)
                self.learn({keys[name]: value for name, value in answer.items()})
        return {name: self.game.box[k] for name, k in keys.items() if k in self.game.box}

    def learn(self, values: Mapping[str, Value]) -> None:
        """Puts values in the box, for this game and later ones."""
        learned = tuple(dict.fromkeys((*self.game.learned, *values)))
        self.change(box={**self.game.box, **values}, learned=learned)

    @property
    def _parties(self) -> list[str]:
        return [player for player in self._procedure.parties if player]

    def _suspend(
        self, key: str, prompt: str, fields: Sequence[Field], audience: Audience, of: Sequence[str]
    ) -> NoReturn:
        """A solo player has no referee, so every question is theirs."""
        players = dict.fromkeys(filter(None, (*of, self.game.solo)))
        asked = tuple(each for each in players if audience.public or each in audience.players)
        raise Suspended(Question(key, prompt, tuple(fields), audience, asked, tuple(self.lines)))

    def _recorded(self, key: str) -> Answer | None:
        if self._asked == len(self.task.answers):
            return None
        answer = self.task.answers[self._asked]
        if answer.key != key:
            raise QuestionsChanged
        self._asked += 1
        return answer

    def _record(self, answer: Answer, *, again: bool = False) -> Answer:
        self._asked += not again
        answers = self.task.answers
        answers = (*answers[: self._asked - 1], answer, *answers[self._asked :])
        self.task = evolve(self.task, answers=answers)
        return answer


def overruling(game: Game, rule: str) -> LogLine:
    # The rule may name a card in someone's hand.
    text, stand_in = f"The referee overruled: {rule}", "The referee overruled a rule."
    return LogLine(game.turn, "correction", text, REFEREE_ONLY, stand_in=stand_in)
