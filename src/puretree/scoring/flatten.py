"""A tree in the arrays that send many rows down it. It is worked out once for each tree."""

from itertools import accumulate, chain
from math import nan
from typing import Any, NamedTuple

import numpy as np

from puretree.core.instants import Instant, ticks
from puretree.core.questions import AtMost, OneOf
from puretree.core.tree import Leaf, Split, Tree, remembered
from puretree.core.values import Feature, Value, float_at_most
from puretree.engine.kernels.descend import FlatTree


class Input(NamedTuple):
    """The questions of one kind about one feature. The kernel reads one column for them."""

    feature: Feature
    questions: dict[int, Any]  # by node
    codes: dict[Value, int]  # that stand for the levels which they name


class Flattened(NamedTuple):
    """A tree's `arrays`, the `inputs` that their columns number, and its leaves in order."""

    arrays: FlatTree
    inputs: list[Input]
    leaves: list[Leaf]


@remembered
def flattened(tree: Tree) -> Flattened:
    """Return a tree as the kernel takes it."""
    leaves, leaf_nodes, no, inputs = _numbered(tree)
    size = len(no)
    columns, thresholds = np.zeros(size, np.uint32), np.full(size, nan)
    missing, positions = np.zeros(size, bool), np.full(size, -1, np.int32)
    positions[leaf_nodes] = range(len(leaves))
    levels: list[Any] = [()] * size
    for column, (_, questions, codes) in enumerate(inputs):
        nodes, asked = np.array(list(questions)), list(questions.values())
        columns[nodes], missing[nodes] = column, [question.missing for question in asked]
        if type(asked[0]) is AtMost:
            thresholds[nodes] = [as_float(question.threshold) for question in asked]
        elif type(asked[0]) is OneOf:
            for node, question in questions.items():
                levels[node] = sorted([codes.setdefault(v, len(codes)) for v in question.values])
    starts = np.fromiter(accumulate(map(len, levels), initial=0), np.int64, size + 1)
    listed = np.fromiter(chain.from_iterable(levels), np.float64)
    arrays = FlatTree(
        columns, thresholds, missing, np.array(no, np.uint32), positions, starts, listed
    )
    return Flattened(arrays, inputs, leaves)


def _numbered(tree: Tree) -> tuple[list[Leaf], list[int], list[int], list[Input]]:
    """Return the leaves in order, their numbers, each node's child for no, and the inputs."""
    leaves, leaf_nodes, no = [], [], [0]
    inputs: dict[Any, Input] = {}
    pending = [(tree, 0)]
    while pending:
        node, number = pending.pop()
        while isinstance(node, Split):
            question, child = node.question, len(no)
            dated = type(question) is AtMost and isinstance(question.threshold, Instant)
            kind = question.feature, type(question.threshold if dated else question)  # type: ignore[union-attr]
            if kind not in inputs:
                inputs[kind] = Input(question.feature, {}, {})
            inputs[kind].questions[number] = question
            no[number] = child
            no += child, child + 1
            pending.append((node.no, child))
            node, number = node.yes, child + 1
        leaves.append(node)
        leaf_nodes.append(number)
    return leaves, leaf_nodes, no, list(inputs.values())


def as_float(threshold: Any) -> float:
    """Return the highest float that is at most a threshold, or at most its ticks."""
    if type(threshold) is float:
        return threshold
    return float_at_most(ticks(threshold) if isinstance(threshold, Instant) else threshold)
