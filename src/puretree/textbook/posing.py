"""Checking the examples and the options, so that the learner itself need not."""

from collections.abc import Iterable

from puretree.core.class_weights import ClassWeight, class_weights
from puretree.core.criteria import criterion_for
from puretree.core.errors import DataError, KindError
from puretree.core.hints import hint
from puretree.core.summary import task_for
from puretree.core.values import KINDS
from puretree.data.example import Example
from puretree.textbook.rows import Order, Problem, Rows, features


def posed(
    examples: Iterable[Example], criterion: str, class_weight: ClassWeight, order: Order | None
) -> tuple[Rows, Problem]:
    """Return the rows that weigh something, and the problem that they and the options pose."""
    given = _as_rows(examples)
    if not (rows := tuple(row for row in given if row.weight)):
        raise DataError("there are no rows, or none that weighs anything.")
    order = dict(order or {})
    if schema := getattr(examples, "schema", None):
        task = schema.task
        order = {c.name: c.levels for c in schema.columns if c.kind == "ordered"} | order
    else:
        task = task_for({row.label for row in given}, len(given))
    _check_columns(rows, order)
    if criterion == "variance" and any(isinstance(row.label, str | bool) for row in rows):
        raise KindError("a regression predicts numbers, but these labels are not.")
    problem = Problem(criterion_for(task, criterion), None, order)
    return rows, problem._replace(class_weights=class_weights(class_weight, problem.summary(rows)))


def _as_rows(examples: Iterable[Example]) -> Rows:
    rows = tuple(examples) if isinstance(examples, Iterable) else (examples,)
    for row in rows:
        if not isinstance(row, Example):
            raise KindError(
                f"expected examples, but found {type(row).__name__}.",
                "Make them with Example(features, label), dataset(X, y) or read_table(path).",
            )
    return rows


def _check_columns(rows: Rows, order: Order) -> None:
    names = list(features(rows))
    for row in rows:
        if set(own := features((row,))) != set(names):
            raise DataError(f"every row must have the same features, not {names} and {list(own)}.")
    for name in order.keys() - names:
        raise DataError(f"no column is named {name!r}.", hint(name, names, "columns"))
    for name in names:
        cells = [row.features[name] for row in rows if row.features[name] is not None]
        if len(by_kind := {KINDS[type(cell)]: cell for cell in cells}) > 1:
            raise KindError(f"column {name!r} mixes kinds of value: {list(by_kind.values())}.")
        for cell in cells:
            if name in order and cell not in order[name]:
                raise DataError(f"column {name!r} holds {cell!r}, which its order lacks.")
