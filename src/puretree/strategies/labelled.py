"""Strategies for labelled rows."""

from itertools import compress
from typing import Unpack

from attrs import evolve
from hypothesis import strategies as st

import puretree as pt
from puretree.core.limits import at_least
from puretree.core.values import Feature
from puretree.data.example import Example
from puretree.strategies.drawing import long_lists
from puretree.strategies.worlds import Options, Ordered, World, world

_MOST_ROWS = 24


@st.composite
def examples(
    draw: st.DrawFn,
    *,
    min_rows: int = 1,
    max_rows: int | None = None,
    consistent: bool = False,
    **options: Unpack[Options],
) -> tuple[Example, ...]:
    """Draw a tuple of examples. If `consistent`, identical rows have the same label.

    By default there are at most 24 rows, unless `min_rows` asks for more.
    `features` maps each name to its values or to a strategy for them, or is a strategy for such a
    mapping; by default it is ``domains(kinds=, max_features=, awkward=)``. `labels` lists the
    labels, which are numbers with ``task="regression"``. ``weights=True`` weighs the rows, and
    ``missing=False`` leaves no cell missing.
    """
    return _table(draw, min_rows, max_rows, consistent, options)[0]


@st.composite
def datasets(
    draw: st.DrawFn,
    *,
    min_rows: int = 1,
    max_rows: int | None = None,
    consistent: bool = False,
    **options: Unpack[Options],
) -> "pt.Dataset":
    """Draw what `examples` draws, as a `Dataset`, which knows its task and its ordered columns."""
    drawn, source = _table(draw, min_rows, max_rows, consistent, options)
    order = {name: each for name, each in source.features.items() if isinstance(each, Ordered)}
    # A failing dataset then prints as this call, and not as its arrays.
    task, orders = st.just(source.task), st.just(order if drawn else None)
    return draw(st.builds(pt.dataset, st.just(drawn), task=task, order=orders))


def _table(
    draw: st.DrawFn, min_rows: int, max_rows: int | None, consistent: bool, options: Options
) -> tuple[tuple[Example, ...], World]:
    source = world(draw, **options)
    row = st.tuples(st.tuples(*map(source.cells, source.features)), source.labels, source.weights)
    least = at_least(0, "min_rows", min_rows)
    most = max(least, _MOST_ROWS) if max_rows is None else at_least(least, "max_rows", max_rows)
    drawn = draw(long_lists(row, least, most))
    # Dropping a column is a choice of its own, which shrinking can make without moving a row.
    kept = [options.get("features") is not None or _usually(draw) for _ in source.features]
    kept = kept if any(kept) else [True]
    columns = dict(compress(source.features.items(), kept))
    names: list[Feature] = list(columns)
    by_position = names == list(range(len(names)))
    table = []
    for cells, label, weight in drawn:
        own = tuple(compress(cells, kept))
        features = own if by_position else dict(zip(names, own, strict=True))
        table.append(Example(features, label, weight))
    if consistent:
        label_of = {example.features: example.label for example in table}
        table = [evolve(example, label=label_of[example.features]) for example in table]
    if table and not any(example.weight for example in table):
        table[0] = evolve(table[0], weight=1)
    return tuple(table), source._replace(features=columns)


def _usually(draw: st.DrawFn) -> bool:
    return draw(st.integers(0, 15)) > 0
