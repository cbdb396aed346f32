"""What one viewer may know. Screens and pages are made from this and nothing else."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from itertools import chain
from typing import TypeVar

from attrs import Factory, evolve, field

from refcompanion.classes import frozen
from refcompanion.content.common import Source
from refcompanion.content.decks import Deck
from refcompanion.content.rule_sets import NO_RULES, RuleSet
from refcompanion.content.words import Words
from refcompanion.engine.actions import Offer
from refcompanion.engine.audience import Viewer
from refcompanion.engine.fields import EVERYONE, Field, Option
from refcompanion.engine.log import SeenLine
from refcompanion.engine.memory import kept_while
from refcompanion.engine.sections import Role, Section
from refcompanion.engine.subjects import FORMATION, PLAYER, SHIP, SIDE, InForce, Subject
from refcompanion.engine.sums import add_up
from refcompanion.serialization import Value
from refcompanion.text import figure, listed, unnumbered

V = TypeVar("V")
MOST_PLACES = 9


@frozen
class SideView:
    id: str
    name: str
    briefing: str = ""  # none unless the viewer may know it


@frozen
class PlayerView:
    id: str
    name: str
    side: str
    places: Mapping[str, tuple[str, ...]]
    left: bool


@frozen
class ShipView:
    id: str
    name: str
    kind: str
    points: Fraction
    granted: bool
    source: Source
    fate: str  # "lost", "taken" or "withdrawn"; none while it is in play


@frozen
class FormationView:
    id: str
    name: str
    player: str
    commander: str
    rating: int
    commander_in_chief: bool
    secret: bool
    source: Source
    ships: tuple[ShipView, ...]
    absent: bool = False
    _options: dict[object, tuple[Option, ...]] = field(
        factory=dict, init=False, eq=False, repr=False
    )

    def option(self, prefix: str, note: str, *, unlikely: bool = False) -> Option:
        if (key := (prefix, note, unlikely)) not in self._options:
            self._options[key] = (Option(prefix + self.id, self.name, note, unlikely=unlikely),)
        return self._options[key][0]

    def ship_options(self, prefix: str = "", *, in_play: bool = False) -> tuple[Option, ...]:
        """Kept once made: every view's offers list hundreds of ships, several times over."""
        if (prefix, in_play) not in self._options:
            self._options[prefix, in_play] = tuple(
                Option(prefix + s.id, s.name, self.name, unlikely=bool(s.fate))
                for s in self.ships
                if not (in_play and s.fate)
            )
        return self._options[prefix, in_play]

    def interchangeable_ships(self) -> tuple[Option, ...]:
        """For where it does not matter which of eight numbered transports is meant."""
        if "alike" not in self._options:
            self._options["alike"] = tuple(
                evolve(option, alike=f"{self.id} {unnumbered(s.name)} {s.kind} {s.points} {s.fate}")
                for s, option in zip(self.ships, self.ship_options(), strict=True)
            )
        return self._options["alike"]


@frozen
class LossView:
    player: str
    name: str
    turn: int
    ship: str  # none if its fleet is a secret, since an id can show how many came before it
    points: Fraction
    by: str
    taken: bool


@frozen
class QuestionView:
    prompt: str
    so_far: tuple[SeenLine, ...] = ()
    covered: bool = False  # it is a secret from this viewer
    asked_of: tuple[str, ...] = ()  # the players who may answer, besides the referee
    key: str = ""  # tells it from the next question; none for one who cannot answer


@frozen
class ScorePart:
    label: str
    points: Fraction
    player: str = ""  # none if it is the whole side's
    turn: int = 0  # when it was earned, if on one turn
    secret: bool = False


@frozen
class SideScore:
    """The parts that this viewer knows of."""

    side: str
    parts: tuple[ScorePart, ...]

    @property
    def total(self) -> Fraction:
        return add_up([part.points for part in self.parts])


