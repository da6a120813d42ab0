import pytest
from hypothesis import given

import puretree as pt
from puretree import bst
from puretree.strategies import bsts


def walks(tree):
    if tree == bst.Empty():
        return (), (), (), 0
    left, right, key = walks(tree.left), walks(tree.right), tree.key
    return (
        (key, *left[0], *right[0]),
        (*left[1], key, *right[1]),
        (*left[2], *right[2], key),
        1 + max(left[3], right[3]),
    )


WALKS = bst.preorder, bst.inorder, bst.postorder, bst.height


@given(bsts())
def test_walks_follow_their_recursive_definitions(tree):
    assert tuple(walk(tree) for walk in WALKS) == walks(tree)


@pytest.mark.parametrize("function", [*WALKS, bst.balance, lambda tree: bst.insert(tree, 1)])
def test_what_is_no_tree_is_refused(function):
    with pytest.raises(pt.KindError, match=r"Empty\(\) or a Node, not NoneType"):
        function(None)


def test_a_list_of_keys_is_named_as_a_list():
    with pytest.raises(pt.KindError, match="not list"):
        bst.height([1])
