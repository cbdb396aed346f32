from functools import partial

import pytest

from tests.handouts.reading import printed


@pytest.fixture
def pdf(qapp, tmp_path):
    """Prints a handout, and reads it back."""
    return partial(printed, tmp_path)
