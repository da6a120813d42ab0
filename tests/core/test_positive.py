import pytest

import puretree as pt
from puretree.core.positive import positive_label


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ({"a": 1, "b": 9}, "a"),
        ({"a": 5, "b": 5}, "b"),
        ({"a": 1, "b": 2, "c": 3}, None),
        ({}, None),
    ],
)
def test_the_default_is_the_rarer_of_two(counts, expected):
    assert positive_label(pt.Leaf("b", counts)) == expected


def test_a_given_label_must_be_one_of_the_trees():
    assert repr(positive_label(pt.Leaf(0, {0: 1, 1: 1}), 0.0)) == "0"
    with pytest.raises(pt.PureTreeError, match=r"no label 'c'\. The labels are 'a'"):
        positive_label(pt.Leaf("a"), "c")


def test_numbers_have_none():
    leaf = pt.Leaf(1.0, moments=pt.Moments(2, 1, 0))
    assert positive_label(leaf) is None
    with pytest.raises(pt.PureTreeError, match="is for classes"):
        positive_label(leaf, 1.0)
