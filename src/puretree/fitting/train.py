"""The one choice between `grow` and `fit`, which the command and the estimators share."""

from collections.abc import Iterable
from typing import Any

from attrs import evolve

from puretree.core.class_weights import ClassWeight, class_weights
from puretree.core.criteria import Criterion
from puretree.core.errors import Option, PureTreeError
from puretree.core.one_table import takes_one_table
from puretree.core.stopping import as_limits
from puretree.core.values import Feature
from puretree.data.dataset import Examples, mean_weight
from puretree.data.model import GoalName
from puretree.engine.workspace import Progress
from puretree.fitting.evidence import CrossValidation
from puretree.fitting.fit import cross_validate
from puretree.fitting.folds import FOLDS
from puretree.fitting.meter import Meter
from puretree.fitting.study import Study, study
from puretree.fitting.trial import HeldOut, Trial, mean_auc
from puretree.growing.grow import posed
from puretree.scoring.measures import total_loss

_TESTED = 5000  # rows, which put an accuracy within about half a point
_NO_BETTER = 0.9  # of the baseline's mistakes


@takes_one_table
def train(
    examples: Examples,
    *,
    max_depth: int | None = None,
    min_split: int | None = None,
    min_leaf: int | None = None,
    min_gain: float | None = None,
    full: bool = False,
    max_leaves: int | None = None,
    goal: GoalName | None = None,
    criterion: Criterion = "entropy",
    class_weight: ClassWeight = None,
    group: Feature | None = None,
    time: Feature | None = None,
    use: Feature | Iterable[Feature] = (),
    estimate: bool = True,
    progress: Progress | None = None,
) -> CrossValidation:
    """Return the tree that `puretree train` learns, with an estimate of how it does on unseen rows.

    With limits alone, or if `full`, it is the tree that `grow` gives once identifiers are left out.
    Otherwise it is that of `fit`, within `max_depth` and `min_leaf`. With ``estimate=False``, a
    tree whose size is given is not tested.

    Cost: that of `fit`, or at most eleven times that of `grow` and only twice on a large table.

    >>> from puretree import dataset
    >>> found = train(dataset({"age": range(40)}, ["child"] * 18 + ["adult"] * 22), max_depth=1)
    >>> found.tree.question.threshold, found.accuracy, found.baseline
    (17.5, 0.95, 0.55)
    """
    given = dict(max_depth=max_depth, min_split=min_split, min_leaf=min_leaf, min_gain=min_gain)  # noqa: C408
    limits: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    search = [name for name, v in [("max_leaves", max_leaves), ("goal", goal)] if v is not None]
    _refuse(["full"] * full, [*limits, *search])
    _refuse(search, [name for name in limits if name in ("min_split", "min_gain")])
    shared: dict[str, Any] = {"group": group, "time": time, "use": use}
    if search or not (limits or full):
        return cross_validate(
            examples,
            max_leaves=max_leaves,
            goal=goal,
            criterion=criterion,
            class_weight=class_weight,
            progress=progress,
            **limits,
            **shared,
        )
    rows, criterion = posed(examples, criterion)
    checked = as_limits(**limits).for_rows_of(mean_weight(rows))
    weights = class_weights(class_weight, rows.summary)
    tested = study(rows, **shared, folds=FOLDS * estimate).enough(_TESTED)
    return _with_limits(Trial(tested, criterion, weights, checked), progress)


def _refuse(options: list[str], others: list[str]) -> None:
    if options and others:
        raise PureTreeError((Option(options[0]), " does not go with ", Option(others[0]), "."))


def _with_limits(trial: Trial, progress: Progress | None) -> CrossValidation:
    meter = Meter(len(trial.study.rounds) + 1, progress)

    def tested(plan: Study) -> list[HeldOut]:
        return [trial.held_out(trial.grown(t.train, meter.for_next_tree()), t) for t in plan.rounds]

    def loss(rounds: list[HeldOut]) -> Any:
        return sum(total_loss(each.arrived) for each in rounds)

    rounds = tested(trial.study)
    tree = trial.grown(None, meter.for_next_tree())
    dated = trial.study.on_later_rows(tree)
    ahead = tested(dated) if dated else []
    meter.finish()
    found = trial.evidence(tree, loss(rounds) if rounds else None, dated and (dated, loss(ahead)))
    if found.accuracy is None or 1 - found.accuracy < _NO_BETTER * (1 - found.baseline):
        return found
    # Accuracy says little of such a tree, which may still rank a rare class well.
    return evolve(found, auc=mean_auc(rounds), later_auc=mean_auc(ahead))
