from math import inf

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import puretree as pt
from puretree.reading.notes import SpellingVariants
from puretree.reading.read import read_cells, read_columns


def column(*cells, mark=","):
    return f"x{mark}y\n" + "".join(f"{cell}{mark}a\n" for cell in cells)


def test_na_is_a_level_among_text_and_007_is_not_7(read):
    rows = read("c,code,y\nNA,007,a\nNone,7,a\nFR,7,b\n,007,b\n")
    assert [c.levels for c in rows.schema.columns] == [("FR", "NA", "None"), ("007", "7")]
    assert rows[3].features["c"] is None


@pytest.mark.parametrize(
    ("spelled", "expected"),
    [
        (["1", "", "?", "NA", "nan", "NULL", "#N/A", "None"], [1] + [None] * 7),
        (["TRUE", "false", "NA", ""], [True, False, None, None]),
        (["true", "maybe"], ["true", "maybe"]),
        (["2", "3", "4", "5more"], ["2", "3", "4", "5more"]),
        (["1.50"] * 30 + ["007"], ["1.50"] * 30 + ["007"]),
        (["NA"] * 30 + ["FR"], ["NA"] * 30 + ["FR"]),
        (["01.5", "-05", "0"], [1.5, -5, 0]),
        (["inf", "-inf", "0.5"], [inf, -inf, 0.5]),
        (["1"] * 12 + ["300", "", "70000", "0.1"], [1] * 12 + [300, None, 70000, 0.1]),
        ([1] * 12 + [2**53, 2**53 + 1, "", 0.5], [1] * 12 + [2**53, 2**53 + 1, None, 0.5]),
        (["12%"] * 12 + ["0", "NA", "0.5%"], [0.12] * 12 + [0, None, 0.005]),
        (["$5", "6"], [5, 6]),
        (["caf\xe9", "cafe\u0301", "a\xa0b", "a b"], ["caf\xe9"] * 2 + ["a b"] * 2),
        (["cafe\u0301"], ["cafe\u0301"]),
        ([f"n{n}" for n in range(300)], [f"n{n}" for n in range(300)]),
    ],
)
def test_what_cells_mean(values, spelled, expected):
    assert values(column(*spelled)) == expected


def test_there_is_no_negative_zero(values):
    assert repr(values(column("-0.0", "0.5"))) == "[0.0, 0.5]"


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(st.lists(st.floats(allow_nan=False) | st.integers() | st.none(), min_size=1, max_size=20))
def test_numbers_come_back_exactly(values, numbers):
    assert values(column(*("" if n is None else repr(n) for n in numbers))) == numbers


def test_a_stray_word_needs_over_95_percent_numbers(values, refusal):
    assert values(column(*[1] * 19, "n.a."))[0] == "1"
    assert refusal(column(*[1] * 20, "", "n.a.")) == (
        "t2.csv, line 23: column 'x' holds numbers, but this cell is 'n.a.'.\n"
        'Pass --missing n.a. if it means "unknown", or --text x to read the column as text.'
    )
    assert "line 2:" in refusal(column("a", "b", "c", "d", *[1] * 77))
    assert values(column("a", "b", "c", "d", *[1] * 76))[0] == "a"


def test_both_remedies_for_a_stray_word_work(values):
    content = column(*[1] * 20, "n.a.")
    assert values(content, missing="n.a.")[-2:] == [1, None]
    assert values(content, text="x")[-2:] == ["1", "n.a."]


def test_a_remedy_is_safe_to_paste(refusal):
    assert "--missing 'no $idea'" in refusal(column(*[1] * 20, "no $idea"))
    message = refusal(column(*[1] * 20, "\x1b[2J" + "a" * 99))
    assert "\x1b" not in message
    assert "a" * 60 not in message


def test_a_few_words_among_many_different_numbers_get_a_note(values):
    with pytest.warns(pt.Note, match="'x' is read as text because of 'unknown'"):
        assert values(column(1, 2, 3, 4, 5, "unknown"))[0] == "1"


def test_missing_numbers_match_in_any_spelling(values, read):
    content = column("-999", "-999.0", "$-999", "5", "inf", "$6")
    assert values(content, missing=[-999, "inf"]) == [None, None, None, 5, None, 6]
    assert values(column("a", "unknown"), missing=["unknown"]) == ["a", None]
    assert read(content, missing=["b", " a2 "]).schema.missing == ("a2", "b")


@pytest.mark.parametrize("cells", [("$5", "€5"), ("5%", "5"), ("5", "5%")])
def test_mixed_units_are_refused(refusal, cells):
    assert "has another unit" in refusal(column(*cells))


@pytest.mark.parametrize("mark", ";\t")
def test_an_open_decimal_mark_is_asked_for(refusal, values, mark):
    content = column(950, "1.234", "2.500", mark=mark)
    assert refusal(content) == (
        "t1.csv, line 3: '1.234' may be 1.234 or 1234, and no other number shows which.\n"
        "Pass --decimal . for 1.234, or --decimal , for 1234."
    )
    assert values(content, decimal=".") == [950, 1.234, 2.5]
    assert values(content, decimal=",") == [950, 1234, 2500]


