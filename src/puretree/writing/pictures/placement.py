"""Where the nodes of a binary tree go across the page, after Reingold and Tilford."""

from collections.abc import Sequence
from typing import NamedTuple


class Slot(NamedTuple):
    """The room that a node needs. Slots are listed in preorder, and the root's parent is -1."""

    parent: int
    left: bool
    width: float


class _Edge(NamedTuple):
    """One side of a subtree: how far out each level reaches, from the deepest up.

    `shift` is added to every entry, so that moving a subtree costs O(1).
    """

    reach: list[float]
    shift: float

    def at(self, depth: int) -> float:
        return self.reach[-1 - depth] + self.shift


def centres(slots: Sequence[Slot], gap: float) -> list[float]:
    """Return the middle of each slot, measured from the tree's left edge.

    Subtrees are packed until two slots of one level are `gap` apart. A parent is midway between
    its children, and a lone child is off to its own side. Cost: O(nodes).
    """
    offsets = [0.0] * len(slots)  # from the parent
    children: list[list[int]] = [[] for _ in slots]
    edges: dict[int, tuple[_Edge, _Edge]] = {}
    for index in reversed(range(len(slots))):
        below = children[index]
        left, right = _Edge([], 0), _Edge([], 0)
        if len(below) == 1:
            step = (slots[below[0]].width + gap) / 2
            offsets[below[0]] = step = -step if slots[below[0]].left else step
            left, right = (_moved(edge, step) for edge in edges.pop(below[0]))
        elif below:
            second, first = below
            (left, inner_left), (inner_right, right) = edges.pop(first), edges.pop(second)
            levels = range(min(len(left.reach), len(right.reach)))
            step = (max(inner_left.at(d) - inner_right.at(d) for d in levels) + gap) / 2
            offsets[first], offsets[second] = -step, step
            left = _over(_moved(left, -step), _moved(inner_right, step))
            right = _over(_moved(right, step), _moved(inner_left, -step))
        left.reach.append(-slots[index].width / 2 - left.shift)
        right.reach.append(slots[index].width / 2 - right.shift)
        edges[index] = left, right
        if index:
            children[slots[index].parent].append(index)
    left = edges[0][0]
    places = [-min(left.reach) - left.shift]
    for slot, offset in zip(slots[1:], offsets[1:], strict=True):
        places.append(places[slot.parent] + offset)
    return places


def _moved(edge: _Edge, by: float) -> _Edge:
    return _Edge(edge.reach, edge.shift + by)


def _over(near: _Edge, far: _Edge) -> _Edge:
    """Return the edge seen from outside: `near`, and below its end whatever `far` shows."""
    if len(near.reach) >= len(far.reach):
        return near
    far.reach[-len(near.reach) :] = (reach + near.shift - far.shift for reach in near.reach)
    return far
