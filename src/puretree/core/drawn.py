"""How a notebook finds a value's picture."""

import puretree


class Drawn:
    """The base of a tree's nodes. `puretree.draw` is only loaded when a notebook asks."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(puretree.draw(self))  # type: ignore[arg-type]
