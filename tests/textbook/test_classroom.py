from collections import defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import puretree as pt
from notation import column, rows
from puretree import strategies, textbook

KINDS = ["number", "text", "boolean", "ordered", "date"]
TABLES = st.one_of(
    strategies.datasets(max_rows=10, kinds=KINDS, weights=True, task=task)
    for task in ("classification", "regression")
)
LIMITS = st.fixed_dictionaries(
    {},
    optional={
        "max_depth": st.integers(0, 2),
        "min_split": st.integers(2, 5),
        "min_leaf": st.integers(1, 2),
        "min_gain": st.sampled_from([0, 0.2]),
    },
)


@settings(max_examples=settings().max_examples * 3 // 5)
@given(TABLES, LIMITS)
def test_the_steps_are_those_of_the_textbooks_tree(table, limits):
    working = textbook.steps(table, **limits)
    assert working.tree == textbook.grow(table, **limits)
    assert len(working) == pt.size(working.tree)
    stopped = [step.summary for step in working if step.stop]
    assert stopped == [leaf.summary for leaf in pt.leaves(working.tree)]
    assert len(str(working).split("\n\n")) == len(working)


@settings(max_examples=settings().max_examples * 3 // 5)
@given(TABLES, st.sampled_from(["entropy", "gini", "gain_ratio"]))
def test_id3_fits_all_consistent_data(table, criterion):
    numeric = table.schema.task == "regression"
    tree = textbook.id3(table, criterion="entropy" if numeric else criterion)
    labels = defaultdict(set)
    for row in filter(lambda row: row.weight, table):
        labels[row.features].add(row.label)
    assert all({pt.predict(tree, cells)} == own for cells, own in labels.items() if len(own) == 1)
    assert tree.summary == table.summary


@pytest.fixture
def weather(data):
    return pt.read_table(data / "public" / "weather.nominal.arff")


@pytest.mark.parametrize("criterion", ["entropy", "gini", "gain_ratio"])
def test_mitchells_tree(weather, criterion):
    working = textbook.steps(weather, multiway=True, criterion=criterion)
    assert working.outline().splitlines() == [
        "outlook = overcast -> yes (4 rows)",
        "outlook = rainy",
        "|  windy = FALSE -> yes (3 rows)",
        "|  windy = TRUE -> no (2 rows)",
        "outlook = sunny",
        "|  humidity = high -> no (3 rows)",
        "|  humidity = normal -> yes (2 rows)",
    ]
    assert len(pt.leaves(working.tree)) == 5
    assert working.tree == textbook.id3(weather[::-1], criterion=criterion)


def test_quinlans_gains_and_ratios(weather):
    root = textbook.steps(weather, multiway=True, criterion="gain_ratio")[0]
    assert [round(score.gain, 3) for score in root.scores] == [0.247, 0.029, 0.152, 0.048]
    assert [round(score.ratio, 3) for score in root.scores] == [0.156, 0.019, 0.152, 0.049]


def test_the_gain_ratio_prefers_few_branches():
    table = pt.dataset({"name": list("pqrs"), "side": list("llrr")}, list("aabb"))
    assert textbook.id3(table).question.feature == "name"
    assert textbook.id3(table, criterion="gain_ratio").question.feature == "side"
    assert str(textbook.steps(table, multiway=True, criterion="gain_ratio")).splitlines()[2:5] == [
        "  candidate    gain  gain ratio",
        "  name       1.0000      0.5000",
        "  side       1.0000      1.0000",
    ]


def test_the_warm_up_below_its_root(penguins):
    working = textbook.steps(pt.read_table(penguins.with_name("warm-up.csv"), text="B"))
    assert str(working).split("\n\n")[1].splitlines() == [
        "C = 0",
        "  5 rows (0: 1, 1: 4), entropy 0.7219",
        "  candidate    gain",
        "  A = 0      0.3219",
        '  B = "2"    0.1710',
        "  Ask A = 0.",
    ]


@pytest.mark.parametrize(
    ("text", "limits", "stop"),
    [
        ("0>a 1>a", {}, "every row has that label"),
        ("0>a 1>b", {"max_depth": 0}, "the depth is at its limit"),
        ("0>a 1>b", {"min_split": 3}, "the rows are too few to split"),
        ("0>a 0>b", {}, "no question parts the rows"),
        ("0>a 1>b", {"min_leaf": 2}, "no question leaves enough rows a side"),
        ("0>a 1>b", {"min_gain": 1}, "no gain is above 1"),
    ],
)
def test_a_leaf_says_why_it_stopped(text, limits, stop):
    (step,) = working = textbook.steps(rows(text), **limits)
    assert (step.stop, step.chosen) == (stop, None)
    assert str(working).endswith(f": {stop}.")
    assert working.outline().startswith("always ")


def test_of_many_thresholds_the_best_is_printed_and_all_are_kept():
    working = textbook.steps(column(range(20), "a" * 7 + "b" * 13))
    assert len(working[0].scores) == 19
    assert "x <= 6.5   0.9341\n  These are each column's best, of 19 candidates." in str(working)


def test_gaps_get_a_branch_and_an_unseen_level_follows_the_largest():
    working = textbook.steps(column(["p", "q", "q", None], "abbc"), multiway=True)
    assert [step.path for step in working[1:]] == [("x = p",), ("x = q",), ("x is missing",)]
    assert pt.predict_all(working.tree, {"x": ["p", "z", None]}) == ("a", "b", "c")


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (rows("0>a"), {"criterion": "gain_ratio"}, "goes with multiway=True"),
        (column(range(3000), "ab" * 1500), {}, "about 3,000 questions to ask of 3,000 rows"),
        (
            column(range(30), range(30)),
            {"criterion": "gain_ratio", "multiway": True},
            "for classes",
        ),
    ],
)
def test_what_is_refused(table, options, message):
    with pytest.raises(pt.PureTreeError, match=message):
        textbook.steps(table, **options)
