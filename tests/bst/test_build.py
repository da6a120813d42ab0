from functools import reduce
from itertools import combinations, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from puretree import bst
from puretree.strategies import bsts


@given(st.lists(st.integers(0, 9)))
def test_from_keys_gives_the_shape_that_inserting_gives(keys):
    assert bst.from_keys(iter(keys)) == reduce(bst.insert, keys, bst.Empty())


@given(bsts())
def test_inserting_the_preorder_rebuilds_the_shape(tree):
    assert bst.from_keys(bst.preorder(tree)) == tree


@given(bsts())
def test_balance_keeps_the_keys_at_the_least_height(tree):
    balanced = bst.balance(tree)
    assert bst.inorder(balanced) == bst.inorder(tree)
    assert bst.height(balanced) == len(bst.inorder(tree)).bit_length()
    assert bst.balance(balanced) is balanced


def test_balance_takes_the_upper_median():
    assert bst.preorder(bst.balance(bst.from_keys([1, 2, 3, 4]))) == (3, 2, 1, 4)


def test_partly_ordered_keys_are_taken_only_when_they_form_a_chain():
    for keys in permutations(map(frozenset, ["", "a", "b", "ab", "abc", "ac"]), 4):
        if all(a < b or b < a for a, b in combinations(keys, 2)):
            assert bst.from_keys(keys) == reduce(bst.insert, keys, bst.Empty())
            continue
        with pytest.raises(pt.KindError, match="can't be put in order"):
            bst.from_keys(keys)
        with pytest.raises(pt.KindError, match="can't be put in order"):
            reduce(bst.insert, keys, bst.Empty())


def test_sorted_keys_take_few_comparisons():
    comparisons = []

    class Key(int):
        def __lt__(self, other):
            comparisons.append(other)
            return int(self) < int(other)

    assert bst.height(bst.from_keys(map(Key, range(1000)))) == 1000
    assert len(comparisons) < 10_000


def test_keys_with_no_order_get_the_rule_that_they_break():
    with pytest.raises(pt.KindError, match=r"\. Of any two different keys in a tree, .*\.$"):
        bst.from_keys([1, "a"])
