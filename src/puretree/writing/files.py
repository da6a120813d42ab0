"""Writing files so that a failure or an interrupt loses nothing."""

import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from puretree.core.errors import FileError
from puretree.core.values import StrPath


@contextmanager
def replacing(path: StrPath) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path` only when the block ends without an error."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe
            with open(path, "wb") as device:
                yield device
            return
        target = Path(os.path.realpath(path))
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(0, "Permission denied")
        draft = target.with_name(f".puretree-{os.urandom(6).hex()}.tmp")
        try:
            with open(draft, "xb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except (FileError, BrokenPipeError):
        raise
    except OSError as error:
        raise FileError(f"can't write {path}: {error.strerror}.") from error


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
        if os.path.exists(path) and not os.path.isfile(path):
            continue
        if not Path(os.path.realpath(path)).parent.is_dir():
            raise FileError(f"can't write {path}: there is no folder {Path(path).parent}.")
        if role := taken.get(_identity(path)):
            raise FileError(f"won't write {path}: it is also {role}. Choose another name.")
        taken[_identity(path)] = "another output"


def _identity(path: StrPath) -> object:
    """Return what two names for one file have in common, through links of either kind."""
    if not os.path.exists(path):
        return os.path.realpath(path)
    status = os.stat(path)
    return status.st_dev, status.st_ino
