import json
import os
import subprocess
import sys
from contextlib import suppress
from datetime import date, datetime, time
from fractions import Fraction
from pathlib import Path

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from puretree import AtMost, Column, IsMissing, Leaf, Model, OneOf, Schema, Split
from puretree.data.packed import Packed
from puretree.data.schema import Spelling
from puretree.strategies import datasets, domains, trees

FIXTURE = Path(__file__).with_name("model-v1.json")
WEIGHTS = {"no": Fraction(1, 3), "sí": 2}
MODEL = Model(
    Split(
        AtMost("age", 39.15, missing=True),
        Split(
            OneOf("town", {"Oslo", "O'Hare"}),
            Leaf("sí", {"sí": 3, "no": 1}, weights=WEIGHTS),
            Leaf("no", {"no": 2.5}, weights=WEIGHTS),
        ),
        Split(IsMissing(0), Leaf("no"), Leaf("sí", {"sí": 1}, weights={"no": 4})),
    ),
    Schema(
        "ok",
        [
            Column("age", "number", whole=True),
            Column("town", "text", ["O'Hare", "Oslo", "Rome"]),
            Column("name", "text", ["Ann"]),
            Column(0, "boolean", [False, True]),
        ],
        missing=["n.a."],
        decimal=",",
        width=5,
    ),
)


FIXTURE_2 = Path(__file__).with_name("model-v2.json")
MODEL_2 = Model(
    Split(
        AtMost("joined", date(2024, 2, 28)),
        Split(
            OneOf("size", {"S", "M"}),
            Leaf(1 / 3, moments=pt.Moments(Fraction(5, 2), Fraction(1, 3), 0.25)),
            Split(AtMost("opens", time(9, 7)), Leaf(-2.0, moments=pt.Moments(1, -2, 0)), Leaf(0.5)),
        ),
        Split(AtMost("seen", datetime(2024, 3, 1), missing=True), Leaf(1.0), Leaf(2.0)),
    ),
    Schema(
        "price",
        [
            Column("joined", "date", gaps=False, spelling=Spelling(date_format="%d/%m/%Y")),
            Column("size", "ordered", "SML", spelling=Spelling(padding=" ", variants={"m": "M"})),
            Column("opens", "time", gaps=True, spelling=Spelling(missing=["", "NA"])),
            Column("seen", "timestamp", spelling=Spelling(zoned=True)),
            Column("rate", "number", spelling=Spelling(unit="%", grouping=",", plain=False)),
            Column("smoker", "number", whole=True, binary=True),
            Column("name", "text", ["Ann"], spelling=Spelling(variants={"ANN": "Ann"})),
        ],
        task="regression",
        weight="count",
        encoding="cp1250",
    ),
)


def test_a_version_1_file_opens_whole_and_its_columns_stay_recognisable(tmp_path):
    assert pt.load(FIXTURE) == MODEL
    pt.save(pt.load(FIXTURE), tmp_path / "m.json")
    assert '"version": 2' in (tmp_path / "m.json").read_text()
    assert pt.load(tmp_path / "m.json") == MODEL
    assert {column.gaps for column in pt.load(tmp_path / "m.json").schema.columns} == {None}


def test_a_version_2_file_loads_and_is_written_the_same_today():
    assert pt.load(FIXTURE_2) == MODEL_2
    assert pt.to_json(MODEL_2) == FIXTURE_2.read_text()
    assert "ann" not in pt.to_json(MODEL_2).lower()


