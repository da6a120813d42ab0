"""What is said of a node's training rows: on a line of text, and in a picture's box."""

from typing import Any

from puretree.core.outcome import spell_answer
from puretree.core.positive import risk_of
from puretree.core.tree import Split, Tree
from puretree.core.values import Label
from puretree.core.words import percent, plural, spell, spell_count, spell_measure, spell_name
from puretree.data.schema import Schema
from puretree.writing.outline import Entry

_SIGNS = {"<= ": "≤ ", "= ": "", "!= ": "not ", "in {": "", "not in {": "none of ", "is ": ""}
_TRUTHS = {"is True": "yes", "is False": "no", "= 1": "yes (1)", "= 0": "no (0)"}


class Captions:
    """The words for a tree's nodes. With a `positive` label they lead with its share, the risk."""

    def __init__(self, tree: Tree, schema: Schema | None, positive: Any = None) -> None:
        self.risk = risk_of(tree, schema.label if schema else None, positive)
        self.positive, self._rows = self.risk.label if self.risk else None, tree.summary.rows
        self.target = None if schema is None or schema.label is None else spell_name(schema.label)
        self.unit = schema.unit if schema else ""

    def value(self, node: Tree) -> float | None:
        """Return the number that a node is shaded by: its mean or its risk, if it has one."""
        if node.moments:
            return float(node.label)
        if self.positive is None or not (counts := node.counts):
            return None
        return float(counts[self.positive] / counts.total)

    def box(self, entry: Entry) -> list[str]:
        """Return what a node's box says, its heading first."""
        node = entry.node
        if entry.cut:
            return [plural(len(entry.leaves), "leaf", "leaves"), *self._overall(node)]
        if isinstance(node, Split):
            name = spell_name(node.question.feature)
            return [f"{name.removesuffix('?')}?" if entry.yes_or_no else name, *self._overall(node)]
        if node.moments:
            spread = spell_measure(node.moments.spread, unit=self.unit)
            return [spell_answer(node, self.unit), f"spread {spread}", self._size(node)]
        if not node.counts:
            return [spell(node.label), "no rows"] if node.empty else [spell(node.label)]
        if self.risk:
            return [self.risk.at(node), f"predicts {spell(node.label)}", self._size(node)]
        right = percent(node.counts[node.label] / node.counts.total)
        return [spell(node.label), f"{right} correct", self._size(node)]

    def _overall(self, split: Tree) -> list[str]:
        if not split.summary:
            return []
        if split.moments:
            return [f"mean {spell_answer(split, self.unit)}", self._size(split)]
        if self.risk is None:
            return [self._size(split)]
        return [self.risk.at(split), self._size(split)]

    def _size(self, node: Tree) -> str:
        rows = node.summary.rows
        share = f" ({percent(rows / self._rows)})" if rows < self._rows else ""
        return plural(rows, "row") + share


def dissent(node: Tree) -> list[str]:
    """Return the counts of a node's other labels, largest first, as ``label: rows``."""
    own = node.label
    others: list[Label] = [label for label in node.counts if label != own]
    others.sort(key=node.counts.__getitem__, reverse=True)
    return [f"{spell(label)}: {spell_count(node.counts[label])}" for label in others]


def branch_label(entry: Entry, parent: Entry) -> str:
    """Return a branch's words for a picture, where the box above has the column's name."""
    words = entry.answer
    if parent.yes_or_no and words in _TRUTHS:
        return _TRUTHS[words]
    for sign, plain in _SIGNS.items():
        if words.startswith(sign):
            rest = words.removeprefix(sign)
            return plain + (rest.removesuffix("}") if sign.endswith("{") else rest)
    return words
