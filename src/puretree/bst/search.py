"""Finding, inserting and deleting a key. An update copies one path and shares all the rest."""

from typing import TypeAlias, cast

from puretree.bst.keys import COMPARISON_ERRORS, K, check_key, unordered
from puretree.bst.tree import EMPTY, Node, Tree, check_tree, join

Path: TypeAlias = list[tuple[Node[K], bool]]
"""The nodes above a place in a tree, from the root down, each with whether the way turns left."""


def contains(tree: Tree[K], key: K) -> bool:
    """Return whether `key` is in the tree.

    Cost: O(height).

    >>> contains(Node(2, Node(1)), 1)
    True
    """
    return isinstance(_find(tree, key)[1], Node)


def insert(tree: Tree[K], key: K) -> Node[K]:
    """Return the tree with `key` as a new leaf; the very same tree if it has the key.

    Law: for an absent key, ``delete(insert(tree, key), key) == tree``.
    Cost: O(height), and at most height + 1 new nodes.

    >>> insert(Node(2), 1) == Node(2, Node(1))
    True
    """
    path, found = _find(tree, key)
    if isinstance(found, Node):
        return cast("Node[K]", tree)
    return cast("Node[K]", _graft(path, join(key, EMPTY, EMPTY)))


def delete(tree: Tree[K], key: K) -> Tree[K]:
    """Return the tree without `key`; the very same tree if it lacks the key.

    A node with two children is replaced by its inorder successor.

    Cost: O(height), and fewer than height new nodes.

    >>> delete(Node(2, Node(1), Node(3)), 2) == Node(3, Node(1))
    True
    """
    path, found = _find(tree, key)
    return _graft(path, _without_root(found)) if isinstance(found, Node) else tree


def _without_root(node: Node[K]) -> Tree[K]:
    if not isinstance(node.left, Node):
        return node.right
    if not isinstance(node.right, Node):
        return node.left
    path: Path[K] = []
    successor = node.right
    while isinstance(successor.left, Node):
        path.append((successor, True))
        successor = successor.left
    return join(successor.key, node.left, _graft(path, successor.right))


def _find(tree: Tree[K], key: K) -> tuple[Path[K], Tree[K]]:
    """Return the way to `key`, and what is there: its node, or the empty tree it would replace."""
    check_tree(tree)
    check_key(key)
    path: Path[K] = []
    while isinstance(tree, Node):
        here = tree.key
        try:
            if key < here:
                path.append((tree, True))
                tree = tree.left
                continue
            if here < key:
                path.append((tree, False))
                tree = tree.right
                continue
            if key == here:
                break
        except COMPARISON_ERRORS as error:
            raise unordered(key, here) from error
        raise unordered(key, here)
    return path, tree


def _graft(path: Path[K], tree: Tree[K]) -> Tree[K]:
    """Return a copy of `path` that leads to `tree`."""
    for above, left in reversed(path):
        tree = join(above.key, tree, above.right) if left else join(above.key, above.left, tree)
    return tree
