import pickle
import tracemalloc
from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from brute_force import chain
from puretree import AtMost, Leaf, Split, strategies

A, B, NEW = Leaf("a"), Leaf("b"), Leaf("new")


def at(tree, path):
    return reduce(lambda node, yes: node.yes if yes else node.no, path, tree)


@given(strategies.trees())
def test_each_path_leads_to_its_subtree_and_putting_it_back_changes_nothing(tree):
    found = list(pt.nodes(tree))
    assert len(dict(found)) == pt.size(tree)
    assert tuple(node for _, node in found if isinstance(node, Leaf)) == pt.leaves(tree)
    for path, subtree in found:
        assert type(path) is tuple
        assert at(tree, path) is subtree
        assert pt.replace(tree, path, subtree) is tree


@given(strategies.trees(), st.data())
def test_an_edit_shares_every_subtree_off_its_path(tree, data):
    before = dict(pt.nodes(tree))
    edited = data.draw(st.sampled_from(list(before)))
    for path, node in pt.nodes(pt.replace(tree, edited, NEW)):
        if path == edited:
            assert node is NEW
        elif path == edited[: len(path)]:
            assert node.question == before[path].question
        else:
            assert node is before[path]


def test_the_paths_of_a_deep_chain_act_as_tuples_and_take_linear_memory():
    tree = chain(lambda i: AtMost("x", i), 20_000)
    tracemalloc.start()
    found = list(pt.nodes(tree))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1000 * len(found)
    (sibling, _), (path, end) = found[-2:]
    expected = (False,) * 20_000
    assert (path, expected, hash(path), repr(path)) == (
        expected,
        path,
        hash(expected),
        str(expected),
    )
    assert (len(path), path[-1], path[:2], next(reversed(sibling))) == (20_000, False, (0, 0), True)
    assert path != sibling == (*path[:-1], True) == pickle.loads(pickle.dumps(sibling))
    assert path + (True,) == (*expected, True)  # noqa: RUF005
    assert pt.replace(tree, path, end) is tree
    assert pt.predict(pt.replace(tree, path, NEW), {"x": 20_000}) == "new"


@pytest.mark.parametrize(
    ("path", "subtree", "message"),
    [
        ((True, False), NEW, "goes on past a leaf, which it reaches after 1 answer"),
        (("yes",), NEW, "a path is a tuple of True for yes and False for no"),
        (True, NEW, "a path is a tuple"),
        ((True,), "new", "expected a Leaf or a Split"),
    ],
)
def test_a_bad_edit_is_refused(path, subtree, message):
    with pytest.raises(pt.PureTreeError, match=message):
        pt.replace(Split(AtMost("x", 0), A, B), path, subtree)
