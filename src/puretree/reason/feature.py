"""Writing a region directly: ``feature("age") < 18``."""

from collections.abc import Callable, Iterable
from operator import ge, gt, le, lt
from typing import Any, NoReturn, final

from attrs import frozen

from puretree.core.errors import KindError, PureTreeError
from puretree.core.hints import brief, hint
from puretree.core.instants import Instant
from puretree.core.questions import AtMost
from puretree.core.values import Feature, Value, as_cell, as_feature, as_value, in_order
from puretree.reason.condition import Condition
from puretree.reason.region import Region


@final
@frozen(eq=False)
class Term:
    """A feature that is waiting to be compared. Each comparison gives a `Region`.

    As in SQL, a missing cell meets no comparison.
    """

    name: Feature
    order: tuple[Value, ...] = ()

    __array_ufunc__ = None  # so that a numpy number on the left leaves the comparison to this

    def __lt__(self, bound: Any) -> Region:
        return self._bounded(lt, "high", bound, includes_high=False)

    def __le__(self, bound: Any) -> Region:
        return self._bounded(le, "high", bound)

    def __gt__(self, bound: Any) -> Region:
        return self._bounded(gt, "low", bound)

    def __ge__(self, bound: Any) -> Region:
        return self._bounded(ge, "low", bound, includes_low=True)

    def __eq__(self, value: Any) -> Region:  # type: ignore[override]
        if isinstance(as_cell(value), Instant):
            return self.__ge__(value) & self.__le__(value)
        return self.isin([value])

    def __ne__(self, value: Any) -> Region:  # type: ignore[override]
        return self.not_in([value])

    def isin(self, values: Iterable[Value]) -> Region:
        """Return the rows that hold one of these levels or numbers."""
        return self._known(levels=self._levels(values))

    def not_in(self, values: Iterable[Value]) -> Region:
        """Return the rows that hold anything else, an unseen level included."""
        return self._known(excluded=self._levels(values))

    def is_missing(self) -> Region:
        """Return the rows whose cell is missing."""
        return Region({self.name: Condition(levels=frozenset())})

    def is_not_missing(self) -> Region:
        """Return the rows whose cell is not missing."""
        return self._known()

    def __rand__(self, other: object) -> NoReturn:
        raise KindError(
            "& binds more tightly than a comparison.",
            "Put each condition in brackets: (age < 18) & (income > 0).",
        )

    def _known(self, **fields: Any) -> Region:
        return Region({self.name: Condition(missing=False, **fields)})

    def _bounded(
        self, compare: Callable[[int, int], bool], end: str, bound: Any, **included: bool
    ) -> Region:
        if self.order:
            [limit] = self._levels([bound])
            rank = self.order.index(limit)
            return self.isin(level for at, level in enumerate(self.order) if compare(at, rank))
        if isinstance(bound, str):
            raise KindError(
                f"a bound on {self.name!r} is a number, a date or a time, not {brief(bound)}.",
                "If it is a date, pass a datetime.date in place of the text.",
                f"If it is a level, give their order: feature({self.name!r}, order=[...]).",
            )
        return self._known(**{end: AtMost(self.name, bound).threshold}, **included)

    def _levels(self, values: Iterable[Value]) -> frozenset[Value]:
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise KindError(f"expected a set of levels, such as {{{values!r}}}, not {values!r}.")
        if None in (cells := list(map(as_cell, values))):
            raise PureTreeError(
                "a value to compare with can't be missing.",
                "Use .is_missing() or .is_not_missing().",
            )
        levels = in_order(map(as_value, cells))
        for level in levels:
            if self.order and level not in self.order:
                raise PureTreeError(
                    f"the order of {self.name!r} has no level {brief(level)}.",
                    hint(level, self.order, "levels"),
                )
        return frozenset(levels)


def feature(name: Feature, *, order: Iterable[Value] = ()) -> Term:
    """Return a feature to compare with ``<``, ``<=``, ``>``, ``>=``, ``==``, ``!=`` or `isin`.

    Each comparison gives a `Region`, and ``&`` joins them. `order` lists the levels of an ordered
    column from the lowest up.

    >>> print((feature("age") >= 18) & (feature("age") < 65) & feature("town").isin({"Oslo"}))
    18 <= age < 65 and town = Oslo
    """
    return Term(as_feature(name), tuple(map(as_value, order)))
