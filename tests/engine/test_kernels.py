"""The inner loops' ties, bounds and charges, which whole random trees seldom reach."""

import random
from itertools import product
from math import inf, log2, nan
from unittest import mock

import numpy as np
import pytest

import puretree as pt
from notation import column
from puretree import Example, Leaf, Split, textbook
from puretree.engine.kernels.cost import Node, Scales, cost, fill_table, move, reset, unit_for
from puretree.engine.kernels.entries import label_of, rank_of, row_of
from puretree.engine.kernels.level_sets import _next_commonest
from puretree.engine.kernels.presort import make_keys, settle
from puretree.engine.kernels.split import MIXED
from puretree.engine.kernels.thresholds import _ROUNDING, _floor
from puretree.engine.sample import Splitter
from puretree.growing.grow import prepare, unfold


def stump(table, **options):
    rows = pt.dataset(table)
    return unfold(Splitter(rows, prepare(rows), **options), max_depth=1)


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


def test_labels_come_by_most_rows_and_then_in_order():
    for total in product([1, 2, 3], repeat=4):
        scales, node = Scales(None, [0, 1, 2, 3], total, None), Node(sum(total), 4, 1)
        order = [-1]
        for _ in total:
            order.append(_next_commonest(scales, node, order[-1]))
        assert order[1:] == sorted(range(4), key=lambda label: -total[label])


def test_of_tied_thresholds_the_lowest_wins_and_then_missing_goes_second():
    for labels in product("ab", repeat=5):
        for cells in [1, 2, 3, None, None], [1, 2, 3, 4, None]:
            table = column(cells, labels)
            assert stump(table) == textbook.grow(table, max_depth=1)


def test_the_floor_of_a_block_is_its_least_cost():
    table = [0] * 11
    fill_table(table, 2**46)

    def cost_of(a, b):
        return sum(table[p + q] - table[p] - table[q] for p, q in [(a, b), (4 - a, 6 - b)])

    for a, b, more_a, more_b in product(range(3), range(4), range(3), range(4)):
        scales = Scales(table, [1, 2], [9, 4, 6], [9, a, b])
        least = min(cost_of(a + p, b + q) for p in range(more_a + 1) for q in range(more_b + 1))
        assert _floor(scales, Node(10, 2, 1), more_a, more_b) == least - 10 * _ROUNDING


@pytest.mark.parametrize("cut", [1, 31, 32, 33, 63, 64, 65, 96, 99])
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


def test_counted_columns_are_laid_out_in_several_blocks():
    cells = np.random.default_rng(0).integers(3, size=(300, 1100))
    counted = prepare(pt.dataset(cells, [0, 1] * 150)).counted
    assert counted.ranks.tobytes() == cells.astype(np.uint8).tobytes()


@pytest.mark.parametrize("classes", [2, 3, 40])
def test_columns_on_both_sides_of_the_limit_for_counting(classes):
    for values in range(512 // classes - 2, 512 // classes + 2):
        cells = [*map(str, range(values)), *[None] * classes]
        rows = pt.dataset({"x": cells}, [0] * values + [*range(classes)], task="classification")
        assert len(prepare(rows).counted.ranks) == len(rows) * ((values + 1) * classes <= 512)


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
            assert stump(table, charge_levels=True).question.feature == expected


def test_many_levels_must_gain_two_bits_each():
    def splits(table):
        return isinstance(stump(table, charge_levels=True), Split)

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


def test_a_split_tells_which_of_its_sides_have_one_label():
    rows = pt.dataset(column([0, 0, 1, 1], "bbab"))
    splitter = Splitter(rows, prepare(rows))
    assert splitter.split(splitter.everything, True)[1:] == ((0, 2, 1), (2, 4, MIXED))


def test_a_column_of_two_values_needs_one_bin():
    columns = {"three": [0, 1, 2], "two": [0, 1, 1], "gappy": [0, 1, None], "text": [*"pqq"]}
    counted = prepare(pt.dataset(columns, [0, 0, 1])).counted
    assert (counted.binary, counted.bins.tolist()) == (2, [0, 1, 2, 6, 9])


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


@pytest.mark.parametrize(
    ("values", "max_depth", "steps"),
    [(2, inf, 0.25 * 4), (3, inf, 3 * 4), (127, 1, 3 * 2), (128, 0, 10)],
)
def test_the_work_ahead_is_estimated_from_cells_and_depth(values, max_depth, steps):
    rows = pt.dataset({"x": [str(n % values) for n in range(200)]}, [0] * 200)
    with mock.patch("puretree.growing.grow.expect") as expect:
        prepare(rows, max_depth, trees=7)
    expect.assert_called_once_with(7 * 200 * steps)


def test_a_cost_is_the_bits_that_the_two_sides_still_hold():
    table = [0] * 9
    fill_table(table, 1024)
    for (a, b), bits in {(4, 0): 0, (2, 2): 8, (1, 1): 8}.items():
        scales, node = Scales(table, [0, 1], [4, 4], [7, 7]), Node(8, 2, 1)
        by_label = reset(scales, node) + move(scales, 0, a) + move(scales, 1, b)
        assert cost(scales, node, a + b, by_label) == bits * 1024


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
