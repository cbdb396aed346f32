from collections.abc import Iterator

from refcompanion.engine.audience import PUBLIC
from refcompanion.engine.game import Game
from refcompanion.engine.memory import kept_while
from refcompanion.engine.modules import Earned, Listed, Module
from refcompanion.engine.sections import Notice, Section
from refcompanion.engine.view import FormationView, View, steady
from refcompanion.rules.basics.offers import offers
from refcompanion.rules.basics.state import BasicsState
from refcompanion.rules.basics.view import view
from refcompanion.text import figure, signed


def score(game: Game) -> Iterator[Earned]:
    for award in game.state(BasicsState).awards:
        yield Earned(award.side, award.reason, award.points, PUBLIC, turn=award.turn)


def _command(view: View, formation: FormationView) -> str:
    player = view.players[formation.player]
    parts = [player.name, view.sides[player.side].name]
    if formation.commander not in ("", player.name):
        parts.append(f"under {formation.commander}")
    if formation.commander_in_chief:
        parts.append("C-in-C")
    if formation.rating:
        parts.append(f"command rating {formation.rating}")
    return " · ".join(parts)


@kept_while(lambda f: (f.ships,), each=lambda f: f.id)
def _ships(formation: FormationView) -> tuple[str, ...]:
    lists = []
    for fate in ("", "lost", "taken", "withdrawn"):
        if names := ", ".join(ship.name for ship in formation.ships if ship.fate == fate):
            lists.append(f"{fate.capitalize()}: {names}" if fate else names)
    return tuple(lists)


def _briefings(view: View) -> Iterator[Notice]:
    if view.briefing:
        yield Notice("", view.title, view.briefing)
    for side in view.sides.values():
        if side.briefing:
            yield Notice(side.id, side.name, side.briefing, secret=True)


def sections(view: View) -> Iterator[Section]:
    if briefings := tuple(_briefings(view)):
        yield Section("briefing", "Briefing", briefings, role="reference", rank=-1)
    whole, places = view.viewer.sees_all or view.winners, view.places
    scores = tuple(
        Notice(
            side.side,
            view.sides[side.side].name + (" wins" if side.side in view.winners else ""),
            "" if whole else "Without any points that are still secret.",
            figure(side.total, places),
            tuple(f"{signed(part.points, places)}  {part.label}" for part in side.parts),
            secret=any(part.secret for part in side.parts),
        )
        for side in view.scores
    )
    yield Section(
        "score", "Score", scores, "Add a player, and their side's score appears here.", "score"
    )
    if view.rostered:
        yield from _roster(view)


@steady()
def _roster(view: View) -> Iterator[Section]:
    sides = tuple(
        Notice(
            side.id,
            side.name,
            ", ".join(
                f"{p.name} (has left)" if p.left else p.name
                for p in view.players.values()
                if p.side == side.id
            ),
        )
        for side in view.sides.values()
    )
    yield Section("players", "Sides", sides, "Add a player to deal cards or keep a score.", "sides")
    formations = tuple(
        Notice(
            f.id,
            f.name,
            _command(view, f),
            view.words.small.count(sum(not ship.fate for ship in f.ships)) if f.ships else "",
            _ships(f),
            f.source if f.rating else "",
            f.secret,
            f.player,
        )
        for f in view.formations.values()
    )
    yield Section("roster", view.words.large.heading, formations, role="roster")


def ships_in_play(game: Game, player: str) -> Iterator[Listed]:
    roster = game.roster
    for ship in roster.ships.values():
        formation = roster.formations[ship.formation]
        if formation.player == player and ship.id not in roster.fates:
            yield Listed(f"{ship.name} ({formation.name})", formation.secret, ship.id)


def squadrons_in_play(game: Game, player: str) -> Iterator[Listed]:
    roster = game.roster
    for formation in roster.formations.values():
        if formation.player == player and not roster.is_spent(formation.id):
            yield Listed(formation.name, formation.secret)


MODULE = Module(
    BasicsState,
    view,
    offers,
    sections,
    score=score,
    corrects={"turn": ("basics.set-turn",), "loss": ("basics.correct-ship",)},
    lists={
        **dict.fromkeys(("ships", "units"), ships_in_play),
        **dict.fromkeys(("squadrons", "fleets", "formations"), squadrons_in_play),
    },
)
