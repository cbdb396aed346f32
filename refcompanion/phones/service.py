"""The phones while they are on."""

import socket
from collections.abc import Callable

from refcompanion.engine.actions import Action
from refcompanion.engine.audience import Viewer
from refcompanion.phones.exchange import Exchange
from refcompanion.phones.links import Links
from refcompanion.phones.pages import Shade
from refcompanion.phones.server import Server
from refcompanion.phones.steward import Steward
from refcompanion.session import Session


class Service:
    """`wake` is called on a server's thread, and must have the window's run the errands."""

    def __init__(
        self,
        session: Session,
        links: Links,
        listener: socket.socket,
        perform: Callable[[Viewer, Action], object],
        wake: Callable[[], None],
        shade: Shade,
    ) -> None:
        self.exchange = Exchange(links, wake)
        self.steward = Steward(session, self.exchange, perform, shade)
        self.steward.keep(links)
        for player in self.steward.seat_players():
            self.steward.publish(player)
        self.stop = Server(self.exchange, listener).stop
