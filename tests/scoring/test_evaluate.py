import json
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics

import puretree as pt
from puretree import AtMost, Leaf, Moments, Split
from puretree.scoring.drift import chance_of_means, chance_of_rates
from puretree.scoring.evaluate import evaluate_training


def drawn(seed, classes, weighted):
    """A small tree, the rows to try it on, and those rows as scikit-learn takes them."""
    draw = np.random.default_rng(seed)
    X = draw.integers(4, size=(160, 2))
    y = X[:, 0] + draw.normal(size=160)
    y = np.digitize(y, np.arange(1, classes)) if classes else y
    weights = draw.choice([0, 0.1, 1, 3], 160) if weighted else np.ones(160)
    task = "classification" if classes else "regression"
    rows = pt.dataset(X, y, task=task, weight=weights if weighted else None)
    return pt.grow(rows[:60], max_depth=3), rows[60:], y[60:], weights[60:]


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("classes", "positive"), [(2, None), (2, 1), (3, None), (3, 1)])
def test_the_measures_of_classes_are_scikit_learns(seed, classes, positive, weighted):
    tree, rows, y, weights = drawn(seed, classes, weighted)
    found, by = pt.evaluate(tree, rows, positive=positive), {"sample_weight": weights}
    answers, (_, shares) = pt.predict_all(tree, rows), pt.probabilities_all(tree, rows)
    assert found.accuracy == pytest.approx(metrics.accuracy_score(y, answers, **by))
    assert found.baseline == pytest.approx(np.bincount(y, weights).max() / weights.sum())
    facts = json.loads(json.dumps(found.facts()))
    assert facts["confusion"] == pytest.approx(metrics.confusion_matrix(y, answers, **by))
    precision, recall, *_ = metrics.precision_recall_fscore_support(
        y, answers, average=None, zero_division=0, **by
    )
    assert [each or 0 for each in found.precision.values()] == pytest.approx(precision)
    assert list(found.recall.values()) == pytest.approx(recall)
    labels = range(classes) if found.positive is None else [found.positive]
    aucs = [metrics.roc_auc_score(y == label, shares[:, label], **by) for label in labels]
    briers = [metrics.brier_score_loss(y == label, shares[:, label], **by) for label in labels]
    assert (found.auc, found.brier) == pytest.approx((np.mean(aucs), sum(briers)))
    assert (found.positive is None) == ((classes, positive) == (3, None))
    assert pt.evaluate(tree, rows[::-1], positive=positive) == found
    assert (pt.accuracy(tree, rows), pt.confusion(tree, rows)) == (found.accuracy, found.confusion)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_the_measures_of_numbers_are_scikit_learns(seed, weighted):
    tree, rows, y, weights = drawn(seed, 0, weighted)
    found, answers = pt.evaluate(tree, rows), pt.predict_all(tree, rows)
    theirs = metrics.r2_score, metrics.root_mean_squared_error, metrics.mean_absolute_error
    expected = [measure(y, answers, sample_weight=weights) for measure in theirs]
    assert [found.r2, found.rmse, found.mae] == pytest.approx(expected)
    assert found.baseline_rmse**2 == pytest.approx(np.cov(y, aweights=weights, bias=True))
    assert (found.accuracy, found.confusion, found.recall) == (None, {}, {})
    assert pt.evaluate(tree, rows[::-1]) == found
    means = [line.trained for line in found.leaves]
    assert means == sorted((leaf.label for leaf in pt.leaves(tree)), reverse=True)
    assert "Leaves, by their mean" in str(found)


def tally(**counts):
    """`low_bad=3` is three rows with a low debt and the label bad."""
    debts = {"low": 1, "mid": 5, "high": 9}
    pairs = [name.split("_") for name in counts]
    columns = {"debt": [debts[debt] for debt, _ in pairs], "y": [y for _, y in pairs]}
    return pt.dataset(columns, label="y", weight=list(counts.values()))


CARD = Split(
    AtMost("debt", 3, missing=True),
    Leaf("ok", {"ok": 594, "bad": 6}),
    Split(AtMost("debt", 7), Leaf("ok", {"ok": 270, "bad": 30}), Leaf("ok", {"ok": 60, "bad": 40})),
)


