"""Who is playing, and with what. Everything is known by id: two ships may share a name."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from typing import Literal, Self

from attrs import Factory, evolve

from refcompanion.classes import frozen
from refcompanion.content.common import Source
from refcompanion.content.rule_sets import Level
from refcompanion.content.scenarios import Scenario
from refcompanion.engine.audience import PUBLIC, Audience, only
from refcompanion.engine.subjects import FORMATION, PLAYER, SHIP, SIDE, Subject
from refcompanion.engine.sums import add_up
from refcompanion.text import FreshIds


@frozen
class Side:
    id: str
    name: str
    briefing: str = ""  # its own players' secret


@frozen
class Player:
    id: str
    name: str
    side: str
    places: Mapping[str, tuple[str, ...]] = Factory(dict)
    left: bool = False  # they have gone home, and their points and their part in the log remain


@frozen
class Formation:
    """A squadron or a fleet."""

    id: str
    name: str
    player: str
    commander: str = ""
    rating: int = 0
    commander_in_chief: bool = False
    secret: bool = False  # only its player knows of it and its ships
    source: Source = "yours"  # of the rating
    absent: bool = False  # it is still to arrive, or lies behind a marker

    @property
    def audience(self) -> Audience:
        return only(self.player) if self.secret else PUBLIC


@frozen
class Ship:
    id: str
    name: str
    formation: str
    kind: str = ""
    points: Fraction = Fraction(0)
    granted: bool = False  # counts in losses, but not in the fleet bought
    source: Source = "yours"  # of the points


@frozen
class Loss:
    player: str
    name: str
    turn: int
    ship: str = ""  # its value is the ship's own, so a corrected value carries through
    points: Fraction = Fraction(0)  # for a loss that is no listed ship
    by: str = ""  # the player whose last hit, or whose mine, it was
    fleet: str = ""  # that player's formation, if it is known
    taken: bool = False  # and not sunk


Fate = Literal["lost", "taken", "withdrawn"]
Member = Side | Player | Formation | Ship
_KEPT_IN = {Side: "sides", Player: "players", Formation: "formations", Ship: "ships"}


@frozen
class Roster:
    sides: Mapping[str, Side] = Factory(dict)
    players: Mapping[str, Player] = Factory(dict)
    formations: Mapping[str, Formation] = Factory(dict)
    ships: Mapping[str, Ship] = Factory(dict)
    losses: tuple[Loss, ...] = ()
    withdrawn: tuple[str, ...] = ()  # ships that have left play, and score for nobody

    def having(self, *members: Member) -> Self:
        """This roster with `members` added, or put in place of their old selves."""
        changed: dict[str, dict[str, Member]] = {}
        for member in members:
            name = _KEPT_IN[type(member)]
            if name not in changed:
                changed[name] = dict(getattr(self, name))
            changed[name][member.id] = member
        return evolve(self, **changed)  # type: ignore[arg-type]

    @cached_property
    def lost(self) -> Mapping[str, Loss]:
        """By ship."""
        return {loss.ship: loss for loss in self.losses if loss.ship}

    @cached_property
    def fates(self) -> Mapping[str, Fate]:
        """By ship, for those that are out of play."""
        fates: dict[str, Fate] = dict.fromkeys(self.withdrawn, "withdrawn")
        return fates | {key: "taken" if loss.taken else "lost" for key, loss in self.lost.items()}

    def playing(self) -> list[str]:
        return [player.id for player in self.players.values() if not player.left]

    @cached_property
    def points_bought(self) -> Mapping[str, Fraction]:
        """By formation, for those that have ships which were not granted."""
        values: dict[str, list[Fraction]] = {}
        for ship in self.ships.values():
            if not ship.granted:
                values.setdefault(ship.formation, []).append(ship.points)
        return {formation: add_up(each) for formation, each in values.items()}

    @cached_property
    def ships_with_fates(self) -> Mapping[str, list[tuple[Ship, str]]]:
        """By formation, flagship first. A ship in play has no fate."""
        found: dict[str, list[tuple[Ship, str]]] = {key: [] for key in self.formations}
        fates = self.fates
        for ship in self.ships.values():
            found[ship.formation].append((ship, fates.get(ship.id, "")))
        return found

    def ships_of(self, formation: str) -> list[Ship]:
        """Flagship first."""
        return [ship for ship, _ in self.ships_with_fates.get(formation, ())]

    def is_spent(self, formation: str) -> bool:
        """Whether it had ships, and has none left in play."""
        ships = self.ships_of(formation)
        return bool(ships) and all(ship.id in self.fates for ship in ships)

    def called(self, formation: str, ship: str = "") -> str:
        """A ship's name, or else its formation's, with whose it is if the table knows another."""
        open_ = {f.id: f for f in self.formations.values() if not f.secret}
        own = self.formations[formation]
        if ship:
            name, whose = self.ships[ship].name, own.name
            others = (s.name for s in self.ships.values() if s.formation in open_ and s.id != ship)
        else:
            name, whose = own.name, self.players[own.player].name
            others = (f.name for f in open_.values() if f is not own)
        return f"{name} ({whose})" if name in others else name

    def subject(self, key: str) -> Subject:
        if key.startswith(SHIP):
            ship = self.ships[key.removeprefix(SHIP)]
            above = self.subject(FORMATION + ship.formation)
            return evolve(above, key=key, name=ship.name, ship=ship.id)
        if key.startswith(FORMATION):
            f = self.formations[key.removeprefix(FORMATION)]
            above = self.subject(PLAYER + f.player)
            return evolve(above, key=key, name=f.name, secret=f.secret, formation=f.id)
        if key.startswith(PLAYER):
            player = self.players[key.removeprefix(PLAYER)]
            return Subject(key, player.name, (player.id,), side=player.side, player=player.id)
        if key.startswith(SIDE):
            side = self.sides[key.removeprefix(SIDE)]
            players = tuple(p.id for p in self.players.values() if p.side == side.id)
            return Subject(key, side.name, players, side=side.id)
        return Subject()

    def within(self, subject: Subject, level: Level = "unit") -> list[Subject]:
        """What `subject` belongs to at that level, or else all of it there that is in play."""
        if key := subject.at(level):
            return [self.subject(key)]
        keys = [SIDE + side for side in self.sides] if level == "side" else []
        for f in self.formations.values() if level != "side" else ():
            whole = self.subject(FORMATION + f.id)
            if not f.absent and whole.is_within(subject.key):
                units = [SHIP + ship.id for ship, fate in self.ships_with_fates[f.id] if not fate]
                keys += units if level == "unit" else [whole.key]
        return list(map(self.subject, keys))

    def name_of(self, subject: Subject) -> str:
        return self.called(subject.formation, subject.ship) if subject.formation else subject.name

    def owner(self, ship: str) -> Player:
        return self.players[self.formations[self.ships[ship].formation].player]

    def enemies(self, player: str) -> list[Player]:
        side = self.players[player].side
        return [other for other in self.players.values() if other.side != side and not other.left]

    def formation_id(self, player: str, name: str) -> str:
        return owned_id(FreshIds(self.formations), player, name)

    def ship_id(self, formation: str, name: str) -> str:
        return owned_id(FreshIds(self.ships), self.formations[formation].player, name)


def owned_id(ids: FreshIds, player: str, name: str) -> str:
    """It begins with its owner's, so that it says nothing of another player's secret fleet."""
    return ids.make(f"{player[:20]} {name}")


def roster_of(scenario: Scenario) -> Roster:
    sides: dict[str, Side] = {}
    players: dict[str, Player] = {}
    formations: dict[str, Formation] = {}
    ships: dict[str, Ship] = {}
    formation_ids, ship_ids, source = FreshIds(), FreshIds(), scenario.values
    for side in scenario.sides:
        sides[side.id] = Side(side.id, side.name, side.briefing)
        for player in side.players:
            players[player.id] = Player(player.id, player.name, side.id, player.places)
            for plan in player.squadrons:
                key = owned_id(formation_ids, player.id, plan.name)
                formations[key] = Formation(
                    key,
                    plan.name,
                    player.id,
                    plan.commander,
                    plan.rating,
                    plan.commander_in_chief,
                    plan.secret or plan.behind_marker,
                    source,
                    absent=plan.behind_marker or plan.arrives > 1 or bool(plan.arrives_on),
                )
                for ship in plan.ships:
                    new = owned_id(ship_ids, player.id, ship.name)
                    ships[new] = Ship(new, ship.name, key, ship.kind, ship.points, source=source)
    return Roster(sides, players, formations, ships)
