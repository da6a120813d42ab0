"""Claims about every possible row, each proved or refuted with a counterexample."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise
from typing import Any, Generic, TypeAlias, TypeVar, final

from attrs import field, frozen

from puretree.core.errors import KindError, NoCountsError, Option
from puretree.core.frozen_map import FrozenMap
from puretree.core.predict import leaf_for
from puretree.core.questions import AtMost, OneOf, Question
from puretree.core.tree import Leaf, Split, Tree
from puretree.core.values import Cell, Feature, Label, as_feature
from puretree.core.walk import fold, kinds, leaves
from puretree.core.words import spell_cell, spell_name
from puretree.data.schema import Schema
from puretree.reason.aim import (
    Labels,
    Score,
    as_aim,
    as_labels,
    either,
    predicts_numbers,
    share,
    with_share,
)
from puretree.reason.cursor import RegionCursor
from puretree.reason.explain import facts_of
from puretree.reason.overlay import overlay
from puretree.reason.region import Region, describe
from puretree.reason.scope import Scope, scope
from puretree.reason.simplify import given
from puretree.reason.slips import never_asked

T = TypeVar("T")
Cells: TypeAlias = Mapping[Feature, Cell]


@final
@frozen
class Verdict(Generic[T]):
    """True if a claim holds. If it is false, its `counterexample` shows why."""

    counterexample: T | None
    _words: str = field(eq=False, repr=False)

    def __bool__(self) -> bool:
        return self.counterexample is None

    def __str__(self) -> str:
        return self._words


def always(
    tree: Tree,
    label: Labels = None,
    *,
    at_least: float | None = None,
    at_most: float | None = None,
    where: Region | None = None,
    schema: Schema | None = None,
) -> Verdict[Cells]:
    """Prove that every row in `where` gets `label`, or one of a set of them; or refute it.

    `at_least` and `at_most` bound the predicted number instead, or with `label` its probability.
    Missing cells and unseen levels count. With `schema`, a column of whole numbers stays whole.

    Law: the verdict is true exactly if no row is a counterexample.
    Cost: O(nodes log nodes).

    >>> from puretree.reason.feature import feature
    >>> tree = Split(AtMost("age", 16), Leaf("refuse"), Leaf("lend"))
    >>> always(tree, "refuse", where=feature("age") < 18)
    Verdict(counterexample={'age': 17})
    """
    aim = as_aim(tree, schema, label, at_least, at_most)
    rows = scope(tree, where, schema, also=list(kinds(tree)))

    def failures(rows: Scope) -> Iterator[Cells]:
        cursor = rows.cursor()
        for node in _reached(tree, cursor):
            if isinstance(node, Leaf) and not aim.met(node):
                yield FrozenMap(rows.row(cursor))

    claim = f"the tree always predicts {aim}{_within(where, rows)}"
    if (row := _first(failures, rows)) is None:
        return Verdict(None, f"It is true that {claim}.")
    found = f"It predicts {aim.outcome(leaf_for(tree, row))}{_when(row)}"
    return Verdict(row, f"It is false that {claim}.\n{found}.")


def monotonic(
    tree: Tree,
    feature: Feature,
    *,
    label: Labels = None,
    increasing: bool = True,
    probability: bool | None = None,
    where: Region | None = None,
    schema: Schema | None = None,
) -> Verdict[tuple[Cells, Cells]]:
    """Prove that the prediction never falls as `feature` rises and all else stays; or refute it.

    The prediction is the tree's number, or the probability of `label`. With ``probability=False``,
    or in a tree without counts, it is only whether a row gets that label. With ``increasing=False``
    it must never rise. Both rows lie in `where`. An ordered column takes its order from `schema`.

    Law: the verdict is true exactly if no pair of rows is a counterexample.
    Cost: at worst that of a `diff` of the two sides of each split on `feature`.

    >>> tree = Split(AtMost("income", 20), Leaf("lend"), Leaf("refuse"))
    >>> monotonic(tree, "income", label="lend").counterexample
    ({'income': 20}, {'income': 21})
    """
    name, asked = as_feature(feature), kinds(tree)
    if schema is None and name not in asked:
        raise never_asked(name, asked)
    labels = as_labels(tree, schema, label, ("Leave ", Option("label"), " out."))
    probability = bool(labels) and _by_probability(tree, probability)
    score = _score(tree, labels, probability)
    rows = scope(tree, where, schema, also=[*asked, name])
    if rows.domains[name].kind == "text" and rows.domains[name].levels:
        remedy = "If they have one, pass a ", Option("schema"), " in which the column is ordered."
        raise KindError(f"the levels of {name!r} have no order to rise in.", remedy)

    def falls(rows: Scope) -> Iterator[tuple[Cells, Cells]]:
        return _falls(tree, name, score if increasing else lambda leaf: -score(leaf), rows)

    never = _never(labels, probability, increasing)
    claim = f"{never} as {spell_name(name)} rises{_within(where, rows)}"
    if (pair := _first(falls, rows)) is None:
        return Verdict(None, f"It is true that {claim}.")
    low, high = (with_share(leaf_for(tree, row), labels if probability else ()) for row in pair)
    found = f"It predicts {low}{_when(pair[0])}, but {high} once"
    raised = f"{spell_name(name)} is {spell_cell(pair[1][name])}"
    return Verdict(pair, f"It is false that {claim}.\n{found} {raised}.")


def _by_probability(tree: Tree, wanted: bool | None) -> bool:
    wanted = any(leaf.counts for leaf in leaves(tree)) if wanted is None else wanted
    if wanted and not tree.counts:
        raise NoCountsError(
            "probabilities need the training counts of every leaf, and the tree lacks some.",
            ("Pass ", Option("probability", False), " to prove it of the label alone."),
        )
    return wanted


def _score(tree: Tree, labels: tuple[Label, ...], probability: bool) -> Score:
    """Return the number that must not fall."""
    if probability:
        return lambda leaf: share(leaf, labels)
    if labels:
        return lambda leaf: int(leaf.label in labels)
    if not predicts_numbers(tree):
        remedy = "Name the one that must not get less likely with ", Option("label"), "."
        raise KindError("this tree predicts classes, which have no order.", remedy)
    return lambda leaf: leaf.label


def _never(labels: tuple[Label, ...], probability: bool, increasing: bool) -> str:
    if labels and not probability:
        return f"no row {'loses' if increasing else 'gains'} the label {either(labels)}"
    subject = f"the probability of {either(labels)}" if labels else "the prediction"
    return f"{subject} never {'falls' if increasing else 'rises'}"


def _first(search: Callable[[Scope], Iterator[T]], rows: Scope) -> T | None:
    """Return a counterexample if there is one: if possible, with no missing or unseen cell."""
    found = None if rows.empty else next(search(rows), None)
    return None if found is None else next(search(rows.usual()), found)


def _within(where: Region | None, rows: Scope) -> str:
    return "" if where is None else f" for {describe(where, rows.domains)}"


def _when(row: Cells) -> str:
    return f" when {facts_of(row)}" if row else ""


def _reached(tree: Tree, cursor: RegionCursor) -> Iterator[Tree]:
    """Yield, in preorder, each node that one of the cursor's rows reaches; meanwhile, be there."""
    pending = [iter([(True, tree)])]
    while pending:
        if (way := next(pending[-1], None)) is None:
            pending.pop()
            continue
        yield (node := way[1])
        if isinstance(node, Split):
            pending.append(cursor.ways(node))


