"""Turning scikit-learn's habit, ``fit(X, y)``, into an error that names the call that works."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from puretree.core.errors import KindError

P = ParamSpec("P")
R = TypeVar("R")


def takes_one_table(learn: Callable[P, R]) -> Callable[P, R]:
    """Mark a function whose only positional argument is its examples."""

    @wraps(learn)
    def checked(*given: P.args, **options: P.kwargs) -> R:
        if len(given) > 1 or "y" in options:
            name = learn.__name__
            raise KindError(
                f"{name} takes rows with their labels as one value, and its options by keyword.",
                f"Call {name}(dataset(X, y)).",
            )
        return learn(*given, **options)

    return checked
