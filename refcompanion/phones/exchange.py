"""All that the server's threads and the window's thread share: pages out, and requests in."""

import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import CancelledError, Future

from attrs import Factory, field

from refcompanion.classes import frozen
from refcompanion.engine.log import SeenLine
from refcompanion.phones.links import Links
from refcompanion.phones.pages import Page
from refcompanion.serialization import Value

PATIENCE = 5.0  # seconds that a phone's action waits for the window
PRESENT = 5.0  # seconds of silence after which a phone is no longer connected


@frozen
class Wish:
    """An action, as a phone sends it."""

    ticket: str  # made by the phone as the form opens, and good for one action
    offer: str
    values: Mapping[str, Value] = Factory(dict)
    faces: str = ""


@frozen
class Read:
    """The player has read their messages."""

    bookmark: str  # of the newest


@frozen
class Outcome:
    status: int  # as in HTTP
    message: str = ""
    lines: tuple[SeenLine, ...] = ()
    field: str = ""  # the name of the blank that the message is about
    done: bool = False  # now or earlier, so the form can close
    spent: bool = False  # the form needs a new ticket


NOT_NOW = Outcome(503, "The referee's computer is busy, and that was not done. Try again.")


@frozen
class Errand:
    token: str = field(repr=False)
    wish: Wish | Read
    outcome: Future[Outcome] = Factory(Future)


class Exchange:
    """`links` and each page are immutable, and are replaced whole by the window's thread."""

    def __init__(self, links: Links, wake: Callable[[], None]) -> None:
        self.links = links
        self.pages: dict[str, Page] = {}
        self.calm = threading.Event()  # cleared while the window shows an action
        self.calm.set()
        self._wake = wake
        self._errands: deque[Errand] = deque()
        self._seen: dict[str, float] = {}
        self._lock = threading.Lock()
        self._closed = False

    def note_seen(self, player: str) -> None:
        self._seen[player] = time.monotonic()

    def forget(self, player: str) -> None:
        self._seen.pop(player, None)

    def silence(self, player: str) -> float | None:
        """Seconds since the player's phone was heard from, if it ever was."""
        seen = self._seen.get(player)
        return None if seen is None else time.monotonic() - seen

    def connected(self, player: str) -> bool:
        silence = self.silence(player)
        return silence is not None and silence < PRESENT

    def ask(self, token: str, wish: Wish | Read) -> Outcome:
        """Waits for the window's thread. What it is too late for is never done."""
        errand = Errand(token, wish)
        with self._lock:
            if self._closed:
                return NOT_NOW
            self._errands.append(errand)
            self._wake()
        try:
            return errand.outcome.result(PATIENCE)
        except (TimeoutError, CancelledError):
            return NOT_NOW if errand.outcome.cancel() else errand.outcome.result()

    def errands(self) -> Iterator[Errand]:
        while self._errands:
            errand = self._errands.popleft()
            if errand.outcome.set_running_or_notify_cancel():
                yield errand

    def close(self) -> None:
        with self._lock:
            self._closed = True
        while self._errands:
            self._errands.popleft().outcome.cancel()


class Rate:
    """At most so many times in so many seconds, for each player."""

    def __init__(self, most: int, seconds: float) -> None:
        self._most, self._seconds = most, seconds
        self._times: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=most))
        self._lock = threading.Lock()

    def allows(self, player: str) -> bool:
        with self._lock:
            times, now = self._times[player], time.monotonic()
            if len(times) == self._most and now - times[0] < self._seconds:
                return False
            times.append(now)
            return True
