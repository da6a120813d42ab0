"""Purdue CS373: a pair of files for each data set, and four models on portions of the rows."""

from collections.abc import Iterable
from math import isclose
from typing import Any

from attrs import evolve

from puretree.core import information
from puretree.core.errors import DataError, PureTreeError
from puretree.core.values import StrPath
from puretree.courses.pairs import files
from puretree.courses.quiet import quietly
from puretree.data.dataset import Dataset, Examples, as_dataset, dataset
from puretree.data.model import Model
from puretree.data.schema import Schema
from puretree.experiments.experiment import Parts, Result, experiment
from puretree.experiments.holdout import holdout
from puretree.reading.notes import SpellingVariants
from puretree.reading.numbers import number
from puretree.reading.read import read_cells, read_columns, read_rows

__all__ = ["Result", "entropy", "infor_gain", "read", "run"]

_LIMITS = {"depth": "max_depth", "min_split": "min_split"}
_NO_LABEL = "?", "nan"


def entropy(freqs: Iterable[float]) -> float:
    """Return the entropy, in bits, of a node with these class frequencies. Cost: O(classes).

    >>> entropy([10, 10]), round(entropy([9, 3]), 6)
    (1.0, 0.811278)
    """
    return information.entropy(freqs)


def infor_gain(before_split_freqs: Iterable[float], after_split_freqs: Iterable[Any]) -> float:
    """Return a split's gain, given the class frequencies before it and in each of its branches.

    Cost: O(branches * classes).

    >>> round(infor_gain([9, 5], [[2, 2], [4, 2], [3, 1]]), 6)
    0.029223
    """
    before, branches = list(before_split_freqs), [list(each) for each in after_split_freqs]
    gain = information.information_gain(branches)
    sums = [sum(column) for column in zip(*branches, strict=True)]
    if len(sums) != len(before) or not all(map(isclose, sums, before)):
        raise PureTreeError(f"the branches add up to {sums}, but the node has {before}.")
    return gain


def run(
    examples: Examples,
    test: Examples,
    model: str,
    percent: int,
    validation: int | None = None,
    limit: int | None = None,
) -> Result:
    """Grow one model on the first `percent` of the examples, and score it.

    ``"vanilla"`` is the full tree. ``"prune"`` prunes it on the last `validation` percent.
    ``"depth"`` and ``"min_split"`` grow within `limit`, and are scored on those last rows too.

    Cost: O(columns * rows * (log rows + depth)).

    >>> rows = dataset({"x": [1, 2, 3, 4]}, [0, 1, 1, 0])
    >>> result = run(rows, rows, "depth", 50, 50, 1)
    >>> result.train, result.validation, result.test
    (1.0, 0.5, 0.75)
    """
    limited = model in _LIMITS
    if not limited and model not in ("vanilla", "prune"):
        raise PureTreeError(f"the models are vanilla, depth, min_split and prune, not {model!r}.")
    if (validation is None) != (model == "vanilla") or (limit is None) == limited:
        takes = f"a validation percentage and {'a' if limited else 'no'} limit"
        if model == "vanilla":
            takes = "no validation or limit"
        raise PureTreeError(f"the {model} model takes {takes}.")
    rows = as_dataset(examples, "classification")
    parts = Parts(*holdout(rows, percent, validation), as_dataset(test, "classification"))
    limits: dict[str, Any] = {_LIMITS[model]: limit} if limited else {}
    result = experiment(parts, pruned=model == "prune", **limits)
    return result if limited else evolve(result, validation=None)


def read(path: StrPath, role: str = "train", schema: Schema | Model | None = None) -> Dataset:
    """Read ``NAME.data`` with ``NAME.label``, given their prefix, either file, or their folder.

    Of several pairs in a folder, the one whose name holds `role` is taken. A test pair must have
    the columns of the training `schema`, or those that a model asks about. Cost: O(cells).
    """
    data_file, label_file = files(path, role)
    table: Any
    with quietly(data_file, SpellingVariants, "Spell each value one way."):
        if schema is None:
            table = read_columns(data_file)
            size = table.size
        else:
            table = [row for batch in read_rows(data_file, schema) for row in batch]
            size = len(table)
    heading, labels = _read_labels(label_file)
    if len(labels) != size:
        under = "" if heading is None else f" under the header {heading!r}"
        raise DataError(
            f"{data_file} has {size} rows, but {label_file} has {len(labels)} labels{under}. "
            "Each row needs the label on its line of the other file."
        )
    rows = dataset(table, labels, task="classification")
    for column in rows.schema.columns:
        words = [level for level in column.levels if number(str(level)) is None]
        if 0 < len(words) < len(column.levels):
            raise DataError(
                f"column {column.name!r} mixes numbers with words such as {words[0]!r}.",
                "Write a missing number as NaN.",
            ).at(data_file)
    return rows


def _read_labels(path: str) -> tuple[str | None, list[Any]]:
    """Return the header, which is a first word that is no number and no later label, and labels."""
    words = []
    for line, (word, *more) in read_cells(path, separator=","):
        if any(more):
            raise DataError("a label file has one column, not several.").at(path, line)
        if word.lower() in _NO_LABEL:
            raise DataError("the label is missing.").at(path, line)
        words.append((line, word))
    labels = [_as_class(word) for _, word in words]
    heading = None
    if labels and isinstance(labels[0], str) and labels.count(labels[0]) == 1:
        heading = words.pop(0)[1]
        del labels[0]
    text = [place for place, label in zip(words, labels, strict=True) if isinstance(label, str)]
    if 0 < len(text) < len(labels):
        line, word = text[0]
        raise DataError(f"other labels are numbers, but this is {word!r}.").at(path, line)
    return heading, labels


def _as_class(word: str) -> int | str:
    """Return ``1`` and ``1.0`` as the class 1, and any other word as it is."""
    value = number(word)
    return int(value) if value is not None and value % 1 == 0 else word
