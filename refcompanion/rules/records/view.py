from collections.abc import Iterator, Mapping
from functools import cached_property

from refcompanion.classes import frozen
from refcompanion.content.rule_sets import Level, State
from refcompanion.engine.audience import Viewer, only
from refcompanion.engine.game import Game
from refcompanion.engine.memory import kept_while
from refcompanion.engine.subjects import FORMATION, SHIP, SIDE, THE_TABLE
from refcompanion.rules.records.readings import Reading, reading_of, stat_of
from refcompanion.rules.records.state import RecordsState, Remark, Sheet


@frozen
class Held:
    state: State
    until: int  # its last turn, or 0


@frozen
class SheetView:
    """One subject's records, by id. A secret one is here only if the viewer may know it."""

    stats: Mapping[str, int]  # for a formation, only those of its own
    tracks: Mapping[str, Reading]
    states: Mapping[str, Held]
    remarks: tuple[Remark, ...]
    whole: bool  # its secrets are showing
    has_secrets: bool = False  # and there are some

    @cached_property
    def summary(self) -> str:
        """A track that counts up is worth a word only once it is marked."""
        tracks = (
            f"{each.track.name} {each}"
            for each in self.tracks.values()
            if each.value or each.track.values or each.track.counts == "down"
            if each.value or each.top or not isinstance(each.track.limit, str)  # it has none
        )
        states = (held.state.name for held in self.states.values())
        return ", ".join((*tracks, *states, *(f'"{each.text}"' for each in self.remarks)))


NOTHING = SheetView({}, {}, {}, (), whole=False)


@frozen
class RecordsView:
    sheets: Mapping[str, SheetView]  # by the subject's key

    def sheet(self, key: str) -> SheetView:
        return self.sheets.get(key, NOTHING)

    @cached_property
    def has_remarks(self) -> bool:
        """A list's notes come even to a game that keeps no other records."""
        return any(sheet.remarks for sheet in self.sheets.values())


def view(game: Game, viewer: Viewer) -> RecordsView:
    return _view(game, viewer) if game.rules or game.state(RecordsState).sheets else RecordsView({})


@kept_while(
    lambda game, _: (game.roster, game.rule_set, game.state(RecordsState)),
    each=lambda _, viewer: viewer,
)
def _view(game: Game, viewer: Viewer) -> RecordsView:
    return RecordsView(dict(_sheets(game, viewer)))


def _sheets(game: Game, viewer: Viewer) -> Iterator[tuple[str, SheetView]]:
    roster, state, rules = game.roster, game.state(RecordsState), game.rule_set
    yield THE_TABLE, _shown(game, THE_TABLE, "table", viewer.sees_all)
    for key in (SIDE + side for side in roster.sides):
        yield key, _shown(game, key, "side", viewer.knows(only(*roster.subject(key).owners)))
    for f in roster.formations.values():
        if viewer.knows(f.audience):
            whole = viewer.sees(f.player)
            units, sheet = roster.ships_with_fates[f.id], state.sheets.get
            sheets = [sheet(FORMATION + f.id), *[sheet(SHIP + unit.id) for unit, _ in units]]
            yield from _formation(game, f.id, whole, (sheets, units, f, rules)).items()


@kept_while(lambda game, key, whole, parts: parts, each=lambda game, key, whole, _: (key, whole))
def _formation(
    game: Game, formation: str, whole: bool, parts: tuple[object, ...]
) -> dict[str, SheetView]:
    f, state = game.roster.formations[formation], game.state(RecordsState)
    sheets = {FORMATION + f.id: _shown(game, FORMATION + f.id, "formation", whole)}
    for unit, _ in game.roster.ships_with_fates[f.id]:
        key = SHIP + unit.id
        sheets[key] = _unit(game, key, whole, (state.sheet(key), unit, f, game.rule_set))
    return sheets


@kept_while(lambda game, key, whole, parts: parts, each=lambda game, key, whole, _: (key, whole))
def _unit(game: Game, key: str, whole: bool, parts: tuple[object, ...]) -> SheetView:
    return _shown(game, key, "unit", whole)


def _shown(game: Game, key: str, level: Level, whole: bool) -> SheetView:
    rules = game.rule_set
    sheet: Sheet = game.state(RecordsState).sheet(key)
    stats = [s for s in rules.stats if level == "unit" or s.id in sheet.stats]
    tracks = [track for track in rules.tracks if track.on == level]
    states = [state for state in rules.states if state.id in sheet.states]
    secret = (*(each.secret for each in states), *(each.secret for each in sheet.remarks))
    return SheetView(
        {s.id: stat_of(game, key, s) for s in stats if whole or not s.secret},
        {t.id: reading_of(game, key, t) for t in tracks if whole or not rules.is_secret(t)},
        {s.id: Held(s, sheet.states[s.id]) for s in states if whole or not s.secret},
        tuple(each for each in sheet.remarks if whole or not each.secret),
        whole,
        whole and any((*secret, *map(rules.is_secret, tracks), *(s.secret for s in stats))),
    )
