"""Whether a purchase is legal, and what would make it so. It needs no game."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Protocol

from refcompanion.classes import frozen
from refcompanion.content.scenarios import ShipPlan
from refcompanion.engine.budget import Share
from refcompanion.engine.sums import add_up
from refcompanion.rules.operation import terms
from refcompanion.rules.operation.lists import spot
from refcompanion.rules.operation.terms import WAVES, Wave
from refcompanion.text import count, figure, fold, listed

NAMED = 5  # ships, in one piece of advice


class Hull(Protocol):
    """A ship on a list, or in a game."""

    @property
    def name(self) -> str: ...
    @property
    def kind(self) -> str: ...
    @property
    def points(self) -> Fraction: ...


@frozen
class Draft:
    """A fleet as it is bought."""

    name: str
    wave: Wave
    port: str
    ships: tuple[Hull, ...]


@frozen
class Limits:
    allocation: Fraction
    fleet_limit: int = 0  # 0 is none
    capital: tuple[str, ...] = ("BB", "BC", "B")
    escorts: tuple[str, ...] = ("DD", "TB")
    published: tuple[ShipPlan, ...] = ()  # the fleet that is being changed, if one is
    swap: int = 0  # per cent of it
    ports: tuple[str, ...] = ()  # with none listed, any will do
    offered: tuple[ShipPlan, ...] = ()  # the ship list, if there is one

    def is_capital(self, ship: Hull) -> bool:
        return ship.kind.upper() in self.capital

    def is_escort(self, ship: Hull) -> bool:
        return ship.kind.upper() in self.escorts

    def needs_escorts(self, ship: Hull) -> bool:
        points = ship.points
        return points.numerator > terms.LARGE_SHIP * points.denominator or self.is_capital(ship)

    def escorts_short(self, ships: Sequence[Hull]) -> int:
        needed = terms.ESCORTS_EACH * sum(map(self.needs_escorts, ships))
        return needed - sum(map(self.is_escort, ships))

    def qualifies(self, ships: Sequence[Hull]) -> bool:
        """For a secondary objective."""
        enough = total(ships) >= terms.LEAST_FOR_SECONDARY * self.allocation
        return enough and any(map(self.is_capital, ships))


@frozen
class Advice:
    text: str  # with the player's own figures, so it is a secret
    rule: str = ""  # the rule that is broken, with none of them. Empty for a mere warning.


def total(ships: Iterable[Hull]) -> Fraction:
    return add_up([ship.points for ship in ships])


def by_wave(fleets: Sequence[Draft]) -> dict[Wave, Fraction]:
    return {wave: total(s for f in fleets if f.wave == wave for s in f.ships) for wave in WAVES}


def shares(limits: Limits, fleets: Sequence[Draft]) -> tuple[Share, ...]:
    ships, allocation = [ship for fleet in fleets for ship in fleet.ships], limits.allocation
    whole = Share("In all", total(ships), "at most", allocation)
    if limits.published:
        given_up = total(ship for _, ship in unbought(limits.published, ships))
        most = total(limits.published) * limits.swap / 100
        return whole, Share("Swapped out", given_up, "at most", most)
    spent = by_wave(fleets)
    return (
        whole,
        Share(WAVES["initial"], spent["initial"], "at most", terms.MOST_AT_START * allocation),
        *(
            Share(WAVES[wave], spent[wave], "at least", share * allocation)
            for wave, share in terms.LEAST_IN_RESERVE.items()
        ),
    )


def unbought(offered: Iterable[ShipPlan], bought: Iterable[Hull]) -> Iterator[tuple[int, ShipPlan]]:
    """The ships of a list that are not among those bought, with their places in it."""
    left = Counter(fold(ship.name) for ship in bought)
    for place, ship in enumerate(offered):
        if left.get(name := fold(ship.name)):
            left[name] -= 1
        else:
            yield place, ship


def points(number: Fraction) -> str:
    return f"{figure(number)} point{'' if number == 1 else 's'}"


def advise(limits: Limits, drafts: Sequence[Draft]) -> tuple[Advice, ...]:
    """Broken rules first, then warnings."""
    fleets = [fleet for fleet in drafts if fleet.ships]
    if not fleets:
        return (Advice("No ships are bought yet.", "Every player needs a fleet."),)
    ships = [ship for fleet in fleets for ship in fleet.ships]
    found = list[Advice]()
    if (over := total(ships) - limits.allocation) > 0:
        rule = f"A purchase must be within the allocation of {points(limits.allocation)}."
        found.append(Advice(f"{points(over)} over the allocation.", rule))
    if limits.published:
        found += _swaps(limits, fleets)
    else:
        found += (*_escorts(limits, ships), *_deployment(limits, fleets))
    if 0 < limits.fleet_limit < len(fleets):
        rule = f"This nation may have {count(limits.fleet_limit, 'fleet')} at most."
        found.append(Advice(f"{count(len(fleets) - limits.fleet_limit, 'fleet')} too many.", rule))
    return (*found, *_ports(limits, fleets), *_listing(limits, ships), *_warnings(limits, fleets))


def is_legal(advice: Iterable[Advice]) -> bool:
    return not any(each.rule for each in advice)


def in_words(advice: Sequence[Advice]) -> list[str]:
    """A fleet with only warnings is said to be legal, since it would not seem so."""
    return ["The fleet is legal."] * is_legal(advice) + [each.text for each in advice]


def _escorts(limits: Limits, ships: Sequence[Hull]) -> Iterator[Advice]:
    if (short := limits.escorts_short(ships)) > 0:
        wanted = "One more destroyer" if short == 1 else f"{short} more destroyers"
        yield Advice(
            f"{wanted} needed ({listed(limits.escorts, 'or')}).",
            "Two destroyers or torpedo boats must be bought for each ship that is capital "
            f"or over {terms.LARGE_SHIP} points.",
        )


def _deployment(limits: Limits, fleets: Sequence[Draft]) -> Iterator[Advice]:
    spent = by_wave(fleets)
    if (over := spent["initial"] - terms.MOST_AT_START * limits.allocation) > 0:
        rule = f"At most {terms.MOST_AT_START * 100}% of the allocation may start the game."
        yield Advice(f"The starting fleets are {points(over)} over.", rule)
    for wave, share in terms.LEAST_IN_RESERVE.items():
        if (short := share * limits.allocation - spent[wave]) > 0:
            rule = f"At least {share * 100}% of the allocation must be in {WAVES[wave]}."
            yield Advice(f"{WAVES[wave]} is {points(short)} short.", rule)
    if (extra := sum(f.wave == "initial" for f in fleets) - terms.MAX_INITIAL_FLEETS) > 0:
        rule = f"At most {terms.MAX_INITIAL_FLEETS} fleets may start the game."
        yield Advice(f"{count(extra, 'starting fleet')} too many.", rule)


def _swaps(limits: Limits, fleets: Sequence[Draft]) -> Iterator[Advice]:
    _, swapped = shares(limits, fleets)
    if (over := swapped.spent - swapped.limit) > 0:
        rule = f"At most {limits.swap}% of a published fleet's points may be swapped."
        yield Advice(f"{points(over)} too many are swapped out.", rule)


def _ports(limits: Limits, fleets: Sequence[Draft]) -> Iterator[Advice]:
    friendly = {spot(port) for port in limits.ports}
    for fleet in fleets if friendly else ():
        if fleet.port and spot(fleet.port) not in friendly:
            text = f"{fleet.name} is at {fleet.port}, which is not one of your ports."
            yield Advice(text, "Every fleet starts in a friendly port.")


def _listing(limits: Limits, ships: Sequence[Hull]) -> Iterator[Advice]:
    """A fleet from a file, or one typed in, may hold what the list does not."""
    if not limits.offered:
        return
    stock = Counter(fold(ship.name) for ship in limits.offered)
    stock |= Counter(fold(ship.name) for ship in limits.published)
    bought = Counter(fold(ship.name) for ship in ships)
    names = {fold(ship.name): ship.name for ship in ships}
    if twice := [name for key, name in names.items() if 0 < stock[key] < bought[key]]:
        yield Advice(f"Bought more than once: {_some(twice)}.", "A ship can be bought only once.")
    if strangers := [name for key, name in names.items() if not stock[key]]:
        yield Advice(f"Not on the ship list: {_some(strangers)}.")


def _some(names: Sequence[str]) -> str:
    more = len(names) - NAMED
    return listed([*names[:NAMED], f"{more} more"] if more > 1 else names)


def _warnings(limits: Limits, fleets: Sequence[Draft]) -> Iterator[Advice]:
    in_time = [fleet for fleet in fleets if fleet.wave != "reserve-2"]
    if not any(limits.is_capital(ship) for fleet in in_time for ship in fleet.ships):
        yield Advice("No capital ship for a secondary objective, which would fail.")
    elif not any(limits.qualifies(fleet.ships) for fleet in in_time):
        least = points(terms.LEAST_FOR_SECONDARY * limits.allocation)
        yield Advice(f"No fleet with a capital ship has the {least} for a secondary objective.")
    if free := [ship.name for fleet in fleets for ship in fleet.ships if not ship.points]:
        yield Advice(f"No points are given for {_some(free)}.")
    if portless := [fleet.name for fleet in fleets if not fleet.port]:
        yield Advice(f"No port is chosen for {listed(portless)}.")
