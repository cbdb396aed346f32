from collections.abc import Mapping

from attrs import Factory

from refcompanion.classes import frozen
from refcompanion.content.common import check_range
from refcompanion.content.effects import Detail

WAIT = ""  # in a route: the force moves no further on that turn
WHOLE_ROUTE = 10_000  # as a notice


@frozen
class Settings:
    map: str = ""
    speeds: Mapping[str, int] = Factory(dict)  # by a unit's kind, for one with no Speed stat
    speed: int = 1  # of any other
    fuel: str = ""  # a track, which moves one step for each cell
    review: bool = False  # reports and players' messages wait for the umpire

    def __attrs_post_init__(self) -> None:
        for speed in (self.speed, *self.speeds.values()):
            check_range(speed, "a speed", 0, 100)


@frozen
class Force:
    """A formation on the map."""

    cell: str
    home: str
    speed: int = 0  # if it is not its slowest unit's
    route: tuple[str, ...] = ()
    patrol: tuple[str, ...] = ()  # goes round for ever, once the route is run
    follows: str = ""  # a formation
    notice: int = 0  # how many turns ahead it must plot
    fixed: int = 0  # the steps of its route that it is too late to change
    shown: bool = False  # it may no longer hide, so all see where it is once it has left home


@frozen
class Sighting:
    cell: str  # none if the umpire has put it in words that name none
    detail: Detail
    known_as: str = ""  # the formation, if it was made out


@frozen
class Dispatch:
    """A report or a message."""

    to: tuple[str, ...]
    text: str
    turn: int  # on which it is due, or for a report, on which it was seen
    sender: str = ""
    sighting: Sighting | None = None
    held: bool = False  # for the umpire


@frozen
class Contact:
    turn: int
    cell: str
    formations: tuple[str, ...]
    unaware: tuple[str, ...] = ()  # those of them that saw nothing


@frozen
class Mark:
    """Something that lies in a cell, such as mines."""

    cell: str
    label: str
    player: str  # whose secret it is


@frozen
class Moves:
    """One turn of the replay. Each path begins where its force stood."""

    turn: int
    paths: Mapping[str, tuple[str, ...]]
    contacts: tuple[str, ...] = ()  # cells


@frozen
class MapState:
    settings: Settings = Settings()
    forces: Mapping[str, Force] = Factory(dict)  # by formation
    post: tuple[Dispatch, ...] = ()  # not yet delivered
    reports: tuple[Dispatch, ...] = ()  # delivered, for as long as their markers last
    contacts: tuple[Contact, ...] = ()  # of the last move
    fighting: Mapping[str, bool] = Factory(dict)  # those on the table, and whether each was secret
    marks: tuple[Mark, ...] = ()
    ready: tuple[str, ...] = ()  # players
    history: tuple[Moves, ...] = ()
    news_on: int = 0  # the last turn whose move gave the umpire something to attend to
