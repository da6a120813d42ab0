"""How accuracy and size change with a growing limit, or with the amount of training data."""

from collections.abc import Iterable, Sequence
from itertools import count, takewhile
from math import ceil, log10
from typing import Any

from attrs import evolve

from puretree.core.errors import Option, PureTreeError, note
from puretree.core.limits import at_least, fits_by_chance
from puretree.core.summary import baseline_loss
from puretree.core.values import Feature, as_features, as_fraction
from puretree.core.walk import depth, size
from puretree.data.cells import Cells
from puretree.data.dataset import (
    Dataset,
    Examples,
    as_dataset,
    check_named,
    columns_of,
    with_weight,
    without,
)
from puretree.experiments.curve_points import AXES, Curve, Point, best_point
from puretree.experiments.experiment import Parts, experiment
from puretree.experiments.holdout import dealt, holdout
from puretree.experiments.limit_scores import limit_scores
from puretree.fitting.features import screen
from puretree.growing.grow import grow, posed

_MODELS = "vanilla", "depth", "prune"
_DEPTHS = 5, 10, 15, 20
_GAINS = 0, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1
_VALIDATION = 20  # percent, where held-out rows are needed and none are given


def curve(
    examples: Examples,
    test: Examples | None = None,
    *,
    vary: str | None = None,
    model: str | None = None,
    values: Iterable[float] | None = None,
    validation: int | None = None,
    depths: Iterable[int] | None = None,
    in_order: bool = False,
    use: Feature | Iterable[Feature] = (),
    **limits: Any,
) -> Curve:
    """Return the accuracy (or the R2) and the size of the tree at each of `values`.

    `vary` is ``"max_depth"`` (the default), ``"min_gain"``, ``"min_split"`` or ``"percent"``, the
    share of the examples to grow on. A percentage's `model` is ``"vanilla"`` (the full tree),
    ``"depth"`` (the best of `depths`) or ``"prune"``; naming one implies ``"percent"``. `limits`
    are other options of `grow`, held fixed. As in `train`, identifiers are left out, but for the
    columns to `use`.

    `validation` is the percentage of the examples to hold out. It is 20 if a model needs it or
    there is no `test`. Every portion is an even sample of each class, or with `in_order`, the
    first rows for training and the last for validation.

    Law: each point is what growing and scoring that tree gives. No choice depends on `test`.
    Cost: one `grow` for a limit, however many the values; one for each percentage.

    >>> from puretree import dataset
    >>> rows = dataset({"x": [1, 2, 3, 4]}, ["a", "a", "b", "a"])
    >>> print(curve(rows, rows[2:]))
    max_depth  train error  test error  nodes  depth
            0       0.2500      0.5000      1      0
            1       0.2500      0.5000      3      1
            2       0.0000      0.0000      5      2
    """
    vary, model = _subject(vary, model, depths, limits)
    depths = _checked("max_depth", _DEPTHS if depths is None else depths)
    rows, criterion = posed(examples, limits.get("criterion", "entropy"))
    task, limits["criterion"] = rows.schema.task, criterion
    unseen = None if test is None else with_weight(as_dataset(test, task))
    rows, group = _features(rows, as_features(use))
    if validation is None and (unseen is None or model in ("depth", "prune")):
        validation = _VALIDATION
    if not in_order and (model or validation is not None):
        rows = dealt(rows, group)
    spare = 100 if validation is None else 100 - at_least(1, "validation", validation)
    if model is None:
        parts = Parts(*holdout(rows, spare, validation), unseen)
        return Curve(vary, None, _along_limit(vary, values, parts, limits), task, criterion)
    if values is None:
        usual = range(40, 101, 20 if model == "vanilla" else 10)
        values = [percent for percent in usual if percent <= spare] or [spare]
    points = []
    for percent in _checked("percent", values):
        parts = Parts(*holdout(rows, percent, validation), unseen)
        points.append(_at_percent(percent, model, depths, parts, limits))
    return Curve(vary, model, tuple(points), task, criterion)


