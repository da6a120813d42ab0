"""Bilkent CS202: a tree over boolean features, with classes numbered from 1."""

import re
from os import PathLike
from typing import Any

import numpy as np

from puretree.core.errors import DataError, KindError
from puretree.core.questions import answer
from puretree.core.tree import Split, Tree, as_tree
from puretree.core.values import StrPath
from puretree.data.cells import to_list
from puretree.data.dataset import Dataset, columns_of, dataset
from puretree.data.schema import Schema
from puretree.growing.grow import grow
from puretree.growing.mutual_information import mutual_information
from puretree.reading.read import read_cells
from puretree.scoring import score

__all__ = ["accuracy", "gain", "read", "render", "train"]

_BITS = {"0", "1"}


def read(path: StrPath, schema: Schema | None = None) -> Dataset:
    """Read lines of 0/1 features and a class. A test file must match the training `schema`.

    Cost: O(cells).
    """
    width = None if schema is None else len(schema.columns)
    others = "earlier lines have" if schema is None else "the training file has"
    bits, classes = [], []
    for line, cells in read_cells(path):
        *features, label = " ".join(cells).split()  # spaces and tabs may be mixed
        width = len(features) if width is None else width
        if fault := _fault(features, label, width, others):
            raise DataError(fault).at(str(path), line)
        bits.append("".join(features))
        classes.append(int(label))
    if not classes:
        raise DataError(f"{path} has no rows.")
    X = np.frombuffer("".join(bits).encode(), np.int8) - ord("0")
    return dataset(X.reshape(len(classes), width or 0), classes, task="classification")


def _fault(features: list[str], label: str, width: int, others: str) -> str | None:
    """Say what is wrong with one line, if anything is."""
    if not _BITS.issuperset(features):
        at = next(at for at, cell in enumerate(features) if cell not in _BITS)
        return f"feature {at} is {features[at]!r}, but it must be 0 or 1."
    if len(features) != width:
        return f"there are {len(features)} features, but {others} {width}."
    if not re.fullmatch(r"0*[1-9][0-9]{0,14}", label):
        return f"the class is {label!r}, but classes are numbered from 1."
    return None


def _examples(data: Any, classes: Any) -> Dataset:
    """Return the rows of a file, of examples, or of an array of features with its classes."""
    if isinstance(data, str | PathLike):
        if classes is not None:
            raise KindError("a file holds its own classes, so give it alone.")
        return read(data)
    rows = dataset(data, classes, task="classification")
    for feature, column in columns_of(rows).items():
        cells = to_list(column)
        if not {0, 1}.issuperset(cells):
            row = next(row for row, cell in enumerate(cells) if cell not in (0, 1))
            raise DataError(f"row {row}: feature {feature} is {cells[row]!r}, not 0 or 1.")
    return rows


def gain(data: Any, classes: Any = None, *, feature: int, mask: Any = None) -> float:
    """Return the information gain of one feature, over the rows where `mask` is true.

    Cost: O(rows * features).

    >>> gain([[0], [1], [1]], [1, 2, 1], feature=0, mask=[True, True, False])
    1.0
    """
    rows = _examples(data, classes)
    chosen = rows if mask is None else rows[np.asarray(mask, bool)]
    return mutual_information(chosen, feature) if chosen else 0.0


def train(data: Any, classes: Any = None) -> Tree:
    """Return the tree for a file, or for an array of features and its classes.

    A node splits on the feature of highest gain, even zero, among those that vary there.
    Cost: O(rows * features * depth), and the depth is at most the number of features.
    """
    return grow(_examples(data, classes))


def accuracy(tree: Tree, data: Any, classes: Any = None) -> float:
    """Return the share of right predictions on a file, or on an array and its classes.

    Cost: O(rows * features).
    """
    return score.accuracy(tree, _examples(data, classes))


def render(tree: Tree) -> str:
    r"""Return the tree in preorder, the 0 branch first, with one tab a level.

    Cost: O(nodes * depth), the length of the text.

    >>> render(train([[1, 0], [1, 1]], [2, 1]))
    '1\n\tclass=2\n\tclass=1'
    """
    lines = []
    pending = [("", as_tree(tree))]
    while pending:
        tabs, node = pending.pop()
        if isinstance(node, Split):
            lines.append(f"{tabs}{node.question.feature}")
            sides = (node.no, node.yes) if answer(node.question, 0) else (node.yes, node.no)
            pending += ((tabs + "\t", side) for side in sides)
        else:
            lines.append(f"{tabs}class={node.label}")
    return "\n".join(lines)
