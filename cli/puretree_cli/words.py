"""Checks for the commands that have several forms, told apart by their positional words."""

import re

import puretree as pt


def positional(words: list[str] | None, usage: str) -> list[str]:
    """Return the words, which Typer let through even if they look like options."""
    for word in words or ():
        if re.match(r"--?[^\d.]", word):
            raise pt.PureTreeError(f"there is no option {word}. --help lists them.")
    if not words:
        raise pt.PureTreeError(f"no file is named. The form is: puretree {usage}")
    return words


def flags(**options: object) -> list[str]:
    """Return the options that were given, spelled as on the command line."""
    given = (name for name, value in options.items() if value is not None and value is not False)
    return [f"--{name.replace('_', '-')}" for name in given]


def alone(what: str, others: list[str]) -> None:
    """Refuse options that would otherwise be ignored."""
    if others:
        raise pt.PureTreeError(f"{what} does not go with {' or '.join(others)}.")