def test_other_numbers_settle_the_mark(values):
    assert values("x;z;y\n1.234;0,5;a\n") == [1234]
    assert values("x;z;y\n1.234;0.5;a\n") == [1.234]
    assert values("x;z;y\n1.234;0,5;a\n1.5;w;a\n") == [1.234, 1.5]
    assert values(column('"1,234"')) == [1234]
    assert values(column(*[1] * 20, "1,5", mark=";"))[-1] == 1.5


def test_mixed_marks_are_refused(refusal, values):
    message = refusal(column(*["1.5"] * 20, "2,5", mark=";"))
    assert "line 22: column 'x' holds numbers, but '2,5' does not have the file's" in message
    content = 'tags,x,y\n"1,2",1.5,a\n'
    assert "--decimal" in refusal(content)
    assert values(content, decimal=".") == ["1,2"]


def test_rows_with_no_label_are_counted_and_not_read(cells):
    content = "x,y\n" + "1,0\n" * 30 + "2,?\n3,NA\nTotal,\n"
    with pytest.warns(pt.Note, match=r"^left out 3 rows with no label in column 'y'\.$"):
        assert cells(content) == [[1, 0]] * 30


def test_a_file_with_no_labels(refusal):
    assert "no row has a label in column 'y'" in refusal("x,y\n1,\n2,\n")


@pytest.mark.parametrize(
    ("spelled", "labels"),
    [
        ("1.0 0.0", (0, 1)),
        ("+1 -1", (-1, 1)),
        ("1 1.5", (1.0, 1.5)),
        ("1000 5", (5, 1000)),
        ("TRUE FALSE", (False, True)),
        ("+ -", ("+", "-")),
        ("01 1", ("01", "1")),
    ],
)
def test_labels_keep_sensible_types(read, spelled, labels):
    assert repr(read("y\n" + spelled.replace(" ", "\n")).schema.labels) == repr(labels)


@pytest.mark.parametrize("twin", ["oslo", "Oslo.", "OSLO"])
def test_a_level_typed_in_several_ways_is_one(values, read, twin):
    content = column("Bern", "Oslo", twin, "Oslo")
    with pytest.warns(SpellingVariants, match=f"'{twin}' is read as 'Oslo'"):
        assert values(content) == ["Bern", "Oslo", "Oslo", "Oslo"]
    with pytest.warns(SpellingVariants):
        assert read(content).schema.columns[0].spelling.variants == {twin: "Oslo"}
    with pytest.warns(SpellingVariants, match="kept apart"):
        assert values(content, text="x") == ["Bern", "Oslo", twin, "Oslo"]


def test_a_label_typed_in_several_ways_is_its_commonest_spelling(read):
    content = "y\nyes\nYes\nYES.\nyes\nno\nNo\nPaused\n"
    with pytest.warns(pt.Note, match="'YES.' is read as 'yes'.\nPass text='y' to keep"):
        assert read(content).counts == {"yes": 4, "No": 2, "Paused": 1}
    with pytest.warns(pt.Note, match="kept apart"):
        assert len(read(content, text="y").counts) == 6
    with pytest.warns(pt.Note, match="'y' is read as 'Y'"):
        assert read("c\nY\ny\nn\n").counts == {"Y": 2, "n": 1}


@pytest.mark.parametrize("labels", ["AA Aa aa", "a A b B c C"])
def test_the_case_of_short_codes_is_their_meaning(read, labels):
    with pytest.warns(pt.Note, match="kept apart"):
        assert set(read("y\n" + labels.replace(" ", "\n")).counts) == set(labels.split())


def test_a_word_among_over_ten_different_numbers_is_refused_however_common(values, refusal):
    assert "line 13: column 'x' holds numbers" in refusal(column(*range(11), *["n.a."] * 30))
    assert values(column(*range(10), *["n.a."] * 30))[0] == "0"
    assert values(column(*range(11), *"abcd"))[0] == "0"


def test_a_last_column_of_remarks_is_not_taken_for_the_label(read, refusal):
    content = "y,notes\na,\nb,call\na,\n"
    assert "the last column, 'notes', is mostly empty.\nName the label" in refusal(content)
    with pytest.warns(pt.Note, match="left out 2 rows"):
        assert len(read(content, label="notes")) == 1
    with pytest.warns(pt.Note, match="left out 2 rows"):
        assert len(read(content + "b,write\n")) == 2


def test_everything_as_text(cells):
    assert cells("x,z,y\n1.0,true,+1\n", text=True) == [["1.0", "true", "+1"]]


def test_the_entries_for_the_courses(write):
    assert list(read_cells(write("0  1\n\n" + "1 2\n" * 200)))[:2] == [
        (1, ["0", "1"]),
        (3, ["1", "2"]),
    ]
    assert list(read_cells(write("1 2\n" * 200)))[-1] == (200, ["1", "2"])
    table = read_columns(write("a,b\n1,\n2,NaN\n"))
    assert (list(table.columns), table.size) == (["a", "b"], 2)
