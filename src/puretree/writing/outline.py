"""A decision tree as a flat list of nodes with their words, which text and pictures all show."""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from puretree.core import walk
from puretree.core.counts import Weights
from puretree.core.questions import AtMost, IsMissing, OneOf, Question
from puretree.core.tree import Leaf, Split, Tree, as_tree
from puretree.core.values import Feature, Label, Value, in_order
from puretree.core.words import answers, are_yes_and_no, spell, spell_measure
from puretree.data.schema import Column, Schema, described

Missing: TypeAlias = Literal["marked", "unmarked"]
"""How a branch shows that missing cells take it: by a mark, or by having the most rows."""

_FEW_LEVELS = 4
_MOST_REPEATED_LEVELS = 4
_MOST_TRACKED_LEVELS = 64  # narrowing a longer list at every node would cost more than it tells
_MOST_RATIO_TERMS = 4
_VAST = Fraction(10**300)  # a ratio that a float still holds
_UNKNOWN = Column("", "text")  # for a feature that no schema describes


class Entry(NamedTuple):
    """A node, and the branch that leads to it."""

    node: Tree
    depth: int
    parent: int = -1  # its parent's place in the outline
    answer: str = ""  # to the parent's question
    takes_missing: Missing | None = None  # None if missing cells take the other branch
    takes_unnamed: bool = False  # it lists its levels, but also takes any that are new
    leaves: range = range(0)  # the numbers of the leaves that it stands for, if it ends the outline
    yes_or_no: bool = False  # its own question is about a column of just these two answers

    @property
    def mark(self) -> str:
        """What follows the answer if missing cells give it too."""
        return " *" if self.takes_missing == "marked" else ""

    @property
    def cut(self) -> bool:
        """Whether it stands for a whole subtree."""
        return len(self.leaves) > 1


def outline(tree: Tree, schema: Schema | None = None, max_depth: int | None = None) -> list[Entry]:
    """Return the nodes down to `max_depth`, in preorder."""
    columns = {column.name: column for column in described(schema)}
    # The levels that can still reach the node being visited. The stack carries their changes.
    possible = {
        name: frozenset(column.levels)
        for name, column in columns.items()
        if column.kind == "text" and len(column.levels) <= _MOST_TRACKED_LEVELS
    }
    entries: list[Entry] = []
    pending: list[Entry | dict[Feature, frozenset[Value]]] = [Entry(as_tree(tree), 0)]
    number = 1
    while pending:
        entry = pending.pop()
        if isinstance(entry, dict):
            possible.update(entry)
            continue
        split = entry.node
        if isinstance(split, Leaf) or entry.depth == max_depth:
            first = number
            number += 1 if isinstance(split, Leaf) else len(walk.leaves(split))
            entries.append(entry._replace(leaves=range(first, number)))
            continue
        question, name = split.question, split.question.feature
        column = columns.get(name, _UNKNOWN)
        entries.append(entry._replace(yes_or_no=True) if _yes_or_no(question, column) else entry)
        if isinstance(question, OneOf) and name in possible:
            before = possible[name]
            others = before - question.values
            named = others if len(others) <= max(_FEW_LEVELS, len(question.values)) else ()
            yes, no = _branches(split, entries, column, named)
            pending += {name: before}, no, {name: others}, yes, {name: before - others}
        else:
            yes, no = _branches(split, entries, column)
            pending += no, yes
    return entries


def _yes_or_no(question: Question, column: Column) -> bool:
    if column.kind == "text" and len(column.levels) == 2:
        return isinstance(question, OneOf) and are_yes_and_no(column.levels)
    if isinstance(question, OneOf):
        level, *more = question.values
        return not more and (isinstance(level, bool) or (column.binary and level in (0, 1)))
    return column.binary and isinstance(question, AtMost) and 0 <= question.threshold < 1


def _branches(
    split: Split, entries: list[Entry], column: Column, named: Collection[Value] = ()
) -> tuple[Entry, Entry]:
    """Return both sides of the last of `entries`. The no side lists the `named` levels, if any."""
    question, parent = split.question, entries[-1]
    yes, no = answers(question, named, column.scale, column.spelling.unit)
    many = isinstance(question, OneOf) and len(question.values) > _MOST_REPEATED_LEVELS
    if many and not named and not column.scale:
        no = "is any other value"
    depth, place = parent.depth + 1, len(entries) - 1
    if isinstance(question, IsMissing):
        return Entry(split.yes, depth, place, yes), Entry(split.no, depth, place, no)
    # A column that had no gaps sends missing cells with most of its rows, which needs no mark.
    usual = (
        column.gaps is False
        and bool(split.summary)
        and question.missing == (split.yes.summary.rows > split.no.summary.rows)
    )
    missing: Missing = "unmarked" if usual else "marked"
    on_yes, on_no = (missing, None) if question.missing else (None, missing)
    unnamed = bool(named) and not parent.yes_or_no
    return (
        Entry(split.yes, depth, place, yes, on_yes),
        Entry(split.no, depth, place, no, on_no, unnamed),
    )


def top_depth(tree: Tree, most_ends: int, most_depth: int) -> int:
    """Return the greatest depth at which a cut leaves no more than `most_ends` ends."""
    level, ends = [tree], 1
    for depth in range(most_depth):
        splits = [node for node in level if isinstance(node, Split)]
        ends += len(splits)
        if ends > most_ends:
            return depth
        level = [child for split in splits for child in (split.yes, split.no)]
    return most_depth


def tied(entry: Entry, entries: Sequence[Entry]) -> bool:
    """Return whether a branch has just as many rows as its neighbour."""
    return bool(2 * entry.node.summary.rows == entries[entry.parent].node.summary.rows)


def footnotes(entries: Sequence[Entry], second: str | None = "the second branch") -> Iterator[str]:
    """Yield what a reader needs to be told about these nodes.

    `second` is what to call a no side, or None if the format keeps the branches in no order.
    """
    if marked := any(entry.takes_missing == "marked" for entry in entries):
        yield "* or missing"
    if unmarked := [entry for entry in entries if entry.takes_missing == "unmarked"]:
        tie = f", or {second} in a tie" if any(tied(each, entries) for each in unmarked) else ""
        start = "Elsewhere, a" if marked else "A"
        yield f"{start} missing cell takes the branch with more rows{tie}."
    if second and any(entry.takes_unnamed for entry in entries):
        yield f"A value that was not seen in training takes {second}."
    ends = [entry for entry in entries if entry.leaves]
    shared = len({entry.node.weights for entry in ends}) == 1
    weighted = [entry for entry in (ends[:1] if shared else ends) if entry.node.weights]
    labels = walk.labels(entries[0].node) if weighted else []
    for entry in weighted:
        where = "" if shared else f" at leaf {entry.leaves[0]}"
        yield f"Class weights{where}: {_ratio(entry.node.weights or {}, labels)}"


def _ratio(weights: Weights, labels: list[Label]) -> str:
    """Return class weights as people write them, with the lightest as 1: ``10:1 (yes:no)``."""
    every = {label: weights.get(label, Fraction(1)) for label in in_order({*labels, *weights})}
    least = min(filter(None, every.values()), default=1)
    heaviest = sorted(every, key=every.__getitem__, reverse=True)
    terms = {
        spell(label): spell_measure(float(min(every[label] / least, _VAST))) for label in heaviest
    }
    if 1 < len(terms) <= _MOST_RATIO_TERMS:
        return f"{':'.join(terms.values())} ({':'.join(terms)})"
    listed = [f"{label} {term}" for label, term in terms.items() if term != "1"]
    return ", ".join([*listed, "the rest 1"])
