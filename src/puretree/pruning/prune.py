"""Reduced-error pruning: cutting what does not help on validation rows."""

from typing import Any

from puretree.core.recursion import Recursion, run
from puretree.core.summary import Summary
from puretree.core.tree import Leaf, Split, Tree, cut, rejoin, summary_of
from puretree.core.walk import leaves
from puretree.data.dataset import Examples
from puretree.scoring.score import arrivals, rows_for


def prune(tree: Tree, validation: Examples) -> Tree:
    """Return `tree` with each split made a leaf, bottom-up, wherever validation errors don't rise.

    Errors are wrong labels, or squared errors for numbers. Each counts at its row's weight, and at
    its label's if the tree has class weights. A split above a leaf with no counts stays.

    Law: the result is the smallest of all prunings with the least validation error.
    Cost: O(nodes * labels + rows * depth).

    >>> from puretree import AtMost, Example
    >>> tree = Split(AtMost("x", 1), Leaf("a", {"a": 3}), Leaf("b", {"b": 1}))
    >>> prune(tree, [Example({"x": 2}, "a")])
    Leaf('a', {'a': 3, 'b': 1})
    """
    if isinstance(tree, Split) and not any(leaf.summary for leaf in leaves(tree)):
        summary_of(tree)
    at_leaves = iter(arrivals(tree, rows_for(tree, validation), tree.weights))

    def pruned(node: Tree) -> Recursion[tuple[Tree, Summary, Any, bool]]:
        """Return the best pruning, the rows that reach it, its errors, and if it may be cut."""
        if isinstance(node, Leaf):
            _, seen = next(at_leaves)
            return node, seen, seen.loss(node.label), bool(node.summary)
        yes, yes_seen, yes_errors, yes_may = yield pruned(node.yes)
        no, no_seen, no_errors, no_may = yield pruned(node.no)
        seen, may = yes_seen + no_seen, yes_may and no_may
        if may and (errors := seen.loss(node.label)) <= yes_errors + no_errors:
            return cut(node), seen, errors, may
        return rejoin(node, yes, no), seen, yes_errors + no_errors, may

    return run(pruned(tree))[0]
