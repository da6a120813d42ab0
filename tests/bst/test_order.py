import pytest
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from puretree import bst
from puretree.strategies import bsts

probes = st.integers(-2, 20).map(lambda half: half / 2)


@given(bsts(), probes)
def test_the_nearest_keys_are_those_of_a_list(tree, probe):
    keys = bst.preorder(tree)
    assert bst.least(tree) == min(keys, default=None)
    assert bst.greatest(tree) == max(keys, default=None)
    assert bst.floor(tree, probe) == max((key for key in keys if key <= probe), default=None)
    assert bst.ceiling(tree, probe) == min((key for key in keys if key >= probe), default=None)


@given(bsts(), st.none() | probes, st.none() | probes)
def test_a_range_is_that_of_a_list(tree, low, high):
    inside = [key for key in tree if (low is None or low <= key) and (high is None or key <= high)]
    assert list(bst.between(tree, low, high)) == inside


def test_a_range_compares_only_the_keys_on_its_way():
    compared = set()

    class Key(int):
        def __lt__(self, other):
            compared.update([int(self), int(other)])
            return int(self) < int(other)

    tree = bst.balance(bst.from_keys(map(Key, range(1024))))
    compared.clear()
    assert list(bst.between(tree, Key(500), Key(502))) == [500, 501, 502]
    assert len(compared) <= bst.height(tree) + 4


@pytest.mark.parametrize(
    "call",
    [
        lambda tree: bst.floor(tree, None),
        lambda tree: bst.ceiling(tree, "x"),
        lambda tree: list(bst.between(tree, 0, "x")),
        lambda tree: bst.least([1]),
    ],
)
def test_what_has_no_order_is_refused(call):
    with pytest.raises(pt.KindError):
        call(bst.from_keys([1]))
