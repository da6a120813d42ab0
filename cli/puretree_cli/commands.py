"""The list of commands, and how the library's notes and errors are put to their user."""

import warnings
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, Any

import typer

import puretree as pt
from puretree_cli.arguments import flag
from puretree_cli.standard_streams import say
from puretree_cli.usage import Command

COMMANDS = (
    "inspect",
    "train",
    "evaluate",
    "prune",
    "predict",
    "show",
    "explain",
    "diff",
    "curve",
    "bst",
)


def dispatch(arguments: Sequence[str]) -> None:
    """Run a command. It ends in `SystemExit`, and returns only once it has reported an error."""
    app = _build([name for name in COMMANDS if name in arguments[:1]] or COMMANDS)
    with warnings.catch_warnings():
        warnings.simplefilter("always", pt.Note)
        warnings.showwarning = _show_note
        try:
            app(list(arguments), prog_name="puretree")
        except pt.PureTreeError as error:
            say(f"error: {error.worded(flag)}")


def _show_note(message: Warning | str, *_: Any, **__: Any) -> None:
    say(f"note: {message.worded(flag) if isinstance(message, pt.Note) else message}")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"puretree {pt.__version__}")
        raise typer.Exit


def _overview(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Learn one readable decision tree from a table, and reason about it.

    \b
      puretree train loans.csv --label status --save model.json
      puretree predict model.json new.csv
    """


def _build(names: Sequence[str]) -> typer.Typer:
    """Each command is the function `command` in the module of its name."""
    app = typer.Typer(
        callback=_overview,
        add_completion=False,
        context_settings={"help_option_names": ["-h", "--help"]},
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for name in names:
        module = import_module(f"puretree_cli.{name}")
        settings = getattr(module, "SETTINGS", None)
        app.command(name, cls=Command, context_settings=settings)(module.command)
    return app
