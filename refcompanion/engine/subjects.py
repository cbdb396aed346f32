"""Whatever has records or makes a test: a ship, a formation, a player, a side or the table."""

from refcompanion.classes import frozen
from refcompanion.content.modifiers import Modifier
from refcompanion.content.rule_sets import Level
from refcompanion.engine.audience import PUBLIC, Audience, only

# A subject's key is one of these and an id.
SHIP, FORMATION, PLAYER, SIDE = "ship:", "squadron:", "player:", "side:"
THE_TABLE = "table"


@frozen
class Subject:
    """With the ids of all that it belongs to."""

    key: str = THE_TABLE
    name: str = "The table"
    owners: tuple[str, ...] = ()  # the players who know its secrets
    secret: bool = False
    side: str = ""
    player: str = ""
    formation: str = ""
    ship: str = ""

    def audience(self, secret: bool = False) -> Audience:
        """Who may know of it, or of a secret of its."""
        return only(*self.owners) if secret or self.secret else PUBLIC

    def at(self, level: Level) -> str:
        """The key of what it belongs to at that level. None if it is larger than that."""
        prefix, key = {
            "unit": (SHIP, self.ship),
            "formation": (FORMATION, self.formation),
            "side": (SIDE, self.side),
            "table": ("", THE_TABLE),
        }[level]
        return key and prefix + key

    def is_within(self, key: str) -> bool:
        above = FORMATION + self.formation, PLAYER + self.player, SIDE + self.side, THE_TABLE
        return key == self.key or key in above


@frozen
class InForce:
    """A modifier that a module has put on a subject, and on all within it."""

    name: str  # of the card or the event
    modifier: Modifier
    on: str
    audience: Audience = PUBLIC
