"""Units, codes, slips, ordered levels and identifiers, and what the schema records of each."""

import pickle

import pytest

import puretree as pt

SIZES = ["XS", "S", "M", "L", "XL"]


def column(*cells, name="x"):
    return f"{name};y\n" + "".join(f"{cell};a\n" for cell in cells)


@pytest.mark.parametrize(
    "form", ["{} kg", "{}kg", "{} km/h", "{}°C", "{} m²", "{} m2", "{} sq ft", "CHF {}", "R${}"]
)
def test_numbers_that_share_a_unit(values, read, form):
    content = column(*map(form.format, ["50", "51,5", "-3"]), "NA")
    assert values(content) == [50, 51.5, -3, None]
    assert read(content).schema.columns[0].spelling.unit == form.format("").strip()


@pytest.mark.parametrize("words", [["1st", "2nd"], ["2WD", "4WD"], ["1 day", "2 weeks", "3"]])
def test_what_is_no_unit(values, words):
    assert values(column(*words)) == words


def test_a_column_in_the_accounting_format(values):
    assert values(column(" $ -   ", " $ 1,200.50 ", " $ (300.00)")) == [0, 1200.5, -300]


def test_a_sheets_errors_are_missing_among_text_too(values, read, rows):
    content = column("red", "#N/A", "NA", "#REF!")
    assert values(content) == ["red", None, "NA", None]
    assert rows(column("#N/A"), read(column("red")).schema) == [[None]]
    version_1 = pt.Schema("y", [pt.Column("x", "text", ["#N/A", "red"])])
    assert rows(column("#N/A"), version_1) == [["#N/A"]]


def test_two_units_among_many_numbers_are_refused(refusal):
    kilos = [f"{n} kg" for n in range(30)]
    assert "line 32: column 'x' holds numbers, but '9 lb' has another" in refusal(
        column(*kilos, "9 lb")
    )
    assert "this cell is 'n.a.'" in refusal(column(*kilos, "n.a."))


def test_labels_keep_their_unit_unless_they_are_measured(read):
    assert read("x,y\n1,2 doors\n2,4 doors\n").schema.labels == ("2 doors", "4 doors")
    assert read("x,y\n1,2 kg\n2,4 kg\n", task="regression")[1].label == 4


@pytest.mark.parametrize(
    ("trained", "later", "meaning"),
    [("7%", "8 %", 0.08), ("7%", "0", 0), ("$7", "8", 8), ("7 kg", "8", 8), ("0.5", "8%", 0.08)],
)
def test_a_later_file_may_spell_the_unit_or_leave_it_out(read, rows, trained, later, meaning):
    assert rows(column(later), read(column(trained)).schema) == [[meaning]]


@pytest.mark.parametrize(
    ("trained", "later"),
    [("7%", "7"), ("7%", "0.5"), ("$7", "€7"), ("7 kg", "7 lb"), ("7", "7 kg")],
)
def test_a_model_remembers_the_unit(read, rows, trained, later):
    with pytest.raises(pt.DataError, match="line 2: column 'x' holds numbers, but they had"):
        rows(column(later), read(column(trained)).schema)


def test_padded_digits_are_numbers_unless_they_are_few_or_named_as_codes(values):
    padded = [f"{n:05}" for n in range(0, 800, 20)]
    assert values(column(*padded)) == list(range(0, 800, 20))
    assert values(column(*[1, 2, 3, 4] * 50, "05"))[-1] == 5
    assert values(column(*padded[:10])) == padded[:10]
    for name in "zip", "ZipCode", "customer_id", "Part No.":
        assert values(column(*padded, "none yet", name=name))[:-1] == padded
    assert values(column(*padded, name="number_paid"))[1] == 20


@pytest.mark.parametrize(
    "words", [["<0.5", "<0.2", ">20", "< 0.1", "<0.3"], ["unknown", "n.a.", "refused", "-"]]
)
def test_several_words_among_many_numbers_are_listed(values, refusal, words):
    content = column(*words, *range(36))
    message = refusal(content)
    assert message.startswith("t1.csv, line 2: column 'x' holds numbers")
    assert all(repr(word) in message for word in words)
    assert message.count("--missing") == len(words)
    assert values(content, missing=words)[-1] == 35


