"""A tree as a list of rules that exclude each other."""

from typing import final

from attrs import evolve, field, frozen

from puretree.core.counts import Counts
from puretree.core.outcome import outcome
from puretree.core.pickling import Rebuilt
from puretree.core.positive import Risk, risk_of
from puretree.core.recursion import Recursion, run
from puretree.core.summary import Moments
from puretree.core.tree import Leaf, Tree
from puretree.core.values import Feature, Label
from puretree.core.walk import leaves_on_yes_side
from puretree.core.words import are_yes_and_no, spell_name
from puretree.data.schema import Schema
from puretree.reason.condition import Condition
from puretree.reason.cursor import RegionCursor
from puretree.reason.domain import Domain, Domains, domains, label_unit
from puretree.reason.region import Region, spell_region


@final
@frozen(getstate_setstate=False)
class Rule(Rebuilt):
    """The rows in `region` get `label`, from the `leaf` at that position in `leaves(tree)`.

    `counts` are the training rows there, or `moments` for a numeric label, if they are known.
    """

    region: Region
    label: Label
    counts: Counts
    _target: Feature | None = field(default=None, eq=False, repr=False)
    _domains: Domains = field(factory=dict, eq=False, repr=False)
    moments: Moments | None = field(default=None, kw_only=True)
    leaf: int = field(default=0, kw_only=True, eq=False)
    _unit: str = field(default="", kw_only=True, eq=False, repr=False)
    _risk: Risk | None = field(default=None, kw_only=True, eq=False, repr=False)

    @property
    def support(self) -> float | None:
        """The number of training rows in the region, or their weight; None if it is not known."""
        rows = self.moments.rows if self.moments else self.counts.total
        return (rows if isinstance(rows, int) else float(rows)) or None

    @property
    def confidence(self) -> float | None:
        """The share of those rows that have the label, or None without counts."""
        return float(self.counts[self.label] / self.counts.total) if self.counts else None

    @property
    def when(self) -> str:
        """The conditions in words, as they read for cells like those of training."""
        conditions = {
            name: _as_trained(condition, self._domains.get(name))
            for name, condition in self.region.conditions.items()
        }
        return spell_region(Region(conditions), self._domains)

    def __str__(self) -> str:
        then = outcome(Leaf(self.label, self.counts, moments=self.moments), self._unit, self._risk)
        if isinstance(self._target, str):
            then = f"{spell_name(self._target)} = {then}"
        return f"if {self.when} then {then}" if self.region.conditions else f"always {then}"


def _as_trained(condition: Condition, domain: Domain | None) -> Condition:
    """Leave "or missing" unsaid of a column that had no gaps, and say "= no" for "!= yes"."""
    if domain is None or condition.only_missing:
        return condition
    if domain.declared and len(condition.excluded) == 1 and are_yes_and_no(domain.levels):
        others = frozenset(domain.levels) - condition.excluded
        condition = Condition(levels=others, missing=condition.missing)
    return evolve(condition, missing=False) if domain.gapless else condition


def rules(
    tree: Tree, *, schema: Schema | None = None, positive: Label | None = None
) -> tuple[Rule, ...]:
    """Return a rule for each leaf that some row reaches, in order, with one condition a feature.

    With `schema`, a printed rule names the label's column, compares ordered levels, lists the
    levels that it allows where they are fewer than those that it excludes, and says "or missing"
    only of columns that had gaps in training. It gives the share of the `positive` label, which
    by default is the rarer of two.

    Law: exactly one rule's region holds any row, and its label is the prediction.
    Cost: O(nodes log nodes); a very large region takes O(depth) more when it is first read.

    >>> from puretree import AtMost, Split
    >>> older = Split(AtMost("age", 45), Leaf("b", {"a": 1, "b": 8}), Leaf("c"))
    >>> print(rules(Split(AtMost("age", 30, missing=True), Leaf("a"), older))[1])
    if 30 < age <= 45 then b (8 of 9 rows, 89%)
    """
    known = domains([tree], schema)
    target, unit = schema.label if schema else None, label_unit(schema)
    risk = risk_of(tree, target, positive)
    on_yes_side = leaves_on_yes_side(tree)
    cursor = RegionCursor()
    found = []

    def visit(node: Tree, first: int) -> Recursion[None]:
        if isinstance(node, Leaf):
            facts = cursor.region(), node.label, node.counts, target, known
            found.append(Rule(*facts, moments=node.moments, leaf=first, unit=unit, risk=risk))
        else:
            for yes, subtree in cursor.ways(node):
                yield visit(subtree, first if yes else first + on_yes_side[id(node)])

    run(visit(tree, 0))
    return tuple(found)
