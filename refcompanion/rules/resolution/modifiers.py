"""The one place where modifiers are gathered, from tables, records, cards and events.

It reads a view, so what is shown before a roll is what is used, less what the viewer may not know.
"""

from collections.abc import Iterable, Iterator

from attrs import Factory, define, evolve

from refcompanion.classes import frozen
from refcompanion.content.common import Amount
from refcompanion.content.modifiers import Changes, Modifier, NamedModifier, as_test
from refcompanion.content.references import RATING
from refcompanion.content.rule_sets import State
from refcompanion.engine.audience import Audience, common_to
from refcompanion.engine.subjects import FORMATION, SHIP, Subject
from refcompanion.engine.view import View
from refcompanion.rules.records.view import RecordsView
from refcompanion.text import fold, fresh_id, signed


@frozen
class Term:
    name: str
    value: int = 0
    to: Changes = "roll"
    percent: int = 0
    note: str = ""

    def __str__(self) -> str:
        return f"{signed(self.value)} {self.name}".strip()

    @property
    def in_words(self) -> str:
        """All but its value."""
        return str(Modifier("any", 0, self.percent, self.note))


@define
class Gatherer:
    """Reads the records for one test, and notes what is secret in them."""

    view: View
    audiences: list[Audience] = Factory(list)
    unknown: list[str] = Factory(list)  # the names of what this viewer may not know
    private: list[tuple[str, Audience]] = Factory(list)  # secret reminders, which change no number

    @property
    def audience(self) -> Audience:
        return common_to(*self.audiences)

    def number(self, subject: Subject, name: Amount) -> int:
        """A plain number, a stat or a track. What is unknown counts as 0."""
        rules = self.view.rules
        if isinstance(name, int):
            return name
        if stat := rules.stat(name):
            own = self._records.sheet(subject.key).stats.get(stat.id)
            keys = [subject.key] if own is not None else self._units(subject)
            values = (self._records.sheet(key).stats.get(stat.id, 0) for key in keys)
            return sum(values) if self._may_read(subject, stat.name, stat.secret) else 0
        if track := rules.track(name):
            holder = self.view.subject(subject.at(track.on) or subject.key)
            keys = [holder.key] if subject.at(track.on) else self._units(subject)
            readings = (self._records.sheet(key).tracks.get(track.id) for key in keys)
            values = (each.value for each in readings if each)
            return sum(values) if self._may_read(holder, track.name, rules.is_secret(track)) else 0
        return self._rating(subject) if name == RATING else 0

    def name_of(self, name: Amount) -> str:
        rules = self.view.rules
        found = isinstance(name, str) and (rules.stat(name) or rules.track(name))
        return found.name if found else name if isinstance(name, str) else ""

    def holds(self, subject: Subject, state: State) -> bool:
        sheets = map(self._records.sheet, (subject.key, subject.at("formation")))
        known = self._may_read(subject, state.name, state.secret)
        return known and any(state.id in sheet.states for sheet in sheets)

    def from_line(self, line: NamedModifier, subject: Subject) -> Term:
        """What a line under a table adds for the subject that it reads."""
        rules, times = self.view.rules, 0
        if state := rules.state(line.state):
            times = self.holds(subject, state)
        elif line.when and (track := rules.track(line.track)):
            unknown, place = len(self.unknown), self.number(subject, line.track)
            is_so = fold(line.when) in map(fold, track.values[place : place + 1])
            times = is_so and unknown == len(self.unknown)
        elif not line.state and not line.when:
            times = int(self.number(subject, line.stat or line.track) / line.per)
        return Term(line.name, times * (line.value or 1), line.to)

    def carried(self, test: str, subject: Subject, name: str = "") -> Iterator[Term]:
        """What the subject's states, cards and events do to a test, by its id or its name."""
        names = as_test(test), fresh_id(name or test, ())
        for state in self.view.rules.states if subject.formation else ():
            bearing = [each for each in state.modifiers if each.test in names]
            if bearing and self.holds(subject, state):
                yield from (_term(state.name, each) for each in bearing)
        for each in self.view.in_force:
            if each.modifier.test in names and subject.is_within(each.on):
                if each.audience.public or each.modifier.add or each.modifier.percent:
                    self.audiences.append(each.audience)
                    yield _term(each.name, each.modifier)
                else:
                    self.private.append((f"{each.name}: {each.modifier}.", each.audience))

    @property
    def _records(self) -> RecordsView:
        return self.view.of(RecordsView)

    def _may_read(self, subject: Subject, name: str, secret: bool) -> bool:
        """A secret record makes the working secret whatever it holds, or a nought would show."""
        self.audiences.append(audience := subject.audience(secret))
        if not self.view.viewer.knows(audience):
            self.unknown.append(name)
        return self.view.viewer.knows(audience)

    def _formations(self, subject: Subject) -> Iterator[Subject]:
        """A side's secret formations are left out, even for the referee: they would show."""
        for f in self.view.formations.values():
            counts = f.id == subject.formation or not (subject.formation or f.secret or f.absent)
            if counts and (whole := self.view.subject(FORMATION + f.id)).is_within(subject.key):
                yield whole

    def _units(self, subject: Subject) -> list[str]:
        if subject.ship:
            return [subject.key]
        formations = (self.view.formations[each.formation] for each in self._formations(subject))
        return [SHIP + unit.id for f in formations for unit in f.ships if not unit.fate]

    def _rating(self, subject: Subject) -> int:
        """A side's is its best commander's."""
        within = [subject] if subject.formation else self._formations(subject)
        return max((self.view.formations[each.formation].rating for each in within), default=0)


def _term(name: str, modifier: Modifier) -> Term:
    return Term(name, modifier.add, "roll", modifier.percent, modifier.note)


def against(terms: Iterable[Term], whose: str) -> Iterator[Term]:
    """The other party's terms, as they count in an opposed test."""
    return (evolve(term, name=f"{term.name} ({whose})", value=-term.value) for term in terms)


def total(terms: Iterable[Term], to: Changes = "roll") -> int:
    return sum(term.value for term in terms if term.to == to)
