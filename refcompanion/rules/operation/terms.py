"""The operation's fixed words and numbers."""

from fractions import Fraction
from typing import Literal, get_args

Wave = Literal["initial", "reserve-1", "reserve-2"]
WAVES: dict[Wave, str] = {
    "initial": "At the start",
    "reserve-1": "Reserve 1",
    "reserve-2": "Reserve 2",
}

Mission = Literal[
    "Intercept", "Raid", "Transport", "Escort", "Bombard", "Minelay", "Minesweep", "Abort"
]
MISSIONS: tuple[Mission, ...] = get_args(Mission)
MAX_RAIDERS = 2

MIN_PLAYERS = 2
MAX_PLAYERS = 8
MAX_SHIPS_EACH = 300

# Shares of the allocation.
MOST_AT_START = Fraction(65, 100)
LEAST_IN_RESERVE: dict[Wave, Fraction] = {
    "reserve-1": Fraction(20, 100),
    "reserve-2": Fraction(15, 100),
}
LEAST_FOR_SECONDARY = Fraction(10, 100)

MAX_INITIAL_FLEETS = 8
ESCORTS_EACH = 2
LARGE_SHIP = 20  # a ship worth more than this needs escorts, whatever its type
SWAP_LIMITS = (30, 50)  # per cent of a published fleet: in general, and in a small scenario

TRANSPORT = "TR"
PORTS, COASTS, ROUTES = LISTS = "ports", "coastal hexes", "routes"
# The lists that may hold the place of each act.
LISTS_FOR = {
    "shelling": (PORTS, COASTS),
    "blockade": (PORTS,),
    "merchants": (ROUTES,),
    "unloading": (COASTS,),
}
