from unittest.mock import patch

import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from puretree.reading.sources.ranking import ranked

ENDINGS = st.text("ab\0é", max_size=3)


@given(
    st.sampled_from(["", "customer-", "é"]),
    st.lists(ENDINGS | ENDINGS.map("aaaaaaa".__add__) | st.text(max_size=12), max_size=30),
)
def test_cells_are_ranked_as_python_sorts_them(start, endings):
    cells = [start + ending for ending in endings]
    with patch("puretree.reading.sources.ranking._BATCH", 3):
        ranks, found = ranked(pa.array(cells, pa.string()))
    different = sorted(set(cells))
    assert found.to_pylist() == different
    assert [different[rank] for rank in ranks] == cells
