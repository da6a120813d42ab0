import pickle
from fractions import Fraction
from statistics import mean, pstdev

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from puretree import AtMost, Leaf, Moments, Split
from puretree.core.criteria import gain, impurity
from puretree.core.summary import NO_ROWS, baseline_loss

numbers = st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=5)


def moments(labels):
    return Moments.of((label, 1) for label in labels)


@given(numbers, numbers)
def test_moments_add_exactly(a, b):
    both = moments(a) + moments(b)
    assert both == moments(a + b) == NO_ROWS + moments(b + a) + NO_ROWS
    assert both == pt.dataset([()] * len(a + b), a + b, task="regression").summary
    assert (both.answer, both.spread) == (mean(a + b), pytest.approx(pstdev(a + b), rel=1e-15))


@given(numbers, st.integers())
def test_the_loss_of_any_answer_is_its_squared_error(labels, answer):
    assert moments(labels).loss(answer) == sum((Fraction(y) - answer) ** 2 for y in labels)


def test_votes_count_each_row_at_its_class_weight():
    votes = Leaf("a", {"a": 6, "b": 2}, weights={"b": 5}).summary
    assert (votes.rows, votes.mass, votes.answer, votes.loss("a")) == (8, 16, "b", 10)
    assert (baseline_loss(votes), impurity("gini", votes)) == (Fraction(3, 8), Fraction(15, 32))


def test_gains_worked_by_hand():
    sides = Leaf("a", {"a": 3, "b": 1}).summary, Leaf("b", {"b": 2}).summary
    assert gain("gini", sides) == Fraction(1, 4)
    assert gain("variance", [moments([1, 3]), moments([8])]) == 8


def test_classes_and_numbers_do_not_mix():
    number = Leaf(1.0, moments=moments([1]))
    with pytest.raises(pt.PureTreeError, match="mixes the two"):
        pt.truncate(Split(AtMost("x", 1), Leaf(1, {1: 1}), number), 0)
    with pytest.raises(pt.KindError, match="numeric label and no counts"):
        Leaf(1.0, {1.0: 1}, moments=number.moments)
    with pytest.raises(pt.NoCountsError, match="this one predicts numbers"):
        pt.probabilities(number, {})


def test_a_tree_pickled_by_the_first_release_loads():
    tree = pickle.loads(RELEASED)
    assert tree == Split(AtMost("x", 1.5), Leaf("a", {"a": 2}, weights={"a": 3}), Leaf("b"))
    assert (tree.yes.moments, tree.yes.summary.mass) == (None, 6)


RELEASED = (
    b"\x80\x02cpuretree.core.recursion\n_rebuild\nq\x00cp"
    b"uretree.core.tree\nSplit\nq\x01cpuretree.core"
    b".questions\nAtMost\nq\x02)\x81q\x03}q\x04(X\x07\x00\x00\x00feature"
    b"q\x05X\x01\x00\x00\x00xq\x06X\t\x00\x00\x00thresholdq\x07G?\xf8\x00\x00\x00\x00\x00\x00X\x07\x00\x00\x00"
    b"missingq\x08\x89ub\x85q\tcpuretree.core.tree\nLeaf\n"
    b"q\n)\x81q\x0b}q\x0c(X\x05\x00\x00\x00labelq\rX\x01\x00\x00\x00aq\x0eX\x06\x00\x00\x00count"
    b"sq\x0fcpuretree.core.counts\nCounts\nq\x10}q\x11h\x0eK"
    b"\x02s\x85q\x12Rq\x13X\x07\x00\x00\x00weightsq\x14cpuretree.core.cou"
    b"nts\n_CheckedWeights\nq\x15}q\x16h\x0ecfractions\nFr"
    b"action\nq\x17K\x03K\x01\x86q\x18Rq\x19s\x85q\x1aRq\x1bubh\n)\x81q\x1c}q\x1d(h\r"
    b'X\x01\x00\x00\x00bq\x1eh\x0fh\x10}q\x1f\x85q Rq!h\x14Nub\x87q"\x86q#Rq$.'
)


def test_moments_written_in_floats_or_in_numpys_integers_add_exactly():
    both = Moments(np.int64(1), 0.1, 0.1) + Moments(2.0, np.int64(1), 0.2)
    assert both.mean == (Fraction(0.1) + 2) / 3
    assert both.scatter == Fraction(0.1) + Fraction(0.2) + (1 - Fraction(0.1)) ** 2 * 2 / 3
