"""The columns that an export reads, each with how the training file spelled it."""

from collections import defaultdict
from math import isfinite
from typing import Any, NamedTuple

from attrs import evolve

from puretree.core import walk
from puretree.core.questions import AtMost, OneOf
from puretree.core.tree import Tree
from puretree.core.values import KINDS, Feature, Kind, Value, in_order
from puretree.core.words import spell, spell_name
from puretree.data.schema import Column, Schema, Spelling, described

_ALWAYS_MISSING = "", "?"
# Levels to puretree, which pandas would load as missing cells.
_LOST_TO_PANDAS = frozenset(
    "NA N/A n/a <NA> #N/A #NA NULL null None NaN nan -NaN -nan".split()  # noqa: SIM905
)
_HOLDS: dict[Kind | None, str] = {
    "number": "numbers",
    "text": "text",
    "boolean": "true or false",
    "date": "dates",
    "time": "times of day",
    "timestamp": "timestamps",
    None: "anything",
}


class Input(NamedTuple):
    """A column that the tree asks about. `kind` is the type of its cells, if that is known.

    `spelling.missing` lists the words for a missing cell, and `sentinels` the numbers, as -999.
    """

    name: Feature
    kind: Kind | None
    thresholds: list[Any]
    levels: list[Value]
    spelling: Spelling = Spelling()
    sentinels: tuple[float, ...] = ()
    comma: bool = False  # its numbers had a decimal comma
    only_iso: bool = False  # the export can't read its `spelling.date_format`

    @property
    def needs_text(self) -> bool:
        """Whether a loader would misread it: 1.234 as a little over 1, or 20/12/23 as of 2020."""
        pattern = self.spelling.date_format or ""
        return "." in self.spelling.grouping or "%y" in pattern or pattern.startswith("%Y-%d")

    @property
    def null_like(self) -> list[str]:
        """The levels that a loader may have turned into missing cells."""
        spellings = [*self.levels, *self.spelling.variants] if self.kind == "text" else []
        return sorted(_LOST_TO_PANDAS.intersection(spellings))

    @property
    def needs(self) -> str:
        """The kind of cell that it must hold."""
        words = _HOLDS[self.kind] + (" in ISO 8601" if self.only_iso else "")
        if self.needs_text:
            return f"{words} as text"
        return words + (", as 0.07 or 7%" if self.spelling.unit == "%" else "")

    def holds(self) -> str:
        """Return what the column must hold, in words."""
        how, words = self.spelling, self.needs
        if self.needs_text and not self.only_iso:
            words += f", such as {spell(how.date_format) if how.date_format else '1.234,5'}"
        elif how.unit not in ("", "%"):
            words += f" in {spell(how.unit)}"
        elif how.date_format and not self.only_iso:
            words += f", in ISO 8601 or as {spell(how.date_format)}"
        if how.zoned:
            words += ", with their time zones"
        if gaps := [*map(spell, self.sentinels), *map(spell, how.missing)]:
            words += f"; missing if {' or '.join(gaps)}"
        if self.null_like:
            words += f"; not missing if {' or '.join(self.null_like)}"
        return f"{spell_name(self.name)}: {words}"


def inputs(
    tree: Tree, exported: Tree, schema: Schema | None, *, tidy: bool = False
) -> dict[Feature, Input]:
    """Return the columns that `exported` asks about, which is `tree` without its idle questions.

    A `tidy` table holds typed values and the levels themselves, whatever the training file did.
    Cost: O(nodes + their levels).
    """
    thresholds: dict[Feature, set[Any]] = defaultdict(set)
    levels: dict[Feature, set[Value]] = defaultdict(set)
    kinds = walk.kinds(tree)  # which refuses a feature of two kinds
    for question in walk.questions(tree):
        if isinstance(question, AtMost):
            thresholds[question.feature].add(question.threshold)
        elif isinstance(question, OneOf):
            levels[question.feature].update(question.values)
    columns = {column.name: column for column in described(schema)}
    if schema and tidy:
        schema = evolve(schema, missing=())
        columns = {name: evolve(c, spelling=Spelling(), gaps=True) for name, c in columns.items()}
    found = {}
    for name in kinds if exported is tree else walk.kinds(exported):
        kind, named = kinds[name], in_order(levels[name])
        if named:
            kind = KINDS[type(named[0])]
        found[name] = Input(name, kind, sorted(thresholds[name]), named)
        if schema and name in columns:
            found[name] = _as_read(found[name], columns[name], schema)
    return found


def _as_read(asked: Input, column: Column, schema: Schema) -> Input:
    """Add what the schema knows. Words that the user called missing are so in every column."""
    levels = in_order({*column.levels, *asked.levels})
    kind = asked.kind or (KINDS[type(levels[0])] if levels else column.kind)
    how = column.spelling
    if column.gaps is None and not levels and column.kind in ("text", "ordered"):
        return asked  # the kind that is implied for a column that could hold anything
    if column.gaps is None and kind == "text" and how == Spelling():
        # Nothing is known of its file, so allow for all that the reader would have let pass.
        bare = all(level == str(level).strip() for level in levels)
        how = Spelling(missing=_ALWAYS_MISSING, padding=" " if bare else "")
    comma = schema.decimal == "," and not how.plain
    numbers = {w: _number(w, schema.decimal) for w in (*how.missing, *schema.missing)}
    sentinels = {n for n in numbers.values() if n is not None} if kind == "number" else set()
    if kind == "text":
        words = numbers.keys() - levels
    else:  # where any other word is an error, only those that were seen are worth a test
        words = {word for word in how.missing if numbers[word] not in sentinels}
    how = evolve(how, missing=sorted(words))
    return Input(asked.name, kind, asked.thresholds, levels, how, tuple(sorted(sentinels)), comma)


def _number(word: str, decimal: str | None) -> float | None:
    try:
        number = float(word.replace(decimal or ".", "."))
    except ValueError:
        return None
    if not isfinite(number):
        return None
    return int(word) if word.lstrip("-").isdigit() else number
