"""The least that a row would have to change to get another label."""

from collections.abc import Collection, Iterable, Mapping
from math import inf
from operator import itemgetter
from typing import Any, final

from attrs import frozen

from puretree.core.errors import DataError
from puretree.core.frozen_map import FrozenMap
from puretree.core.predict import Row, cells_of, predict
from puretree.core.questions import AtMost, IsMissing, Question, answer
from puretree.core.recursion import Recursion, run
from puretree.core.tree import Leaf, Tree
from puretree.core.values import Cell, Feature, Label, as_value
from puretree.core.words import spell, spell_name
from puretree.data.schema import Schema
from puretree.reason.condition import ANY
from puretree.reason.cursor import RegionCursor
from puretree.reason.domain import Domain, Domains, domains
from puretree.reason.explain import listing, spell_cell
from puretree.reason.region import Region, cell_of
from puretree.reason.simplify import by_feature
from puretree.reason.suggest import suggest


@final
@frozen
class Counterfactual:
    """A changed `row` that gets `label`. `changes` holds the old and the new cell by feature."""

    label: Label
    changes: Mapping[Feature, tuple[Cell, Cell]]
    row: Mapping[Feature, Any] | tuple[Any, ...]

    def __str__(self) -> str:
        if not self.changes:
            return f"The tree already predicts {spell(self.label)}."
        wishes = listing(
            f"{spell_name(feature)} were {spell_cell(new)} instead of {spell_cell(old)}"
            for feature, (old, new) in self.changes.items()
        )
        return f"It would predict {spell(self.label)} if {wishes}."


def counterfactual(
    tree: Tree,
    row: Row,
    *,
    label: Label | None = None,
    fixed: Feature | Iterable[Feature] = (),
    schema: Schema | None = None,
) -> Counterfactual | None:
    """Return the fewest changes that get `row` another label, or `label`; None if none do.

    The `fixed` features stay as they are, and no known cell becomes missing. Among equally few
    changes it takes the smallest, and a new number is the nearest tidy one. With `schema`, whole
    columns stay whole and levels are real ones. Without it the row's own cell is the guide, and
    a level that the tree does not name is written ``"other"``.

    Law: no such row gets the label with fewer changes.
    Cost: O(nodes log nodes).

    >>> from puretree import Split
    >>> print(counterfactual(Split(AtMost("kids", 2.5), Leaf("car"), Leaf("van")), {"kids": 1}))
    It would predict van if kids were 3 instead of 1.
    """
    known = domains([tree], schema)
    given = cells_of(row)
    cells = {feature: cell_of(given, feature) for feature in known}
    held = _features(fixed, by_feature(given))
    current = predict(tree, cells)
    aim = None if label is None else as_value(label)
    for *_, leaf, region in sorted(_leaves(tree, cells, held, known), key=itemgetter(0, 1)):
        if leaf.label == current if aim is None else leaf.label != aim:
            continue
        needs = region.conditions
        unmet = {name: needs[name] for name in cells if cells[name] not in needs.get(name, ANY)}
        if all(known[name].usual(condition) for name, condition in unmet.items()):
            new = {name: suggest(c, known[name], cells[name]) for name, c in unmet.items()}
            changes = FrozenMap({name: (cells[name], cell) for name, cell in new.items()})
            changed = FrozenMap({**by_feature(given), **new})
            keyed = isinstance(given, Mapping)
            return Counterfactual(leaf.label, changes, changed if keyed else (*changed.values(),))
    return None


def _features(fixed: Feature | Iterable[Feature], row: Mapping[Feature, Any]) -> set[Feature]:
    names = [fixed] if isinstance(fixed, str) or not isinstance(fixed, Iterable) else list(fixed)
    for name in names:
        if name not in row:
            raise DataError(f"can't hold {name!r} fixed: the row has no such feature.")
    return set(names)


def _leaves(
    tree: Tree, cells: Mapping[Feature, Cell], held: Collection[Feature], known: Domains
) -> list[tuple[int, float, Leaf, Region]]:
    """Return each leaf within the row's reach, after the number of changes and their total size."""
    cursor = RegionCursor()
    for feature, cell in cells.items():
        if cell is not None:
            cursor.enter(IsMissing(feature), False)
    moved: dict[Feature, float] = {}
    found = []

    def visit(node: Tree, distance: float) -> Recursion[None]:
        if isinstance(node, Leaf):
            found.append((len(moved), distance, node, cursor.region()))
            return
        feature = node.question.feature
        own = answer(node.question, cells[feature])
        for yes, subtree in cursor.ways(node):
            if yes == own:
                yield visit(subtree, distance)
            elif feature not in held:
                before = moved.get(feature)
                gap = _gap(node.question, cells[feature], known[feature])
                moved[feature] = max(gap, before or 0)
                yield visit(subtree, distance + moved[feature] - (before or 0))
                if before is None:
                    del moved[feature]
                else:
                    moved[feature] = before

    run(visit(tree, 0))
    return found


def _gap(question: Question, cell: Any, domain: Domain) -> float:
    """Return the size, from 0 to 1, of the move that gives `question` its other answer."""
    if cell is None or not isinstance(question, AtMost) or abs(cell) == inf:
        return 1
    # Measured against the range of the thresholds and the cell, or a lone threshold's own size.
    first, last = domain.thresholds[0], domain.thresholds[-1]
    try:
        step = abs(cell - question.threshold)
        share: float = step / (step + (last - first or abs(first) or 1))
    except OverflowError:
        return 1
    return share if share <= 1 else 1
