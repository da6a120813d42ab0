import copy
import pickle
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given

import puretree as pt
from puretree import AtMost, IsMissing, Leaf, OneOf, Split
from puretree.core.tree import cut, rejoin
from puretree.core.walk import kinds, labels, top_down
from puretree.strategies import trees

A, B = Leaf("a", {"a": 2}), Leaf("b", {"b": 2})
X = AtMost("x", 1)
NAMES = {name: getattr(pt, name) for name in ("Leaf", "Split", "AtMost", "OneOf", "IsMissing")}


def plain(tree):
    match tree:
        case Split(question, yes, no):
            return question, plain(yes), plain(no)
        case Leaf(label, counts):
            return label, counts


@given(trees(awkward=True))
def test_a_tree_survives_repr_pickle_and_copy(tree):
    for twin in eval(repr(tree), NAMES), pickle.loads(pickle.dumps(tree)), copy.deepcopy(tree):
        assert (twin, hash(twin), plain(twin)) == (tree, hash(tree), plain(tree))


def test_trees_that_differ_anywhere_are_unequal():
    inner = Split(X, A, B)
    distinct = [A, Leaf("a"), inner, Split(X, B, A), Split(X, A, A), Split(AtMost("x", 2), A, B)]
    distinct += [Split(X, inner, B), Split(X, A, inner), Split(X, A, Split(X, B, B))]
    assert [distinct.count(tree) for tree in distinct] == [1] * 9
    assert len(set(map(hash, distinct))) == 9


@given(trees())
def test_walks_match_plain_recursion(tree):
    def model(node):
        if isinstance(node, Leaf):
            return 0, [node], Counter(node.counts)
        (a, yes, c), (b, no, d) = model(node.yes), model(node.no)
        return 1 + max(a, b), [node, *yes, *no], c + d

    depth, preorder, counts = model(tree)
    assert (pt.depth(tree), pt.size(tree), list(top_down(tree))) == (depth, len(preorder), preorder)
    assert pt.leaves(tree) == tuple(node for node in preorder if isinstance(node, Leaf))
    assert pt.fold(tree, lambda leaf: leaf, lambda s, y, n: Split(s.question, y, n)) == tree
    assert list(tree.counts.items()) == sorted(counts.items())
    assert tree.label == max(counts, key=lambda label: (counts[label], label))
    assert labels(tree) == sorted(counts)


def test_any_depth():
    tree = A
    for step in range(100_000):
        tree = Split(X, tree, B) if step % 2 else Split(X, B, tree)
    twin = pickle.loads(pickle.dumps(tree))
    assert (twin == tree, hash(twin) == hash(tree)) == (True, True)
    assert (copy.deepcopy(tree) == tree, tree == tree.yes) == (True, False)
    assert repr(tree).count("Split(") == pt.depth(tree) == len(pt.leaves(tree)) - 1 == 100_000
    assert tree.counts == {"a": 2, "b": 200_000}


@pytest.mark.parametrize(
    ("value", "field"),
    [(A, "label"), (Split(X, A, B), "yes"), (X, "threshold"), (IsMissing(0), "feature")],
)
def test_values_are_frozen(value, field):
    with pytest.raises(AttributeError):
        setattr(value, field, B)
    assert not hasattr(value, "__dict__")


@pytest.mark.parametrize(
    "method",
    ["__setitem__", "__delitem__", "__ior__", "clear", "pop", "popitem", "setdefault", "update"],
)
def test_counts_are_frozen(method):
    with pytest.raises(TypeError, match="can't be changed"):
        getattr(A.counts, method)("a")


def test_counts_are_a_tidy_copy():
    given = {"b": 2.0, "c": 0, "a": 0.5}
    leaf = Leaf("b", given)
    given.clear()
    assert repr(leaf) == "Leaf('b', {'a': 0.5, 'b': 2})"
    assert (leaf.counts["c"], leaf.counts.total, "c" in leaf.counts) == (0, 2.5, False)
    assert Leaf("a", None) == Leaf("a", {}) == Leaf("a", weights={"a": 1})


def test_a_cut_votes_with_the_leaves_weights():
    assert cut(Split(X, A, B)) == Leaf("b", {"a": 2, "b": 2})
    heavy = Leaf("a", {"a": 2}, weights={"a": 1.1})
    assert repr(heavy) == "Leaf('a', {'a': 2}, weights={'a': Fraction(11, 10)})"
    assert cut(Split(X, B, heavy)) == Leaf("a", {"a": 2, "b": 2}, weights={"a": Fraction(11, 10)})
    assert cut(A) is A


def test_rejoin_shares_what_did_not_change():
    tree = Split(X, A, B)
    assert rejoin(tree, A, B) is tree
    assert (rejoin(tree, B, B), rejoin(tree, A, A)) == (Split(X, B, B), Split(X, A, A))


def test_kinds():
    asked = [IsMissing("m"), IsMissing("x"), X, OneOf("c", {1}), OneOf("p", {True}), IsMissing("p")]
    found = kinds(*(Split(question, A, B) for question in asked))
    assert found == {"m": None, "x": "number", "c": "text", "p": "boolean"}


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Leaf(None), pt.PureTreeError, "can't be missing"),
        (lambda: Leaf("a", [1]), pt.KindError, "counts must map"),
        (lambda: Leaf("a", {"a": -1}), pt.PureTreeError, "not -1"),
        (lambda: Leaf("a", {"a": 2**63}), pt.PureTreeError, "from 0 to 2"),
        (lambda: Leaf("a", {"a": True}), pt.PureTreeError, "not True"),
        (lambda: Leaf("a", {"a": 1, 1: 1}), pt.KindError, r"mix \['a', 1\]"),
        (lambda: Leaf("a", weights=[1]), pt.KindError, "weights must map"),
        (lambda: Leaf("a", weights={"a": -1}), pt.PureTreeError, "a class weight must be"),
        (lambda: Split(X, A, "b"), pt.KindError, "not AtMost, Leaf, str"),
        (lambda: Split(X, "a", B), pt.KindError, "not AtMost, str, Leaf"),
        (lambda: Split(A, A, B), pt.KindError, "not Leaf, Leaf, Leaf"),
        (lambda: Split(X, A, Leaf("b")).label, pt.NoCountsError, "counts of every leaf"),
        (lambda: pt.size(None), pt.KindError, r"not NoneType\.$"),
        (lambda: pt.depth(pt.Model(A)), pt.KindError, r"Pass its \.tree"),
        (lambda: kinds(Split(X, A, Split(OneOf("x", {1}), A, B))), pt.KindError, "one kind"),
    ],
)
def test_errors(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_each_split_is_summed_once():
    below = Split(X, Leaf("a", {"a": 1}), Leaf("b", {"b": 1}))
    counts = below.counts
    assert Split(X, below, below).counts == {"a": 2, "b": 2}
    assert below.counts is counts
