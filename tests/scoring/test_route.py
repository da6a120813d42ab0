"""A tree keeps its flattened form, so what one table needs must not reach the next."""

import pickle
from datetime import date, datetime

import numpy as np
import pytest

import puretree as pt
from puretree import AtMost, IsMissing, Leaf, OneOf, Split

YES, NO = Leaf("yes"), Leaf("no")


@pytest.mark.parametrize(
    ("question", "columns"),
    [
        (AtMost("x", 2**60 + 1), [[2**60, 2**60 + 1, 2**60 + 2], [0.5, 1e19], [1, 5, None]]),
        (AtMost("x", 3), [[1, 10**400], [2, 3, 4], [2.5, 3.5], [True], [None]]),
        (AtMost("x", date(2024, 1, 2)), [[datetime(2024, 1, 2, 9)], [date(2024, 1, 3)], []]),
        (OneOf("x", {"b", "c"}), [["a", "b"], ["c", "d", None], [None], ["b"]]),
        (OneOf("x", {1, 500}), [[1, 2], [500, 0.5, None], [1, 2**70]]),
        (IsMissing("x"), [["a", None], [0.5, None], [2**70, None]]),
    ],
)
def test_one_tree_serves_tables_of_every_layout_in_turn(question, columns):
    tree = Split(question, YES, NO)
    for cells in columns * 2:
        expected = tuple(pt.predict(tree, {"x": cell}) for cell in cells)
        assert pt.predict_all(tree, {"x": cells}) == expected


def test_a_column_of_an_array_is_asked_in_several_ways(compiled):
    tree = Split(IsMissing(1), Leaf(0), Split(AtMost(1, 2), Split(OneOf(1, {2}), YES, NO), Leaf(3)))
    cells = np.array([[0, np.nan], [0, 2], [0, 1], [0, 3]])
    assert (
        pt.predict_all(tree, cells) == compiled(pt.predict_all, tree, cells) == (0, "yes", "no", 3)
    )


def test_what_a_tree_remembers_is_no_part_of_its_value():
    used, fresh = (Split(AtMost(0, 1), Leaf(0, {0: 1}), Leaf(1, {1: 1})) for _ in range(2))
    _, shares = pt.probabilities_all(used, [[0]])
    shares[:] = 7
    assert pt.probabilities_all(used, [[0]])[1].tolist() == [[1, 0]]
    assert (used, pickle.dumps(used)) == (fresh, pickle.dumps(fresh))


@pytest.mark.parametrize("labels", [(0, 255), (0, 256), (-1, 1), (False, True), (0.0, 1.0)])
def test_small_labels_keep_their_type(labels):
    found = pt.predict_all(Split(AtMost(0, 1), *map(Leaf, labels)), [[0], [2]])
    assert repr(found) == repr(labels)
