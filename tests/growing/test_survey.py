from collections import Counter
from datetime import date

import pytest
from hypothesis import given

import puretree as pt
from notation import column
from puretree import strategies


@given(strategies.datasets(awkward=True))
def test_the_facts_are_those_of_the_learner(rows):
    facts = pt.survey(rows)
    assert (facts.rows, facts.counts) == (len(rows), Counter(row.label for row in rows))
    assert facts.entropy == pt.entropy(rows.counts)
    majority = pt.grow(rows, max_depth=0).label
    assert facts.majority_error == sum(row.label != majority for row in rows) / len(rows)
    for found in facts.columns:
        cells = [row.features[found.name] for row in rows]
        assert (found.missing, found.values) == (cells.count(None), len(set(cells) - {None}))
        assert (
            0 <= found.gain <= found.mutual_information == pt.mutual_information(rows, found.name)
        )
    asking = [found for found in facts.columns if found.question]
    best = max(asking, key=lambda found: found.gain).question if asking else None
    assert best == getattr(pt.grow(rows, max_depth=1), "question", None)
    assert str(facts).replace("\n", "").isprintable()


def test_the_report():
    columns = {
        "age": [1, 2, 3, None, None],
        "gap": [None, None, 1, 1, 1],
        "城市": ["p", None, "q", "q", "q"],
        "on": [True] * 5,
        "y": ["a", "a", "b", "b", "b"],
    }
    assert str(pt.survey(pt.dataset(columns, label="y"))) == (
        "rows: 5\nentropy: 0.9710 bits\nmajority error: 0.4000\n\n"
        "label: y  rows  share\n"
        "b            3  60.0%\n"
        "a            2  40.0%\n\n"
        "column  kind     values  missing  mutual info    gain  best question\n"
        "age     number        3        2       0.9710  0.9710  <= 2.5\n"
        "gap     number        1        2       0.9710  0.9710  is missing\n"
        "城市    text          2        1       0.9710  0.9710  = p or missing\n"
        "on      boolean       1        0       0.0000  0.0000  -"
    )


def test_mutual_information_is_given_up_to_20_values():
    for values, expected in (20, 1), (21, None):
        rows = column(
            [*range(values), *[0] * (38 - values)],
            ["a"] + ["b"] * (values - 1) + ["a"] * (38 - values),
        )
        assert pt.survey(rows).columns[0].mutual_information == (expected and pt.entropy([19, 19]))


def last_lines(cells, labels):
    return str(pt.survey(column(cells, labels))).split("best question\n")[1].splitlines()


def test_names_are_cut_short_and_their_gain_is_marked():
    line, footnote = last_lines([f"name{n:02}" for n in range(22)], "ab" * 11)
    assert line.endswith("-  1.0000  in {name00, name02, name04, name06, 7 more} *")
    assert footnote.startswith("* This column has so many values")
    (line,) = last_lines([f"name{n:02}" for n in range(22)] * 10, "ab" * 110)
    assert line.endswith("7 more}")
    assert last_lines([c * 40 for c in "pqrs"], "aabb")[0].endswith("  in {2 levels}")
    assert last_lines([c * 50 for c in "pq"], "ab")[0].endswith("= " + "p" * 50)


def test_rare_labels_past_thirty_are_summed():
    def tail(classes):
        return str(pt.survey([pt.Example((), f"c{n:02}") for n in range(classes)])).split()[-4:]

    assert tail(30)[1:] == ["c29", "1", "3.3%"]
    assert tail(31) == ["(2", "more)", "2", "6.5%"]


def test_a_numeric_label_dates_ordered_levels_and_weights():
    columns = {
        "sold": [date(2024, 1, day) for day in (1, 3, 5, 7)],
        "size": ["S", "L", "M", None],
        "price": [10, 30, 10, 30],
    }
    order = {"size": ["S", "M", "L"]}
    rows = pt.dataset(columns, label="price", task="regression", order=order, weight=[1, 1, 2, 2])
    facts = pt.survey(rows)
    assert str(facts).splitlines() == [
        "rows: 6",
        "label: price, a number",
        "mean: 20",
        "standard deviation: 10",
        "",
        "column  kind     values  missing      R2  best question",
        "sold    date          4        0  0.5000  <= 2024-01-06",
        "size    ordered       3        2  1.0000  <= M",
    ]
    assert [column.gain for column in facts.columns] == [50, 100]
    with pytest.raises(pt.DataError, match="is for classes"):
        pt.mutual_information(rows, "size")
    for measure in "entropy", "majority_error":
        with pytest.raises(pt.DataError, match="is for classes"):
            getattr(facts, measure)


def test_a_weight_counts_as_copies():
    weighed = pt.dataset({"x": [1, 2, None, 9]}, list("abac"), weight=[2, 1, 3, 0])
    assert pt.survey(weighed) == pt.survey(
        pt.dataset({"x": [1, 1, 2, None, None, None]}, list("aabaaa"))
    )
