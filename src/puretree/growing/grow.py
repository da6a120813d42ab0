"""Growing a tree: the textbook's recursion."""

from collections.abc import Callable
from math import inf
from typing import TypeAlias

from puretree.core.counts import Counts
from puretree.core.information import information_gain, informative
from puretree.core.limits import at_least
from puretree.core.recursion import Recursion, run
from puretree.core.tree import Split, Tree, cut
from puretree.core.values import as_fraction
from puretree.data.cells import Floats
from puretree.data.dataset import Dataset, Examples, as_dataset, columns_of, labels_of
from puretree.engine.arrange import lay_out
from puretree.engine.compiling import expect
from puretree.engine.kernels.split import MIXED, Columns
from puretree.engine.sample import Rows, Splitter

Progress: TypeAlias = Callable[[float], object]
"""Called now and then with the share of the work that is done."""


def grow(
    examples: Examples,
    *,
    max_depth: int | None = None,
    min_split: int = 2,
    min_leaf: int = 1,
    min_gain: float | None = None,
    progress: Progress | None = None,
) -> Tree:
    """Return the tree that asks, at each node, the question of highest information gain.

    A node is split only if it is less than `max_depth` deep and has `min_split` rows, by a question
    that leaves `min_leaf` rows on each side and gains more than `min_gain` bits. With no limits
    the tree fits all consistent data.

    Law: row order never matters, and ``grow(rows, max_depth=d) == truncate(grow(rows), d)``.
    Cost: O(columns * rows * (log rows + depth)).

    >>> from puretree import Example
    >>> grow([Example({"age": 4}, "child"), Example({"age": 40}, "adult")]).question
    AtMost(feature='age', threshold=22, missing=False)
    """
    room = inf if max_depth is None else at_least(0, "max_depth", max_depth)
    min_split, min_leaf = at_least(0, "min_split", min_split), at_least(1, "min_leaf", min_leaf)
    min_gain = None if min_gain is None else float(as_fraction(min_gain, "min_gain"))
    rows = as_dataset(examples, "classification")
    splitter = Splitter(rows, prepare(rows, room), min_leaf=min_leaf)
    return unfold(splitter, room, min_split, min_gain, progress)


def unfold(
    splitter: Splitter,
    max_depth: float = inf,
    min_split: int = 2,
    min_gain: float | None = None,
    progress: Progress | None = None,
) -> Tree:
    """Return the tree for all of a splitter's rows."""

    def grown(rows: Rows, room: float) -> Recursion[Tree]:
        start, stop, label = rows
        if label != MIXED or room == 0 or stop - start < min_split:
            return splitter.leaf(rows)
        if progress:
            progress(start / splitter.everything[1])
        if (best := splitter.split(rows, room == 1)) is None:
            return splitter.leaf(rows)
        question, yes, no = best
        if min_gain is not None and not gains(splitter.counts(yes), splitter.counts(no), min_gain):
            return cut(Split(question, splitter.leaf(yes), splitter.leaf(no)))
        return Split(question, (yield grown(yes, room - 1)), (yield grown(no, room - 1)))

    return run(grown(splitter.everything, max_depth))


def gains(yes: Counts, no: Counts, bits: float) -> bool:
    """Return whether a split with these sides gains more than so many bits."""
    return informative((yes, no)) if bits == 0 else information_gain((yes, no)) > bits


def prepare(rows: Dataset, max_depth: float = inf, trees: int = 1) -> Columns:
    """Lay rows out for growing, and tell the kernels how much work is coming."""
    features = list(columns_of(rows).values())
    values = (inf if isinstance(cells, Floats) else len(cells.values) for cells in features)
    steps = sum(0.25 if count <= 2 else 3 if count < 128 else 10 for count in values)  # a cell
    expect(trees * len(rows) * steps * min(max_depth + 1, len(rows).bit_length() / 2))
    return lay_out(features, labels_of(rows))  # type: ignore[arg-type]
