"""Visiting every key of a search tree, at any depth."""

from puretree.bst.keys import K
from puretree.bst.tree import Node, Tree, check_tree, keys_from


def preorder(tree: Tree[K]) -> tuple[K, ...]:
    """Return each node's key before those of its left and right subtrees.

    Law: ``from_keys(preorder(tree)) == tree``.
    Cost: O(n).

    >>> preorder(Node(2, Node(1), Node(3)))
    (2, 1, 3)
    """
    return tuple(_top_down(tree, left_first=True))


def inorder(tree: Tree[K]) -> tuple[K, ...]:
    """Return the keys in increasing order.

    Cost: O(n).

    >>> inorder(Node(2, Node(1), Node(3)))
    (1, 2, 3)
    """
    check_tree(tree)
    return tuple(keys_from([], tree))


def postorder(tree: Tree[K]) -> tuple[K, ...]:
    """Return each node's key after those of its left and right subtrees.

    Cost: O(n).

    >>> postorder(Node(2, Node(1), Node(3)))
    (1, 3, 2)
    """
    return tuple(reversed(_top_down(tree, left_first=False)))


def height(tree: Tree[K]) -> int:
    """Return the number of nodes on the longest path down from the root: 0 for the empty tree.

    Cost: O(n).

    >>> height(Node(2, Node(1), Node(3)))
    2
    """
    check_tree(tree)
    levels = 0
    level = [tree]
    while nodes := [node for node in level if isinstance(node, Node)]:
        levels += 1
        level = [child for node in nodes for child in (node.left, node.right)]
    return levels


def _top_down(tree: Tree[K], *, left_first: bool) -> list[K]:
    check_tree(tree)
    keys = []
    pending = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, Node):
            keys.append(node.key)
            pending += (node.right, node.left) if left_first else (node.left, node.right)
    return keys
