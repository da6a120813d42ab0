"""Scoring a tree at every value of one growing limit, without growing or even cutting it again.

Tightening `max_depth`, `min_split` or `min_gain` never changes which question a node asks, only
whether it is asked. So each split appears at some value, and from there on it saves a fixed loss.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from operator import neg
from typing import Any

from puretree.core.criteria import Criterion, gain
from puretree.core.recursion import Recursion, run
from puretree.core.stopping import as_limits
from puretree.core.summary import Summary
from puretree.core.tree import Leaf, Split, Tree
from puretree.data.dataset import Dataset, mean_weight
from puretree.scoring.measures import score_of
from puretree.scoring.score import arrivals


def limit_scores(
    tree: Tree,
    limit: str,
    values: Sequence[Any],
    parts: Sequence[Dataset],
    criterion: Criterion = "entropy",
) -> dict[float, tuple[int, int, list[float]]]:
    """Return, for each value, the nodes, the depth and the accuracy or R2 on each part.

    `tree` must have been grown on the first part, at the loosest of the values.
    Cost: O(nodes * labels * log values + rows * depth + values).
    """
    wholes = [part.summary for part in parts]
    row = mean_weight(parts[0])
    tightest_first = sorted(values, reverse=limit != "max_depth")
    settings = [as_limits(**{limit: value}).for_rows_of(row) for value in tightest_first]
    first_to_allow = _finder(limit, [getattr(each, limit) for each in settings], criterion)
    at_leaves = zip(*(arrivals(tree, part) for part in parts), strict=True)
    # What changes at each value, from the next tighter one.
    new_nodes, deepest = [0] * len(values), [0] * len(values)
    new_losses: list[list[Any]] = [[0] * len(values) for _ in parts]

    def visit(node: Tree, depth: int, appears: int) -> Recursion[list[Summary]]:
        """Count a node in where it appears, and out where its children do. Return its rows."""
        if isinstance(node, Leaf):
            seen = [each for _, each in next(at_leaves)]
        else:
            splits = max(appears, first_to_allow(node, depth))
            yes = yield visit(node.yes, depth + 1, splits)
            no = yield visit(node.no, depth + 1, splits)
            seen = [a + b for a, b in zip(yes, no, strict=True)]
        label = node.label
        for losses, rows in zip(new_losses, seen, strict=True):
            losses[appears] += (loss := rows.loss(label))
            if isinstance(node, Split):
                losses[splits] -= loss
        new_nodes[appears] += 1
        deepest[appears] = max(deepest[appears], depth)
        return seen

    run(visit(tree, 0, 0))
    totals = accumulate(new_nodes), accumulate(deepest, max), *map(accumulate, new_losses)
    return {
        value: (nodes, depth, list(map(score_of, losses, wholes)))
        for value, nodes, depth, *losses in zip(tightest_first, *totals, strict=True)
    }


def _finder(limit: str, values: list[Any], criterion: Criterion) -> Callable[[Split, int], int]:
    """Return what finds, of values from the tightest on, the first to allow a split at a depth."""
    if limit == "max_depth":
        return lambda _, depth: bisect_right(values, depth)
    if limit == "min_split":
        return lambda split, _: bisect_left(values, -split.summary.rows, key=neg)
    bars = [-(float(least) if criterion == "entropy" else least) for least in values]
    return lambda s, _: bisect_right(bars, -gain(criterion, (s.yes.summary, s.no.summary)))
