"""The inner loops' ties, bounds and charges, which whole random trees seldom reach."""

import random
from itertools import product
from math import inf, log2, nan

import numpy as np
import pytest

import puretree as pt
from notation import column
from puretree import Example, Leaf, Split, textbook
from puretree.core.stopping import Limits
from puretree.engine.arrange import arrange
from puretree.engine.kernels.criteria import fill_table, unit_for
from puretree.engine.kernels.entries import label_of, rank_of, row_of
from puretree.engine.kernels.presort import make_keys, settle
from puretree.engine.workspace import Workspace
from puretree.growing.grow import unfold


def stump(table, **rules):
    rows = pt.dataset(table)
    return unfold(Workspace(rows, arrange(rows), "entropy", **rules), "entropy", Limits(1))


def by_level(text):
    """`ab a` is two rows of one level, with labels a and b, and one row of the next."""
    return [Example([f"{at:02}"], y) for at, labels in enumerate(text.split()) for y in labels]


@pytest.mark.parametrize("rows", [1, 2, 1000, 2047, 2048, 10**6, 30_000_000])
def test_the_unit_is_fine_and_no_cost_overflows(rows):
    unit = unit_for(rows)
    assert rows * log2(rows) * unit < 2**61
    assert unit == 2**46 or (unit < 2**46 and rows * rows.bit_length() * unit >= 2**60)


def test_logarithms_are_close_and_exactly_additive():
    table = [0] * 130
    fill_table(table, 2**46)
    assert table[:3] == [0, 0, 2 * 2**46]
    assert all(abs(table[n] / n - log2(n) * 2**46) < 8 for n in range(1, 130))
    for a, b in product(range(1, 12), repeat=2):
        assert table[a * b] == b * table[a] + a * table[b]


@pytest.mark.parametrize(
    ("levels", "min_leaf"),
    [
        ("a ab b", 1),
        ("a abab b", 1),
        ("a b c", 1),
        ("ab bc ca", 1),
        ("a aabb b", 2),
        ("b aa bb", 3),
    ],
)
def test_ties_between_sets_of_levels(levels, min_leaf):
    table = by_level(levels)
    assert pt.grow(table, min_leaf=min_leaf) == textbook.grow(table, min_leaf=min_leaf)


@pytest.mark.parametrize(("labels", "min_leaf"), [("ab", 1), ("ab", 2), ("ab", 5), ("abc", 1)])
def test_small_sets_of_levels(labels, min_leaf):
    draw = random.Random(min_leaf)
    for _ in range(40):
        sizes = [draw.choice([1, 1, 2, 4]) for _ in range(draw.randint(3, 5))]
        table = by_level(" ".join("".join(draw.choices(labels, k=size)) for size in sizes))
        assert stump(table, min_leaf=min_leaf) == textbook.grow(
            table, max_depth=1, min_leaf=min_leaf
        )


def test_of_tied_thresholds_the_lowest_wins_and_then_missing_goes_second():
    for labels in product("ab", repeat=5):
        for cells in [1, 2, 3, None, None], [1, 2, 3, 4, None]:
            table = column(cells, labels)
            assert stump(table) == textbook.grow(table, max_depth=1)


@pytest.mark.parametrize("cut", [1, 15, 16, 17, 31, 32, 33, 47, 48, 49, 63, 64, 65, 96, 99])
def test_a_threshold_at_the_edge_of_a_block_is_found(monkeypatch, cut):
    monkeypatch.setattr("puretree.engine.arrange.MOST_BINS", 0)
    labels = "a" * cut + "b" * (100 - cut)
    for cells in range(100), [0] * cut + [1] * (100 - cut):
        assert stump(column(cells, labels)).yes == Leaf("a", {"a": cut})


def settled(cells):
    values, line = np.array(cells), np.empty(len(cells), np.int64)
    make_keys(line.data, values.data, values.view(np.int64).data)
    line.sort()
    return settle(line.data, values.data, range(len(cells))), line


