"""CMU 10-601: attributes of two values, a depth limit, label files and a printed tree."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import Any

from puretree.core.errors import DataError
from puretree.core.information import entropy
from puretree.core.questions import answer
from puretree.core.tree import Split, Tree
from puretree.core.values import Cell, Feature
from puretree.courses.quiet import quietly
from puretree.data.cells import to_list
from puretree.data.dataset import Dataset, Examples, as_dataset, columns_of, labels_of
from puretree.data.schema import Schema
from puretree.formats.files import StrPath
from puretree.formats.tables.read import read_table
from puretree.formats.words import printable
from puretree.learn.grow import grow
from puretree.learn.score import predict_all

__all__ = ["error", "labels", "metrics", "read", "render", "report", "train"]


def read(path: StrPath, schema: Schema | None = None, **options: Any) -> Dataset:
    """Read a training file or, by the training `schema`, a test file. Every cell is text.

    `options` are those of `read_table`. Cost: O(cells).
    """
    with quietly(path, "left out .* no label", "The assignment needs a label on every row."):
        rows = read_table(path, schema=schema, **{**options, "text": True})
    if schema is None:
        _refuse_mixed_case(path, rows.schema)
    else:
        _refuse_third_values(path, rows, schema)
    return rows


def _refuse_mixed_case(path: StrPath, schema: Schema) -> None:
    """``A`` and ``a`` may be a column's two values, but ``y``, ``Y`` and ``n`` are a slip."""
    columns = {schema.label: schema.labels} | {c.name: c.levels for c in schema.columns}
    for name, values in columns.items():
        if len(values) > 2 >= len({str(value).casefold() for value in values}):
            raise DataError(
                f"{path}: column {name!r} holds {', '.join(map(repr, values))}, "
                "some of which differ only in letter case. Spell each value one way."
            )


def _refuse_third_values(path: StrPath, rows: Dataset, schema: Schema) -> None:
    """A tree has no branch for a test file's ``yes`` where it learned ``y`` and ``n``."""
    known = {column.name: column.levels for column in schema.columns}
    for column in rows.schema.columns:
        levels = known[column.name]
        if len(levels) == 2 and (third := [v for v in column.levels if v not in levels]):
            raise DataError(
                f"{path}: column {column.name!r} holds {third[0]!r}, but its values in the "
                f"training file are {levels[0]!r} and {levels[1]!r}."
            )


def train(examples: Examples, max_depth: int | None = None) -> Tree:
    """Return the assignment's tree, which splits only where the gain is above zero.

    Law: ``train(rows, d) == grow(rows, max_depth=d, min_gain=0)``.
    Cost: O(rows * attributes * depth).
    """
    return grow(examples, max_depth=max_depth, min_gain=0)


def report(examples: Examples) -> str:
    """Return the inspection file: the label's entropy, and the error of a majority vote.

    Cost: O(rows).

    >>> from puretree import dataset
    >>> print(report(dataset({"x": "n n y y".split()}, "a a a b".split())), end="")
    entropy: 0.811278124459
    error: 0.250000000000
    """
    counts = as_dataset(examples).counts
    outvoted = counts.total - max(counts.values())
    return f"entropy: {entropy(counts):.12f}\nerror: {outvoted / counts.total:.12f}\n"


def labels(tree: Tree, examples: Examples) -> str:
    """Return a label file: one prediction a line. Cost: O(rows * depth)."""
    return "".join(f"{label}\n" for label in predict_all(tree, as_dataset(examples)))


def error(tree: Tree, examples: Examples) -> float:
    """Return the share of the examples that `tree` gets wrong. Cost: O(rows * depth)."""
    rows = as_dataset(examples)
    pairs = zip(predict_all(tree, rows), to_list(labels_of(rows)), strict=True)
    # 1 - accuracy would round twice, and the metrics file shows every digit.
    return sum(predicted != actual for predicted, actual in pairs) / len(rows)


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
    return "\n".join(map(printable, _lines(tree, as_dataset(examples))))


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
