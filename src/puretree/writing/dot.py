"""A decision tree in Graphviz's DOT language."""

from collections.abc import Iterable
from textwrap import wrap

from puretree.core.tree import Leaf, Tree
from puretree.data.schema import Schema
from puretree.writing.outline import caption, footnotes, outline
from puretree.writing.palette import DARK_GREY, PAPER, palette, tint

_LINE_LENGTH = 60
_MOST_LINES = 20
# Graphviz reads &lt; and the like as entities even in a plain string.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def to_dot(tree: Tree, *, schema: Schema | None = None) -> str:
    """Return the whole tree as a Graphviz graph, each yes side on the left.

    Cost: O(nodes).

    >>> print(to_dot(Leaf("adult", {"adult": 3})).splitlines()[-2])
      n0 [label="adult\\n3 rows", color="#0072b2", fillcolor="#dbebf4"]
    """
    entries = outline(tree, schema)
    colours = palette(tree)
    notes = _quote(footnotes(entries))
    lines = [
        "digraph tree {",
        f'  graph [ordering=out, nodesep=0.5, fontname="Helvetica", label={notes}]',
        f'  node [shape=box, style="rounded,filled", fillcolor="{PAPER}", fontname="Helvetica"]',
        f'  edge [color="{DARK_GREY}", fontname="Helvetica", fontsize=12]',
    ]
    for number, entry in enumerate(entries):
        look = ""
        if isinstance(entry.node, Leaf):
            colour = colours.get(entry.node.label, DARK_GREY)
            look = f', color="{colour}", fillcolor="{tint(colour)}"'
        lines.append(f"  n{number} [label={_quote(caption(entry.node))}{look}]")
        if entry.depth:
            label = _quote([entry.branch], margin="  ")
            lines.append(f"  n{entry.parent} -> n{number} [label={label}]")
    return "\n".join([*lines, "}", ""])


def _quote(lines: Iterable[str], margin: str = "") -> str:
    short = (part for line in lines for part in wrap(line, _LINE_LENGTH, break_on_hyphens=False))
    escaped = [margin + line.translate(_ESCAPES) + margin for line in short]
    # Graphviz refuses one string of over 16 kB, but joins shorter ones.
    return '"' + ('\\n" + "' if len(escaped) > _MOST_LINES else "\\n").join(escaped) + '"'
