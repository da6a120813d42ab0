"""Making a whole search tree at once."""

from collections.abc import Iterable, Sequence
from functools import cmp_to_key
from itertools import pairwise

from puretree.bst.keys import COMPARISON_ERRORS, K, check_key, less, unordered
from puretree.bst.tree import EMPTY, Tree, join
from puretree.bst.walk import inorder
from puretree.core.recursion import no_collection


def from_keys(keys: Iterable[K]) -> Tree[K]:
    """Return the tree that inserting `keys` one by one gives. A repeated key counts once.

    Law: ``from_keys(keys) == functools.reduce(insert, keys, Empty())``.
    Cost: O(n log n), even for sorted keys, where inserting takes O(n**2).

    >>> from_keys([2, 1, 2])
    Node(2, Node(1, Empty(), Empty()), Empty())
    """
    listed = list(keys)
    # The root of any range of keys is the one that came first. So sweep the keys upwards and keep
    # the right spine open: each key takes, as its left subtree, the part that came later than it.
    spine: list[tuple[int, Tree[K]]] = []

    def close(later_than: int) -> Tree[K]:
        tree: Tree[K] = EMPTY
        while spine and spine[-1][0] > later_than:
            arrival, left = spine.pop()
            tree = join(listed[arrival], left, tree)
        return tree

    arrivals = _first_arrivals(listed)
    with no_collection():
        for arrival in arrivals:
            spine.append((arrival, close(arrival)))
        return close(-1)


def balance(tree: Tree[K]) -> Tree[K]:
    """Return the tree of least height with the same keys: each root is its keys' upper median.

    Law: ``height(balance(tree)) == len(inorder(tree)).bit_length()``.
    Cost: O(n).

    >>> balance(from_keys([1, 2, 3])) == from_keys([2, 1, 3])
    True
    """
    keys = inorder(tree)

    def between(start: int, stop: int) -> Tree[K]:  # recurses only log n deep
        if start == stop:
            return EMPTY
        middle = (start + stop) // 2
        return join(keys[middle], between(start, middle), between(middle + 1, stop))

    with no_collection():
        balanced = between(0, len(keys))
    return tree if balanced == tree else balanced


def _first_arrivals(keys: Sequence[K]) -> list[int]:
    """Return the position at which each different key first occurs, in key order."""
    for key in keys:
        check_key(key)
    order = list(range(len(keys)))
    try:
        order.sort(key=keys.__getitem__)
    except COMPARISON_ERRORS:  # sort again, slowly, to name the two keys at fault

        def compare(i: int, j: int) -> int:
            return -1 if less(keys[i], keys[j]) else 0

        order.sort(key=cmp_to_key(compare))
    firsts = order[:1]
    # Sorting passes over a partial order in silence; comparing the neighbours does not.
    for before, after in pairwise(order):
        if less(keys[before], keys[after]):
            firsts.append(after)
        elif keys[before] != keys[after]:
            raise unordered(keys[before], keys[after])
    return firsts
