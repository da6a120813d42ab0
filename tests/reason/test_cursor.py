"""Chains far deeper than Python's own recursion goes."""

from functools import cache

import pytest

import puretree as pt
from brute_force import chain
from puretree import AtMost, IsMissing, Leaf, OneOf
from puretree.reason.cursor import RegionCursor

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


def test_a_chain_on_the_yes_side():
    tree = chain(lambda i: IsMissing(i), DEPTH, flip=True)
    assert pt.equivalent(tree, chain(lambda i: IsMissing(i), DEPTH, flip=True))
    assert pt.counterfactual(tree, [0] * DEPTH) is None


def test_a_region_is_listed_at_once_only_while_it_is_small(monkeypatch):
    listed = []
    conditions = RegionCursor.conditions
    monkeypatch.setattr(
        RegionCursor, "conditions", lambda self: listed.append(1) or conditions(self)
    )
    pt.rules(chain(lambda i: OneOf("c", {i}), 1000))
    assert len(listed) == 1000  # each yes side has one level; the last no side excludes them all
    listed.clear()
    pt.rules(chain(lambda i: AtMost(i, 0), 1000, flip=True))
    assert len(listed) == 256
