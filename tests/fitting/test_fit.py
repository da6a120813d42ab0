import random
from fractions import Fraction
from math import sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from notation import column, rows
from puretree import AtMost, Example, Leaf, textbook
from puretree.fitting.folds import assign_folds, cases_of
from puretree.fitting.sizing import near_best
from puretree.strategies import examples


def noisy(size, seed=0, noise=0.15):
    """The label is x > 0.5, flipped now and then. z is irrelevant."""
    draw = np.random.default_rng(seed)
    x, z = draw.random((2, size)).round(3)
    return {"x": x, "z": z}, (x > 0.5) ^ (draw.random(size) < noise)


def test_noise_is_cut_and_the_estimate_is_honest():
    found = pt.cross_validate(pt.dataset(*noisy(400)))
    assert pt.size(found.tree) == 3
    assert found.tree.question.threshold == pytest.approx(0.5, abs=0.03)
    on_new_rows = pt.accuracy(found.tree, pt.dataset(*noisy(5000, seed=1)))
    assert found.accuracy == pytest.approx(on_new_rows, abs=0.04)
    assert found.baseline == max(found.tree.counts.values()) / 400
    assert pt.Candidate(found.alpha, 2, found.accuracy) in found.candidates


@pytest.mark.parametrize("seed", range(4))
def test_the_evidence_equals_growing_and_pruning_each_fold(seed):
    table = pt.dataset(*noisy(90, seed, noise=0.25))
    found, folds = pt.cross_validate(table), assign_folds(table, cases_of(table).keys)
    trees = [(pt.grow(table[folds != fold]), table[folds == fold]) for fold in range(10)]
    full = pt.grow(table)
    alphas = [candidate.alpha for candidate in found.candidates]
    assert alphas == [float(f"{2 ** (step / 4):.3g}") for step in range(-8, 26)]
    errors = []
    for alpha, candidate in zip(alphas, found.candidates, strict=True):
        pruned = [(pt.prune_cost(tree, alpha), held) for tree, held in trees]
        errors.append(sum(pt.predict(t, row) != row.label for t, held in pruned for row in held))
        leaves = len(pt.leaves(pt.prune_cost(full, alpha)))
        assert candidate == pt.Candidate(alpha, leaves, (90 - errors[-1]) / 90)
    padded = errors[:1] * 4 + errors + errors[-1:] * 4
    smooth = [sum(padded[at : at + 9]) / 9 for at in range(len(errors))]
    bar = min(smooth) + 0.7 * sqrt(min(smooth) * (1 - min(smooth) / 90))
    assert found.alpha == max(a for a, e in zip(alphas, smooth, strict=True) if e <= bar)
    assert found.tree == pt.prune_cost(full, found.alpha)


@given(examples(min_rows=10, max_rows=14), st.randoms(use_true_random=True))
def test_row_order_changes_nothing(compiled, table, draw):
    shuffled = draw.sample(table * 3, 3 * len(table))
    assert compiled(pt.cross_validate, shuffled) == compiled(pt.cross_validate, table * 3)


def test_threads_change_nothing(compiled):
    table = pt.dataset(*noisy(1000))
    one, two, many = (compiled(pt.cross_validate, table, threads=n) for n in (1, 2, 11))
    assert one == two == many


@pytest.mark.parametrize("class_weight", [None, {True: 3}])
def test_skipping_the_twigs_changes_no_tree(monkeypatch, compiled, class_weight):
    table = pt.dataset(*noisy(2000, noise=0.3))
    whole = compiled(pt.cross_validate, table, class_weight=class_weight)
    monkeypatch.setattr("puretree.fitting.search._LARGE", 2000)
    quick = compiled(pt.cross_validate, table, class_weight=class_weight)
    assert quick.candidates[0].alpha > 1
    assert quick.candidates == whole.candidates[-len(quick.candidates) :]
    assert quick.tree == whole.tree


