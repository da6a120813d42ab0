"""A decision tree as a flat list of nodes with their words, which text and pictures all show."""

from collections.abc import Iterator
from typing import NamedTuple

from puretree.core.questions import IsMissing, OneOf
from puretree.core.tree import Leaf, Split, Tree, as_tree
from puretree.core.values import Feature, Label, Value
from puretree.core.words import answers, plural, spell, spell_count, spell_name
from puretree.data.schema import Schema, described

MISSING_MARK = " *"

_FEW_LEVELS = 4
_MOST_REPEATED_LEVELS = 4
_MOST_TRACKED_LEVELS = 64  # narrowing a longer list at every node would cost more than it tells


class Entry(NamedTuple):
    """A node, and the branch that leads to it."""

    node: Tree
    depth: int
    parent: int = -1  # its parent's place in the outline
    answer: str = ""  # to the parent's question
    takes_missing: bool = False
    takes_unnamed: bool = False  # it names its levels, and takes those that no branch names too

    @property
    def branch(self) -> str:
        """The answer, marked if missing cells give it too."""
        return self.answer + MISSING_MARK * self.takes_missing


def outline(tree: Tree, schema: Schema | None = None, max_depth: int | None = None) -> list[Entry]:
    """Return the nodes down to `max_depth`, in preorder."""
    # The levels that can still reach the node being visited. The stack carries their changes.
    possible = {
        column.name: frozenset(column.levels)
        for column in described(schema)
        if column.kind == "text" and len(column.levels) <= _MOST_TRACKED_LEVELS
    }
    entries: list[Entry] = []
    pending: list[Entry | dict[Feature, frozenset[Value]]] = [Entry(as_tree(tree), 0)]
    while pending:
        entry = pending.pop()
        if isinstance(entry, dict):
            possible.update(entry)
            continue
        entries.append(entry)
        split = entry.node
        if isinstance(split, Leaf) or entry.depth == max_depth:
            continue
        question, name = split.question, split.question.feature
        if isinstance(question, OneOf) and name in possible:
            before = possible[name]
            others = before - question.values
            named = others if len(others) <= max(_FEW_LEVELS, len(question.values)) else frozenset()
            yes, no = _branches(split, entry.depth + 1, len(entries) - 1, named)
            pending += {name: before}, no, {name: others}, yes, {name: before - others}
        else:
            pending += reversed(_branches(split, entry.depth + 1, len(entries) - 1, frozenset()))
    return entries


def _branches(split: Split, depth: int, parent: int, named: frozenset[Value]) -> list[Entry]:
    question = split.question
    yes, no = answers(question, named)
    if isinstance(question, OneOf) and len(question.values) > _MOST_REPEATED_LEVELS and not named:
        no = "is any other level"
    marked = question.missing and not isinstance(question, IsMissing)
    return [
        Entry(split.yes, depth, parent, yes, marked),
        Entry(split.no, depth, parent, no, not question.missing, bool(named)),
    ]


def footnotes(entries: list[Entry]) -> Iterator[str]:
    """Yield what a reader needs to be told about these nodes."""
    if any(entry.takes_missing for entry in entries):
        yield "* or missing"
    if any(entry.takes_unnamed for entry in entries):
        yield "Levels not named follow the second branch."
    weights = [entry.node.weights for entry in entries if isinstance(entry.node, Leaf)]
    shared = len(set(weights)) == 1
    for number, own in enumerate(weights[:1] if shared else weights, 1):
        if own:
            listed = ", ".join(f"{spell(label)}: {weight}" for label, weight in own.items())
            yield f"Class weights{'' if shared else f' at leaf {number}'} ({listed})"


def caption(node: Tree) -> list[str]:
    """Return what a node's box says: a split's column or a leaf's label, and then its counts."""
    if isinstance(node, Split):
        name = spell_name(node.question.feature)
        return [name, plural(node.counts.total, "row")] if node.counts else [name]
    lines = [spell(node.label), support(node), ", ".join(dissent(node))]
    return list(filter(None, lines)) if node.counts else lines[:1]


def support(leaf: Leaf) -> str:
    """Return how many of a leaf's training rows have its label: ``5 rows`` or ``5 of 7 rows``."""
    rows = plural(leaf.counts.total, "row")
    if leaf.counts.keys() == {leaf.label}:
        return rows
    return f"{spell_count(leaf.counts[leaf.label])} of {rows}"


def dissent(leaf: Leaf) -> list[str]:
    """Return the counts of a leaf's other labels, largest first, as ``label: rows``."""
    others: list[Label] = [label for label in leaf.counts if label != leaf.label]
    others.sort(key=leaf.counts.__getitem__, reverse=True)
    return [f"{spell(label)}: {spell_count(leaf.counts[label])}" for label in others]
