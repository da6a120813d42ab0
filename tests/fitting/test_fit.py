import random
import warnings
from fractions import Fraction
from math import inf

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import puretree as pt
from notation import column, rows
from puretree import AtMost, Example, Leaf, textbook
from puretree.fitting.folds import assign_folds, cases_of
from puretree.strategies import datasets

pytestmark = pytest.mark.usefixtures("always_compiled")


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
    ],
)
def test_bad_options(options, message):
    with pytest.raises(pt.PureTreeError, match=message):
        pt.fit(RARE, **options)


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


def test_two_rows_are_enough_to_split():
    with pytest.warns(pt.Note, match=r"nothing has tested this tree"):
        assert pt.size(pt.fit(rows("0>a 1>b"))) == 3


@pytest.fixture
def no_teacher(monkeypatch):
    monkeypatch.setattr("puretree.fitting.teacher.student._MOST_CELLS", 0)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("numeric", [False, True])
def test_the_plain_evidence_equals_growing_and_pruning_each_fold(no_teacher, seed, numeric):
    columns, labels = noisy(90, seed, noise=0.1)
    table = pt.dataset(columns, labels + columns["z"] if numeric else labels)
    found, folds = pt.cross_validate(table), assign_folds(table, cases_of(table).keys, 5)
    trees = [(pt.grow(table[folds != fold]), table[folds == fold]) for fold in range(5)]
    full = pt.grow(table)
    for candidate in found.candidates[:: 1 + 4 * numeric]:
        pruned = [(pt.prune_cost(tree, candidate.alpha), held) for tree, held in trees]
        lost = sum((pt.predict(t, row) - row.label) ** 2 for t, held in pruned for row in held)
        assert candidate.score == pytest.approx(
            1 - lost / (table.summary.scatter if numeric else 90)
        )
        assert candidate.leaves == len(pt.leaves(pt.prune_cost(full, candidate.alpha)))
    assert (found.tree, found.taught) == (pt.prune_cost(full, found.alpha), False)


@pytest.mark.parametrize("class_weight", [None, {True: 3}])
def test_skipping_the_twigs_of_a_large_table_changes_no_tree(no_teacher, monkeypatch, class_weight):
    table = pt.dataset(*noisy(2000, noise=0.2))
    whole = pt.cross_validate(table, class_weight=class_weight)
    monkeypatch.setattr("puretree.fitting.contest._LARGE", 2000)
    quick = pt.cross_validate(table, class_weight=class_weight)
    assert quick.candidates[0].alpha > 1
    assert quick.candidates == whole.candidates[-len(quick.candidates) :]
    assert quick.tree == whole.tree


