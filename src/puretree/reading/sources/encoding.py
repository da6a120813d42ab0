"""The encoding of a text file, as chardet judges it."""

import codecs
import re
from collections.abc import Sequence
from itertools import cycle, islice

from puretree.core.errors import Option, note
from puretree.core.hints import some

UNICODE = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
CODE_PAGES = (*(f"cp125{n}" for n in (2, 0, 1, 3, 4, 5, 6)), "gb18030", "big5", "cp932", "cp949")

_BAR = re.compile(rb"\|(?<![\x80-\xff]\|)")  # but not as the second half of a letter
_SPACED = bytes.maketrans(b',;"', b"   ")
_PLAIN_WORDS = 12  # enough to show the language, and too few to drown the other words


def encoding_of(data: bytes, code_pages: Sequence[str]) -> str:
    """Return Unicode or one of the `code_pages`. A guess among those is named in a note."""
    from chardet import detect

    sample = data if b"\0" in data else _words(data)  # UTF-16 can't be cut at bytes
    among = ["utf-8"] if data.startswith(codecs.BOM_UTF8) else [*UNICODE, *code_pages]
    found = detect(
        sample, include_encodings=among, no_match_encoding="utf-8", max_bytes=len(sample)
    )
    encoding = codecs.lookup(found["encoding"] or "utf-8").name
    if not encoding.startswith("utf") and len(code_pages) > 1:
        # With some words as they were read, a wrong letter is seen at once.
        words = [
            word for word in sample.decode(encoding, "replace").split(" ") if not word.isascii()
        ]
        another = Option("encoding", "cp1250" if encoding == "cp1252" else "cp1252")
        note(
            f"the file is not in UTF-8, and is read as {encoding}, which gives {some(words, 3)}.",
            ("If that is wrong, pass the right one, such as ", another, "."),
        )
    return encoding


def _words(data: bytes) -> bytes:
    """Return a table's different words. chardet knows prose, and digits and repeats mislead it."""
    words = dict.fromkeys(_BAR.sub(b" ", data).translate(_SPACED).split())
    plain = islice(cycle(word for word in words if word.isalpha()), _PLAIN_WORDS)
    end = b" " if data[-1:].isascii() else b""  # the data may stop in the middle of a letter
    return b" ".join([b"", *plain, *(word for word in words if not word.isascii())]) + end
