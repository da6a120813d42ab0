"""Two trees' differences, counted, ranked and put in words."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple, final

from attrs import field, frozen

from puretree.core.errors import Option
from puretree.core.values import Label
from puretree.core.words import percent, plural, spell, spell_measure
from puretree.reason.diff import Difference
from puretree.reason.gaps import Measure

_MOST_PAIRS = 12  # of labels, in the summary


class Shown(NamedTuple):
    """A difference, the `rows` of the data in it, and the number of the `first`, counted from 1."""

    difference: Difference
    rows: int
    first: int | None


@final
@frozen(kw_only=True)
class Comparison:
    """How two models differ in their `measure`: "labels", "probabilities" or "numbers".

    They differ, by more than the `tolerance`, in so many `regions`, of which some are `unusual` and
    the `top` few are listed. Of the data's `rows`, `changed` lie in one. `moves` counts the regions
    and the rows for each pair of unlike labels. Where there is no region, `widest` is the largest
    gap that did not count, if any, and `same_labels` says whether every row keeps its label.
    `misreadings` are the ways in which one file gives the two models different cells.
    """

    measure: Measure
    tolerance: float | None
    regions: int
    unusual: int
    top: tuple[Shown, ...]
    rows: int | None
    changed: int
    moves: Mapping[tuple[Label, Label], tuple[int, int]]
    widest: Difference | None = None
    same_labels: bool = False
    misreadings: tuple[str, ...] = ()
    _unit: str = field(default="", repr=False)

    @property
    def agree(self) -> bool:
        """Whether there is no region, and both models read a file alike."""
        return not (self.regions or self.misreadings)

    def worded(self, option: Callable[[Option], str] = str) -> str:
        """Return the whole report, with each option as that function spells it."""
        parts = [self._agreement(option)]
        if self.regions:
            parts = [self._summary(), self._moves(), self._top(option)]
        if self.misreadings:
            lines = ["The models read a file differently:", *(f"  {m}" for m in self.misreadings)]
            parts.append(iter(lines))
        return "\n\n".join(filter(None, map("\n".join, parts)))

    def __str__(self) -> str:
        return self.worded()

    def _agreement(self, option: Callable[[Option], str]) -> Iterator[str]:
        if self.measure == "labels" and self.widest:
            yield "Every possible row gets the same label, but the probabilities differ."
        elif self.widest:
            yield f"No {self._thing} moves{self._beyond}, for any possible row."
        elif self.same_labels:
            yield "The trees predict the same for every possible row."
        else:
            yield "Every possible row gets the same probabilities."
        if self.measure == "probabilities" and not self.same_labels:
            yield "Some rows still get another label."
        if self.widest:
            gap = spell_measure(self.widest.gap or 0, unit=self._unit)
            yield f"\nThe largest gap is {gap}:\n  {self.widest}"
        if self.measure == "labels" and self.widest:
            yield f"\nPass {option(Option('tolerance', 0))} to count such gaps as differences."

    @property
    def _thing(self) -> str:
        return "probability" if self.measure == "probabilities" else "prediction"

    @property
    def _beyond(self) -> str:
        if not self.tolerance:
            return ""
        return f" by more than {spell_measure(self.tolerance, 0, self._unit)}"

    def _summary(self) -> Iterator[str]:
        things = {"labels": "trees", "numbers": "predictions"}.get(self.measure, self.measure)
        yield f"The {things} differ{self._beyond} in {plural(self.regions, 'region')}."
        if self.unusual:
            some = f"{self.unusual:,} of them" if self.regions > 1 else "it"
            yield f"Only missing or unseen values reach {some}."
        if self.rows is not None:
            share = f" ({percent(self.changed / self.rows)})" if self.changed else ""
            rows = f"{self.changed:,} of {plural(self.rows, 'row')}{share}"
            yield f"The {self._thing} changes{self._beyond} for {rows}."

    def _moves(self) -> Iterator[str]:
        pairs = sorted(self.moves, key=lambda pair: self.moves[pair][::-1], reverse=True)
        for pair in pairs[:_MOST_PAIRS]:
            regions, rows = self.moves[pair]
            held = "" if self.rows is None else f", {plural(rows, 'row')}"
            yield f"  {' -> '.join(map(spell, pair))}: {plural(regions, 'region')}{held}"
        if len(pairs) > _MOST_PAIRS:
            yield f"  and {plural(len(pairs) - _MOST_PAIRS, 'other pair')} of labels"

    def _top(self, option: Callable[[Option], str]) -> Iterator[str]:
        if not self.top:
            return
        if self.measure == "labels":
            yield f"With the {'most rows' if self.changed else 'fewest conditions'} first:"
        else:
            yield f"With the largest changes{' to these rows' if self.changed else ''} first:"
        for difference, rows, first in self.top:
            remarks = ["only missing or unseen values"] if difference.unusual else []
            if self.rows is not None:
                remarks.insert(0, plural(rows, "row") + (f", such as row {first}" if rows else ""))
            yield f"  {difference}" + (f"  [{'; '.join(remarks)}]" if remarks else "")
        if more := self.regions - len(self.top):
            yield f"  and {more:,} more; {option(Option('top', self.regions))} shows all"
