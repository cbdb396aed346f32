"""A scenario, and the lists of ships that a fleet can be chosen from."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, Self

from attrs import Factory, evolve, field

from refcompanion.classes import frozen
from refcompanion.content.common import (
    Amount,
    Item,
    Named,
    Source,
    as_name,
    check_ids,
    check_length,
    check_range,
    since_2,
)
from refcompanion.content.schedule import Scheduled
from refcompanion.errors import BadInput
from refcompanion.serialization import also_called
from refcompanion.text import fold, fresh_id

MAX_SIDES = 8
MAX_PLAYERS = 40
MAX_SHIPS = 10_000
MAX_RATING = 20
MAX_POINTS = 1_000_000


def check_player_names(names: list[str]) -> None:
    """A player's name opens their view, so it cannot be another viewer's."""
    taken = {"table", "referee"}
    for name in names:
        if fold(name) in taken:
            raise BadInput(f'The name "{name}" is taken. Give each player a name of their own.')
        taken.add(fold(name))


@frozen(kw_only=True)
class ShipPlan:
    name: str = field(converter=as_name)
    kind: str = ""
    points: Fraction = Fraction(0)
    squadron: str = ""  # in a ship list, the one that it joins a game in
    stats: Mapping[str, int] = since_2(Factory(dict))
    tracks: Mapping[str, Amount] = since_2(Factory(dict))  # where they start
    states: tuple[str, ...] = since_2(())
    note: str = since_2("")  # such as its upgrades
    port: str = since_2("")  # in a ship list, where its squadron starts

    def __attrs_post_init__(self) -> None:
        check_range(self.points, "points", 0, MAX_POINTS)


@frozen(kw_only=True)
class ShipList(Item):
    ships: tuple[ShipPlan, ...] = field(metadata=also_called("units"))

    def __attrs_post_init__(self) -> None:
        check_range(len(self.ships), "the number of ships", 1, MAX_SHIPS)

    def squadrons(self) -> dict[str, list[ShipPlan]]:
        """A ship with no squadron is in the one above it, as on an order of battle."""
        squadrons: dict[str, list[ShipPlan]] = {}
        name = self.name
        for ship in self.ships:
            name = ship.squadron or name
            squadrons.setdefault(name, []).append(ship)
        return squadrons

    @property
    def stats(self) -> list[str]:
        return list(dict.fromkeys(name for ship in self.ships for name in ship.stats))

    @property
    def points(self) -> Fraction:
        return sum((ship.points for ship in self.ships), Fraction(0))


@frozen(kw_only=True)
class SquadronPlan:
    name: str = field(converter=as_name)
    commander: str = ""
    rating: int = 0
    commander_in_chief: bool = False
    ships: tuple[ShipPlan, ...] = field(default=(), metadata=also_called("units"))  # flagship first
    stats: Mapping[str, int] = since_2(Factory(dict))
    secret: bool = since_2(False)  # only its player knows of it
    arrives: int = since_2(0)  # on this turn
    arrives_on: tuple[int, ...] = since_2(())  # a d6 of the first, or next turn of the second
    behind_marker: bool = since_2(False)  # it is one of its player's hidden markers
    at: str = since_2("")  # a cell or a place on the map
    speed: int = since_2(0)  # cells a turn; if none, its slowest unit's Speed, or else 1

    def __attrs_post_init__(self) -> None:
        check_range(self.rating, "rating", 0, MAX_RATING)
        check_range(self.arrives, "arrives", 0, 10_000)
        check_range(self.speed, "speed", 0, 100)


@frozen(kw_only=True)
class PlayerPlan(Named):
    squadrons: tuple[SquadronPlan, ...] = field(default=(), metadata=also_called("formations"))
    places: Mapping[str, tuple[str, ...]] = Factory(dict)  # lists that targets are drawn from
    markers: int = since_2(0)  # hidden markers, real and false

    def __attrs_post_init__(self) -> None:
        real = sum(each.behind_marker for each in self.squadrons)
        check_range(self.markers, "markers", real, 100)


@frozen(kw_only=True)
class SidePlan(Named):
    players: tuple[PlayerPlan, ...] = ()
    # Nobody plays it: when its go comes, the app rolls on this table or turns up this deck.
    reactions: str = since_2("")
    orders: str = since_2("")
    tracks: Mapping[str, Amount] = since_2(Factory(dict))  # where its own start
    briefing: str = since_2("")  # what its players alone are told

    def __attrs_post_init__(self) -> None:
        check_length(self.briefing, f"the briefing of {self.name}")


@frozen(kw_only=True)
class Scenario(Item):
    sides: tuple[SidePlan, ...] = ()
    values: Source = "yours"  # where the ratings and points come from
    turns: int = 0  # 0 plays until the referee ends the game
    real_dice: bool = False
    solo: str = ""  # the id of a player who plays alone against the rules
    tables: tuple[str, ...] = ()
    modules: Mapping[str, Mapping[str, Any]] = Factory(dict)  # each with its settings
    briefing: str = since_2("")  # what every player is told before the game
    rules: str = since_2("")  # a rule set's id
    map: str = since_2("")
    schedule: tuple[Scheduled, ...] = since_2(())

    def __attrs_post_init__(self) -> None:
        players = [player for side in self.sides for player in side.players]
        ships = sum(len(squadron.ships) for player in players for squadron in player.squadrons)
        check_range(len(self.sides), "the number of sides", 0, MAX_SIDES)
        check_range(len(players), "the number of players", 0, MAX_PLAYERS)
        check_range(ships, "the number of ships", 0, MAX_SHIPS)
        check_range(self.turns, "turns", 0, 10_000)
        check_range(len(self.schedule), "the length of the schedule", 0, 1_000)
        check_length(self.briefing, "the briefing")
        check_player_names([player.name for player in players])
        check_ids(self.sides, "sides")
        check_ids(players, "players")
        if self.solo and self.solo not in {player.id for player in players}:
            raise BadInput(f'solo names "{self.solo}", which is no player\'s id.')

    @property
    def rostered(self) -> bool:
        """A solo game with no formations keeps its own forces, and knows its sides by id."""
        return bool(self.squadrons()) or not self.solo

    def squadrons(self) -> list[SquadronPlan]:
        return [each for side in self.sides for player in side.players for each in player.squadrons]

    def joined_by(self, ships: ShipList, side_name: str, player_name: str) -> Self:
        """With a ship list's squadrons under a player. A side or a player is added if need be."""
        sides = {fold(side.name): side for side in self.sides}
        side = sides.get(fold(side_name)) or SidePlan(
            name=side_name, id=fresh_id(side_name, {each.id for each in self.sides})
        )
        players = {fold(player.name): player for player in side.players}
        taken = {player.id for each in self.sides for player in each.players}
        player = players.get(fold(player_name)) or PlayerPlan(
            name=player_name, id=fresh_id(player_name, taken)
        )
        joining = (
            SquadronPlan(
                name=name,
                ships=tuple(evolve(ship, squadron="", port="") for ship in plans),
                at=next((ship.port for ship in plans if ship.port), ""),
            )
            for name, plans in ships.squadrons().items()
        )
        players[fold(player_name)] = evolve(player, squadrons=(*player.squadrons, *joining))
        sides[fold(side_name)] = evolve(side, players=tuple(players.values()))
        return evolve(self, sides=tuple(sides.values()))
