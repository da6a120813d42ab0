import random
from collections import Counter
from datetime import date
from itertools import combinations_with_replacement, pairwise, product
from math import inf, nextafter
from statistics import mean
from unittest import mock

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import naive
import puretree as pt
from notation import chain, column, rows
from puretree import AtMost, Example, IsMissing, Leaf, OneOf, Split, textbook
from puretree.core.criteria import gain
from puretree.core.midpoint import midpoint
from puretree.core.walk import top_down
from puretree.strategies import datasets, examples

limits = st.fixed_dictionaries(
    {},
    optional={
        "max_depth": st.integers(0, 4),
        "min_split": st.integers(0, 6),
        "min_leaf": st.integers(1, 3),
        "min_gain": st.sampled_from([0, 0.125, 0.25, 0.5, 1]),
    },
)
numeric = examples(kinds=["number"])


def splits(tree):
    return [node for node in top_down(tree) if isinstance(node, Split)]


def questions(tree):
    return [node.question for node in splits(tree)]


def errors(tree, table):
    return sum(pt.predict(tree, row) != row.label for row in table)


def changed(table, features=lambda cells: cells, label=lambda label: label):
    return [Example(features(dict(row.features)), label(row.label)) for row in table]


@given(examples(max_rows=24) | examples(awkward=True), limits)
def test_grow_equals_the_textbook_learner(table, limits):
    assert pt.grow(table, **limits) == textbook.grow(table, **limits)


@given(examples(max_rows=24), limits)
def test_sorted_columns_give_what_counted_ones_do(table, limits):
    with mock.patch("puretree.engine.arrange.MOST_BINS", 0):
        assert pt.grow(table, **limits) == textbook.grow(table, **limits)


@given(examples(max_rows=24) | examples(awkward=True), limits)
def test_compiled_kernels_give_what_plain_ones_do(compiled, table, limits):
    assert compiled(pt.grow, table, **limits) == pt.grow(table, **limits)


@pytest.mark.parametrize(
    ("domains", "labels", "most"),
    [
        (([0, 1], [0, 1]), "ab", 5),
        (([0, 1, 2.5, None],), "abc", 4),
        ((["p", "q", "r", None],), "abc", 4),
    ],
)
def test_every_tiny_table(compiled, domains, labels, most):
    possible = [Example(cells, label) for cells in product(*domains) for label in labels]
    for size in range(1, most + 1):
        for table in combinations_with_replacement(possible, size):
            assert compiled(pt.grow, table) == textbook.grow(table)


@pytest.mark.parametrize(
    ("levels", "classes", "min_leaf"),
    [(7, 2, 1), (7, 2, 9), (8, 4, 1), (11, 3, 2), (12, 3, 1), (30, 2, 4), (25, 11, 1), (70, 9, 1)],
)
def test_many_levels_and_classes(compiled, levels, classes, min_leaf):
    draw = random.Random(levels * classes)
    names = [None, *(f"level {n}" for n in range(levels))]
    table = [Example([draw.choice(names)], draw.randrange(classes)) for _ in range(6 * levels)]
    limits = {"max_depth": 1 if levels == 11 else 3, "min_leaf": min_leaf}
    expected = textbook.grow(table, **limits)
    assert pt.grow(table, **limits) == expected
    assert compiled(pt.grow, table, **limits) == expected


