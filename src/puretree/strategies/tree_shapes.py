"""Strategies for decision trees and search trees, which are built directly and never grown."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, islice
from math import inf
from typing import Any, Unpack

from hypothesis import strategies as st

from puretree import bst
from puretree.core.counts import as_counts
from puretree.core.limits import at_least
from puretree.core.questions import AtMost, IsMissing, OneOf, Question, answer
from puretree.core.recursion import Recursion, run
from puretree.core.summary import Moments, Votes
from puretree.core.tree import Leaf, Split, Tree, leaf_of
from puretree.core.values import Feature, as_cell, as_fraction, in_order
from puretree.strategies.drawing import PICK, long_lists
from puretree.strategies.worlds import Options, Ordered, Values, World, one_of, world

_POOL = 6  # values drawn for a column that is given as a strategy


@st.composite
def trees(
    draw: st.DrawFn,
    *,
    max_leaves: int = 8,
    counts: bool = True,
    dead_branches: bool = False,
    **options: Unpack[Options],
) -> Tree:
    """Draw a tree. The other options are those of `examples`.

    Some row reaches every leaf, unless `dead_branches`. With `counts`, every leaf knows its rows,
    and its label is their vote or their mean.
    """
    source = world(draw, **options)
    cells = {name: _pool(draw, source, name) for name in source.features}
    leaf = _counted_leaves(source) if counts else source.labels.map(Leaf)
    # The tree is a list of steps that each split a leaf, so it shrinks by dropping any of them.
    step = st.tuples(PICK, PICK, PICK, leaf)
    parts: list[Leaf | tuple[Question, int, int]] = [draw(leaf)]
    reaching = {0: cells}  # the cells that reach each leaf, by its place in `parts`
    most = at_least(1, "max_leaves", max_leaves) - 1
    for which, feature, ask, new in draw(long_lists(step, 0, most)):
        place = list(reaching)[which % len(reaching)]
        held = cells if dead_branches else reaching[place]
        by_feature = (list(_questions(n, held[n], source.features[n])) for n in held)
        if not (choices := list(filter(None, by_feature))):
            continue
        questions = choices[feature % len(choices)]
        question = questions[ask % len(questions)]
        name, yes, no = question.feature, len(parts), len(parts) + 1
        del reaching[place]
        for child, side in (yes, True), (no, False):
            reaching[child] = held | {name: [c for c in held[name] if answer(question, c) == side]}
        parts += parts[place], new
        parts[place] = question, yes, no
    built: dict[int, Tree] = {}
    for place, part in reversed(list(enumerate(parts))):
        built[place] = part if isinstance(part, Leaf) else Split(part[0], *map(built.pop, part[1:]))
    return built[0]


def _pool(draw: st.DrawFn, source: World, name: Feature) -> list[Any]:
    """Return the different cells that a column may hold."""
    values = source.features[name]
    if isinstance(values, st.SearchStrategy):
        values = draw(long_lists(values, 1, _POOL))
    known = dict.fromkeys(cell for cell in map(as_cell, values) if cell is not None)
    return [*known, *[None] * source.missing]


def _counted_leaves(source: World) -> st.SearchStrategy[Leaf]:
    group = st.tuples(source.labels, st.integers(1, 4), source.weights)
    groups = st.lists(group, min_size=1, max_size=3)

    @st.composite  # with `map`, a failing leaf would print as the call that made it
    def leaves(draw: st.DrawFn) -> Leaf:
        rows: Counter[Any] = Counter()
        for label, copies, weight in draw(groups):
            rows[label] += copies * as_fraction(weight or 1, "a weight")  # type: ignore[assignment]
        regression = source.task == "regression"
        return leaf_of(Moments.of(rows.items()) if regression else Votes(as_counts(rows)))

    return leaves()


def _questions(name: Feature, cells: Sequence[Any], column: Values) -> Iterator[Question]:
    """Yield questions that some of the cells answer with yes, and some with no."""
    values: list[Any] = in_order(cell for cell in cells if cell is not None)
    answers = (False, True) if None in cells else (False,)
    if isinstance(column, Ordered):
        ranks = sorted(map(column.index, values))
        yield from (OneOf(name, column[: r + 1], missing=m) for r in ranks[:-1] for m in answers)
    elif values and not isinstance(values[0], str | bool):
        yield from (AtMost(name, t, missing=m) for t in values[:-1] if t != -inf for m in answers)
    else:
        sets = chain.from_iterable(combinations(values, size) for size in range(1, len(values)))
        yield from (OneOf(name, s, missing=m) for s in islice(sets, 100) for m in answers)
    if values and None in cells:
        yield IsMissing(name)


@st.composite
def bsts(draw: st.DrawFn, *, keys: Values | None = None, max_size: int = 10) -> bst.Tree[Any]:
    """Draw a search tree of any shape, built without `insert`. Keys are 0 to 9 by default."""
    key = st.integers(0, 9) if keys is None else one_of(keys)
    max_size = at_least(0, "max_size", max_size)
    # Each key has a rank, and the root of any range of keys is the one of the lowest rank. So the
    # tree shrinks by dropping any key, and the others keep their places.
    ranks: dict[Any, int] = {}
    for new, rank in draw(long_lists(st.tuples(key, PICK), 0, 2 * max_size)):
        if len(ranks) < max_size:
            ranks.setdefault(new, rank)

    def build(ordered: list[Any]) -> Recursion[bst.Tree[Any]]:
        if not ordered:
            return bst.Empty()
        root = ordered.index(min(ordered, key=ranks.__getitem__))
        left = yield build(ordered[:root])
        return bst.Node(ordered[root], left, (yield build(ordered[root + 1 :])))

    return run(build(sorted(ranks)))
