"""Tasks and weights."""

import pytest

import puretree as pt

PRICES = "x,price\n" + "".join(f"{n},${n}.5\n" for n in range(30))
COUNTS = "plan,left,count\nbasic,no,30\nbasic,yes,270\nplus,no,450\nplus,yes,50\n"


def test_a_continuous_label_is_a_regression(read):
    rows = read(PRICES)
    assert (rows.schema.task, rows.schema.labels, rows[1].label) == ("regression", (), 1.5)
    assert len(read(PRICES, task="classification").counts) == 30
    assert read(PRICES, text="price").schema.labels[0] == "$0.5"
    assert repr(read("x,y\n1,02\n2,3\n", task="regression")[0].label) == "2.0"


def test_a_later_file_follows_the_task_of_training(read, rows):
    trained = read(PRICES)
    for given in trained.schema, pt.Model(pt.grow(trained), trained.schema):
        with pytest.warns(pt.Note, match="left out 1 row"):
            test = read("x,price\n1,7\n2,NA\n", schema=given)
        assert (test.schema.task, list(test)) == ("regression", [pt.Example({"x": 1}, 7.0)])
    classes = read(PRICES, task="classification").schema
    assert read(PRICES, schema=classes).schema.task == "classification"
    bare = read(PRICES.partition("\n")[2], header=False).schema
    assert rows("5,99.5\n", bare) == rows("5\n", bare) == [[5]]


def test_counted_rows(read):
    rows = read(COUNTS, weight="count")
    assert (rows.schema.label, rows.schema.features, rows.schema.weight) == (
        "left",
        ("plan",),
        "count",
    )
    assert pt.grow(rows).counts == {"no": 480, "yes": 320}


def test_a_later_file_is_weighed_if_it_has_the_column(read, rows, refusal):
    trained = read(COUNTS, weight="count")
    schema = trained.schema
    assert read(COUNTS, schema=schema) == trained
    assert read(COUNTS.replace("count", "n"), schema=schema, weight="n") == trained
    for options in {}, {"weight": "count"}:
        with pytest.warns(pt.Note, match="no column 'count' of weights, so each row counts once"):
            assert read("plan,left\nplus,no\n", schema=schema, **options)[0].weight == 1
    assert rows("plan,count\nplus,-1\n", schema) == [["plus"]]
    assert "no column 'n' for --weight" in refusal(COUNTS, schema=schema, weight="n")
    assert "'plan' was a feature" in refusal(COUNTS, schema=schema, weight="plan")
    assert "'count' was the weight" in refusal(COUNTS, schema=schema, label="count")
    bare = COUNTS.partition("\n")[2]
    assert read(bare, schema=read(bare, header=False, weight=2).schema).counts == trained.counts


@pytest.mark.parametrize(
    ("cell", "fault"),
    [("-1", "is -1"), ("", "is missing"), ("inf", "is inf"), ("many", "this cell is 'many'")],
)
@pytest.mark.filterwarnings("ignore:left out 1 row")
def test_a_bad_weight_has_its_line(read, refusal, small_blocks, cell, fault):
    content = COUNTS + f"plus,,-5\n\nplus,no,{cell}\n"
    for options in {"weight": "count"}, {"schema": read(COUNTS, weight="count").schema}:
        message = refusal(content, **options)
        assert ", line 8: " in message
        assert fault in message


def test_a_bad_label_of_a_regression_has_its_line(read, refusal):
    for options in {}, {"task": "regression"}, {"schema": read(PRICES).schema}:
        assert "line 32: the label in column 'price' is infinite" in refusal(
            PRICES + "1,inf\n", **options
        )
        assert "line 32: column 'price' holds numbers" in refusal(PRICES + "1,dear\n", **options)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"task": "ranking"}, "task must be"),
        ({"task": "regression", "text": "count"}, "--text can't name its label"),
        ({"weight": "count", "label": "count"}, "can't be both the label and the weight"),
        ({"weight": "count", "ignore": "count"}, "can't be both the weight and ignored"),
        ({"order": {"plan": "basic"}}, "order must map each column to a list"),
        ({"order": {"plan": ["a", "a"]}}, "must list each of its levels once"),
        ({"order": {"plam": ["a"]}}, "no column 'plam' for --order. Did you mean 'plan'?"),
        ({"date_format": "dd/mm/yyyy"}, "such as --date-format %d/%m/%Y"),
        ({"date_format": "%d/%d"}, "is no date format"),
        ({"encoding": "klingon"}, "there is no encoding 'klingon'"),
        ({"encoding": "hex"}, "there is no encoding 'hex'"),
    ],
)
def test_bad_options(refusal, options, message):
    assert message in refusal(COUNTS, **options)


@pytest.mark.parametrize(
    ("trained", "same", "meaning", "other"),
    [("7%", "8%", 0.08, "8"), ("$7", "8", 8, "€8"), ("7 kg", "8 kg", 8, "8 lb")],
)
def test_a_saved_regression_remembers_its_labels_unit(read, refusal, trained, same, meaning, other):
    rows = read(f"x,y\n1,{trained}\n", task="regression")
    pt.save(pt.Model(pt.grow(rows), rows.schema), "model.json")
    later = read(f"x,y\n1,{same}\n", schema=pt.load("model.json"))
    assert (later[0].label, later.schema.unit) == (meaning, rows.schema.unit)
    message = refusal(f"x,y\n1,{other}\n", schema=pt.load("model.json"))
    assert "line 2: column 'y' holds numbers, but they had the unit" in message


@pytest.mark.parametrize("word", ["NA", "n/a", "NULL"])
def test_a_class_that_may_mean_unknown_is_pointed_out(read, word):
    table = f"x,y\n1,mild\n2,{word}\n3,none\n"
    with pytest.warns(pt.Note) as notes:
        assert read(table).counts == {"mild": 1, word: 1, "none": 1}
    [said] = (str(each.message) for each in notes)
    assert f"{word!r} in column 'y' is learned as a class." in said
    assert f"pass missing={word!r}." in said
    with pytest.warns(pt.Note, match="left out 1 row"):
        assert read(table, missing=word).counts == {"mild": 1, "none": 1}
