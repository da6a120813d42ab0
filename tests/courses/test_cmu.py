import pytest
from hypothesis import given

import puretree as pt
from puretree import strategies
from puretree.courses import cmu


def table(labels, **columns):
    return pt.dataset({name: list(cells) for name, cells in columns.items()}, list(labels))


def printed(rows, depth=None):
    return cmu.render(cmu.train(rows, depth), rows).splitlines()


@pytest.fixture
def file(tmp_path):
    def write(text, name="train.csv"):
        (tmp_path / name).write_text(text.replace(" ", "\n"))
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    ("values", "labels", "expected"),
    [
        ("nnny", "abba", ["| x = y: [1 a/0 b]", "| x = n: [1 a/2 b]"]),
        ("nnny", "aabb", ["| x = n: [2 a/1 b]", "| x = y: [0 a/1 b]"]),
        ("0001", "abba", ["| x = 0: [1 a/2 b]", "| x = 1: [1 a/0 b]"]),
        ("1110", "aabb", ["| x = 0: [0 a/1 b]", "| x = 1: [2 a/1 b]"]),
        ("1112", "abba", ["| x = 2: [1 a/0 b]", "| x = 1: [1 a/2 b]"]),
        ("yynnnn", "abaacc", ["| x = n: [2 a/0 b/2 c]", "| x = y: [1 a/1 b/0 c]"]),
    ],
)
def test_the_higher_share_of_the_first_label_leads_but_0_precedes_1(values, labels, expected):
    assert printed(table(labels, x=values))[1:] == expected


def test_a_split_of_no_gain_is_not_made():
    assert printed(table("abba", p="nnyy", q="nyny")) == ["[2 a/2 b]"]


def test_ties_go_to_the_first_attribute_and_the_last_label():
    rows = table("ab", q="ny", p="ny")
    assert printed(rows)[1] == "| q = n: [1 a/0 b]"
    assert cmu.labels(cmu.train(rows, 0), rows) == "b\nb\n"


def test_a_branch_is_named_by_the_values_of_its_rows():
    rows = table("aabbb", x=["p", None, "q", "r", "r"])
    assert printed(rows)[1:] == ["| x = ? or p: [2 a/0 b]", "| x = q or r: [0 a/3 b]"]


def test_the_worked_example(penguins):
    assert printed(cmu.read(penguins.with_name("warm-up.csv"))) == [
        "[4 0/4 1]",
        "| C = 0: [1 0/4 1]",
        "| | A = 0: [1 0/1 1]",
        "| | | B = 1: [1 0/0 1]",
        "| | | B = 2: [0 0/1 1]",
        "| | A = 1: [0 0/3 1]",
        "| C = 1: [3 0/0 1]",
    ]


def test_control_characters_are_not_printed():
    assert printed(table(["\x1b[2J"], x="n")) == ["[1 \\x1b[2J]"]


def test_a_tree_of_other_rows_is_refused():
    with pytest.raises(pt.DataError, match="not grown on these examples"):
        cmu.render(cmu.train(table("ab", x="ny")), table("ab", x="nn"))


@given(strategies.datasets())
def test_the_print_out_has_a_line_a_node_and_the_error_counts_mistakes(rows):
    tree = cmu.train(rows)
    assert len(cmu.render(tree, rows).splitlines()) == pt.size(tree)
    wrong = sum(pt.predict(tree, row) != row.label for row in rows)
    assert cmu.error(tree, rows) == wrong / len(rows)


def test_every_cell_is_text(file):
    rows = cmu.read(file("x,y 0,1.0 1,1 1,1"))
    assert rows == table(["1.0", "1", "1"], x="011")


def test_two_values_may_differ_only_in_case_but_three_may_not(file):
    assert cmu.read(file("x,y A,p a,q")) == table("pq", x="Aa")
    assert len(cmu.read(file("x,y A,p a,q b,p c,q"))) == 4
    with pytest.raises(pt.DataError, match=r"column 'x' holds 'Y', 'n', 'y': two values"):
        cmu.read(file("x,party y,p Y,q n,p"))
    with pytest.raises(pt.DataError, match="column 'party' holds 'P', 'p', 'q'"):
        cmu.read(file("x,party y,p y,q n,P"))


def test_a_test_file_may_not_bring_a_third_value(file):
    schema = cmu.read(file("x,z,party y,n,p n,n,q")).schema
    assert len(cmu.read(file("x,z,party Y,y,p", "test.csv"), schema)) == 1
    with pytest.raises(pt.DataError, match=r"test.csv: column 'x' holds 'yes'.* 'n' and 'y'"):
        cmu.read(file("x,z,party yes,n,p", "test.csv"), schema)
    with pytest.raises(pt.DataError, match=r"column 'party' holds 'r'.* 'p' and 'q'"):
        cmu.read(file("x,z,party y,n,p y,n,r", "test.csv"), schema)
    assert cmu.read(file("x,z,party y,n,p y,n,p.", "test.csv"), schema).counts == {"p": 2}


def test_a_label_of_two_lines_is_refused_since_the_label_file_would_be_long(file):
    with pytest.raises(pt.DataError, match="must fit on one line"):
        cmu.read(file('x,party y,"p p" n,q'))


def test_a_row_with_no_label_is_refused_since_the_label_file_would_be_short(file):
    schema = cmu.read(file("x,party y,p n,q")).schema
    for by in None, schema:
        with pytest.raises(pt.DataError, match=r"1 row with no label in column 'party'\.\nThe a"):
            cmu.read(file("x,party y,p n, n,q"), by)
