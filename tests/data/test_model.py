import pickle

import pytest

import puretree as pt
from puretree import AtMost, Column, IsMissing, Leaf, Model, OneOf, Schema, Split

A, B = Leaf("a"), Leaf("b")


def ask(question):
    return Split(question, A, B)


def test_levels_are_kept_only_where_the_tree_asks():
    columns = [Column("name", "text", ["Ann", "Bo"]), Column("c", "text", ["g", "r"])]
    schema = Schema("y", columns, labels=["b", "z"], missing=["-"], decimal=",")
    model = Model(ask(OneOf("c", {"r", "b"})), schema)
    kept = [Column("name", "text"), Column("c", "text", ["b", "g", "r"])]
    assert model.schema == Schema("y", kept, labels=["a", "b", "z"], missing=["-"], decimal=",")
    assert Model(model.tree, model.schema) == model == pickle.loads(pickle.dumps(model))
    assert hash(Model(model.tree, model.schema)) == hash(model)


@pytest.mark.parametrize(
    ("question", "column"),
    [
        (AtMost("x", 1), Column("x", "number")),
        (OneOf("x", {"v", "u"}), Column("x", "text", ["u", "v"])),
        (OneOf("x", {7}), Column("x", "text", [7])),
        (OneOf("x", {True}), Column("x", "boolean", [False, True])),
        (IsMissing(0), Column(0, "text")),
        (IsMissing(10**9), Column(10**9, "text")),
    ],
)
def test_a_tree_implies_a_schema(question, column):
    assert Model(ask(question)).schema == Schema(None, [column], labels=["a", "b"])


def test_levels_may_be_asked_of_a_number_column():
    schema = Schema("y", [Column("x", "number", whole=True)], labels=["a", "b"])
    assert Model(ask(OneOf("x", {1, 2})), schema).schema == schema


@pytest.mark.parametrize(
    ("question", "schema", "message"),
    [
        (AtMost("x", 1), Schema("y", []), "column 'x', which the schema does not have"),
        (AtMost("x", 1), Schema("y", [Column("x", "text")]), "expects numbers .* holds text"),
        (OneOf("x", {1}), Schema("y", [Column("x", "text", ["1"])]), "holds text"),
        (OneOf("x", {"u"}), Schema("y", [Column("x", "number")]), "expects text .* holds numbers"),
        (IsMissing("x"), Schema("y", [Column("x", "text")], labels=[1]), "of one type"),
        (IsMissing("x"), {}, "not dict"),
    ],
)
def test_a_schema_that_does_not_fit_is_refused(question, schema, message):
    with pytest.raises(pt.PureTreeError, match=message):
        Model(ask(question), schema)


def test_a_hand_written_tree_reads_a_headerless_file_by_position(cli, tmp_path):
    tree = Split(AtMost(2, 5), A, Split(AtMost(0, 5), B, Leaf("c")))
    assert Model(tree).schema.features == (0, 1, 2)
    pt.save(tree, "tree.json")
    (tmp_path / "rows.csv").write_text("9,0,1\n1,0,9\n9,0,9\n")
    assert cli("predict", "tree.json", "rows.csv", "--no-header").out.split()[-3:] == list("abc")


def test_only_a_schema_worked_out_from_the_tree_is_implied():
    tree = ask(OneOf("c", {"r"}))
    assert Model(tree).implied
    assert Model(tree, goal="labels").implied
    assert not Model(tree, Schema(None, [Column("c", "text", "gr")])).implied
    assert not Model(tree, Schema("y", [Column("c", "text", "r")])).implied


def test_a_regression_has_no_classes():
    leaf = Leaf(1.5, moments=pt.Moments(2, 1.5, 0))
    assert Model(leaf).schema == Schema(None, [], task="regression")
    with pytest.raises(pt.KindError, match="mixes the two"):
        Model(leaf, Schema("y", [], labels=[1]))


def test_an_order_is_kept_and_an_unknown_goal_is_refused():
    schema = Schema("y", [Column("size", "ordered", "SML")])
    for tree in A, ask(OneOf("size", {"S", "M"})):
        assert Model(tree, schema).schema.columns[0].scale == ("S", "M", "L")
    with pytest.raises(pt.PureTreeError, match="goal must be"):
        Model(A, goal="risk")


def test_left_out_columns_are_kept_in_the_order_of_the_schema():
    schema = Schema("y", [Column(0, "number"), Column("name", "text")])
    model = Model(A, schema, left_out={"name": "identifier", 0: "row number"})
    assert list(model.left_out.items()) == [(0, "row number"), ("name", "identifier")]
    assert pickle.loads(pickle.dumps(model)) == model != Model(A, schema)
    for wrong in {"name": "dull"}, {"name": ["group"]}, ["name"]:
        with pytest.raises(pt.PureTreeError, match="left_out must map each column"):
            Model(A, schema, left_out=wrong)
