"""Visiting every node of a tree, at any depth."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar, overload

from puretree.core.errors import KindError
from puretree.core.questions import AtMost, OneOf, Question
from puretree.core.summary import Task
from puretree.core.tree import Leaf, Split, Tree, as_tree
from puretree.core.values import KINDS, Feature, Kind, Label, in_order

T = TypeVar("T")


def top_down(tree: Tree) -> Iterator[Tree]:
    """Yield every node in preorder: a split, then its yes side, then its no side."""
    pending = [as_tree(tree)]
    while pending:
        node = pending.pop()
        yield node
        if isinstance(node, Split):
            pending += node.no, node.yes


def bottom_up(tree: Tree) -> Iterator[Tree]:
    """Yield every node in postorder: a split's yes side, then its no side, then the split."""
    backwards = []
    pending = [as_tree(tree)]
    while pending:
        node = pending.pop()
        backwards.append(node)
        if isinstance(node, Split):
            pending += node.yes, node.no
    return reversed(backwards)


# Left to itself, a type checker takes T for Leaf in a fold from tree to tree.
@overload
def fold(
    tree: Tree, leaf: Callable[[Leaf], Tree], split: Callable[[Split, Tree, Tree], Tree]
) -> Tree: ...
@overload
def fold(tree: Tree, leaf: Callable[[Leaf], T], split: Callable[[Split, T, T], T]) -> T: ...
def fold(tree: Tree, leaf: Callable[[Leaf], Any], split: Callable[[Split, Any, Any], Any]) -> Any:
    """Reduce a tree from the bottom: ``leaf(node)``, and ``split(node, yes_result, no_result)``.

    Cost: O(nodes).

    >>> tree = Split(AtMost("age", 17), Leaf("child"), Leaf("adult"))
    >>> fold(tree, lambda leaf: leaf.label, lambda split, yes, no: f"{yes} or {no}")
    'child or adult'
    """
    results: list[Any] = []
    for node in bottom_up(tree):
        if isinstance(node, Split):
            no = results.pop()
            results[-1] = split(node, results[-1], no)
        else:
            results.append(leaf(node))
    return results[0]


def depth(tree: Tree) -> int:
    """Return the most questions on any path: a lone leaf has depth 0. Cost: O(nodes)."""
    return fold(tree, lambda _: 0, lambda _, yes, no: 1 + max(yes, no))


def size(tree: Tree) -> int:
    """Return the number of nodes, splits and leaves together. Cost: O(nodes)."""
    return sum(1 for _ in top_down(tree))


def leaves(tree: Tree) -> tuple[Leaf, ...]:
    """Return the leaves in order, each yes side before its no side. Cost: O(nodes)."""
    return tuple(node for node in top_down(tree) if isinstance(node, Leaf))


def questions(*trees: Tree) -> Iterator[Question]:
    """Yield the question of every split, in preorder."""
    return (node.question for tree in trees for node in top_down(tree) if isinstance(node, Split))


def leaves_on_yes_side(tree: Tree) -> dict[int, int]:
    """Return how many leaves each split has on its yes side, by its `id`. Cost: O(nodes)."""
    found = {}

    def count(split: Split, yes: int, no: int) -> int:
        found[id(split)] = yes
        return yes + no

    fold(tree, lambda _: 1, count)
    return found


def task_of(tree: Tree) -> Task:
    """Return "regression" if any leaf knows the moments of a numeric label. Cost: O(nodes)."""
    numeric = any(leaf.moments for leaf in leaves(tree))
    return "regression" if numeric else "classification"


def labels(tree: Tree) -> list[Label]:
    """Return, sorted, every label that the tree predicts or has counted. Cost: O(nodes)."""
    found: set[Label] = set()
    for leaf in leaves(tree):
        found.add(leaf.label)
        found.update(leaf.counts)
    return in_order(found)


def kinds(*trees: Tree) -> dict[Feature, Kind | None]:
    """Return the features asked about, in preorder, with their kinds. Cost: O(nodes).

    The kind is None for a feature that is only asked whether it is missing, and "text" for any
    levels but booleans. A feature asked about in two kinds is an error.
    """
    found: dict[Feature, Kind | None] = {}
    forms: dict[Feature, tuple[type, Kind]] = {}
    for question in questions(*trees):
        feature = question.feature
        kind: Kind
        held: Kind
        if isinstance(question, AtMost):
            kind = held = KINDS[type(question.threshold)]
        elif isinstance(question, OneOf):
            held = KINDS[type(next(iter(question.values)))]
            kind = "boolean" if held == "boolean" else "text"
        else:
            found.setdefault(feature, None)
            continue
        form = type(question), held
        if forms.setdefault(feature, form) != form:
            ways = " and ".join(f"{ask.__name__} on {of}" for ask, of in (forms[feature], form))
            raise KindError(f"a feature has one kind, but {feature!r} is asked with {ways}.")
        found[feature] = kind
    return found
