"""Forks: questions asked in a row, which part some rows into two branches or more.

A tree has only yes-or-no questions, so ID3's one branch for each level is a chain of them.
"""

from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from puretree.core.questions import IsMissing, OneOf, Question
from puretree.core.tree import Split, Tree
from puretree.core.values import Feature
from puretree.data.example import Example
from puretree.textbook.candidates import candidates
from puretree.textbook.rows import Problem, Rows, features, part, weight

Fork: TypeAlias = tuple[Question, ...]


def branches(rows: Rows, fork: Fork) -> list[Rows]:
    """Return the rows that first say yes to each question, and then those that never do."""
    found = []
    for question in fork:
        yes, rows = part(rows, question)
        found.append(yes)
    return [*found, rows]


def joined(fork: Fork, subtrees: Sequence[Tree]) -> Tree:
    """Return the tree that asks a fork's questions, with a subtree for each of its `branches`."""
    *others, tree = subtrees
    for question, yes in zip(reversed(fork), reversed(others), strict=True):
        tree = Split(question, yes, tree)
    return tree


def two_way(rows: Rows, problem: Problem) -> Iterator[Fork]:
    """Yield each question that `grow` would try."""
    return ((question,) for question in candidates(rows, problem))


def multiway(rows: Rows, problem: Problem) -> Iterator[Fork]:
    """Yield one fork for each column of levels, and each threshold of the other columns."""
    for feature in features(rows):
        alone = tuple(Example({feature: r.features[feature]}, r.label, r.weight) for r in rows)
        if has_levels(rows, feature, problem):
            yield _by_level(alone, feature)
        else:
            yield from two_way(alone, problem)


def has_levels(rows: Rows, feature: Feature, problem: Problem) -> bool:
    """Return whether a column holds text, booleans or ordered levels."""
    return feature in problem.order or any(type(r.features[feature]) in (str, bool) for r in rows)


def _by_level(rows: Rows, feature: Feature) -> Fork:
    """Ask for each level but the commonest, whose branch so takes any that these rows lack."""
    having: dict[Any, list[Example]] = {}
    for row in rows:
        having.setdefault(row.features[feature], []).append(row)
    *asked, _ = sorted(having, key=lambda level: (weight(tuple(having[level])), repr(level)))
    return tuple(IsMissing(feature) if v is None else OneOf(feature, {v}) for v in asked)
