"""The columns and labels that tables and trees are drawn over."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime, time
from typing import Any, NamedTuple, TypeAlias, TypedDict, get_args

from hypothesis import strategies as st

from puretree.core.errors import KindError, PureTreeError
from puretree.core.limits import at_least
from puretree.core.summary import Task
from puretree.core.values import Feature, Kind, Value, as_cell
from puretree.strategies.drawing import PICK, long_lists

Values: TypeAlias = Sequence[Any] | st.SearchStrategy[Any]
Features: TypeAlias = Mapping[Any, Values]


class Ordered(tuple[Value, ...]):
    """The levels of an ordered column, from the lowest up, as one of `features`."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"Ordered({list(self)})"


_NAMES: dict[Kind, tuple[str, ...]] = {
    "number": ("x", "y", "z", "w"),
    "text": ("c", "d", "e", "f"),
    "boolean": ("p", "q", "r", "s"),
    "ordered": ("size", "fit"),
    "date": ("day", "due"),
    "time": ("opens", "shuts"),
    "timestamp": ("sent", "seen"),
}
_VALUES: dict[Kind, tuple[Any, ...]] = {
    "number": (0, 1, 2, 3, 1.5),
    "text": ("blue", "green", "red", "tan"),
    "boolean": (False, True),
    "ordered": Ordered(("XS", "S", "M", "L", "XL")),
    "date": tuple(date(2024, *day) for day in ((2, 28), (2, 29), (3, 1), (3, 4), (12, 31))),
    "time": (time(0), time(9), time(9, 15), time(9, 15, 1), time(23, 59)),
    "timestamp": tuple(
        datetime(2024, *at)
        for at in ((2, 29), (2, 29, 9), (2, 29, 9, 0, 1), (3, 1), (3, 1, 23, 59))
    ),
}
_AWKWARD_NAMES: dict[Kind, tuple[str, ...]] = {
    "number": ("order", "a b", 'say "x"', "年齢", "a.b", "%s {0}", "1"),
    "text": ("O'Hare", "back\\slash", "two\nlines", "<b>&amp;", "a,b", "`t`", "-- ;"),
    "boolean": ("class", "[z]", "=1+1", "é?", "/* :p */", "row", "#|"),
    "ordered": ("rank", "a <= b", "等級"),
    "date": ("date", "d/m/y", "日付"),
    "time": ("time", "h:m", "o'clock"),
    "timestamp": ("timestamp", "datetime", "at (UTC)"),
}
_AWKWARD_TEXT = (
    *("a,b", "a:b", "O'Hare", 'say "x"', "back\\", "two\nlines", "<b>&amp;", "日本", "🌳", ""),
    *("NULL", "None", "1", "007", "A", "a", "a ", "%s {0}", "-- ;", "=1+1", "\t\r\x1b", "`*/?"),
)
_AWKWARD_VALUES: dict[Kind, tuple[Any, ...]] = {
    "number": (
        *(0, -1, 0.1, 0.2, 0.30000000000000004, 2e-9, 6e-9, 20240103, 20240104),
        *(2**53, 2**53 + 1, 2**63 - 1, -(2**63), 5e-324, 1.7976931348623157e308, -1e300),
    ),
    "text": _AWKWARD_TEXT,
    "boolean": (False, True),
    "ordered": _AWKWARD_TEXT,
    "date": (date(1970, 1, 1), date(1969, 12, 31), date(1900, 2, 28), date.min, date.max),
    "time": (time.min, time(0, 0, 0, 1), time(12), time(12, 0, 0, 500_000), time.max),
    "timestamp": (
        *(datetime(1970, 1, 1), datetime(1969, 12, 31, 23, 59, 59, 999_999), datetime(1900, 1, 1)),
        *(datetime(2038, 1, 19, 3, 14, 8), datetime(2038, 1, 19, 3, 14, 8, 1)),
    ),
}
_NUMERIC_LABELS = (0.0, 1.0, 2.0, 2.5, 10.0, -4.0)
_AWKWARD_NUMERIC_LABELS = (0.0, 0.1, 0.2, 0.3, -1.0, 1e-9, 2e-9, 1e9 + 0.1, 1e9 + 0.2, -1e15)
_WEIGHTS = (1, 2, 3, 0.5, 0.1, 0)


