"""Smaller trees that give the same answers."""

from collections.abc import Mapping
from typing import Any

from puretree.core.counts import NO_COUNTS, add
from puretree.core.predict import Row, cells_of
from puretree.core.questions import answer
from puretree.core.recursion import Recursion, run
from puretree.core.tree import Leaf, Tree, as_tree, rejoin
from puretree.core.values import Feature
from puretree.core.walk import kinds
from puretree.reason.cursor import RegionCursor


def simplify(tree: Tree) -> Tree:
    """Return `tree` with agreeing leaves merged, and no question that its path has answered.

    A merged leaf has the sum of the counts. Unchanged subtrees are shared with `tree`.

    Law: every prediction stays, and ``simplify(simplify(tree)) == simplify(tree)``.
    Cost: O(nodes).

    >>> from puretree import AtMost, Split
    >>> simplify(Split(AtMost("x", 0.5), Leaf("a", {"a": 3}), Leaf("a", {"a": 2, "b": 1})))
    Leaf('a', {'a': 5, 'b': 1})
    """
    kinds(tree)  # refuses a feature that is asked about in two ways
    cursor = RegionCursor()

    def simplified(node: Tree) -> Recursion[Tree]:
        if isinstance(node, Leaf):
            return node
        sides = []
        for _, subtree in cursor.ways(node):
            sides.append((yield simplified(subtree)))
        if len(sides) == 1:
            return sides[0]
        yes, no = sides
        if isinstance(yes, Leaf) and isinstance(no, Leaf) and yes.label == no.label:
            counts = add(yes.counts, no.counts) if yes.counts and no.counts else NO_COUNTS
            return Leaf(yes.label, counts, weights=yes.weights or no.weights)
        return rejoin(node, yes, no)

    return run(simplified(tree))


def restrict(tree: Tree, known: Row) -> Tree:
    """Return the tree that remains when some cells are `known`: it asks only about the others.

    None is a cell that is known to be missing. The remaining leaves are those of `tree`, counts
    and all, and unchanged subtrees are shared; `simplify` merges the leaves that now agree.

    Law: a row that has the known cells reaches the same leaf in both trees.
    Cost: O(nodes kept + questions answered).

    >>> from puretree import AtMost, Split
    >>> restrict(Split(AtMost("age", 17), Leaf("child"), Leaf("adult")), {"age": 30})
    Leaf('adult')
    """
    cells = by_feature(known)

    def restricted(node: Tree) -> Recursion[Tree]:
        if isinstance(node, Leaf):
            return node
        question = node.question
        if question.feature in cells:
            side = node.yes if answer(question, cells[question.feature]) else node.no
            return (yield restricted(side))
        return rejoin(node, (yield restricted(node.yes)), (yield restricted(node.no)))

    return run(restricted(as_tree(tree)))


def by_feature(row: Row) -> Mapping[Feature, Any]:
    """Return a row of any form as a mapping."""
    cells = cells_of(row)
    return cells if isinstance(cells, Mapping) else dict(enumerate(cells))
