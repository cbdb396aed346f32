"""The phones' side of the game. Everything here runs on the window's thread."""

import secrets
from collections import defaultdict
from collections.abc import Callable
from itertools import islice

from attrs import evolve

from refcompanion import dice
from refcompanion.engine.actions import Action
from refcompanion.engine.audience import TABLE, Viewer
from refcompanion.errors import BadInput, SaveFailed
from refcompanion.phones.briefing import brief, seated
from refcompanion.phones.exchange import Errand, Exchange, Outcome
from refcompanion.phones.links import Links
from refcompanion.phones.pages import LOG_LINES, Shade, keyed_offers, make_page
from refcompanion.session import Session

REVOKED = Outcome(404, "This link no longer works. Ask the referee for a new one.")
ONLY_LOOKING = Outcome(403, "The referee is not taking actions from phones.")
SPENT = Outcome(409, "That was done already, or this page was out of date. Check the log.")
MOVED_ON = Outcome(409, "The game has moved on, so that was not done. Look again.")
NOT_DONE = Outcome(500, "The referee's computer could not do that. Tell the referee.")


class Steward:
    def __init__(
        self,
        session: Session,
        exchange: Exchange,
        perform: Callable[[Viewer, Action], object],
        shade: Shade,
    ) -> None:
        self._session, self._exchange = session, exchange
        self._perform, self._shade = perform, shade
        self._tickets: dict[str, str] = defaultdict(lambda: secrets.token_hex(12))

    def keep(self, links: Links) -> None:
        """Saved first: a link that was revoked must not come back with a restart."""
        links.save(self._session)
        self._exchange.links = links

    def seat_players(self) -> list[str]:
        """Gives each newcomer a link, and takes away the page of anyone who has gone."""
        players, links = [p.id for p in seated(self._session.view(TABLE))], self._exchange.links
        for gone in self._exchange.pages.keys() - players:
            del self._exchange.pages[gone]
        if newcomers := [player for player in players if player not in links.tokens]:
            self.keep(links.renewed(newcomers))
        return players

    def publish(self, player: str) -> None:
        viewer = Viewer(player=player)
        view = self._session.view(viewer)
        if player in view.players:
            log = [line for _, line in islice(self._session.log(viewer), LOG_LINES)]
            may_act = self._exchange.links.may_act
            self._exchange.pages[player] = make_page(
                view, log, self._tickets[player], may_act=may_act, shade=self._shade
            )

    def run_errands(self) -> None:
        """A fault, or a failure to save, is raised for the referee once the phone is answered."""
        for errand in self._exchange.errands():
            outcome = NOT_DONE
            try:
                outcome = self._run(errand)
            finally:
                errand.outcome.set_result(outcome)

    def _run(self, errand: Errand) -> Outcome:
        # The link may have been revoked while the errand waited.
        player = self._exchange.links.owner(errand.token)
        if player not in self._session.view(TABLE).players:
            return REVOKED
        try:
            outcome = self._act(player, errand)
        except SaveFailed:
            raise
        except BadInput as error:
            outcome = Outcome(422, str(error))
        self.publish(player)
        return outcome

    def _act(self, player: str, errand: Errand) -> Outcome:
        viewer, wish = Viewer(player=player), errand.wish
        if not self._exchange.links.may_act:
            return ONLY_LOOKING
        if wish.ticket != self._tickets[player]:
            return SPENT
        view = self._session.view(viewer)
        offer = keyed_offers(view, brief(view)).get(wish.offer)
        if offer is None:
            return MOVED_ON
        action = offer.action(**{f.name: wish.values.get(f.name, "") for f in offer.fields})
        if wish.faces.strip():
            if not (view.real_dice and offer.rolls):
                raise BadInput("Real dice are not taken for this.")
            action = evolve(action, faces=dice.read_faces(wish.faces))
        self._perform(viewer, action)
        del self._tickets[player]
        return Outcome(200, lines=tuple(self._session.latest(viewer)))
