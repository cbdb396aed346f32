"""A player's own map, for a small screen."""

import hashlib
from collections.abc import Callable, Mapping

from refcompanion.classes import frozen
from refcompanion.content.maps import Map
from refcompanion.drawing.maps.layers import Layers
from refcompanion.drawing.maps.viewed import NOBODY, overlay_of
from refcompanion.engine.view import View
from refcompanion.rules.map.view import ChartView, ForceView


@frozen
class PhoneMap:
    layers: Layers
    ground: str
    pieces: str
    pictures: Mapping[str, tuple[bytes, str]]  # by those two names, each with its media type
    forces: tuple[ForceView, ...]  # the player's own
    ready: bool


def _name(picture: bytes) -> str:
    return hashlib.blake2b(picture, digest_size=12).hexdigest()


class Atlas:
    """Paints the ground once, for all the players and all the turns."""

    def __init__(self, picture_of: Callable[[Map], bytes]) -> None:
        self._picture_of = picture_of
        self._kept: tuple[Map, Layers, str] | None = None

    def map_for(self, view: View) -> PhoneMap | None:
        """Once the secrets are out, it has every track."""
        if not (shown := view.find(ChartView)):
            return None
        if not self._kept or self._kept[0] != shown.chart:
            layers = Layers(shown.chart, self._picture_of(shown.chart))
            self._kept = shown.chart, layers, _name(layers.ground)
        (_, layers, ground), player = self._kept, view.viewer.player
        svg = layers.pieces(
            overlay_of(view, NOBODY, view.turn) if view.secrets_out else overlay_of(view)
        )
        pictures = {
            ground: (layers.ground, "image/jpeg"),
            (pieces := _name(svg)): (svg, "image/svg+xml"),
        }
        own = (each for each in shown.forces if each.player == player and not view.secrets_out)
        return PhoneMap(layers, ground, pieces, pictures, tuple(own), player in shown.ready)