def test_close_floats_are_put_in_order_and_ranked():
    step = 2**-52
    for cells in product([-1 - step, -1.0, 1.0, 1 + step, nan], repeat=3):
        distinct, line = settled([*cells, inf])
        values = sorted({cell for cell in (*cells, inf) if cell == cell})
        ranks = [values.index(cell) if cell == cell else len(values) for cell in (*cells, inf)]
        assert distinct == len(values)
        assert list(zip(rank_of(line), row_of(line), strict=True)) == sorted(
            zip(ranks, range(4), strict=True)
        )
        assert (label_of(line) == row_of(line)).all()


def test_many_close_floats_are_left_to_a_real_sort():
    assert settled([1 + n * 2**-52 for n in (2, 1, 0)])[0] == 3
    assert settled([1 + n * 2**-52 for n in (3, 2, 0, 1)])[0] == -1


def test_sorted_text_may_have_more_tallies_than_a_histogram():
    pairs = list(product(range(200), "abc")) + [(0, "a")] * 50
    tree = stump([Example([str(level)], label) for level, label in pairs])
    assert tree.question.values == {"0"}


@pytest.mark.parametrize("levels", [2, 3, 4, 5, 6])
def test_a_set_of_levels_pays_the_bits_of_its_name(levels):
    # The text tells the label. The number does too, but for one row, which costs so many bits.
    for size in 1, 2, 3, 5, 6, 10, 11:
        text = ["a"] * size + [str(n % (levels - 1)) for n in range(8)]
        number = [0] * (size + 1) + [1] * 7
        bits = (size + 1) * log2(size + 1) - size * log2(size)
        expected = "text" if log2(2 ** (levels - 1) - 1) < bits else "number"
        for columns in {"text": text, "number": number}, {"number": number, "text": text}:
            table = pt.dataset(columns, [*"a" * size, *"b" * 8])
            assert stump(table, row=1).question.feature == expected


def test_many_levels_must_gain_two_bits_each():
    def splits(table):
        return isinstance(stump(table, row=1), Split)

    # Thirteen levels cost 24 bits, which is all that twelve rows of each label hold.
    assert not splits(by_level("a" * 12 + " b" * 12))
    assert splits(by_level("a" * 13 + " b" * 12))
    assert splits(by_level("a" + " b" * 11))
    assert splits(pt.dataset(by_level("a" + " b" * 12))[:-1])


def test_nodes_with_few_mistakes_may_be_left_unsplit():
    table = column(range(7), "aaaabbc")
    assert [pt.size(stump(table, tolerated=n)) for n in (2, 3)] == [3, 1]


def test_equal_leaves_and_questions_are_one_object():
    for values in [0, 1], "pq":
        rows = [Example([p, q], p == q) for p, q in product(values, repeat=2)]
        tree = pt.grow(rows)
        assert tree.yes.question is tree.no.question
        assert tree.yes.yes is tree.no.no


def test_levels_are_lined_up_by_their_share():
    for first in "ab", "ba":
        table = by_level(f"{first}{first[0]} {first}{first[1]}")
        assert stump(table) == textbook.grow(table, max_depth=1)
    # With min_leaf, the best set may be no cut of the line.
    table = by_level("a aab abb b")
    assert stump(table, min_leaf=4) == textbook.grow(table, max_depth=1, min_leaf=4)
    table = by_level("a ababab b")
    assert (
        stump(table, min_leaf=2)
        == textbook.grow(table, max_depth=1, min_leaf=2)
        != stump(table, min_leaf=3)
    )


@pytest.mark.parametrize("tallied", [False, True])
def test_a_sweep_carries_its_cost_past_a_block(monkeypatch, tallied):
    monkeypatch.setattr("puretree.engine.arrange.MOST_BINS", 512 * tallied)
    cells = [0] * 70 + [1] * 6 + [2] * 9 + [3] * 9 + [None] * 5
    for seed in range(6):
        draw = random.Random(seed)
        table = column(cells, draw.choices("ab", k=len(cells)))
        assert stump(table) == textbook.grow(table, max_depth=1)


def test_many_levels_are_lined_up_by_each_common_label():
    table = by_level(" ".join(["aab", "abb"] * 3 + ["aacc", "abcc", "aaab"] + ["cca", "ccb"] * 2))
    assert stump(table) == textbook.grow(table, max_depth=1)


def test_every_set_of_twelve_levels_is_tried():
    # No order of these levels by their share of a label has the best set as a cut.
    table = by_level("c aacc aabc bc aaac a ac ac abcc c bc aac")
    assert stump(table) == textbook.grow(table, max_depth=1)


