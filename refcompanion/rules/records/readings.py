"""Where a subject's stats and tracks stand."""

from collections.abc import Iterator
from fractions import Fraction

from refcompanion.classes import frozen
from refcompanion.content.common import Amount
from refcompanion.content.references import RATING
from refcompanion.content.rule_sets import MAX_READING, Stat, Track
from refcompanion.engine.game import Game
from refcompanion.engine.modules import Earned
from refcompanion.engine.subjects import FORMATION, SHIP, Subject
from refcompanion.rules.records.state import RecordsState

MAX_BOXES = 20


@frozen
class Reading:
    track: Track
    value: int
    top: int | None

    @property
    def at_end(self) -> bool:
        return self.value == (self.top if self.track.counts == "up" else self.track.least)

    @property
    def room(self) -> int:
        """How many steps are left to its end."""
        top = MAX_READING if self.top is None else self.top
        return top - self.value if self.track.counts == "up" else self.value - self.track.least

    def moved_to(self, value: int) -> "Reading":
        """It stops at either end, unless it goes round."""
        if self.track.goes_round:
            value %= len(self.track.values)
        top = MAX_READING if self.top is None else self.top
        return Reading(self.track, max(self.track.least, min(value, top)), self.top)

    def has_reached(self, mark: int) -> bool:
        return self.value >= mark if self.track.counts == "up" else self.value <= mark

    @property
    def boxes(self) -> int:
        """On a roster. None, if it is better written as a number or a name."""
        track, top = self.track, self.top
        if top is None and track.counts == "down" and isinstance(track.start, int):
            top = track.start if self.value <= track.start else None
        many = 0 if top is None or track.values or track.least < 0 else top - track.least
        return many if 0 < many <= MAX_BOXES else 0

    def ticks_at(self, value: int) -> int:
        """A track that counts down has its boxes crossed off as it goes."""
        above = value - self.track.least
        return above if self.track.counts == "up" else self.boxes - above

    @property
    def ticked(self) -> int:
        return self.ticks_at(self.value)

    @property
    def thresholds(self) -> set[int]:
        """The boxes, counted from 1, at which something happens."""
        last = {self.boxes} if self.track.lost_at_limit else set()
        return {self.ticks_at(each.at) for each in self.track.thresholds} | last

    def change_for(self, box: int) -> str:
        """Ticks every box up to this one, or rubs out from it on."""
        return self.change_by((box - self.ticked - (box <= self.ticked)) * self.track.step)

    def change_by(self, amount: int) -> str:
        return str(self.moved_to(self.value + amount).value) if self.track.values else f"{amount:+}"

    @property
    def brief(self) -> str:
        if self.track.values:
            return self.track.values[self.value]
        return str(self.value) if self.top is None else f"{self.value}/{self.top}"

    def __str__(self) -> str:
        if self.track.values:
            return self.track.values[self.value]
        return str(self.value) if self.top is None else f"{self.value} of {self.top}"


def stat_of(game: Game, key: str, stat: Stat) -> int:
    """A formation with none of its own has the sum of its units', lost ones too."""
    own = game.state(RecordsState).sheet(key).stats.get(stat.id)
    if own is not None:
        return own
    if key.startswith(FORMATION):
        units = game.roster.ships_with_fates[key.removeprefix(FORMATION)]
        return sum(stat_of(game, SHIP + unit.id, stat) for unit, _ in units)
    rules, unit = game.rule_set, game.roster.ships.get(key.removeprefix(SHIP))
    kind = rules.type(unit.kind) if unit else None
    given = kind.stats.items() if kind else ()
    return next((value for name, value in given if rules.stat(name) is stat), stat.default)


def _amount(game: Game, key: str, amount: Amount) -> int:
    if isinstance(amount, int):
        return amount
    if stat := game.rule_set.stat(amount):
        return stat_of(game, key, stat)
    formation = game.roster.subject(key).formation
    return game.roster.formations[formation].rating if formation and amount == RATING else 0


def reading_of(game: Game, key: str, track: Track) -> Reading:
    top = len(track.values) - 1 if track.values else _amount(game, key, track.limit) or None
    value = game.state(RecordsState).sheet(key).tracks.get(track.id)
    if value is None and track.start != "":
        value = track.number(track.start) if track.values else _amount(game, key, track.start)
    if value is None:
        value = top or 0 if track.counts == "down" else 0
    return Reading(track, value, top).moved_to(value)


def points_for_tracks(game: Game) -> Iterator[Earned]:
    rules = game.rule_set
    for track in (each for each in rules.tracks if each.points):
        for holder in game.roster.within(Subject(), track.on):
            reading = reading_of(game, holder.key, track)
            audience = holder.audience(rules.is_secret(track))
            if reading.value or not audience.public:  # a secret nought is a secret too
                whose = "" if track.on == "side" else f"{holder.name}, "
                points = Fraction(reading.value * track.points)
                yield Earned(holder.side, f"{whose}{track.name} {reading}", points, audience)
