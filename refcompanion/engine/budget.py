"""What a player has spent, for the screens on which they choose what to spend it on."""

from fractions import Fraction
from typing import Literal

from refcompanion.classes import frozen


@frozen
class Share:
    """Points spent, beside the limit on them."""

    title: str
    spent: Fraction
    bound: Literal["at most", "at least"]
    limit: Fraction

    @property
    def kept(self) -> bool:
        return self.spent <= self.limit if self.bound == "at most" else self.spent >= self.limit


@frozen
class Budget:
    shares: tuple[Share, ...]
    advice: str
