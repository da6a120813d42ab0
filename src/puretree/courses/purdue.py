"""Purdue CS373: a pair of files for each data set, and four models on portions of the rows."""

import os
import re
from pathlib import Path
from typing import Any, Literal, final

from attrs import frozen

from puretree.core.errors import DataError, FileError, PureTreeError
from puretree.core.tree import Tree
from puretree.courses.quiet import quietly
from puretree.data.dataset import Dataset, Examples, as_dataset, dataset
from puretree.data.schema import Schema
from puretree.formats.files import StrPath
from puretree.formats.tables.read import read_cells, read_columns
from puretree.learn.grow import grow
from puretree.learn.portions import portions
from puretree.learn.prune import prune
from puretree.learn.score import accuracy

__all__ = ["Result", "is_pair", "read", "run"]

Role = Literal["train", "test"]
_SUFFIXES = ".data", ".label"
_LIMITS = {"depth": "max_depth", "min_split": "min_split"}
_NO_LABEL = "?", "nan"


@final
@frozen
class Result:
    """A tree and its accuracies. `validation` is None for the models that don't report it."""

    tree: Tree
    train: float
    validation: float | None
    test: float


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
        takes = "no validation or limit" if model == "vanilla" else "a validation percentage"
        rest = " and a limit" if limited else " and no limit" * (model == "prune")
        raise PureTreeError(f"the {model} model takes {takes}{rest}.")
    training, held_out = portions(as_dataset(examples), percent, validation)
    limits: dict[str, Any] = {_LIMITS[model]: limit} if limited else {}
    tree = grow(training, **limits)
    if held_out and not limited:
        tree, held_out = prune(tree, held_out), None
    checked = accuracy(tree, held_out) if held_out else None
    return Result(tree, accuracy(tree, training), checked, accuracy(tree, test))


def is_pair(path: StrPath) -> bool:
    """Return whether `path` names a pair in one of the ways that `read` takes."""
    if os.path.isdir(path):
        return bool(_pairs_in(Path(path)))
    if os.path.exists(path) and not os.fspath(path).endswith(_SUFFIXES):
        return False
    return all(os.path.exists(_prefix(path) + suffix) for suffix in _SUFFIXES)


def read(path: StrPath, role: Role = "train", schema: Schema | None = None) -> Dataset:
    """Read ``NAME.data`` with ``NAME.label``, given their prefix, either file, or their folder.

    Of several pairs in a folder, the one whose name holds `role` is taken. A test pair must have
    the columns of the training `schema`. Cost: O(cells).
    """
    prefix = _find(path, role)
    data_file, label_file = (prefix + suffix for suffix in _SUFFIXES)
    text = [column.name for column in schema.columns if column.kind == "text"] if schema else []
    remedy = "Spell each value one way, and a missing number as NaN."
    with quietly(data_file, "column .* (is read as text|differ only in letter case)", remedy):
        table = read_columns(data_file, text=text)
    heading, labels = _read_labels(label_file)
    if len(labels) != table.size:
        under = "" if heading is None else f" under the header {heading!r}"
        raise DataError(
            f"{data_file} has {table.size} rows, but {label_file} has {len(labels)} labels{under}. "
            "Each row needs the label on its line of the other file."
        )
    for name in schema.features if schema else ():
        if name not in table.columns:
            raise DataError(f"{data_file} has no column {name!r}, which the training pair has.")
    return dataset(table, labels)


def _prefix(path: StrPath) -> str:
    stem, suffix = os.path.splitext(path)
    return stem if suffix in _SUFFIXES else os.fspath(path)


def _pairs_in(folder: Path) -> list[Path]:
    found = (file for file in folder.glob("*.data") if not file.name.startswith("."))
    return sorted(file for file in found if file.with_suffix(".label").exists())


def _find(path: StrPath, role: Role) -> str:
    """Return the prefix of the pair that `path` names."""
    if not os.path.isdir(path) or os.path.exists(f"{path}.data"):
        prefix = _prefix(path)
        for suffix in _SUFFIXES:
            if not os.path.exists(prefix + suffix):
                raise FileError(
                    f"there is no {prefix}{suffix}. A data set is a pair, NAME.data and "
                    "NAME.label, given as NAME, as NAME.data or as its folder."
                )
        return prefix
    pairs = _pairs_in(Path(path))
    if not pairs:
        raise FileError(f"the folder {path} holds no pair of files NAME.data and NAME.label.")
    named = pairs if len(pairs) == 1 else [p for p in pairs if role in p.stem.lower()]
    if len(named) != 1:
        raise FileError(
            f"the folder {path} holds the pairs {', '.join(pair.stem for pair in pairs)}, and "
            f"{len(named) or 'none'} of them have {role!r} in their name. Name the one to use."
        )
    return _prefix(named[0])


def _read_labels(path: str) -> tuple[str | None, list[Any]]:
    """Return the header, which is a first word that is no number and no later label, and labels."""
    words = []
    for line, (word, *more) in read_cells(path, separator=","):
        if any(more):
            raise DataError(f"{path}, line {line}: a label file has one column, not several.")
        if word.lower() in _NO_LABEL:
            raise DataError(f"{path}, line {line}: the label is missing.")
        words.append((line, word))
    labels = [_number(word) for _, word in words]
    heading = None
    if labels and isinstance(labels[0], str) and labels.count(labels[0]) == 1:
        heading = words.pop(0)[1]
        del labels[0]
    text = [place for place, label in zip(words, labels, strict=True) if isinstance(label, str)]
    if 0 < len(text) < len(labels):
        line, word = text[0]
        raise DataError(f"{path}, line {line}: other labels are numbers, but this is {word!r}.")
    return heading, labels


def _number(word: str) -> int | str:
    """Return ``1`` and ``1.0`` as the class 1, and any other word as it is."""
    whole = re.fullmatch(r"([-+]?[0-9]{1,100})(\.0*)?", word)
    return int(whole[1]) if whole else word
