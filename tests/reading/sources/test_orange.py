import puretree as pt

TAB = """name\tplay\tfloor\twind\tn\tx
string\tyes no\td\tc\tc\tc
meta\tclass\t\t\tweight\tignore
a\tyes\t1\t05\t2\t0
b\tno\t2\t?\t3\t0
"""


def test_the_declared_kinds_and_roles(read):
    rows = read(TAB)
    assert list(rows) == [
        pt.Example({"floor": "1", "wind": 5}, "yes", 2),
        pt.Example({"floor": "2", "wind": None}, "no", 3),
    ]
    assert read(TAB, schema=rows.schema) == rows


def test_an_option_overrules_a_declaration(read):
    schema = read(TAB, label="name", ignore="n", text="wind").schema
    assert (schema.features, schema.weight) == (("play", "floor", "wind"), None)
    assert schema.columns[-1].levels == ("05",)


def test_the_line_of_roles_may_be_empty(cells):
    assert cells("x\ty\nd\td\n\t\n1\ta\n") == [["1", "a"]]


def test_letters_that_are_data(cells):
    assert cells("x\ty\nd\tc\nc\tm\n") == [["d", "c"], ["c", "m"]]
