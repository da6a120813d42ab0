import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from puretree import Moments
from puretree.data.cells import Floats
from puretree.data.crosstab import ExactLabels, crosstab
from puretree.data.weights import row_weights


def plainly(groups, labels, weights):
    worths = [weights.worth(n) for n in weights.units.tolist()] if weights else [1] * len(labels)
    pairs = {}
    for group, label, worth in zip(groups.tolist(), labels.tolist(), worths, strict=True):
        if worth:
            pairs.setdefault(group, []).append((label, worth))
    return {group: Moments.of(own) for group, own in pairs.items()}


finite = st.floats(allow_nan=False, allow_infinity=False)
rows = st.tuples(
    st.sampled_from([0, 1, 2, 10**7]),
    finite | st.integers(-(2**53), 2**53).map(float),
    st.sampled_from([0, 1, 3, 0.1, 1e9, 1 / 3]),
)


@given(st.lists(rows, min_size=1), st.booleans())
def test_moments_are_those_of_fractions_for_floats_of_any_size(drawn, weighted):
    groups, labels, own = map(np.array, zip(*drawn, strict=True))
    weights = row_weights(Floats(own.astype(float))) if weighted else None
    assert crosstab(groups, Floats(labels), weights) == plainly(groups, labels, weights)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("label", [2.0**53 - 1, 1 - 2.0**53, 1 - 2.0**-53, -1.7976931348623157e308])
def test_many_rows_of_the_fullest_digits_overflow_nothing(label, weighted):
    size = 2**17 - 1
    weights = row_weights(Floats(np.resize([7e9, 7e9 + 1], size))) if weighted else None
    total = weights.worth(int(weights.units.sum())) if weights else size
    found = crosstab(np.zeros(size, np.uint8), Floats(np.full(size, label)), weights)
    assert found == {0: Moments(total, label, 0)}


@pytest.mark.parametrize("size", [5, 3000])
@pytest.mark.parametrize("weighted", [False, True])
def test_the_moments_of_some_rows_are_exact_whether_they_are_few_or_many(size, weighted):
    draw = np.random.default_rng(0)
    labels = draw.normal(size=2 * size) * 10.0 ** draw.integers(-5, 5, 2 * size)
    weights = row_weights(Floats(draw.random(2 * size))) if weighted else None
    expected = plainly(np.arange(2 * size) % 2, labels, weights)[1]
    assert ExactLabels(labels, weights).moments(np.arange(1, 2 * size, 2)) == expected


def test_no_rows_make_no_group():
    assert crosstab(np.zeros(0, np.int8), Floats(np.zeros(0))) == {}
