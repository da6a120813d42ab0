"""A tree as plain text."""

from collections.abc import Sequence
from functools import cache
from typing import Any, cast

from puretree import bst
from puretree.core import walk
from puretree.core.outcome import outcome, support
from puretree.core.recursion import no_collection
from puretree.core.tree import Leaf, Split, Tree
from puretree.core.values import Label
from puretree.core.words import percent, spell, spell_name
from puretree.data.schema import Schema
from puretree.writing.bst_text import render_search_tree
from puretree.writing.captions import Captions, dissent
from puretree.writing.outline import Entry, footnotes, outline, top_depth

_MOST_INDENTS = 30
_MOST_COUNTS = 5  # on a leaf's own line
_MOST_LEAVES = 100  # of a tree that is printed whole even in brief
_TOP_ENDS = 32


@no_collection()
def render(
    tree: Tree | bst.Tree[Any],
    *,
    schema: Schema | None = None,
    positive: Label | None = None,
    brief: bool | str = False,
    width: int = 200,
) -> str:
    """Return a decision tree as an indented outline, or a search tree drawn from the top down.

    With `schema`, numbers have their units, branches name their levels, and only columns that had
    gaps mark where those go.
    Leaves give the share of the `positive` label, which by default is the rarer of two. With
    `brief`, a tree of over 100 leaves gives only its top; if that is text, it says how to see the
    rest. A search tree that needs more than `width` columns is described in one line instead.

    Law: with no options, different trees of classes and whole counts give different text.
    Cost: O(nodes); lines deeper than 30 give their depth instead of indenting further.

    >>> from puretree import AtMost, Leaf
    >>> child, adult = Leaf("child", {"child": 4}), Leaf("adult", {"adult": 8, "child": 1})
    >>> print(render(Split(AtMost("age", 17), child, adult)))
    age <= 17 -> child (4 rows)
    age > 17 * -> adult (8 of 9 rows; 11% child)
    * or missing
    """
    if isinstance(tree, bst.Node | bst.Empty):
        return render_search_tree(tree, width)
    depth, ending = None, []
    if brief and (leaves := len(walk.leaves(tree))) > _MOST_LEAVES:
        depth = top_depth(tree, _TOP_ENDS, _MOST_INDENTS)
        how = brief if isinstance(brief, str) else "Leave out brief= to see it all."
        ending.append(f"This is only the top of a tree with {leaves:,} leaves. {how}")
    entries = outline(tree, schema, depth)
    said, overflow = branch_lines(entries, schema, positive)
    lines = [
        _indent(each.depth - 1) + line for each, line in zip(entries, said, strict=True) if line
    ]
    return "\n".join([*lines, *footnotes(entries), *overflow, *ending])


def branch_lines(
    entries: Sequence[Entry], schema: Schema | None = None, positive: Label | None = None
) -> tuple[list[str], list[str]]:
    """Return each entry's line, with no indent, and the counts that would have swamped theirs."""
    captions = Captions(entries[0].node, schema, positive)
    named = cache(spell_name)
    lines: list[str] = []
    overflow: list[str] = []
    for entry in entries:
        line = ""
        if entry.depth:
            name = named(cast(Split, entries[entry.parent].node).question.feature)
            line = f"{name} {entry.answer}{entry.mark}"
        if isinstance(entry.node, Leaf):
            verdict = _verdict(entry.node, captions, overflow)
            line = f"{line} -> {verdict}" if line else f"always {verdict}"
        elif entry.cut:
            line = f"{line} ... {', '.join(captions.box(entry))}".lstrip()
        lines.append(line)
    return lines, overflow


def _indent(depth: int) -> str:
    return "|  " * depth if depth <= _MOST_INDENTS else f"{'|  ' * _MOST_INDENTS}[{depth}] "


def _verdict(leaf: Leaf, captions: Captions, overflow: list[str]) -> str:
    """Return a leaf's answer and its rows. Counts that would swamp its line go to `overflow`."""
    if captions.risk or not leaf.counts:
        return outcome(leaf, captions.unit, captions.risk)
    label = spell(leaf.label)
    if leaf.counts.keys() == {leaf.label}:
        return f"{label} ({support(leaf)})"
    others = dissent(leaf)
    if len(others) > _MOST_COUNTS:
        mark = f"[{len(overflow) + 1}]"
        others, rest = others[: _MOST_COUNTS - 2], others[_MOST_COUNTS - 2 :]
        others.append(f"{len(rest)} more labels {mark}")
        overflow.append(f"{mark} {', '.join(rest)}")
    right = percent(leaf.counts[leaf.label] / leaf.counts.total)
    return f"{label} ({support(leaf)}, {right}; {', '.join(others)})"
