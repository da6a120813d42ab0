"""A tree as a list of rules that exclude each other."""

from typing import final

from attrs import field, frozen

from puretree.core.counts import Counts
from puretree.core.recursion import Recursion, run
from puretree.core.tree import Leaf, Tree
from puretree.core.values import Feature, Label
from puretree.core.words import plural, spell, spell_count, spell_name
from puretree.data.schema import Schema
from puretree.reason.cursor import RegionCursor
from puretree.reason.domain import Domains, domains
from puretree.reason.region import Region, describe


@final
@frozen
class Rule:
    """The rows in `region` get `label`. `counts` are the training rows there, if known."""

    region: Region
    label: Label
    counts: Counts
    _target: Feature | None = field(default=None, eq=False, repr=False)
    _domains: Domains = field(factory=dict, eq=False, repr=False)

    @property
    def support(self) -> float | None:
        """The number of training rows in the region, or None without counts."""
        return self.counts.total if self.counts else None

    @property
    def confidence(self) -> float | None:
        """The share of those rows that have the label, or None without counts."""
        return self.counts[self.label] / self.counts.total if self.counts else None

    def __str__(self) -> str:
        verdict = spell(self.label)
        if isinstance(self._target, str):
            verdict = f"{spell_name(self._target)} = {verdict}"
        if self.counts:
            verdict += f" ({evidence(self.label, self.counts)})"
        if not self.region.conditions:
            return f"always {verdict}"
        return f"if {describe(self.region, self._domains)} then {verdict}"


def evidence(label: Label, counts: Counts) -> str:
    """Return ``8 of 9 rows, 89%``. Only all rows are 100%, and only none are 0%."""
    right, total = counts[label], counts.total
    percent = min(max(round(100 * right / total), int(right > 0)), 100 - (right < total))
    return f"{spell_count(right)} of {plural(total, 'row')}, {percent}%"


def rules(tree: Tree, *, schema: Schema | None = None) -> tuple[Rule, ...]:
    """Return a rule for each leaf that some row reaches, in order, with one condition a feature.

    With `schema`, a printed rule names the label's column, and lists the levels that it allows
    where they are fewer than those that it excludes.

    Law: exactly one rule's region holds any row, and its label is the prediction.
    Cost: O(nodes log nodes); a very large region takes O(depth) more when it is first read.

    >>> from puretree import AtMost, Split
    >>> older = Split(AtMost("age", 45), Leaf("b", {"a": 1, "b": 8}), Leaf("c"))
    >>> print(rules(Split(AtMost("age", 30, missing=True), Leaf("a"), older))[1])
    if 30 < age <= 45 then b (8 of 9 rows, 89%)
    """
    known = domains([tree], schema)
    target = schema.label if schema else None
    cursor = RegionCursor()
    found = []

    def visit(node: Tree) -> Recursion[None]:
        if isinstance(node, Leaf):
            found.append(Rule(cursor.region(), node.label, node.counts, target, known))
        else:
            for _, subtree in cursor.ways(node):
                yield visit(subtree)

    run(visit(tree))
    return tuple(found)
