"""Asking a search tree about the order of its keys."""

from collections.abc import Iterator
from itertools import takewhile

from puretree.bst.keys import K, check_key, less
from puretree.bst.tree import EMPTY, Tree, check_tree, find, keys_from


def least(tree: Tree[K]) -> K | None:
    """Return the smallest key, or None if the tree is empty.

    Cost: O(height).

    >>> from puretree.bst import from_keys
    >>> least(from_keys([2, 1, 3]))
    1
    """
    return next(_onwards(tree, None, upwards=True), None)


def greatest(tree: Tree[K]) -> K | None:
    """Return the largest key, or None if the tree is empty.

    Cost: O(height).

    >>> from puretree.bst import from_keys
    >>> greatest(from_keys([2, 1, 3]))
    3
    """
    return next(_onwards(tree, None, upwards=False), None)


def floor(tree: Tree[K], key: K) -> K | None:
    """Return the largest key that is at most `key`, or None if there is none.

    Cost: O(height).

    >>> from puretree.bst import from_keys
    >>> floor(from_keys([20, 10, 30]), 25)
    20
    """
    check_key(key)
    return next(_onwards(tree, key, upwards=False), None)


def ceiling(tree: Tree[K], key: K) -> K | None:
    """Return the smallest key that is at least `key`, or None if there is none.

    Cost: O(height).

    >>> from puretree.bst import from_keys
    >>> ceiling(from_keys([20, 10, 30]), 25)
    30
    """
    check_key(key)
    return next(_onwards(tree, key, upwards=True), None)


def between(tree: Tree[K], low: K | None = None, high: K | None = None) -> Iterator[K]:
    """Yield, lazily and in order, the keys with ``low <= key <= high``. None is no limit.

    Cost: O(height + keys yielded).

    >>> from puretree.bst import from_keys
    >>> list(between(from_keys([20, 10, 30]), 15, 30))
    [20, 30]
    """
    keys = _onwards(tree, low, upwards=True)
    if high is None:
        return keys
    check_key(high)
    return takewhile(lambda key: not less(high, key), keys)


def _onwards(tree: Tree[K], start: K | None, *, upwards: bool) -> Iterator[K]:
    """Return the keys in one direction, from `start` itself or from the very end."""
    check_tree(tree)
    if start is None:
        return keys_from([], tree, upwards=upwards)
    path, found = find(tree, start)
    ahead = [node for node in path if less(start, node.key) == upwards]
    return keys_from([*ahead, found] if found else ahead, EMPTY, upwards=upwards)
