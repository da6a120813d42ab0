"""Growing a tree: the textbook's recursion, over a compiled sample."""

from puretree.core.class_weights import ClassWeight, class_weights
from puretree.core.criteria import Criterion, criterion_for, gains_more
from puretree.core.one_table import takes_one_table
from puretree.core.recursion import Recursion, no_collection, run
from puretree.core.stopping import Limits, as_limits
from puretree.core.tree import Tree
from puretree.core.unchecked import split
from puretree.data.dataset import Dataset, Examples, as_dataset, mean_weight, with_weight
from puretree.engine.arrange import arrange
from puretree.engine.sample import Sample, best, leaf, part, whole
from puretree.engine.workspace import Progress, Workspace


def unfold(space: Workspace, criterion: Criterion, limits: Limits) -> Tree:
    """Return the tree for all of a workspace's rows. Compare `textbook.learner.grown`."""
    max_depth, min_gain = limits.max_depth, limits.min_gain
    min_split = space.units_in(limits.min_split)

    def grown(sample: Sample, depth: int) -> Recursion[Tree]:
        stop = sample.pure or depth == max_depth or sample.weight < min_split
        choice = None if stop else best(sample)
        if choice is None:
            return leaf(sample)
        yes, no = part(sample, choice, depth + 1 == max_depth)
        if min_gain is not None and not gains_more(criterion, (yes.summary, no.summary), min_gain):
            return leaf(sample)
        return split(choice[0], (yield grown(yes, depth + 1)), (yield grown(no, depth + 1)))

    with no_collection():
        return run(grown(whole(space), 0))


@takes_one_table
def grow(
    examples: Examples,
    *,
    max_depth: int | None = None,
    min_split: int = 2,
    min_leaf: int = 1,
    min_gain: float | None = None,
    criterion: Criterion = "entropy",
    class_weight: ClassWeight = None,
    progress: Progress | None = None,
) -> Tree:
    """Return the tree that asks, at each node, the question of highest gain.

    Gain is measured by the `criterion`, "entropy" or "gini", and for a numeric label by variance.
    A node is split only if it is less than `max_depth` deep and has `min_split` rows, by a question
    that leaves `min_leaf` rows on each side and gains more than `min_gain`. With no limits the tree
    fits all consistent data. `class_weight` is "balanced" or a mapping from labels.

    Law: ``grow(rows, **options) == textbook.grow(rows, **options)``, and row order never matters.
    Cost: O(columns * rows * (log rows + depth)).

    >>> from puretree import Example
    >>> grow([Example({"age": 4}, "child"), Example({"age": 40}, "adult")]).question
    AtMost(feature='age', threshold=22, missing=False)
    """
    rows, criterion = posed(examples, criterion)
    limits = as_limits(max_depth, min_split, min_leaf, min_gain).for_rows_of(mean_weight(rows))
    weights = None if class_weight is None else class_weights(class_weight, rows.summary)
    columns = arrange(rows, limits.max_depth)
    space = Workspace(
        rows, columns, criterion, weights, min_leaf=limits.min_leaf, progress=progress
    )
    return unfold(space, criterion, limits)


def posed(examples: Examples, criterion: Criterion) -> tuple[Dataset, Criterion]:
    """Return the rows that weigh something, and the criterion for their task."""
    rows = with_weight(as_dataset(examples, "regression" if criterion == "variance" else None))
    return rows, criterion_for(rows.schema.task, criterion)
