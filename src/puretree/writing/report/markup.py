"""HTML in which text stays text: only what `element` made is ever taken for markup."""

from collections.abc import Iterable
from html import escape
from typing import TypeAlias


class Markup(str):
    """HTML that is known to be safe."""

    __slots__ = ()


Content: TypeAlias = "str | Iterable[Content]"


def joined(content: Content) -> Markup:
    """Return some content as one piece, with all plain text escaped."""
    if isinstance(content, str):
        return content if isinstance(content, Markup) else Markup(escape(content))
    return Markup("".join(map(joined, content)))


def element(name: str, *content: Content, **attributes: str | bool) -> Markup:
    """Return an element. ``kind`` is its class, and an attribute that is false is left out.

    >>> element("p", "a < ", element("b", "b"), kind="note", hidden=False)
    '<p class="note">a &lt; <b>b</b></p>'
    """
    listed = ""
    for key, value in attributes.items():
        if value is True:
            listed += f" {key}"
        elif value:
            listed += f' {"class" if key == "kind" else key}="{escape(value)}"'
    return Markup(f"<{name}{listed}>{joined(content)}</{name}>")
