"""Learning a tree of the right size."""

from collections.abc import Iterable
from typing import TypedDict, Unpack

from puretree.core.class_weights import ClassWeight, class_weights
from puretree.core.criteria import Criterion
from puretree.core.limits import at_least
from puretree.core.one_table import takes_one_table
from puretree.core.stopping import as_limits
from puretree.core.tree import Tree
from puretree.core.values import Feature
from puretree.data.dataset import Examples, mean_weight
from puretree.data.model import GoalName
from puretree.engine.workspace import Progress
from puretree.fitting.evidence import CrossValidation
from puretree.fitting.goals import as_goal
from puretree.fitting.search import search
from puretree.fitting.study import study
from puretree.fitting.trial import Trial
from puretree.growing.grow import posed

_FOLDS = 5
_TESTED = 40_000  # rows, which tell sizes apart well enough


class _Options(TypedDict, total=False):
    max_leaves: int | None
    max_depth: int | None
    min_leaf: int
    goal: GoalName | None
    criterion: Criterion
    class_weight: ClassWeight
    group: Feature | None
    time: Feature | None
    use: Feature | Iterable[Feature]
    progress: Progress | None


@takes_one_table
def fit(examples: Examples, **options: Unpack[_Options]) -> Tree:
    """Return a tree as small as it can be without doing worse on unseen rows.

    The options are those of `cross_validate`, which also returns the evidence.

    Law: the tree keeps its limits, every count in it is of real rows, and the order of the rows
    never matters.

    >>> from puretree import dataset
    >>> fit(dataset({"age": range(40)}, ["child"] * 18 + ["adult"] * 22)).question.threshold
    17.5
    """
    return cross_validate(examples, **options).tree


@takes_one_table
def cross_validate(
    examples: Examples,
    *,
    max_leaves: int | None = None,
    max_depth: int | None = None,
    min_leaf: int = 1,
    goal: GoalName | None = None,
    criterion: Criterion = "entropy",
    class_weight: ClassWeight = None,
    group: Feature | None = None,
    time: Feature | None = None,
    use: Feature | Iterable[Feature] = (),
    progress: Progress | None = None,
) -> CrossValidation:
    """Return the tree of `fit`, with its estimated score and the sizes that it was chosen among.

    `max_leaves`, `max_depth` and `min_leaf` bound the search. `goal` sizes the tree for "labels" or
    for "probabilities"; by default labels, unless no tree beats the commonest one. The rows of one
    `group` are held out together, and with `time`, only later rows are. Identifiers are left out,
    but for the columns to `use`. Fewer than 30 rows get their full tree and a `Note`.

    Cost: some tens of times that of `grow` on a small table, and a few times on a large one.
    """
    rows, criterion = posed(examples, criterion)
    whole = rows.summary
    most = None if max_leaves is None else at_least(1, "max_leaves", max_leaves)
    limits = as_limits(max_depth, min_leaf=min_leaf).for_rows_of(mean_weight(rows))
    if most:
        limits = limits._replace(max_depth=min(limits.max_depth, most - 1))
    aim, weights = as_goal(goal, whole), class_weights(class_weight, whole)
    trial = Trial(
        study(rows, group, time, use, folds=_FOLDS).enough(_TESTED), criterion, weights, limits
    )
    return search(trial, aim, most, progress)
