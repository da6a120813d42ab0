"""A search tree drawn from the top down in ASCII."""

from itertools import zip_longest
from math import ceil, floor
from typing import Any, NamedTuple

from puretree import bst
from puretree.core.limits import at_least
from puretree.core.recursion import Recursion, run
from puretree.core.words import plural, spell_key, width_of


class _Drawing(NamedTuple):
    lines: list[str]
    width: int
    root: float  # the column at the middle of the top key


def render_search_tree(tree: bst.Tree[Any], width: int) -> str:
    """Return the drawing, or one line that says why there is none.

    Each key has columns of its own, so the keys read in order from left to right.
    """
    at_least(1, "width", width)
    if isinstance(tree, bst.Empty):
        return "(empty)"
    keys = bst.inorder(tree)
    needed = sum(width_of(spell_key(key)) + 1 for key in keys) - 1
    if needed > width:
        return (
            f"(too large to draw: {plural(len(keys), 'key')} of height {bst.height(tree):,} "
            f"would take {needed:,} columns)"
        )
    return "\n".join(line.rstrip() for line in run(_draw(tree)).lines)


def _draw(tree: bst.Tree[Any]) -> Recursion[_Drawing]:
    if isinstance(tree, bst.Empty):
        return _Drawing([], 0, 0)
    left = yield _draw(tree.left)
    right = yield _draw(tree.right)
    key = spell_key(tree.key)
    top, arms = key, " " * width_of(key)
    if left.lines:
        arm = floor(left.root) + 1
        top = " " * (arm + 1) + "_" * (left.width - arm) + top
        arms = " " * arm + "/" + " " * (left.width - arm) + arms
    root = len(arms) - (width_of(key) + 1) / 2
    if right.lines:
        arm = ceil(right.root)
        top += "_" * arm + " " * (right.width - arm + 1)
        arms += " " * arm + "\\" + " " * (right.width - arm)
    gap = " " * (len(arms) - left.width - right.width)
    below = [
        (first or " " * left.width) + gap + (second or " " * right.width)
        for first, second in zip_longest(left.lines, right.lines)
    ]
    return _Drawing([top, arms, *below] if below else [top], len(arms), root)
