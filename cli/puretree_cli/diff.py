"""`puretree diff`: where two saved models predict differently."""

import heapq
import io
import itertools
import os
import sys
import warnings
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, TypeAlias

from attrs import Factory, define, frozen
from typer import Argument, Exit, Option

import puretree as pt
from puretree_cli.arguments import counted
from puretree_cli.reading import Reader, model_table_options
from puretree_cli.reasoning import training_schema

DIFFERENT = 1
_MOST_PAIRS = 12  # of labels, in the summary

_Labels: TypeAlias = "tuple[pt.Label, pt.Label]"
_Ranked: TypeAlias = "tuple[tuple[int, bool, int, tuple[int, int]], pt.Difference]"


@frozen
class _Traffic:
    """By pair of leaves, how many rows of the data reach both, and the number of the first."""

    rows: Counter[tuple[int, int]]
    first: dict[tuple[int, int], int]


@model_table_options
def command(
    a: Annotated[str, Argument(metavar="A", help="A file from train --save.")],
    b: Annotated[str, Argument(metavar="B", help="Another.")],
    data: Annotated[
        str | None, Option(metavar="FILE", help="Rank the regions by the rows of this file.")
    ] = None,
    top: Annotated[int, Option(metavar="N", min=0, help="How many regions to show.")] = 5,
    *,
    reader: Reader,
) -> None:
    """Show the regions where two models predict differently, as A's label -> B's label.

    The exit code is 0 if they agree on every possible row and file, 1 if not, and 2 for an error.

    \b
      puretree diff old.json new.json
      puretree diff old.json new.json --data loans.csv --top 10
    """
    if data is None and reader.given:
        raise pt.PureTreeError(f"{reader.given[0]} has no use without --data.")
    models = pt.load(a), pt.load(b)
    trees = [pt.simplify(model.tree) for model in models]  # for fewer and larger regions
    schemas = [schema for model in models if (schema := training_schema(model))]
    found = pt.diff(*trees, schema=schemas)
    report = _Report(None if data is None else _traffic(data, models, trees, reader))
    # Asked for none, nsmallest would not look at any.
    shown = [each for _, each in heapq.nsmallest(top + 1, report.ranked(found))]
    if shown:
        print(*report.summary(), *report.details(shown[:top]), sep="\n")
    else:
        print("The trees predict the same for every possible row.")
    asks = any(isinstance(tree, pt.Split) for tree in trees)
    misread = list(_misreadings(models[0].schema, models[1].schema)) if asks else []
    if misread:
        print("\nThe models read a file differently:", *misread, sep="\n  ")
    if shown or misread:
        raise Exit(DIFFERENT)


def _misreadings(a: "pt.Schema", b: "pt.Schema") -> Iterator[str]:
    """Yield the ways in which one file gives the two models different cells."""
    for side, own, other in ("A", a, b), ("B", b, a):
        if words := [word for word in own.missing if word not in other.missing]:
            yield f"only {side} takes {', '.join(map(repr, words))} for a missing cell"
    if {a.decimal, b.decimal} == {".", ","}:
        yield f"in a number such as 1,234, A's decimal mark is {a.decimal!r} and B's {b.decimal!r}"


def _traffic(
    data: str, models: "Sequence[pt.Model]", trees: "Sequence[pt.Tree]", reader: Reader
) -> _Traffic:
    numbered, reached = list(map(_numbered, trees)), (array("i"), array("i"))
    readings = _readings(*models)
    with warnings.catch_warnings():
        warnings.simplefilter("default", pt.Note)  # each note once, not once a model
        for (model, sides), source in zip(readings, _sources(data, len(readings)), strict=True):
            for batch in pt.read_rows(source, model, **reader.keywords()):
                for side in sides:
                    reached[side].extend(pt.predict_all(numbered[side], batch))  # type: ignore[arg-type]
    backwards = zip(*map(reversed, reached), strict=True)
    first = dict(zip(backwards, range(len(reached[0]), 0, -1), strict=True))
    return _Traffic(Counter(zip(*reached, strict=True)), first)