def test_the_twigs_are_grown_if_they_matter(monkeypatch, compiled):
    monkeypatch.setattr("puretree.fitting.search._LARGE", 50)
    x = np.arange(400)
    found = compiled(pt.cross_validate, pt.dataset({"x": x}, x // 5 % 2))
    assert found.candidates[0].alpha == 0.25
    assert len(pt.leaves(found.tree)) == 80


def test_many_valued_text_does_not_fool_it():
    draw = random.Random(0)
    columns, labels = noisy(300)
    tickets = [f"t{draw.randrange(400)}" for _ in labels]
    table = pt.dataset(
        {"ticket": tickets, "name": [f"n{i}" for i in range(300)], **columns}, labels
    )
    assert pt.grow(table, max_depth=1).question.feature == "name"
    found = pt.cross_validate(table)
    assert (list(pt.importances(found.tree)), found.ignored) == (["x"], ("name",))


def test_many_levels_are_used_if_they_earn_it():
    towns = [f"town {n % 40}" for n in range(400)]
    table = pt.dataset({"town": towns}, [n % 40 < 15 for n in range(400)])
    assert len(pt.fit(table).question.values) == 15


def test_a_set_of_levels_pays_for_its_name():
    # Both columns tell the label, and the earlier one would win a tie.
    table = pt.dataset({"four": [*"pqrs"] * 10, "two": [*"ppqq"] * 10}, [*"aabb"] * 10)
    assert (pt.grow(table).question.feature, pt.fit(table).question.feature) == ("four", "two")


def test_a_small_table_gets_its_full_tree_and_a_note():
    table = pt.dataset(*noisy(30))
    assert pt.cross_validate(table).accuracy is not None
    with pytest.warns(pt.Note, match="needs 30 rows and there are 29"):
        found = pt.cross_validate(table[:29])
    assert (found.tree, found.accuracy, found.candidates) == (textbook.grow(table[:29]), None, ())


def test_one_class_and_no_features():
    assert pt.fit(rows("0>a 1>a") * 20) == Leaf("a", {"a": 40})
    assert pt.fit([Example((), label) for label in "aab" * 10]) == Leaf("a", {"a": 20, "b": 10})


RARE = column([0] * 150 + [1] * 50, "n" * 180 + "p" * 20)


@pytest.mark.parametrize("class_weight", ["balanced", {"p": 9}, {"n": 0.1, "p": 0.9, "q": 5}])
def test_class_weights_steer_votes_and_keep_raw_counts(class_weight):
    assert pt.fit(RARE, goal="labels") == Leaf("n", {"n": 180, "p": 20})
    found = pt.cross_validate(RARE, class_weight=class_weight)
    tree, weights = found.tree, {"n": Fraction(5, 9), "p": 5}
    assert tree.question == AtMost("x", 0.5, missing=True)
    assert tree.no == Leaf("p", {"n": 30, "p": 20}, weights=weights)
    assert pt.ranking(tree, {"x": 1}) == ("p", "n")
    assert pt.probabilities(tree, {"x": 1}) == {"n": 0.6, "p": 0.4}
    assert (found.baseline, found.accuracy) == (0.5, pytest.approx((150 / 180 + 1) / 2))
    assert pt.prune(tree, RARE) is pt.prune_cost(tree, 1) is tree


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"class_weight": "auto"}, "'balanced' or a mapping, not 'auto'"),
        ({"class_weight": {"P": 2}}, r"names 'P', but the labels are \['n', 'p'\]"),
        ({"class_weight": {"p": -1}}, "0 or more"),
        ({"class_weight": {"n": 0, "p": 0}}, "every label a weight of 0"),
        ({"threads": 0}, "threads must be 1 or more"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(pt.PureTreeError, match=message):
        pt.fit(RARE, **options)


def test_progress_rises_to_one():
    shares = []
    pt.fit(RARE, progress=shares.append)
    assert shares == sorted(shares)
    assert {n / 11 for n in range(1, 12)} <= set(shares)
    assert shares[-1] == 1


def test_titanic_as_it_comes(data, compiled):
    found = compiled(
        pt.cross_validate, pt.read_table(data / "public/titanic.csv", label="Survived")
    )
    assert found.tree.question.feature == "Sex"
    assert len(pt.leaves(found.tree)) <= 12
    assert not {"Name", "Ticket", "Cabin", "PassengerId"} & pt.importances(found.tree).keys()
    assert 0.78 < found.accuracy < 0.84


def test_a_small_table_s_identifiers_are_named():
    with pytest.warns(pt.Note):
        found = pt.cross_validate(pt.dataset({"id": range(12)}, [*"ab" * 6]))
    assert (found.ignored, found.baseline, pt.size(found.tree)) == (("id",), 0.5, 1)


@pytest.mark.parametrize("class_weight", [None, {True: 3}])
def test_a_large_table_s_candidates_are_the_last_of_a_small_one_s(monkeypatch, class_weight):
    table = pt.dataset(*noisy(150, seed=12, noise=0.2))
    whole = pt.cross_validate(table, class_weight=class_weight)
    monkeypatch.setattr("puretree.fitting.search._LARGE", 150)
    quick = pt.cross_validate(table, class_weight=class_weight)
    assert len(quick.candidates) < len(whole.candidates)
    assert quick.candidates == whole.candidates[-len(quick.candidates) :]


def test_weights_for_labels_of_another_type_are_refused():
    with pytest.raises(pt.PureTreeError, match="labels and levels must be of one type"):
        pt.fit(RARE, class_weight={"q": 2, 1: 3})
    with pytest.raises(pt.PureTreeError, match="class_weight names 10,"):
        pt.fit(RARE, class_weight={9: 2, 10: 3})


def test_a_small_table_votes_with_its_weights():
    with pytest.warns(pt.Note):
        assert pt.fit(rows("0>a 0>a 0>b"), class_weight={"b": 3}).label == "b"


def test_candidates_count_their_leaves_under_the_weights():
    found = pt.cross_validate(RARE, class_weight="balanced")
    assert found.candidates[0].leaves == 2


def test_progress_moves_within_each_fold():
    shares = []
    pt.fit(pt.dataset(*noisy(40, noise=0.3)), progress=shares.append)
    assert {int(share * 11) for share in shares if 0.001 < share * 11 % 1 < 0.999} == {*range(11)}


def test_with_no_errors_only_alphas_with_none_are_near_the_best():
    assert near_best(np.array([0.0] * 7 + [1.0] * 7), 100, False) == [0, 1, 2]


def test_two_rows_are_enough_to_split():
    with pytest.warns(pt.Note, match=r"nothing has tested this tree"):
        assert pt.size(pt.fit(rows("0>a 1>b"))) == 3
