"""What the options, and a file's own declarations, say about each column of a training file."""

from collections.abc import Collection, Mapping, Set

from attrs import frozen

from puretree.core.errors import DataError, Option, note
from puretree.core.hints import brief
from puretree.core.values import Feature, Value
from puretree.reading.layout.header import Layout
from puretree.reading.layout.positions import Positions
from puretree.reading.options import Options
from puretree.reading.sources.raw_rows import Grid


@frozen
class Roles:
    """The columns to read, by position. Some must be `text`, `numbers`, `dates` or in `orders`."""

    names: Mapping[int, Feature]
    unnamed: Set[int]
    label: int | None
    weight: int | None
    text: Collection[int]
    numbers: Collection[int]
    dates: Mapping[int, str | None]
    orders: Mapping[int, tuple[Value, ...]]


def roles_of(grid: Grid, layout: Layout, options: Options, *, labelled: bool) -> Roles:
    """Return the roles of a grid's columns. An option overrules a declaration."""
    places, declared = Positions(layout), grid.declared

    def place(option: str, otherwise: int | None) -> int | None:
        name = getattr(options, option)
        return otherwise if name is None else places.one(name, Option(option))

    ignored = places.every(options.ignore, "ignore")
    weight = place("weight", None if declared.weight in ignored else declared.weight)
    label = place("label", None if declared.label in ignored else declared.label)
    orders = {places.one(name, Option("order")): each for name, each in options.order.items()}
    ignored |= set(declared.ignored) - {label, weight, *orders}
    if labelled and label is None:
        label = places.last({*ignored, weight})
    for at, role in (label, "the label"), (weight, "the weight"):
        if at is not None and (at in ignored or label == weight):
            other = "ignored" if at in ignored else "the weight"
            raise DataError(f"column {brief(places.names[at])} can't be both {role} and {other}.")
    has_index = any(cells[0] for line, cells in grid.head if line > layout.after)
    if has_index and 0 in places.unnamed - ignored - {label, weight}:
        note("the first column has no name, so it is taken for row numbers and left out.")
        ignored.add(0)
    names = places.kept(ignored)
    text = {*names} if options.text is True else places.every(options.text or (), "text")
    numbers = {weight, label if options.task == "regression" else None}
    if options.task == "regression" and label in text:
        raise DataError(
            ("a regression predicts numbers, so ", Option("text"), " can't name its label.")
        )
    numbers |= set(declared.numbers) - text - orders.keys()
    orders = {at: each for at, each in declared.orders.items() if at not in text} | orders
    return Roles(
        names,
        places.unnamed,
        label,
        weight,
        text={*text, *declared.text} - numbers,
        numbers={at for at in numbers if at is not None},
        dates=declared.dates,
        orders={at: levels for at, levels in orders.items() if at not in numbers},
    )
