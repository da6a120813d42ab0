"""CMU 10-601: attributes of two values, a depth limit, label files and a printed tree."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import Any

from puretree.core.errors import DataError
from puretree.core.information import entropy
from puretree.core.questions import answer
from puretree.core.summary import baseline_loss
from puretree.core.tree import Split, Tree
from puretree.core.values import Cell, Feature, StrPath, Value
from puretree.core.words import printable
from puretree.courses.quiet import quietly
from puretree.data.cells import to_list
from puretree.data.dataset import Dataset, Examples, as_dataset, columns_of
from puretree.data.schema import Schema
from puretree.growing.grow import grow
from puretree.reading.names import folded
from puretree.reading.notes import UnlabelledRows
from puretree.reading.read import read_table
from puretree.scoring.measures import total_loss
from puretree.scoring.score import arrivals, predict_all

__all__ = ["error", "labels", "metrics", "read", "render", "report", "train"]


def read(path: StrPath, schema: Schema | None = None, **options: Any) -> Dataset:
    """Read a training file or, by the training `schema`, a test file. Every cell is text.

    `options` are those of `read_table`. Cost: O(cells).
    """
    with quietly(path, UnlabelledRows, "The assignment needs a label on every row."):
        rows = read_table(path, schema=schema, **{**options, "text": True})
    known = {} if schema is None else _values(schema)
    for name, values in _values(rows.schema).items():
        if slip := _slip(values, known.get(name, ())):
            raise DataError(f"column {name!r} {slip}").at(str(path))
    return rows


def _values(schema: Schema) -> dict[Feature | None, tuple[Value, ...]]:
    return {column.name: column.levels for column in schema.columns} | {schema.label: schema.labels}


def _slip(values: tuple[Value, ...], trained: tuple[Value, ...]) -> str | None:
    """Describe what no column of the assignment holds, and would spoil the result unseen."""
    if len(trained) == 2 and (third := [value for value in values if value not in trained]):
        return f"holds {third[0]!r}, but in training it held {trained[0]!r} and {trained[1]!r}."
    if len(values) > 2 >= len({folded(str(value)) for value in values}):
        return f"holds {', '.join(map(repr, values))}: two values, each to be spelled one way."
    if broken := [value for value in values if len(str(value).splitlines()) > 1]:
        return f"holds {broken[0]!r}, but a value must fit on one line."
    return None


def train(examples: Examples, max_depth: int | None = None) -> Tree:
    """Return the assignment's tree, which splits only where the gain is above zero.

    Law: ``train(rows, d) == grow(rows, max_depth=d, min_gain=0)``.
    Cost: O(rows * attributes * depth).
    """
    return grow(_classes(examples), max_depth=max_depth, min_gain=0)


def report(examples: Examples) -> str:
    """Return the inspection file: the label's entropy, and the error of a majority vote.

    Cost: O(rows).

    >>> from puretree import dataset
    >>> print(report(dataset({"x": "n n y y".split()}, "a a a b".split())), end="")
    entropy: 0.811278124459
    error: 0.250000000000
    """
    rows = _classes(examples)
    return (
        f"entropy: {entropy(rows.counts):.12f}\nerror: {float(baseline_loss(rows.summary)):.12f}\n"
    )


def _classes(examples: Examples) -> Dataset:
    return as_dataset(examples, "classification")


def labels(tree: Tree, examples: Examples) -> str:
    """Return a label file: one prediction a line. Cost: O(rows * depth)."""
    return "".join(f"{label}\n" for label in predict_all(tree, as_dataset(examples)))


def error(tree: Tree, examples: Examples) -> float:
    """Return the share of the examples that `tree` gets wrong. Cost: O(rows * depth)."""
    rows = _classes(examples)
    # 1 - accuracy would round twice, and the metrics file shows every digit.
    return float(total_loss(arrivals(tree, rows)) / rows.summary.mass)


def metrics(tree: Tree, training: Examples, test: Examples) -> str:
    """Return the metrics file: both errors, not rounded. Cost: O(rows * depth)."""
    return f"error(train): {error(tree, training)}\nerror(test): {error(tree, test)}\n"


def render(tree: Tree, examples: Examples) -> str:
    """Return the assignment's print-out of a tree that was grown on `examples`.

    Cost: O(rows * depth + the length of the text).

    >>> from puretree import dataset
    >>> rows = dataset({"x": "n n y y".split()}, "a b a a".split())
    >>> print(render(train(rows), rows))
    [3 a/1 b]
    | x = y: [2 a/0 b]
    | x = n: [1 a/1 b]
    """
    return "\n".join(map(printable, _lines(tree, _classes(examples))))


def _lines(tree: Tree, rows: Dataset) -> Iterator[str]:
    classes = list(rows.counts)

    @cache
    def column(feature: Feature) -> list[Cell]:
        return to_list(columns_of(rows)[feature])

    def branches(split: Split, reaching: list[int]) -> list[tuple[str, Tree, list[int]]]:
        """Return both sides in printed order, each named by the values that its rows hold."""
        cells = column(split.question.feature)
        says = {cell: answer(split.question, cell) for cell in {cells[row] for row in reaching}}
        sides = []
        for side, child in (True, split.yes), (False, split.no):
            values = sorted("?" if c is None else str(c) for c in says if says[c] == side)
            taken = [row for row in reaching if says[cells[row]] == side]
            if not taken:
                raise DataError("the tree was not grown on these examples: a branch has none.")
            sides.append((" or ".join(values), child, taken))
        sides.sort(key=lambda side: side[0])
        if [side[0] for side in sides] != ["0", "1"]:
            sides.sort(key=lambda side: -Fraction(side[1].counts[classes[0]]) / len(side[2]))
        return sides

    pending = [(0, "", tree, list(range(len(rows))))]
    while pending:
        depth, heading, node, reaching = pending.pop()
        counts = "/".join(f"{node.counts[label]} {label}" for label in classes)
        yield f"{'| ' * depth}{heading}[{counts}]"
        if isinstance(node, Split):
            for values, child, taken in reversed(branches(node, reaching)):
                pending.append((depth + 1, f"{node.question.feature} = {values}: ", child, taken))
