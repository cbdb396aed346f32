"""A game as separate pieces of plain data, so that an action converts only what it changed."""

from typing import Any

from attrs import evolve, frozen

from refcompanion.content.bundle import Bundle
from refcompanion.engine.game import Game
from refcompanion.engine.modules import Rulebook
from refcompanion.engine.roster import Roster
from refcompanion.plain import from_plain, to_plain

MODULE = "module:"


@frozen
class Parts:
    game: Game
    plain: dict[str, Any]

    def after(self, game: Game) -> "Parts":
        old = _split(self.game)
        plain = {
            name: self.plain[name] if old.get(name) is part else to_plain(part)
            for name, part in _split(game).items()
        }
        return Parts(game, plain)


def of_game(game: Game) -> Parts:
    return Parts(game, {name: to_plain(part) for name, part in _split(game).items()})


def of_plain(plain: dict[str, Any], rulebook: Rulebook, near: Parts | None = None) -> Parts:
    """Reads a game. Pieces shared with `near` are not read again."""
    known = _split(near.game) if near else {}

    def read(name: str, kind: type) -> Any:
        if near and near.plain.get(name) is plain[name]:
            return known[name]
        return from_plain(plain[name], kind, name)

    keys = [name.removeprefix(MODULE) for name in plain if name.startswith(MODULE)]
    game = evolve(
        read("game", Game),
        roster=read("roster", Roster),
        content=read("content", Bundle),
        modules={key: read(MODULE + key, rulebook.module(key).state) for key in keys},
    )
    return Parts(game, plain)


def _split(game: Game) -> dict[str, object]:
    return {
        "game": evolve(game, roster=Roster(), content=Bundle(), modules={}),
        "roster": game.roster,
        "content": game.content,
        **{MODULE + key: state for key, state in game.modules.items()},
    }