def _features(rows: Dataset, use: list[Feature]) -> tuple[Dataset, Cells | None]:
    """Return the rows without their identifiers, and the column that names a row's case."""
    columns = columns_of(rows)
    check_named(use, columns)
    left_out, group = screen(rows, None, set(use))
    if names := list(left_out)[:9]:
        listed = ", ".join(map(repr, names))
        note(f"left out as identifiers: {listed}.", (Option("use", names), " keeps them."))
    rows = without(rows, left_out)
    if names := [c.name for c in rows.schema.columns if fits_by_chance(len(c.levels), len(rows))]:
        note(
            f"{', '.join(map(repr, names[:9]))}: so many levels fit the training rows by chance, "
            "and crowd out other questions.",
            ("Leave such columns out with ", Option("ignore", names[:9]), "."),
        )
    return rows, None if group is None else columns[group]


def _subject(
    vary: str | None, model: str | None, depths: object, limits: dict[str, Any]
) -> tuple[str, str | None]:
    """Return what varies and, for a percentage, the model. Refuse options that would be idle."""
    if vary is None:
        vary = "max_depth" if model is None else "percent"
    if vary not in AXES:
        raise PureTreeError(f"a curve varies one of {', '.join(AXES)}, not {vary!r}.")
    if model is not None and model not in _MODELS:
        raise PureTreeError(f"the models are {', '.join(_MODELS)}, not {model!r}.")
    if model and vary != "percent":
        raise PureTreeError(f"a model's curve varies the training percentage, not {vary}.")
    if depths is not None and model != "depth":
        raise PureTreeError(
            (Option("depths"), " lists the choices of the depth model."),
            ("Pass ", Option("model", "depth"), "."),
        )
    if (varied := "max_depth" if model == "depth" else vary) in limits:
        raise PureTreeError(("this curve varies ", Option(varied), ", so it can't also be fixed."))
    return vary, model or ("vanilla" if vary == "percent" else None)


def _checked(name: str, values: Iterable[Any]) -> list[Any]:
    """Return the different values in rising order."""
    if name == "min_gain":
        numbers = {float(as_fraction(value, name)) for value in values}
    else:
        numbers = {at_least(0, name, value) for value in values}
    if not numbers:
        raise PureTreeError(f"a curve needs at least one value of {name}.")
    return sorted(numbers)


def _along_limit(
    limit: str, values: Iterable[float] | None, parts: Parts, limits: dict[str, Any]
) -> tuple[Point, ...]:
    training = parts[0]
    if values is None and limit == "max_depth":
        tree = grow(training, **limits)
        values = list(range(depth(tree) + 1))
    else:
        usual = _usual_gains(training) if limit == "min_gain" else _round_numbers(len(training))
        values = _checked(limit, usual if values is None else values)
        tree = grow(training, **limits, **{limit: values[-1 if limit == "max_depth" else 0]})
    scores = limit_scores(
        tree, limit, values, [part for part in parts if part], limits["criterion"]
    )
    points = []
    for value in values:
        nodes, deep, (train, *others) = scores[value]
        validation, test = (others.pop(0) if part else None for part in parts[1:])
        points.append(Point(value, nodes, deep, train, validation, test))
    return tuple(points)


def _usual_gains(rows: Dataset) -> list[float]:
    """Return round shares of one bit, or of the power of ten above a numeric label's variance."""
    variance = baseline_loss(rows.summary) if rows.schema.task == "regression" else 1
    power = ceil(log10(variance or 1))
    return [float(f"{gain}e{power}") for gain in _GAINS]


def _round_numbers(most: int) -> list[int]:
    """Return 2, 5, 10, 20, 50 and so on, up to `most`."""
    rising = (digit * 10**power for power in count() for digit in (2, 5, 10))
    return list(takewhile(lambda number: number <= max(2, most), rising))


def _at_percent(
    percent: int, model: str, depths: Sequence[int], parts: Parts, limits: dict[str, Any]
) -> Point:
    if model == "depth":
        best = best_point("max_depth", _along_limit("max_depth", depths, parts, limits))
        return evolve(best, value=percent, chosen_depth=int(best.value))
    found = experiment(parts, pruned=model == "prune", **limits)
    return Point(
        percent, size(found.tree), depth(found.tree), found.train, found.validation, found.test
    )
