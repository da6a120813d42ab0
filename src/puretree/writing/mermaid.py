"""A decision tree as a Mermaid flowchart."""

import re
from collections.abc import Iterable

from puretree.core.tree import Leaf, Tree
from puretree.data.schema import Schema
from puretree.writing.outline import Entry, caption, footnotes, outline
from puretree.writing.palette import DARK_GREY, INK, palette, tint

# Mermaid reads a label as HTML, Markdown, TeX and icon names, so only what is inert in all of them
# stays as it is. Its lexer also takes "direction TB" for a statement, even inside quotes.
_ACTIVE = re.compile(
    r"""
    [^\w =,(){}!?/.:-]
    | (?<!\d)\. | \.(?!\d) | :(?![ ]) | ^- | (?<![^\W_])_ | _(?![^\W_]) | (?<=\d)\)(?=[ ]|$)
    | (?<=direction)[ ]
    """,
    re.VERBOSE,
)
# Mermaid 11 decodes entities before it looks for \n, $$, fa:fa- and its own placeholders, so these
# must also be parted from their neighbours.
_ACTIVE_AS_ENTITIES = "\\$:°¶"
_INVISIBLE = "#8288;"  # a word joiner


def to_mermaid(tree: Tree, *, schema: Schema | None = None) -> str:
    """Return the whole tree as a Mermaid flowchart, which GitHub and GitLab draw in Markdown.

    Cost: O(nodes).

    >>> print(to_mermaid(Leaf("adult", {"adult": 3})).splitlines()[1])
      n0("adult<br>3 rows"):::c0
    """
    entries = list(map(_orderless, outline(tree, schema)))
    colours = palette(tree)
    classes: dict[str, int] = {}
    lines = ["flowchart TD"]
    for number, entry in enumerate(entries):
        text = _quote(caption(entry.node))
        box = f"n{number}[{text}]"
        if isinstance(entry.node, Leaf):
            colour = colours.get(entry.node.label, DARK_GREY)
            box = f"n{number}({text}):::c{classes.setdefault(colour, len(classes))}"
        way = f"n{entry.parent} -->|{_quote([entry.branch])}| " if entry.depth else ""
        lines.append(f"  {way}{box}")
    if notes := list(footnotes(entries)):
        lines += f"  notes[{_quote(notes)}]", "  style notes fill:none,stroke:none"
    for colour, number in classes.items():
        lines.append(f"  classDef c{number} fill:{tint(colour)},stroke:{colour},color:{INK}")
    return "\n".join([*lines, ""])


def _orderless(entry: Entry) -> Entry:
    """Mermaid may swap two branches, so no footnote can speak of the second."""
    if not entry.takes_unnamed:
        return entry
    return entry._replace(answer=f"{entry.answer} or any other", takes_unnamed=False)


def _quote(lines: Iterable[str]) -> str:
    return '"' + "<br>".join(_ACTIVE.sub(_entity, line) for line in lines) + '"'


def _entity(found: re.Match[str]) -> str:
    entity = f"#{ord(found[0])};"
    return f"{_INVISIBLE}{entity}{_INVISIBLE}" if found[0] in _ACTIVE_AS_ENTITIES else entity
