from datetime import date, datetime, time, timedelta

import pytest

import puretree as pt

DAYS = [date(2023, 12, 20) + timedelta(9 * n) for n in range(40)]


def column(*cells):
    return "x,y\n" + "".join(f'"{cell}",a\n' for cell in cells)


@pytest.mark.parametrize(
    "form",
    "%Y-%m-%d|%Y/%m/%d|%d/%m/%Y|%m/%d/%Y|%d.%m.%Y|%d-%m-%Y|%m/%d/%y|%d.%m.%y|%d %b %Y|%d-%b-%y"  # noqa: SIM905
    "|%d%b%Y|%B %d, %Y|%A, %d %B %Y|%a %b %d %Y|%Y年%m月%d日|%Y-%m-%d 00:00:00"
    "|%d/%m/%Y 00:00".split("|"),
)
def test_each_spelling_is_the_same_date(values, read, rows, form):
    content = column(*(day.strftime(form) for day in DAYS), "", "NA")
    assert values(content) == [*DAYS, None, None]
    assert rows(content, read(column(*DAYS)).schema) == [[day] for day in [*DAYS, None, None]]
    [trained] = read(content).schema.columns
    assert (trained.kind, trained.spelling.missing) == ("date", ("", "NA"))
    pattern = trained.spelling.date_format
    parse = datetime.fromisoformat if pattern is None else lambda c: datetime.strptime(c, pattern)
    assert parse(DAYS[0].strftime(form)).date() == DAYS[0]


@pytest.mark.parametrize(
    ("cell", "meaning"),
    [
        ("1st of Sept 2024", date(2024, 9, 1)),
        ("1/31/2024", date(2024, 1, 31)),
        ("2024-03", date(2024, 3, 1)),
        ("2024/03", date(2024, 3, 1)),
        ("3/2024", date(2024, 3, 1)),
        ("2024/03/01 3:05:00 PM GMT+1", datetime(2024, 3, 1, 14, 5)),
        ("MARCH 2024", date(2024, 3, 1)),
        ("9:05", time(9, 5)),
        ("12:05 am", time(0, 5)),
        ("9:05:07.25 PM", time(21, 5, 7, 250000)),
        ("00:30+01:00", time(23, 30)),
        ("2024-03-01T09:05:07.123456789", datetime(2024, 3, 1, 9, 5, 7, 123456)),
        ("2024-03-01T00:30:00+01:00", datetime(2024, 2, 29, 23, 30)),
        ("2024-03-01 09:05Z", datetime(2024, 3, 1, 9, 5)),
        ("Fri, 01 Mar 2024 09:05:00 GMT", datetime(2024, 3, 1, 9, 5)),
        ("March 1, 2024 at 9:05 PM -0500", datetime(2024, 3, 2, 2, 5)),
        ("31.01.2024, 09:05", datetime(2024, 1, 31, 9, 5)),
    ],
)
def test_what_a_cell_means(values, cell, meaning):
    assert values(column(*[cell] * 9)) == [meaning] * 9


@pytest.mark.parametrize(
    "cell",
    ["1.2.10", "10-20", "Jan-24", "May", "2023-02-30", "25:61", "1:2", "1.2.3.4", "3 of 2024"],
)
def test_what_is_no_date(values, cell):
    assert values(column(cell, cell)) == [cell] * 2


def test_one_column_may_mix_spellings(values):
    found = values(column("2024-01-31", "1 Feb 2024", "2024-02-02 09:30"))
    assert found == [datetime(2024, 1, 31), datetime(2024, 2, 1), datetime(2024, 2, 2, 9, 30)]


def test_an_open_order_is_asked_for(values, refusal):
    content = column("01/01/2024", "03/04/2024")
    assert refusal(content) == (
        "t1.csv, line 3: in column 'x', '03/04/2024' may be 2024-04-03 or 2024-03-04, and no other "
        "date shows which.\n"
        "Pass --date-format %d/%m/%Y for 2024-04-03, or --date-format %m/%d/%Y for 2024-03-04."
    )
    assert values(content, date_format="%d/%m/%Y")[1] == date(2024, 4, 3)
    assert values(content, date_format="%m/%d/%Y")[1] == date(2024, 3, 4)
    assert values(content, text="x")[1] == "03/04/2024"


