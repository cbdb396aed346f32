"""What a viewer may do, and what they choose to do."""

from collections.abc import Iterable, Mapping
from typing import Literal

from attrs import Factory

from refcompanion.classes import frozen
from refcompanion.engine.fields import Field
from refcompanion.serialization import Value

# The verbs that are not steps.
ANSWER = "answer"
SKIP = "skip"
UNDO = "undo"
REDO = "redo"

# Sorts offers into menus, and tells a simulation how often to take each.
Group = Literal["play", "turn", "end", "setup", "correction", "history"]
MOST_UNFOLDED = 4  # of one family


@frozen
class Action:
    verb: str  # a step's name
    args: Mapping[str, Value] = Factory(dict)
    faces: tuple[int, ...] = ()  # real dice for the action's first roll
    overrule: bool = False


@frozen
class Offer:
    """A legal action with its blanks. Buttons, the command bar and simulations all use these."""

    verb: str
    title: str  # the command bar matches the beginnings of these words
    fields: tuple[Field, ...] = ()
    args: Mapping[str, Value] = Factory(dict)  # what is already settled
    group: Group = "play"
    why_not: str = ""  # the rule against it, which the referee may overrule
    any_time: bool = False  # allowed while a question is open, and after the game's end
    rolls: bool = False  # takes real dice
    bare: bool = False  # the command bar takes its fields without the title
    warning: str = ""  # what it will replace, to be read before it is done
    warnings: Mapping[str, str] = Factory(dict)  # the same, by the option that is chosen
    also: tuple[str, ...] = ()  # other titles that the command bar takes
    newer: bool = False  # than format 1, so it takes no abbreviation that meant something else
    typed: tuple[Field, ...] = ()  # its fields, if a typed line may say more than its form asks
    family: str = ""  # offers that may be many are folded away under this title
    previewed: bool = False  # its odds are to be read once it is filled in, before it is done

    @property
    def all_fields(self) -> tuple[Field, ...]:
        return self.typed or self.fields

    def action(self, **values: Value) -> Action:
        return Action(self.verb, {**values, **self.args})

    def warning_for(self, action: Action) -> str:
        chosen = (
            *action.args.values(),
            *(f.default for f in self.fields if f.name not in action.args),
        )
        return next((text for key, text in self.warnings.items() if key in chosen), self.warning)

    def covers(self, action: Action) -> bool:
        return action.verb == self.verb and self.args.items() <= action.args.items()


def folded(offers: Iterable[Offer]) -> list[tuple[str, list[Offer]]]:
    """In order, each family together. One that is too small to fold away has no title."""
    families: dict[str | int, list[Offer]] = {}
    for place, offer in enumerate(offers):
        families.setdefault(offer.family or place, []).append(offer)
    return [
        (each[0].family if len(each) > MOST_UNFOLDED else "", each) for each in families.values()
    ]
