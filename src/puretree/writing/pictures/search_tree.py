"""The picture of a search tree: keys in circles, each child off to its own side."""

from typing import Any

from puretree import bst
from puretree.core.words import plural, spell_key
from puretree.writing.palette import COLOURS, DARK_GREY, PAPER, tint
from puretree.writing.pictures.figures import MUTED, Figure, boxed, tag, text, tooltip
from puretree.writing.pictures.placement import Slot, centres

_MOST_NODES = 200
_MOST_DEPTH = 40
_DIAMETER = 34
_LEVEL_GAP = 20


def search_figure(tree: bst.Tree[Any], max_depth: int | None) -> Figure:
    """Return the tree down to `max_depth` steps below its root, or as far as fits."""
    if isinstance(tree, bst.Empty):
        return text("empty", 13, fill=MUTED)
    max_depth = _depth_that_fits(tree) if max_depth is None else max_depth
    slots: list[Slot] = []
    discs, depths = [], []
    pending: list[tuple[bst.Tree[Any], int, int, bool]] = [(tree, 0, -1, False)]
    while pending:
        node, depth, parent, left = pending.pop()
        if isinstance(node, bst.Node):
            if depth < max_depth:
                below = depth + 1, len(slots)
                pending += (node.right, *below, False), (node.left, *below, True)
            discs.append(_disc(node, depth == max_depth))
            slots.append(Slot(parent, left, discs[-1].width))
            depths.append(depth)

    tall = max(disc.height for disc in discs)
    points = [
        (x, tall / 2 + depth * (tall + _LEVEL_GAP))
        for x, depth in zip(centres(slots, 16), depths, strict=True)
    ]
    lines = "".join(
        tag("line", x1=points[slot.parent][0], y1=points[slot.parent][1], x2=x, y2=y)
        for slot, (x, y) in zip(slots[1:], points[1:], strict=True)
    )
    placed = list(zip(discs, points, strict=True))
    svg = tag("g", lines, stroke=DARK_GREY, stroke_width=1.5) + "".join(
        disc.at(x - disc.width / 2, y - disc.height / 2) for disc, (x, y) in placed
    )
    width = max(x + disc.width / 2 for disc, (x, _) in placed)
    return Figure(svg, width, max(y for _, y in points) + tall / 2)


def _depth_that_fits(root: bst.Node[Any]) -> int:
    level, drawn = [root], 1
    for depth in range(_MOST_DEPTH):
        children = (child for node in level for child in (node.left, node.right))
        level = [child for child in children if isinstance(child, bst.Node)]
        drawn += len(level)
        if drawn > _MOST_NODES:
            return depth
    return _MOST_DEPTH


def _disc(node: bst.Node[Any], last: bool) -> Figure:
    """Return a node's circle. A node on the `last` level stands for its whole subtree."""
    keys = bst.inorder(node) if last else (node.key,)
    if len(keys) > 1:
        words = text(plural(len(keys), "key"), 11, fill=MUTED)
        said = f"{spell_key(keys[0])} to {spell_key(keys[-1])}"
        look = {"fill": PAPER, "stroke": DARK_GREY, "stroke_dasharray": "4 3"}
    else:
        said = spell_key(node.key)
        words = text(said, 13)
        look = {"fill": tint(COLOURS[0]), "stroke": COLOURS[0]}
    pad_x = max(7, (_DIAMETER - words.width) / 2)
    pad_y = max(7, (_DIAMETER - words.height) / 2)
    disc = boxed(words, pad_x, pad_y, rx=_DIAMETER / 2, stroke_width=1.5, **look)
    return disc._replace(svg=tooltip([said]) + disc.svg)
