"""Compiled kernels see arrays as spans, which must act as memoryviews do."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from puretree.engine import compiling
from puretree.engine.prefetch import prefetch
from puretree.strategies import examples


def reversed_stretch(cells, out, start, stop):
    prefetch(cells, 10**12)
    stretch = cells[start:stop]
    for at, cell in enumerate(stretch):
        out[len(stretch) - 1 - at] = cell
    return len(stretch), len(cells[start:]), len(cells[:stop])


@pytest.mark.parametrize("dtype", [bool, np.uint8, float])
def test_slicing_looping_and_setting(always_compiled, dtype):
    cells = np.array([0, 1, 200, 0, 4]).astype(dtype)
    for start in range(6):
        for stop in range(start, 8):
            out = np.zeros(5, dtype)
            sizes = compiling.bind(reversed_stretch, cells, out)(start, stop)
            assert sizes == (len(cells[start:stop]), len(cells[start:]), len(cells[:stop]))
            assert out[: sizes[0]].tolist() == cells[start:stop].tolist()[::-1]


class Strict:
    """A view that refuses the positions which a span would silently get wrong."""

    def __init__(self, view):
        self.view = view

    def __len__(self):
        return len(self.view)

    def __iter__(self):
        return iter(self.view)

    def __getitem__(self, at):
        if not isinstance(at, slice):
            assert at >= 0
            return self.view[at]
        assert at.step is None
        assert 0 <= (at.start or 0) <= min(len(self), len(self) if at.stop is None else at.stop)
        return Strict(self.view[at])

    def __setitem__(self, at, value):
        assert at >= 0
        self.view[at] = value


@given(
    examples(max_rows=80, awkward=True) | examples(max_rows=80, task="regression"),
    st.integers(1, 3),
    st.sampled_from([0, 512]),
)
def test_no_kernel_counts_from_the_end(table, min_leaf, most_bins):
    viewed = compiling._viewed

    def strictly(arrays):
        return Strict(viewed(arrays)) if isinstance(arrays, np.ndarray) else viewed(arrays)

    expected = pt.grow(table, min_leaf=min_leaf)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(compiling, "_viewed", strictly)
        patch.setattr(compiling, "_patience", 100)
        patch.setattr("puretree.engine.arrange.MOST_BINS", most_bins)
        assert pt.grow(table, min_leaf=min_leaf) == expected
        assert pt.predict_all(expected, table) == tuple(pt.predict(expected, row) for row in table)
