"""A decision tree as a Mermaid flowchart."""

import re
from collections.abc import Iterable
from functools import lru_cache

from puretree.core.errors import note
from puretree.core.recursion import no_collection
from puretree.core.tree import Tree
from puretree.core.values import Label
from puretree.data.schema import Schema
from puretree.writing.captions import Captions, branch_label
from puretree.writing.outline import Entry, footnotes, outline, tied
from puretree.writing.palette import INK, Palette
from puretree.writing.wrapping import wrapped

_MOST_CHARACTERS = 50_000
_MOST_EDGES = 500  # in Mermaid 11
_NAME_LENGTH = 22  # Mermaid would cut a longer word anywhere

# Mermaid reads a label as HTML, Markdown, TeX and icon names, so only what is inert in all of them
# stays as it is. Its lexer also takes "direction TB" for a statement, even inside quotes.
_ACTIVE = re.compile(
    r"""
    [^\w =,(){}!?/.:≤-]
    | \. (?! (?<=\d\.) \d )                # a point, but for a decimal one
    | _ (?! (?<=[^\W_]_) [^\W_] )          # an underscore, but for one inside a word
    | : (?![ ]) | - (?<=^-)
    | \) (?<=\d\)) (?=[ ]|$)               # as in a numbered list
    | [ ] (?<=direction[ ])
    """,
    re.VERBOSE,
)
# Mermaid 11 decodes entities before it looks for \n, $$, fa:fa- and its own placeholders, so these
# must also be parted from their neighbours.
_ACTIVE_AS_ENTITIES = "\\$:°¶"
_INVISIBLE = "#8288;"  # a word joiner


@no_collection()
def to_mermaid(tree: Tree, *, schema: Schema | None = None, positive: Label | None = None) -> str:
    """Return the whole tree as a Mermaid flowchart, which GitHub and GitLab draw in Markdown.

    A note says so if it is longer than Mermaid takes by default.

    Cost: O(nodes).

    >>> from puretree import Leaf
    >>> print(to_mermaid(Leaf("adult")).splitlines()[1])
      n0("adult"):::c0
    """
    entries = outline(tree, schema)
    entries = [_orderless(entry, entries) for entry in entries]
    captions = Captions(tree, schema, positive)
    palette = Palette(entries, captions)
    classes: dict[tuple[str, str], int] = {}
    lines = ["flowchart TD"]
    for number, entry in enumerate(entries):
        heading, *facts = captions.box(entry)
        if entry.leaves:
            style = classes.setdefault(palette.look(entry.node), len(classes))
            box = f"n{number}({_quote([heading, *facts])}):::c{style}"
        else:
            box = f"n{number}[{_quote([*wrapped(heading, _NAME_LENGTH), *facts])}]"
        if entry.depth:
            others = " or any other" if entry.takes_unnamed else ""
            words = branch_label(entry, entries[entry.parent]) + others + entry.mark
            box = f"n{entry.parent} -->|{_quote([words])}| {box}"
        lines.append(f"  {box}")
    if notes := list(footnotes(entries, second=None)):
        lines += f"  notes[{_quote(notes)}]", "  style notes fill:none,stroke:none"
    for (fill, stroke), style in classes.items():
        lines.append(f"  classDef c{style} fill:{fill},stroke:{stroke},color:{INK}")
    chart = "\n".join([*lines, ""])
    if len(chart) > _MOST_CHARACTERS:
        note(
            f"this chart has {len(chart):,} characters, and Mermaid takes {_MOST_CHARACTERS:,} "
            "unless its maxTextSize is raised. A tree cut at depth 7 usually fits."
        )
    elif (edges := len(entries) - 1) > _MOST_EDGES:
        note(
            f"this chart has {edges:,} branches, and Mermaid 11 takes {_MOST_EDGES} "
            "unless its maxEdges is raised. A tree cut at depth 7 fits."
        )
    return chart


def _orderless(entry: Entry, entries: list[Entry]) -> Entry:
    """Mermaid may swap two branches, so a tie must mark the one that missing cells take."""
    if entry.takes_missing == "unmarked" and tied(entry, entries):
        return entry._replace(takes_missing="marked")
    return entry


def _quote(lines: Iterable[str]) -> str:
    return '"' + "<br>".join(map(_inert, lines)) + '"'


@lru_cache(maxsize=4096)  # a large tree repeats most of its words
def _inert(line: str) -> str:
    return _ACTIVE.sub(_entity, line)


def _entity(found: re.Match[str]) -> str:
    entity = f"#{ord(found[0])};"
    return f"{_INVISIBLE}{entity}{_INVISIBLE}" if found[0] in _ACTIVE_AS_ENTITIES else entity