def test_a_year_of_two_digits_may_come_first(values, refusal):
    content = column("24-01-30", "24-02-13")
    assert "--date-format %y-%m-%d for 2024-01-30" in refusal(content)
    assert values(content, date_format="%y-%m-%d")[0] == date(2024, 1, 30)
    assert "do not show their century" in refusal(column("31/12/68", "31/12/69"))


def test_another_column_settles_the_order(cells):
    assert cells("a,b,y\n03/04/2024,31/01/2024,u\n")[0][0] == date(2024, 4, 3)


@pytest.mark.parametrize(
    ("pattern", "cell", "meaning"),
    [
        ("%Y%m%d", "20240131", date(2024, 1, 31)),
        ("%Y-%d-%m", "2024-03-04", date(2024, 4, 3)),
        ("%Hh%M", "09h05", time(9, 5)),
    ],
)
def test_a_format_reads_what_has_no_usual_shape(
    read, cells, rows, small_blocks, pattern, cell, meaning
):
    content = "x,n,y\n" + f"{cell},202411,a\n" * 9
    assert cells(content, date_format=pattern) == [[meaning, 202411, "a"]] * 9
    assert rows(content, read(content, date_format=pattern).schema) == [[meaning, 202411]] * 9


def test_slips_among_dates_have_their_lines(values, refusal):
    assert "line 42: column 'x' holds dates, but this cell is 'soon'" in refusal(
        column(*DAYS, "soon")
    )
    assert "this cell is '09:30'" in refusal(column(*DAYS, "09:30"))
    assert values(column(*DAYS, "9999-12-31"), missing="9999-12-31")[-1] is None
    assert values(column(*DAYS[:3], "soon"))[0] == "2023-12-20"
    mixed = column("13/01/2024", "14/01/2024", "01/15/2024")
    assert "line 4: column 'x' holds dates, but '01/15/2024' has its day and" in refusal(mixed)


def test_dates_are_text_as_labels(read):
    assert read("x,y\n1,2024-01-31\n").schema.labels == ("2024-01-31",)


def test_a_later_file_has_the_order_of_training_unless_it_shows_its_own(read, rows, small_blocks):
    day_first, iso = read(column("31/01/2024")).schema, read(column("2024-01-31")).schema
    assert rows(column("03.04.2024"), day_first) == [[date(2024, 4, 3)]]
    assert rows(column("03/04/2024", "03/31/2024"), day_first)[0] == [date(2024, 3, 4)]
    assert rows(column("03/04/2024"), iso, date_format="%m/%d/%Y") == [[date(2024, 3, 4)]]
    with pytest.raises(pt.DataError, match="line 2: in column 'x', '03/04/2024' may be"):
        rows(column("03/04/2024"), iso)
    with pytest.raises(pt.DataError, match="line 22: column 'x' holds dates"):
        rows(column(*["03/04/2024"] * 20, "03/31/2024"), day_first)


def test_a_later_column_keeps_its_kind(read, rows):
    stamps, days, times = (read(column(c)).schema for c in ("2024-01-31 09:00", DAYS[0], "09:00"))
    assert rows(column("2024-01-31"), stamps) == [[datetime(2024, 1, 31)]]
    assert rows(column("1969-12-31 23:00"), days) == [[date(1969, 12, 31)]]
    assert rows(column("9:00 pm"), times) == [[time(21)]]
    with pytest.raises(pt.DataError, match="holds times of day, but this cell is '2024-01-31'"):
        rows(column("2024-01-31"), times)


def test_a_serial_number_is_not_guessed_to_be_a_date(read, rows):
    with pytest.raises(pt.DataError, match=r"'45326' is a number.\nIf it comes from a spreadsheet"):
        rows(column(45326), read(column(DAYS[0])).schema)


def test_a_tree_asks_for_a_threshold(read):
    rows = read("joined,y\n" + "".join(f"{day},{day.year}\n" for day in DAYS))
    assert DAYS[1] <= pt.grow(rows).question.threshold < DAYS[2]


@pytest.mark.parametrize("shape", ["2020-01-{:02} 10", "2020-01-{:02}T10+01:00", "0000-01-{:02}"])
def test_what_is_no_date_in_a_short_file_is_none_in_a_long_one(values, shape):
    cells = [shape.format(day) for day in range(1, 29)]
    assert values("when,y\n" + "".join(f"{cell},a\n" for cell in cells)) == cells
