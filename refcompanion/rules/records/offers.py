"""What can be written on the records. Each track and each state is a line of its own."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple, Self

from attrs import evolve

from refcompanion.content.rule_sets import MAX_READING, Level, State, Track
from refcompanion.engine.actions import Group, Offer
from refcompanion.engine.fields import Field, Option, choice
from refcompanion.engine.subjects import FORMATION, SHIP, SIDE
from refcompanion.engine.view import View, steady
from refcompanion.rules.basics.offers import NAME, SECRET
from refcompanion.rules.basics.view import BasicsView
from refcompanion.rules.records import additions, changes, losses
from refcompanion.rules.records.view import RecordsView
from refcompanion.serialization import Value

READING = Field("value", "Value", "number", least=-MAX_READING, most=MAX_READING)
_FAMILIES = {
    changes.mark_track.name: "Mark a track",
    changes.mark_state.name: "Set a state",
    changes.set_stat.name: "Set a stat",
}


class _Who(NamedTuple):
    """A form lists the units in play. A typed line, or a click on the roster, may name any."""

    listed: Field
    typed: Field

    @classmethod
    def of(cls, field: Field, view: View, *, units: bool, others: tuple[Option, ...] = ()) -> Self:
        listed = view.ship_options(SHIP, in_play=True) + others if units else others
        every = view.ship_options(SHIP) + others if units else others
        only = listed[0].id if len(every) == len(listed) == 1 and field.kind == "choice" else ""
        return cls(*(evolve(field, options=each, default=only) for each in (listed, every)))


def _offer(
    verb: str, title: str, *fields: Field | _Who, group: Group = "play", **args: Value
) -> Offer:
    listed = tuple(each.listed if isinstance(each, _Who) else each for each in fields)
    typed = tuple(each.typed if isinstance(each, _Who) else each for each in fields)
    family = "Lift a state" if args.get("on") is False else _FAMILIES.get(verb, "")
    return Offer(
        verb, title, listed, args, group, any_time=True, newer=True, typed=typed, family=family
    )


def formation_options(view: View, *, known: bool = False) -> tuple[Option, ...]:
    """A unit comes before its formation, if they share a name."""
    return tuple(
        f.option(FORMATION, view.players[f.player].name, unlikely=True)
        for f in (view.formations.values() if known else view.commanded())
    )


def offers(view: View) -> Iterator[Offer]:
    if not (view.viewer.referee or view.viewer.player):
        return
    yield from _to_write(view)
    if view.of(RecordsView).has_remarks and (remarks := tuple(_remarks(view))):
        yield _offer(changes.rub_out.name, "Rub out a remark", choice("remark", "Remark", remarks))


@steady(lambda view: (view.of(BasicsView).tables, view.of(RecordsView).has_remarks))
def _to_write(view: View) -> Iterator[Offer]:
    if view.viewer.referee and view.rostered:
        yield from _additions(view)
    if view.viewer.referee and any(f.ships for f in view.formations.values()):
        yield from _losses(view)
    if view.rules.keeps_records:
        yield from _tracks(view)
    if (view.rules.keeps_records or view.of(RecordsView).has_remarks) and view.commanded():
        yield from _marks(view)


def _title(view: View, record: Track | State) -> str:
    """If a table has its name or reads it, the bare name is left to mean a roll on that table."""
    basics = view.of(BasicsView)
    read = (each.table.column_by_track for each in basics.tables)
    taken = {*basics.names_of(view.rules.tests), *read}
    return f"Set {record.name}" if record.id in taken else record.name


def _tracks(view: View) -> Iterator[Offer]:
    def who(label: str, options: Iterable[Option] = (), *, units: bool = False) -> _Who:
        return _Who.of(Field("who", label, "choice"), view, units=units, others=tuple(options))

    own = {player.side for player in view.players.values() if view.viewer.acts_for(player.id)}
    holders: dict[Level, _Who] = {
        "unit": who(view.words.small.label, units=True),
        "formation": who(view.words.large.label, formation_options(view)),
        "side": who(
            "Side", (Option(SIDE + s.id, s.name) for s in view.sides.values() if s.id in own)
        ),
    }
    for track in view.rules.tracks:
        verb, title = changes.mark_track.name, _title(view, track)
        if track.on == "table" and view.viewer.referee:
            yield _offer(verb, title, _change(track), track=track.id)
        elif track.on != "table" and holders[track.on].typed.options:
            yield _offer(verb, title, holders[track.on], _change(track), track=track.id)


def _marks(view: View) -> Iterator[Offer]:
    words, formations = view.words, formation_options(view)
    several = Field("who", words.small.heading, "choices", least=1)
    holders = {
        "unit": _Who.of(several, view, units=True, others=formations),
        "formation": _Who.of(several, view, units=False, others=formations),
    }
    turns = Field("turns", "Turns", "number", optional=True, least=1, most=10_000)
    for state in view.rules.states:
        verb, who = changes.mark_state.name, holders[state.on]
        yield _offer(verb, _title(view, state), who, turns, state=state.id, on=True)
        yield _offer(verb, f"Not {state.name}", who, state=state.id, on=False)
    anyone = _Who.of(Field("who", words.small.label, "choice"), view, units=True, others=formations)
    for stat in view.rules.stats if view.viewer.referee else ():
        verb, title = changes.set_stat.name, f"Set {stat.name}"
        yield _offer(verb, title, anyone, READING, group="correction", stat=stat.id)
    text = Field("text", "Remark", "text")
    yield _offer(changes.remark.name, "Remark", anyone, text, secret=False)
    yield _offer(changes.remark.name, "Secret remark", anyone, text, secret=True)


def _change(track: Track) -> Field:
    if track.values:
        return choice("change", "Now", (Option(str(n), v) for n, v in enumerate(track.values)))
    step = f"{track.step:+}"
    return Field("change", "By", "change", default=step, least=-MAX_READING, most=MAX_READING)


def _remarks(view: View) -> Iterator[Option]:
    records, holders = view.of(RecordsView), view.ship_options(SHIP) + formation_options(view)
    for holder in (each for each in holders if records.sheet(each.id).remarks):
        # Numbered apart, so that an open one's id says nothing of the secret ones.
        places = {"open": count(), "secret": count()}
        for remark in records.sheet(holder.id).remarks:
            secrecy = "secret" if remark.secret else "open"
            yield Option(
                f"{holder.id}/{secrecy}/{next(places[secrecy])}", remark.text, holder.label
            )


def _losses(view: View) -> Iterator[Offer]:
    unit = view.words.small
    which = _Who.of(Field("units", unit.heading, "choices", least=1), view, units=True)
    by = choice("by", "By", view.player_options(), optional=True)
    # A simulation leaves losses to the tests, where there are any.
    group: Group = "correction" if view.rules.tests else "play"
    for verb, taken in (("Lose", False), ("Take", True)):
        yield _offer(
            losses.lose_units.name, f"{verb} {unit.a}", which, by, group=group, taken=taken
        )
    yield _offer(losses.withdraw_units.name, f"Withdraw {unit.a}", which, group="correction")
    if gone := tuple(option for option in which.typed.options if option.unlikely):
        back = evolve(which.listed, options=gone)
        yield _offer(losses.bring_units_back.name, f"Bring back {unit.a}", back, group="correction")


def _additions(view: View) -> Iterator[Offer]:
    words = view.words
    levels = {"unit": words.small.heading, "formation": words.large.heading}
    levels |= {"side": "Sides", "table": "The table"}
    yield _offer(
        additions.add_track.name,
        "Add a track",
        NAME,
        Field("limit", "Limit", "number", optional=True, least=1, most=MAX_READING),
        Field("on", "For", "choice", tuple(Option(*each) for each in levels.items()), "unit"),
        Field("down", "Down", "flag"),
        Field("lost", "Lost at the end", "flag"),
        SECRET,
        Field("values", "Or values, with commas", "text", optional=True, by_hand=True),
        group="setup",
    )
    one_turn = Field("one_turn", "One turn", "flag")
    yield _offer(additions.add_state.name, "Add a state", NAME, one_turn, SECRET, group="setup")
    usual = evolve(READING, name="default", label="Usually", default=0)
    yield _offer(additions.add_stat.name, "Add a stat", NAME, usual, SECRET, group="setup")
    fields = (
        Field("unit", "A unit is a", "name", default=words.unit),
        Field("formation", "A formation is a", "name", default=words.formation),
        Field("lost", "One that is lost is", "name", default=words.lost),
    )
    yield _offer(additions.set_words.name, "Use the words", *fields, group="setup")
