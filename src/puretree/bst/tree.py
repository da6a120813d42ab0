"""The search tree: ``Tree = Empty | Node``."""

from typing import Generic, TypeAlias, final

from attrs import field, frozen

from puretree.bst.keys import K, check_key
from puretree.core.errors import KindError
from puretree.core.recursion import Branch


@final
@frozen
class Empty:
    """The tree with no keys."""


EMPTY = Empty()


@final
@frozen(eq=False, repr=False)
class Node(Branch, Generic[K]):
    """A key, a tree of smaller keys and a tree of larger keys.

    Two trees are equal when they have the same keys in the same shape. Whoever writes nodes by
    hand keeps the keys in order.

    >>> Node(2, Node(1))
    Node(2, Node(1, Empty(), Empty()), Empty())
    """

    key: K
    left: "Tree[K]" = field(default=EMPTY)
    right: "Tree[K]" = field(default=EMPTY)

    def __attrs_post_init__(self) -> None:
        check_key(self.key)
        check_tree(self.left)
        check_tree(self.right)


Tree: TypeAlias = Empty | Node[K]

_set_key, _set_left, _set_right = (vars(Node)[name].__set__ for name in ("key", "left", "right"))


def join(key: K, left: Tree[K], right: Tree[K]) -> Node[K]:
    """Return ``Node(key, left, right)`` without its checks, which are most of an update's time."""
    node: Node[K] = object.__new__(Node)
    _set_key(node, key)
    _set_left(node, left)
    _set_right(node, right)
    return node


def check_tree(tree: object) -> None:
    """Refuse what is not a search tree."""
    if not isinstance(tree, (Node, Empty)):
        raise KindError(
            f"expected a search tree, which is Empty() or a Node, not {type(tree).__name__}."
        )