@frozen
class View:
    viewer: Viewer
    title: str
    turn: int
    last_turn: int
    finished: bool
    secrets_out: bool
    real_dice: bool
    solo: str
    sides: Mapping[str, SideView]
    players: Mapping[str, PlayerView]
    formations: Mapping[str, FormationView]
    losses: tuple[LossView, ...]
    decks: tuple[Deck, ...]  # whose lists of cards are no secret
    question: QuestionView | None  # the one that most concerns this viewer
    waiting_for: tuple[str, ...]  # the names of all who have a question open
    modules: Mapping[str, object]  # the view of each module that is on
    modules_off: tuple[Option, ...]
    scores: tuple[SideScore, ...]
    winners: tuple[str, ...]  # sides, once the game is over
    rules: RuleSet = NO_RULES
    briefing: str = ""
    acting: str = ""  # the key of the unit or the formation whose go it is
    in_force: tuple[InForce, ...] = ()
    sections: Mapping[str, Section] = Factory(dict)
    offers: tuple[Offer, ...] = ()

    @property
    def words(self) -> Words:
        return self.rules.words

    @property
    def rostered(self) -> bool:
        """A solo game with no formations keeps its own forces and its own clock."""
        return bool(self.formations) or not self.solo

    @property
    def has_finale(self) -> bool:
        return self.finished and self.rostered and len(self.sides) > 1

    @property
    def places(self) -> int:
        """The decimals that scores are shown to: one, unless it takes more to tell who won."""
        best = sorted({score.total for score in self.scores})[-2:] if self.winners else ()
        enough = (
            n for n in range(1, MOST_PLACES) if len({figure(b, n) for b in best}) == len(best)
        )
        return next(enough, MOST_PLACES)

    @property
    def verdict(self) -> str:
        """Nothing until this viewer may know who won."""
        names = listed(self.sides[side].name for side in self.winners)
        return names and (f"A draw: {names}" if self.winners[1:] else f"Victory to {names}")

    def subject(self, key: str) -> Subject:
        """As `Roster.subject`, for one that this viewer knows of."""
        kind, _, its_id = key.partition(":")
        whole = self.formations.get(its_id) if f"{kind}:" == FORMATION else None
        for f in [whole] if whole else self.formations.values() if f"{kind}:" == SHIP else ():
            ship = next((s for s in f.ships if SHIP + s.id == key), None)
            if ship or FORMATION + f.id == key:
                name, side = (ship or f).name, self.players[f.player].side
                return Subject(
                    key, name, (f.player,), f.secret, side, f.player, f.id, ship.id if ship else ""
                )
        if key.startswith(PLAYER):
            player = self.players[its_id]
            return Subject(key, player.name, (its_id,), side=player.side, player=its_id)
        if key.startswith(SIDE):
            players = tuple(p.id for p in self.players.values() if p.side == its_id)
            return Subject(key, self.sides[its_id].name, players, side=its_id)
        return Subject()

    def find(self, kind: type[V]) -> V | None:
        return next((view for view in self.modules.values() if type(view) is kind), None)

    def of(self, kind: type[V]) -> V:
        view = self.find(kind)
        if view is None:
            raise LookupError(f"{kind.__name__}'s module is not on")
        return view

    def offer(self, verb: str, **args: Value) -> Offer | None:
        """The first offer of `verb` whose settled arguments agree with `args`."""
        for offer in self.offers:
            if offer.verb == verb and all(offer.args.get(k, v) == v for k, v in args.items()):
                return offer
        return None

    def sections_of(self, *roles: Role) -> list[Section]:
        """By role in the order given, and then by rank."""
        found = [section for section in self.sections.values() if section.role in roles]
        return sorted(found, key=lambda section: (roles.index(section.role), section.rank))

    def sections_but(self, *roles: Role) -> list[Section]:
        """In the modules' order, without any whose place another takes."""
        left_out = {*roles, *(section.replaces for section in self.sections.values())}
        return [section for section in self.sections.values() if section.role not in left_out]

    def player_options(self) -> tuple[Option, ...]:
        return tuple(Option(player.id, player.name) for player in self.players.values())

    def one_or_all_players(self) -> Field:
        playing = (Option(p.id, p.name) for p in self.players.values() if not p.left)
        options = (Option(EVERYONE, "Everyone (all players)"), *playing)
        return Field("player", "For", "choice", options, default=EVERYONE)

    def side_options(self) -> tuple[Option, ...]:
        return tuple(Option(side.id, side.name) for side in self.sides.values())

    def commanded(self) -> list[FormationView]:
        """The formations that this viewer may act for."""
        return [f for f in self.formations.values() if self.viewer.acts_for(f.player)]

    def formation_options(self, prefix: str = "") -> tuple[Option, ...]:
        return tuple(f.option(prefix, self.players[f.player].name) for f in self.commanded())

    def ship_options(self, prefix: str = "", *, in_play: bool = False) -> tuple[Option, ...]:
        return options_of(self.commanded(), prefix, in_play=in_play)


def steady(
    more: Callable[[View], object] = lambda view: None,
) -> Callable[[Callable[[View], Iterable[V]]], Callable[[View], tuple[V, ...]]]:
    """For offers or notices made from the roster, the rules and `more`, and from nothing else.

    Nearly every action leaves those as they were, so the same ones serve again.
    """

    def parts(view: View) -> tuple[object, ...]:
        return view.solo, view.sides, view.players, view.formations, view.rules, more(view)

    keep = kept_while(parts, each=lambda view: view.viewer)
    return lambda make: keep(lambda view: tuple(make(view)))


def options_of(
    formations: Iterable[FormationView], prefix: str = "", *, in_play: bool = False
) -> tuple[Option, ...]:
    return tuple(chain(*[f.ship_options(prefix, in_play=in_play) for f in formations]))
