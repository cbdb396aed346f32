"""The one way out for state: builds a view up from what its viewer may know."""

from collections.abc import Iterator
from fractions import Fraction

from attrs import evolve

from refcompanion.engine.actions import ANSWER, SKIP, Offer
from refcompanion.engine.audience import Viewer, only
from refcompanion.engine.fields import Option
from refcompanion.engine.game import Game, Question
from refcompanion.engine.memory import kept_while
from refcompanion.engine.modules import Earned, Rulebook
from refcompanion.engine.roster import Formation, Loss, Roster, Ship, Side
from refcompanion.engine.sections import Section
from refcompanion.engine.view import (
    FormationView,
    LossView,
    PlayerView,
    QuestionView,
    ScorePart,
    ShipView,
    SideScore,
    SideView,
    View,
)
from refcompanion.engine.waiting import QUESTION_FIRST, foremost, holds_up, may_answer, waiting_for

GAME_OVER = "The game is over."


def sight(game: Game, viewer: Viewer) -> Viewer:
    """The viewer as the game treats them: once the secrets are out, everyone sees all."""
    return evolve(viewer, sees_all=True) if game.secrets_out else viewer


def facts_for(game: Game, viewer: Viewer, rulebook: Rulebook, just: str = "") -> View:
    """A view with no offers or sections. With `just` one module's part, it has no scores either."""
    viewer = sight(game, viewer)
    sides, players, formations, losses = _roster(game.roster, viewer)
    modules = rulebook.on(game.modules)
    replaced = {module.rescores for _, module in modules}
    scoring = [] if just else [module for key, module in modules if key not in replaced]
    earned = [each for module in scoring for each in module.score(game)]
    question = foremost(game, viewer).question if game.waiting else None
    viewed = [(key, module) for key, module in modules if just in ("", key)]
    shown = {key: module.view(game, viewer) for key, module in viewed}
    return View(
        viewer=viewer,
        title=game.title,
        turn=game.turn,
        last_turn=game.last_turn,
        finished=game.finished,
        secrets_out=game.secrets_out,
        real_dice=game.real_dice,
        solo=game.solo,
        sides=sides,
        players=players,
        formations=formations,
        losses=losses,
        decks=game.content.decks,
        question=_question(question, viewer) if question else None,
        waiting_for=waiting_for(game),
        modules=shown,
        modules_off=tuple(
            Option(listing.key, listing.title)
            for listing in rulebook.listings
            if listing.mid_game and listing.key not in game.modules
        ),
        scores=tuple(_score(side, earned, viewer) for side in sides),
        winners=_winners(game, viewer, earned, rulebook) if game.finished and not just else (),
        rules=game.rule_set,
        briefing=game.briefing,
        acting=next(filter(None, (module.acting(shown[key]) for key, module in viewed)), ""),
        in_force=tuple(
            each for _, m in modules for each in m.in_force(game) if viewer.knows(each.audience)
        ),
    )


def view_for(game: Game, viewer: Viewer, rulebook: Rulebook, *, worded: bool = True) -> View:
    """A simulation has no use for the sections, and asks for a view that is not `worded`."""
    view, modules = facts_for(game, viewer, rulebook), rulebook.on(game.modules)
    viewer, question = view.viewer, foremost(game, viewer).question if game.waiting else None
    withheld = {verb for _, module in modules for verb in module.withholds(view)}
    offers = [o for _, module in modules for o in module.offers(view) if o.verb not in withheld]
    if game.waiting or game.finished:
        offers = [_barred(game, viewer, offer) for offer in offers]
    sections = [
        evolve(_in_the_open(part) if game.secrets_out else part, module=key)
        for key, module in modules
        if worded
        for part in module.sections(view)
    ]
    return evolve(
        view,
        sections={part.key: part for part in sections},
        offers=(*_answers(question, viewer), *offers),
    )


def _in_the_open(section: Section) -> Section:
    return evolve(section, notices=tuple(evolve(n, secret=False) for n in section.notices))


