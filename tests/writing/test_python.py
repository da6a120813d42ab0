import math
import subprocess
import sys
from datetime import date, datetime, time
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from puretree import AtMost, IsMissing, Leaf, OneOf, Split
from puretree.core.predict import leaf_for
from puretree.strategies import datasets, rows, trees

A, B = Leaf("a"), Leaf("b")


def exported(tree, **options):
    module = {}
    exec(pt.to_python(tree, **options), module)
    return module["predict"]


def outcome(predict, *arguments):
    try:
        return predict(*arguments)
    except ValueError as error:
        return TypeError if isinstance(error, TypeError) else ValueError


@given(
    st.data(),
    trees(counts=False)
    | trees(counts=False, awkward=True)
    | trees(task="regression", kinds=["date", "time", "timestamp", "ordered"]),
)
def test_the_module_agrees_with_predict(data, tree):
    predict = exported(tree)
    for row in data.draw(st.lists(rows(tree), min_size=4, max_size=8)):
        assert predict(row) == pt.predict(tree, row)
    assert pt.to_python(tree).replace("\n", "").isprintable()


CELLS = [
    *(None, math.nan, pd.NA, pd.NaT, np.ma.masked, np.float32("nan"), Decimal("NaN")),
    *(0, 1, True, 0.1, math.inf, np.float32(0.1), np.longdouble(0.1), np.int64(2**53 + 1)),
    *(np.True_, Decimal("0.1"), Decimal(2**53 + 1), Fraction(1, 10), "u", "1", np.str_("u")),
    *(date(2024, 2, 28), datetime(2024, 2, 28, 9), time(9), time.fromisoformat("09:30+01:00")),
    *(np.datetime64("2024-02-28"), np.datetime64("NaT", "s"), np.datetime64("2024-02-29T01", "ns")),
    *(pd.Timestamp("2024-02-29T00:30+01:00"), "2024-02-28"),
    *(b"u", [1], np.timedelta64(1, "s"), 1j),
]


@pytest.mark.parametrize(
    "question",
    [
        AtMost("x", 0.1),
        AtMost("x", 2**53, missing=True),
        AtMost("x", date(2024, 2, 28)),
        AtMost("x", datetime(2024, 2, 28, 1), missing=True),
        AtMost("x", time(9)),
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


@given(st.data(), trees(labels=[False, True]))
def test_probabilities_and_leaf_numbers(data, tree):
    label = pt.leaves(tree)[0].label
    risk, number = exported(tree, probability=label), exported(tree, leaf=True)
    for row in data.draw(st.lists(rows(tree), min_size=2, max_size=4)):
        assert risk(row) == pt.probabilities(tree, row)[label]
        assert pt.leaves(tree)[number(row) - 1] is leaf_for(tree, row)


@given(st.data(), st.booleans())
def test_a_schema_changes_nothing_for_typed_cells(data, awkward):
    kinds = ["number", "text", "boolean", "ordered", "date", "time", "timestamp"]
    examples = data.draw(datasets(kinds=kinds, awkward=awkward, max_rows=8))
    tree = pt.textbook.grow(examples)
    predict = exported(tree, schema=examples.schema)
    for example in examples:
        assert predict(example.features) == pt.predict(tree, example)


def test_with_a_schema_text_is_matched_as_in_a_later_file():
    schema = pt.Schema("y", [pt.Column("x", "text", ["AA", "Aa", "Oslo"], gaps=False)])
    predict = exported(Split(OneOf("x", {"Oslo", "AA"}), A, B), schema=schema)
    cells = "Oslo", " OSLO ", "AA", "Aa", "aa", "Rome"
    assert [predict({" x": cell}) for cell in cells] == list("aaabbb")
    with pytest.raises(ValueError, match="column 'x', which the row lacks"):
        predict({"y": "Oslo"})
