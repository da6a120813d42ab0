"""The points of a curve, as a table and as a figure."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, final

from attrs import evolve, frozen

from puretree.core.grid import grid
from puretree.core.summary import Task
from puretree.experiments.charts import line_charts

if TYPE_CHECKING:
    from matplotlib.figure import Figure

AXES = {
    "max_depth": "maximum depth",
    "min_gain": "gain threshold",
    "min_split": "minimum rows to split",
    "percent": "training percentage",
}


@final
@frozen
class Point:
    """One tree on a curve: its accuracies or R2s, None where there are no such rows, and its size.

    `chosen_depth` is the limit that the ``depth`` model picked on the validation rows.
    """

    value: float
    nodes: int
    depth: int
    train: float
    validation: float | None = None
    test: float | None = None
    chosen_depth: int | None = None


@final
@frozen
class Curve:
    """What `curve` returns: a point for each value of `vary`. It prints as a table.

    The nodes of a point include its leaves, unless `counts_leaves` is false.
    """

    vary: str
    model: str | None
    points: tuple[Point, ...]
    task: Task = "classification"
    criterion: str = "entropy"
    counts_leaves: bool = True

    def without_leaves(self) -> "Curve":
        """Return the curve with only its splits counted as nodes, as some courses count them."""
        splits = (evolve(point, nodes=point.nodes // 2) for point in self.points)
        return (
            evolve(self, points=tuple(splits), counts_leaves=False) if self.counts_leaves else self
        )

    @property
    def chosen(self) -> Point | None:
        """The limit with the best validation score; of tied limits, the tightest.

        It is None without validation rows, and where the training percentage varies.
        """
        if self.model or self.points[0].validation is None:
            return None
        return best_point(self.vary, self.points)

    def columns(self) -> dict[str, tuple[float, ...]]:
        """Return the table by column, as a data frame's constructor takes it."""
        measure, lines = self._scores()
        return {
            self.vary: self._column("value"),
            **{f"{name} {measure}": scores for name, scores in lines.items()},
            "nodes": self._column("nodes"),
            "depth": self._column("depth"),
            **({"chosen depth": self._column("chosen_depth")} if self.model == "depth" else {}),
        }

    def figure(self, title: str | None = None) -> "Figure":
        """Return a titled, labelled matplotlib figure, with a chart for each kind of column."""
        measure, lines = self._scores()
        nodes = "number of nodes" if self.counts_leaves else "nodes, without the leaves"
        charts = {measure: lines, nodes: {"nodes": self._column("nodes")}}
        if self.model == "depth":
            charts["chosen depth"] = {"depth": self._column("chosen_depth")}
        elif self.vary in ("min_gain", "min_split"):
            charts["depth of the tree"] = {"depth": self._column("depth")}
        chosen = self.chosen and self.chosen.value
        xs = self._column("value")
        return line_charts(self.title if title is None else title, self._axis, xs, charts, chosen)

    @property
    def title(self) -> str:
        """What the curve shows, in a few words."""
        measure = self._scores()[0].capitalize()
        return f"{measure} and size against {self._axis}" + f" ({self.model} model)" * bool(
            self.model
        )

    @property
    def _axis(self) -> str:
        return AXES[self.vary] + " (bits)" * (
            (self.vary, self.criterion) == ("min_gain", "entropy")
        )

    def __str__(self) -> str:
        (vary, values), *others = self.columns().items()
        columns = {vary: [f"{value:.12g}" for value in values]}
        for name, cells in others:
            columns[name] = [f"{c:z.4f}" if isinstance(c, float) else str(c) for c in cells]
        chosen = self.chosen
        choice = f"\n\nchosen on the validation rows: {vary} {chosen.value:.12g}" if chosen else ""
        counting = "" if self.counts_leaves else "\n\nnodes are counted without the leaves"
        return grid(columns) + counting + choice

    def _column(self, field: str) -> tuple[Any, ...]:
        return tuple(getattr(point, field) for point in self.points)

    def _scores(self) -> tuple[str, dict[str, tuple[float, ...]]]:
        """Return accuracies for a percentage and errors for a limit, as the textbooks plot them."""
        lines = {name: self._column(name) for name in ("train", "validation", "test")}
        lines = {name: scores for name, scores in lines.items() if None not in scores}
        if self.task == "regression":
            return "R2", lines
        if self.model:
            return "accuracy", lines
        return "error", {n: tuple(round(1 - a, 12) for a in line) for n, line in lines.items()}


def best_point(limit: str, points: Iterable[Point]) -> Point:
    """Return the point with the best validation score; of tied limits, the tightest."""
    tighter = -1 if limit == "max_depth" else 1
    return max(points, key=lambda point: (point.validation, tighter * point.value))
