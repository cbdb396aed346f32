import json

from hypothesis import given, settings
from hypothesis import strategies as st

from refcompanion.storage.differences import difference, patched

PLAIN = st.recursive(
    st.none() | st.booleans() | st.integers(0, 2) | st.sampled_from("ab"),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("wxyz"), inner),
    max_leaves=12,
)


@settings(max_examples=300)
@given(PLAIN, PLAIN)
def test_a_patch_gives_exactly_the_new_data_and_leaves_the_old(old, new):
    before, patch = json.dumps(old), json.loads(json.dumps(difference(old, new)))
    assert json.dumps(patched(old, patch)) == json.dumps(new)  # so order and 1 against True count
    assert json.dumps(old) == before


def test_a_small_change_makes_a_small_patch():
    old = {"ships": [{"name": f"Ship {n}"} for n in range(500)]}
    assert len(json.dumps(difference(old, {"ships": [*old["ships"], {"name": "New"}]}))) < 80
