"""Persistent binary search trees: every update returns a new tree, and the old one stays valid.

>>> old = from_keys([2, 1])
>>> new = insert(old, 3)
>>> inorder(old), inorder(new), new.left is old.left
((1, 2), (1, 2, 3), True)
"""

from puretree.bst.build import balance, from_keys
from puretree.bst.order import between, ceiling, floor, greatest, least
from puretree.bst.tree import Empty, Node, Tree
from puretree.bst.updates import contains, delete, insert
from puretree.bst.walk import height, inorder, postorder, preorder

__all__ = [
    "Empty",
    "Node",
    "Tree",
    "balance",
    "between",
    "ceiling",
    "contains",
    "delete",
    "floor",
    "from_keys",
    "greatest",
    "height",
    "inorder",
    "insert",
    "least",
    "postorder",
    "preorder",
]
