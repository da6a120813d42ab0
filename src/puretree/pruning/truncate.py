"""Cutting a tree at a depth."""

from puretree.core.limits import at_least
from puretree.core.recursion import Recursion, run
from puretree.core.tree import Leaf, Tree, as_tree, cut, rejoin


def truncate(tree: Tree, depth: int) -> Tree:
    """Return `tree` with at most `depth` questions on any path.

    Law: ``truncate(grow(rows), d) == grow(rows, max_depth=d)``.
    Cost: O(nodes kept) once the tree's counts are summed; reads no rows.

    >>> from puretree import AtMost, Split
    >>> tree = Split(AtMost("age", 9.5), Leaf("child", {"child": 1}), Leaf("adult", {"adult": 3}))
    >>> truncate(tree, 0)
    Leaf('adult', {'adult': 3, 'child': 1})
    """

    def kept(node: Tree, room: int) -> Recursion[Tree]:
        if isinstance(node, Leaf) or room == 0:
            return cut(node)
        return rejoin(node, (yield kept(node.yes, room - 1)), (yield kept(node.no, room - 1)))

    return run(kept(as_tree(tree), at_least(0, "depth", depth)))
