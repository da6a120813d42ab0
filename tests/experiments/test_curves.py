import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from notation import chain, column
from puretree import strategies
from puretree.experiments.curve_points import Curve, Point
from puretree.experiments.limit_scores import limit_scores
from puretree.scoring.score import score

ROWS = pt.dataset(column([1, 2, 3, 4, 5, 6, 7, 8, 2, 7], "aaababbbab"))
VALUES = {
    "max_depth": st.integers(0, 4),
    "min_split": st.integers(0, 9),
    "min_gain": st.sampled_from([0, 0.1, pt.entropy([1, 2]), 0.5, 1]),
}
FIXED = st.fixed_dictionaries({}, optional={**VALUES, "min_leaf": st.integers(1, 2)})
TABLES = strategies.datasets(min_rows=4, max_rows=24, labels="abc")
WEIGHTS = [1, 2, 0.5, 0.1]
OTHERS = st.one_of(
    strategies.datasets(min_rows=4, weights=WEIGHTS, task=task)
    for task in ("classification", "regression")
)


def point(value, tree, parts, chosen_depth=None):
    scores = (score(tree, part) for part in parts)
    return Point(value, pt.size(tree), pt.depth(tree), *scores, chosen_depth)


@pytest.mark.parametrize("vary", VALUES)
@given(rows=TABLES | OTHERS, limits=FIXED, data=st.data())
def test_each_point_is_what_growing_again_gives(vary, rows, limits, data):
    limits.pop(vary, None)
    limits["criterion"] = data.draw(
        st.sampled_from(["entropy", "gini"][: len(rows.schema.labels)] or ["variance"])
    )
    values = data.draw(st.lists(VALUES[vary], min_size=1, max_size=4))
    edge = len(rows) * 75 // 100
    parts = rows[:edge], rows[edge:], rows[::2]
    result = pt.curve(
        rows,
        parts[2],
        vary=vary,
        values=values,
        validation=25,
        in_order=True,
        use=rows.schema.features,
        **limits,
    )
    trees = {value: pt.grow(parts[0], **limits, **{vary: value}) for value in sorted(values)}
    assert result.points == tuple(point(value, tree, parts) for value, tree in trees.items())
    best = max((p.validation, -p.nodes) for p in result.points)
    assert (result.chosen.validation, -result.chosen.nodes) == best


