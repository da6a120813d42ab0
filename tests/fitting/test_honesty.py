"""On tables whose true accuracy is known, the estimate says it, with a limit or without."""

from datetime import date, timedelta

import numpy as np
import pytest

import puretree as pt

pytestmark = pytest.mark.usefixtures("always_compiled")
SIZES = [{}, {"max_depth": 8}, {"full": True}]


def size(found):
    return len(pt.leaves(found.tree))


def flipped(draw, truth, noise):
    return truth ^ (draw.random(len(truth)) < noise)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("options", SIZES)
def test_coin_flips_on_discrete_columns(seed, options):
    draw = np.random.default_rng(seed)
    found = pt.train(
        pt.dataset(draw.integers(5, size=(5000, 4)), draw.random(5000) < 0.5), **options
    )
    assert found.accuracy == pytest.approx(0.5, abs=0.025)
    assert options or size(found) <= 3
    assert found.copies == 0


def test_chance_repeats_that_tell_the_label_are_learned():
    draw = np.random.default_rng(0)
    X, truth = draw.integers(4, size=(3000, 3)), draw.random((4, 4, 4)) < 0.5
    found = pt.train(pt.dataset(X, flipped(draw, truth[*X.T], 0.1)))
    assert found.accuracy == pytest.approx(0.9, abs=0.02)


@pytest.mark.parametrize("columns", [1, 2, 5])
@pytest.mark.parametrize("options", SIZES)
def test_copied_rows(columns, options):
    def drawn(count):
        X = draw.random((count, columns))
        return pt.dataset(X, flipped(draw, X[:, 0] > 0.5, 0.25))

    draw = np.random.default_rng(columns)
    rows = drawn(1000)
    found = pt.train(rows + rows[:500], **options)
    assert found.accuracy == pytest.approx(pt.accuracy(found.tree, drawn(20_000)), abs=0.045)
    assert found.copies == 500
    assert options or size(found) == 2


@pytest.mark.parametrize("name", ["patient_id", "patient"])
@pytest.mark.parametrize("options", SIZES)
def test_many_rows_for_each_case(name, options):
    draw = np.random.default_rng(1)
    case = np.arange(2400) // 8
    columns = {
        name: [f"P{n}" for n in case],
        "height": draw.normal(170, 9, 300)[case],
        "pulse": draw.integers(60, 90, 2400),
    }
    rows = pt.dataset(columns, (draw.random(300) < 0.35)[case])
    found = pt.train(rows, group=None if name == "patient_id" else name, **options)
    assert (found.group, found.left_out) == (name, {name: "group"})
    assert found.accuracy < found.baseline + 0.02
    assert options or size(found) == 1
    assert pt.train(rows, use=name, max_depth=1).tree.question.feature == name


@pytest.mark.parametrize("name", [0, "customer_id"])
@pytest.mark.parametrize("options", SIZES)
def test_a_counter_in_a_table_sorted_by_its_label(name, options):
    noise = np.random.default_rng(2).random(1000)
    rows = pt.dataset({name: [*range(999), 5], "noise": noise}, np.arange(1000) < 500)
    found = pt.train(rows, **options)
    assert found.ignored == (name,)
    assert found.accuracy == pytest.approx(0.5, abs=0.05)


@pytest.mark.parametrize("options", SIZES)
def test_labels_that_drift_with_the_date(options):
    # Each fortnight has its own commonest label, which no earlier row can tell.
    draw = np.random.default_rng(3)
    day = np.arange(4000) // 4
    dates = [date(2020, 1, 1) + timedelta(int(n)) for n in day]
    labels = flipped(draw, day // 14 % 2 == 0, 0.05)
    rows = pt.dataset({"z": draw.random(4000), "day": dates}, labels)
    mixed, ordered = pt.train(rows, **options), pt.train(rows, time="day", **options)
    assert mixed.accuracy > 0.55
    assert mixed.later == pytest.approx(0.5, abs=0.06)
    assert mixed.later_baseline == ordered.baseline != mixed.baseline
    assert ordered.accuracy == pytest.approx(0.5, abs=0.06)
    assert (ordered.time, ordered.later) == ("day", None)


@pytest.mark.parametrize("weights", [[0.2, 1.7, 3.1], [1, 2, 5], [800, 1300]])
def test_survey_weights_give_nothing_away(weights):
    draw = np.random.default_rng(4)
    X, y = draw.integers(5, size=(3000, 4)), draw.random(3000) < 0.5
    found = pt.train(pt.dataset(X, y, weight=draw.choice(weights, 3000)))
    assert found.accuracy == pytest.approx(0.5, abs=0.035)
    assert size(found) <= 3


def test_a_table_of_counts_is_tested_as_its_rows_would_be():
    table = {"plan": [*"bbpp"], "left": ["no", "yes"] * 2, "count": [30, 270, 450, 50]}
    found = pt.train(pt.dataset(table, label="left", weight="count"))
    assert (found.tree.question.feature, found.tree.counts) == ("plan", {"no": 480, "yes": 320})
    assert (found.accuracy, found.baseline) == (0.9, 0.6)


@pytest.mark.parametrize("options", SIZES)
@pytest.mark.parametrize("scale", [1, 1e-200, 1e200])
def test_a_numeric_label(options, scale):
    def drawn(count):
        X = draw.random((count, 3))
        return X, 2.0 * (X[:, 0] > 0.5) + draw.normal(size=count)

    draw = np.random.default_rng(5)
    (X, y), (unseen, truth) = drawn(1500), drawn(20_000)
    found = pt.train(pt.dataset(X, y * scale), **options)
    error = np.sqrt(np.mean((np.array(pt.predict_all(found.tree, unseen)) / scale - truth) ** 2))
    assert found.rmse / scale == pytest.approx(error, rel=0.05)
    assert found.baseline_rmse / scale == pytest.approx(y.std())
    assert found.r2 == pytest.approx(1 - (found.rmse / found.baseline_rmse) ** 2)
    assert (found.accuracy, found.baseline) == (None, 0)
    assert options or size(found) <= 3


def test_a_risk_that_only_dates_tell_ranks_later_rows_by_chance():
    draw = np.random.default_rng(0)
    day = draw.integers(400, size=4000)
    bad = draw.random(4000) < np.where(day // 10 % 2, 0.3, 0.01)
    rows = pt.dataset({"day": np.datetime64("2024-01-01") + day.astype("m8[D]")}, bad)
    found = pt.cross_validate(rows, goal="probabilities")
    assert found.auc > 0.7
    assert found.later_auc == 0.5
    assert pt.cross_validate(rows, goal="labels").later_auc is None
