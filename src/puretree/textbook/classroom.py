"""The learner as a class meets it: with its working shown, and as Quinlan's ID3."""

from collections.abc import Iterable, Mapping, Sequence, Sized
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from puretree.core.class_weights import ClassWeight
from puretree.core.criteria import TIE, Criterion, gain, gains_more, impurity
from puretree.core.errors import DataError, Option, PureTreeError
from puretree.core.hints import hint
from puretree.core.information import entropy
from puretree.core.limits import EVERY_SET_UP_TO, within
from puretree.core.questions import IsMissing, OneOf
from puretree.core.recursion import Recursion, run
from puretree.core.stopping import Limits, as_limits
from puretree.core.tree import Tree, leaf_of
from puretree.core.values import Feature, Value
from puretree.core.words import among, answers, spell_name
from puretree.data.example import Example
from puretree.data.schema import Schema
from puretree.textbook import forks
from puretree.textbook.forks import Fork
from puretree.textbook.learner import is_pure
from puretree.textbook.posing import posed
from puretree.textbook.rows import Order, Problem, Rows, features, weight
from puretree.textbook.working import Score, Step, Working

_MOST_ROWS = 100_000
_MOST_ANSWERS = 5_000_000  # at the root: its rows times its candidates
_MEASURES = {"entropy": "entropy", "gini": "Gini index", "variance": "variance"}


class _Lesson(NamedTuple):
    """What is the same at every node."""

    problem: Problem
    limits: Limits
    multiway: bool
    by_ratio: bool
    scales: Mapping[Feature, Sequence[Value]]
    units: Mapping[Feature, str]


def steps(
    examples: Iterable[Example],
    *,
    multiway: bool = False,
    criterion: Criterion | Literal["gain_ratio"] = "entropy",
    max_depth: int | None = None,
    min_split: int = 2,
    min_leaf: int = 1,
    min_gain: float | None = None,
    class_weight: ClassWeight = None,
    order: Order | None = None,
) -> Working:
    """Return the working at each node: its rows, its entropy, each gain, and why it stopped.

    The options are those of `grow`, or with `multiway` those of `id3`. A table is refused if its
    rows times its candidates are over five million.

    Law: ``steps(rows, **options).tree == grow(rows, **options)``.
    Cost: that of `grow`.

    >>> root, _, no = steps([Example({"age": 4}, "child"), Example({"age": 40}, "adult")])
    >>> root.impurity, root.chosen.words, no.path, no.stop
    (1.0, 'age <= 22', ('age > 22',), 'every row has that label')
    """
    if isinstance(examples, Sized):
        within(len(examples), _MOST_ROWS, "rows to work through by hand")
    if criterion not in (known := (*_MEASURES, "gain_ratio")):
        raise PureTreeError(
            f"there is no criterion {criterion!r}.", hint(criterion, known, "criteria")
        )
    if (by_ratio := criterion == "gain_ratio") and not multiway:
        raise PureTreeError(("the gain ratio goes with ", Option("multiway", True), "."))
    rows, problem = posed(examples, "entropy" if by_ratio else criterion, class_weight, order)
    if by_ratio and problem.criterion == "variance":
        raise PureTreeError("the gain ratio is for classes, and these labels are numbers.")
    _check_size(rows, problem, multiway)
    limits = as_limits(max_depth, min_split, min_leaf, min_gain)
    limits = limits.for_rows_of(Fraction(weight(rows), len(rows)))
    schema = getattr(examples, "schema", Schema(None, ()))
    scales = {**{column.name: column.scale for column in schema.columns}, **problem.order}
    units = {column.name: column.spelling.unit for column in schema.columns}
    lesson = _Lesson(problem, limits, multiway, by_ratio, scales, units)
    tree, found = run(_worked(rows, (), lesson))
    return Working(tree, _MEASURES[problem.criterion], tuple(found), schema.unit)


def id3(
    examples: Iterable[Example],
    *,
    criterion: Criterion | Literal["gain_ratio"] = "entropy",
    **options: Any,
) -> Tree:
    """Return ID3's tree, which gives each level of a column its own branch.

    It is an ordinary tree, in which those branches are a chain of questions. A level that a node's
    rows lack follows its largest branch. Numbers are cut at thresholds, as in C4.5. `criterion` may
    also be "gain_ratio", and the other `options` are those of `grow`.

    Law: with no limit, the tree fits all consistent data.
    Cost: O(columns * rows * levels * depth), where a number column has a level for each value.

    >>> from puretree import leaves
    >>> len(leaves(id3([Example([sky], sky == "sun") for sky in ("fog", "rain", "sun")])))
    3
    """
    return steps(examples, multiway=True, criterion=criterion, **options).tree