def test_the_twigs_are_grown_if_they_matter(monkeypatch):
    monkeypatch.setattr("puretree.fitting.contest._LARGE", 50)
    x = np.arange(400)
    assert len(pt.leaves(pt.fit(pt.dataset({"x": x}, x // 5 % 2)))) == 80


def test_a_set_of_levels_pays_for_its_name():
    # Both columns tell the label, and the earlier one would win a tie.
    table = pt.dataset({"four": [*"pqrs"] * 10, "two": [*"ppqq"] * 10}, [*"aabb"] * 10)
    assert (pt.grow(table).question.feature, pt.fit(table).question.feature) == ("four", "two")


KINDS = ["number", "text", "boolean", "ordered", "date"]
small_tables = st.one_of(
    datasets(min_rows=10, max_rows=14, kinds=KINDS, weights=weights, task=task)
    for weights in (False, [1, 2, 0.5])
    for task in ("classification", "regression")
)
searches = st.fixed_dictionaries(
    {},
    optional={
        "max_leaves": st.integers(1, 5),
        "max_depth": st.integers(0, 3),
        "min_leaf": st.integers(1, 9),
    },
)


def check_laws(table, options, seed):
    found = pt.cross_validate(table, **options)
    tree, leaves = found.tree, pt.leaves(found.tree)
    assert len(leaves) <= options.get("max_leaves", inf)
    assert pt.depth(tree) <= options.get("max_depth", inf)
    least = options.get("min_leaf", 1) * min(1, table.summary.rows / len(table))
    assert all(leaf.summary.rows >= least * (options.get("min_leaf", 1) > 1) for leaf in leaves)
    assert pt.recount(tree, table, relabel=True, drop_empty=True) == tree
    shuffled = table[np.random.default_rng(seed).permutation(len(table))]
    assert pt.cross_validate(shuffled, **options) == found
    return found


@settings(max_examples=settings.default.max_examples // 3, suppress_health_check=list(HealthCheck))
@given(small_tables, searches, st.integers(0, 9))
def test_the_laws_of_fit(table, options, seed):
    with warnings.catch_warnings(action="ignore", category=pt.Note):
        check_laws(table + table + table, options, seed)


def smooth(size, seed, task):
    """A slanted boundary under noise, which is where a teacher helps most."""
    draw = np.random.default_rng(seed)
    X = draw.normal(size=(size, 4)).round(2)
    town, day = draw.integers(70, size=size), draw.integers(400, size=size)
    score = X.sum(axis=1) + (town % 2) + draw.normal(size=size)
    columns = {f"x{n}": cells for n, cells in enumerate(X.T)}
    columns["x0"] = np.where(draw.random(size) < 0.1, np.nan, columns["x0"])
    columns["town"] = [None if n == 0 else f"t{n}" for n in town]
    columns["kind"] = [f"k{n % 4}" for n in town]
    columns["day"] = np.datetime64("2020-01-01") + day
    labels = {"numbers": score, "two": score > 0.5, "three": np.digitize(score, [-1, 2])}[task]
    return pt.dataset(columns, labels, weight=draw.choice([0.5, 1, 2], size) if seed == 9 else None)


@pytest.mark.parametrize("task", ["numbers", "two", "three"])
@pytest.mark.parametrize("options", [{}, {"max_leaves": 6}, {"max_depth": 3, "min_leaf": 25}])
@pytest.mark.parametrize("seed", [0, 9])
def test_a_taught_tree_keeps_the_laws(task, options, seed):
    table = smooth(400, seed, task)
    found = check_laws(table, options, seed)
    assert found.taught or options
    for _, node in pt.nodes(found.tree):
        if isinstance(node, pt.Split) and isinstance(node.question, AtMost):
            cells = [row.features[node.question.feature] for row in table]
            known = [cell for cell in cells if cell is not None]
            assert min(known) <= node.question.threshold < max(known)


@pytest.mark.parametrize("task", ["numbers", "two", "three"])
def test_a_teacher_makes_a_better_tree(task, monkeypatch):
    def mean_score():
        scores = [pt.evaluate(pt.fit(smooth(500, seed, task)), unseen) for seed in range(4)]
        return np.mean([each.r2 if task == "numbers" else each.accuracy for each in scores])

    unseen = smooth(10_000, 99, task)
    taught = mean_score()
    monkeypatch.setattr("puretree.fitting.teacher.student._MOST_CELLS", 0)
    assert taught > mean_score() + 0.015


def test_labels_with_no_noise_get_the_plain_tree():
    X = np.random.default_rng(0).integers(2, size=(1500, 6))
    found = pt.cross_validate(pt.dataset(X, X[:, :5].sum(axis=1) % 2))
    assert (found.taught, found.accuracy > 0.97) == (False, True)


def risky(size, seed):
    draw = np.random.default_rng(seed)
    flag, x, z = draw.random(size) < 0.15, *draw.random((2, size))
    risk = 0.01 * np.where(flag, 8, 1) * np.where(x > 0.7, 4, 1)
    return pt.dataset({"z": z, "flag": flag, "x": x}, draw.random(size) < risk)


def test_a_rare_class_is_ranked_by_risk():
    table, unseen = risky(15_000, 0), risky(30_000, 1)
    found = pt.cross_validate(table)
    assert (found.goal, found.tree.question.feature) == ("probabilities", "flag")
    assert found.tree.yes.label == found.tree.no.label
    assert 0.78 < pt.evaluate(found.tree, unseen).auc == pytest.approx(found.auc, abs=0.04)
    assert found.accuracy == pytest.approx(found.baseline, abs=0.002)
    assert pt.fit(table, goal="probabilities") == found.tree
    assert pt.size(pt.fit(table, goal="labels")) == 1


@pytest.mark.parametrize("options", [{}, {"goal": "probabilities"}, {"max_leaves": 8}, None])
def test_noise_gives_one_leaf(options):
    sizes = []
    for seed in range(10):
        draw = np.random.default_rng(seed)
        X, y = draw.random((400, 5)), draw.random(400)
        labels = y if options is None else y < [0.5, 0.1][seed % 2]
        sizes.append(pt.size(pt.fit(pt.dataset(X, labels), **options or {})))
    assert sizes.count(1) >= 9


@pytest.mark.parametrize(("size", "classes", "noise"), [(1000, 50, 0), (600, 2, 0.2)])
def test_zip_codes_that_decide_the_label_are_used(size, classes, noise):
    def drawn(count, noise):
        zips = draw.integers(200, size=count)
        labels = np.where(draw.random(count) < noise, 1 - truth[zips], truth[zips])
        return pt.dataset({"zip": [f"z{n}" for n in zips]}, [f"c{n}" for n in labels])

    draw = np.random.default_rng(0)
    truth = draw.integers(classes, size=200)
    table, unseen = drawn(size, noise), drawn(5000, 0)
    assert pt.accuracy(pt.fit(table), unseen) > pt.accuracy(pt.grow(table), unseen) - 0.05 > 0.75


@pytest.mark.parametrize("levels", [12, 13, 14, 30])
def test_no_number_of_levels_is_a_cliff(levels):
    a, b = np.random.default_rng(0).integers(levels, size=(2, 5000))
    table = pt.dataset({"a": a.astype(str), "b": b.astype(str)}, (a + b) % 2)
    assert pt.cross_validate(table).accuracy > 0.95


def test_a_table_too_small_to_test_still_keeps_to_its_leaves():
    table = column(range(12), "aaaabaabbbbb")
    with pytest.warns(pt.Note):
        assert pt.fit(table, max_leaves=2).question.threshold == 6.5


def test_a_goal_is_for_classes():
    with pytest.raises(pt.PureTreeError, match="a goal is for classes"):
        pt.fit(column(range(40), [n / 3 for n in range(40)]), goal="labels")


def test_progress_rises_to_one_in_small_steps():
    shares = []
    pt.fit(smooth(300, 0, "two"), progress=shares.append)
    assert shares == sorted(shares)
    assert (shares[-1], len(set(shares)) > 30) == (1, True)


def test_neither_the_order_of_the_columns_nor_a_constant_one_changes_the_folds_or_the_teacher():
    table = smooth(300, 0, "two")
    others = [
        Example({"one": 1, **dict(reversed(row.features.items()))}, row.label) for row in table
    ]
    assert pt.cross_validate(others).tree == pt.fit(table)
    assert pt.train(others, max_depth=1).score == pt.train(table, max_depth=1).score
