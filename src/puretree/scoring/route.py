"""Finding the leaf of every row in a table."""

from bisect import bisect_right
from collections.abc import Collection, Mapping
from datetime import date, datetime, time
from math import nan
from typing import Any

import numpy as np

from puretree.core.instants import Instant, ticks
from puretree.core.questions import AtMost, OneOf, Question, Threshold, answer
from puretree.core.tree import Leaf, Split, Tree, as_tree
from puretree.core.values import Feature, float_at_most
from puretree.data.cells import Array, Cells, Coded, Floats, coded, gaps, select, to_list
from puretree.data.table import Table, blaming, from_columns, given_columns, unwrapped
from puretree.engine.compiling import bind, expect
from puretree.engine.kernels.descend import FlatTree, route

_BLOCK = 200_000  # cells to convert at a time, so that memory stays flat
_BATCH = 128  # rows that go down the tree together


def reach(tree: Tree, source: Any) -> tuple[list[Leaf], Array]:
    """Return the tree's leaves in order, and for each row the position of the one it reaches."""
    questions, children, leaves = _flatten(tree)
    features = dict.fromkeys(question.feature for question in questions)
    table = _borrowed(source, features)
    reached = np.zeros(table.size, np.intp)
    if not questions:
        return leaves, reached
    # An array of floats that is stored row by row is read where it lies.
    in_place = type(source) is np.ndarray and source.dtype == float and source.flags.c_contiguous
    places = {feature: feature if in_place else at for at, feature in enumerate(features)}
    flat = _flat_tree(questions, children, table.columns, places)
    expect(3 * table.size * len(leaves).bit_length())
    batch = np.empty((2, _BATCH), np.uint32)
    if in_place:
        bind(route, flat, source.ravel(), reached, *batch)(source.shape[1], 1)
        return leaves, reached
    step = max(_BATCH, _BLOCK // len(features))
    for start in range(0, table.size, step):
        rows = slice(start, start + step)
        block = np.array([_as_floats(cells, rows) for cells in table.columns.values()], float)
        bind(route, flat, block.ravel(), reached[rows], *batch)(1, block.shape[1])
    return leaves, reached


def _borrowed(source: Any, features: Collection[Feature]) -> Table:
    """Return some columns as a table. Arrays of floats are not copied, since it is soon dropped."""
    given, size = given_columns(source, features)
    columns = dict(given)
    for name in columns.keys() & features:
        with blaming(f"column {name!r}"):
            columns[name] = cells = unwrapped(given[name])
        if isinstance(cells, np.ndarray) and cells.dtype.kind == "f":
            columns[name] = Floats(cells.view())
        elif isinstance(cells, Coded) and cells.kind == "ordered":  # a threshold needs them sorted
            columns[name] = coded(cells.data, cells.values, "text")
    return from_columns(columns, size, features)


def _flatten(tree: Tree) -> tuple[list[Question], list[int], list[Leaf]]:
    """List the splits and the leaves in preorder, and each split's children; leaf n is -1 - n."""
    questions: list[Question] = []
    leaves: list[Leaf] = []
    children = [0]  # the extra place is the root's
    pending = [(as_tree(tree), 0)]
    while pending:
        node, place = pending.pop()
        while isinstance(node, Split):
            children[place] = len(questions)
            questions.append(node.question)
            pending.append((node.no, len(children)))
            node, place = node.yes, len(children) + 1
            children += 0, 0
        leaves.append(node)
        children[place] = -len(leaves)
    return questions, children[1:], leaves


def _flat_tree(
    questions: list[Question],
    children: list[int],
    columns: Mapping[Feature, Cells],
    places: Mapping[Feature, Feature],
) -> FlatTree:
    """Put each question in terms of what its column stores: floats, or codes."""
    for question in {(q.feature, type(q)): q for q in questions}.values():
        _check_kind(question, columns[question.feature])
    codes: dict[Feature, dict[Any, int]] = {}
    thresholds: list[float] = []
    levels: list[float] = []
    starts = [0]
    for question in questions:
        cells = columns[question.feature]
        thresholds.append(_bound(question.threshold, cells) if type(question) is AtMost else nan)
        if type(question) is OneOf and isinstance(cells, Coded):
            if question.feature not in codes:
                codes[question.feature] = {value: code for code, value in enumerate(cells.values)}
            known = codes[question.feature]
            levels += sorted(known[value] for value in question.values if value in known)
        elif type(question) is OneOf:
            numbers: list[Any] = [value for value in question.values if not isinstance(value, str)]
            levels += sorted(number for number in numbers if _bound(number, cells) == number)
        starts.append(len(levels))
    splits, linked = len(questions), np.array(children)
    leaves = np.arange(splits, 2 * splits + 1)
    padding = [0] * len(leaves)
    return FlatTree(
        splits,
        np.array([places[question.feature] for question in questions] + padding, np.uint32),
        np.array(thresholds + padding, np.float64),
        np.array([question.missing for question in questions] + padding, np.bool_),
        np.append(np.where(linked < 0, splits - 1 - linked, linked), leaves.repeat(2)).astype(
            np.uint32
        ),
        np.array(starts + starts[-1:] * len(leaves), np.int64),
        np.array(levels, np.float64),
    )


def _check_kind(question: Question, cells: Cells) -> None:
    """Ask the question of one real cell, so that a column of the wrong kind is refused."""
    first = 0 if to_list(select(cells, slice(1))) != [None] else int(gaps(cells).argmin())
    for cell in to_list(select(cells, slice(first, first + 1))):
        answer(question, cell)


def _bound(threshold: Threshold, cells: Cells) -> float:
    """Return the highest float, or code, that is at most the threshold."""
    if isinstance(threshold, Instant):
        return _instant_bound(threshold, cells)
    if isinstance(cells, Coded):
        values: Any = cells.values
        return nan if values and isinstance(values[0], str) else bisect_right(values, threshold) - 1
    return threshold if type(threshold) is float else float_at_most(threshold)


def _instant_bound(threshold: Instant, cells: Cells) -> float:
    """Return the highest ticks that are at most the threshold. A timestamp stands for its day."""
    if cells.kind == "date" and isinstance(threshold, datetime):
        threshold = threshold.date()
    elif cells.kind == "timestamp" and type(threshold) is date:
        threshold = datetime.combine(threshold, time.max)
    return float_at_most(ticks(threshold))


def _as_floats(cells: Cells, rows: slice) -> Array:
    data = cells.data[rows]
    return data if isinstance(cells, Floats) else np.where(data < 0, nan, data)