@pytest.mark.parametrize("model", ["vanilla", "depth", "prune"])
@given(rows=TABLES)
def test_each_percentage_is_its_model_grown_and_chosen_on_validation_rows(model, rows):
    options = {"depths": [2, 0, 1]} if model == "depth" else {}
    result = pt.curve(
        rows,
        rows[::2],
        model=model,
        values=[70, 40],
        validation=30,
        in_order=True,
        use=rows.schema.features,
        **options,
    )
    held_out = rows[len(rows) * 70 // 100 :]
    for percent, found in zip([40, 70], result.points, strict=True):
        training = rows[: len(rows) * percent // 100]
        tree, depth = pt.grow(training), None
        if model == "prune":
            tree = pt.prune(tree, held_out)
        if model == "depth":
            depth = max(
                range(3), key=lambda d: pt.accuracy(pt.grow(training, max_depth=d), held_out)
            )
            tree = pt.grow(training, max_depth=depth)
        assert found == point(percent, tree, (training, held_out, rows[::2]), depth)
    assert result.chosen is None


@pytest.mark.parametrize("options", [{}, {"model": "vanilla"}, {"model": "prune"}])
def test_a_table_sorted_by_label_is_divided_evenly(penguins, options):
    rows = pt.read_table(penguins, label="species")
    result = pt.curve(rows, **options)
    assert result.points[-1].validation > 0.9
    assert pt.curve(rows[::-1], **options) == result
    assert pt.curve(rows, in_order=True, **options).points[-1].validation < 0.1


@pytest.mark.parametrize(
    ("options", "values", "validated"),
    [
        ({}, [0, 1, 2, 3], False),
        ({"vary": "min_split"}, [2, 5, 10], False),
        ({"vary": "min_gain"}, [0, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1], False),
        ({"vary": "percent"}, [40, 60, 80, 100], False),
        ({"model": "vanilla", "validation": 20}, [40, 60, 80], True),
        ({"model": "depth"}, [40, 50, 60, 70, 80], True),
        ({"model": "prune", "validation": 45}, [40, 50], True),
        ({"model": "prune", "validation": 70}, [30], True),
    ],
)
def test_the_default_values(options, values, validated):
    points = pt.curve(ROWS, ROWS, **options).points
    assert [p.value for p in points] == values
    assert (points[0].validation is not None) == validated


def test_the_depth_model_chooses_among_5_10_15_and_20():
    rows = pt.dataset(column([*range(16), *range(16)], [x % 2 for x in range(32)]))
    for size, depth in (50, 15), (20, 5):
        result = pt.curve(rows, model="depth", values=[size], validation=50, in_order=True)
        assert result.points[0].chosen_depth == depth


def test_a_column_of_names_is_left_out_or_else_gets_a_note():
    rows = column([f"name{n}" for n in range(21)], "abc" * 7)
    with pytest.warns(pt.Note, match="left out as identifiers: 'x'"):
        assert len(pt.curve(rows).points) == 1
    with pytest.warns(pt.Note, match=r"(?s)'x': so many levels.*ignore=\['x'\]"):
        assert len(pt.curve(rows, use="x").points) == 3


@pytest.mark.filterwarnings("ignore::puretree.Note")
@pytest.mark.parametrize("names", ["abcd", ["patient_id", "b"]])
def test_copies_and_groups_are_never_on_both_sides(names):
    draw = np.random.default_rng(0)
    case = np.arange(800) // 4
    columns = {name: draw.random(200)[case] for name in names}
    if "patient_id" in columns:
        columns |= {"patient_id": case, "b": columns["b"] + draw.random(800) / 1e6}
    rows = pt.dataset(columns, draw.integers(2, size=200)[case])
    assert pt.curve(rows).points[-1].validation < 0.7


def test_a_numeric_label_has_its_r2_and_gains_on_its_own_scale():
    rows = pt.dataset({"x": range(4)}, [0, 0, 1000, 1000], task="regression")
    found = pt.curve(rows, rows, vary="min_gain")
    assert found.title == "R2 and size against gain threshold"
    assert [line.split() for line in str(found).splitlines()[-3:]] == [
        ["200000", "1.0000", "1.0000", "3", "1"],
        ["500000", "0.0000", "0.0000", "1", "0"],
        ["1000000", "0.0000", "0.0000", "1", "0"],
    ]


def test_nodes_can_be_counted_without_the_leaves():
    splits = LIMIT.without_leaves()
    assert splits.columns()["nodes"] == (4, 1)
    assert splits.without_leaves() == splits
    assert "without the leaves" in str(splits)
    assert "without the leaves" in splits.figure().axes[1].get_ylabel()


def test_one_row_has_a_curve():
    assert pt.curve(ROWS[:1], ROWS[:1], vary="min_split").points == (Point(2, 1, 0, 1, None, 1),)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"vary": "height"}, "max_depth, min_gain, min_split, percent, not 'height'"),
        ({"model": "forest"}, "vanilla, depth, prune, not 'forest'"),
        ({"model": "prune", "vary": "min_gain"}, "varies the training percentage, not min_gain"),
        ({"depths": [1]}, "choices of the depth model"),
        ({"max_depth": 3}, "varies max_depth=, so it can't also be fixed"),
        ({"model": "depth", "max_depth": 3}, "varies max_depth"),
        ({"values": []}, "at least one value of max_depth"),
        ({"values": [-1]}, "max_depth must be 0 or more"),
        ({"values": [1.5]}, "max_depth must be a whole number"),
        ({"vary": "min_gain", "values": [float("nan")]}, "min_gain must be a finite number"),
        ({"model": "prune", "values": [90]}, "90% for training and 20% for validation"),
        ({"validation": 0}, "validation must be 1 or more"),
        ({"validation": 100}, "under 100"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(pt.PureTreeError, match=message):
        pt.curve(ROWS, **options)


def test_scores_at_every_depth_of_a_very_deep_tree():
    rows = pt.dataset(column([0, 1, 2], [0, 1, 0]))
    scores = limit_scores(chain(100_000), "max_depth", range(100_001), [rows])
    assert (scores[0], scores[100_000]) == ((1, 0, [2 / 3]), (200_001, 100_000, [1]))


LIMIT = Curve(
    "min_gain", None, (Point(0.0, 9, 3, 1.0, 0.75, 0.9), Point(0.5, 3, 1, 0.8, 0.75, 0.5))
)
SHARE = Curve("percent", "depth", (Point(40, 9, 3, 0.9, 0.75, None, 5),))


def test_the_table():
    assert str(LIMIT) == (
        "min_gain  train error  validation error  test error  nodes  depth\n"
        "       0       0.0000            0.2500      0.1000      9      3\n"
        "     0.5       0.2000            0.2500      0.5000      3      1\n"
        "\nchosen on the validation rows: min_gain 0.5"
    )
    assert LIMIT.columns()["train error"] == (0, 0.2)
    assert str(SHARE) == (
        "percent  train accuracy  validation accuracy  nodes  depth  chosen depth\n"
        "     40          0.9000               0.7500      9      3             5"
    )


def charts(figure):
    return {
        axes.get_ylabel(): {line.get_label(): list(line.get_ydata()) for line in axes.lines}
        for axes in figure.axes
    }


def test_the_figure_is_titled_and_labelled_and_plots_the_table():
    figure = LIMIT.figure()
    assert figure.get_suptitle() == "Error and size against gain threshold (bits)"
    assert {axes.get_xlabel() for axes in figure.axes} == {"gain threshold (bits)"}
    rule = {"chosen: 0.5": [0, 1]}
    assert charts(figure) == {
        "error": {"train": [0, 0.2], "validation": [0.25, 0.25], "test": [0.1, 0.5], **rule},
        "number of nodes": {"nodes": [9, 3], **rule},
        "depth of the tree": {"depth": [3, 1], **rule},
    }
    assert len(figure.axes[0].get_legend().texts) == 4
    assert charts(SHARE.figure()) == {
        "accuracy": {"train": [0.9], "validation": [0.75]},
        "number of nodes": {"nodes": [9]},
        "chosen depth": {"depth": [5]},
    }
    assert SHARE.figure("Mine").get_suptitle() == "Mine"


@pytest.mark.parametrize(
    ("options", "scale"),
    [
        ({"vary": "min_gain"}, "symlog"),
        ({"values": range(50)}, "linear"),
        ({"values": [0]}, "linear"),
    ],
)
def test_the_axis_suits_the_values(options, scale):
    axes = pt.curve(ROWS, ROWS, **options).figure().axes[0]
    assert axes.get_xscale() == scale
    assert len(axes.get_xticks()) < 14
    assert axes.get_xlim()[0] > (-0.001 if scale == "symlog" else -3)


def test_a_figure_without_matplotlib_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    with pytest.raises(pt.MissingExtraError, match=r"\[plot\]"):
        LIMIT.figure()
