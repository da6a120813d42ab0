"""The least that a row would have to change to get another answer."""

from collections.abc import Collection, Iterable, Mapping
from math import inf
from operator import itemgetter
from typing import Any, final

from attrs import field, frozen

from puretree.core.errors import DataError
from puretree.core.frozen_map import FrozenMap
from puretree.core.hints import brief, hint
from puretree.core.instants import Instant, like, ticks
from puretree.core.pickling import Rebuilt
from puretree.core.predict import Row, cells_of, predict
from puretree.core.questions import AtMost, IsMissing, OneOf, Question, answer
from puretree.core.recursion import Recursion, run
from puretree.core.tree import Leaf, Tree
from puretree.core.values import Cell, Feature, Kind, Label
from puretree.core.walk import leaves, task_of
from puretree.core.words import listing, spell, spell_cell, spell_name
from puretree.data.schema import Schema, described
from puretree.reason.aim import Aim, Labels, as_aim
from puretree.reason.condition import ANY
from puretree.reason.cursor import RegionCursor
from puretree.reason.domain import Domain, Domains, domains
from puretree.reason.region import Region
from puretree.reason.rows import Units, by_feature, cell_of, units_of
from puretree.reason.suggest import suggest

_DAY = 86_400_000_000  # in the ticks of a time or a timestamp
_LONG_MOVE: dict[Kind, int] = {"date": 365, "timestamp": 365 * _DAY, "time": _DAY}


@final
@frozen(getstate_setstate=False)
class Counterfactual(Rebuilt):
    """A changed `row` that gets `label`. `changes` holds the old and the new cell by feature."""

    label: Label
    changes: Mapping[Feature, tuple[Cell, Cell]]
    row: Mapping[Feature, Any] | tuple[Any, ...]
    _outcome: str = field(default="", eq=False, repr=False)
    _units: Units = field(factory=dict, eq=False, repr=False)

    def __str__(self) -> str:
        outcome = self._outcome or spell(self.label)
        if not self.changes:
            return f"The tree already predicts {outcome}."
        return f"It would predict {outcome} if {listing(map(self._wish, self.changes))}."

    def _wish(self, feature: Feature) -> str:
        old, new = (
            spell_cell(cell, self._units.get(feature, "")) for cell in self.changes[feature]
        )
        return f"{spell_name(feature)} were {new} instead of {old}"


def counterfactual(
    tree: Tree,
    row: Row,
    *,
    label: Labels = None,
    at_least: float | None = None,
    at_most: float | None = None,
    fixed: Feature | Iterable[Feature] = (),
    schema: Schema | None = None,
) -> Counterfactual | None:
    """Return the fewest changes that get `row` another label, or `label`; None if none do.

    `at_least` and `at_most` aim at a predicted number instead, or with `label` at its probability.
    The `fixed` features stay as they are, and no known cell becomes missing. Among equally few
    changes it takes the smallest, and a new number is the nearest tidy one. With `schema`, whole
    columns stay whole and levels are real ones. Without it the row's own cell is the guide, and
    a level that the tree does not name is written ``"other"``.

    Law: no such row gets what is wanted with fewer changes.
    Cost: O(nodes log nodes).

    >>> from puretree import Split
    >>> print(counterfactual(Split(AtMost("kids", 2.5), Leaf("car"), Leaf("van")), {"kids": 1}))
    It would predict van if kids were 3 instead of 1.
    """
    known = domains([tree], schema)
    given = cells_of(row)
    cells = {feature: cell_of(given, feature) for feature in known}
    held = _held(fixed, [*by_feature(given), *(column.name for column in described(schema))])
    current = predict(tree, cells)
    if label is None and at_least is None and at_most is None and task_of(tree) != "regression":
        aim = Aim(tuple({leaf.label for leaf in leaves(tree)} - {current}))
    else:
        aim = as_aim(tree, schema, label, at_least, at_most)
    for *_, leaf, region in sorted(_leaves(tree, cells, held, known), key=itemgetter(0, 1)):
        if aim.met(leaf) and (new := _moved_into(region, cells, known)) is not None:
            changes = FrozenMap({name: (cells[name], cell) for name, cell in new.items()})
            changed = FrozenMap({**by_feature(given), **new})
            in_form = changed if isinstance(given, Mapping) else (*changed.values(),)
            return Counterfactual(leaf.label, changes, in_form, aim.outcome(leaf), units_of(schema))
    return None


def _held(fixed: Feature | Iterable[Feature], features: Collection[Feature]) -> set[Feature]:
    names = [fixed] if isinstance(fixed, str) or not isinstance(fixed, Iterable) else list(fixed)
    known = dict.fromkeys(features)
    for name in names:
        if name not in known:
            raise DataError(
                f"can't hold {brief(name)} fixed: the row has no such feature.",
                hint(name, known, "features"),
            )
    return set(names)


def _moved_into(
    region: Region, cells: Mapping[Feature, Cell], known: Domains
) -> dict[Feature, Cell] | None:
    """Return the new cells that put a row in the region, or None if no usual ones do."""
    needs = region.conditions
    unmet = {name: needs[name] for name in cells if cells[name] not in needs.get(name, ANY)}
    if not all(known[name].usual(condition) for name, condition in unmet.items()):
        return None
    return {name: suggest(need, known[name], cells[name]) for name, need in unmet.items()}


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
                yield cross(node.question, subtree, distance)

    def cross(question: Question, subtree: Tree, distance: float) -> Recursion[None]:
        """Visit the side that the row does not take. A feature moves as far as it ever has to."""
        feature = question.feature
        so_far = moved.pop(feature, None)
        moved[feature] = max(_move(question, cells[feature], known[feature]), so_far or 0)
        yield visit(subtree, distance + moved[feature] - (so_far or 0))
        del moved[feature]
        if so_far is not None:
            moved[feature] = so_far

    run(visit(tree, 0))
    return found


def _move(question: Question, cell: Any, domain: Domain) -> float:
    """Return the size, from 0 to 1, of the move that gives `question` its other answer."""
    if isinstance(question, OneOf) and cell in domain.scale:
        own, start = cell in question.values, domain.scale.index(cell)
        across = (at for at, level in enumerate(domain.scale) if (level in question.values) != own)
        steps = min((abs(at - start) for at in across), default=len(domain.scale))
        return steps / (steps + len(domain.scale) - 1)
    if cell is None or not isinstance(question, AtMost) or cell in (-inf, inf):
        return 1
    points = cell, question.threshold, domain.thresholds[0], domain.thresholds[-1]
    if isinstance(cell, Instant):
        points = tuple(ticks(like(question.threshold, each)) for each in points)  # type: ignore[assignment, arg-type]
    here, there, first, last = points
    # Measured against the range of the thresholds, or else a year, a day or the lone one's size.
    try:
        step = abs(here - there)
        share: float = step / (
            step + (last - first or _LONG_MOVE.get(domain.kind, abs(first) or 1))
        )
    except OverflowError:
        return 1
    return share if share <= 1 else 1
