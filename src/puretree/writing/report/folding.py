"""A whole tree as a list whose branches fold open, with no script."""

from collections import defaultdict

from puretree.core.tree import Tree
from puretree.core.values import Label
from puretree.core.words import plural
from puretree.data.schema import Schema
from puretree.writing.outline import footnotes, outline
from puretree.writing.report.markup import Markup, element, joined
from puretree.writing.text import branch_lines

_MOST_LEVELS = 100  # browsers stop nesting elements not far beyond this
_MOST_NODES = 20_000
_OPEN_LEVELS = 1


def folding(tree: Tree, schema: Schema | None, positive: Label | None) -> Markup:
    """Return every branch of a tree, or of its top if a browser would choke on the whole."""
    entries = outline(tree, schema, _MOST_LEVELS)
    if len(entries) > _MOST_NODES:
        too_deep = sorted(entry.depth for entry in entries)[_MOST_NODES]
        entries = outline(tree, schema, too_deep - 1)
    lines, overflow = branch_lines(entries, schema, positive)
    below: dict[int, list[Markup]] = defaultdict(list)
    for place in reversed(range(1, len(entries))):  # each node after all those below it
        entry = entries[place]
        if place in below:
            rows = entry.node.summary.rows
            size = element("small", f" {plural(rows, 'row')}") if rows else ""
            title = element("summary", lines[place], size)
            item = element("details", title, below.pop(place), open=entry.depth <= _OPEN_LEVELS)
        else:
            item = element("div", lines[place])
        below[entry.parent].insert(0, item)
    notes = [element("p", note, kind="note") for note in footnotes(entries)]
    if overflow:
        counts = (element("p", note, kind="note") for note in overflow)
        notes.append(element("details", element("summary", "The leaves' other labels"), counts))
    return joined([element("div", below[0], kind="folding"), notes])
