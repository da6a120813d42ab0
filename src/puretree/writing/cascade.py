"""A tree as ``if ... else if ... else``, nested as little as it can be."""

from typing import NamedTuple

from puretree.core.questions import Question
from puretree.core.tree import Split, Tree
from puretree.core.values import Label
from puretree.core.walk import fold


class Cascade(NamedTuple):
    """Tests to try from the last to the first, and the label for a row that passes none.

    A test is a question, the answer that passes, and what comes next. `nesting` is at most
    log2(leaves) whatever the tree's depth, so plain recursion over a cascade is safe.
    """

    tests: list[tuple[Question, bool, "Cascade"]]
    otherwise: Label
    nesting: int


def cascade(tree: Tree) -> Cascade:
    """Nest the simpler side of each question, and let the other side follow on. Cost: O(nodes)."""

    def join(split: Split, yes: Cascade, no: Cascade) -> Cascade:
        side = yes.nesting <= no.nesting
        inner, outer = (yes, no) if side else (no, yes)
        outer.tests.append((split.question, side, inner))
        return Cascade(outer.tests, outer.otherwise, max(outer.nesting, inner.nesting + 1))

    return fold(tree, lambda leaf: Cascade([], leaf.label, 0), join)
