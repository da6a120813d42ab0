"""The entry point: the list of commands, and how notes, errors and interrupts end up."""

import gc
import io
import os
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import Annotated, Any

import typer

import puretree as pt
from puretree_cli.arguments import flag

COMMANDS = ("inspect", "train", "prune", "predict", "show", "explain", "diff", "curve", "bst")
FAILED = 2  # as for diff(1), where 1 means "different"
INTERRUPTED = 130  # Typer's code for Ctrl-C
CLOSED_PIPE = 141  # as a shell reports SIGPIPE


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
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for name in names:
        module = import_module(f"puretree_cli.{name}")
        app.command(name, context_settings=getattr(module, "SETTINGS", None))(module.command)
    return app


def _say(line: str) -> None:
    """Print on standard error. If that is closed or full, the result and the exit code stand."""
    if sys.stderr is not None:
        with suppress(OSError):
            print(line, file=sys.stderr)


def _show_note(message: Warning | str, *_: Any, **__: Any) -> None:
    _say(f"note: {message.worded(flag) if isinstance(message, pt.Note) else message}")


def run(arguments: Sequence[str]) -> int:
    """Run a command line, and return its exit code."""
    app = _build([name for name in COMMANDS if name in arguments[:1]] or COMMANDS)
    with warnings.catch_warnings():
        warnings.simplefilter("always", pt.Note)
        warnings.showwarning = _show_note
        try:
            try:
                app(list(arguments), prog_name="puretree")
            finally:
                sys.stdout.flush()
        except SystemExit as done:
            closed = isinstance(done.__context__, BrokenPipeError)  # which Typer reports as 1
            return CLOSED_PIPE if closed else int(done.code or 0)
        except BrokenPipeError:
            return CLOSED_PIPE
        except pt.PureTreeError as error:
            _say(f"error: {error.worded(flag)}")
        except OSError as error:
            _say(f"error: {error.filename or 'the output'}: {error.strerror}.")
        except MemoryError:
            _say("error: this needs more memory than the machine has.")
    return FAILED


def main(*command: str) -> None:
    """Run the process's own arguments, after `command` if a course launcher gives one."""
    gc.freeze()
    if sys.stdout is None:
        _say("error: standard output is closed.")
        sys.exit(FAILED)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    code = run([*command, *sys.argv[1:]])
    if code == INTERRUPTED:
        os._exit(code)  # without waiting for a compilation that nothing needs any more
    # What a closed pipe or a full disk refused must not be tried again as Python exits.
    for stream in filter(None, (sys.stdout, sys.stderr)):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(code)
