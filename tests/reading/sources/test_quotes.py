import pytest

DOUBLE = "grade,kind,y\n" + '"1","dark, red","no"\n"3","O""Hare","yes"\n' * 9


def test_single_quotes_are_as_double_ones(read, cells, small_blocks):
    assert cells(DOUBLE.replace('"', "'"))[:2] == [[1, "dark, red", "no"], [3, "O'Hare", "yes"]]
    assert "'" in read(DOUBLE.replace('"', "'")).schema.columns[1].spelling.padding


@pytest.mark.parametrize("levels", [["'90s", "'80s"], ["'a'", "'t Zand"], ["say 'hi'", "b"]])
def test_an_apostrophe_is_no_quote(values, levels):
    assert values("x,y\n" + "".join(f"{level},a\n" for level in levels)) == levels


@pytest.mark.parametrize("between", ["", "u,1,a\n", "u,1,a\n" * 200])
def test_two_stray_quotes_do_not_swallow_rows(refusal, small_blocks, between):
    message = refusal("item,x,y\n" + "v,0,a\n" * 9 + f'"big,1,a\n{between}12",3,b\nv,4,b\n')
    assert message.startswith("t1.csv, line 11: a quote opens a cell here, and the")


@pytest.mark.parametrize(
    "address", ["12 High St,\nLeeds", "Lee, Ann\nHigh St, 12\nLeeds", "a\n\nb"]
)
def test_an_address_is_one_cell(values, address):
    assert values(f'x,y\nnone,b\nnone,b\n"{address}",a\n')[-1] == address
