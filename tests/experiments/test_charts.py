import sys

import pytest

import puretree as pt
from notation import column
from puretree.experiments.charts import line_charts

ROWS = column(range(40), "aabab" * 8)


def chart(xs, lines=None, chosen=None):
    return line_charts("title", "x", xs, {"y": lines or {"train": [0.5] * len(xs)}}, chosen).axes[0]


def test_lines_can_be_told_apart_without_colour():
    lines = chart([1, 2], dict.fromkeys(["train", "validation", "test"], (0.1, 0.2))).lines
    for style in "color", "marker", "linestyle":
        assert len({line.properties()[style] for line in lines}) == 3


def test_many_values_get_no_markers_and_no_tick_each():
    assert [chart(range(n)).lines[0].get_marker() for n in (40, 41)] == ["o", ""]
    assert list(chart(range(13)).get_xticks()) == list(range(13))
    assert len(chart(range(14)).get_xticks()) < 14
    assert all(tick == int(tick) for tick in chart(range(21)).get_xticks())


@pytest.mark.parametrize("most", [0, 1, 2, 50])
def test_counts_start_at_zero_and_have_whole_ticks(most):
    axes = chart([1, 2], {"nodes": [0, most]})
    low, high = axes.get_ylim()
    assert low == 0 <= most < high
    assert all(tick == int(tick) for tick in axes.get_yticks())


def test_the_axis_is_logarithmic_past_four_times_the_median():
    assert [chart([0, 1, 1.5, 2, 3, n]).get_xscale() for n in (8, 9)] == ["linear", "symlog"]
    axes = chart([0, 0.001, 0.01, 1])
    assert axes.xaxis.get_transform().linthresh == 0.001


def test_the_chosen_value_is_a_rule_behind_the_lines():
    line, rule = chart([1, 2], chosen=2).lines
    assert (list(rule.get_xdata()), rule.get_label()) == ([2, 2], "chosen: 2")
    assert rule.get_zorder() < line.get_zorder()


def test_a_long_title_wraps_and_is_never_a_formula():
    (title,) = line_charts("$a$", "x", [1], {"y": {"train": [0.5]}}, None).texts
    assert (title.get_text(), title.get_wrap(), title.get_parse_math()) == ("$a$", True, False)


def test_without_matplotlib_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    with pytest.raises(pt.MissingExtraError, match=r"^a plot needs .*\[plot\]"):
        chart([1])


@pytest.mark.parametrize("vary", ["min_gain", "min_split"])
def test_other_limits_chart_the_depth(vary):
    assert pt.curve(ROWS, vary=vary).figure().axes[2].get_ylabel() == "depth of the tree"


@pytest.mark.parametrize("model", ["vanilla", "depth", "prune"])
def test_a_percentage_curve_keeps_its_options(model):
    options = {"depths": [1]} if model == "depth" else {}
    found = pt.curve(ROWS, ROWS, model=model, values=[80], min_leaf=12, **options)
    (point,) = found.points
    assert (found.vary, found.model, point.value) == ("percent", model, 80)
    assert point.depth <= 1
    assert (point.validation is None) == (model == "vanilla")
    assert point.chosen_depth == (1 if model == "depth" else None)


def test_the_figure_widens_with_its_charts():
    def width(count):
        charts = {str(n): {"train": [0.5]} for n in range(count)}
        return line_charts("title", "x", [1], charts, None).get_figwidth()

    assert width(3) > 2 * width(1)


def test_points_are_drawn_at_their_values_and_ticked_as_typed():
    axes = chart([0.5, 0.75, 1.0], {"train": [0.3, 0.2, 0.1]})
    assert axes.lines[0].get_xydata().tolist() == [[0.5, 0.3], [0.75, 0.2], [1, 0.1]]
    assert [label.get_text() for label in axes.get_xticklabels()] == ["0.5", "0.75", "1"]
    assert (axes.get_title(), axes.get_subplotspec().get_geometry()) == ("Y", (1, 1, 0, 0))
    assert chart([2**n for n in range(14)]).xaxis.get_major_formatter()(1000) == "1000"


def test_a_depth_curve_keeps_the_other_limits():
    assert len(pt.curve(ROWS, ROWS, min_split=41).points) == 1


def test_min_split_takes_round_numbers():
    def values(table):
        return [point.value for point in pt.curve(table, table, vary="min_split").points]

    assert (values(ROWS), values(ROWS[:1])) == ([2, 5, 10, 20], [2])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"values": [0]}, "the training percentage must be 1 or more, not 0."),
        ({"values": [101]}, "101% for training is over 100%."),
        ({"values": [100], "validation": 1}, "100% for training and 1% for validation is over"),
        ({"values": [2]}, "2% for training is less than one row of the 40."),
        ({"values": []}, "a curve needs at least one value of percent."),
        ({"model": "depth", "depths": []}, "a curve needs at least one value of max_depth."),
    ],
)
def test_bad_percentages_are_named(options, message):
    with pytest.raises(pt.PureTreeError, match=f"^{message}"):
        pt.curve(ROWS, ROWS, vary="percent", **options)


def test_a_survey_heads_its_labels_with_their_column():
    assert str(pt.survey(ROWS)).split("\n\n")[1].split()[:2] == ["label", "rows"]
