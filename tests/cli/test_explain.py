from datetime import date
from pathlib import Path

import pytest
from attrs import evolve

import puretree as pt
from puretree import AtMost, Column, Leaf, OneOf, Schema, Split

OLDER = Split(OneOf("town", {"Oslo"}), Leaf("ski", {"ski": 3}), Leaf("swim", {"swim": 4, "ski": 1}))
TREE = Split(AtMost("age", 17.5), Leaf("play", {"play": 2}), OLDER)
SCHEMA = Schema(
    "sport",
    [
        Column("id", "text"),
        Column("age", "number", whole=True),
        Column("town", "text", ["Nice", "Oslo"]),
    ],
    missing=["n.a."],
)
ANSWER = """\
The tree predicts ski (3 of 3 rows, 100%).

The path:
  age is 40, which is > 17.5
  town is Oslo

It is enough that age is 40 and town is Oslo, whatever the other columns hold.

It would predict play if age were 17 instead of 40.
"""


@pytest.fixture
def explain(cli):
    Path("rows.csv").write_text("id,town,age\na,Nice,9\nb,Oslo,40\n")

    def call(*words, tree=TREE, schema=SCHEMA):
        pt.save(pt.Model(tree, schema), "model.json")
        return cli("explain", "model.json", *words)

    return call


@pytest.mark.parametrize(
    "words",
    [
        "rows.csv --row 2",
        "age=40 town=Oslo",
        "TOWN=oslo Age=40.0 id=anything",
        "rows.csv --row 1 age=40 town=Oslo",
        "rows.csv --row 2 --fixed id",
    ],
)
def test_a_row_of_a_file_and_typed_cells_get_the_same_answer(explain, words):
    done = explain(*words.split())
    assert (done.code, done.out, done.err) == (0, ANSWER, "")


def test_a_row_far_down_a_file(explain):
    Path("long.csv").write_text("age,town\n" + "9,Nice\n" * 120_000 + "40,Oslo\n9,Nice\n")
    assert explain("long.csv", "--row", 120_001).out == ANSWER


@pytest.mark.parametrize(
    ("options", "sentence"),
    [
        ("--to SWIM", "It would predict swim if town were Nice instead of Oslo."),
        ("--fixed age", "It would predict swim if town were Nice instead of Oslo."),
        (
            "--to ski --at-least 0.1 --at-most 0.5",
            "It would predict swim (P(ski) = 20%) if town were Nice instead of Oslo.",
        ),
        (
            "--to swim --at-least 0.9",
            "No realistic change gives swim a probability of at least 0.9.",
        ),
        ("--to ski", "The tree already predicts ski."),
        ("--to play --fixed age", "No realistic change gives play with 'age' fixed."),
        ("--fixed age,town", "No realistic change gives another label with 'age', 'town' fixed."),
    ],
)
def test_the_change_can_be_aimed_and_limited(explain, options, sentence):
    assert explain("rows.csv", "--row", 2, *options.split()).out.splitlines()[-1] == sentence


@pytest.mark.parametrize(
    ("words", "schema", "cell"),
    [
        (["age="], SCHEMA, "missing"),
        (["age=?"], SCHEMA, "missing"),
        (["age=NA"], SCHEMA, "missing"),
        (["age=n.a."], SCHEMA, "missing"),
        (["age=-", "--missing", "-"], SCHEMA, "missing"),
        (["age= -1e3 "], SCHEMA, "-1000"),
        (["age=1,250"], SCHEMA, "1250"),
        (["age=9007199254740993"], SCHEMA, "9007199254740993"),
        (["age=1,25"], evolve(SCHEMA, decimal=","), "1.25"),
        (["age=1,250", "--decimal", ","], SCHEMA, "1.25"),
    ],
)
def test_typed_cells_are_read_as_the_training_file_was(explain, words, schema, cell):
    assert f"  age is {cell}, which" in explain(*words, "town=", schema=schema).out


def test_a_number_that_may_have_either_decimal_mark_is_not_guessed(explain):
    done = explain("age=1,250", schema=evolve(SCHEMA, decimal=","))
    assert done.err.startswith("error: '1,250' may be 1250 or 1.25")


def test_awkward_names_levels_and_positions(explain):
    tree = Split(
        OneOf("a=b, c", {'x="1",\ny'}), Split(OneOf("p", {True}), *map(Leaf, "ab")), Leaf("c")
    )
    done = explain('a=b, c=x="1",\ny', "p=true", "--fixed", "a=b, c", tree=tree, schema=None)
    assert done.out.endswith("It would predict b if p were False instead of True.\n")
    headerless = Schema(0, [Column(1, "number"), Column(2, "text", ["007", "7"])], width=3)
    tree = Split(OneOf(2, {"007"}), Leaf(1), Leaf(0))
    done = explain("2=007", "--to", 0, tree=tree, schema=headerless)
    assert done.out.endswith('It would predict 0 if column 2 were "7" instead of "007".\n')


def test_an_unseen_level_gets_one_note(explain):
    done = explain("age=40", "town=Olso")
    assert done.err == "note: column 'town' never held 'Olso' in training, only 'Nice', 'Oslo'.\n"
    assert done.out.startswith("The tree predicts swim (4 of 5 rows, 80%).")


