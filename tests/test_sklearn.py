import math
import pickle
import sys

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils.estimator_checks import parametrize_with_checks

import puretree as pt
from puretree.sklearn import PureTreeClassifier, PureTreeRegressor, from_sklearn
from puretree.sklearn.convert import _last_left
from puretree.strategies import examples, rows


@pytest.mark.filterwarnings("ignore::puretree.Note")
@parametrize_with_checks(
    [each(max_depth=n) for each in (PureTreeClassifier, PureTreeRegressor) for n in (None, 4)]
)
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


@pytest.fixture(scope="module")
def table(penguins):
    frame = pd.read_csv(penguins)
    return frame.drop(columns="species"), frame["species"]


@pytest.mark.parametrize("convert", [pd.DataFrame, pl.from_pandas, pa.Table.from_pandas])
def test_a_raw_frame_gives_the_librarys_tree(table, convert):
    X, y = convert(table[0]), table[1]
    model, tree = PureTreeClassifier().fit(X, y), pt.fit(pt.dataset(*table))
    assert model.tree_ == tree
    assert tuple(model.predict(X)) == pt.predict_all(tree, X)
    shares = dict(zip(model.classes_, model.predict_proba(X)[200], strict=True))
    assert shares == pt.probabilities(tree, table[0].iloc[200])
    importances = zip(model.schema_.features, model.feature_importances_, strict=True)
    assert {name: share for name, share in importances if share} == pt.importances(tree)


@pytest.mark.parametrize(
    "limits", [{"max_depth": 0}, {"min_split": 50}, {"min_leaf": 9}, {"min_gain": 0}, {}]
)
def test_any_limit_means_grow(table, limits):
    model = PureTreeClassifier(**limits, full=not limits).fit(*table)
    assert model.tree_ == pt.grow(pt.dataset(*table), **limits)


@pytest.mark.parametrize("max_depth", [None, 1])
def test_class_weights_steer_the_votes(max_depth):
    X, y = [[0]] * 150 + [[1]] * 50, ["n"] * 180 + ["p"] * 20
    for weights, answer in (None, "n"), ("balanced", "p"), ({"p": 2}, "p"):
        model = PureTreeClassifier(max_depth=max_depth, class_weight=weights).fit(X, y)
        assert model.predict([[0], [1]]).tolist() == ["n", answer]


def test_probabilities_count_rows_by_their_weight_as_scikit_learns_do():
    X, y = [[0]] * 150 + [[1]] * 50, ["n"] * 180 + ["p"] * 20
    ours = PureTreeClassifier(full=True, class_weight="balanced").fit(X, y)
    theirs = DecisionTreeClassifier(class_weight="balanced").fit(X, y)
    assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X))
    weightless = PureTreeClassifier(full=True, class_weight={"n": 0}).fit(X, y)
    assert weightless.predict_proba([[0], [1]]).tolist() == [[1, 0], [0, 1]]


@pytest.mark.parametrize(("labels", "dtype"), [([False, True], "boolean"), ([1, 2], "Int64")])
def test_nullable_labels_keep_their_type(labels, dtype):
    model = PureTreeClassifier(full=True).fit([[0], [1]], pd.Series(labels, dtype=dtype))
    assert repr(model.predict([[0], [1]]).tolist()) == repr(labels)


@pytest.mark.parametrize("options", [{}, {"max_depth": 3}, {"max_leaves": 4, "group": "island"}])
def test_the_regressor_gives_the_librarys_tree_with_row_weights(table, options):
    X = table[0].dropna()
    y, weights = X.pop("body_mass_g"), np.arange(len(X)) % 3 / 2
    model = PureTreeRegressor(**options).fit(X, y, sample_weight=weights)
    rows = pt.dataset(X, y, task="regression", weight=weights)
    assert model.tree_ == pt.train(rows, **options).tree
    assert model.score(X, y, weights) == pytest.approx(pt.evaluate(model.tree_, rows).r2)


@pytest.mark.parametrize("class_weight", [None, {True: 9, False: 1}])
def test_the_least_weight_of_a_leaf_is_scikit_learns(class_weight):
    draw = np.random.default_rng(0)
    X, y, weights = draw.random((200, 3)), draw.random(200) < 0.3, draw.integers(1, 9, 200)
    options = {"min_weight_fraction_leaf": 0.1, "class_weight": class_weight, "criterion": "gini"}
    ours = PureTreeClassifier(**options).fit(X, y, weights)
    theirs = DecisionTreeClassifier(**options).fit(X, y, weights)
    assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X))
    assert ours.tree_.counts == pt.dataset(X, y, weight=weights).counts
    with pytest.raises(ValueError, match="does not go with min_leaf"):
        PureTreeClassifier(**options, min_leaf=2).fit(X, y)


