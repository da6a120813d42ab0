"""Finding, inserting and deleting a key. An update copies one path and shares all the rest."""

from typing import cast

from puretree.bst.keys import K
from puretree.bst.tree import EMPTY, Node, Tree, find, join


def contains(tree: Tree[K], key: K) -> bool:
    """Return whether `key` is in the tree.

    Cost: O(height).

    >>> contains(Node(2, Node(1)), 1)
    True
    """
    return isinstance(find(tree, key)[1], Node)


def insert(tree: Tree[K], key: K) -> Node[K]:
    """Return the tree with `key` as a new leaf; the very same tree if it has the key.

    Law: for an absent key, ``delete(insert(tree, key), key) == tree``.
    Cost: O(height), and at most height + 1 new nodes.

    >>> insert(Node(2), 1) == Node(2, Node(1))
    True
    """
    path, found = find(tree, key)
    if found:
        return cast("Node[K]", tree)
    return cast("Node[K]", _graft(path, key, join(key, EMPTY, EMPTY)))


def delete(tree: Tree[K], key: K, *, predecessor: bool = False) -> Tree[K]:
    """Return the tree without `key`; the very same tree if it lacks the key.

    A node with two children is replaced by its inorder successor, or by its `predecessor`.

    Cost: O(height), and fewer than height new nodes.

    >>> delete(Node(2, Node(1), Node(3)), 2) == Node(3, Node(1))
    True
    """
    path, found = find(tree, key)
    return _graft(path, key, _without_root(found, predecessor)) if found else tree


def _without_root(node: Node[K], predecessor: bool) -> Tree[K]:
    if not isinstance(node.left, Node):
        return node.right
    if not isinstance(node.right, Node):
        return node.left
    if predecessor:
        key, left = _without_end(node.left, least=False)
        return join(key, left, node.right)
    key, right = _without_end(node.right, least=True)
    return join(key, node.left, right)


def _without_end(node: Node[K], *, least: bool) -> tuple[K, Tree[K]]:
    """Return the least or the greatest key of a tree, and the tree without it."""
    path = []
    while isinstance(below := node.left if least else node.right, Node):
        path.append(node)
        node = below
    return node.key, _graft(path, node.key, node.right if least else node.left)


def _graft(path: list[Node[K]], key: K, tree: Tree[K]) -> Tree[K]:
    """Return a copy of the `path` to `key`, with `tree` in that key's place."""
    for above in reversed(path):
        here = above.key
        tree = join(here, tree, above.right) if key < here else join(here, above.left, tree)
    return tree
