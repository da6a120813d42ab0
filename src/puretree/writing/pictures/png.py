"""An SVG picture as a PNG file."""

from math import sqrt

from puretree.core.errors import Option, PureTreeError
from puretree.core.extras import needs
from puretree.writing.palette import PAPER
from puretree.writing.pictures.figures import FONTS

_ZOOM = 2  # so that it stays sharp on a dense screen or on paper
_MOST_PIXELS = 64_000_000
_PROBE = f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" font-family="{FONTS}">'


def rasterised(svg: str, width: int, height: int) -> bytes:
    """Return the PNG of a picture of that size, with the fonts of this machine."""
    with needs("png", "a PNG picture"):
        from resvg_py import svg_to_bytes
    zoom = min(_ZOOM, sqrt(_MOST_PIXELS / (width * height)))
    if zoom < 1:
        raise PureTreeError(
            f"a PNG may have {_MOST_PIXELS:,} pixels, and this picture needs {width * height:,}.",
            ("Draw less of the tree with ", Option("max_depth"), ", or keep it as SVG."),
        )
    # With no font, the renderer would leave out every word and say nothing.
    if svg_to_bytes(f'{_PROBE}<text y="9">x</text></svg>') == svg_to_bytes(f"{_PROBE}</svg>"):
        raise PureTreeError(f"a PNG needs one of these fonts to be installed: {FONTS}.")
    return bytes(svg_to_bytes(svg, zoom=zoom, background=PAPER))
