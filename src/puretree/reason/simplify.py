"""Smaller trees that give the same answers."""

from collections.abc import Callable, Mapping
from typing import Any

from puretree.core.predict import Row
from puretree.core.questions import answer
from puretree.core.recursion import Recursion, run
from puretree.core.tree import Leaf, Split, Tree, as_tree, rejoin
from puretree.core.values import Feature
from puretree.core.walk import kinds, questions
from puretree.data.schema import Schema
from puretree.reason.cursor import RegionCursor
from puretree.reason.region import Region
from puretree.reason.rows import by_feature
from puretree.reason.scope import scope
from puretree.reason.slips import check_features


def simplify(tree: Tree) -> Tree:
    """Return `tree` with agreeing leaves merged, and no question that its path has answered.

    A merged leaf has the rows of both. Unchanged subtrees are shared with `tree`.

    Law: every prediction stays, and ``simplify(simplify(tree)) == simplify(tree)``.
    Cost: O(nodes).

    >>> from puretree import AtMost, Split
    >>> simplify(Split(AtMost("x", 0.5), Leaf("a", {"a": 3}), Leaf("a", {"a": 2, "b": 1})))
    Leaf('a', {'a': 5, 'b': 1})
    """
    kinds(tree)  # refuses a feature that is asked about in two ways
    return _reachable(tree, RegionCursor(), _merged)


def _merged(split: Split, yes: Tree, no: Tree) -> Tree:
    joined = rejoin(split, yes, no)
    if isinstance(yes, Leaf) and isinstance(no, Leaf) and yes.label == no.label:
        return Leaf(
            yes.label,
            joined.counts,
            weights=joined.weights,
            moments=joined.moments,
            empty=joined.empty,
        )
    return joined


def _reachable(tree: Tree, cursor: RegionCursor, join: Callable[[Split, Tree, Tree], Tree]) -> Tree:
    """Return the tree without the branches that none of the cursor's rows take."""

    def kept(node: Tree) -> Recursion[Tree]:
        if isinstance(node, Leaf):
            return node
        sides = []
        for _, subtree in cursor.ways(node):
            sides.append((yield kept(subtree)))
        return sides[0] if len(sides) == 1 else join(node, *sides)

    return run(kept(tree))


def restrict(tree: Tree, known: Row | Region, *, schema: Schema | None = None) -> Tree:
    """Return the tree that remains when some cells are `known`, or the rows lie in a `Region`.

    None is a cell that is known to be missing. The remaining leaves are those of `tree`, counts
    and all, and unchanged subtrees are shared; `simplify` merges the leaves that now agree. With
    `schema`, every name must be one of its columns, and a region's whole columns stay whole.

    Law: a row that has the known cells, or is in the region, reaches the same leaf in both trees.
    Cost: O(depth) for a whole row, O(nodes) for some cells, and O(nodes log nodes) for a region.

    >>> from puretree import AtMost
    >>> restrict(Split(AtMost("age", 17), Leaf("child"), Leaf("adult")), {"age": 30})
    Leaf('adult')
    """
    if isinstance(known, Region):
        return _reachable(tree, scope(tree, known, schema).cursor(), rejoin)
    cells = by_feature(known)
    rest = answered(as_tree(tree), cells)
    # If no question is left, no slip can have kept one from being answered.
    asked = {q.feature: None for q in questions(tree)} if isinstance(rest, Split) else {}
    spare = (schema.label, schema.weight) if isinstance(schema, Schema) else ()  # in a whole row
    check_features({n: None for n in cells if isinstance(n, str) and n not in spare}, asked, schema)
    return rest


def answered(tree: Tree, cells: Mapping[Feature, Any]) -> Tree:
    """Return the tree with every question about these cells answered. Cost: O(nodes visited)."""

    def kept(node: Tree) -> Recursion[Tree]:
        if isinstance(node, Leaf):
            return node
        question = node.question
        if question.feature in cells:
            side = node.yes if answer(question, cells[question.feature]) else node.no
            return (yield kept(side))
        return rejoin(node, (yield kept(node.yes)), (yield kept(node.no)))

    return run(kept(tree))
