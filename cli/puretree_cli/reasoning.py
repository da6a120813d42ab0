"""What `explain` and `diff` share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import puretree as pt


def training_schema(model: "pt.Model") -> "pt.Schema | None":
    """Return the schema, unless it was made up from the tree and so says nothing of real rows."""
    implied = model.schema.label is None and model == pt.Model(model.tree)
    return None if implied else model.schema


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


@contextmanager
def stand_in(name: str) -> Iterator[Path]:
    """Lend a private path for input that is no file. Errors about it speak of `name` instead."""
    with TemporaryDirectory(prefix="puretree-") as folder:
        path = Path(folder, "rows")
        try:
            yield path
        except pt.DataError as error:
            raise pt.DataError(str(error).replace(str(path), name)) from None
