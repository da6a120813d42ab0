"""Every row of a tiny domain, and trees as careless as a person may write them."""

import operator
import sys
from datetime import date, timedelta
from functools import reduce
from itertools import product
from math import inf, nextafter

from hypothesis import strategies as st

import puretree as pt
from puretree import strategies
from puretree.core.walk import top_down

THRESHOLDS = (
    *(0, 1, 2.5, 0.1, nextafter(0.1, 1), -5e-324, 5e-324, 2**53, 2**53 + 1, -(2**63) - 1),
    *(1e300, int(1e300) + 1, sys.float_info.max, -sys.float_info.max, 10**400),
)
DAYS = (date(2024, 2, 28), date(2024, 2, 29), date.min, date.max)
KINDS = ("number", "text", "boolean", "ordered", "date", "time", "timestamp")
_answers = st.booleans()


def _questions(thresholds):
    def some(*levels):
        return st.sets(st.sampled_from(levels), min_size=1)

    return st.one_of(
        st.builds(pt.AtMost, st.just("x"), st.sampled_from(thresholds), missing=_answers),
        st.builds(pt.AtMost, st.just("day"), st.sampled_from(DAYS), missing=_answers),
        st.builds(pt.OneOf, st.just("c"), some("blue", "other", "red"), missing=_answers),
        st.builds(pt.OneOf, st.just("p"), some(False, True), missing=_answers),
        st.builds(pt.IsMissing, st.sampled_from("xcpm")),
    )


def _written(thresholds, task):
    leaf = st.sampled_from("abc").map(pt.Leaf)
    if task == "regression":
        leaf = st.sampled_from([0.0, 0.5, 7.0]).map(
            lambda y: pt.Leaf(y, moments=pt.Moments(1, y, 0))
        )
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
_features = st.shared(strategies.domains(kinds=KINDS), key="features")
_style = st.shared(st.booleans(), key="style")


def _trees(task):
    written = _thresholds.flatmap(lambda thresholds: _written(thresholds, task))
    drawn = strategies.trees(features=_features, task=task, weights=True, dead_branches=True)
    return _style.flatmap(lambda careless: written if careless else drawn)


class_trees, number_trees = _trees("classification"), _trees("regression")
any_trees = st.shared(st.sampled_from([class_trees, number_trees]), key="task").flatmap(lambda t: t)
"""Within one test, all such trees have one task and ask about the same few features."""


def cells(*trees):
    """Return, by feature, cells that between them answer the trees' questions in every way."""
    found = {}
    for question in (n.question for t in trees for n in top_down(t) if isinstance(n, pt.Split)):
        held = found.setdefault(question.feature, {})
        if isinstance(question, pt.AtMost):
            kind = type(question.threshold)
            ends = (-inf, inf) if kind in (int, float) else (kind.min, kind.max)
            held |= dict.fromkeys([*ends, question.threshold])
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


def numbered(tree):
    """Return the tree that predicts the position of a row's leaf."""
    places = iter(range(pt.size(tree)))
    return pt.fold(tree, lambda _: pt.Leaf(next(places)), lambda s, *t: pt.Split(s.question, *t))


# A small world in which every row can be listed. Trees and regions name only its NAMED values, and
# EVERY has a cell on, between and beyond all of those.
_WEEK = [date(2024, 2, 27) + timedelta(days) for days in range(5)]
SIZES = ("S", "M", "L")
NAMED = {
    "x": [0, 0.5, 1, 2],
    "day": _WEEK[1:-1],
    "size": strategies.Ordered(SIZES),
    "c": ["blue", "red"],
    "p": [False, True],
}
EVERY = {
    "x": [-1, 0, 0.25, 0.5, 0.75, 1, 1.5, 2, 3],
    "day": _WEEK,
    "size": [*SIZES, "unseen"],
    "c": ["blue", "red", "unseen"],
    "p": [False, True],
}
_BOUNDS = operator.lt, operator.le, operator.gt, operator.ge


@st.composite
def _claims(draw, name):
    """Draw a region on one feature, and a plain function that says which cells it holds."""
    term = pt.feature(name, order=SIZES if name == "size" else ())
    value = draw(st.sampled_from(NAMED[name]))
    some = draw(st.sets(st.sampled_from(NAMED[name]), min_size=1))
    claims = [(term == value, lambda cell: cell == value), (term.is_not_missing(), lambda _: True)]
    if name != "day":
        claims.append((term != value, lambda cell: cell != value))
        claims.append((term.isin(some), lambda cell: cell in some))
        claims.append((term.not_in(some), lambda cell: cell not in some))
    for op in _BOUNDS if name in ("x", "day") else ():
        claims.append((op(term, value), lambda cell, op=op: op(cell, value)))
    for op in _BOUNDS if name == "size" else ():
        sizes = [size for size in SIZES if op(SIZES.index(size), SIZES.index(value))]
        claims.append((op(term, value), sizes.__contains__))
    claims.append((term.is_missing(), lambda _: False))
    region, holds = draw(st.sampled_from(claims))
    missing = region is claims[-1][0] or draw(st.integers(0, 3)) == 3
    return (
        region.or_missing() if missing else region,
        lambda row: missing if row[name] is None else holds(row[name]),
    )


@st.composite
def worlds(draw, *, first=None, **options):
    """Draw a tree, a region, a schema or None, every row of that region, and every row."""
    names = draw(st.lists(st.sampled_from(list(NAMED)), min_size=1, max_size=2, unique=True))
    names = list(dict.fromkeys([first or "x", *names]))
    tree = draw(strategies.trees(features={n: NAMED[n] for n in names}, **options))
    claims = draw(st.lists(st.sampled_from(names).flatmap(_claims), max_size=3))
    where = reduce(operator.and_, (region for region, _ in claims), pt.Region({}))
    whole = draw(st.booleans())
    columns = [
        pt.Column("x", "number", whole=whole),
        pt.Column("day", "date"),
        pt.Column("size", "ordered", SIZES),
        pt.Column("c", "text", NAMED["c"]),
        pt.Column("p", "boolean", NAMED["p"]),
    ]
    schema = pt.Schema("y", columns, labels="abc") if first or draw(st.booleans()) else None
    every = EVERY | ({"x": range(-1, 4)} if schema and whole else {})
    listed = product(*([*every[name], None] for name in names))
    rows = [dict(zip(names, row, strict=True)) for row in listed]
    return (
        tree,
        where,
        schema,
        [row for row in rows if all(holds(row) for _, holds in claims)],
        rows,
    )
