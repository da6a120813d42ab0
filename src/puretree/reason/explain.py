"""Why a tree gives a row its label."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import final

from attrs import field, frozen

from puretree.core.counts import Counts
from puretree.core.frozen_map import FrozenMap
from puretree.core.outcome import outcome
from puretree.core.pickling import Rebuilt
from puretree.core.positive import Risk, risk_of
from puretree.core.predict import Row, cells_of
from puretree.core.questions import Question, answer
from puretree.core.summary import Moments
from puretree.core.tree import Leaf, Split, Tree
from puretree.core.values import Cell, Feature, Label, Value
from puretree.core.words import answers, spell_cell
from puretree.data.schema import Schema, described
from puretree.reason.domain import label_unit
from puretree.reason.rows import Units, cell_of, spell_cells, units_of
from puretree.reason.simplify import simplify


@final
@frozen(getstate_setstate=False)
class Explanation(Rebuilt):
    """A row's `label`, its leaf's `counts` or `moments`, and its `path` of questions and answers.

    `cells` are the row's cells that the path reads. `reason` is a part of them that forces the
    label whatever the other features hold, and from which no cell can be dropped.
    """

    label: Label
    counts: Counts
    path: tuple[tuple[Question, bool], ...]
    cells: Mapping[Feature, Cell]
    reason: Mapping[Feature, Cell]
    moments: Moments | None = None
    _scales: Mapping[Feature, Sequence[Value]] = field(factory=dict, eq=False, repr=False)
    _units: Units = field(factory=dict, eq=False, repr=False)
    _label_unit: str = field(default="", eq=False, repr=False)
    _risk: Risk | None = field(default=None, eq=False, repr=False)

    def __str__(self) -> str:
        leaf = Leaf(self.label, self.counts, moments=self.moments)
        lines = [f"The tree predicts {outcome(leaf, self._label_unit, self._risk)}."]
        if self.path:
            lines += "", "The path:", *(f"  {self._step(*step)}" for step in self.path)
        if self.reason:
            facts = spell_cells(self.reason, self._units)
            lines += "", f"It is enough that {facts}, whatever the other columns hold."
        else:
            lines += "", "Every row gets that answer, whatever its cells hold."
        return "\n".join(lines)

    def _step(self, question: Question, yes: bool) -> str:
        feature = question.feature
        cell, unit = self.cells[feature], self._units.get(feature, "")
        said = spell_cells({feature: cell}, self._units)
        side = answers(question, scale=self._scales.get(feature, ()), unit=unit)[not yes]
        if side in (f"= {spell_cell(cell, unit)}", f"is {spell_cell(cell, unit)}"):
            return said
        side = side.removeprefix("is ")
        if cell is None:
            return f"{said}, which goes with {side}"
        return f"{said}, which is {re.sub('^!=', 'not', side)}"


def explain(tree: Tree, row: Row, *, schema: Schema | None = None) -> Explanation:
    """Return the row's label, its path, and a minimal sufficient reason.

    Where there are several such reasons, the features that the tree asks about first are kept.
    With `schema`, a printed path compares ordered levels and writes numbers with their units.

    Law: every row that shares the cells in `reason` gets the label; no smaller part does that.
    Cost: O(nodes); only the cells on the row's path are read.

    >>> from puretree import AtMost
    >>> poor = Split(AtMost("income", 20), Leaf("no"), Leaf("yes"))
    >>> explain(Split(AtMost("age", 17), Leaf("no"), poor), {"age": 30, "income": 5}).reason
    {'income': 5}
    """
    whole, reachable = tree, simplify(tree)
    given = cells_of(row)
    path = []
    cells = {}
    while isinstance(tree, Split):
        question = tree.question
        cell = cells[question.feature] = cell_of(given, question.feature)
        yes = answer(question, cell)
        path.append((question, yes))
        tree = tree.yes if yes else tree.no
    reason = FrozenMap(_minimal(reachable, cells, tree.label))
    scales = {column.name: column.scale for column in described(schema) if column.name in cells}
    risk = risk_of(whole, schema.label if schema else None)
    facts = tree.label, tree.counts, tuple(path), FrozenMap(cells), reason, tree.moments
    return Explanation(*facts, scales, units_of(schema), label_unit(schema), risk)


def _minimal(tree: Tree, cells: Mapping[Feature, Cell], label: Label) -> dict[Feature, Cell]:
    """Let go of each cell in turn, and take it back if that opens the way to another label.

    The tree has no dead branch, so a subtree is within reach once no held cell bars it. Whatever
    lies behind a cell that is taken back stays barred for good, so no node is visited twice.
    """
    held = dict(cells)
    barred: defaultdict[Feature, list[Tree]] = defaultdict(list)

    def all_agree(pending: list[Tree]) -> bool:
        found = []
        while pending:
            node = pending.pop()
            if isinstance(node, Leaf):
                if node.label != label:
                    return False
            elif (feature := node.question.feature) in held:
                yes = answer(node.question, held[feature])
                pending.append(node.yes if yes else node.no)
                found.append((feature, node.no if yes else node.yes))
            else:
                pending += node.yes, node.no
        for feature, subtree in found:
            barred[feature].append(subtree)
        return True

    all_agree([tree])
    for feature in reversed(list(cells)):
        del held[feature]
        if not all_agree(barred[feature]):
            held[feature] = cells[feature]
    return {feature: cell for feature, cell in cells.items() if feature in held}
