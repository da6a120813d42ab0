"""Comparing two models, on every possible row and on the rows at hand."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import nsmallest
from typing import Any, NamedTuple, TypeAlias

from attrs import evolve

from puretree.core.frozen_map import FrozenMap
from puretree.core.limits import at_least
from puretree.core.tree import Leaf, Split, Tree
from puretree.core.values import Label
from puretree.core.walk import kinds
from puretree.data.model import Model
from puretree.data.schema import Column, Schema
from puretree.reason.comparison import Comparison, Shown
from puretree.reason.diff import Difference, differences, equivalent, widest
from puretree.reason.domain import Domains, domains, label_unit
from puretree.reason.gaps import Ruler
from puretree.reason.simplify import simplify

_Pair: TypeAlias = tuple[int, int]


class _Traffic(NamedTuple):
    """By pair of leaves, how many rows of the data reach both, and the number of the first."""

    rows: Counter[_Pair]
    first: dict[_Pair, int]


def compare(
    a: Model | Tree,
    b: Model | Tree,
    rows: Any = None,
    *,
    tolerance: float | None = None,
    top: int = 5,
) -> Comparison:
    """Return a summary of `diff` for two models or trees, with its `top` regions.

    `rows` ranks the regions. It is a table, or a function that reads a model's batches of rows,
    such as ``partial(read_rows, path)``. Probabilities are compared given a `tolerance`, and by
    default if either model was sized for them.

    Cost: that of `diff`, with memory only for the rows and the `top` regions.

    >>> from puretree import AtMost
    >>> old, new = (Split(AtMost("age", t), Leaf("child"), Leaf("adult")) for t in (17, 20))
    >>> found = compare(old, new, {"age": [5, 18, 19, 40]})
    >>> found.agree, found.regions, found.changed
    (False, 1, 2)
    """
    models = [each if isinstance(each, Model) else Model(each) for each in (a, b)]
    top, trees = at_least(0, "top", top), [model.tree for model in models]
    known = domains(trees, [model.schema for model in models if not model.implied])
    ruler = _ruler(models, tolerance)
    if ruler.measure != "probabilities":
        trees = list(map(simplify, trees))  # for fewer and larger regions
    traffic = None if rows is None else _traffic(models, trees, rows)
    found = _tallied(differences(trees[0], trees[1], ruler, known), ruler, traffic, top)
    if not found.regions:
        found = _what_is_left(found, models[0].tree, models[1].tree, known)
    return evolve(found, misreadings=tuple(_misreadings(*models)))


def _ruler(models: Sequence[Model], tolerance: float | None) -> Ruler:
    a, b = (model.tree for model in models)
    for_probabilities = any(model.goal == "probabilities" for model in models)
    if tolerance is None and for_probabilities and a.counts and b.counts:
        # Labels that were set by hand may differ where no probability does.
        tolerance = 0 if next(differences(a, b, Ruler(a, b, 0), {}), None) else None
    return Ruler(a, b, tolerance, label_unit(m.schema for m in models if not m.implied))


def _tallied(
    found: Iterable[Difference], ruler: Ruler, traffic: _Traffic | None, top: int
) -> Comparison:
    """Take in the differences one at a time, since there may be millions."""
    held, first = traffic or _Traffic(Counter(), {})
    totals: Counter[str] = Counter()
    moves: dict[tuple[Label, Label], tuple[int, int]] = {}

    def rank(each: Difference) -> tuple[Any, ...]:
        """Count a difference, and return its place among those to show."""
        rows, unusual = held[each.leaves], bool(each.unusual)
        totals.update(regions=1, rows=rows, unusual=unusual)
        if ruler.measure != "numbers" and each.a != each.b:
            regions_before, rows_before = moves.get((each.a, each.b), (0, 0))
            moves[each.a, each.b] = regions_before + 1, rows_before + rows
        size = (-rows,) if each.gap is None else (not rows, -each.gap, -rows)
        return *size, unusual, len(each.region.conditions), each.leaves

    best = nsmallest(top + 1, found, key=rank)[:top]  # asked for none, it would look at none
    return Comparison(
        measure=ruler.measure,
        tolerance=None if ruler.measure == "labels" else ruler.tolerance,
        regions=totals["regions"],
        unusual=int(totals["unusual"]),
        top=tuple(Shown(each, held[each.leaves], first.get(each.leaves)) for each in best),
        rows=None if traffic is None else held.total(),
        changed=totals["rows"],
        moves=FrozenMap(moves),
        unit=ruler.unit,
    )


def _what_is_left(found: Comparison, a: Tree, b: Tree, known: Domains) -> Comparison:
    """Add what a comparison with no region passed over: smaller gaps, and other labels."""
    measurable = found.measure != "labels" or (a.counts and b.counts)
    largest = widest(a, b, Ruler(a, b, 0, found._unit), known) if measurable else None
    return evolve(found, widest=largest, same_labels=equivalent(a, b))


def _traffic(models: Sequence[Model], trees: Sequence[Tree], rows: Any) -> _Traffic:
    from puretree.scoring.route import reach  # only rows need numpy

    read: Callable[[Model], Iterable[Any]] = rows if callable(rows) else lambda _: [rows]
    reached: tuple[list[int], list[int]] = [], []
    for model, sides in _readings(*models):
        for batch in read(model):
            for side in sides:
                reached[side].extend(reach(trees[side], batch)[1].tolist())
    backwards = zip(*map(reversed, reached), strict=True)
    first = dict(zip(backwards, range(len(reached[0]), 0, -1), strict=True))
    return _Traffic(Counter(zip(*reached, strict=True)), first)


def _readings(a: Model, b: Model) -> list[tuple[Model, list[int]]]:
    """Return the models to read the data by, each with the trees that get those rows."""
    if a.schema != b.schema or isinstance(a.tree, Leaf):
        return [(a, [0]), (b, [1])]
    both = Split(a.tree.question, a.tree, b.tree)  # asks about the columns of either
    return [(Model(both, a.schema), [0, 1])]


def _misreadings(a: Model, b: Model) -> Iterator[str]:
    """Yield the ways in which one file gives the two models different cells."""
    if not (asked := kinds(a.tree, b.tree)):
        return
    yield from _misread_files(a.schema, b.schema)
    theirs = {column.name: column for column in b.schema.columns if column.name in asked}
    for column in a.schema.columns:
        if column.name in theirs:
            yield from _misread_columns(column, theirs[column.name])


def _misread_files(a: Schema, b: Schema) -> Iterator[str]:
    for side, own, other in ("A", a, b), ("B", b, a):
        if words := [word for word in own.missing if word not in other.missing]:
            yield f"only {side} takes {', '.join(map(repr, words))} for a missing cell"
    if {a.decimal, b.decimal} == {".", ","}:
        yield f"in a number such as 1,234, A's decimal mark is {a.decimal!r} and B's {b.decimal!r}"


def _misread_columns(a: Column, b: Column) -> Iterator[str]:
    units = a.spelling.unit, b.spelling.unit
    if all(units) and units[0] != units[1]:
        yield f"column {a.name!r} is in {units[0]!r} for A and in {units[1]!r} for B"
    formats = a.spelling.date_format or "", b.spelling.date_format or ""
    if {each[:2] for each in formats} == {"%d", "%m"}:
        yield f"the dates in column {a.name!r} are {formats[0]!r} for A and {formats[1]!r} for B"
