import shutil
from random import Random

import pytest

from refcompanion.errors import BadInput, Unreadable
from refcompanion.session import Session
from refcompanion.storage import backups
from tests.support import Table

PAGE = 4096


def play(path, notes):
    with Table(Session.open(path)) as table:
        for note in notes:
            table.do(f"note {note}")


@pytest.fixture
def game(tmp_path):
    path = tmp_path / "game.refgame"
    Table.of("trafalgar", path=path).session.close()
    play(path, [f"number {n} {'padding ' * 30}" for n in range(40)])
    return path


def test_only_the_newest_backups_are_kept(game):
    for number in range(7):
        play(game, [number])
    with Session.open(backups.of(game)[0]) as newest:
        assert (len(backups.of(game)), newest.entries) == (5, 47)


@pytest.mark.parametrize("ruin", [lambda path: path.unlink(), lambda path: path.write_bytes(b"")])
def test_a_lost_game_comes_back_from_its_backup(game, ruin):
    ruin(game)
    with pytest.raises(Unreadable):
        Session.open(game)
    path, report = Session.recover(game)
    assert path.name == "game (recovered).refgame"
    assert "after 40 actions, from the backup" in report
    with Session.open(path) as session:
        assert session.entries == 40


def test_with_no_backup_the_state_and_the_readable_log_are_saved(game, home):
    shutil.rmtree(home / "backups")
    data = bytearray(game.read_bytes())
    start = data.rindex(b'"text":"number 20 ') // PAGE * PAGE
    data[start : start + PAGE] = bytes(PAGE)
    game.write_bytes(data)
    with pytest.raises(Unreadable, match="damaged"):
        Session.open(game)
    path, report = Session.recover(game)
    with Table(Session.open(path)) as table:
        lines = table.log().splitlines()
        assert f"The log has the {len(lines)} lines" in report
        assert "number 39" in lines[-1] and "number 20 " not in table.log()
        assert table.do("end turn") == "Turn 1 ends."
    assert game.read_bytes() == data


def test_whichever_page_is_damaged_recovery_works_or_says_that_it_cannot(game, home):
    shutil.rmtree(home / "backups")
    whole, chance, recovered = game.read_bytes(), Random(1), 0
    for start in range(0, len(whole), PAGE):
        game.write_bytes(whole[:start] + chance.randbytes(PAGE) + whole[start + PAGE :])
        try:
            path, _ = Session.recover(game)
        except BadInput as error:
            assert "no backup" in str(error)
        else:
            with Table(Session.open(path, read_only=True)) as table:
                recovered += table.view().title == "Trafalgar"
    assert recovered
