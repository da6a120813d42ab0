"""A tree as plain text."""

from typing import Any, cast

from puretree import bst
from puretree.core.tree import Leaf, Split, Tree
from puretree.core.words import spell, spell_name
from puretree.data.schema import Schema
from puretree.writing.bst_text import render_search_tree
from puretree.writing.outline import dissent, footnotes, outline, support

_MOST_INDENTS = 30
_MOST_COUNTS = 5  # on a leaf's own line


def render(tree: Tree | bst.Tree[Any], *, schema: Schema | None = None, width: int = 200) -> str:
    """Return a decision tree as an indented outline, or a search tree drawn from the top down.

    With `schema`, a branch for "any other level" names those levels if they are few. A search
    tree that needs more than `width` columns is described in one line instead.

    Law: different decision trees give different text.
    Cost: O(nodes); lines deeper than 30 give their depth instead of indenting further.

    >>> from puretree import AtMost
    >>> child, adult = Leaf("child", {"child": 4}), Leaf("adult", {"adult": 8, "child": 1})
    >>> print(render(Split(AtMost("age", 17), child, adult)))
    age <= 17 -> child (4 rows)
    age > 17 * -> adult (8 of 9 rows; child: 1)
    * or missing
    """
    if isinstance(tree, bst.Node | bst.Empty):
        return render_search_tree(tree, width)
    entries = outline(tree, schema)
    lines = []
    overflow: list[str] = []
    for entry in entries:
        parts = []
        if entry.depth:
            name = spell_name(cast(Split, entries[entry.parent].node).question.feature)
            parts.append(f"{_indent(entry.depth - 1)}{name} {entry.branch}")
        if isinstance(entry.node, Leaf):
            parts += "->" if entry.depth else "always", _verdict(entry.node, overflow)
        if parts:
            lines.append(" ".join(parts))
    return "\n".join([*lines, *footnotes(entries), *overflow])


def _indent(depth: int) -> str:
    return "|  " * min(depth, _MOST_INDENTS) + (f"[{depth}] " if depth > _MOST_INDENTS else "")


def _verdict(leaf: Leaf, overflow: list[str]) -> str:
    """Return a leaf's label and counts. Those that would swamp its line go to `overflow`."""
    if not leaf.counts:
        return spell(leaf.label)
    others = dissent(leaf)
    if len(others) > _MOST_COUNTS:
        mark = f"[{len(overflow) + 1}]"
        others, rest = others[: _MOST_COUNTS - 2], others[_MOST_COUNTS - 2 :]
        others.append(f"{len(rest)} more labels {mark}")
        overflow.append(f"{mark} {', '.join(rest)}")
    return f"{spell(leaf.label)} ({support(leaf)}{'; ' if others else ''}{', '.join(others)})"
