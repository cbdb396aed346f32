"""Effects as lines of a grid, and back. One list says both what is done and to which record."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import partial

from attrs import evolve

from refcompanion.classes import frozen
from refcompanion.content.effects import (
    Ally,
    ChangeObjective,
    Choose,
    Decoy,
    DelaySecondary,
    Effect,
    Forbid,
    Lose,
    MakeTest,
    Modify,
    MoveTrack,
    Points,
    SetState,
    Ships,
    Sight,
)
from refcompanion.content.modifiers import Whose
from refcompanion.content.rule_sets import no_such
from refcompanion.errors import BadInput
from refcompanion.text import DASHES, fold
from refcompanion.ui.library.names import Names
from refcompanion.ui.library.parts import Phrases, amount_in, chosen, fixed
from refcompanion.ui.widgets.grid_rows import (
    Column,
    GridRow,
    keyed,
    made,
    number_in,
    whole_in,
    words_in,
    written,
)

WHOSE = {"": "Itself", "target": "Target"}
FATES: dict[str, tuple[str, Effect]] = {
    "lost": ("Lost", Lose()),
    "taken": ("Taken", Lose("taken")),
    "withdrawn": ("Withdrawn", Lose("withdrawn")),
}
# With its label, each effect of an event or a search, before its number or its name is given.
EVENTS: dict[str, tuple[str, Effect]] = {
    "points": ("Score points", Points(Fraction(0))),
    "ships": ("Gain units", Ships(1, "")),
    "ally": ("Gain an ally", Ally()),
    "change-objective": ("New objective", ChangeObjective()),
    "new-target": ("New target", ChangeObjective(keep_kind=True)),
    "delay-secondary": ("Delay secondary", DelaySecondary(0)),
    "choose": ("Choose own", Choose("")),
    "choose-enemy": ("Choose enemy", Choose("", enemy=True)),
    "pick": ("Player picks own", Choose("", by_player=True)),
    "pick-enemy": ("Player picks enemy", Choose("", enemy=True, by_player=True)),
    "shelling": ("No bombarding", Forbid("shelling")),
    "unloading": ("No unloading", Forbid("unloading")),
    "decoy": ("Place a decoy", Decoy()),
    "seen": ("Search: something seen", Sight("something")),
    "seen-numbers": ("Search: size and heading", Sight("numbers")),
    "seen-all": ("Search: made out", Sight()),
}
_PLAIN = FATES | EVENTS
_KEYS = {effect: key for key, (_, effect) in _PLAIN.items()}
SHIPS_COLUMNS = (
    Column("count", "How many", 5.5),
    Column("ship", "Unit's name", 8),
    Column("kind", "Type", 5),
    Column("points", "Points each", 6.5),
    Column("mission", "Mission", 7),
)
AMOUNTS = 'For a track: "2", "-d3", "1 each" or "= 0". For a state, its turns. Or "+1", or "+50%"'


def ships_line(ships: Ships) -> GridRow:
    return {
        "count": str(ships.count),
        "ship": ships.name,
        "kind": ships.kind,
        "points": written(ships.points),
        "mission": ships.mission,
    }


def ships_of(line: GridRow) -> Ships:
    if not words_in(line, "ship"):
        raise BadInput("the units need a name.")
    return Ships(
        whole_in(line, "count", "the number of units", 1),
        words_in(line, "ship"),
        words_in(line, "kind"),
        number_in(line, "points", "points"),
        words_in(line, "mission"),
    )


@frozen
class EffectLines:
    names: Names
    events: bool = True  # whether those of a random event are offered

    def choices(self) -> dict[str, str]:
        names = self.names
        lists = (
            ("track", "", names.of("track")),
            ("state", "", names.states()),
            ("lift", "Not ", names.states()),
        )
        tests = (("test", "Test ", names.of("test")), ("modifier", "Modify ", names.tests()))
        records, further = (
            {f"{how}: {key}": start + name for how, start, of in some for key, name in of.items()}
            for some in (lists, tests)
        )
        fates, events = ({key: each[0] for key, each in some.items()} for some in (FATES, EVENTS))
        on_units, events = records | fates | further, events if self.events else {}
        return on_units | events if records else events | on_units

    def columns(self) -> Sequence[Column]:
        name = "A modifier's words, a unit's name, or the list to choose from, such as ports"
        return (
            Column("effect", "Effect", 9, choices=self.choices),
            Column("count", "Number", 5, hint=AMOUNTS),
            Column("of", "On", 4.5, choices=fixed(WHOSE)),
            Column("ship", "Name", 8, hint=name),
            *(SHIPS_COLUMNS[2:] if self.events else ()),
        )

    def cell(self, of: str, heading: str, ems: float = 0) -> Column:
        """The effects on the unit itself or on its target, to be typed in a few letters."""
        phrases = Phrases(
            *("effects", self.choices, "effect", "count"),
            whose=lambda line: bool(line.get("of", "") == of),
            completed=lambda line: {**line, "of": of, "count": self._count(line)},
        )
        hint = 'Such as "Hits 2, Shaken", "Not shaken", "Lost" or "Test morale". A few letters do'
        return phrases.column(heading, ems, hint)

    def _count(self, line: GridRow) -> str:
        """With no sign, a track moves the way that it counts."""
        how, _, key = line.get("effect", "").partition(": ")
        text = words_in(line, "count").translate(DASHES)
        if how != "track" or text.startswith(("+", "-", "=")):
            return text
        if fold(text) in map(fold, self.names.values(key)):
            return f"= {text}"
        return ("-" if self.names.track(key).get("counts") == "down" else "+") + (text or "1")

    def lines(self, effects: Iterable[Effect]) -> tuple[GridRow, ...]:
        return keyed(
            {**self._line(each), "of": "target" if getattr(each, "of", "") == "target" else ""}
            for each in effects
        )

    def _line(self, effect: Effect) -> GridRow:
        match effect:
            case MoveTrack():
                track = chosen(partial(self.names.of, "track"), effect.track)
                add = str(effect.add) if str(effect.add)[0] in "+-" else f"+{effect.add}"
                count = add if effect.set == "" else f"= {effect.set}"
                each = " each" if effect.each else ""
                return {"effect": f"track: {track}", "count": count + each}
            case SetState():
                state = chosen(self.names.states, effect.state)
                how = "lift" if effect.lift else "state"
                return {"effect": f"{how}: {state}", "count": written(effect.turns)}
            case MakeTest():
                return {"effect": f"test: {effect.test}"}
            case Modify():
                count = str(evolve(effect.modifier, note="")).translate(DASHES)
                return {"effect": f"modifier: {effect.test}", "count": count, "ship": effect.note}
            case Lose():
                return {"effect": effect.fate}
            case Points():
                return {"effect": effect.TAG, "count": written(effect.points)}
            case Ships():
                return {"effect": effect.TAG, **ships_line(effect)}
            case DelaySecondary():
                return {"effect": effect.TAG, "count": written(effect.turns)}
            case Choose():
                return {"effect": _KEYS[evolve(effect, among="")], "ship": effect.among}
        return {"effect": _KEYS[effect]}

    def effects(self, lines: Sequence[GridRow]) -> tuple[Effect, ...]:
        return made(lines, self._effect, "effect")

    def _effect(self, line: GridRow) -> Effect:
        if not (kind := line.get("effect", "")):
            raise BadInput("choose what it does.")
        if kind not in _PLAIN and ": " not in kind:  # typed before there was such a record
            line = {**line, "effect": (kind := chosen(self.choices, kind))}
        how, _, key = kind.partition(": ")
        name = self.names.id_of(key)
        of: Whose = "target" if line.get("of") else "unit"
        match how if key else _PLAIN.get(kind, ("", None))[1]:
            case "track":
                text = self._count(line)
                each, text = text.endswith(" each"), text.removesuffix(" each")
                if text.startswith("="):
                    return MoveTrack(name, 0, amount_in(text[1:].strip()), each, of)
                return MoveTrack(name, amount_in(text.replace(" ", "").lstrip("+")), "", each, of)
            case "state" | "lift":
                return SetState(name, how == "lift", whole_in(line, "count", "its turns"), of)
            case "test":
                return MakeTest(name, of)
            case "modifier":
                found = re.fullmatch(r"([^%]*?) ?(?:([-+]?\d+)%)?", self._count(line))
                amounts = {"add": found[1], "%": found[2] or ""} if found else {"add": "%"}
                add, percent = (whole_in(amounts, k, "the modifier") for k in ("add", "%"))
                return Modify(name, add, percent, words_in(line, "ship"), of)
            case Lose() as effect:
                return evolve(effect, of=of)
            case Points():
                return Points(number_in(line, "count", "the points"))
            case Ships():
                return ships_of(line)
            case DelaySecondary():
                return DelaySecondary(whole_in(line, "count", "the turns"))
            case Choose() as effect:
                return evolve(effect, among=words_in(line, "ship").lower() or "ships")
            case None | str():
                raise BadInput(no_such("effect", kind, self.choices().values()))
        return _PLAIN[kind][1]
