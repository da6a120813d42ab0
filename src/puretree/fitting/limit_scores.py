"""Scoring a tree at every value of one growing limit, without growing or even cutting it again.

Tightening `max_depth`, `min_split` or `min_gain` never changes which question a node asks, only
whether it is asked. So each split appears at some value, and from there on it saves a fixed
number of mistakes.
"""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any

from puretree.core.counts import Counts, add
from puretree.core.information import information_gain
from puretree.core.recursion import Recursion, run
from puretree.core.tree import Leaf, Split, Tree
from puretree.data.dataset import Dataset
from puretree.scoring.score import arrivals

# For each limit: a split's level, and the level from which a value of the limit forbids splits.
_LEVELS: dict[str, tuple[Callable[[Split, int], float], Callable[[float], float]]] = {
    "max_depth": (lambda _, depth: depth, lambda most: most),
    "min_split": (lambda split, _: -split.counts.total, lambda least: 1 - least),
    "min_gain": (lambda s, _: -information_gain((s.yes.counts, s.no.counts)), lambda bits: -bits),
}


def limit_scores(
    tree: Tree, limit: str, values: Sequence[float], parts: Sequence[Dataset]
) -> dict[float, tuple[int, int, list[float]]]:
    """Return, for each value, the nodes, the depth and the accuracy on each part.

    `tree` must have been grown at the loosest of the values.
    Cost: O(nodes * (labels + log values) + rows * depth + values).
    """
    level_of, bar_of = _LEVELS[limit]
    tightest_first = sorted(values, key=bar_of)
    bars = list(map(bar_of, tightest_first))
    at_leaves = zip(*(arrivals(tree, part) for part in parts), strict=True)
    # What is gained at each value, over the next tighter one.
    new_nodes, deepest = [0] * len(values), [0] * len(values)
    new_hits: list[list[Any]] = [[0] * len(values) for _ in parts]

    def visit(node: Tree, depth: int, appears: int) -> Recursion[list[Counts]]:
        """Count a node in where it appears, and out where its children do. Return its rows."""
        if isinstance(node, Leaf):
            seen = [each.counts for _, each in next(at_leaves)]
        else:
            splits = max(appears, bisect_right(bars, level_of(node, depth)))
            yes = yield visit(node.yes, depth + 1, splits)
            seen = list(map(add, yes, (yield visit(node.no, depth + 1, splits))))
        label = node.label
        for hits, counts in zip(new_hits, seen, strict=True):
            hits[appears] += counts[label]
            if isinstance(node, Split):
                hits[splits] -= counts[label]
        new_nodes[appears] += 1
        deepest[appears] = max(deepest[appears], depth)
        return seen

    run(visit(tree, 0, 0))
    totals = accumulate(new_nodes), accumulate(deepest, max), *map(accumulate, new_hits)
    return {
        value: (nodes, depth, [n / len(part) for n, part in zip(hits, parts, strict=True)])
        for value, nodes, depth, *hits in zip(tightest_first, *totals, strict=True)
    }
