"""The strategy for rows that sit on a tree's boundaries."""

from collections.abc import Sequence
from typing import Any

from hypothesis import strategies as st

from puretree.core import walk
from puretree.core.errors import PureTreeError
from puretree.core.instants import Instant
from puretree.core.questions import AtMost, OneOf, Threshold, answer
from puretree.core.tree import Split, Tree
from puretree.core.values import Cell, Feature, Value, in_order
from puretree.reason.neighbours import after, before


def rows(*trees: Tree, missing: bool = True) -> st.SearchStrategy[dict[Feature, Cell]]:
    """Draw a row with every feature that the trees ask about, aimed at one of their leaves.

    Numbers and dates lie on a threshold or right beside it, and text is a known level or an unseen
    one.
    """
    if not trees:
        raise PureTreeError("rows needs a tree to aim at.", "For labelled rows, use examples().")
    cells = {name: [*values, *[None] * missing] for name, values in _probes(trees).items()}
    paths: list[Any] = []  # one a leaf, each linked upwards as (question, side, rest)
    pending: list[Any] = [(tree, None) for tree in trees]
    while pending:
        node, path = pending.pop()
        if isinstance(node, Split):
            pending.append((node.no, (node.question, False, path)))
            pending.append((node.yes, (node.question, True, path)))
        else:
            paths.append(path)

    @st.composite  # a failing row then prints as a dict, and not as the call that made it
    def aimed(draw: st.DrawFn) -> dict[Feature, Cell]:
        held, path = dict(cells), paths[draw(st.integers(0, len(paths) - 1))]
        while path:
            question, side, path = path
            name = question.feature
            held[name] = [c for c in held[name] if answer(question, c) == side] or held[name]
        return {name: draw(st.sampled_from(choices)) for name, choices in held.items()}

    return aimed()


def _probes(trees: Sequence[Tree]) -> dict[Feature, list[Any]]:
    """Return, for each feature, values that give every possible set of answers."""
    found: dict[Feature, dict[Any, None]] = {name: {} for name in walk.kinds(*trees)}
    levels: set[Feature] = set()
    for question in walk.questions(*trees):
        if isinstance(question, AtMost):
            found[question.feature] |= dict.fromkeys(_around(question.threshold))
        elif isinstance(question, OneOf):
            found[question.feature] |= dict.fromkeys(in_order(question.values))
            levels.add(question.feature)
    for name in levels:
        found[name][_unseen(list(found[name]))] = None
    return {name: list(values) or [0] for name, values in found.items()}


def _around(threshold: Threshold) -> list[Any]:
    if isinstance(threshold, Instant):
        return [t for t in (threshold, after(threshold), before(threshold)) if t is not None]
    return [threshold, threshold + 1, threshold - 1, after(threshold)]


def _unseen(levels: list[Any]) -> Value:
    if isinstance(levels[0], bool):
        return not levels[0]
    if isinstance(levels[0], str):
        return max(levels) + "?"  # type: ignore[no-any-return]
    return min(set(range(len(levels) + 1)).difference(levels))
