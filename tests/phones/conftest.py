import pytest

from tests.phones.calling import Phone, switched_on


@pytest.fixture
def board(window):
    """Trafalgar, with phones on at a free port on loopback."""
    return switched_on(window)


@pytest.fixture
def nelson(board):
    return Phone(board.links.url("nelson"))


@pytest.fixture
def gravina(board):
    return Phone(board.links.url("gravina"))
