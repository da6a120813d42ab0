"""Hypothesis strategies for examples, trees, rows and search trees.

Values come from small domains, so ties and repeated rows are routine. A drawn feature's name
always has the same kind, so any two trees can be compared, and any tree can score examples that
have its features.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, combinations, compress, islice
from math import inf, nextafter
from typing import Any, TypeAlias, TypedDict, Unpack

import puretree as pt
from puretree.core import walk
from puretree.core.counts import as_counts, vote
from puretree.core.errors import KindError, PureTreeError
from puretree.core.extras import needs
from puretree.core.limits import at_least
from puretree.core.questions import AtMost, IsMissing, OneOf, Question, answer
from puretree.core.recursion import Recursion, run
from puretree.core.tree import Leaf, Split, Tree
from puretree.core.values import KINDS, Cell, Feature, Kind, Label, Value, in_order
from puretree.data.example import Example

with needs("hypothesis", "puretree.strategies"):
    from hypothesis import strategies as st

__all__ = ["bsts", "datasets", "domains", "examples", "rows", "trees"]

Domains: TypeAlias = Mapping[Any, Sequence[Value]]

_NAMES: dict[Kind, tuple[str, ...]] = {
    "number": ("x", "y", "z", "w"),
    "text": ("c", "d", "e", "f"),
    "boolean": ("p", "q", "r", "s"),
}
_VALUES: dict[Kind, tuple[Value, ...]] = {
    "number": (0, 1, 2, 3, 1.5),
    "text": ("blue", "green", "red", "tan"),
    "boolean": (False, True),
}
_AWKWARD_NAMES: dict[Kind, tuple[str, ...]] = {
    "number": ("order", "a b", 'say "x"', "年齢", "a.b", "%s {0}", "1"),
    "text": ("O'Hare", "back\\slash", "two\nlines", "<b>&amp;", "a,b", "`t`", "-- ;"),
    "boolean": ("class", "[z]", "=1+1", "é?", "/* :p */", "row", "#|"),
}
_AWKWARD_TEXT = (
    *("a,b", "a:b", "O'Hare", 'say "x"', "back\\", "two\nlines", "<b>&amp;", "日本", "🌳", ""),
    *("NULL", "None", "1", "007", "A", "a", "a ", "%s {0}", "-- ;", "=1+1", "\t\r\x1b", "`*/?"),
)
_AWKWARD_VALUES: dict[Kind, tuple[Value, ...]] = {
    "number": (
        *(0, -1, 0.1, 0.2, 0.30000000000000004, 2e-9, 6e-9, 20240103, 20240104),
        *(2**53, 2**53 + 1, 2**63 - 1, -(2**63), 5e-324, 1.7976931348623157e308, -1e300),
    ),
    "text": _AWKWARD_TEXT,
    "boolean": (False, True),
}
_PICK = st.integers(0, 255)  # taken modulo the choices at hand, so every step stays valid


class _Options(TypedDict, total=False):
    """The options that `examples`, `datasets` and `trees` share."""

    features: Domains | st.SearchStrategy[Domains]
    labels: Sequence[Label]
    missing: bool
    kinds: Sequence[Kind]
    max_features: int
    awkward: bool


@st.composite
def domains(
    draw: st.DrawFn,
    *,
    kinds: Sequence[Kind] = ("number", "text", "boolean"),
    max_features: int = 3,
    awkward: bool = False,
) -> Domains:
    """Draw features, each with the values that it may hold, to pass on as `features`.

    With `awkward`, names and levels hold quotes, line breaks, markup and SQL keywords, and numbers
    are huge, tiny or close together.
    """
    if not kinds or not set(kinds) <= _NAMES.keys():
        raise PureTreeError(f"kinds must list some of {list(_NAMES)}, not {kinds!r}.")
    names = _AWKWARD_NAMES if awkward else _NAMES
    unused = {kind: list(names[kind]) for kind in kinds}
    drawn: dict[Feature, Sequence[Value]] = {}
    most = at_least(1, "max_features", max_features)
    for kind in draw(st.lists(st.sampled_from(kinds), min_size=1, max_size=most)):
        left = unused[kind] or [f"{kind}{len(drawn)}"]
        name = left.pop(draw(_PICK) % len(left) if awkward else 0)
        drawn[name] = draw(_some(_AWKWARD_VALUES[kind])) if awkward else _VALUES[kind]
    return drawn


def _some(values: Sequence[Value]) -> st.SearchStrategy[list[Value]]:
    return st.lists(st.sampled_from(values), min_size=2, max_size=4, unique=True)


def _world(
    draw: st.DrawFn,
    *,
    features: Domains | st.SearchStrategy[Domains] | None = None,
    labels: Sequence[Label] | None = None,
    missing: bool = True,
    **options: Any,
) -> tuple[dict[Feature, list[Cell]], Sequence[Label]]:
    """Return the cells that each feature may hold, and the labels."""
    default = domains(**options)  # made even if unused, so that a misspelt option is refused
    features = default if features is None else features
    chosen = draw(features) if isinstance(features, st.SearchStrategy) else features
    if not isinstance(chosen, Mapping) or not all(isinstance(v, Iterable) for v in chosen.values()):
        raise KindError(f"features must map each name to a list of its values, not {chosen!r}.")
    if labels is None:
        labels = draw(_some(_AWKWARD_TEXT)) if options.get("awkward") else ("a", "b", "c")
    return {name: [*values, *[None] * missing] for name, values in chosen.items()}, labels


@st.composite
def examples(
    draw: st.DrawFn,
    *,
    min_rows: int = 1,
    max_rows: int = 16,
    consistent: bool = False,
    **options: Unpack[_Options],
) -> tuple[Example, ...]:
    """Draw a tuple of examples. If `consistent`, identical rows have the same label.

    `features` maps each name to its values, or is a strategy for that; by default it is
    ``domains(kinds=, max_features=, awkward=)``. `labels` lists the classes, and ``missing=False``
    leaves no cell missing.
    """
    cells, labels = _world(draw, **options)
    row = st.tuples(st.tuples(*map(st.sampled_from, cells.values())), st.sampled_from(labels))
    drawn = draw(st.lists(row, min_size=min_rows, max_size=max_rows))
    if options.get("features") is None:
        # Dropping a column is a choice of its own, which shrinking can make without moving a row.
        kept = [draw(st.integers(0, 15)) > 0 for _ in cells]
        kept[0] |= not any(kept)
        cells = dict(compress(cells.items(), kept))
        drawn = [(tuple(compress(row, kept)), label) for row, label in drawn]
    if consistent:
        label_of = dict(drawn)
        drawn = [(row, label_of[row]) for row, _ in drawn]
    if list(cells) == list(range(len(cells))):
        return tuple(Example(row, label) for row, label in drawn)
    return tuple(Example(dict(zip(cells, row, strict=True)), label) for row, label in drawn)


def datasets(
    *, min_rows: int = 1, max_rows: int = 16, consistent: bool = False, **options: Unpack[_Options]
) -> "st.SearchStrategy[pt.Dataset]":
    """Draw what `examples` draws, as a `Dataset`."""
    drawn = examples(min_rows=min_rows, max_rows=max_rows, consistent=consistent, **options)
    return drawn.map(pt.dataset)


@st.composite
def trees(
    draw: st.DrawFn,
    *,
    max_leaves: int = 8,
    counts: bool = True,
    dead_branches: bool = False,
    **options: Unpack[_Options],
) -> Tree:
    """Draw a tree, built directly and not grown. The other options are those of `examples`.

    Some row reaches every leaf, unless `dead_branches`. With `counts`, every leaf has them and its
    label is their vote.
    """
    cells, labels = _world(draw, **options)
    label = st.sampled_from(labels)
    tallies = st.dictionaries(label, st.integers(1, 4), min_size=1).map(as_counts)
    leaf = tallies.map(lambda tally: Leaf(vote(tally), tally)) if counts else label.map(Leaf)
    # The tree is a list of steps that each split a leaf, so it shrinks by dropping any of them.
    step = st.tuples(_PICK, _PICK, _PICK, leaf)
    parts: list[Leaf | tuple[Question, int, int]] = [draw(leaf)]
    reaching = {0: cells}  # the cells that reach each leaf, by its place in `parts`
    most = at_least(1, "max_leaves", max_leaves) - 1
    for which, feature, ask, new in draw(st.lists(step, max_size=most)):
        place = list(reaching)[which % len(reaching)]
        held = cells if dead_branches else reaching[place]
        choices = [found for name in held if (found := list(_questions(name, held[name])))]
        if not choices:
            continue
        questions = choices[feature % len(choices)]
        question = questions[ask % len(questions)]
        name, yes, no = question.feature, len(parts), len(parts) + 1
        del reaching[place]
        for child, side in (yes, True), (no, False):
            reaching[child] = held | {name: _answering(question, side, held[name])}
        parts += parts[place], new
        parts[place] = question, yes, no
    built: dict[int, Tree] = {}
    for place, part in reversed(list(enumerate(parts))):
        built[place] = part if isinstance(part, Leaf) else Split(part[0], *map(built.pop, part[1:]))
    return built[0]


def _questions(name: Feature, cells: Sequence[Any]) -> Iterator[Question]:
    """Yield questions that some of the cells answer with yes, and some with no."""
    values: list[Any] = in_order(cell for cell in cells if cell is not None)
    answers = (False, True) if None in cells else (False,)
    if values and KINDS[type(values[0])] == "number":
        yield from (AtMost(name, t, missing=m) for t in values[:-1] if t > -inf for m in answers)
    else:
        sets = chain.from_iterable(combinations(values, size) for size in range(1, len(values)))
        yield from (OneOf(name, s, missing=m) for s in islice(sets, 100) for m in answers)
    if values and None in cells:
        yield IsMissing(name)


def _answering(question: Question, side: bool, cells: Sequence[Any]) -> list[Any]:
    return [cell for cell in cells if answer(question, cell) == side]


def rows(*trees: Tree, missing: bool = True) -> st.SearchStrategy[dict[Feature, Cell]]:
    """Draw a row with every feature that the trees ask about, aimed at one of their leaves.

    Numbers lie on a threshold or right beside it, and text is a known level or an unseen one.
    """
    cells = {name: [*values, *[None] * missing] for name, values in _probes(trees).items()}
    paths: list[Any] = []  # one a leaf, each linked upwards as (question, side, rest)
    pending: list[Any] = [(tree, None) for tree in trees]
    while pending:
        node, path = pending.pop()
        if isinstance(node, Split):
            pending.append((node.no, (node.question, False, path)))
            pending.append((node.yes, (node.question, True, path)))
        else:
            paths.append(path)

    def aimed_at(leaf: int) -> st.SearchStrategy[dict[Feature, Cell]]:
        held, path = dict(cells), paths[leaf]
        while path:
            question, side, path = path
            name = question.feature
            held[name] = _answering(question, side, held[name]) or held[name]
        return st.tuples(*map(st.sampled_from, held.values())).map(
            lambda row: dict(zip(held, row, strict=True))
        )

    return st.integers(0, len(paths) - 1).flatmap(aimed_at)


def _probes(trees: Sequence[Tree]) -> dict[Feature, list[Value]]:
    """Return, for each feature, values that give every possible set of answers."""
    found: dict[Feature, dict[Any, None]] = {name: {} for name in walk.kinds(*trees)}
    levels: set[Feature] = set()
    for question in (n.question for t in trees for n in walk.nodes(t) if isinstance(n, Split)):
        if isinstance(question, AtMost):
            t = question.threshold
            beside = [nextafter(t, inf)] if isinstance(t, float) or abs(t) < 2**53 else []
            found[question.feature] |= dict.fromkeys([t, t + 1, t - 1, *beside])
        elif isinstance(question, OneOf):
            found[question.feature] |= dict.fromkeys(in_order(question.values))
            levels.add(question.feature)
    for name in levels:
        found[name][_unseen(list(found[name]))] = None
    return {name: list(values) or [0] for name, values in found.items()}


def _unseen(levels: list[Any]) -> Value:
    if isinstance(levels[0], bool):
        return not levels[0]
    if isinstance(levels[0], str):
        return max(levels) + "?"  # type: ignore[no-any-return]
    return min(set(range(len(levels) + 1)).difference(levels))


@st.composite
def bsts(
    draw: st.DrawFn, *, keys: st.SearchStrategy[Any] | None = None, max_size: int = 10
) -> "pt.bst.Empty | pt.bst.Node[Any]":
    """Draw a search tree of any shape, built without `insert`. Keys are 0 to 9 by default."""

    def build(ordered: list[Any]) -> Recursion[Any]:
        if not ordered:
            return pt.bst.Empty()
        root = draw(st.integers(0, len(ordered) - 1))
        left = yield build(ordered[:root])
        return pt.bst.Node(ordered[root], left, (yield build(ordered[root + 1 :])))

    key = st.integers(0, 9) if keys is None else keys
    return run(build(sorted(draw(st.lists(key, max_size=max_size, unique=True)))))  # type: ignore[no-any-return]
