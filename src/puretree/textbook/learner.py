"""Growing a tree as a textbook does: list every question, score each, ask the best and recurse."""

from collections.abc import Iterable
from fractions import Fraction

from puretree.core.class_weights import ClassWeight
from puretree.core.criteria import TIE, Criterion, gain, gains_more, impurity
from puretree.core.questions import Question
from puretree.core.recursion import Recursion, run
from puretree.core.stopping import Limits, as_limits
from puretree.core.tree import Split, Tree, leaf_of
from puretree.data.example import Example
from puretree.textbook.candidates import candidates
from puretree.textbook.posing import posed
from puretree.textbook.rows import Order, Problem, Rows, part, weight


def grown(rows: Rows, problem: Problem, limits: Limits, depth: int) -> Recursion[Tree]:
    """Return the tree for some rows. ``(yield grown(...))`` is a call that can't overflow."""
    stop = is_pure(rows) or depth == limits.max_depth or weight(rows) < limits.min_split
    question = None if stop else best(rows, problem, limits)
    if question is None:
        return leaf_of(problem.summary(rows))
    yes, no = part(rows, question)
    if limits.min_gain is not None:
        sides = problem.summary(yes), problem.summary(no)
        if not gains_more(problem.criterion, sides, limits.min_gain):
            return leaf_of(problem.summary(rows))
    return Split(
        question,
        (yield grown(yes, problem, limits, depth + 1)),
        (yield grown(no, problem, limits, depth + 1)),
    )


def is_pure(rows: Rows) -> bool:
    """Return whether all the rows have one label."""
    return len({row.label for row in rows}) == 1


def best(rows: Rows, problem: Problem, limits: Limits) -> Question | None:
    """Return the first question of the highest gain, or None if no question parts the rows."""
    gains = scored(rows, problem, limits)
    bar = max(gains.values(), default=0) - TIE * impurity(problem.criterion, problem.summary(rows))
    return next((question for question in gains if gains[question] >= bar), None)


def scored(rows: Rows, problem: Problem, limits: Limits) -> dict[Question, float | Fraction]:
    """Return the gain of each question that leaves enough rows on both sides."""
    return {
        question: gain(problem.criterion, [problem.summary(side) for side in sides])
        for question in candidates(rows, problem)
        if all(sides := part(rows, question)) and min(map(weight, sides)) >= limits.min_leaf
    }


def grow(
    examples: Iterable[Example],
    *,
    max_depth: int | None = None,
    min_split: int = 2,
    min_leaf: int = 1,
    min_gain: float | None = None,
    criterion: Criterion = "entropy",
    class_weight: ClassWeight = None,
    order: Order | None = None,
) -> Tree:
    """Return the tree that `puretree.grow` does, the slow and obvious way.

    `order` lists the levels of ordered columns from the lowest up. A `Dataset` knows its own.

    Law: ``textbook.grow(rows, **options) == puretree.grow(rows, **options)``, ties included.
    Cost: O(columns * rows**2 * depth), and more for text with many levels.

    >>> grow((Example({"age": 4}, "child"), Example({"age": 40}, "adult"))).question
    AtMost(feature='age', threshold=22, missing=False)
    """
    limits = as_limits(max_depth, min_split, min_leaf, min_gain)
    rows, problem = posed(examples, criterion, class_weight, order)
    return run(grown(rows, problem, limits.for_rows_of(Fraction(weight(rows), len(rows))), 0))
