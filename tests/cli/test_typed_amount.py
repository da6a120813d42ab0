from pathlib import Path

import pytest


@pytest.fixture
def rates(cli):
    Path("rates.csv").write_text("age,rate\n20,9%\n25,9%\n40,4%\n50,5%\n")
    for name, depth in ("a.json", 1), ("b.json", 2):
        cli("train", "rates.csv", "--task", "regression", "--max-depth", depth, "--save", name)
    return cli


def test_a_bound_is_written_as_the_label_is(rates):
    done = rates("explain", "a.json", "age=20", "--at-most", "5%")
    assert done.out.endswith("It would predict 4.5% if age were 33 instead of 20.\n")
    done = rates("explain", "a.json", "age=20", "--at-most", "1%")
    assert done.out.endswith("No realistic change gives at most 1%.\n")


def test_a_tolerance_is_written_as_the_label_is(rates):
    gaps = "0", "0.4%", "0.6%"
    assert [rates("diff", "a.json", "b.json", "--tolerance", gap).code for gap in gaps] == [1, 1, 0]


@pytest.mark.parametrize("word", ["5", "$5", "five", "nan"])
def test_a_bare_number_is_never_taken_for_a_percentage(rates, word):
    done = rates("explain", "a.json", "age=20", "--at-most", word)
    assert done.code == 2
    assert f"--at-most takes a number with the label's unit, %, not '{word}'." in done.err
