"""A scenario's sides, players and formations as a flat grid, which is the quickest to type."""

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import evolve

from refcompanion.content.common import Named
from refcompanion.content.maps import Map
from refcompanion.content.rule_sets import NO_RULES, RuleSet
from refcompanion.content.scenarios import PlayerPlan, Scenario, ShipList, SidePlan, SquadronPlan
from refcompanion.errors import BadInput
from refcompanion.text import fold, fresh_id
from refcompanion.ui.library.parts import Part
from refcompanion.ui.setup.starts import starts_cell, starts_in
from refcompanion.ui.setup.units import Units
from refcompanion.ui.widgets.grid import Grid
from refcompanion.ui.widgets.grid_rows import (
    Column,
    GridRow,
    keyed,
    made,
    whole_in,
    words_in,
    written,
)

ON_THE_TABLE = (
    Column("arrives", "Arrives", 4.5, hint="The turn, if it is not there at the start"),
    Column("arrives_on", "On a", 4, hint='What a d6 must reach, turn by turn: "5, 4, 3"'),
    Column("secret", "Secret", 4.2, "tick", hint="Only its player knows of it"),
)
MARKER = Column("behind_marker", "Marker", 4.5, "tick", hint="It starts as a hidden marker")
ON_THE_MAP = (
    Column("at", "At", 6, open=True, hint="A cell or a place on the map"),
    Column("speed", "Speed", 4, hint="Cells a turn. If blank, its slowest unit's Speed, or 1"),
)
OWN_RECORDS = (Column("own stats", "Its own stats"), Column("side tracks", "Its side's tracks"))
UNNAMED = "Pasted"  # what the importer calls a list with no title
_PLAN = Part(SquadronPlan, "Line", (*ON_THE_TABLE, MARKER, *ON_THE_MAP))


