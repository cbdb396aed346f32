"""A game as separate pieces of plain data, so that an action converts only what it changed."""

from typing import Any

from attrs import evolve

from refcompanion.classes import frozen
from refcompanion.content.bundle import Bundle
from refcompanion.engine.game import Game
from refcompanion.engine.modules import Rulebook
from refcompanion.engine.roster import Roster
from refcompanion.serialization import ConversionCache, from_plain, to_plain

MODULE = "module:"
_NO_ROSTER, _NO_CONTENT = Roster(), Bundle()


@frozen
class Parts:
    game: Game
    plain: dict[str, Any]
    cache: ConversionCache


def of_game(game: Game, cache: ConversionCache) -> Parts:
    with cache.in_use():
        return Parts(game, {name: to_plain(part) for name, part in _split(game).items()}, cache)


def of_plain(plain: dict[str, Any], rulebook: Rulebook, cache: ConversionCache) -> Parts:
    def read(name: str, kind: type) -> Any:
        with cache.in_use():
            return from_plain(plain[name], kind, name)

    keys = [name.removeprefix(MODULE) for name in plain if name.startswith(MODULE)]
    game = evolve(
        read("game", Game),
        roster=read("roster", Roster),
        content=read("content", Bundle),
        modules={key: read(MODULE + key, rulebook.module(key).state) for key in keys},
    )
    return Parts(game, plain, cache)


def _split(game: Game) -> dict[str, object]:
    return {
        "game": evolve(game, roster=_NO_ROSTER, content=_NO_CONTENT, modules={}),
        "roster": game.roster,
        "content": game.content,
        **{MODULE + key: state for key, state in game.modules.items()},
    }
