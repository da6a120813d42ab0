"""Giving a tree the counts of the rows that really reach its leaves."""

from puretree.core.counts import Weights
from puretree.core.summary import Moments, Summary
from puretree.core.tree import Leaf, Split, Tree, leaf_of, rejoin
from puretree.core.walk import fold, leaves
from puretree.data.dataset import Examples, as_dataset, with_weight
from puretree.scoring.score import arrivals, rows_for


def recount(
    tree: Tree, examples: Examples, *, relabel: bool = False, drop_empty: bool = False
) -> Tree:
    """Return `tree` with each leaf's counts, or moments, taken from the examples that reach it.

    Every leaf keeps its label, unless `relabel` gives it the best answer for those examples. A leaf
    that none reaches is marked `empty`, unless `drop_empty` takes it away with its question.

    Law: ``recount(grow(rows), rows) == grow(rows)``, and by default no prediction changes.
    Cost: O(nodes + rows * depth).

    >>> from puretree import Example
    >>> recount(Leaf("refuse"), [Example((), "lend"), Example((), "refuse"), Example((), "lend")])
    Leaf('refuse', {'lend': 2, 'refuse': 1})
    """
    knows_task = any(leaf.summary for leaf in leaves(tree))
    rows = with_weight(rows_for(tree, examples) if knows_task else as_dataset(examples))
    arriving = iter(arrivals(tree, rows, tree.weights))

    def counted(leaf: Leaf) -> Tree | None:
        _, seen = next(arriving)
        if not seen and drop_empty:
            return None
        new = leaf_of(seen) if seen and relabel else _with_rows(leaf, seen, tree.weights)
        return leaf if new == leaf else new

    def joined(split: Split, yes: Tree | None, no: Tree | None) -> Tree | None:
        return rejoin(split, yes, no) if yes and no else yes or no

    return fold(tree, counted, joined) or tree


def _with_rows(leaf: Leaf, seen: Summary, weights: Weights | None) -> Leaf:
    if isinstance(seen, Moments):
        return Leaf(leaf.label, moments=seen)
    return Leaf(leaf.label, seen.counts, weights=weights, empty=not seen)
