from collections.abc import Mapping
from fractions import Fraction

from attrs import Factory, frozen


@frozen
class Settings:
    pass


@frozen
class Award:
    """Points given or taken by the referee's own judgement."""

    side: str
    reason: str
    points: Fraction
    turn: int


@frozen
class BasicsState:
    settings: Settings = Settings()
    spent: Mapping[str, tuple[int, ...]] = Factory(dict)  # rows of no-repeat tables, by table
    spent_in_secret: tuple[str, ...] = ()  # tables whose spent rows would give a secret away
    awards: tuple[Award, ...] = ()