@pytest.mark.parametrize("seed", range(6))
def test_blocks_of_a_long_column_are_passed_over_safely(compiled, seed):
    draw = random.Random(seed)

    def example():
        cells = [round(draw.gauss(), 2) for _ in range(3)]
        label = cells[1] + cells[2] * (seed % 2) + draw.gauss() * seed / 3 > 0
        return Example([None if draw.random() < seed % 3 / 20 else c for c in cells], label)

    table, limits = (
        [example() for _ in range(200)],
        {"max_depth": 2, "min_leaf": 1 + seed // 4 * 40},
    )
    expected = textbook.grow(table, **limits)
    assert pt.grow(table, **limits) == compiled(pt.grow, table, **limits) == expected


@pytest.mark.parametrize("seed", range(6))
def test_blocks_are_passed_over_safely_for_a_numeric_label(compiled, seed):
    """One far label makes the best split lie inside a block whose two ends gain nothing."""
    draw = np.random.default_rng(seed)
    x, z = draw.permutation(130), draw.permutation(130)
    labels = z / 130 + 30 * (x == 45 + seed) - 30 * (x == 46 + seed) * (seed % 2)
    labels = np.where(x <= 50, labels + 0.5 * (seed > 2), labels)
    weights = [None, draw.integers(1, 9, 130), draw.lognormal(0, 4, 130)][seed % 3]
    table = pt.dataset({"z": z + 0.5, "x": x + 0.5}, labels, weight=weights)
    expected = textbook.grow(table, max_depth=1)
    assert pt.grow(table, max_depth=1) == compiled(pt.grow, table, max_depth=1) == expected


@pytest.mark.parametrize("step", [1, 1e-9, 2**-52])
def test_floats_that_differ_only_in_their_last_bits(compiled, step):
    draw = random.Random(1)
    cells = [draw.choice([-1, 1]) * (1.1 + draw.randrange(40) * step) for _ in range(60)]
    table = column([*cells, None, 0.0, -0.0, inf, -inf], draw.choices("ab", k=65))
    assert pt.grow(table) == compiled(pt.grow, table) == textbook.grow(table)


@given(examples(), limits)
def test_the_limits_hold(table, limits):
    tree = pt.grow(table, **limits)
    assert pt.depth(tree) <= limits.get("max_depth", inf)
    assert tree.counts == Counter(row.label for row in table)
    for split in splits(tree):
        assert split.counts.total >= limits.get("min_split", 2)
        assert min(split.yes.counts.total, split.no.counts.total) >= limits.get("min_leaf", 1)
        assert split.counts == Counter(split.yes.counts) + Counter(split.no.counts)
        assert pt.information_gain([split.yes.counts, split.no.counts]) > limits.get("min_gain", -1)


@given(examples())
def test_the_unlimited_tree_makes_only_unavoidable_mistakes(table):
    groups = {}
    for row in table:
        groups.setdefault(row.features, Counter())[row.label] += 1
    outvoted = sum(group.total() - max(group.values()) for group in groups.values())
    assert errors(pt.grow(table), table) == outvoted


@given(examples(consistent=True, awkward=True))
def test_the_unlimited_tree_fits_consistent_data(table):
    assert pt.accuracy(pt.grow(table), table) == 1


@given(examples(features={"p": [0, 1], "q": ["n", "y"], "r": [False, True]}, missing=False))
def test_a_two_valued_feature_is_asked_once_on_a_path(table):
    for split in splits(pt.grow(table)):
        below = questions(split.yes) + questions(split.no)
        assert split.question.feature not in {question.feature for question in below}


@given(examples())
def test_training_error_never_rises_with_depth(table):
    by_depth = [errors(pt.grow(table, max_depth=depth), table) for depth in range(5)]
    assert by_depth == sorted(by_depth, reverse=True)


@given(examples(min_rows=2), limits, st.data())
def test_what_changes_nothing(table, limits, data):
    tree = pt.grow(table, **limits)
    assert pt.grow(data.draw(st.permutations(table)), **limits) == tree
    assert pt.grow(pt.dataset(table), **limits) == tree
    assert pt.grow(changed(table, lambda cells: {**cells, "constant": 1}), **limits) == tree
    copied = changed(table, lambda cells: cells | {f"copy {name}": cells[name] for name in cells})
    assert pt.grow(copied, **limits) == tree
    assert pt.grow(pt.dataset(table)[1:], **limits) == pt.grow(table[1:], **limits)


@given(examples(), st.integers(2, 5))
def test_repeating_the_rows_keeps_every_question(table, times):
    assert questions(pt.grow(table * times)) == questions(pt.grow(table))


@given(numeric)
def test_renaming_the_classes_keeps_every_question(table):
    backwards = sorted({row.label for row in table}, reverse=True)
    assert questions(pt.grow(changed(table, label=backwards.index))) == questions(pt.grow(table))


@given(numeric)
def test_an_increasing_map_keeps_shape_and_counts(table):
    cubed = changed(table, lambda row: {k: v if v is None else v**3 + 0.1 for k, v in row.items()})
    assert [n.counts for n in top_down(pt.grow(cubed))] == [
        n.counts for n in top_down(pt.grow(table))
    ]


def test_false_belief_that_min_gain_zero_fits_the_data():
    xor = rows("00>a 01>b 10>b 11>a")
    assert pt.grow(xor, min_gain=0) == Leaf("b", {"a": 2, "b": 2})
    assert errors(pt.grow(xor), xor) == 0


def test_false_belief_that_gain_lowers_training_error():
    table = rows("00>a 00>b 01>a")
    tree = pt.grow(table, min_gain=0)
    assert pt.size(tree) == 3
    assert errors(tree, table) == errors(pt.grow(table, max_depth=0), table) == 1


def test_false_belief_that_depth_is_at_most_the_columns():
    assert pt.depth(pt.grow(rows("0>a 1>b 2>a"))) == 2


def test_false_belief_that_column_order_is_irrelevant():
    for order in "pq", "qp":
        table = [Example(dict.fromkeys(order, 0), "a"), Example(dict.fromkeys(order, 1), "b")]
        assert pt.grow(table).question.feature == order[0]


def test_false_belief_that_min_leaf_is_pruning():
    table = rows("00>a 00>a 01>a 11>b")
    assert pt.grow(table, min_leaf=2) not in naive.all_prunings(pt.grow(table))


@pytest.mark.parametrize(
    ("low", "high", "threshold"),
    [
        (2e-9, 6e-9, 4e-9),
        (20240103, 20240104, 20240103.5),
        (0.1, 0.2, 0.15),
        (0.001, 0.003, 0.002),
        (39.1, 39.2, 39.15),
        (-1.1, 1.2, 0.05),
        (2**52 - 1, 2**52, 2**52 - 0.5),
        (2**53, 2**53 + 1, 2**53),
        (2**52 - 1, 2**52 + 1, 2**52),
        (2**52, 2**52 + 3, 2**52 + 1),
        (1.0000000000001, 1.0000000000002, 1.00000000000015),
        (2**70, 2**70 + 2, 2**70 + 1),
        (2**64 - 1, 2**64 + 1, 2**64),
        (2.0**64, 2**65 + 2, 27670116110564327617),
        (2**65 + 2, 2.0**66, 55340232221128656617),
        (10**400, 10**400 + 4, 10**400 + 2),
        (1e300, 2e300, 1.5e300),
        (1.6e308, 1.7e308, 1.65e308),
        (1.0, nextafter(1.0, 2), 1),
        (1.0, 1 + 2**-50, 1 + 2**-51),
        (nextafter(1.0, 0), 1.0, nextafter(1.0, 0)),
        (0.0, 5e-324, 0),
        (3, inf, 3),
        (-inf, 3, 2),
        (-inf, -1e300, nextafter(-1e300, -inf)),
        (-inf, inf, 0),
    ],
)
def test_thresholds(low, high, threshold):
    tree = pt.grow(column([low, high], "ab"))
    assert tree == Split(AtMost("x", threshold), Leaf("a", {"a": 1}), Leaf("b", {"b": 1}))
    assert [pt.predict(tree, {"x": x}) for x in (low, threshold, high)] == ["a", "a", "b"]


@given(st.lists(st.floats(min_value=-1e308) | st.integers(), min_size=2, max_size=2, unique=True))
def test_a_threshold_separates_any_two_numbers(pair):
    low, high = sorted(pair)
    assert low <= pt.grow(column(pair, "ab")).question.threshold < high


@given(st.lists(st.integers(-(10**9), 10**9), min_size=2, unique=True), st.integers(-30, 30))
def test_a_threshold_is_the_decimal_midpoint(digits, exponent):
    for low, high in pairwise(sorted(digits)):
        a, b = float(f"{low}e{exponent}"), float(f"{high}e{exponent}")
        assert float(midpoint(a, b)) == float(f"{(low + high) * 5}e{exponent - 1}")


@pytest.mark.parametrize("scale", [1e-12, 1e-8, 1e-3, 1, 1e6, 1e12])
def test_a_threshold_keeps_fifteen_digits(scale):
    for low, high in np.random.default_rng(0).uniform([1, 5], [5, 9], (2000, 2)) * scale:
        assert midpoint(float(low), float(high)) == float(f"{(low + high) / 2:.14e}")


def test_no_threshold_lies_below_the_lowest_float():
    with pytest.raises(pt.DataError, match="no finite threshold"):
        pt.grow(column([-inf, nextafter(-inf, 0)], "ab"))


def test_missing_cells():
    assert pt.grow(column([1, 2, None, None], "aabb")).question == IsMissing("x")
    assert pt.grow(column([1, 9, None], "aba")).question == AtMost("x", 5, missing=True)
    assert pt.grow(column([1, 9, None], "abb")).question == AtMost("x", 5, missing=False)
    assert pt.grow(column([1, 1, 9], "aab")).question == AtMost("x", 5, missing=True)
    assert pt.grow(column([None, None], "ab")) == Leaf("b", {"a": 1, "b": 1})


def test_levels():
    colours = column(["red", "green", "blue"], "abc")
    assert errors(pt.grow(colours), colours) == 0
    tree = pt.grow(column("rrg", "aab"))
    assert tree.question == OneOf("x", {"g"})
    assert pt.predict(tree, {"x": "z"}) == "a"


def test_a_tiny_gain_is_more_than_zero():
    table = pt.dataset({"x": [0] * 2653 + [1] * 2655}, ["a", *"ab" * 1326, "a", *"ab" * 1327])
    assert pt.size(pt.grow(table, min_gain=0)) == 3


def test_no_features():
    assert pt.grow([Example((), "a"), Example((), "b")]) == Leaf("b", {"a": 1, "b": 1})


def test_a_deep_tree(compiled):
    x = np.arange(1500)
    tree = compiled(pt.grow, pt.dataset({"x": x}, x % 2))
    assert tree == chain(1499)


def test_progress_rises():
    shares = []
    pt.grow(rows("00>a 01>b 10>b 11>a"), progress=shares.append)
    assert shares == [0, 0, 0.5]


@pytest.mark.parametrize(
    ("option", "value", "message"),
    [
        ("max_depth", -1, "max_depth must be 0 or more, not -1"),
        ("max_depth", 2.5, "max_depth must be a whole number"),
        ("min_split", -1, "min_split must be 0 or more"),
        ("min_leaf", 0, "min_leaf must be 1 or more"),
        ("min_gain", -0.1, "min_gain must be a finite number, 0 or more"),
        ("min_gain", float("nan"), "min_gain must be a finite number"),
    ],
)
def test_bad_limits(option, value, message):
    with pytest.raises(pt.PureTreeError, match=message):
        pt.grow(rows("0>a"), **{option: value})


def test_huge_limits(compiled):
    table = rows("0>a 1>b")
    assert pt.size(compiled(pt.grow, table, min_leaf=10**30)) == 1
    assert pt.size(compiled(pt.grow, table, max_depth=10**400)) == 3


def test_no_rows_and_too_many(monkeypatch):
    with pytest.raises(pt.DataError, match="no rows"):
        pt.grow([])
    monkeypatch.setattr("puretree.engine.arrange.MAX_ROWS", 1)
    with pytest.raises(pt.DataError, match="2 rows, and the limit is 1"):
        pt.grow(rows("0>a 1>b"))


KINDS = ["number", "text", "boolean", "ordered", "date", "time", "timestamp"]
criteria = st.sampled_from(["entropy", "gini"])
class_weights = st.sampled_from(
    [None, "balanced", {"a": 10, "b": 1, "c": 0.3}, {"a": 0, "b": 1, "c": 2}]
)
weighted = datasets(kinds=KINDS, weights=True, max_rows=14)
measured = datasets(kinds=KINDS, task="regression", weights=True, max_rows=12) | datasets(
    task="regression",
    labels=[0.1, 0.2, 0.3, 1e9 + 0.1, 1e9 + 0.2, 1e-9, 3e-9, -1.5e308, 1.5e308, 5e-324],
    max_rows=10,
)


@given(
    datasets(kinds=KINDS, max_rows=14) | weighted, limits, criteria, class_weights, st.booleans()
)
def test_each_criterion_equals_the_textbook_s(table, limits, criterion, class_weight, sort):
    options = {**limits, "criterion": criterion, "class_weight": class_weight}
    assume(class_weight != {"a": 0, "b": 1, "c": 2} or table.counts.keys() != {"a"})
    with mock.patch("puretree.engine.arrange.MOST_BINS", 0 if sort else 512):
        assert pt.grow(table, **options) == textbook.grow(table, **options)


@given(measured, limits, st.booleans())
def test_variance_equals_the_textbook_s(table, limits, sort):
    with mock.patch("puretree.engine.arrange.MOST_BINS", 0 if sort else 512):
        assert pt.grow(table, **limits) == textbook.grow(table, **limits)


@given(measured | datasets(weights=[0.1, 7.25, 1000]), limits)
def test_compiled_kernels_agree_on_numbers_and_weights(compiled, table, limits):
    assert compiled(pt.grow, table, **limits) == pt.grow(table, **limits)


@given(datasets(), limits)
def test_compiled_kernels_agree_on_gini(compiled, table, limits):
    options = {**limits, "criterion": "gini", "class_weight": "balanced"}
    assert compiled(pt.grow, table, **options) == pt.grow(table, **options)


def test_gini_and_entropy_can_ask_different_questions():
    table = rows("00>a " * 8 + "10>a " * 2 + "00>b " * 2 + "10>b " * 3 + "11>b " * 5)
    asked = [pt.grow(table, criterion=c).question.feature for c in ("entropy", "gini")]
    assert asked == [1, 0]


@given(
    datasets(weights=[0, 1, 2, 5]) | datasets(weights=[0, 1, 2, 5], task="regression"),
    limits,
    st.data(),
)
def test_a_whole_weight_is_so_many_copies_in_any_order(table, limits, data):
    copies = [Example(row.features, row.label) for row in table for _ in range(row.weight)]
    repeated = pt.dataset(data.draw(st.permutations(copies)), task=table.schema.task)
    assert pt.grow(table, **limits) == pt.grow(repeated, **limits)


@given(measured, st.integers(0, 3))
def test_a_regression_tree_s_laws(table, depth):
    tree = pt.grow(table)
    assert pt.truncate(tree, depth) == pt.grow(table, max_depth=depth)
    assert tree.summary == table.summary
    assert all(gain("variance", (s.yes.summary, s.no.summary)) >= 0 for s in splits(tree))


@given(datasets(task="regression", consistent=True))
def test_an_unlimited_regression_tree_fits_consistent_data(table):
    assert pt.predict_all(pt.grow(table), table) == tuple(row.label for row in table)


@given(datasets(task="regression", labels=[0, 1, 2, 7]), st.sampled_from([1, -(10**15), 2**52]))
def test_adding_a_constant_to_whole_labels_keeps_every_question(table, constant):
    moved = changed(table, label=lambda label: label + constant)
    assert questions(pt.grow(moved, criterion="variance")) == questions(pt.grow(table))


def test_labels_of_any_size_lose_nothing():
    labels = [1e9 + 0.1, 1e9 + 0.3, 1e-9, 3e-9]
    tree = pt.grow(column([1, 2, 3, 4], labels), criterion="variance")
    assert [leaf.label for leaf in pt.leaves(tree)] == labels
    assert (tree.yes.label, tree.no.label) == (mean(labels[:2]), 2e-9)
    assert tree.no.moments.spread == pytest.approx(1e-9, rel=1e-15)


def test_weights_that_are_shares_of_a_whole_still_meet_the_limits():
    shares = pt.dataset({"x": range(8)}, [*"abbbaaab"], weight=[0.125] * 8)
    plain = pt.dataset({"x": range(8)}, [*"abbbaaab"])
    for options in {}, {"min_leaf": 3}, {"min_split": 5}:
        assert questions(pt.grow(shares, **options)) == questions(pt.grow(plain, **options))


def test_class_weights_steer_the_questions_and_leave_the_limits_to_the_rows():
    table = column(range(10), "aaabbbbbbc")
    assert pt.grow(table, max_depth=1).question.threshold == 2.5
    assert pt.grow(table, max_depth=1, class_weight={"c": 20}).question.threshold == 8.5
    tree = pt.grow(table, max_depth=1, min_leaf=2, class_weight={"c": 20})
    assert (tree.no.label, tree.no.counts) == ("c", {"b": 1, "c": 1})


def test_class_weights_with_no_small_common_measure():
    sizes = dict(enumerate([2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31]))
    table = column(range(160), [y for y, size in sizes.items() for _ in range(size)])
    weights = {label: 1 / (size + 0.1) for label, size in sizes.items()}
    options = {"max_depth": 1, "class_weight": weights}
    assert pt.grow(table, **options) == textbook.grow(table, **options)


def test_dates_and_ordered_levels_are_cut_between_neighbours():
    days = column([date(2024, 2, 27), date(2024, 3, 1)], "ab")
    assert pt.grow(days).question == AtMost("x", date(2024, 2, 28))
    order = {"x": ["XS", "S", "M", "L", "XL"]}
    sizes = pt.dataset({"x": ["S", "M", "L"]}, ["fits", "fits", "loose"], order=order)
    tree = pt.grow(sizes)
    assert tree.question == OneOf("x", {"XS", "S", "M"}, missing=True)
    assert pt.predict(tree, {"x": "XL"}) == "loose"


@pytest.mark.parametrize("grow", [pt.grow, textbook.grow])
def test_options_that_do_not_suit_the_labels(grow):
    prices = pt.dataset({"x": [1, 2]}, [1.5, 2.5], task="regression")
    with pytest.raises(pt.PureTreeError, match="Gini criterion is for classes"):
        grow(prices, criterion="gini")
    with pytest.raises(pt.PureTreeError, match="class weights are for classes"):
        grow(prices, class_weight="balanced")
    with pytest.raises(pt.PureTreeError, match="entropy, gini and variance, not 'mse'"):
        grow(prices, criterion="mse")
    with pytest.raises(pt.DataError, match="weigh"):
        grow([Example([1], "a", 0)])
    with pytest.raises(pt.KindError, match="regression predicts numbers"):
        grow([Example([1], "a")], criterion="variance")