class RosterGrid(Grid):
    """What it does not show is kept from the scenario that it began with."""

    def __init__(self) -> None:
        super().__init__()
        self.units = self._as_loaded = Units(NO_RULES)
        self._sides: dict[str, SidePlan] = {}

    def arrange(self, rules: RuleSet, chart: Map | None, *, cards: bool, markers: bool) -> None:
        """It has only the columns that this game, or one of its lines, has a use for."""
        self.units = Units(rules)
        wanted = [*ON_THE_TABLE, *([MARKER] if markers else [])] if rules != NO_RULES else []
        places = {name: name for name in chart.places} if chart else {}
        at = evolve(ON_THE_MAP[0], choices=(lambda: places) if places else None)
        more = [
            at if each.key == at.key else each
            for each in _PLAN.columns
            if each in wanted
            or (chart and each in (*ON_THE_MAP, ON_THE_TABLE[-1]))
            or any(line.get(each.key) for line in self.lines)
        ]
        wide = 0.7 if len(more) > len(ON_THE_TABLE) else 0.9 if more else 1
        columns = (
            Column("side", "Side", 11 * wide),
            Column("player", "Player", 10 * wide),
            Column("squadron", rules.words.large.label, 11 * wide),
            Column("rating", "Rating", 4.5),
            *([Column("in_chief", "C-in-C", 4.5, "tick")] if cards or rules.words.naval else []),
            self.units.list_column(),
        )
        self.show_columns([*columns, *more])

    def give_types(self) -> None:
        typed = {
            n: self.units.with_types(line.get("units", ())) for n, line in enumerate(self.lines)
        }
        self.change(
            {n: {"units": new} for n, new in typed.items() if new != self.lines[n].get("units", ())}
        )

    def own_records(self) -> dict[str, tuple[str, Sequence[Named]]]:
        """For each of OWN_RECORDS, its title and what it may name."""
        rules = self.units.rules
        return {
            "own stats": (f"{rules.words.large.label}'s own stats", rules.stats),
            "side tracks": ("Side starts with", [t for t in rules.tracks if t.on == "side"]),
        }

    def load_scenario(self, scenario: Scenario, rules: RuleSet) -> None:
        self.units = self._as_loaded = Units(rules)
        self._sides = {player.id: side for side in scenario.sides for player in side.players}
        self.load(line for side in scenario.sides for line in self._lines(side))

    def _lines(self, side: SidePlan) -> Iterator[GridRow]:
        """What is the whole side's is on its first line."""
        first = starts_cell("side tracks", self.units.rules.tracks, side.tracks)
        for player in side.players:
            for squadron in player.squadrons or [None]:
                names = {"side": side.name, "player": player.name, "of": player}
                yield {**names, **first, **self._cells(squadron)}
                first = {}

    def add_list(self, ships: ShipList, side: str, player: str, place: int) -> int:
        """Fills the line at `place` if it has no formation yet, or else goes at the end.

        Gives the place of the list's first line.
        """
        lines, here = list(self.lines), self.line(place)
        if place < len(lines) and not (words_in(here, "squadron") or here.get("units")):
            del lines[place]
        else:
            place, here = len(lines), {}
        typed = {key: value for key, value in here.items() if value and key != "key"}
        side, player = side or words_in(here, "side"), player or words_in(here, "player")
        sides = {fold(words_in(line, "side")) for line in lines} - {""}
        if ships.name == UNNAMED:
            ships = evolve(ships, name=player or side or f"Side {len(sides) + 1}")
        name = side or ships.name
        joined = Scenario(name=name).joined_by(ships, name, name)
        new = [{**self._cells(each), "player": player or name} for each in joined.squadrons()]
        # As ever, a player who was typed in with a blank side is on the one above.
        new[0]["side"] = side if here and player and place else name
        new[0] |= {key: value for key, value in typed.items() if not new[0].get(key)}
        self.put([*lines[:place], *keyed(new), *lines[place:]])
        return place

    def _own(self, line: GridRow, key: str) -> dict[str, Any]:
        return starts_in(line, key, self.own_records()[key][1])

    def _cells(self, squadron: SquadronPlan | None) -> GridRow:
        if squadron is None:
            return {}
        return {
            **_PLAN.line(squadron),
            **starts_cell("own stats", self.units.rules.stats, squadron.stats),
            "squadron": squadron.name,
            "rating": written(squadron.rating),
            "in_chief": squadron.commander_in_chief,
            "units": (units := self.units.lines(squadron.ships)),
            "first units": units,
        }

    def _squadron(self, line: GridRow, player: str) -> SquadronPlan | None:
        """None if the line is a player's alone."""
        name, was, rules = words_in(line, "squadron"), line.get("was"), self.units.rules
        rating, in_chief = whole_in(line, "rating", "the rating"), bool(line.get("in_chief"))
        # Thousands of ships are not read again for a change to another line.
        same = was and line["units"] is line["first units"] and self.units == self._as_loaded
        ships = line["was"].ships if same else self.units.plans(line.get("units", ()))
        if not (name or rating or in_chief or ships or any(line.get(c.key) for c in _PLAN.columns)):
            return None
        return _PLAN.thing(
            line,
            name=name or f"{player}'s {rules.words.formation}",
            rating=rating,
            commander_in_chief=in_chief,
            ships=ships,
            stats=self._own(line, "own stats"),
        )

    def sides(self) -> tuple[SidePlan, ...]:
        """A blank side is the one above it. A blank player takes the formation's name."""
        sides: dict[str, SidePlan] = {}
        name = ""

        def add(line: GridRow) -> None:
            nonlocal name
            if not (name := words_in(line, "side") or name):
                raise BadInput("it needs a side.")
            side = sides.get(fold(name)) or self._side(line, name, {s.id for s in sides.values()})
            taken = {player.id for each in sides.values() for player in each.players}
            players = self._with_line(side.players, line, taken)
            tracks = {**side.tracks, **self._own(line, "side tracks")}
            sides[fold(name)] = evolve(side, players=players, tracks=tracks)

        made(self.lines, add)
        return tuple(sides.values())

    def _side(self, line: GridRow, name: str, ids: set[str]) -> SidePlan:
        was = self._sides[line["of"].id] if line.get("of") else None
        if was is None or was.id in ids:
            return SidePlan(name=name, id=fresh_id(name, ids))
        return evolve(was, name=name, players=(), tracks={})

    def _with_line(
        self, players: tuple[PlayerPlan, ...], line: GridRow, ids: set[str]
    ) -> tuple[PlayerPlan, ...]:
        name = words_in(line, "player") or words_in(line, "squadron")
        if not name:
            raise BadInput(f"it needs a player or {self.units.rules.words.large.a}.")
        was = line.get("of") or PlayerPlan(name=name)
        by_name = {fold(player.name): player for player in players}
        key = was.id if was.id not in ids else fresh_id(name, ids)
        player = by_name.get(fold(name)) or evolve(was, name=name, id=key, squadrons=())
        if squadron := self._squadron(line, name):
            squadrons = (*player.squadrons, squadron)
            markers = max(player.markers, sum(each.behind_marker for each in squadrons))
            player = evolve(player, squadrons=squadrons, markers=markers)
        return tuple((by_name | {fold(name): player}).values())
