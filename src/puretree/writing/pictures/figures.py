"""SVG elements, and figures of known size that are put together without overlapping."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape
from math import fsum
from typing import NamedTuple

from puretree.core.words import width_of
from puretree.writing.wrapping import wrapped

MUTED = "#57606a"
FONTS = "Helvetica, Arial, Liberation Sans, DejaVu Sans, Noto Sans, sans-serif"

_LINE_LENGTH = 28
_MOST_LINES = 10
# No font can be counted on, so widths are generous estimates, in ems.
_EMS = {
    **dict.fromkeys(" !'(),.:;I[]fijlrt|", 0.37),
    **dict.fromkeys("#+<=>ABCDEGHKNOPQRSUVXYZ^~&", 0.78),
    **dict.fromkeys("%@MWmw", 1.0),
}


class Figure(NamedTuple):
    """Some SVG that lies between (0, 0) and (`width`, `height`)."""

    svg: str
    width: float
    height: float

    def at(self, x: float, y: float) -> str:
        """Return the SVG with its top left corner moved to (x, y)."""
        return tag("g", self.svg, transform=f"translate({number(x)} {number(y)})")


def number(value: float) -> str:
    """Return a length to a tenth of a pixel."""
    return f"{value:z.1f}".removesuffix(".0")


def tag(name: str, content: str = "", **attributes: str | float) -> str:
    """Return an element. `content` is SVG, and ``stroke_width`` stands for ``stroke-width``."""
    listed = "".join(
        f' {key.replace("_", "-")}="{value if isinstance(value, str) else number(value)}"'
        for key, value in attributes.items()
    )
    return f"<{name}{listed}>{content}</{name}>" if content else f"<{name}{listed}/>"


def tooltip(lines: Iterable[str]) -> str:
    """Return the element that shows `lines` when the pointer rests on its parent."""
    return tag("title", escape("\n".join(lines), quote=False))


@lru_cache(maxsize=4096)  # a large tree repeats most of its words
def text(
    words: str, size: float, *, suffix: str = "", length: int = _LINE_LENGTH, **look: str
) -> Figure:
    """Return lines of up to `length` characters. If there are many, they end in "…".

    They are centred, unless `look` sets ``text_anchor="start"``.
    """
    lines = wrapped(words, length)
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = [lines[_MOST_LINES - 1] + "…"]
    lines[-1] += suffix
    width = max(map(_ems, lines)) * size * (1.12 if "font_weight" in look else 1)
    x, pitch = 0 if "text_anchor" in look else width / 2, 1.3 * size
    svg = "".join(
        tag("text", escape(line, quote=False), x=x, y=size + row * pitch)
        for row, line in enumerate(lines)
    )
    return Figure(tag("g", svg, font_size=size, **look), width, len(lines) * pitch)


def _ems(line: str) -> float:
    return fsum(  # `sum` rounds differently from Python 3.12 on, and pictures would differ
        _EMS.get(c, 0.62) if c.isascii() else (0, 0.85 if c < "\u0530" else 1.1, 1.2)[width_of(c)]
        for c in line
    )


def stack(figures: Iterable[Figure], gap: float) -> Figure:
    """Return the figures centred one below another."""
    listed = list(figures)
    width = max((figure.width for figure in listed), default=0)
    svg, y = [], 0.0
    for figure in listed:
        svg.append(figure.at((width - figure.width) / 2, y))
        y += figure.height + gap
    return Figure("".join(svg), width, max(0, y - gap))


def flow(figures: Iterable[Figure], width: float, gap: float, row_gap: float) -> Figure:
    """Return the figures from left to right, starting a new row whenever `width` is used up."""
    svg = []
    x = y = right = bottom = 0.0
    for figure in figures:
        if x and x + figure.width > width:
            x, y = 0, bottom + row_gap
        svg.append(figure.at(x, y))
        right, bottom = max(right, x + figure.width), max(bottom, y + figure.height)
        x += figure.width + gap
    return Figure("\n".join(svg), right, bottom)


def boxed(figure: Figure, pad_x: float, pad_y: float, **look: str | float) -> Figure:
    """Return the figure on a rectangle."""
    width, height = figure.width + 2 * pad_x, figure.height + 2 * pad_y
    box = tag("rect", "", width=width, height=height, **look)
    return Figure(box + figure.at(pad_x, pad_y), width, height)