def test_the_goal_and_weighted_counts_come_back(tmp_path):
    model = Model(Leaf("a", {"a": Fraction(1, 3), "b": 2}), goal="probabilities")
    pt.save(model, tmp_path / "m.json")
    assert pt.load(tmp_path / "m.json") == model != Model(model.tree)


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=4))
def test_the_moments_of_any_floats_come_back_exactly(labels):
    moments = pt.Moments.of((label, Fraction(1, 3)) for label in labels)
    leaf = Leaf(moments.answer, moments=moments)
    assert pt.from_json(pt.to_json(leaf)) == leaf


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("2024-02-28", "2024-02-30", "node 1: there is no such date or time"),
        ("09:07:00", "09:07+01:00", "node 4: 'at_most' must be"),
        ("[1, -2, 0]", "[1, -2]", "node 5: 'moments' must be"),
        ("[1, -2, 0]", "[0, -2, 0]", "must have some rows"),
        ("[1, -2, 0]", f"[1, {10**400}, 0]", "too large"),
        ('"label": 0.5', '"label": 0.5, "counts": [[0.5, 1]]', "mixes the two"),
        ('["S", "M", "L"]', '["S", "M", "M"]', "column 2: .* can't have these levels"),
        ('["S", "M", "L"]', '["S", "L"]', "'M' in column 'size', whose order lacks it"),
        ('"kind": "time"', '"kind": "date"', "expects times of day .* holds dates"),
        ("cp1250", "hex", "'encoding' must be the name of a text encoding"),
        ('"zoned": true', '"zone": true', "column 4: the field 'zone' does not belong"),
    ],
    ids=lambda text: text[:24],
)
def test_damage_to_what_version_2_added_is_named(old, new, message):
    assert old in FIXTURE_2.read_text()
    with pytest.raises(pt.ModelError, match=message):
        pt.from_json(FIXTURE_2.read_text().replace(old, new))


@given(
    st.one_of(
        trees(awkward=True),
        trees(counts=False, labels=[False, True], features={0: [0, 1, 2], "0": ["0", "1"]}),
        trees(labels=[0, 1, 2**70]),
        trees(labels=[0.0, 1.0, 2.5]),
    )
)
def test_a_tree_comes_back_with_its_types(tree):
    text = pt.to_json(tree)
    assert repr(pt.from_json(text)) == repr(tree)
    assert len(text.splitlines()) == pt.size(tree) + 6
    assert text.replace("\n", "").isprintable()


@given(data=st.data())
def test_a_model_comes_back(data, tmp_path_factory):
    features = data.draw(domains(awkward=True))
    schema = data.draw(datasets(features=features, missing=False)).schema
    model = Model(data.draw(trees(features=features)), schema)
    path = tmp_path_factory.getbasetemp() / "round-trip.json"
    pt.save(model, path)
    assert repr(pt.load(path)) == repr(model)
    assert pt.load(path) == model


def test_a_bare_tree_loads_with_the_schema_it_implies(tmp_path):
    pt.save(MODEL.tree, tmp_path / "m.json")
    assert pt.load(tmp_path / "m.json") == Model(MODEL.tree)


@pytest.mark.parametrize("half", [Fraction(1, 2), 0.5])
def test_counts_that_add_up_to_a_whole_number_are_written_as_one(half):
    pruned = pt.truncate(Split(AtMost("x", 1), Leaf("a", {"a": half}), Leaf("a", {"a": half})), 0)
    assert pt.to_json(pruned) == pt.to_json(Leaf("a", {"a": 1}))


@pytest.mark.parametrize("depth", [0, 1, 2])
@pytest.mark.parametrize("task", ["classification", "regression"])
def test_a_weighted_tree_is_written_as_it_is_once_loaded(task, depth):
    table = {"x": [1, 2, 3, 4], "w": [0.5, 0.5, 1.5, 1.5], "y": [2, 4, 2, 4]}
    tree = pt.truncate(pt.grow(pt.dataset(table, label="y", weight="w", task=task)), depth)
    assert pt.to_json(pt.from_json(pt.to_json(tree))) == pt.to_json(tree)