def _falls(
    tree: Tree, feature: Feature, score: Score, rows: Scope
) -> Iterator[tuple[Cells, Cells]]:
    """Yield pairs of rows, one step apart in `feature`, of which the higher scores less.

    A score that falls at all falls at some one step. The two rows of that step take one path down
    to the split that parts them, so it is enough to compare the two sides of each such split.
    """
    cursor, domain = rows.cursor(), rows.domains[feature]
    values = [value for value in rows.values(feature) if not domain.unseen(value)]
    for node in _reached(tree, cursor):
        if isinstance(node, Leaf) or node.question.feature != feature:
            continue
        for step in _parted(node.question, values):
            if all(value in cursor.condition(feature) for value in step):
                low, high = (given(node, {feature: value}) for value in step)
                for _ in overlay(low, high, cursor, skip=_cannot_fall(low, high, score)):
                    row = rows.row(cursor)
                    yield FrozenMap(row | {feature: step[0]}), FrozenMap(row | {feature: step[1]})


def _parted(question: Question, values: list[Any]) -> list[tuple[Any, Any]]:
    """Return the pairs of neighbouring values that answer a question differently."""
    if isinstance(question, AtMost):
        cut = bisect_right(values, question.threshold)
        return list(pairwise(values[max(cut - 1, 0) : cut + 1]))
    levels = question.values if isinstance(question, OneOf) else ()
    return [(low, high) for low, high in pairwise(values) if (low in levels) != (high in levels)]


def _cannot_fall(low: Tree, high: Tree, score: Score) -> Callable[[Tree, Tree], bool]:
    """Return the test that no leaf of one subtree scores more than any leaf of the other."""
    most, least = _extremes(low, score, max), _extremes(high, score, min)
    return lambda left, right: most[id(left)] <= least[id(right)]


def _extremes(tree: Tree, score: Score, pick: Callable[[Any, Any], Any]) -> dict[int, Any]:
    found: dict[int, Any] = {}
    fold(
        tree,
        lambda leaf: found.setdefault(id(leaf), score(leaf)),
        lambda split, yes, no: found.setdefault(id(split), pick(yes, no)),
    )
    return found
