"""The stated limits, and the check on options that count something."""

import operator

from puretree.core.errors import DataError, KindError, PureTreeError

MAX_ROWS = 30_000_000
MAX_COLUMNS = 100_000
MAX_CLASSES = 5_000

EVERY_SET_UP_TO = 12  # levels at a node, up to which every way to part them is tried
MOST_ORDERS = 8  # with more levels, they are lined up by each of this many commonest labels
FEW_VALUES = 20  # of a column, which are too few to fit any labels by chance


def fits_by_chance(levels: int, rows: int) -> bool:
    """Return whether a text column has so many levels that some set of them fits any labels."""
    return levels > max(FEW_VALUES, rows / 10)


def within(count: int, limit: int, things: str) -> None:
    """Refuse more `things` than their limit."""
    if count > limit:
        raise DataError(f"there are {count:,} {things}, and the limit is {limit:,}.")


def at_least(least: int, name: str, value: int) -> int:
    """Return the option `value` as an int, or say why it is not a whole number from `least` up."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise KindError(f"{name} must be a whole number, not {value!r}.")
    if value < least:
        raise PureTreeError(f"{name} must be {least} or more, not {value}.")
    return operator.index(value)