@st.composite
def domains(
    draw: st.DrawFn,
    *,
    kinds: Sequence[Kind] = ("number", "text", "boolean"),
    max_features: int = 3,
    awkward: bool = False,
) -> Mapping[Any, Sequence[Any]]:
    """Draw features, each with the values that it may hold, to pass on as `features`.

    With `awkward`, names and levels hold quotes, line breaks, markup and SQL keywords, and numbers
    and dates are huge, tiny or close together.
    """
    if not kinds or not set(kinds) <= _NAMES.keys():
        raise PureTreeError(f"kinds must list some of {list(_NAMES)}, not {kinds!r}.")
    names = _AWKWARD_NAMES if awkward else _NAMES
    unused = {kind: list(names[kind]) for kind in kinds}
    drawn: dict[Feature, Sequence[Any]] = {}
    most = at_least(1, "max_features", max_features)
    for kind in draw(long_lists(st.sampled_from(kinds), 1, most)):
        left = unused[kind] or [f"{kind}{len(drawn)}"]
        name = left.pop(draw(PICK) % len(left) if awkward else 0)
        values = draw(_some(_AWKWARD_VALUES[kind])) if awkward else _VALUES[kind]
        drawn[name] = Ordered(values) if kind == "ordered" else values
    return drawn


def _some(values: Sequence[Any]) -> st.SearchStrategy[list[Any]]:
    return st.lists(st.sampled_from(values), min_size=2, max_size=4, unique=True)


class Options(TypedDict, total=False):
    """The options that `examples`, `datasets` and `trees` share."""

    features: Features | st.SearchStrategy[Features]
    labels: Values
    task: Task
    weights: bool | Values
    missing: bool
    kinds: Sequence[Kind]
    max_features: int
    awkward: bool


class World(NamedTuple):
    """What one table or tree is drawn from. `task` is None if the labels are to decide it."""

    features: Features
    labels: st.SearchStrategy[Any]
    weights: st.SearchStrategy[Any]
    task: Task | None
    missing: bool

    def cells(self, name: Feature) -> st.SearchStrategy[Any]:
        """Return the strategy for one cell of a column."""
        values = self.features[name]
        if not isinstance(values, st.SearchStrategy):
            return st.sampled_from([*values, *[None] * self.missing])
        if not self.missing:
            return values.filter(lambda value: as_cell(value) is not None)
        return st.tuples(values, st.integers(0, 7)).map(lambda two: two[0] if two[1] < 7 else None)


def world(
    draw: st.DrawFn,
    *,
    features: Features | st.SearchStrategy[Features] | None = None,
    labels: Values | None = None,
    task: Task | None = None,
    weights: bool | Values = False,
    missing: bool = True,
    **options: Any,
) -> World:
    """Check the shared options, and draw whatever they leave open."""
    default = domains(**options)  # made even if unused, so that a misspelt option is refused
    features = default if features is None else features
    chosen = draw(features) if isinstance(features, st.SearchStrategy) else features
    if not isinstance(chosen, Mapping) or not all(
        isinstance(values, Iterable | st.SearchStrategy) for values in chosen.values()
    ):
        raise KindError(
            f"features must map each name to a list of its values or a strategy, not {chosen!r}."
        )
    if task not in (None, *get_args(Task)):
        raise PureTreeError(f"task must be 'classification' or 'regression', not {task!r}.")
    if labels is None and options.get("awkward"):
        labels = draw(_some(_AWKWARD_NUMERIC_LABELS if task == "regression" else _AWKWARD_TEXT))
    elif labels is None:
        labels = _NUMERIC_LABELS if task == "regression" else ("a", "b", "c")
    if isinstance(weights, bool):
        weights = _WEIGHTS if weights else (1,)
    return World(chosen, one_of(labels), one_of(weights), task, missing)


def one_of(values: Values) -> st.SearchStrategy[Any]:
    """Return the strategy for an option that is a list of values, or is a strategy already."""
    return values if isinstance(values, st.SearchStrategy) else st.sampled_from(values)
