"""How a package of rules describes itself to the engine."""

from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from importlib import import_module
from random import Random
from typing import TYPE_CHECKING, Any, Generic, ParamSpec

from attrs import Factory, evolve

from refcompanion.classes import frozen
from refcompanion.content.common import Item
from refcompanion.content.library import Library
from refcompanion.content.rule_sets import RuleSet
from refcompanion.content.scenarios import Scenario
from refcompanion.content.tables import Table
from refcompanion.engine.actions import Action, Offer
from refcompanion.engine.audience import Audience, Viewer
from refcompanion.engine.budget import Budget
from refcompanion.engine.fields import Field, Option, fill
from refcompanion.engine.game import Game
from refcompanion.engine.preview import Preview
from refcompanion.engine.sections import Section
from refcompanion.engine.subjects import InForce
from refcompanion.engine.view import View
from refcompanion.errors import BadInput
from refcompanion.text import listed, quoted

if TYPE_CHECKING:
    from refcompanion.engine.play import Play

P = ParamSpec("P")


@frozen
class Step(Generic[P]):
    """A named function, about one rulebook paragraph long. Saved games hold the name."""

    name: str
    run: Callable[..., None]
    chance_for: tuple[str, ...] | None = None  # the arguments that its dice depend on, if not all

    @property
    def module(self) -> str:
        return self.name.partition(".")[0]


STEPS: dict[str, Step[...]] = {}


@frozen
class Earned:
    """Points that a module adds to the score."""

    side: str
    label: str
    points: Fraction
    audience: Audience
    player: str = ""
    turn: int = 0


@frozen
class Listed:
    """One of a player's things that chance may fall on."""

    name: str
    secret: bool = False
    ship: str = ""


Plain = Mapping[str, Any]


@frozen
class SetUp:
    """A module's line on the New game page. Each field is the setting of the same name."""

    fields: Callable[[Library], Iterable[Field]] = lambda library: ()
    # Where a field is not simply a setting: its value from the settings, and the way back, given
    # the values, the settings as they were, and the scenario so far.
    shown: Callable[[Plain], Plain] = lambda settings: settings
    settled: Callable[[Plain, Plain, Scenario, Library], Plain] = lambda values, *_: values
    remark: Callable[[Plain, Scenario, Library], str] = lambda *_: ""  # given the settings


def library_choice(
    name: str, label: str, kind: type[Item], library: Library, default: str
) -> Field:
    items = {item.id: item for item in (*library.every(kind), *library.at_hand.all(kind))}
    owners = library.owners() if kind is Table else {}
    options = tuple(
        Option(item.id, item.name, owners.get(item.id, item.source)) for item in items.values()
    )
    return Field(name, label, "choice", options, default)


@frozen
class Module:
    # A frozen class whose fields all have defaults. A scenario fills its `settings`.
    state: type
    view: Callable[[Game, Viewer], object]
    # These two are given the view alone, so they cannot give a secret away.
    offers: Callable[[View], Iterable[Offer]]
    sections: Callable[[View], Iterable[Section]] = lambda view: ()
    # What its settings name, by kind and id. The game copies these as the module is switched on,
    # since it can be viewed before `start`, while an earlier module's start asks a question.
    content: Callable[[Any], Iterable[tuple[type[Item], str]]] = lambda settings: ()
    set_up: SetUp = SetUp()
    # Takes what it needs from the scenario, which the game does not keep. It may ask nothing.
    prepare: Callable[["Play", Scenario], None] = lambda play, scenario: None
    start: Step[[]] | None = None
    on: Mapping[str, Step[...]] = Factory(dict)  # the step that answers each signal
    score: Callable[[Game], Iterable[Earned]] = lambda game: ()
    # Where the usual settings are naval, those for a game whose words are not.
    on_land: Plain = Factory(dict)
    acting: Callable[[Any], str] = lambda shown: ""  # given its own view: see View.acting
    rescores: str = ""  # the key of a module whose points it works out in its own way
    # Unless it is None, it replaces "the highest score wins". No sides is a draw.
    winners: Callable[[Game], tuple[str, ...] | None] = lambda game: None
    # Whether it hides from the viewer something that could score. The result waits for that.
    sealed: Callable[[Game, Viewer], bool] = lambda game, viewer: False
    in_force: Callable[[Game], Iterable[InForce]] = lambda game: ()
    preview: Callable[[View, Action], Preview | None] = lambda view, action: None
    # A sensible player for simulations. None leaves the move to chance.
    policy: Callable[[View, Random], Action | None] | None = None
    policy_share: float = 0  # how often it is followed even in a simulation that is not sensible
    # Fixed plans for the solo player, by name. Each is a policy.
    strategies: Mapping[str, Callable[[View, Random], Action | None]] = Factory(dict)
    # What a player has, by kind, for whatever is chosen at random.
    lists: Mapping[str, Callable[[Game, str], Iterable[Listed]]] = Factory(dict)
    # The viewer's spending, or what a half-filled action would make of it.
    budget: Callable[[View, Action | None], Budget | None] = lambda view, action: None
    log_kind: str = "game"
    # The verbs that mend each kind of line. If None, its corrections mend its own kind.
    corrects: Mapping[str, Collection[str]] | None = None
    # Other modules' verbs that make no sense now, or would go round this module's rules.
    withholds: Callable[[View], Collection[str]] = lambda view: ()


@frozen
class Listing:
    """A module before it is imported. Only the modules that a game uses ever are."""

    key: str  # its package's name, which begins each of its steps' names
    title: str
    always: bool = False
    mid_game: bool = True  # whether it can be switched on without a scenario made for it
    usual: bool = False  # ticked on a blank page
    # Whether a scenario and its rule set call for it, without naming it. Nobody then ticks it.
    implied: Callable[[Scenario, RuleSet], bool] | None = None


@frozen
class Rulebook:
    package: str
    listings: tuple[Listing, ...]
    _loaded: dict[str, Module] = Factory(dict)

    def module(self, key: str) -> Module:
        if key not in self._loaded:
            keys = [listing.key for listing in self.listings]
            if key not in keys:
                raise BadInput(f"There is no module {quoted(key)}. There are {listed(keys)}.")
            self._loaded[key] = import_module(f"{self.package}.{key}.module").MODULE
        return self._loaded[key]

    def on(self, keys: Mapping[str, Any]) -> list[tuple[str, Module]]:
        """The modules named, in the rulebook's order."""
        return [(each.key, self.module(each.key)) for each in self.listings if each.key in keys]

    def budget(self, view: View, action: Action | None = None) -> Budget | None:
        budgets = (module.budget(view, action) for _, module in self.on(view.modules))
        return next(filter(None, budgets), None)

    def preview(self, view: View, action: Action) -> Preview | None:
        """`action` may be half filled in, or wrongly."""
        with suppress(BadInput):
            for offer in (offer for offer in view.offers if offer.covers(action)):
                given = evolve(action, args={**fill(offer.all_fields, action.args), **offer.args})
                previews = (module.preview(view, given) for _, module in self.on(view.modules))
                return next(filter(None, previews), None)
        return None

    def step(self, name: str) -> Step[...]:
        self.module(name.partition(".")[0])
        if name not in STEPS:
            raise BadInput(f"This release has no step {quoted(name)}. Skip the question to go on.")
        return STEPS[name]