@pytest.mark.parametrize("seed", ["1", "2"])
def test_the_bytes_do_not_depend_on_the_hash_seed(seed):
    code = "import puretree as pt, sys; print(pt.to_json(pt.load(sys.argv[1])), end='')"
    command = [sys.executable, "-c", code, FIXTURE]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}, text=True)
    assert printed == pt.to_json(MODEL)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_saved_again_on_windows_opens(tmp_path, encoding):
    (tmp_path / "m.json").write_text(FIXTURE.read_text(), encoding=encoding, newline="\r\n")
    assert pt.load(tmp_path / "m.json") == MODEL
    assert pt.from_json("\ufeff" + FIXTURE.read_text()) == MODEL.tree


def test_any_depth():
    tree = leaf = Leaf("a")
    for _ in range(100_000):
        tree = Split(IsMissing("x"), tree, leaf)
    assert pt.from_json(pt.to_json(tree)) == tree


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"puretree"', '"other"', "not a puretree model"),
        ('"version": 1', '"version": 3, "new": 0', "version 3, and this .* version 2. Upgrade"),
        ('"version": 1', '"version": true', "'version' must be 1 or 2, not True"),
        ('"version": 1,', "", "'version' is absent"),
        ('"version": 1', '"version": 1, "version": 1', "a field is repeated"),
        ('"version": 1,', '"version": 1', r"not JSON \(line 4, column 3"),
        ("39.15", "NaN", "node 1: a threshold must be a finite number"),
        ("39.15", '"39"', "node 1: 'at_most' must be a number, .* not '39'"),
        ("39.15", "9" * 5000, "numbers are too long"),
        ("39.15", "[" * 100_000, "nest too deep"),
        ('"missing": true', '"mising": true', "node 1: the field 'mising' does not belong"),
        ('"missing": true', '"missing": 1', "'missing' must be true or false"),
        ('"is_missing": true', '"is_missing": false', "node 5: 'is_missing' must be true"),
        ('"feature": 0', '"feature": -1', "must be a name or a position"),
        ('"feature": 0', '"feature": 1', "column 1, which the schema does not have"),
        ('"feature": "town"', '"feature": "age"', "a feature has one kind"),
        ('"one_of": ["O\'Hare", "Oslo"]', '"one_of": []', "node 2: OneOf needs at least one"),
        ('{"label": "no"},', "", "node 5 is a question, and two subtrees do not follow"),
        ('{"label": "no"}', '{"label": "no"}, {"label": "no"}', "make 2 trees"),
        ('{"label": "no"}', "7", "node 6: expected an object, not 7"),
        ('{"label": "no"}', '{"label": 1}', "of one type"),
        ('{"label": "no"}', '{"label": 1e999}', "'label' must be text, a number or a boolean"),
        ('["no", 2.5]', '["no", -1]', "node 4: a count must be"),
        ('["no", 2.5]', '["no", 1], ["no", 1]', "one for each label"),
        ('"weights": 1', '"weights": -1', "node 7: .* no entry -1"),
        ('"1/3"', '"1/0"', "'weights' must be"),
        ('"1/3"', '"1e999999999"', "'weights' must be"),
        ('"name": "name"', '"name": "age"', "column 3: the name 'age' is repeated"),
        ('"kind": "number"', '"kind": "day"', "column 1: 'kind' must be"),
        ('"whole": true', '"levels": [1]', "'number' can't have these levels"),
        ("[false, true]", "[0, 1]", "'boolean' can't have these levels"),
        ('"Rome"', "3", "column 2: labels and levels must be of one type"),
        ('"width": 5', '"width": 0', "the schema: 'width' must be"),
    ],
    ids=lambda text: text[:24],
)
def test_damage_is_named(old, new, message):
    assert old in FIXTURE.read_text()
    with pytest.raises(pt.ModelError, match=f"^the model can't be read: .*{message}"):
        pt.from_json(FIXTURE.read_text().replace(old, new))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not JSON"),
        (b"[]", "not a puretree model"),
        (b'{"format": "caf\xe9"}', "save it as UTF-8"),
        (b'{"format": "puretree", "version": 1, "nodes": []}', "0 trees"),
        (b'{"format": "puretree", "version": 1, "nodes": [], "columns": []}', "or neither"),
    ],
)
def test_a_bad_file_is_named(tmp_path, content, message):
    (tmp_path / "m.json").write_bytes(content)
    with pytest.raises(pt.ModelError, match=rf"can't load .*m\.json: .*{message}"):
        pt.load(tmp_path / "m.json")


