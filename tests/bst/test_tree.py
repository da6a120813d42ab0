import copy
import pickle
from collections.abc import Collection

import pytest
from hypothesis import given

import puretree as pt
from puretree import bst
from puretree.bst import Empty, Node
from puretree.strategies import bsts


@given(bsts(), bsts())
def test_trees_are_values(a, b):
    assert (a == b) == (bst.preorder(a) == bst.preorder(b))
    for twin in pickle.loads(pickle.dumps(a)), copy.deepcopy(a), eval(repr(a)):
        assert twin == a
        assert hash(twin) == hash(a)


@given(bsts())
def test_a_tree_works_as_a_sorted_set(tree):
    keys = sorted(bst.preorder(tree))
    assert (len(tree), bool(tree), list(tree)) == (len(keys), bool(keys), keys)
    assert list(reversed(tree)) == keys[::-1]
    assert [key for key in range(10) if key in tree] == keys
    assert isinstance(tree, Collection)
    with pytest.raises(pt.KindError, match="can't be a key"):
        assert None in tree


def test_a_node_cannot_be_changed():
    with pytest.raises(AttributeError):
        bst.insert(Empty(), 1).key = 2


@pytest.mark.parametrize("fields", [(1, None), (1, Empty(), 2), (float("nan"),)])
def test_a_node_checks_its_fields(fields):
    with pytest.raises(pt.PureTreeError):
        Node(*fields)


@pytest.mark.parametrize("keys", [range(100_000), range(3_000, 0, -1)])
def test_everything_works_at_any_depth(keys):
    tree = bst.from_keys(keys)
    assert bst.height(tree) == len(keys)
    assert bst.preorder(tree) == bst.postorder(tree)[::-1] == tuple(keys)
    assert keys[-1] in tree
    assert (len(tree), bst.least(tree), bst.greatest(tree)) == (len(keys), min(keys), max(keys))
    again = bst.insert(bst.delete(tree, keys[-1]), keys[-1])
    assert again is not tree
    assert pickle.loads(pickle.dumps(again)) == tree
    assert hash(again) == hash(tree)
    assert bst.height(bst.balance(tree)) == len(keys).bit_length()