def _barred(game: Game, viewer: Viewer, offer: Offer) -> Offer:
    if holds_up(game, viewer, offer):
        return evolve(offer, why_not=QUESTION_FIRST)
    return evolve(offer, why_not=GAME_OVER) if game.finished and not offer.any_time else offer


# The roster is by far the largest part of a view, and an action changes little of it.
@kept_while(lambda *given: given, each=lambda _, viewer: viewer)
def _roster(
    roster: Roster, viewer: Viewer
) -> tuple[
    dict[str, SideView], dict[str, PlayerView], dict[str, FormationView], tuple[LossView, ...]
]:
    known = (f for f in roster.formations.values() if viewer.knows(f.audience))
    return (
        {s.id: _side(roster, s, viewer) for s in roster.sides.values()},
        {p.id: PlayerView(p.id, p.name, p.side, p.places, p.left) for p in roster.players.values()},
        {f.id: _formation(f, roster.ships_with_fates[f.id]) for f in known},
        tuple(_loss(roster, loss, viewer) for loss in roster.losses),
    )


@kept_while(lambda *given: given, each=lambda f, _: f.id)
def _formation(f: Formation, ships: list[tuple[Ship, str]]) -> FormationView:
    return FormationView(
        f.id,
        f.name,
        f.player,
        f.commander,
        f.rating,
        f.commander_in_chief,
        f.secret,
        f.source,
        tuple(
            ShipView(s.id, s.name, s.kind, s.points, s.granted, s.source, fate) for s, fate in ships
        ),
        f.absent,
    )


def _side(roster: Roster, side: Side, viewer: Viewer) -> SideView:
    own = (player.id for player in roster.players.values() if player.side == side.id)
    told = side.briefing and viewer.knows(only(*own))
    return SideView(side.id, side.name, side.briefing if told else "")


def _loss(roster: Roster, loss: Loss, viewer: Viewer) -> LossView:
    ship = roster.ships.get(loss.ship)
    seen = ship.id if ship and viewer.knows(roster.formations[ship.formation].audience) else ""
    points = ship.points if ship else loss.points
    return LossView(loss.player, loss.name, loss.turn, seen, points, loss.by, loss.taken)


def _question(question: Question, viewer: Viewer) -> QuestionView:
    so_far = tuple(seen for line in question.so_far if (seen := line.seen_by(viewer)))
    if viewer.knows(question.audience):
        key = question.key if may_answer(viewer, question) else ""
        return QuestionView(question.prompt, so_far, False, question.asked_of, key)
    prompt = "A secret question is waiting for its answer."
    return QuestionView(prompt, so_far, True, question.asked_of)


def _answers(question: Question | None, viewer: Viewer) -> Iterator[Offer]:
    if question is None:
        return
    if may_answer(viewer, question):
        yield Offer(ANSWER, "Answer", question.fields, any_time=True, bare=True)
    if viewer.referee:
        yield Offer(SKIP, "Skip the question", group="correction", any_time=True)


def _score(side: str, earned: list[Earned], viewer: Viewer) -> SideScore:
    return SideScore(
        side,
        tuple(
            ScorePart(e.label, e.points, e.player, e.turn, not e.audience.public)
            for e in earned
            if e.side == side and viewer.knows(e.audience)
        ),
    )


def _winners(
    game: Game, viewer: Viewer, earned: list[Earned], rulebook: Rulebook
) -> tuple[str, ...]:
    # Naming the winner early would say something of the points that are still secret.
    if not all(viewer.knows(points.audience) for points in earned):
        return ()
    if any(module.sealed(game, viewer) for _, module in rulebook.on(game.modules)):
        return ()
    for _, module in rulebook.on(game.modules):
        if (winners := module.winners(game)) is not None:
            return winners
    totals = dict.fromkeys(game.roster.sides, Fraction(0))
    for points in earned:
        totals[points.side] += points.points
    return tuple(side for side, total in totals.items() if total == max(totals.values()))