def _readings(a: "pt.Model", b: "pt.Model") -> "list[tuple[pt.Model, list[int]]]":
    """Return the models to read the data by, each with the trees that get those rows."""
    if a.schema != b.schema or isinstance(a.tree, pt.Leaf):
        return [(a, [0]), (b, [1])]
    both = pt.Split(a.tree.question, a.tree, b.tree)  # asks about the columns of either
    return [(pt.Model(both, a.schema), [0, 1])]


def _numbered(tree: "pt.Tree") -> "pt.Tree":
    """Return the tree that predicts the position of a row's leaf."""
    places = itertools.count()

    def leaf(_: "pt.Leaf") -> "pt.Tree":
        return pt.Leaf(next(places))

    return pt.fold(tree, leaf, lambda split, yes, no: pt.Split(split.question, yes, no))


def _sources(data: str, count: int) -> Sequence[str | io.BytesIO]:
    """Return the data `count` times over. A pipe can be read only once, so it is held in memory."""
    if count == 1 or (data != "-" and (os.path.isfile(data) or not os.path.exists(data))):
        return [data] * count
    content = sys.stdin.buffer.read() if data == "-" else Path(data).read_bytes()
    copies = [io.BytesIO(content) for _ in range(count)]
    for copy in copies:
        copy.name = data  # for errors
    return copies


@define
class _Report:
    """Takes in the differences one at a time, since there may be millions."""

    traffic: _Traffic | None
    regions: "Counter[_Labels]" = Factory(Counter)
    rows: "Counter[_Labels]" = Factory(Counter)
    unusual: int = 0

    def ranked(self, found: "Iterable[pt.Difference]") -> "Iterator[_Ranked]":
        """Tally each difference, and yield it after its place among those to show."""
        held = self.traffic.rows if self.traffic else {}
        for each in found:
            labels, rows, unusual = (each.a, each.b), held.get(each.leaves, 0), bool(each.unusual)
            self.regions[labels] += 1
            self.rows[labels] += rows
            self.unusual += unusual
            yield (-rows, unusual, len(each.region.conditions), each.leaves), each

    def summary(self) -> Iterator[str]:
        total, changed = self.regions.total(), self.rows.total()
        yield f"The trees differ in {counted(total, 'region')}."
        if self.unusual:
            some = f"{self.unusual:,} of them" if total > 1 else "it"
            yield f"Only missing or unseen values reach {some}."
        if self.traffic:
            size = self.traffic.rows.total()
            share = f" ({100 * changed / size:.3g}%)" if changed else ""
            yield f"The prediction changes for {changed:,} of {counted(size, 'row')}{share}."
        yield ""
        pairs = sorted(self.regions, key=lambda pair: (-self.rows[pair], -self.regions[pair]))
        for pair in pairs[:_MOST_PAIRS]:
            rows = f", {counted(self.rows[pair], 'row')}" if self.traffic else ""
            change = " -> ".join(map(pt.output.spell, pair))
            yield f"  {change}: {counted(self.regions[pair], 'region')}{rows}"
        if len(pairs) > _MOST_PAIRS:
            yield f"  and {counted(len(pairs) - _MOST_PAIRS, 'other pair')} of labels"

    def details(self, shown: "Sequence[pt.Difference]") -> Iterator[str]:
        if shown:
            best = "most rows" if self.rows.total() else "fewest conditions"
            yield f"\nWith the {best} first:"
        for each in shown:
            remarks = ["only missing or unseen values"] if each.unusual else []
            if self.traffic:
                count = self.traffic.rows[each.leaves]
                example = f", such as row {self.traffic.first[each.leaves]}" if count else ""
                remarks.insert(0, counted(count, "row") + example)
            yield f"  {each}" + (f"  [{'; '.join(remarks)}]" if remarks else "")
        if 0 < len(shown) < self.regions.total():
            yield f"  and {self.regions.total() - len(shown):,} more; --top N shows N"
