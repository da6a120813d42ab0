"""Optional dependencies, imported on use."""

from collections.abc import Iterator
from contextlib import contextmanager

from puretree.core.errors import MissingExtraError


@contextmanager
def needs(extra: str, purpose: str) -> Iterator[None]:
    """Turn a failed import inside the block into a message with the install command."""
    try:
        yield
    except ImportError as error:
        raise MissingExtraError(
            f"{purpose} needs {error.name}, which is not installed. "
            f'Install puretree again with its "{extra}" extra: in a clone, pip install ".[{extra}]"'
        ) from error