def test_a_classifier_never_turns_into_a_regression():
    with pytest.raises(ValueError, match="Use PureTreeRegressor"):
        PureTreeClassifier(criterion="variance").fit([[0], [1]], [1, 2])


def test_a_class_whose_rows_weigh_nothing_keeps_its_column():
    model = PureTreeClassifier(full=True).fit([[0], [1], [2]], list("abc"), [1, 0, 2])
    assert model.predict_proba([[0], [2]]).tolist() == [[1, 0, 0], [0, 0, 1]]


def test_an_identifier_is_left_out_with_any_limit():
    X = pd.DataFrame({"name": [f"n{n}" for n in range(40)], "x": [0, 1] * 20})
    y = [0, 1] * 19 + [1, 0]
    model = PureTreeClassifier(max_depth=1).fit(X, y)
    assert (model.tree_.question.feature, model.left_out_) == ("x", {"name": "identifier"})
    assert PureTreeClassifier(max_depth=1, use=["name"]).fit(X, y).feature_importances_[0] == 1


def with_enum(frame):
    return pl.from_pandas(frame).cast({"size": pl.Enum(frame["size"].cat.categories)})


@pytest.mark.parametrize("convert", [pd.DataFrame, with_enum, pa.Table.from_pandas])
@pytest.mark.parametrize("estimator", [PureTreeClassifier, PureTreeRegressor])
def test_dates_and_ordered_levels_reach_beyond_the_training_rows(convert, estimator):
    def frame(days, sizes):
        order = pd.CategoricalDtype(["S", "M", "L", "XL"], ordered=True)
        return pd.DataFrame({"day": pd.to_datetime(days), "size": pd.Series(sizes, dtype=order)})

    X = frame(["2024-01-01", "2024-03-01"] * 3, list("SSMMLL"))
    model = estimator(full=True).fit(convert(X), [0, 1, 0, 1, 2, 2])
    later = frame(["2020-01-01", "2030-01-01", "2030-01-01"], ["S", "M", "XL"])
    assert model.predict(convert(later)).tolist() == [0, 1, 2]


def test_searches_and_pipelines(table):
    pipeline = make_pipeline(FunctionTransformer(), PureTreeClassifier())
    search = GridSearchCV(pipeline, {"puretreeclassifier__max_depth": [0, 2]}, cv=2, n_jobs=2)
    assert pt.depth(search.fit(*table).best_estimator_[-1].tree_) == 2
    assert cross_val_score(PureTreeClassifier(), *table, cv=2).mean() > 0.9


def test_a_model_fitted_on_a_frame_reads_an_array_by_position(table):
    model = PureTreeClassifier(max_depth=3).fit(*table)
    with pytest.warns(UserWarning, match="feature names"):
        assert (model.predict(table[0].to_numpy()) == model.predict(table[0])).all()
    with pytest.raises(ValueError, match="same order"):
        model.predict(table[0].iloc[:, ::-1])


def test_lists_keep_their_numbers():
    X, y = [["u", 2**53], ["u", 2**53 + 1], [None, 0.5]], [7, 8, 7]
    model = PureTreeClassifier(full=True).fit(X, y)
    assert model.tree_.question == pt.AtMost(1, 2**53, missing=True)
    assert model.predict(X).tolist() == y
    assert model.score(X, y) == 1


FLOAT32 = st.floats(width=32, min_value=-(2.0**100), max_value=2.0**100)
CELLS = st.lists(FLOAT32 | st.integers(0, 3), min_size=2, max_size=5)


