import numpy as np
import pytest

import puretree as pt
from puretree.fitting.features import screen


def screened(columns, group=None, use=()):
    size = len(next(iter(columns.values())))
    return screen(pt.dataset(columns, [0] * size), group, use)


NOISE = {"noise": [0.5, 1.5] * 20}


@pytest.mark.parametrize(
    ("name", "left_out"),
    [
        *((name, True) for name in ["id", "ID", "PassengerId", "loan_id", "Row No.", "#", ""]),
        *((name, True) for name in ["Unnamed: 0", "id_client", "Sample Number", "uuid"]),
        *((name, False) for name in ["x", "paid", "humid", "number of rooms", "casino", 0]),
    ],
)
def test_whole_numbers_are_identifiers_by_their_name(name, left_out):
    assert screened({**NOISE, name: range(40)}).left_out == (
        {name: "identifier"} if left_out else {}
    )


@pytest.mark.parametrize(
    ("cells", "left_out"),
    [
        (range(1, 61), True),
        (range(1060, 1000, -1), True),
        ([n for n in range(200, 275) if n % 5], True),
        ([*range(59), 7], True),
        (range(0, 180, 3), False),
        ([n + 0.5 for n in range(60)], False),
        ([n // 2 for n in range(60)], False),
        ([*range(30), *[None] * 30], False),
    ],
)
def test_a_first_column_that_counts_the_rows_is_left_out(cells, left_out):
    found = screened({"a": cells, "b": [0.5] * 60})
    assert found.left_out == ({"a": "row number"} if left_out else {})
    assert not screened({"a": cells}).left_out


@pytest.mark.parametrize(
    ("name", "kept"),
    [
        ("Year", True),
        ("fiscal_year", True),
        ("age (days)", True),
        ("page", False),
        ("agent", False),
    ],
)
def test_a_first_column_of_years_is_no_row_number(name, kept):
    found = screened({name: range(1960, 2020), "b": [0.5] * 60})
    assert found.left_out == ({} if kept else {name: "row number"})


def test_a_few_measurements_are_no_row_number():
    assert not screened({"a": range(9), "b": [0] * 9}).left_out
    assert not screened({"age": [21, 25, 22, 30, 27, 24, 33, 29, 35, 26], "b": [0] * 10}).left_out


def test_text_is_an_identifier_if_nearly_all_of_it_differs():
    texts = [f"t{n}" for n in range(200)]
    columns = {
        "one repeat": [*texts[:199], "t0"],
        "half repeat": texts[:100] * 2,
        "rare": texts[:99] + [None] * 101,
        "gappy": texts[:100] + [None] * 100,
        "key": [n + 0.5 for n in range(200)],
    }
    assert list(screened(columns).left_out) == ["one repeat", "gappy"]
    assert not screened({"name": texts[:9]}).left_out
    assert screened({"name": texts[:10]}).left_out
    assert screened({"name": texts[:5], "x": [0] * 5}).left_out
    assert not screened({"name": texts[:4], "x": [0] * 4}).left_out
    assert screened({"id": texts[:3]}).left_out


def test_a_repeating_id_is_the_case():
    patients = np.arange(80) // 8
    assert screened({"patient_id": patients}) == ({"patient_id": "group"}, "patient_id")
    assert screened({"patient": patients}) == ({}, None)
    assert screened({"patient": patients}, "patient") == ({"patient": "group"}, "patient")
    assert screened({"patient_id": patients}, use=["patient_id"]) == ({}, None)
    assert screened({"patient": patients}, "patient", ["patient"]) == ({}, "patient")
    assert screened({"type_id": patients % 3}) == ({}, None)


def test_of_several_ids_the_case_is_one_that_holds_the_finest():
    row = np.arange(400)
    nested = screened({"visit_id": row // 2, "patient_id": row // 8, "row_id": row})
    assert nested.group == "patient_id"
    assert list(nested.left_out.values()) == ["identifier", "group", "identifier"]
    assert screened({"product_id": row % 11, "customer_id": row // 8}).group == "customer_id"
