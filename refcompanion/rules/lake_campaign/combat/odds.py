"""The arithmetic of gunnery and close action, for the rules and for anyone weighing an attack."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from refcompanion.classes import frozen
from refcompanion.engine.fields import Field
from refcompanion.rules.lake_campaign.board import Battle, Board, Ship
from refcompanion.rules.lake_campaign.sets.tables import Column, Result, odds_columns
from refcompanion.rules.lake_campaign.sets.values import Values
from refcompanion.rules.lake_campaign.terms import COMMAND_BONUS, COMMODORES, ENEMY, ODDS, Side
from refcompanion.text import count, figure, percent, signed

GUNNERY = "long", "carronades", "defence"
GRAPPLE = 2
UNKNOWN = "not yet read from your table"


@frozen
class Strength:
    long: int
    carronades: int
    defence: int
    attacker: Side  # the British close the range, and the Americans keep it

    @property
    def total(self) -> Fraction:
        halved = self.long if self.attacker == "british" else self.carronades
        return Fraction(2 * (self.long + self.carronades + self.defence) - halved, 2)

    def __str__(self) -> str:
        long, short = (" / 2", "") if self.attacker == "british" else ("", " / 2")
        return (
            f"long guns {self.long}{long} + carronades {self.carronades}{short} "
            f"+ defence {self.defence} = {figure(self.total)}"
        )


@frozen
class Odds:
    attack: Strength
    defence: Strength
    modifiers: tuple[tuple[str, int], ...] = ()
    columns: tuple[Column, ...] = odds_columns(" ".join(ODDS))
    shift: int = 0

    @property
    def _reached(self) -> int:
        attack, defence = self.attack.total, self.defence.total
        return sum(attack >= each.least * defence for each in self.columns) - 1 if attack else -1

    @property
    def column(self) -> int:
        """A place among the columns, rounding down and then shifted. -1 is too weak to attack."""
        reached = self._reached
        return min(max(reached + self.shift, min(reached, 0)), len(self.columns) - 1)

    @property
    def read_on(self) -> Column:
        return self.columns[max(self.column, 0)]

    @property
    def ratio(self) -> str:
        return f"{'under ' * (self.column < 0)}{self.read_on.label}"

    @property
    def modifier(self) -> int:
        return sum(value for _, value in self.modifiers)

    @property
    def brief(self) -> str:
        way = "right" if self.shift > 0 else "left"
        shifted = f" after {count(abs(self.shift), 'shift')} {way}" * bool(self.shift)
        parts = [
            f"{figure(self.attack.total)} to {figure(self.defence.total)}",
            self.ratio + shifted,
        ]
        return ", ".join(parts + [f"{signed(value)} {name}" for name, value in self.modifiers])

    def __str__(self) -> str:
        better = self.columns[self._reached + 1 :]
        if self.shift or not (better and self.defence.total):
            return self.brief
        short = better[0].least * self.defence.total - self.attack.total
        # Strengths come in halves, so a third of a point is made up by a half.
        return f"{self.brief}; {figure(Fraction(ceil(2 * short), 2))} short of {better[0].label}"


def strength(values: Values, ships: Sequence[Ship], attacker: Side) -> Strength | None:
    long, carronades, defence = (values.total(ships, leaf) for leaf in GUNNERY)
    if long is None or carronades is None or defence is None:
        return None
    return Strength(long, carronades, defence, attacker)


def odds_of(
    board: Board, values: Values, side: Side, attacking: Sequence[str], defending: Sequence[str]
) -> Odds | None:
    """None while My box lacks a counter's strengths."""
    attack = strength(values, board.some(attacking), side)
    defence = strength(values, board.some(defending), side)
    if attack is None or defence is None:
        return None
    command = board.commands[side]
    leads = command.health == "fit" and command.flagship in attacking
    modifiers = [(COMMODORES[side], COMMAND_BONUS[side] * leads)]
    if battle := board.battle:
        for whose, effect, value in (
            (side, "rate-of-fire", 1),
            (side, "outmaneuver", 2 * (battle.round == 1)),
            (ENEMY[side], "rate-of-fire", -1),
            (ENEMY[side], "open-range", -1),
        ):
            if battle.plays(whose, effect):
                modifiers.append((battle.tactics[whose].name, value))
        modifiers.append((battle.event.name, -(battle.event.effect == "calm")))
        modifiers.append(("yours", battle.modifier))
    counted = tuple((name, value) for name, value in modifiers if value)
    return Odds(attack, defence, counted, values.odds_columns, battle.shift if battle else 0)


def adjustments(battle: Battle) -> tuple[Field, ...]:
    """For whatever the owner's cards and rules do to an attack that the app does not."""
    return (
        Field("modifier", "Other modifier", "number", default=battle.modifier, least=-9, most=9),
        Field("shift", "Column shifts", "number", (), battle.shift, least=-9, most=9, newer=True),
    )


def chances(values: Values, odds: Odds, number: int) -> dict[Result | None, Fraction]:
    """Each result of gunnery round `number`, from the attacker's worst roll to the best.

    None stands for the cells that My box has yet to ask for.
    """
    results = Counter(
        values.result(values.combat_cell(number, odds.read_on, face + odds.modifier))
        for face in values.d10_faces("combat")
    )
    return {result: Fraction(times, 10) for result, times in results.items()}


def chances_text(values: Values, odds: Odds, number: int) -> str:
    each = chances(values, odds, number).items()
    return ", ".join(f"{result or UNKNOWN} {percent(chance)}" for result, chance in each)


def close_strength(values: Values, battle: Battle, ship: Ship) -> int:
    return int(values.of(ship, "close")) + GRAPPLE * battle.plays(ship.side, "grapple")


def matchup(values: Values, battle: Battle, pair: Sequence[Ship]) -> str:
    """Two ships' strengths in close action, and the chance that the weaker is hit."""
    if len(pair) != 2 or values.total(pair, "close") is None:
        return ""
    ships = sorted(pair, key=lambda ship: -close_strength(values, battle, ship))
    high, low = (close_strength(values, battle, ship) for ship in ships)
    faces = values.d10_faces("close")
    chance = Fraction(sum(high > low and face <= high - low for face in faces), 10)
    return f"{ships[0].name} {high} against {ships[1].name} {low}, {percent(chance)} to hit"
