"""Times handouts, from the request to the file on disk: python benchmarks/handouts.py"""

import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from attrs import evolve

from refcompanion.content.decks import Deck
from refcompanion.content.library import Library
from refcompanion.engine.audience import REFEREE
from refcompanion.handouts.catalogue import TONIGHT
from refcompanion.handouts.common.cards import CARDS, USUAL_DECK
from refcompanion.handouts.composing import Request, compose
from refcompanion.handouts.handout import Choice
from refcompanion.handouts.headless import start_qt
from refcompanion.handouts.options import Options
from refcompanion.handouts.output import write_pdf
from refcompanion.session import Session

CARD_COUNT = 300
TARGET_SECONDS = 1.0


def _deck(kinds: int) -> Choice:
    """Every kind has words of its own, so that no case gains from the one before."""
    chance = Library().get(Deck, USUAL_DECK)
    cards = []
    for n in range(kinds):
        model, mark = chance.cards[n % len(chance.cards)], f"{n}-{kinds}"
        name, text = f"{model.name} {mark}", f"{mark}. {model.text}"
        cards.append(evolve(model, id=mark, name=name, text=text, copies=CARD_COUNT // kinds))
    return Choice(decks=(evolve(chance, cards=tuple(cards)),))


def _cases(session: Session) -> Iterator[tuple[str, Request]]:
    faces = Options(paper="a4")
    yield "300 cards of 10 kinds", Request(CARDS, faces, choice=_deck(10))
    yield "300 cards, all different", Request(CARDS, faces, choice=_deck(300))
    yield "300 cards with backs", Request(CARDS, evolve(faces, backs="duplex"), choice=_deck(20))
    yield "Trafalgar, tonight", Request(TONIGHT, faces, session, REFEREE)


def main() -> int:
    start_qt()
    scenario, library = Library().scenario("trafalgar")
    times: list[float] = []
    with tempfile.TemporaryDirectory() as folder, Session.new(scenario, None, 1, library) as game:
        path = Path(folder) / "handout.pdf"
        for name, request in _cases(game):
            started = time.perf_counter()
            printout = compose(request)
            write_pdf(printout, path)
            times.append(time.perf_counter() - started)
            print(
                f"{name:26}{times[-1]:5.2f} s  x{times[-1] / times[0]:.2f}"
                f"{len(printout.pages):4} pages{path.stat().st_size / 1000:7.0f} kB"
            )
    return int(max(times) > TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
