import pytest

import puretree as pt

HEADER = "temp,pressure,state\n"
BODY = "".join(f"{n}.5,{1000 + n},{'ok' if n < 5 else 'fail'}\n" for n in range(10))


@pytest.mark.parametrize(
    "units", ["degC,hPa,-", "[°C],[hPa],", "m/s,%,(text)", "ticks,counts,", "K,,", "-,----,"]
)
@pytest.mark.parametrize("options", [{}, {"label": "state"}, {"header_line": 1}])
def test_a_row_of_units_is_left_out(read, units, options):
    clean, content = read(HEADER + BODY), f"{HEADER}{units}\n{BODY}"
    for given in {}, {"schema": clean.schema}:
        with pytest.warns(pt.Note, match="left out line 2, which holds units"):
            assert read(content, **options, **given) == clean


def test_an_option_reads_the_first_of_two_rows_of_words(read, refusal):
    content = f"{HEADER}outside,inside,verdict\n{BODY}"
    assert "--header-line 1 if this is data or units" in refusal(content)
    with pytest.warns(pt.Note, match="left out line 2"):
        assert read(content, header_line=1) == read(HEADER + BODY)


def test_a_first_row_of_missing_cells_is_no_row_of_units(read, rows):
    schema = read(HEADER + BODY).schema
    assert rows(f"{HEADER}m,NA,\n{BODY}", schema, missing="m")[0] == [None, None]


def test_names_in_two_rows_as_a_sheet_saves_them(read):
    assert read(f"Measured,,state\ntemp,pressure,\n{BODY}") == read(HEADER + BODY)


@pytest.mark.parametrize(("edge", "rule"), [("|", "|---:|:--:|:--|"), ("", "----+----+----")])
def test_the_line_below_the_names_in_markdown_and_psql(read, edge, rule):
    header, *lines = (f"{edge} {n.replace(',', ' | ')} {edge}" for n in (HEADER + BODY).split())
    with pytest.warns(pt.Note, match="left out line 2"):
        assert list(read("\n".join([header, rule, *lines]))) == list(read(HEADER + BODY))
