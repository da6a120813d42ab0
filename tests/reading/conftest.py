import itertools

import pytest

import puretree as pt
from puretree_cli.arguments import flag


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Write text or bytes to a new file in the working folder, and return its name."""
    monkeypatch.chdir(tmp_path)
    numbers = itertools.count(1)

    def call(content):
        name = f"t{next(numbers)}.csv"
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    return call


@pytest.fixture
def read(write):
    return lambda content, **options: pt.read_table(write(content), **options)


@pytest.fixture
def cells(read):
    """Read a table, and return each row as a list with the label last."""

    def call(content, **options):
        return [
            [
                *(row.features.values() if hasattr(row.features, "values") else row.features),
                row.label,
            ]
            for row in read(content, **options)
        ]

    return call


@pytest.fixture
def refusal(read):
    """Return the message with which a table is refused, as the commands word it."""

    def call(content, **options):
        with pytest.raises(pt.PureTreeError) as caught:
            read(content, **options)
        return caught.value.worded(flag)

    return call


@pytest.fixture
def rows(write):
    """Read a file to predict by a schema or a model, and return each row as a list."""

    def call(content, trained, **options):
        batches = pt.read_rows(write(content), trained, **options)
        return [list(row.values()) for batch in batches for row in batch]

    return call


@pytest.fixture
def small_blocks(monkeypatch):
    """Make a few rows a block, so that short files take the paths of long ones."""
    monkeypatch.setattr("puretree.reading.layout.packer.Packer.size", 3)
    monkeypatch.setattr("puretree.reading.layout.subtotals.LONGEST_GROUP", 8)
    for name, size in {"HEAD": 6, "_SHORT": 0, "_STRETCH": 12, "_ROWS": 3}.items():
        monkeypatch.setattr(f"puretree.reading.sources.delimited.{name}", size)


@pytest.fixture(params=["one block", "many blocks"])
def values(request, cells):
    """Read a table, and return its first column."""
    if request.param == "many blocks":
        request.getfixturevalue("small_blocks")
    return lambda content, **options: [row[0] for row in cells(content, **options)]
