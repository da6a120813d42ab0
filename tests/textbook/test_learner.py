"""The textbook learner on worked examples. `test_grow.py` holds its law with `grow`."""

import inspect
import subprocess
import sys
from fractions import Fraction

import pytest

import puretree as pt
from notation import chain, column, rows
from puretree import AtMost, Example, Leaf, Moments, OneOf, Split, textbook


def test_the_cmu_warm_up():
    tree = textbook.grow(rows("120>1 010>0 001>0 020>1 110>1 101>0 121>0 110>1"))
    assert (tree.question.feature, tree.yes.question.feature) == (2, 0)
    assert tree.no == Leaf("0", {"0": 3})


def test_a_numeric_label_is_split_by_variance():
    tree = textbook.grow(column([1, 2, 3], [1, 2, 10]), criterion="variance", max_depth=1)
    low = Leaf(1.5, moments=Moments(2, Fraction(3, 2), Fraction(1, 2)))
    assert tree == Split(AtMost("x", 2.5, missing=True), low, Leaf(10.0, moments=Moments(1, 10, 0)))


def test_labels_that_look_like_measurements_are_numbers():
    assert textbook.grow(column(range(11), [n / 2 for n in range(11)]), max_depth=0).label == 2.5
    assert textbook.grow(column(range(10), [n / 2 for n in range(10)]), max_depth=0).label == 4.5


def test_rounding_in_the_labels_breaks_no_tie():
    for labels in [0.1, 0.2, 0.3], [0.3, 0.2, 0.1]:
        assert (
            textbook.grow(column([1, 2, 3], labels), criterion="variance").question.threshold == 1.5
        )


def test_an_order_may_be_given_for_plain_examples():
    table = Example({"x": "S"}, "a"), Example({"x": "XL"}, "b")
    tree = textbook.grow(table, order={"x": ["XS", "S", "M", "L", "XL"]})
    assert tree.question == OneOf("x", {"XS", "S", "M"})


def test_it_recurses_deeper_than_python_does():
    limit = sys.getrecursionlimit()
    try:
        sys.setrecursionlimit(len(inspect.stack()) + 30)
        tree = textbook.grow(column(range(41), [n % 2 for n in range(41)]))
    finally:
        sys.setrecursionlimit(limit)
    assert tree == chain(40)


def test_it_needs_no_numpy():
    script = (
        "import sys; from puretree import Example, textbook\n"
        "textbook.grow([Example([0], 'a'), Example([1], 'b')]); print('numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


@pytest.mark.parametrize("learn", [textbook.grow, textbook.steps, textbook.id3])
@pytest.mark.parametrize(
    ("examples", "options", "message"),
    [
        ([({"x": 1}, "a")], {}, "expected examples, but found tuple"),
        ([], {}, "there are no rows"),
        (column("SM", "ab"), {"criterion": "variance"}, "a regression predicts numbers"),
        (3, {}, "expected examples, but found int"),
        ([Example({"x": 1}, "a"), Example({"y": 2}, "b")], {}, "must have the same features"),
        (column([1, "two"], "ab"), {}, "column 'x' mixes kinds of value"),
        (column("SQ", "ab"), {"order": {"x": ["S", "M"]}}, "holds 'Q', which its order lacks"),
        (column("SM", "ab"), {"order": {"X": ["S", "M"]}}, "named 'X'.\nDid you mean 'x'"),
        (column("SM", "ab"), {"criterion": "ginni"}, "'ginni'"),
    ],
)
def test_what_grow_would_refuse_is_refused_in_words(learn, examples, options, message):
    with pytest.raises(pt.PureTreeError, match=message):
        learn(examples, **options)