def test_an_absent_file_is_named(tmp_path):
    with pytest.raises(pt.FileError, match=r"can't read .*no\.json: No such file"):
        pt.load(tmp_path / "no.json")


def test_the_size_limit_is_the_same_for_saving_and_loading(monkeypatch):
    monkeypatch.setattr("puretree.writing.model_file.MAX_BYTES", len(pt.to_json(MODEL_2)))
    assert pt.load(FIXTURE_2) == MODEL_2
    monkeypatch.setattr("puretree.writing.model_file.MAX_BYTES", len(FIXTURE_2.read_text()) - 1)
    for call in lambda: pt.load(FIXTURE_2), lambda: pt.to_json(MODEL_2):
        with pytest.raises(pt.ModelError, match="bytes, and this one has more"):
            call()


@pytest.mark.parametrize(
    "tree", [Leaf(float("inf")), Split(IsMissing("x"), Leaf(1), Leaf("a")), "a tree"]
)
def test_what_could_not_be_loaded_is_not_saved(tmp_path, tree):
    (tmp_path / "m.json").write_text("old")
    with pytest.raises(pt.PureTreeError):
        pt.save(tree, tmp_path / "m.json")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def places(value):
    keys = value if isinstance(value, dict) else range(len(value)) if type(value) is list else ()
    for key in keys:
        yield value, key
        yield from places(value[key])


def loads_or_is_refused(text):
    tree = None
    with suppress(pt.ModelError):
        tree = pt.from_json(text)
    assert tree is None or pt.from_json(pt.to_json(tree)) == tree


JUNK = st.recursive(
    st.sampled_from([None, True, 0, -1, 10**400, "", "no", "age", "0", "\ud800", "text"])
    | st.floats(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("label"), inner),
    max_leaves=3,
)


@given(st.data())
def test_changed_values_give_a_tree_or_a_model_error(data):
    document = json.loads(data.draw(st.sampled_from([FIXTURE, FIXTURE_2])).read_text())
    for _ in range(data.draw(st.integers(1, 2))):
        spots = list(places(document))
        (owner, key), (other, its) = (
            spots[data.draw(st.integers(0, len(spots) - 1))] for _ in "ab"
        )
        if data.draw(st.integers(0, 3)):
            owner[key] = data.draw(JUNK | st.just(json.loads(json.dumps(other[its]))))
        else:
            del owner[key]
    loads_or_is_refused(json.dumps(document))


@given(st.integers(0, 1000), st.integers(0, 30), st.binary(max_size=3))
def test_changed_bytes_give_a_tree_or_a_model_error(start, length, junk):
    content = FIXTURE.read_bytes()
    loads_or_is_refused(content[:start] + junk + content[start + length :])


def test_packed_levels_are_saved_as_a_list():
    column = Column("id", "ordered", Packed(pa.array(["b", "a"])))
    assert '"levels": ["b", "a"]' in pt.to_json(Model(Leaf("a"), Schema("y", [column])))


def test_left_out_columns_are_saved_with_their_reasons():
    schema = Schema("y", [Column(0, "number"), Column("0", "text")])
    model = Model(Leaf("a"), schema, left_out={0: "row number", "0": "identifier"})
    text = pt.to_json(model)
    assert '"left_out": [[0, "row number"], ["0", "identifier"]]' in text
    with pytest.raises(pt.ModelError, match="'left_out' must be pairs"):
        pt.from_json(text.replace("row number", "dull"))
