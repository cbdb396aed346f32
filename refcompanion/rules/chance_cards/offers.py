"""What can be done with cards."""

from collections.abc import Iterator

from attrs import evolve

from refcompanion.content.decks import Card, Deck
from refcompanion.content.modifiers import TESTS, name_of_test
from refcompanion.engine.actions import Offer
from refcompanion.engine.fields import Field, Option, choice
from refcompanion.engine.sections import FaceUp
from refcompanion.engine.view import View, steady
from refcompanion.rules.basics.offers import MODIFIER
from refcompanion.rules.basics.view import BasicsView
from refcompanion.rules.chance_cards import piles, plays, resolving
from refcompanion.rules.chance_cards.view import CardsView

TITLES = {
    "gunnery": "Shoot",
    "boarding-attack": "Board",
    "boarding-defence": "Repel boarders",
    "crew": "Crew test",
}
REROLL = "Reroll"
NO_ROLL = Field("no_roll", "No roll", "flag")
BASE = Field("base", "Usual distance", "points", optional=True, least=0)
WIND = Field("wind", "Following wind", "flag")


def offers(view: View) -> Iterator[Offer]:
    if not view.commanded():
        return
    yield from _plays(view)
    yield from _tests(view)
    if view.viewer.referee:
        yield from _handling(view)


def _may_hold(view: View, deck: Deck, card: Card) -> set[str]:
    """The squadrons that could hold `card`, for all that this viewer knows."""
    shown = view.of(CardsView)
    return {
        hand.formation
        for hand in shown.hands
        for held in hand.cards
        if held.deck is deck and (not isinstance(held, FaceUp) or held.card is card)
    }


def _what_plays_need(view: View) -> object:
    shown = view.of(CardsView)
    hands = () if view.viewer.referee else shown.hands
    return _decks(view), hands, shown.own_last_roller, shown.last_roller, view.finished


def _decks(view: View) -> list[Deck]:
    return [pile.deck for pile in view.of(CardsView).piles]


@steady(_what_plays_need)
def _plays(view: View) -> Iterator[Offer]:
    shown, commanded = view.of(CardsView), view.commanded()
    named = {option.id: option for option in view.formation_options()}
    for deck in _decks(view):
        for card in deck.cards:
            # The referee is offered every play, so that any refusal can be overruled.
            holders = named if view.viewer.referee else _may_hold(view, deck, card)
            able = [f for f in commanded if f.id in holders]
            if not able:
                continue
            squadrons = tuple(named[f.id] for f in able)
            if card.target == "ship":
                ships = sum((f.ship_options(in_play=True) for f in able), ())
                only = squadrons[0].id if len(squadrons) == 1 else ""
                fields: tuple[Field, ...] = (
                    Field("ship", view.words.small.label, "choice", ships, open=True),
                    Field(
                        "formation",
                        view.words.large.label,
                        "choice",
                        squadrons,
                        only,
                        optional=True,
                    ),
                )
                every = sum((f.ship_options() for f in able), ())
                typed: tuple[Field, ...] = (evolve(fields[0], options=every), fields[1])
            else:
                roller = shown.own_last_roller if card.target == "roll" else ""
                likely = [
                    option.id for option in squadrons if option.id == roller or len(able) == 1
                ]
                fields = (
                    Field(
                        "formation", view.words.large.label, "choice", squadrons, "".join(likely)
                    ),
                )
                typed = ()
            offer = Offer(
                plays.play_card.name,
                f"Play {card.name}",
                fields,
                {"deck": deck.id, "kind": card.id},
                any_time=not view.finished,
                rolls=card.target == "roll",
                typed=typed,
            )
            yield offer
            # Offered after any roll, so that its button says nothing of who holds the card.
            if card.target == "roll" and shown.last_roller and view.viewer.referee:
                yield evolve(offer, title=REROLL)


