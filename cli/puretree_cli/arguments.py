"""The words of a command line: checking them, and speaking of them in messages."""

import re
import shlex
from difflib import get_close_matches
from typing import Annotated, Any

import typer

import puretree as pt

ModelFile = Annotated[str, typer.Argument(metavar="MODEL", help="A file from train --save.")]

# Names that are easily taken for one another. A command's own is the first that it has.
_SYNONYMS = ("--output", "--save", "--plot", "--out", "-o"), ("--label", "--target")
_NAME_COLUMNS = {"label", "ignore", "text", "weight", "keep", "use", "group", "time"}


def option(metavar: str, text: str, **more: Any) -> Any:
    """Declare an option that takes a value, which its help calls `metavar`."""
    return typer.Option(metavar=metavar, help=text, **more)


def no_such_option(word: str, context: typer.Context) -> "pt.PureTreeError":
    """Return the error for an option that the command lacks, with the one that may be meant."""
    known = [name for each in context.command.params for name in each.opts if name[0] == "-"]
    name = word.partition("=")[0]
    meant = [each for names in _SYNONYMS if name in names for each in names if each in known]
    close = meant or get_close_matches(name, known, n=1, cutoff=0.7)
    advice = f"Did you mean {close[0]}?" if close else "--help lists them."
    return pt.PureTreeError(f"there is no option {word}. {advice}")


def positional(words: list[str] | None, usage: str, context: typer.Context) -> list[str]:
    """Return the words, which Typer let through even if they look like options."""
    for word in words or ():
        if re.match(r"--?[^\d.]", word):
            raise no_such_option(word, context)
    if not words:
        raise pt.PureTreeError(f"no file is named. The form is: puretree {usage}")
    return words


def given(**options: object) -> dict[str, Any]:
    """Return the options that were given. A limit of 0 is one."""
    return {name: each for name, each in options.items() if each is not None and each is not False}


def flags(**options: object) -> list[str]:
    """Return the options that were given, spelled as on the command line."""
    return [f"--{name.replace('_', '-')}" for name in given(**options)]


def flag(named: "pt.output.Option") -> str:
    """Return an option of the library as it is typed in a shell."""
    name, value = named.name.replace("_", "-"), named.value
    if value is ... or isinstance(value, bool):
        return f"--no-{name}" if value is False else f"--{name}"
    words = list(map(str, value if isinstance(value, list | tuple) else [value]))
    if name in _NAME_COLUMNS:  # the reader takes a space for the line break in a wrapped heading
        words = [re.sub(r"\s*[\r\n]\s*", " ", word) for word in words]
    typed = (shlex.quote(w) if w.isprintable() and len(w) < 80 else "..." for w in words)
    return " ".join(f"--{name} {word}" for word in typed)


def alone(what: str, others: list[str]) -> None:
    """Refuse options that would otherwise be ignored."""
    if others:
        raise pt.PureTreeError(f"{what} does not go with {' or '.join(others)}.")