def test_many_equally_common_labels_line_levels_up_in_their_order():
    draw = random.Random(0)
    for _ in range(5):
        labels = draw.sample("abcdefghij" * 3, 30)
        table = [Example([f"{at % 14:02}"], label) for at, label in enumerate(labels)]
        assert stump(table) == textbook.grow(table, max_depth=1)


def test_a_wide_table_of_few_values_is_read_to_its_last_cell():
    cells = np.random.default_rng(0).integers(3, size=(300, 1100))
    tree = pt.grow(pt.dataset(cells, cells[:, -1] > 1), max_depth=1)
    assert (tree.question.feature, tree.no.counts) == (1099, {True: (cells[:, -1] > 1).sum()})


@pytest.mark.parametrize("classes", [2, 3, 40])
def test_columns_on_both_sides_of_the_limit_for_counting(classes):
    for values in range(512 // classes - 2, 512 // classes + 2):
        cells = [*(f"{n:03}" for n in range(values)), *[None] * classes]
        rows = pt.dataset({"x": cells}, ["0"] * values + [*map(str, range(classes))])
        assert stump(rows).question == pt.IsMissing("x")


@pytest.mark.parametrize("criterion", ["entropy", "gini"])
@pytest.mark.parametrize("weights", [[1], [1, 2, 3], [0.001, 1, 977.5]])
@pytest.mark.parametrize("class_weight", [None, {True: 2.5}])
def test_blocks_are_passed_over_safely_under_any_weights(criterion, weights, class_weight):
    draw = np.random.default_rng(len(weights))
    x = draw.normal(size=140).round(2)
    rows = pt.dataset({"x": x}, x + draw.normal(size=140) / 2 > 0, weight=draw.choice(weights, 140))
    options = {"max_depth": 1, "criterion": criterion, "class_weight": class_weight}
    assert pt.grow(rows, **options) == textbook.grow(rows, **options)


@pytest.mark.parametrize("width", [8, 9, 17])
@pytest.mark.parametrize("task", ["classification", "regression"])
def test_many_columns_of_two_values_beside_others(compiled, width, task):
    draw = np.random.default_rng(width)
    cells = draw.integers([3, *[2] * width, 4], size=(60, width + 2))
    table = pt.dataset(cells, cells[:, -2] + cells[:, 0] * draw.integers(2, size=60), task=task)
    assert pt.grow(table) == compiled(pt.grow, table) == textbook.grow(table)


@pytest.mark.parametrize("numeric", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_the_largest_blocks_hide_no_better_split(monkeypatch, compiled, numeric, seed):
    draw = np.random.default_rng(seed)
    cells = draw.normal(size=(3000, 3)).round(3 - seed)
    score = np.sin(3 * cells[:, 1]) + cells[:, 2] + draw.normal(size=3000)
    table = pt.dataset(cells, score if numeric else score > 0)
    skipping = compiled(pt.grow, table, max_depth=3)
    monkeypatch.setattr("puretree.engine.kernels.thresholds.SMALLEST_BLOCK", len(table))
    assert pt.grow(table, max_depth=3) == skipping


def test_fetching_rows_ahead_changes_nothing(monkeypatch):
    cells = np.random.default_rng(0).integers([1, 2, 3], size=(40, 3))
    table = pt.dataset(cells, cells.sum(axis=1) % 2)
    monkeypatch.setattr("puretree.engine.kernels.tallies._CACHED", 0)
    assert pt.grow(table) == textbook.grow(table)


@pytest.mark.parametrize(
    "labels",
    [
        [0, 0, 0, 1e-300, 1e300],
        [0, 5e-324, 5e-324, 5e-324, 1.7e308, -1.7e308],
        [0, 0, 5e-324, 5e-324, 2e-323],
    ],
)
def test_labels_of_any_sizes_are_told_apart(labels, compiled):
    rows = pt.dataset({"x": range(len(labels))}, labels, task="regression")
    tree = pt.grow(rows)
    assert tree == compiled(pt.grow, rows) == textbook.grow(rows)
    assert list(pt.predict_all(tree, rows)) == labels
