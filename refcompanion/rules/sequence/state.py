from collections.abc import Mapping

from attrs import Factory

from refcompanion.classes import frozen
from refcompanion.content.rule_sets import Phase, RuleSet
from refcompanion.content.schedule import Scheduled


@frozen
class Settings:
    real_cards: bool = False  # the club draws real cards or tokens, and says what came out


@frozen
class Go:
    """A card or a token that has come up."""

    token: str  # a subject's key, STOP, or SPECIAL and an id
    card: str = ""  # a playing card's name
    member: str = ""  # the key of whoever took the go, once that is known
    tested: bool = False  # they have made a test since
    decided: str = ""  # what they do, if nobody plays them


@frozen
class Round:
    """What has happened in one phase of this turn."""

    phase: str
    goes: tuple[Go, ...] = ()
    order: tuple[str, ...] = ()  # the sides, by initiative
    dealt: Mapping[str, str] = Factory(dict)  # playing cards, by member
    held: tuple[str, ...] = ()  # tokens
    added: tuple[str, ...] = ()
    ready: tuple[str, ...] = ()  # the players who have said that they are done


@frozen
class Due:
    """An entry of the schedule, whose player, formation and phase are ids."""

    number: int  # among those for the same people
    entry: Scheduled
    tries: int = 0


@frozen
class Opponent:
    reactions: str = ""
    orders: str = ""


@frozen
class Markers:
    """Which is which is left to chance until one is revealed, so there is nothing to leak."""

    numbers: tuple[int, ...]
    formations: tuple[str, ...]


@frozen
class SequenceState:
    settings: Settings = Settings()
    phase: str = ""
    rounds: Mapping[str, Round] = Factory(dict)  # by phase, for those that this turn has reached
    acting: bool = False  # the round's last go is still going on
    closing: bool = False  # the last turn is played out, and Next would finish the game
    presses: int = 0  # how often the game has moved on, so that a late "done" can be told
    schedule: tuple[Due, ...] = ()
    opponents: Mapping[str, Opponent] = Factory(dict)  # by side
    markers: Mapping[str, Markers] = Factory(dict)  # by player

    @property
    def round(self) -> Round:
        return self.rounds.get(self.phase) or Round(self.phase)

    def phase_in(self, rules: RuleSet) -> Phase | None:
        return next((phase for phase in rules.phases if phase.id == self.phase), None)
