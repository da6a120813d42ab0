"""Damaged tables give a result or the library's own error, however they are cut into blocks."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import puretree as pt

pytestmark = pytest.mark.filterwarnings("ignore::puretree.Note")
reusing_files = settings(
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow]
)

TABLE = "x,c,b,y\n" + "1.5,red,true,0\n2,blue,false,1\n30,red,true,1\n" * 8
WORDS = [
    "NA",
    "inf",
    "1e999",
    "9" * 30,
    "007",
    "1,234",
    "1.234",
    '"1,5"',
    "true",
    "",
    "5 kg",
    "1/2/2024",
    "9:30",
]
LINES = ["x,c,b,y\n", ",,,\n", "sep=;\n", "Total,1,2,3\n", "Source: a log\n"]
PIECES = st.sampled_from([*',;\t| "\n\r.-?%$#0e\0\x1a\xa0\ufeffé', *WORDS, *LINES])
OPTIONS = st.fixed_dictionaries(
    {},
    optional={
        "header": st.booleans(),
        "label": st.sampled_from(["y", "x", 0]),
        "missing": st.sampled_from(["2", "red", "inf"]),
        "header_line": st.integers(1, 3),
        "decimal": st.sampled_from(".,"),
    },
)


@st.composite
def damaged(draw):
    text = TABLE[: draw(st.sampled_from([0, 8, 23, 52, len(TABLE)]))]
    text = text.replace(",", draw(st.sampled_from(",,;\t ")))
    for at, cut, piece in draw(st.lists(st.tuples(st.integers(0, 400), st.integers(0, 4), PIECES))):
        at %= len(text) + 1
        text = text[:at] + piece + text[at + cut :]
    content = text.encode(draw(st.sampled_from(["utf-8", "utf-16", "cp1252"])), "replace")
    return content + draw(st.just(b"") | st.binary(max_size=2))


def outcome(call):
    try:
        return call()
    except pt.PureTreeError as error:
        assert str(error).replace("\n", "").isprintable()  # noqa: PT017
        return None


@reusing_files
@given(damaged(), OPTIONS, st.booleans())
def test_a_damaged_table(write, content, options, header):
    path = write(content)
    if rows := outcome(lambda: pt.read_table(path, **options)):
        assert len(pt.predict_all(pt.grow(rows), rows)) == len(rows) <= len(content)
    schema = pt.read_table(write(TABLE[8 * (not header) :]), header=header).schema
    outcome(lambda: pt.read_table(path, schema=schema, **options))
    outcome(lambda: [list(batch) for batch in pt.read_rows(path, schema, **options)])


@reusing_files
@given(damaged())
def test_pyarrow_reads_what_the_csv_module_does(write, small_blocks, content):
    path = write(content)
    quick = outcome(lambda: pt.read_table(path))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("puretree.reading.sources.delimited.Delimited._block", lambda *_: None)
        assert outcome(lambda: pt.read_table(path)) == quick