def test_the_report_of_a_scorecard():
    rows = tally(low_ok=495, low_bad=5, mid_ok=220, mid_bad=180, high_ok=65, high_bad=35)
    found = pt.evaluate(CARD, rows)
    assert str(found).splitlines() == [
        "Accuracy: 78.0% of 1,000 rows (always answering ok scores 78.0%)",
        "AUC for bad: 0.794 (chance scores 0.5, and a perfect ranking 1)",
        "Brier score for bad: 0.176 (lower is better; one probability for all scores 0.172)",
        "",
        "actual \\ predicted  bad   ok",
        "bad                   0  220",
        "ok                    0  780",
        "",
        "label  rows  precision  recall",
        "bad     220          -    0.0%",
        "ok      780      78.0%  100.0%",
        "",
        "Leaves, by their risk of bad:",
        "leaf  rows  share  trained  now         catch  lift  rule",
        "   3   100    10%      40%  35%           16%  1.59  debt > 7",
        "   2   400    40%      10%  45%  moved    98%  1.95  3 < debt <= 7",
        "   1   500    50%       1%   1%          100%  1.00  debt <= 3 or missing",
        "trained, now: the leaf's risk on the training rows, and on these.",
        "moved: the two differ by more than chance.",
        "catch: the share of all bad rows that is in this leaf and those above it.",
        "lift: that catch, as a multiple of those leaves' share of the rows.",
    ]
    assert "and 2 more leaves, of which 1 moved" in found.text(top=1)
    assert "Leaves" not in found.text(top=0)
    assert repr(found).startswith("<Evaluation: 1,000 rows, accuracy 0.78, baseline 0.78, auc 0.79")


def test_rows_of_one_label_and_leaves_that_none_reach():
    found = pt.evaluate(CARD, tally(low_ok=3))
    assert (found.accuracy, found.auc, found.recall) == (1, None, {"ok": 1})
    assert [(line.now, line.catch) for line in found.leaves] == [(None, None)] * 2 + [(0, None)]
    first = pt.evaluate(CARD, tally(low_bad=1)).leaves[0]
    assert (first.catch, first.lift) == (0, None)


def test_a_tree_without_counts_has_no_probabilities_to_judge():
    tree = Split(AtMost("debt", 7), Leaf("ok"), Leaf("bad"))
    found = pt.evaluate(tree, tally(low_ok=3, high_bad=1), positive="bad")
    assert (found.accuracy, found.auc, found.brier) == (1, None, None)
    assert [(line.number, line.trained, line.lift) for line in found.leaves] == [
        (2, None, 4),
        (1, None, 1),
    ]


def test_many_labels_are_cut_to_the_commonest():
    rows = pt.dataset({"x": [0] * 42}, [f"c{n:02}" for n in [*range(40), 39, 38]])
    text = str(pt.evaluate(Leaf("c39", rows.counts), rows))
    assert "actual  predicted  rows\nc38     c39           2\n" in text
    assert "and 10 rarer labels" in text
    assert "4.8%  4.8%  c39       any row\n" in text


def test_labels_of_mixed_sign_have_no_catch_and_constant_ones_an_r2():
    tree = Split(AtMost(0, 0), *(Leaf(mean, moments=Moments(2, mean, 2)) for mean in (-1.0, 3.0)))
    found = pt.evaluate(tree, pt.dataset([[0], [1]], [-1, 3]))
    assert (found.r2, found.mae, found.leaves[0].catch) == (1, 0, None)
    assert [pt.evaluate(tree, pt.dataset([[1]], [y])).r2 for y in (3, 4)] == [1, 0]
    for measure in pt.accuracy, pt.confusion:
        with pytest.raises(pt.KindError, match="is for classes, and this tree predicts numbers"):
            measure(tree, pt.dataset([[1]], [3]))


@pytest.mark.parametrize("scale", [1e-200, 1e200])
def test_labels_of_any_size_are_measured(scale):
    rows = pt.dataset([[0], [0], [1], [1]], np.array([1, 3, 5, 7]) * scale, task="regression")
    found = pt.evaluate(pt.textbook.grow(rows), rows)
    assert (found.r2, found.rmse / scale, found.mae / scale) == pytest.approx((0.8, 1, 1))
    assert "moved" not in str(found)


