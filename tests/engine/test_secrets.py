"""The swap test: games that differ only in secrets look the same to those who lack them."""

import pytest

from refcompanion import exports
from refcompanion.engine.audience import COVERED_REFEREE
from tests.support import Table

EVENING = [
    "roll events",
    "secret roll 3d6",
    "shoot victory = 4",
    "end turn",
    "draw a primary",
    "undo",
]


def evening(seed, path=None):
    """The seed decides every hand, objective and secret roll, and nothing public."""
    table = Table.of("trafalgar", seed, path)
    for line in [*EVENING, f"secret note seed {seed}", f"whisper nelson {seed}"]:
        table.do(line)
    return table


@pytest.mark.parametrize("viewer", ["table", COVERED_REFEREE])
def test_views_and_logs_hold_no_secret(viewer):
    one, *others = (evening(seed) for seed in range(4))
    for other in others:
        assert one.everything_seen_by("referee") != other.everything_seen_by("referee")
        assert one.everything_seen_by(viewer) == other.everything_seen_by(viewer)


def test_a_player_learns_nothing_from_a_change_to_another():
    def changed(objective, words):
        table = Table.of("trafalgar")
        table.do(f"give objective gravina {objective}")
        table.do(f"whisper gravina {words}")
        return table

    one, other = changed("prize money", "north"), changed("old score", "south")
    assert one.everything_seen_by("Nelson") == other.everything_seen_by("Nelson")
    assert one.everything_seen_by("Gravina") != other.everything_seen_by("Gravina")


@pytest.mark.parametrize(
    "command", [["show"], ["show", "--json"], *(["log", "--format", f] for f in exports.FORMATS)]
)
def test_the_command_line_prints_no_secret_unless_asked(run, tmp_path, command):
    for seed in (1, 2):
        evening(seed, tmp_path / str(seed)).session.close()
    one, other = (run(command[0], tmp_path / name, *command[1:]) for name in "12")
    assert one == other and "Gravina" in one[1]