def _worked(rows: Rows, path: tuple[str, ...], lesson: _Lesson) -> Recursion[Any]:
    """Return the tree for some rows, and the steps that made it."""
    summary = lesson.problem.summary(rows)
    mixed = impurity(lesson.problem.criterion, summary)
    stop = _why_not_try(rows, len(path), lesson.limits)
    scores = () if stop else _scores(rows, lesson)
    merits = [score.gain if score.ratio is None else score.ratio for score in scores]
    bar = max(merits, default=0) - TIE * mixed
    best = next((score for score, merit in zip(scores, merits, strict=True) if merit >= bar), None)
    stop = stop or _why_not_ask(rows, best, lesson)
    found = [Step(path, summary, float(mixed), scores, None if stop else best, stop)]
    if stop or best is None:
        return leaf_of(summary), found
    parts = forks.branches(rows, best.questions)
    subtrees = {}
    for at, words in _headings(best.questions, parts, lesson):
        subtrees[at], below = yield _worked(parts[at], (*path, words), lesson)
        found += below
    return forks.joined(best.questions, [subtrees[at] for at in sorted(subtrees)]), found


def _why_not_try(rows: Rows, depth: int, limits: Limits) -> str | None:
    if is_pure(rows):
        return "every row has that label"
    if depth == limits.max_depth:
        return "the depth is at its limit"
    return "the rows are too few to split" if weight(rows) < limits.min_split else None


def _why_not_ask(rows: Rows, best: Score | None, lesson: _Lesson) -> str | None:
    problem, limits = lesson.problem, lesson.limits
    if best is None:
        return "no question " + (
            "leaves enough rows a side" if limits.min_leaf else "parts the rows"
        )
    sides = list(map(problem.summary, forks.branches(rows, best.questions)))
    if limits.min_gain is not None and not gains_more(problem.criterion, sides, limits.min_gain):
        return f"no gain is above {float(limits.min_gain):g}"
    return None


def _scores(rows: Rows, lesson: _Lesson) -> tuple[Score, ...]:
    """Return the score of each fork that leaves enough rows in every branch."""
    problem, found = lesson.problem, []
    for fork in dict.fromkeys(
        (forks.multiway if lesson.multiway else forks.two_way)(rows, problem)
    ):
        parts = forks.branches(rows, fork)
        if fork and all(parts) and min(map(weight, parts)) >= lesson.limits.min_leaf:
            gained = float(gain(problem.criterion, list(map(problem.summary, parts))))
            ratio = gained / entropy(map(weight, parts)) if lesson.by_ratio else None
            whole = _is_by_level(fork, rows, lesson)
            words = spell_name(fork[0].feature) if whole else _headings(fork, parts, lesson)[0][1]
            found.append(Score(fork, words, gained, ratio))
    return tuple(found)


def _is_by_level(fork: Fork, rows: Rows, lesson: _Lesson) -> bool:
    return lesson.multiway and forks.has_levels(rows, fork[0].feature, lesson.problem)


def _headings(fork: Fork, parts: list[Rows], lesson: _Lesson) -> list[tuple[int, str]]:
    """Return each branch's place in the fork and its words, in the order in which to show them."""
    question, feature = fork[0], fork[0].feature
    name, scale = spell_name(feature), lesson.scales.get(feature, ())
    cells: list[set[Any]] = [{row.features[feature] for row in part} for part in parts]
    if _is_by_level(fork, tuple(part[0] for part in parts), lesson):
        places = {level: at for at, (level,) in enumerate(cells)}
        levels = sorted(places.keys() - {None}, key=scale.index if scale else None)
        found = [(places[level], f"{name} {among({level})}") for level in levels]
        return found + [(places[None], f"{name} is missing") for _ in places.keys() & {None}]
    others = cells[1] - {None} if isinstance(question, OneOf) and not scale else ()
    gaps = [None in side and not isinstance(question, IsMissing) for side in cells]
    sides = enumerate(answers(question, others, scale, lesson.units.get(feature, "")))
    return [(at, f"{name} {words}" + " or missing" * gaps[at]) for at, words in sides]


def _check_size(rows: Rows, problem: Problem, multiway: bool) -> None:
    """Refuse at once what would take minutes."""
    asked = 0
    for feature in features(rows):
        values = len({row.features[feature] for row in rows})
        in_sets = not multiway and values <= EVERY_SET_UP_TO
        asked += (
            2 ** (values - 1) if in_sets and forks.has_levels(rows, feature, problem) else values
        )
    if asked * len(rows) > _MOST_ANSWERS:
        raise DataError(
            f"working by hand is for small tables, and this one has about {asked:,} questions to "
            f"ask of {len(rows):,} rows. The limit is {_MOST_ANSWERS:,} answers.",
            "Use fewer rows or columns.",
        )
