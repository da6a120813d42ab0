"""Writing files so that a failure or an interrupt loses nothing."""

import os
import shutil
import signal
import sys
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from puretree.core.errors import FileError
from puretree.core.values import StrPath

_FATAL = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]

_drafts: set[Path] = set()


@contextmanager
def replacing(path: StrPath) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path` only when the block ends without an error.

    A stream can't be replaced, so it is written to.
    """
    try:
        if is_stream(path):
            with _opened_stream(path) as stream:
                yield stream
            return
        target = Path(os.path.realpath(path))
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(0, "Permission denied")
        with _draft_beside(target) as draft:
            with open(draft, "xb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    except (FileError, BrokenPipeError):
        raise
    except OSError as error:
        raise FileError(f"can't write {path}: {error.strerror}.") from error


@contextmanager
def _draft_beside(target: Path) -> Iterator[Path]:
    """Yield a name for a file that is removed when the block ends, or a signal ends the process."""
    draft = target.with_name(f".puretree-{os.urandom(6).hex()}.tmp")
    may_catch = threading.current_thread() is threading.main_thread()
    fatal = [each for each in _FATAL if may_catch and signal.getsignal(each) is signal.SIG_DFL]
    _drafts.add(draft)
    try:
        for each in fatal:
            signal.signal(each, _tidy_and_end)
        yield draft
    finally:
        draft.unlink(missing_ok=True)
        _drafts.remove(draft)
        for each in fatal:
            signal.signal(each, signal.SIG_DFL)


def _tidy_and_end(number: int, _: object) -> None:
    for draft in list(_drafts):
        draft.unlink(missing_ok=True)
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)


def is_stream(path: StrPath) -> bool:
    """Return whether `path` is a device, a pipe, or something already open such as /dev/stdout."""
    return os.path.exists(path) and (not os.path.isfile(path) or _descriptor(path) is not None)


def _descriptor(path: StrPath) -> int | None:
    """Return the number of the open file that an existing `path` stands for, through any links."""
    place = Path(path)
    while True:
        if place.name.isdecimal() and os.path.realpath(place.parent) == os.path.realpath("/dev/fd"):
            return int(place.name)
        if not place.is_symlink():
            return None
        place = place.parent / place.readlink()


def _opened_stream(path: StrPath) -> BinaryIO:
    """Write after what an open file already holds. Opening it by name again would empty it."""
    if (number := _descriptor(path)) is None:
        return open(path, "wb")
    if sys.stdout:
        sys.stdout.flush()
    return open(number, "wb", closefd=False)


def write_files(contents: Mapping[Any, str | bytes | Iterable[bytes]]) -> None:
    """Write several files, text as UTF-8. None is replaced until all are written in full."""
    with ExitStack() as stack:
        for path, content in contents.items():
            file = stack.enter_context(replacing(path))
            chunks = content.encode() if isinstance(content, str) else content
            file.writelines([chunks] if isinstance(chunks, bytes) else chunks)
            file.flush()


def check_outputs(outputs: Iterable[StrPath | None], inputs: Iterable[StrPath | None]) -> None:
    """Refuse, before any work is done, outputs that would clobber something or have no folder."""
    taken = {_identity(path): "an input" for path in inputs if path is not None}
    for path in outputs:
        if path is None:
            continue
        if os.path.isdir(path):
            raise FileError(f"can't write {path}: it is a folder.")
        # A stream may be written to twice, unless the shell has pointed it at an input.
        if is_stream(path) and not (os.path.isfile(path) and taken.get(_identity(path))):
            continue
        if not Path(os.path.realpath(path)).parent.is_dir():
            raise FileError(f"can't write {path}: there is no folder {Path(path).parent}.")
        if role := taken.get(_identity(path)):
            raise FileError(f"won't write {path}: it is also {role}. Choose another name.")
        taken[_identity(path)] = "another output"


def _identity(path: StrPath) -> object:
    """Return what two names for one file have in common, through links of either kind."""
    if os.path.exists(path) and (status := os.stat(path)).st_ino:  # some drives give every file 0
        return status.st_dev, status.st_ino
    return os.path.realpath(path)
