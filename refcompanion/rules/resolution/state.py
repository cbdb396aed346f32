from collections.abc import Mapping

from attrs import Factory

from refcompanion.classes import frozen
from refcompanion.engine.audience import PUBLIC, Audience
from refcompanion.rules.records.state import Sheet


@frozen
class Settings:
    pass


@frozen
class Attempt:
    """A test as it is called for. Subjects are given by their keys."""

    table: str
    unit: str = ""
    target: str = ""
    others: tuple[str, ...] = ()  # who add their strength to the unit's
    column: str = ""
    named: tuple[str, ...] = ()  # the modifiers that are ticked
    modifier: int = 0


@frozen
class Throw:
    """An attempt with all its working done: only the dice are left."""

    dice: str  # none, if a pool has no dice in it
    modifiers: tuple[tuple[str, int], ...] = ()
    column: str = ""
    needs: int | None = None  # to pass
    remarks: tuple[str, ...] = ()  # the rest of the working
    audience: Audience = PUBLIC  # who may know all that went into it
    called: str = ""  # its dice in words, where the notation is not the table's own


@frozen
class LastTest:
    """What is needed to take its result back, and to roll it again."""

    attempt: Attempt
    throw: Throw
    audience: Audience  # of the result
    total: int
    player: str = ""
    before: Mapping[str, Sheet] = Factory(dict)  # the sheets that it changed
    after: Mapping[str, Sheet] = Factory(dict)
    gone: tuple[str, ...] = ()  # the units that it put out of play
    awards: tuple[int, ...] = ()  # the places of those that it made


@frozen
class TestsState:
    settings: Settings = Settings()
    last: tuple[LastTest, ...] = ()  # each player's, the latest first