@pytest.mark.parametrize(
    ("cells", "options", "spelling"),
    [
        (["1", "2.5", "inf"], {}, {}),
        ([*range(20), "05"], {}, {"plain": False}),
        (["1", "", "NA", "-999.0"], {"missing": "-999"}, {"missing": ["", "-999.0", "NA"]}),
        ([" 1", "2\t"], {}, {"padding": "\t "}),
        (["1.250,5", "2"], {}, {"plain": False, "grouping": "."}),
        (["0,5"], {}, {"plain": False}),
        (["($5)"], {}, {"plain": False, "unit": "$"}),
        (["a ", "?", "NA"], {}, {"padding": " ", "missing": ["?"]}),
        ([' "a"'], {}, {"padding": ' "'}),
        (["true", "NA"], {}, {"missing": ["NA"]}),
        (["a b", "a\xa0b"], {}, {"variants": {"a\xa0b": "a b"}}),
        (["2024-01-31T09:00+01:00"], {}, {"zoned": True}),
        (["31.01.2024 9:00 PM"], {}, {"date_format": "%d.%m.%Y %I:%M %p"}),
        (["s", "M"], {"order": {"x": SIZES}}, {"variants": {"s": "S"}}),
    ],
)
@pytest.mark.parametrize("long", [False, True])
def test_the_schema_records_the_spelling(read, request, long, cells, options, spelling):
    if long:
        request.getfixturevalue("small_blocks")
    [found] = read(column(*cells * 3), **options).schema.columns
    assert found.spelling == pt.Spelling(**spelling)


def test_ordered_levels_are_cut_between_neighbours(read, rows):
    trained = read("size,y\nS,fits\nM,fits\nL,loose\n", order={"SIZE": SIZES})
    assert pt.predict(pt.grow(trained), {"size": "XL"}) == "loose"
    assert rows("size,n\nxl,1\n,1\nNA,1\n", trained.schema) == [["XL"], [None], [None]]
    with pytest.raises(pt.DataError, match="line 2: column 'size' has the order 'XS', 'S', 'M'"):
        rows("size\nXXL\n", trained.schema)


def test_ordered_levels_may_be_numbers(values, refusal):
    assert values(column("3", "1.0", "02"), order={"x": [3, 2, 1]}) == [3, 1, 2]
    assert values(column("3", "1.0"), order={"x": ["3", "1"]}) == ["3", "1"]
    assert "line 3: column 'x' has the order 3, 1, but" in refusal(
        column(3, 2), order={"x": [3, 1]}
    )


def test_identifiers_act_as_any_text(read, monkeypatch, small_blocks):
    ids = [f"k{n * 7 % 30}é" for n in range(30)]
    plain = read(column(*ids, "", "?"))
    monkeypatch.setattr("puretree.reading.cells.text_column._MOST", 9)
    packed = read(column(*ids, "", "?"))
    levels, expected = packed.schema.columns[0].levels, tuple(sorted(ids))
    assert not isinstance(levels, tuple)
    assert (packed, packed.schema, hash(packed.schema)) == (plain, plain.schema, hash(plain.schema))
    assert (levels[-1], levels[1:3], repr(levels)) == (expected[-1], expected[1:3], repr(expected))
    assert levels != list(expected)
    assert pickle.loads(pickle.dumps(packed)) == plain
    assert pt.grow(packed) == pt.grow(plain)


def test_identifiers_may_repeat_or_be_missing_further_down(cells, small_blocks, monkeypatch):
    monkeypatch.setattr("puretree.reading.cells.raw_column._MANY", 1)
    ids = [*(f"u{n}x" for n in range(9)), "u3x", "u3x", " u1x", "", "u0x"]
    assert [row[0] for row in cells(column(*ids))] == [cell.strip() or None for cell in ids]


@pytest.mark.parametrize("units", ["kg Kg KG", "ml mL ml", "kWh KWH kwh", "Miles miles MILES"])
def test_a_unit_may_change_its_letter_case(read, rows, units):
    units = units.split()
    trained = read("x,y\n" + "".join(f"{n} {units[n % 3]},a\n" for n in range(1, 31)))
    assert [row.features["x"] for row in trained] == list(range(1, 31))
    assert rows(f"x\n5 {units[1]}\n6 {units[2]}\n", trained.schema) == [[5], [6]]


@pytest.mark.parametrize(("usual", "other"), [("mW", "MW"), ("MB", "Mb"), ("mg/l", "Mg/l")])
def test_letter_case_may_make_another_unit(read, refusal, usual, other):
    table = "x,y\n" + "".join(f"{n} {usual},a\n" for n in range(1, 31))
    assert f"'5 {other}' has another unit" in refusal(f"{table}5 {other},a\n")
    assert "has another" in refusal(f"x,y\n5 {other},a\n", schema=read(table).schema)


@pytest.mark.parametrize("options", [{}, {"text": True}, {"missing": "9"}, {"ignore": "b"}])
@pytest.mark.parametrize("odd", ["1,2,3", "x,2,3", "12,,3", ":,2,3", "10,2,3"])
@pytest.mark.filterwarnings("ignore::puretree.Note")
def test_a_long_table_of_single_digits_reads_as_a_short_one(read, request, odd, options):
    rows = [f"{n % 3},{n % 10},{n % 2}" for n in range(12)]
    content = "\n".join(["a,b,y", *rows, odd, *rows[:6]])
    short = read(content, **options)
    request.getfixturevalue("small_blocks")
    long = read(content, **options)
    assert (long, long.schema) == (short, short.schema)
    assert read(content, schema=short.schema) == short
