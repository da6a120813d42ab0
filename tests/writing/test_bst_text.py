import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from puretree import bst
from puretree.strategies import bsts


def drawn(*keys, **options):
    return pt.render(bst.from_keys(keys), **options).split("\n")


def test_lone_children_lean_their_own_way():
    assert drawn() == ["(empty)"]
    assert drawn(1) == ["1"]
    assert drawn(2, 1) == ["  2", " /", "1"]
    assert drawn(1, 2) == ["1", " \\", "  2"]


def test_branches_reach_over_the_subtrees_between():
    assert drawn(58, 85, 24, 44, 100) == [
        "  ____58_",
        " /       \\",
        "24_      85_",
        "   \\        \\",
        "   44       100",
    ]


def test_wide_and_awkward_keys_keep_their_columns():
    assert drawn("日本", "語", "a\n") == ["    __日本_", "   /       \\", '"a\\n"      語']


@given(bsts(keys=st.integers(-2000, 2000)))
def test_the_tree_can_be_read_back_from_its_drawing(tree):
    rows = [list(re.finditer(r"-?\d+", line)) for line in pt.render(tree).split("\n")[::2]]
    found = [match for row in rows for match in row]
    assert bst.from_keys(int(match[0]) for match in found) == tree
    assert tuple(int(match[0]) for match in sorted(found, key=re.Match.start)) == bst.inorder(tree)


def test_a_tree_wider_than_the_page_is_described():
    assert drawn(20, 10, 30, width=8)[-1] == "10    30"
    assert drawn(20, 10, 30, width=7) == [
        "(too large to draw: 3 keys of height 2 would take 8 columns)"
    ]
    assert "100,000 keys of height 100,000" in drawn(*range(100_000))[0]
    with pytest.raises(pt.PureTreeError, match="width must be 1 or more"):
        drawn(1, width=0)
