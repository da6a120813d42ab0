from datetime import date

import pytest

import puretree as pt

HEADER = """% A comment
@RELATION 'loans'
@attribute 'home town' string
@attribute floor { 1, '2' }
@Attribute size REAL  % in square metres
@attribute day date "dd-MM-yyyy"
@attribute paid{no,yes}

@data
"""


def test_the_declared_kinds(cells):
    body = "'O\\'Hare, IL', 2, 05, 01-02-2024, no\n% more\n\"b\"\t1\t?\t?\tyes % late\nc,1,7,?,no\n"
    assert cells(HEADER + body) == [
        ["O'Hare, IL", "2", 5, date(2024, 2, 1), "no"],
        ["b", "1", None, None, "yes"],
        ["c", "1", 7, None, "no"],
    ]


def test_sparse_rows(cells):
    rows = cells(HEADER + "{0 'a, b', 3 ?, 4 yes}\n{0 c, 2 1.5, 3 01-02-2024}\n", ignore="day")
    assert rows == [["a, b", "1", 0, "yes"], ["c", "1", 1.5, "no"]]


def test_a_later_file_may_be_arff_or_csv(read):
    rows = read(HEADER + "a,1,7,01-02-2024,no\n")
    assert read(HEADER + "a,1,7,01-02-2024,no\n", schema=rows.schema) == rows
    assert read("home town,floor,size,day,paid\na,1,7,2024-02-01,no\n", schema=rows.schema) == rows


def test_a_numeric_class_of_many_values_is_a_regression(read):
    content = "@relation r\n@attribute y numeric\n@data\n" + "".join(f"{n}.5\n" for n in range(20))
    assert read(content).schema.task == "regression"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (HEADER + "a,1,big,?,no\n", "line 10: column 'size' holds numbers"),
        (HEADER + "a,1,no\n", "line 10: this row has 3 cells"),
        (HEADER + "{5 a}\n", "line 10: there is no attribute '5'"),
        (HEADER.replace("@data", "a,1"), "line 9: expected @attribute or @data"),
        (HEADER.replace("REAL", "relational"), "'size' is 'relational'"),
        ("@relation r\n@data\n1,a\n", "there are no columns"),
    ],
)
def test_refusals(read, content, message):
    with pytest.raises(pt.DataError, match=message):
        read(content)
