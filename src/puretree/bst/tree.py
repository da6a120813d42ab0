"""The search tree: ``Tree = Empty | Node``."""

from collections.abc import Iterator
from typing import Any, Generic, Literal, Never, TypeAlias, final

from attrs import field, frozen

from puretree.bst.keys import COMPARISON_ERRORS, K, check_key, unordered
from puretree.core.errors import KindError
from puretree.core.recursion import Branch


@final
@frozen
class Empty:
    """The tree with no keys. It is false, as an empty set is."""

    def __bool__(self) -> Literal[False]:
        return False

    def __len__(self) -> int:
        return 0

    def __contains__(self, key: Any) -> bool:
        check_key(key)
        return False

    def __iter__(self) -> Iterator[Never]:
        return iter(())

    __reversed__ = __iter__


EMPTY = Empty()


class _Draft(Branch):
    """A node that can still be written to. `_size` is no field: the subtrees determine it."""

    __slots__ = ("__weakref__", "_size", "key", "left", "right")
    _size: int


@final
@frozen(eq=False, repr=False)
class Node(_Draft, Generic[K]):
    """A key, a tree of smaller keys and a tree of larger keys.

    Two trees are equal when they have the same keys in the same shape. Whoever writes nodes by
    hand keeps the keys in order. A tree has the `len`, ``in`` and iteration of a sorted set.

    >>> Node(2, Node(1))
    Node(2, Node(1, Empty(), Empty()), Empty())
    >>> len(_), 1 in _, list(_)
    (2, True, [1, 2])
    """

    key: K
    left: "Tree[K]" = field(default=EMPTY)
    right: "Tree[K]" = field(default=EMPTY)

    def __attrs_post_init__(self) -> None:
        check_key(self.key)
        check_tree(self.left)
        check_tree(self.right)

    def __bool__(self) -> Literal[True]:
        return True

    def __len__(self) -> int:
        """Count each node once for all the versions that share it, and none before it is asked."""
        uncounted = [] if hasattr(self, "_size") else [self]
        for node in uncounted:
            uncounted += (t for t in (node.left, node.right) if t and not hasattr(t, "_size"))
        for node in reversed(uncounted):
            size = 1 + getattr(node.left, "_size", 0) + getattr(node.right, "_size", 0)
            object.__setattr__(node, "_size", size)
        return self._size

    def __contains__(self, key: Any) -> bool:
        return bool(find(self, key)[1])

    def __iter__(self) -> Iterator[K]:
        return keys_from([], self)

    def __reversed__(self) -> Iterator[K]:
        return keys_from([], self, upwards=False)


Tree: TypeAlias = Empty | Node[K]


def join(key: K, left: Tree[K], right: Tree[K]) -> Node[K]:
    """Return ``Node(key, left, right)`` without its checks, which are most of an update's time."""
    node: Any = _Draft()
    node.key, node.left, node.right = key, left, right
    node.__class__ = Node  # which freezes it
    return node  # type: ignore[no-any-return]


def check_tree(tree: object) -> None:
    """Refuse what is not a search tree."""
    if not isinstance(tree, (Node, Empty)):
        raise KindError(
            f"expected a search tree, which is Empty() or a Node, not {type(tree).__name__}."
        )


def find(tree: Tree[K], key: K) -> tuple[list[Node[K]], Tree[K]]:
    """Return the nodes above `key`'s place, from the root down, and the subtree in that place."""
    check_tree(tree)
    check_key(key)
    above = []
    while type(tree) is Node:
        here = tree.key
        try:
            if key < here:
                above.append(tree)
                tree = tree.left
                continue
            if here < key:
                above.append(tree)
                tree = tree.right
                continue
            if key == here:
                break
        except COMPARISON_ERRORS as error:
            raise unordered(key, here) from error
        raise unordered(key, here)
    return above, tree


def keys_from(waiting: list[Node[K]], tree: Tree[K], *, upwards: bool = True) -> Iterator[K]:
    """Yield a tree's keys in order, then pop each `waiting` node for its key and its far side."""
    while True:
        while type(tree) is Node:
            waiting.append(tree)
            tree = tree.left if upwards else tree.right
        if not waiting:
            return
        node = waiting.pop()
        yield node.key
        tree = node.right if upwards else node.left