@steady(lambda view: (_decks(view), view.of(BasicsView).tables))
def _tests(view: View) -> Iterator[Offer]:
    """A form lists the ships in play. A typed line may name a lost one, or one never listed."""
    unit, body = view.words.small, view.words.large
    ships, every = view.ship_options("ship:", in_play=True), view.ship_options("ship:")
    squadrons = view.formation_options("squadron:")
    squadron = choice("target", view.words.large.label, squadrons)
    of = choice("formation", f"If new, its {body}", view.formation_options(), optional=True)
    ship: tuple[Field, ...] = (choice("target", view.words.small.label, ships + squadrons),)
    named = evolve(ship[0], options=every + squadrons, open=True), of
    # Where nobody has listed the ships, each is named as it first fights.
    if any(not any(s.points for s in f.ships) for f in view.commanded() if not f.secret):
        ship = (evolve(ship[0], open=True), of)
    enemies = (
        f for f in view.formations.values() if not (f.absent or f.player == view.viewer.player)
    )
    victims = sum((f.ship_options("ship:", in_play=True) for f in enemies), ())
    at = Field("victim", "At", "choice", victims, optional=True, by_hand=True, newer=True)
    tests = _plain_tests(view)
    for test in (test for test in tests if test not in ("move", "command")):
        aimed = (at,) if test in ("gunnery", "boarding-attack") and victims else ()
        yield Offer(
            resolving.resolve_test.name,
            TITLES.get(test) or f"{name_of_test(test).capitalize()} test",
            (*ship, *aimed, MODIFIER, NO_ROLL),
            {"test": test},
            rolls=True,
            newer=test not in TITLES,
            typed=(*named, *aimed, MODIFIER, NO_ROLL),
        )
    wind = (WIND,) if view.words.naval else ()
    if "move" in tests:
        mover = choice("target", f"{body.label} or {unit}", squadrons + ships)
        moving = evolve(mover, options=squadrons + every), BASE, *wind
        verb = resolving.measure.name
        yield Offer(verb, "Move", (mover, BASE, *wind), {"test": "move"}, typed=moving)
    if "command" in tests:
        yield Offer(resolving.measure.name, "Command range", (squadron, BASE), {"test": "command"})


def _plain_tests(view: View) -> list[str]:
    """Those that the game's decks modify, and at sea the usual six, unless its rules have them."""
    modified = (m.test for deck in _decks(view) for card in deck.cards for m in card.modifiers)
    usual = TESTS if view.words.naval else ()
    own = view.of(BasicsView).names_of(view.rules.tests)
    if "boarding-attack" in own:
        own.add(resolving.DEFENCE)
    return [test for test in dict.fromkeys((*usual, *modified)) if test not in own]


@steady(lambda view: (_decks(view), view.of(CardsView).in_effect, view.of(CardsView).die))
def _handling(view: View) -> Iterator[Offer]:
    shown = view.of(CardsView)
    lying = {
        f"{held.deck.id}:{held.card.id}:{each.formation}:{each.ship}": (held.card.name, each.name)
        for each in shown.in_effect
        for held in each.cards
    }
    if lying:
        card = choice("card", "Card", (Option(key, *names) for key, names in lying.items()))
        yield Offer(plays.lift.name, "Lift a card", (card,), any_time=True)
    deck = choice("deck", "Deck", (Option(pile.deck.id, pile.deck.name) for pile in shown.piles))
    squadron = choice("formation", view.words.large.label, view.formation_options())
    cards = Field("cards", "Cards", "number", default=1, least=1, most=100)
    yield Offer(piles.draw.name, "Draw cards", (squadron, cards, deck), group="setup")
    yield Offer(piles.reshuffle.name, "Reshuffle the discards", (deck,), group="setup")
    die = Field("die", "Die", "notation", default=shown.die)
    yield Offer(piles.set_die.name, "Set the die for tests", (die,), group="setup", any_time=True)
    kinds = [Option(f"{p.deck.id}:{c.id}", c.name) for p in shown.piles for c in p.deck.cards]
    places = [
        Option(key, name.removeprefix("the ").capitalize()) for key, name in piles.PILES.items()
    ]
    for f in view.formations.values():
        places += [
            Option(f"hand:{f.id}", f.name, "hand"),
            Option(f"table:{f.id}", f.name, "in effect"),
        ]
    places += view.ship_options("ship:")
    fields = (
        choice("card", "Card", kinds),
        choice("source", "From", places),
        choice("to", "To", places),
    )
    yield Offer(piles.move_card.name, "Transfer a card", fields, group="correction", any_time=True)