@pytest.mark.parametrize("task", ["classification", "regression"])
def test_a_tree_that_still_holds_is_seldom_marked(task):
    draw = np.random.default_rng(0)

    def sample(weighted, shift=0):
        x = draw.integers(8, size=2000)
        noisy = x / 4 + shift * (x == 3) + draw.normal(size=2000)
        weight = draw.uniform(100, 900, 2000) if weighted else None
        return pt.dataset({"x": x}, noisy if task == "regression" else noisy > 2, weight=weight)

    shape = pt.grow(sample(False))

    def moved(weighted, shift=0):
        found = pt.evaluate(pt.recount(shape, sample(weighted)), sample(weighted, shift))
        return [line.number for line in found.leaves if line.moved]

    for weighted in False, True:
        assert sum(bool(moved(weighted)) for _ in range(20)) <= 3
        assert moved(weighted, shift=1) == [4]


@pytest.mark.parametrize("weight", [1e-30, 1e15])
def test_weights_of_any_size_leave_the_test_sound(weight):
    rows = pt.dataset({"debt": [9] * 5}, ["ok"] * 3 + ["bad"] * 2, weight=[weight] * 5)
    assert not pt.evaluate(CARD, rows).leaves[0].moved


def test_bare_numbers_at_the_leaves_follow_the_rows_task():
    tree = Split(AtMost(0, 0), Leaf(1), Leaf(3))
    assert pt.evaluate(tree, pt.dataset([[0], [1]], [1, 4], task="regression")).mae == 0.5
    assert pt.evaluate(tree, pt.dataset([[0], [1]], [1, 4])).accuracy == 0.5


@settings(max_examples=settings().max_examples * 3 // 5)
@given(st.lists(st.integers(0, 30) | st.integers(0, 5000), min_size=4, max_size=4))
def test_the_chance_of_two_rates_is_fishers(cells):
    tails = (stats.fisher_exact([cells[:2], cells[2:]], side)[1] for side in ("less", "greater"))
    assert chance_of_rates(*cells) == pytest.approx(min(1, 2 * min(tails)), rel=1e-6, abs=1e-200)


@pytest.mark.parametrize("rows", [3, 10, 1000])
@pytest.mark.parametrize("gap", [Fraction(1, 10), 1])
def test_the_chance_of_two_means_is_nearly_students(rows, gap):
    expected = stats.ttest_ind_from_stats(0, 1, rows, float(gap), 1, rows).pvalue
    found = chance_of_means(Moments(rows, 0, rows - 1), Moments(rows, gap, 0))
    assert found == pytest.approx(expected, rel=0.06)


def test_means_with_no_spread_differ_only_if_both_have_several_rows():
    sizes = (1, 1), (1, 5), (5, 5)
    assert [chance_of_means(Moments(a, 0, 0), Moments(b, 1, 0)) for a, b in sizes] == [1, 1, 0]


def test_rows_of_one_number_have_no_r2_to_print():
    tree = pt.grow(pt.dataset({"x": [1, 2, 3]}, [1, 1, 2], task="regression"), max_depth=0)
    found = pt.evaluate(tree, pt.dataset({"x": [1, 2]}, [1, 1], task="regression"))
    assert found.headline == ("R2", "undefined")
    assert list(found.sentences())[:2] == [
        "R2 does not apply: every row has the same label",
        "Typical error (RMSE): 0.333 on 2 rows",
    ]
    assert " 1.33 " in str(found)


def test_class_weights_are_no_part_of_the_score_on_the_training_rows():
    rows = pt.dataset({"x": [1, 1, 1, 1, 2]}, list("aaaba"))
    tree = pt.grow(rows, class_weight={"b": 9})
    own, anew = evaluate_training(tree), pt.evaluate(tree, rows)
    assert (own.accuracy, own.baseline) == (0.4, 0.8)
    assert own.facts(leaves=False) == anew.facts(leaves=False)


def test_light_rows_with_huge_labels_are_compared_with_training():
    trained = pt.dataset([[0], [0]], [1e300, 3e300], task="regression")
    light = pt.dataset([[0]], [5e300], weight=[0.5], task="regression")
    [line] = pt.evaluate(pt.grow(trained), light).leaves
    assert (line.trained, line.now, line.moved) == (2e300, 5e300, False)
