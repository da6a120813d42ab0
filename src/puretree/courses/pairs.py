"""Finding the two files of a Purdue data set, NAME.data and NAME.label."""

import os
from pathlib import Path

from puretree.core.errors import FileError
from puretree.core.values import StrPath

_SUFFIXES = ".data", ".label"


def files(path: StrPath, role: str = "train") -> tuple[str, str]:
    """Return a pair's ``.data`` and ``.label`` file. The `role` picks the pair out of a folder."""
    prefix = _find(path, role)
    return f"{prefix}.data", f"{prefix}.label"


def is_pair(path: StrPath) -> bool:
    """Return whether `path` names a pair by its prefix, either file, or its folder."""
    if os.path.isdir(path):
        return bool(_pairs_in(Path(path)))
    if os.path.exists(path) and not os.fspath(path).endswith(_SUFFIXES):
        return False
    return all(os.path.exists(_prefix(path) + suffix) for suffix in _SUFFIXES)


def _prefix(path: StrPath) -> str:
    stem, suffix = os.path.splitext(path)
    return stem if suffix in _SUFFIXES else os.fspath(path)


def _pairs_in(folder: Path) -> list[Path]:
    found = (file for file in folder.glob("*.data") if not file.name.startswith("."))
    return sorted(file for file in found if file.with_suffix(".label").exists())


def _find(path: StrPath, role: str) -> str:
    """Return the prefix of the pair that `path` names."""
    if not os.path.isdir(path) or os.path.exists(f"{path}.data"):
        prefix = _prefix(path)
        for suffix in _SUFFIXES:
            if not os.path.exists(prefix + suffix):
                raise FileError(
                    f"there is no {prefix}{suffix}. A data set is a pair, NAME.data and "
                    "NAME.label, given as NAME, as NAME.data or as its folder."
                )
        return prefix
    pairs = _pairs_in(Path(path))
    if not pairs:
        raise FileError(f"the folder {path} holds no pair of files NAME.data and NAME.label.")
    named = pairs if len(pairs) == 1 else [p for p in pairs if role in p.stem.lower()]
    if len(named) != 1:
        raise FileError(
            f"the folder {path} holds the pairs {', '.join(pair.stem for pair in pairs)}, and "
            f"{len(named) or 'none'} of them have {role!r} in their name. Name the one to use."
        )
    return _prefix(named[0])
