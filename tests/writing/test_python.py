import math
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from puretree import AtMost, IsMissing, Leaf, OneOf, Split
from puretree.strategies import rows, trees

A, B = Leaf("a"), Leaf("b")


def exported(tree):
    module = {}
    exec(pt.to_python(tree), module)
    return module["predict"]


def outcome(predict, *arguments):
    try:
        return predict(*arguments)
    except ValueError as error:
        return TypeError if isinstance(error, TypeError) else ValueError


@given(st.data(), trees(counts=False) | trees(counts=False, awkward=True))
def test_the_module_agrees_with_predict(data, tree):
    predict = exported(tree)
    for row in data.draw(st.lists(rows(tree), min_size=4, max_size=8)):
        assert predict(row) == pt.predict(tree, row)
    assert pt.to_python(tree).replace("\n", "").isprintable()


CELLS = [
    *(None, math.nan, pd.NA, pd.NaT, np.ma.masked, np.float32("nan"), Decimal("NaN")),
    *(0, 1, True, 0.1, math.inf, np.float32(0.1), np.longdouble(0.1), np.int64(2**53 + 1)),
    *(np.True_, Decimal("0.1"), Decimal(2**53 + 1), Fraction(1, 10), "u", "1", np.str_("u")),
    *(b"u", [1], np.timedelta64(1), 1j),
]


@pytest.mark.parametrize(
    "question",
    [
        AtMost("x", 0.1),
        AtMost("x", 2**53, missing=True),
        OneOf("x", {"u"}),
        OneOf("x", {True}, missing=True),
        OneOf("x", {0.1, math.inf}),
        IsMissing("x"),
    ],
)
def test_odd_cells_and_absent_columns_end_as_in_predict(question):
    tree = Split(question, A, B)
    predict = exported(tree)
    for row in [{"x": cell} for cell in CELLS] + [{}, [1], pd.Series({"x": 1})]:
        assert outcome(predict, row) == outcome(pt.predict, tree, row), row
    with pytest.raises(ValueError, match="column 'x', which the row lacks"):
        predict({"y": 1})


def test_a_deep_tree_runs_without_any_package(tmp_path):
    tree = A
    for step in range(5000):
        tree = Split(AtMost(0, step), tree, Leaf(str(step)))
    (tmp_path / "tree.py").write_text(pt.to_python(tree))
    code = "import tree; print(tree.predict([0]), tree.predict([17]))"
    assert subprocess.check_output([sys.executable, "-S", "-c", code], cwd=tmp_path) == b"a 16\n"
