"""Chains far deeper than Python's own recursion goes."""

import tracemalloc
from functools import cache

import pytest

import puretree as pt
from brute_force import chain
from puretree import AtMost, IsMissing, Leaf, OneOf

DEPTH = 8_000
CHAINS = {
    "one number": (lambda i: AtMost("x", i), {"x": DEPTH}, 1),
    "one text": (lambda i: OneOf("c", {str(i)}), {"c": "z"}, 1),
    "many features": (lambda i: AtMost(i, 0), [1] * DEPTH, DEPTH),
}


@cache
def deep(name):
    return chain(CHAINS[name][0], DEPTH)


@pytest.mark.parametrize("name", CHAINS)
def test_everything_works_on_a_chain(name):
    tree, (_, row, features) = deep(name), CHAINS[name]
    rules = pt.rules(tree)
    assert len(rules) == DEPTH + 1
    assert row in rules[-1].region
    assert pt.simplify(tree) is tree
    assert pt.restrict(tree, row) == Leaf("end")
    why = pt.explain(tree, row)
    assert (len(why.path), len(why.reason)) == (DEPTH, features)
    assert len(pt.counterfactual(tree, row).changes) == 1
    assert sum(1 for _ in pt.diff(tree, Leaf("a"))) == DEPTH // 2 + 1
    assert pt.always(tree, {"a", "b"}).counterexample in rules[-1].region
    if name != "one text":
        assert not pt.monotonic(tree, tree.question.feature, label="a")


def test_a_chain_on_the_yes_side():
    tree = chain(lambda i: IsMissing(i), DEPTH, flip=True)
    assert pt.equivalent(tree, chain(lambda i: IsMissing(i), DEPTH, flip=True))
    assert pt.counterfactual(tree, [0] * DEPTH) is None


def test_the_rules_of_a_wide_chain_take_memory_in_proportion_to_it():
    def peak(length):
        tree = chain(lambda i: AtMost(i, 0), length)
        tracemalloc.start()
        try:
            assert len(pt.rules(tree)) == length + 1
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(3000) < 4 * peak(1000)
