"""The entry point: how a run starts, and how its errors and interrupts end up.

It imports little, so that a Ctrl-C is quiet from the first moment.
"""

import gc
import os
import signal
import sys
from collections.abc import Sequence

from puretree_cli.standard_streams import buffer_output, say

FAILED = 2  # as for diff(1), where 1 means "different"
CLOSED_PIPE = 141  # as a shell reports SIGPIPE


def run(arguments: Sequence[str]) -> int:
    """Run a command line, and return its exit code."""
    from puretree_cli.commands import dispatch

    try:
        try:
            dispatch(arguments)
        finally:
            sys.stdout.flush()
    except SystemExit as done:
        closed = isinstance(done.__context__, BrokenPipeError)  # which Typer reports as 1
        return CLOSED_PIPE if closed else int(done.code or 0)
    except BrokenPipeError:
        return CLOSED_PIPE
    except OSError as error:
        say(f"error: {error.filename or 'the output'}: {error.strerror}.")
    except MemoryError:
        say("error: this needs more memory than the machine has.")
    return FAILED


def main(*command: str) -> None:
    """Run the process's own arguments, after `command` if a course launcher gives one."""
    # Ctrl-C ends the process at once, even in an import or in compiled code. Whatever writes a
    # file removes its draft first.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.stdout is None:
        say("error: standard output is closed.")
        sys.exit(FAILED)
    buffer_output()
    gc.set_threshold(100_000)  # imports make many objects and no garbage, so look for it seldom
    code = run([*command, *sys.argv[1:]])
    # What a closed pipe or a full disk refused must not be tried again as Python exits.
    for stream in filter(None, (sys.stdout, sys.stderr)):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    gc.freeze()  # so that Python does not search everything for garbage on its way out
    sys.exit(code)
