"""A decision tree in Graphviz's DOT language."""

from collections.abc import Iterable

from puretree.core.recursion import no_collection
from puretree.core.tree import Tree
from puretree.core.values import Label
from puretree.data.schema import Schema
from puretree.writing.captions import Captions, branch_label
from puretree.writing.outline import footnotes, outline
from puretree.writing.palette import DARK_GREY, PAPER, Palette
from puretree.writing.wrapping import wrapped

_LINE_LENGTH = 40
_MOST_LINES = 20


@no_collection()
def to_dot(tree: Tree, *, schema: Schema | None = None, positive: Label | None = None) -> str:
    """Return the whole tree as a Graphviz graph, each yes side on the left.

    Cost: O(nodes).

    >>> from puretree import Leaf
    >>> to_dot(Leaf("adult")).splitlines()[0]
    'digraph tree {'
    """
    entries = outline(tree, schema)
    captions = Captions(tree, schema, positive)
    palette = Palette(entries, captions)
    notes = _quote(["", *footnotes(entries, "the right-hand branch")], 90)
    lines = [
        "digraph tree {",
        f'  graph [ordering=out, nodesep=0.5, fontname="Helvetica", fontsize=11, label={notes}]',
        f'  node [shape=box, style="rounded,filled", fillcolor="{PAPER}", fontname="Helvetica"]',
        f'  edge [color="{DARK_GREY}", fontname="Helvetica", fontsize=12]',
    ]
    for number, entry in enumerate(entries):
        look = ""
        if entry.leaves:
            look = ', fillcolor="{}", color="{}"'.format(*palette.look(entry.node))
        lines.append(f"  n{number} [label={_quote(captions.box(entry))}{look}]")
        if entry.depth:
            words = branch_label(entry, entries[entry.parent]) + entry.mark
            label = _quote([words], margin="  ")
            lines.append(f"  n{entry.parent} -> n{number} [label={label}]")
    return "\n".join([*lines, "}", ""])


def _quote(lines: Iterable[str], length: int = _LINE_LENGTH, margin: str = "") -> str:
    short = [part for line in lines for part in wrapped(line, length)]
    escaped = [margin + _escaped(line) + margin for line in short]
    # Graphviz refuses one string of over 16 kB, but joins shorter ones.
    return '"' + ('\\n" + "' if len(escaped) > _MOST_LINES else "\\n").join(escaped) + '"'


def _escaped(line: str) -> str:
    """Graphviz reads &lt; and the like as entities even in a plain string."""
    return line.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
