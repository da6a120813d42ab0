"""Claims about every possible row, each proved or refuted with a counterexample."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Generic, TypeVar, final

from attrs import field, frozen

from puretree.core.errors import KindError, NoCountsError, Option
from puretree.core.predict import leaf_for
from puretree.core.tree import Leaf, Tree
from puretree.core.values import Feature, Label, as_feature
from puretree.core.walk import kinds, leaves
from puretree.core.words import spell_name
from puretree.data.schema import Schema
from puretree.reason.aim import (
    Labels,
    as_aim,
    either,
    known_labels,
    predicts_numbers,
    share,
    with_share,
)
from puretree.reason.domain import label_unit
from puretree.reason.falls import Merit, falls
from puretree.reason.region import Region, spell_region
from puretree.reason.rows import spell_cells, units_of
from puretree.reason.scope import Scope, Witness, scope
from puretree.reason.slips import never_asked

T = TypeVar("T")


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
) -> Verdict[Witness]:
    """Prove that every row in `where` gets `label`, or one of a set of them; or refute it.

    `at_least` and `at_most` bound the predicted number instead, or with `label` its probability.
    Missing cells and unseen levels count. With `schema`, a column of whole numbers stays whole.

    Law: the verdict is true exactly if no row is a counterexample.
    Cost: O(nodes log nodes).

    >>> from puretree import AtMost, Split, feature
    >>> tree = Split(AtMost("age", 16), Leaf("refuse"), Leaf("lend"))
    >>> always(tree, "refuse", where=feature("age") < 18)
    Verdict(counterexample={'age': 17})
    """
    aim = as_aim(tree, schema, label, at_least, at_most)
    rows = scope(tree, where, schema, also=list(kinds(tree)))

    def failures(rows: Scope) -> Iterator[Witness]:
        cursor = rows.cursor()
        for node in cursor.reached(tree):
            if isinstance(node, Leaf) and not aim.met(node):
                yield rows.row(cursor)

    claim = aim.claim + _within(where, rows)
    if (row := _first(failures, rows)) is None:
        return Verdict(None, f"It is true that {claim}.")
    found = f"It predicts {aim.outcome(leaf_for(tree, row))}{_when(row, schema)}"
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
) -> Verdict[tuple[Witness, Witness]]:
    """Prove that the prediction never falls as `feature` rises and all else stays; or refute it.

    The prediction is the tree's number, or the probability of `label`. With ``probability=False``,
    or in a tree without counts, it is only whether a row gets that label. With ``increasing=False``
    it must never rise. Both rows lie in `where`. An ordered column takes its order from `schema`.

    Law: the verdict is true exactly if no pair of rows is a counterexample.
    Cost: at worst that of a `diff` of the two sides of each split on `feature`.

    >>> from puretree import AtMost, Split
    >>> tree = Split(AtMost("income", 20), Leaf("lend"), Leaf("refuse"))
    >>> monotonic(tree, "income", label="lend").counterexample
    ({'income': 20}, {'income': 21})
    """
    name, asked = as_feature(feature), kinds(tree)
    if schema is None and name not in asked:
        raise never_asked(name, asked)
    labels = known_labels(tree, schema, label, ("Leave ", Option("label"), " out."))
    probability = bool(labels) and _by_probability(tree, probability)
    merit = _merit(tree, labels, probability)
    rows = scope(tree, where, schema, also=[*asked, name])
    if rows.domains[name].kind == "text" and rows.domains[name].levels:
        remedy = "If they have one, pass a ", Option("schema"), " in which the column is ordered."
        raise KindError(f"the levels of {name!r} have no order to rise in.", remedy)

    search = partial(falls, tree, name, merit if increasing else lambda leaf: -merit(leaf))
    never = _never(labels, probability, increasing)
    claim = f"{never} as {spell_name(name)} rises{_within(where, rows)}"
    if (pair := _first(search, rows)) is None:
        return Verdict(None, f"It is true that {claim}.")
    shown, unit = labels if probability else (), label_unit(schema)
    low, high = (with_share(leaf_for(tree, row), shown, unit) for row in pair)
    found = f"It predicts {low}{_when(pair[0], schema)}, but {high} once"
    raised = spell_cells({name: pair[1][name]}, units_of(schema))
    return Verdict(pair, f"It is false that {claim}.\n{found} {raised}.")


def _by_probability(tree: Tree, wanted: bool | None) -> bool:
    wanted = any(leaf.counts for leaf in leaves(tree)) if wanted is None else wanted
    if wanted and not tree.counts:
        raise NoCountsError(
            "probabilities need the training counts of every leaf, and the tree lacks some.",
            ("Pass ", Option("probability", False), " to prove it of the label alone."),
        )
    return wanted


def _merit(tree: Tree, labels: tuple[Label, ...], probability: bool) -> Merit:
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
    return "" if where is None else f" for {spell_region(where, rows.domains)}"


def _when(row: Witness, schema: Schema | None) -> str:
    return f" when {spell_cells(row, units_of(schema))}" if row else ""
