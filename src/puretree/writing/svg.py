"""A tree as an SVG picture that needs no other program."""

import re
from collections.abc import Mapping
from math import ceil
from typing import Any, TypeAlias

from puretree import bst
from puretree.core.limits import at_least
from puretree.core.recursion import no_collection
from puretree.core.tree import Tree
from puretree.core.values import Label
from puretree.core.words import printable
from puretree.data.schema import Schema
from puretree.writing.palette import INK, LIGHT_GREY, PAPER
from puretree.writing.pictures.decision import decision_figure
from puretree.writing.pictures.figures import FONTS, Figure, boxed, flow, stack, tag, text
from puretree.writing.pictures.png import rasterised
from puretree.writing.pictures.search_tree import search_figure

AnyTree: TypeAlias = Tree | bst.Tree[Any]

_PAGE_WIDTH = 1100


class Svg(str):
    """The text of an SVG file, which a notebook shows as the picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)

    def png(self) -> bytes:
        """Return the picture as a PNG file. It needs the ``png`` extra."""
        width, height = map(int, re.findall(r'viewBox="0 0 (\d+) (\d+)"', self)[0])
        return rasterised(str(self), width, height)


@no_collection()
def draw(
    tree: AnyTree | Mapping[str, AnyTree],
    *,
    schema: Schema | None = None,
    max_depth: int | None = None,
    positive: Label | None = None,
) -> Svg:
    """Return a picture of a decision tree or a search tree, or of several by their captions.

    A node at `max_depth` stands for all that is below it. By default that is the greatest depth at
    which the picture stays readable. Long text is shortened, and shown whole under the pointer.
    Leaves are shaded by their mean, or by their share of the `positive` label, which by default is
    the rarer of two.

    Cost: O(nodes).

    >>> from puretree import Leaf
    >>> draw(Leaf("adult", {"adult": 3}))[:4]
    '<svg'
    """
    depth = None if max_depth is None else at_least(0, "max_depth", max_depth)
    if isinstance(tree, Mapping):
        panels = (
            _panel(title, _figure(each, schema, depth, positive)) for title, each in tree.items()
        )
        figure = flow(panels, _PAGE_WIDTH, 12, 12)
    else:
        figure = _figure(tree, schema, depth, positive)
    # Its own white ground keeps the picture readable on a dark page.
    page = boxed(figure, 20, 18, rx=10, fill=PAPER)
    width, height = ceil(page.width), ceil(page.height)
    root: dict[str, str | float] = {
        "xmlns": "http://www.w3.org/2000/svg",
        "width": width,
        "height": height,
        "viewBox": f"0 0 {width} {height}",
        "font_family": FONTS,
        "text_anchor": "middle",
        "fill": INK,
    }
    return Svg(tag("svg", f"\n{page.svg}\n", **root) + "\n")


def _figure(
    tree: AnyTree, schema: Schema | None, max_depth: int | None, positive: Label | None
) -> Figure:
    if isinstance(tree, bst.Node | bst.Empty):
        return search_figure(tree, max_depth)
    return decision_figure(tree, schema, max_depth, positive)


def _panel(title: str, figure: Figure) -> Figure:
    heading = text(printable(str(title)), 13, length=60, font_weight="bold")
    return boxed(stack([heading, figure], 12), 16, 12, rx=8, fill="none", stroke=LIGHT_GREY)
