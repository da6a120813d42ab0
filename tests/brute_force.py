"""Every row of a tiny domain, and trees as careless as a person may write them."""

import sys
from itertools import product
from math import inf, nextafter

from hypothesis import strategies as st

import puretree as pt
from puretree import strategies
from puretree.core.walk import nodes

THRESHOLDS = (
    *(0, 1, 2.5, 0.1, nextafter(0.1, 1), -5e-324, 5e-324, 2**53, 2**53 + 1, -(2**63) - 1),
    *(1e300, int(1e300) + 1, sys.float_info.max, -sys.float_info.max, 10**400),
)
_answers = st.booleans()


def _questions(thresholds):
    def some(*levels):
        return st.sets(st.sampled_from(levels), min_size=1)

    return st.one_of(
        st.builds(pt.AtMost, st.just("x"), st.sampled_from(thresholds), missing=_answers),
        st.builds(pt.OneOf, st.just("c"), some("blue", "other", "red"), missing=_answers),
        st.builds(pt.OneOf, st.just("p"), some(False, True), missing=_answers),
        st.builds(pt.IsMissing, st.sampled_from("xcpm")),
    )


def _written(thresholds):
    leaf = st.sampled_from("abc").map(pt.Leaf)
    steps = st.lists(
        st.tuples(st.integers(0, 7), _questions(thresholds), leaf, _answers), min_size=3, max_size=9
    )

    def build(first, steps):
        # Each step splits a leaf or joins two finished subtrees, so every shape can come up.
        built = [first]
        for choice, question, new, flip in steps:
            if choice < 2:
                built.append(new)
            other = built.pop(0) if choice > 5 and len(built) > 1 else new
            sides = (built.pop(), other)[:: -1 if flip else 1]
            built.append(pt.Split(question, *sides))
        return built[-1]

    return st.builds(build, leaf, steps)


_thresholds = st.shared(st.lists(st.sampled_from(THRESHOLDS), min_size=2, max_size=4), key="limits")
_features = st.shared(strategies.domains(), key="features")
_style = st.shared(st.booleans(), key="style")

any_trees = _style.flatmap(
    lambda careless: (
        _thresholds.flatmap(_written)
        if careless
        else strategies.trees(features=_features, dead_branches=True)
    )
)
"""Within one test, all such trees ask about the same few features."""


def cells(*trees):
    """Return, by feature, cells that between them answer the trees' questions in every way."""
    found = {}
    for question in (n.question for t in trees for n in nodes(t) if isinstance(n, pt.Split)):
        held = found.setdefault(question.feature, {})
        if isinstance(question, pt.AtMost):
            held |= dict.fromkeys([-inf, question.threshold, inf])
        elif isinstance(question, pt.OneOf):
            text = isinstance(min(question.values), str)
            held |= dict.fromkeys([*sorted(question.values), "unseen"] if text else [False, True])
    return {name: [*(held or [0]), None] for name, held in found.items()}


def all_rows(*trees):
    choices = cells(*trees)
    return [dict(zip(choices, row, strict=True)) for row in product(*choices.values())]


def chain(question, length, *, flip=False):
    """Return a tree of that depth, whose level `i` asks ``question(i)`` and has one leaf."""
    tree = pt.Leaf("end")
    for i in reversed(range(length)):
        sides = pt.Leaf("ab"[i % 2]), tree
        tree = pt.Split(question(i), *sides[:: -1 if flip else 1])
    return tree
