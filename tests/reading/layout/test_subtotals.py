import random

import pytest

import puretree as pt

GROUPS = {"North": [(2, 1250.5), (5, 300)], "East": [(4, 80)], "South": [(1, 9), (7, 20), (3, 15)]}


def report(subtotal="", first="{shop}", foot=""):
    text = "shop,units,sales\n"
    for year, (shop, rows) in enumerate(GROUPS.items(), 2021):
        names = {"shop": shop, "year": year}
        text += "".join(f"{first.format(**names)},{units},{sales}\n" for units, sales in rows)
        units, sales = map(sum, zip(*rows, strict=True))
        text += subtotal.format(units=units, sales=sales, **names)
    return text + foot


@pytest.mark.filterwarnings("ignore:left out the totals")
@pytest.mark.parametrize("blocks", ["one", "many"])
@pytest.mark.parametrize("first", ["{shop}", "{year}", "{year}-01-31"])
@pytest.mark.parametrize("foot", ["", "Grand Total,22,1674.5\n"])
@pytest.mark.parametrize(
    "subtotal",
    [
        "Subtotal,{units},{sales}\n",
        "Total,{units},{sales}\n\n",
        "{shop} Total,,{sales}\n",
        'TOTAL {year},{units},"${sales:,.2f}"\n',
        "{shop},Sub-total:,{sales}\n",
        "{shop} Ergebnis,{units},{sales}\nAll of {shop} total,{units},{sales}\n",
    ],
)
def test_subtotals_are_left_out(read, request, subtotal, foot, first, blocks):
    clean = read(report(first=first))
    if blocks == "many":
        request.getfixturevalue("small_blocks")
    for options in {}, {"schema": clean.schema}:
        with pytest.warns(pt.Note, match="^left out the subtotals on lines 4, "):
            assert list(read(report(subtotal, first, foot), **options)) == list(clean)


def test_the_word_may_be_in_a_column_that_is_not_read(read):
    with pytest.warns(pt.Note, match="subtotals on lines 4, 6, 10"):
        rows = read(report("{shop} total,{units},{sales}\n"), ignore="shop")
    assert rows == read(report(), ignore="shop")


def test_decimal_commas_add_up(cells):
    with pytest.warns(pt.Note, match="subtotals on line 4"):
        rows = cells("a;b\nx;1.000,5\ny;2,25\nSumme;1.002,75\nz;3\n")
    assert rows == [["x", 1000.5], ["y", 2.25], ["z", 3]]


@pytest.mark.parametrize(
    "body",
    [
        "Partial,60,1\nPartial,52,0\nSubtotal,71,1\nTotal,48,0\nPartial,50,1\n",
        "Theft,1,0\nFire,0,1\nTotal loss,1,1\nFire,0,1\n",
        "Theft,1,20\nFire,2,35\nTotal loss,3,41\nFire,4,18\n",
        "Theft,2024,7\nTotal loss,2024,9\nFire,2024,1\n",
        "Theft,3,0\nTotal loss,3,1\nFire,2,1\n",
        "Theft,1001,0\nTotal loss,1002,0\nFire,1003,1\n",
        "Theft,300,39\nFire,600,46\nTotal loss,900,28\nFire,100,20\n",
        "Shell,0,1\nBP,512,7\nBP,0,3\nTotal,512,4\nBP,0,5\n",
        "Total,512,27\nTotal,512,27\nBP,3,1\n",
        "Theft,inf,1\nFire,2,1\nTotal loss,inf,1\nFire,2,0\n",
    ],
)
def test_rows_that_do_not_add_up_are_data(read, body):
    assert len(read("kind,x,y\n" + body)) == body.count("\n")


@pytest.mark.parametrize("kinds", [("Theft", "Fire", "Total loss"), ("Part", "Subtotal", "Total")])
def test_data_with_a_year_and_gaps_are_kept(read, kinds):
    draw = random.Random(0)
    for _ in range(40):
        rows = [
            f"{draw.choice(kinds)},2024,{draw.choice(['', 0, 500])},{draw.randrange(99)},{n % 2}\n"
            for n in range(12)
        ]
        assert len(read("kind,year,excess,age,paid\n" + "".join(rows) + "x,2024,0,9,1\n")) == 13


@pytest.mark.parametrize(
    "group",
    [
        "x,100,\ny,200,\nTotal,300,\n",
        "x,4,80\nx total,4,80\n",
        "x,4,85\nSubtotal,,85\n",
        "x,1250.5,0.2\ny,300,0.4\nAll total,1550.5,0.3\n",
        "x,1250.4,1\ny,300.4,2\nTotal,1551,3\n",
    ],
)
def test_a_first_subtotal_may_be_round_or_of_one_row_or_hold_an_average(read, group):
    with pytest.warns(pt.Note, match="left out the subtotals"):
        assert len(read(f"a,b,c\n{group}z,7,1\n", label="a")) == group.count("\n")


def test_data_that_repeat_the_year_are_kept_among_subtotals(cells):
    text = "a,year,b\nx,2024,120\ny,2024,35\nTotal,,155\n"
    text += "x,2024,7\nTotal loss,2024,9\nTotal,,16\nz,2024,1\n"
    with pytest.warns(pt.Note, match="subtotals on lines 4, 7"):
        assert ["Total loss", 2024, 9] in cells(text)


def test_each_row_is_still_predicted(read, rows):
    with pytest.warns(pt.Note, match="never seen in training in 3 rows"):
        assert len(rows(report("{shop} total,{units},{sales}\n"), read(report()).schema)) == 9


def test_groups_of_groups(cells):
    text = "a,b\nx,20\ny,3\nTotal,23\nTotal loss,4\nTotal,4\nWest total,27\n"
    text += "z,7\nTotal,7\nAll total,34\n"
    with pytest.warns(pt.Note, match="subtotals on lines 4, 6, 7, 9, 10"):
        assert cells(text) == [["x", 20], ["y", 3], ["Total loss", 4], ["z", 7]]


@pytest.mark.parametrize(
    "body",
    [
        "Fire,1250,no\nFire,250,no\nTotal loss,1500,no\nTheft,750,yes\nTotal loss,500,yes\n",
        "Annuity,15000,1\nAnnuity,10000,0\nLump sum,25000,0\nAnnuity,5000,1\nLump sum,10000,0\n",
        "Spread,-110,50\nTotal,-110,50\nMoneyline,-105,25\nTotal,100,100\nSpread,100,25\n",
    ],
)
def test_a_level_that_adds_up_by_chance_is_data(cells, body):
    kinds = [line.split(",")[0] for line in body.splitlines()]
    assert [row[0] for row in cells("kind,x,y\n" + body)] == kinds


def test_one_subtotal_that_is_wrong_does_not_make_the_others_data(cells):
    text = "a,b\nx,120\ny,35\nSubtotal,155\nx,7\ny,9\nSubtotal,16\n"
    text += "x,3\nSubtotal,3\nx,1\nSubtotal,5\nz,2\n"
    with pytest.warns(pt.Note, match="subtotals on lines 4, 7, 9"):
        assert [row[1] for row in cells(text)] == [120, 35, 7, 9, 3, 1, 5, 2]


def test_a_level_of_training_is_no_subtotal_in_a_later_file(read):
    schema = read("kind,x,y\nTotal loss,900,no\nFire,20,yes\n").schema
    later = read("kind,x,y\nFire,1250,no\nFire,250,no\nTotal loss,1500,no\n", schema=schema)
    assert [row.features["x"] for row in later] == [1250, 250, 1500]
