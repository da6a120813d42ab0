"""What an export answers, as ``if ... else if ... else``, nested as little as it can be."""

from itertools import count
from typing import Any, NamedTuple

from puretree.core.errors import Option, PureTreeError
from puretree.core.positive import positive_label
from puretree.core.questions import Question
from puretree.core.tree import Leaf, Split, Tree, counts_of, odds, rejoin
from puretree.core.values import Label
from puretree.core.walk import fold, labels


def answering(tree: Tree, probability: Any = None, leaf: bool = False) -> Tree:
    """Return the tree whose labels are what an export gives, with no question that changes nothing.

    That is the label, or else one label's probability, or the leaf's number from 1. Cost: O(nodes).
    """
    labels(tree)  # refuses labels of two kinds
    if probability is not None:
        if leaf:
            raise PureTreeError(
                ("give ", Option("probability"), " or ", Option("leaf", True), ", not both.")
            )
        counts_of(tree)
        probability = positive_label(tree, probability)
    numbers = count(1)

    def answer(node: Leaf) -> Tree:
        if probability is not None:
            return Leaf(float(odds(node)[probability] / odds(node).total))
        return Leaf(next(numbers)) if leaf else node

    def join(split: Split, yes: Tree, no: Tree) -> Tree:
        agree = isinstance(yes, Leaf) and isinstance(no, Leaf) and yes.label == no.label
        return yes if agree else rejoin(split, yes, no)

    return fold(tree, answer, join)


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
