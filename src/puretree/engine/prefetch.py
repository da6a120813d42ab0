"""A hint to the processor, which `spans` gives its meaning."""

from typing import Any


def prefetch(array: Any, at: int) -> None:
    """Start to load an item that will soon be read. It may lie past the end."""
