"""A table made ready for learning: its real features, and the rounds that will test a tree."""

from collections.abc import Iterable, Mapping
from math import ceil
from typing import NamedTuple

from puretree.core.errors import DataError, Option, note
from puretree.core.tree import Tree
from puretree.core.values import Feature, as_feature, as_features
from puretree.core.walk import kinds
from puretree.data.cells import Array, Cells, count_distinct
from puretree.data.dataset import Dataset, check_named, columns_of, weights_of, without
from puretree.data.model import Reason
from puretree.data.table import blaming
from puretree.fitting.features import screen
from puretree.fitting.folds import Round, assign_folds, cases_of, later_rounds, rounds_of
from puretree.fitting.repeats import dealt_out, is_table_of_counts

FEWEST_ROWS = 30


class Study(NamedTuple):
    """The `rows` to learn from. There are no `rounds` if they are too few to test anything."""

    rows: Dataset
    rounds: list[Round]
    cases: Array | None  # each row's, unless the rows are counts
    row: float  # what one observation weighs
    left_out: Mapping[Feature, Reason]
    group: Feature | None
    time: Feature | None
    copies: int

    def enough(self, tested: int) -> "Study":
        """Keep only the rounds that it takes to test so many rows. All of time's are kept."""
        if self.time is not None or self.cases is None or not self.rounds:
            return self
        each = count_distinct(self.cases[self.rounds[0].test])
        return self._replace(rounds=self.rounds[: ceil(tested / each)])

    def on_later_rows(self, tree: Tree) -> "Study | None":
        """Return this study in the order of a date that the tree asks about, if it was in none."""
        dates = [name for name, kind in kinds(tree).items() if kind in ("date", "timestamp")]
        if self.time is not None or self.cases is None or not self.rounds or not dates:
            return None
        try:
            rounds = later_rounds(columns_of(self.rows)[dates[0]], self.cases)
        except DataError:  # its groups span the whole time
            return None
        return self._replace(rounds=rounds, time=dates[0])


def study(
    rows: Dataset,
    group: Feature | None = None,
    time: Feature | None = None,
    use: Feature | Iterable[Feature] = (),
    *,
    folds: int,
) -> Study:
    """Leave out the columns that are no features, and plan a test in so many `folds`, if any."""
    group, time = (None if name is None else as_feature(name) for name in (group, time))
    used = as_features(use)
    columns = columns_of(rows)
    check_named([name for name in (group, time, *used) if name is not None], columns)
    left_out, found = screen(rows, group, used)
    # To predict later rows is mostly to predict the same cases again, unless `group` says not.
    if time is None:
        group = found
    elif found != group:
        left_out = {**left_out, found: "identifier"}  # type: ignore[dict-item]
    rows = without(rows, left_out)
    weights = weights_of(rows)
    row = float(weights.units.mean() * weights.unit) if weights else 1.0
    plan = Study(rows, [], None, row, left_out, group, time, 0)
    if not folds:
        return plan
    if group is None and time is None and is_table_of_counts(rows):
        if _too_few(round(row * len(rows))):
            return plan
        rows, dealt = dealt_out(rows, folds)
        return plan._replace(rows=rows, rounds=rounds_of(dealt), row=1)
    cases, copies = cases_of(rows, None if group is None else columns[group])
    plan = plan._replace(cases=cases, copies=copies)
    if time is not None:
        with blaming(f"the time column {time!r}"):
            rounds = later_rounds(_in_order(columns[time]), cases)
    elif not (rounds := rounds_of(assign_folds(rows, cases, folds))) and group is not None:
        raise DataError(f"the group column {group!r} has one value, so no group can be held out.")
    return plan if _too_few(len(rows) - copies) else plan._replace(rounds=rounds)


def _in_order(time: Cells) -> Cells:
    if time.kind in ("text", "boolean"):
        remedy = "Name a column of dates or numbers, or list its levels with ", Option("order"), "."
        raise DataError(f"it holds {time.kind} values, which have no order.", remedy)
    return time


def _too_few(rows: int) -> bool:
    if rows < FEWEST_ROWS:
        note(
            f"cross-validation needs {FEWEST_ROWS} rows and there are {rows}, so nothing has "
            "tested this tree or its size."
        )
    return rows < FEWEST_ROWS
