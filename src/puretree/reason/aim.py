"""What is wanted of a leaf: a label, or a probability or a number within bounds."""

from collections.abc import Collection, Iterable
from typing import Any, TypeAlias

from attrs import frozen

from puretree.core import walk
from puretree.core.errors import KindError, Option, PureTreeError
from puretree.core.hints import brief, hint
from puretree.core.outcome import spell_answer
from puretree.core.tree import Leaf, Tree, counts_of, odds
from puretree.core.values import Label, as_cell, as_value, in_order
from puretree.core.words import percent, spell, spell_cell
from puretree.data.schema import Schema
from puretree.reason.domain import as_schemas, label_unit

Labels: TypeAlias = Label | Iterable[Label] | None

BOUNDS = (Option("at_least"), " or ", Option("at_most"))


@frozen
class Aim:
    """One of the `labels`; or, given a bound, their probability or else the number within it."""

    labels: tuple[Label, ...]
    at_least: float | None = None
    at_most: float | None = None
    unit: str = ""  # of a predicted number

    @property
    def bounded(self) -> bool:
        return self.at_least is not None or self.at_most is not None

    def met(self, leaf: Leaf) -> bool:
        """Return whether a leaf gives what is wanted."""
        if not self.bounded:
            return leaf.label in self.labels
        score: Any = share(leaf, self.labels) if self.labels else leaf.label
        return (self.at_least is None or score >= self.at_least) and (
            self.at_most is None or score <= self.at_most
        )

    def outcome(self, leaf: Leaf) -> str:
        """Return what a leaf gives, with the probability if that is what is asked about."""
        return with_share(leaf, self.labels if self.bounded else (), self.unit)

    @property
    def claim(self) -> str:
        """The words for every row meeting the aim."""
        if self.labels and self.bounded:
            bounds = Aim((), self.at_least, self.at_most)
            return f"the probability of {either(self.labels)} is always {bounds}"
        return f"the tree always predicts {self}"

    def __str__(self) -> str:
        limits = {"at least": self.at_least, "at most": self.at_most}
        within = " and ".join(
            f"{words} {spell_cell(n, self.unit)}" for words, n in limits.items() if n is not None
        )
        return within or either(self.labels)


def either(labels: Iterable[Label]) -> str:
    """Return ``a or b``."""
    return " or ".join(map(spell, labels))


def share(leaf: Leaf, labels: Collection[Label]) -> float:
    """Return the probability that a leaf gives some labels, as `probabilities` rounds it."""
    counts = odds(leaf)
    return float(sum(counts[label] for label in labels) / counts.total)


def with_share(leaf: Leaf, labels: Collection[Label], unit: str) -> str:
    """Return a leaf's answer, with its probability for some labels if there are any."""
    chance = f" (P({either(labels)}) = {percent(share(leaf, labels))})" if labels else ""
    return spell_answer(leaf, unit) + chance


def as_aim(
    tree: Tree, schema: Schema | None, label: Labels, at_least: float | None, at_most: float | None
) -> Aim:
    """Check the options that say what is wanted of a tree."""
    bounds = _as_bound("at_least", at_least), _as_bound("at_most", at_most)
    labels = known_labels(tree, schema, label, ("Pass ", *BOUNDS, " instead."))
    aim = Aim(labels, *bounds, label_unit(schema))
    if at_least is not None and at_most is not None and at_least > at_most:
        raise PureTreeError(f"no number is {Aim((), *bounds)}.")
    if aim.labels and aim.bounded:
        counts_of(tree)
        if not all(bound is None or 0 <= bound <= 1 for bound in bounds):
            raise PureTreeError(f"a probability is from 0 to 1, so it can't be {Aim((), *bounds)}.")
    elif aim.bounded and not predicts_numbers(tree):
        remedy = "To bound a probability, name its label with ", Option("label"), "."
        raise KindError("this tree predicts classes, not numbers.", remedy)
    elif not (aim.labels or aim.bounded):
        options = BOUNDS if walk.task_of(tree) == "regression" else [Option("label")]
        raise PureTreeError("nothing is given to aim at.", ("Pass ", *options, "."))
    return aim


def _as_bound(name: str, bound: Any) -> Any:
    if bound is not None and type(as_cell(bound)) not in (int, float):
        raise KindError((Option(name), f" must be a number, not {bound!r}."))
    return as_cell(bound)


def known_labels(
    tree: Tree, schema: Schema | None, label: Labels, remedy: tuple[str | Option, ...]
) -> tuple[Label, ...]:
    """Return one label or several, known to the tree or its schema. `remedy` is for numbers."""
    if label is None:
        return ()
    if walk.task_of(tree) == "regression":
        raise KindError(f"this tree predicts numbers, so it has no label {brief(label)}.", remedy)
    several = isinstance(label, Iterable) and not isinstance(label, str)
    wanted = in_order({as_value(each) for each in (label if several else [label])})  # type: ignore[union-attr]
    known = dict.fromkeys([*walk.labels(tree), *(n for s in as_schemas(schema) for n in s.labels)])
    for each in wanted:
        if each not in known:
            raise PureTreeError(
                f"the tree has no label {brief(each)}.", hint(each, known, "labels")
            )
    return tuple(wanted)


def predicts_numbers(tree: Tree) -> bool:
    """Return whether a tree is a regression, or was written with numbers and no counts."""
    return not any(leaf.counts or isinstance(leaf.label, str | bool) for leaf in walk.leaves(tree))