@given(st.data(), st.sampled_from(["best", "random"]), st.sampled_from([None, "balanced"]))
def test_a_converted_tree_predicts_the_same(data, splitter, weights):
    drawn = data.draw(examples(features={0: data.draw(CELLS), 1: [0, 0.1, 0.2]}, min_rows=4))
    X, y = np.array([e.features for e in drawn], float), [e.label for e in drawn]
    theirs = DecisionTreeClassifier(splitter=splitter, class_weight=weights, random_state=0)
    tree = from_sklearn(theirs.fit(X, y))
    probes = data.draw(st.lists(rows(tree), min_size=8, max_size=8))
    X = np.array([*X, *([row.get(0), row.get(1)] for row in probes)], float).clip(-1e38, 1e38)
    assert pt.predict_all(tree, X) == tuple(theirs.predict(X))
    assert pt.probabilities_all(tree, X)[1] == pytest.approx(theirs.predict_proba(X))
    assert weights or tree.counts == pt.dataset(drawn).counts


@pytest.mark.parametrize("weighted", [False, True])
def test_a_converted_regressor_predicts_the_same_and_knows_its_spread(weighted):
    draw = np.random.default_rng(0)
    X, y, weights = draw.random((80, 2)), draw.random(80), draw.random(80) if weighted else None
    theirs = DecisionTreeRegressor(max_depth=3).fit(X, y, weights)
    tree = from_sklearn(theirs)
    assert pt.predict_all(tree, X) == tuple(theirs.predict(X))
    assert tree.moments.spread == pytest.approx(pt.dataset(X, y, weight=weights).summary.spread)
    assert pt.importances(tree) == pytest.approx(dict(enumerate(theirs.feature_importances_)))
    assert pt.from_json(pt.to_json(tree)) == tree


@given(FLOAT32, st.floats(0, 1))
def test_a_threshold_is_the_last_number_that_goes_left(low, part):
    threshold = low + part * abs(float(np.spacing(np.float32(low))))
    last = _last_left(threshold)
    inside = float(last) if float(last) <= last else math.nextafter(float(last), -math.inf)
    assert float(np.float32(inside)) <= threshold < float(np.float32(math.nextafter(inside, 1e99)))


@pytest.mark.parametrize("low", [2**60, 2**60 + 2**37])
def test_big_integers_go_the_same_way(low):
    theirs = DecisionTreeClassifier().fit([[low], [low + 2**37]], ["a", "b"])
    X = low + 2**36 + np.array([[-1], [0], [1]])
    assert pt.predict_all(from_sklearn(theirs), X) == tuple(theirs.predict(X))


def test_names_gaps_and_tied_votes():
    X = pd.DataFrame({"x": [1, 2, None, None]})
    theirs = DecisionTreeClassifier(max_depth=1).fit(X, ["a", "b", "c", "c"])
    leaves = pt.Leaf("c", {"c": 2}), pt.Leaf("a", {"a": 1, "b": 1})
    assert from_sklearn(theirs) == pt.Split(pt.IsMissing("x"), *leaves)
    assert from_sklearn(theirs, features=["z"]).question.feature == "z"
    assert _last_left(math.inf) == sys.float_info.max == -_last_left(math.nan)


def test_a_deep_tree_converts():
    X, y = np.arange(1500)[:, None], np.arange(1500) % 2
    tree = from_sklearn(DecisionTreeClassifier().fit(X, y))
    assert (pt.depth(tree), pt.predict_all(tree, X)) == (1499, tuple(y))


def test_what_cannot_be_converted_is_refused():
    X, y = np.eye(2), [0, 1]
    categorical = DecisionTreeClassifier()
    if "categorical_features" in categorical.get_params():
        categorical.set_params(categorical_features=[0]).fit(X, y)
    else:
        categorical.fit(X, y).is_categorical_ = np.array([True, False])
    for classifier, features, message in [
        (PureTreeClassifier(), None, "not PureTreeClassifier"),
        (DecisionTreeRegressor(criterion="absolute_error").fit(X, y), None, "squared_error"),
        (DecisionTreeClassifier(), None, "not fitted"),
        (DecisionTreeClassifier().fit(X, X), None, "one output, and this has 2"),
        (DecisionTreeClassifier().fit(X, y), ["x"], "2 different names"),
        (DecisionTreeClassifier().fit(X, y), ["x", "x"], "2 different names"),
        (categorical, None, "categorical_features"),
    ]:
        with pytest.raises(pt.PureTreeError, match=message):
            from_sklearn(classifier, features=features)


def test_a_pickle_that_lacks_a_parameter_gets_its_default():
    fitted = PureTreeClassifier(max_depth=1).fit([[0], [1]], ["a", "b"])
    expected = fitted.get_params()
    del fitted.criterion
    assert pickle.loads(pickle.dumps(fitted)).get_params() == expected