def test_a_model_with_no_real_schema_may_take_any_other_level(explain):
    done = explain("town=Oslo", tree=OLDER, schema=None)
    assert done.out.endswith("It would predict swim if town were other instead of Oslo.\n")
    assert explain("town=Nice", tree=OLDER, schema=None).err == ""


def test_a_tree_that_asks_nothing_needs_nothing(explain):
    assert explain(tree=Leaf("ski")).out == (
        "The tree predicts ski.\n\nEvery row gets that answer, whatever its cells hold.\n\n"
        "No realistic change gives another label.\n"
    )


def test_with_some_cells_it_says_what_it_can_and_what_it_lacks(explain):
    done = explain("age=9")
    assert done.code == 0
    assert done.out.startswith("The tree predicts play")
    assert done.out.endswith("To see what would change that, also give 'town'.\n")
    assert explain("town=Oslo", tree=Split(TREE.question, Leaf("ski"), OLDER)).out == (
        "The tree predicts ski.\n\n"
        "The cells given are enough for that. To see the path, also give 'age'.\n"
    )


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "the tree still needs column 'age', and perhaps 'town'.\nGive each as NAME=VALUE"),
        ("age=40", "the tree still needs column 'town'.\n"),
        ("age=old", "column 'age' holds numbers, but this cell is 'old'."),
        ("age=1 AGE=2", "column 'age' is given twice."),
        ("twon=Oslo", "there is no column 'twon'. Did you mean 'town'?"),
        ("q=a=b", "there is no column 'q'. The columns are 'id', 'age', 'town'."),
        ("age=9 --fixed sex", "there is no column 'sex'."),
        ("age=9 --to run", "there is no label 'run'. The labels are 'play', 'ski', 'swim'."),
        ("age=9 --at-least 1", "this model predicts classes, not numbers.\nTo aim at a prob"),
        ("age=9 town= --to ski --at-least 50", "a probability is from 0 to 1"),
        ("rows.csv", "'rows.csv' is not NAME=VALUE. If it is a file, choose its row with --row N."),
        ("--row 1", "--row needs a file"),
        ("rows.csv --row 3", "there is no row 3: the data has 2 rows."),
        ("gone.csv --row 1", "can't read gone.csv"),
    ],
)
def test_mistakes(explain, words, message):
    done = explain(*words.split())
    assert (done.code, done.out) == (2, "")
    assert done.err.startswith(f"error: {message}")


def test_a_name_in_doubt_is_not_guessed_and_long_lists_are_cut(explain):
    columns = [Column(name, "number") for name in ["xy", "XY", *"abcdefghijk"]]
    done = explain("Xy=1", tree=Leaf("a"), schema=Schema("y", columns))
    assert (done.code, "Did you mean" in done.err) == (2, True)
    done = explain("zebra=1", tree=Leaf("a"), schema=Schema("y", columns))
    assert done.err.endswith("'i', 'j' and 1 more.\n")
    assert explain("XY=1", tree=Leaf("a"), schema=Schema("y", columns)).code == 0


def price(mean):
    return Leaf(mean, moments=pt.Moments(4, mean, 400))


BY_SIZE = Split(OneOf("size", {"XS", "S"}), price(20.0), price(35.0))
PRICES = Split(AtMost("sold", date(2024, 2, 28)), price(10.0), BY_SIZE)
COLUMNS = [Column("sold", "date"), Column("size", "ordered", ["XS", "S", "M", "L"])]


@pytest.mark.parametrize(
    ("options", "last_line"),
    [
        ("", "To see what would change that, pass --at-least or --at-most with a value."),
        ("--at-least 30", "It would predict 35 if size were M instead of XS."),
        ("--at-most 15", "It would predict 10 if sold were 2024-02-28 instead of 2024-03-05."),
        ("--at-least 250000", "No realistic change gives at least 250000."),
        ("--to 35", "Pass --at-least or --at-most instead."),
    ],
)
def test_a_price_from_a_date_and_an_ordered_level(explain, options, last_line):
    schema = Schema("price", COLUMNS, task="regression")
    done = explain("sold=5 March 2024", "size=XS", *options.split(), tree=PRICES, schema=schema)
    assert (done.out or done.err).splitlines()[-1] == last_line
    assert done.code == 2 or done.out.startswith(
        "The tree predicts 20 (4 rows; spread 10).\n\nThe path:\n"
        "  sold is 2024-03-05, which is > 2024-02-28\n  size is XS, which is <= S\n"
    )


def test_a_scorecard_whose_leaves_share_a_label_points_to_its_probabilities(cli):
    tree = Split(TREE.question, *(Leaf("ski", {"ski": 9, "swim": n}) for n in (1, 4)))
    pt.save(pt.Model(tree, SCHEMA, goal="probabilities"), "risk.json")
    assert cli("explain", "risk.json", "age=40").out.endswith("with --at-least or --at-most.\n")
    done = cli("explain", "risk.json", "age=40", "--to", "swim", "--at-most", 0.1)
    assert done.out.endswith("ski (P(swim) = 10%) if age were 17 instead of 40.\n")
