from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from puretree.courses import bilkent


def arrays(text):
    """`01>2` is the row (0, 1) of class 2."""
    pairs = [word.split(">") for word in text.split()]
    return [list(map(int, bits)) for bits, _ in pairs], [int(label) for _, label in pairs]


def by_the_handout(X, y, tabs=""):
    """The assignment's own recursion, straight to its print-out."""
    varying = [f for f in range(len(X[0])) if len({row[f] for row in X}) == 2]
    if len(set(y)) == 1 or not varying:
        return [f"{tabs}class={max(y, key=lambda label: (y.count(label), label))}"]

    def side(feature, bit):
        return zip(*((row, c) for row, c in zip(X, y, strict=True) if row[feature] == bit))  # noqa: B905

    def gain(feature):
        return pt.information_gain(Counter([*side(feature, bit)][1]) for bit in (0, 1))

    best = max(varying, key=gain)
    below = (line for bit in (0, 1) for line in by_the_handout(*side(best, bit), tabs + "\t"))
    return [f"{tabs}{best}", *below]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("00>1 01>2 10>2 11>1", "0 .1 ..class=1 ..class=2 .1 ..class=2 ..class=1"),
        ("00>1 11>2", "0 .class=1 .class=2"),
        ("100>1 111>2", "1 .class=1 .class=2"),
        ("1>1 1>3 1>2", "class=3"),
        ("1>2 1>10", "class=10"),
        ("0>1 0>2 1>1 1>2", "0 .class=2 .class=2"),
        ("0>2 1>1 1>1", "0 .class=2 .class=1"),
    ],
    ids=["xor", "tie", "constant", "vote", "vote by number", "no gain", "small 0 side"],
)
@pytest.mark.parametrize("kind", [int, bool, float])
def test_ties_and_zero_gains(rows, expected, kind):
    X, y = arrays(rows)
    tree = bilkent.train(np.array(X, kind), y)
    assert bilkent.render(tree) == expected.replace(" ", "\n").replace(".", "\t")


@given(st.lists(st.tuples(st.tuples(*[st.integers(0, 1)] * 4), st.integers(1, 3)), min_size=1))
def test_the_tree_is_the_handouts(rows):
    X, y = zip(*rows, strict=True)
    assert bilkent.render(bilkent.train(X, y)).splitlines() == by_the_handout(X, y)


def test_the_interface_on_arrays_and_on_a_file(tmp_path):
    X, y = arrays("00>1 01>1 10>2 11>3")
    (path := tmp_path / "rows.txt").write_text("0 0 1\r\n0  1\t1 \r\n\r\n1 0 2\r\n1 1 3")
    assert round(pt.entropy((32, 0, 7)), 3) == 0.679
    assert bilkent.gain(X, y, feature=1) == bilkent.gain(path, feature=1) == 0.5
    assert bilkent.gain(X, y, feature=1, mask=[0, 0, 1, 1]) == 1
    assert bilkent.gain(X, y, feature=1, mask=[True, True, False, False]) == 0
    assert bilkent.gain(X, y, feature=1, mask=[False] * 4) == 0
    tree = bilkent.train(X, y)
    assert bilkent.train(path) == bilkent.train(str(path)) == tree
    assert pt.predict(tree, [True, False]) == 2
    assert bilkent.accuracy(tree, path) == 1
    assert bilkent.accuracy(tree, X, [1, 1, 2, 2]) == 0.75
    with pytest.raises(pt.KindError, match="its own classes"):
        bilkent.train(path, y)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0 1 1\n\n0 2 1\n", "line 3: feature 1 is '2', but it must be 0 or 1"),
        ("a b class\n0 1 1\n", "line 1: feature 0 is 'a'"),
        ("0 1 1\n0 1\n", "line 2: there are 1 features, but earlier lines have 2"),
        ("0 1 1\n0 1 0\n", "line 2: the class is '0', but classes are numbered from 1"),
        ("0 1 1.5\n", "line 1: the class is '1.5'"),
        ("\n", "no rows"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(tmp_path, text, message):
    (path := tmp_path / "rows.txt").write_text(text)
    with pytest.raises(pt.DataError, match=message):
        bilkent.read(path)


def test_a_test_file_must_be_as_wide_as_the_training_file(tmp_path):
    (path := tmp_path / "rows.txt").write_text("0 1 1 1\n")
    with pytest.raises(pt.DataError, match="3 features, but the training file has 2"):
        bilkent.read(path, pt.dataset([[0, 1]], [1]).schema)


@pytest.mark.parametrize("cell", [2, 0.5, None])
def test_an_array_must_hold_bits(cell):
    with pytest.raises(pt.DataError, match=f"row 1: feature 0 is {cell}, not 0 or 1"):
        bilkent.train([[0], [cell]], [1, 2])
