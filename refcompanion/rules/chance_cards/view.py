from collections.abc import Sequence

from refcompanion.classes import frozen
from refcompanion.content.decks import Deck
from refcompanion.content.modifiers import TESTS, Modifier, name_of_test
from refcompanion.engine.audience import Viewer
from refcompanion.engine.game import Game
from refcompanion.engine.sections import FaceDown, FaceUp
from refcompanion.rules.chance_cards.state import CardsState, LastRoll
from refcompanion.rules.piles.copies import every
from refcompanion.rules.piles.state import Copy


@frozen
class Hand:
    formation: str
    cards: tuple[FaceUp | FaceDown, ...]


@frozen
class InEffect:
    """The cards beside one ship, or one squadron."""

    formation: str
    ship: str
    name: str
    cards: tuple[FaceUp, ...]
    inherited: tuple[FaceUp, ...] = ()  # a ship's squadron's cards

    @property
    def totals(self) -> list[str]:
        modifiers = [m for shown in (*self.cards, *self.inherited) for m in shown.card.modifiers]
        totals = []
        for test in dict.fromkeys((*TESTS, *(m.test for m in modifiers))):
            if stack := [m for m in modifiers if m.test == test]:
                add, percent = sum(m.add for m in stack), sum(m.percent for m in stack)
                parts = [str(Modifier(test, add, percent)), *(m.note for m in stack)]
                totals.append(f"{name_of_test(test)}: {', '.join(filter(None, parts))}")
        return totals


@frozen
class Pile:
    deck: Deck
    left: int
    discards: tuple[FaceUp | FaceDown, ...]


@frozen
class CardsView:
    real_cards: bool
    die: str
    piles: tuple[Pile, ...]
    hands: tuple[Hand, ...]
    in_effect: tuple[InEffect, ...]
    last_roller: str  # the squadron whose roll could be made again, whatever it holds
    own_last_roller: str  # the same, among those that this viewer acts for


def view(game: Game, viewer: Viewer) -> CardsView:
    state, roster = game.state(CardsState), game.roster
    decks = {key: game.content.get(Deck, key) for key in state.settings.decks}
    known = [f for f in roster.formations.values() if viewer.knows(f.audience)]

    def face_up(copy: Copy) -> FaceUp:
        return FaceUp(decks[copy.deck], decks[copy.deck].card(copy.kind))

    def show(copies: list[Copy], open_to_viewer: bool) -> tuple[FaceUp | FaceDown, ...]:
        # Backs come last, so that no card's place among the faces says what it is.
        faces = [face_up(copy) for copy in copies if open_to_viewer or copy.seen]
        hidden = sorted(copy.deck for copy in copies if not (open_to_viewer or copy.seen))
        return (*faces, *(FaceDown(decks[deck]) for deck in hidden))

    # Which of a kind's copies was played says who holds the others, so order them by kind.
    copies = sorted(every(game), key=lambda copy: (copy.deck, copy.kind))
    held: dict[str, list[Copy]] = {f.id: [] for f in known}
    lying: dict[tuple[str, str], list[FaceUp]] = {}
    for copy in copies:
        if copy.place == "hand" and copy.formation in held:
            held[copy.formation].append(copy)
        elif copy.place == "table" and copy.formation in held:
            lying.setdefault((copy.formation, copy.ship), []).append(face_up(copy))
    paper = FaceDown(next(iter(decks.values())))
    owner = roster.formations

    def last_roller(rolls: Sequence[LastRoll]) -> str:
        seen = [roll for roll in rolls if roll.formation in held]
        return seen[0].formation if seen and not seen[0].rerolled else ""

    return CardsView(
        state.settings.real_cards,
        state.settings.die,
        tuple(
            Pile(
                deck,
                sum(c.deck == key and c.place == "deck" for c in copies)
                - sum(state.paper_hands.values()) * (deck is paper.deck),
                show(
                    [c for c in copies if c.deck == key and c.place == "discard"], viewer.sees_all
                ),
            )
            for key, deck in decks.items()
        ),
        tuple(
            Hand(
                f.id,
                show(held[f.id], viewer.sees(f.player)) + (paper,) * state.paper_hands.get(f.id, 0),
            )
            for f in known
            if held[f.id] or f.rating or f.commander_in_chief or not f.secret
        ),
        tuple(
            InEffect(
                formation,
                ship,
                roster.called(formation, ship),
                tuple(cards),
                tuple(lying.get((formation, ""), [])) if ship else (),
            )
            for (formation, ship), cards in sorted(lying.items())
        ),
        last_roller(state.last_rolls),
        last_roller([r for r in state.last_rolls if viewer.acts_for(owner[r.formation].player)]),
    )
