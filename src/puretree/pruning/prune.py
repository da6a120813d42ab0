"""Cutting a tree back, by depth or by validation rows."""

from collections.abc import Callable
from typing import Any

from puretree.core.counts import Counts, Weights, add, weighed
from puretree.core.limits import at_least
from puretree.core.recursion import Recursion, run
from puretree.core.tree import Leaf, Split, Tree, as_tree, counts_of, cut, rejoin
from puretree.core.values import Label
from puretree.data.dataset import Examples, as_dataset
from puretree.scoring.score import arrivals


def prune(tree: Tree, validation: Examples) -> Tree:
    """Return `tree` with each split made a leaf, bottom-up, wherever validation errors don't rise.

    A tree fitted with class weights counts each error at its label's weight.

    Law: the result is the smallest of all prunings with the least validation error.
    Cost: O(nodes * labels + rows * depth).

    >>> from puretree import AtMost, Example
    >>> tree = Split(AtMost("x", 1), Leaf("a", {"a": 3}), Leaf("b", {"b": 1}))
    >>> prune(tree, [Example({"x": 2}, "a")])
    Leaf('a', {'a': 3, 'b': 1})
    """
    if isinstance(tree, Split):
        counts_of(tree)
    at_leaves = iter(arrivals(tree, as_dataset(validation)))

    def pruned(node: Tree) -> Recursion[tuple[Tree, Counts, Any]]:
        """Return the best pruning, the validation labels that reach it, and its errors."""
        if isinstance(node, Leaf):
            _, seen = next(at_leaves)
            return node, seen, mistakes(seen, node.label, node.weights)
        yes, yes_seen, yes_errors = yield pruned(node.yes)
        no, no_seen, no_errors = yield pruned(node.no)
        seen = add(yes_seen, no_seen)
        if (errors := mistakes(seen, node.label, node.weights)) <= yes_errors + no_errors:
            return cut(node), seen, errors
        return rejoin(node, yes, no), seen, yes_errors + no_errors

    return run(pruned(tree))[0]


def mistakes(counts: Counts, label: Label, weights: Weights | None) -> Any:
    """Return the weight of the counted rows for which `label` is the wrong answer."""
    votes = weighed(counts, weights)
    return sum(votes.values()) - votes.get(label, 0)


def truncate(tree: Tree, depth: int) -> Tree:
    """Return `tree` with at most `depth` questions on any path.

    Law: ``truncate(grow(rows), d) == grow(rows, max_depth=d)``.
    Cost: O(nodes kept) once the tree's counts are summed; reads no rows.

    >>> from puretree import AtMost
    >>> truncate(Split(AtMost("age", 9.5), Leaf("child", {"child": 1}), Leaf("adult", {"adult": 3})), 0)
    Leaf('adult', {'adult': 3, 'child': 1})
    """  # noqa: E501
    most = at_least(0, "depth", depth)
    return cut_where(tree, lambda _, level: level == most)


def cut_where(tree: Tree, stop: Callable[[Split, int], bool]) -> Tree:
    """Return `tree` with a leaf for each topmost split for which ``stop(split, depth)`` holds."""

    def kept(node: Tree, depth: int) -> Recursion[Tree]:
        if isinstance(node, Leaf) or stop(node, depth):
            return cut(node)
        return rejoin(node, (yield kept(node.yes, depth + 1)), (yield kept(node.no, depth + 1)))

    return run(kept(as_tree(tree), 0))
