from decimal import Decimal
from functools import reduce

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import Bundle, RuleBasedStateMachine, invariant, rule

import puretree as pt
from puretree import bst
from puretree.bst import Empty, Node
from puretree.strategies import bsts

keys = st.integers(0, 9)


def nodes(tree):
    return [tree, *nodes(tree.left), *nodes(tree.right)] if isinstance(tree, Node) else []


def textbook_insert(tree, key):
    match tree:
        case Empty():
            return Node(key)
        case Node(here, left, right) if key < here:
            return Node(here, textbook_insert(left, key), right)
        case Node(here, left, right) if key > here:
            return Node(here, left, textbook_insert(right, key))
    return tree


def textbook_delete(tree, key, predecessor=False):
    match tree:
        case Empty():
            return tree
        case Node(here, left, right) if key < here:
            return Node(here, textbook_delete(left, key, predecessor), right)
        case Node(here, left, right) if key > here:
            return Node(here, left, textbook_delete(right, key, predecessor))
        case Node(_, Empty(), child) | Node(_, child, Empty()):
            return child
    if predecessor:
        below = max(node.key for node in nodes(tree.left))
        return Node(below, textbook_delete(tree.left, below), tree.right)
    successor = min(node.key for node in nodes(tree.right))
    return Node(successor, tree.left, textbook_delete(tree.right, successor))


class History(RuleBasedStateMachine):
    """Updates branch from any old version, and every version goes on agreeing with its set."""

    versions = Bundle("versions")

    def __init__(self):
        super().__init__()
        self.all = []

    def keep(self, tree, model):
        self.all.append((tree, model))
        return tree, model

    @rule(target=versions, start=st.lists(keys))
    def from_keys(self, start):
        return self.keep(bst.from_keys(start), frozenset(start))

    @rule(target=versions, old=versions, key=keys)
    def insert(self, old, key):
        return self.keep(bst.insert(old[0], key), old[1] | {key})

    @rule(target=versions, old=versions, key=keys)
    def delete(self, old, key):
        return self.keep(bst.delete(old[0], key), old[1] - {key})

    @rule(target=versions, old=versions)
    def balance(self, old):
        return self.keep(bst.balance(old[0]), old[1])

    @rule(version=versions)
    def contains(self, version):
        assert {key for key in range(10) if bst.contains(version[0], key)} == version[1]

    @invariant()
    def every_version_agrees(self):
        for tree, model in self.all:
            assert bst.inorder(tree) == tuple(sorted(model))
            assert len(tree) == len(model)


TestHistory = History.TestCase
TestHistory.settings = settings(stateful_step_count=15)


@given(bsts(), keys)
def test_updates_give_the_textbook_shapes(tree, key):
    assert bst.insert(tree, key) == textbook_insert(tree, key)
    assert bst.delete(tree, key) == textbook_delete(tree, key)
    assert bst.delete(tree, key, predecessor=True) == textbook_delete(tree, key, predecessor=True)


@given(bsts(), st.data())
def test_deleting_undoes_inserting(tree, data):
    key = data.draw(st.sampled_from([half / 2 for half in range(-1, 20) if half / 2 not in tree]))
    assert bst.delete(bst.insert(tree, key), key) == tree


@given(bsts(), keys)
def test_an_update_returns_the_same_object_or_copies_one_path(tree, key):
    idle, busy = (bst.insert, bst.delete) if bst.contains(tree, key) else (bst.delete, bst.insert)
    assert idle(tree, key) is tree
    new = set(map(id, nodes(busy(tree, key)))) - set(map(id, nodes(tree)))
    assert len(new) <= bst.height(tree) + (1 if busy is bst.insert else -1)


def test_deletions_do_not_commute():
    tree = bst.from_keys([1, 0, 3, 2])
    assert bst.preorder(reduce(bst.delete, [0, 1], tree)) == (3, 2)
    assert bst.preorder(reduce(bst.delete, [1, 0], tree)) == (2, 3)


def test_an_equal_key_of_another_type_is_the_same_key():
    assert type(bst.insert(Node(1), 1.0).key) is int
    assert type(bst.from_keys([1.0, 1]).key) is float


UPDATES = [bst.insert, bst.delete, bst.contains, lambda t, k: bst.from_keys([*bst.inorder(t), k])]


@pytest.mark.parametrize("update", UPDATES)
@pytest.mark.parametrize("tree", [Empty(), Node(1)])
@pytest.mark.parametrize(
    ("key", "error", "message"),
    [
        (float("nan"), pt.PureTreeError, "nan can't be a key: it has no place in any order"),
        (Decimal("NaN"), pt.PureTreeError, "no place in any order"),
        (None, pt.KindError, "None can't be a key: it can't be compared with <"),
        (1j, pt.KindError, "1j can't be a key"),
        (np.arange(2), pt.KindError, "can't be compared"),
    ],
)
def test_what_is_no_key_is_refused_even_by_the_empty_tree(update, tree, key, error, message):
    with pytest.raises(error, match=message):
        update(tree, key)


@pytest.mark.parametrize("update", UPDATES)
@pytest.mark.parametrize(
    ("held", "key"), [(1, "a"), (frozenset("a"), frozenset("b")), ((1, 2.0), (1, float("nan")))]
)
def test_keys_with_no_order_between_them_are_named(update, held, key):
    with pytest.raises(pt.KindError, match="can't be put in order") as raised:
        update(Node(held), key)
    assert repr(held) in str(raised.value)
    assert repr(key) in str(raised.value)
