"""The encoding of a text file, as chardet judges it."""

import codecs
import re
from collections.abc import Sequence

from puretree.core.errors import DataError, Option, note
from puretree.core.hints import brief, some

UNICODE = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
CODE_PAGES = (*(f"cp125{n}" for n in (2, 0, 1, 3, 4, 5, 6, 7)), "gb18030", "big5", "cp932", "cp949")

# As shares of the best score: what the usual code page needs to win, and any other to be a rival.
_USUAL, _RIVAL = 0.85, 0.6
_NOISE = 0.012  # a score that means nothing, as when no word of any language is found
_BAR = re.compile(rb"\|(?<![\x80-\xff]\|)")  # but not as the second half of a letter
_SPACED = bytes.maketrans(b',;"', b"   ")
_PLAIN_WORDS = 20  # enough to show the language, and too few to drown the other words


def encoding_of(data: bytes, code_pages: Sequence[str]) -> str:
    """Return Unicode or one of the `code_pages`, of which the first is the usual one.

    Text that reads about as well in two of the others is refused.
    """
    from chardet import detect_all

    sample = data if b"\0" in data else _words(data)  # UTF-16 can't be cut at bytes
    found = detect_all(
        sample,
        ignore_threshold=True,
        include_encodings=["utf-8"]
        if data.startswith(codecs.BOM_UTF8)
        else [*UNICODE, *code_pages],
        no_match_encoding="utf-8",
        max_bytes=len(sample),
    )
    scores = {codecs.lookup(each["encoding"] or "utf-8").name: each["confidence"] for each in found}
    best = next(iter(scores))
    if best.startswith("utf") or len(code_pages) == 1:
        return best
    usual = scores.get(code_pages[0])  # None if the bytes are no text in it
    if usual is not None and (usual >= _USUAL * scores[best] or scores[best] < _NOISE):
        best, rivals = code_pages[0], []
    else:
        rivals = [page for page, score in scores.items() if score >= _RIVAL * scores[best]]
    words = _accented(sample, best)
    for rival in rivals:
        for word, other in zip(words, _accented(sample, rival), strict=False):
            if word != other:
                raise DataError(
                    f"it is not in UTF-8, and does not show whether "
                    f"{brief(word)} or {brief(other)} is meant.",
                    ("Pass ", Option("encoding", best), " for the first,"),
                    ("or ", Option("encoding", rival), " for the second."),
                )
    another = Option("encoding", "cp1250" if best == "cp1252" else "cp1252")
    note(
        f"the file is not in UTF-8, and is read as {best}, which gives {some(words, 3)}.",
        ("If that is wrong, pass the right one, such as ", another, "."),
    )
    return best


def _words(data: bytes) -> bytes:
    """Return a table's different words. chardet knows prose, and digits and repeats mislead it."""
    words = dict.fromkeys(_BAR.sub(b" ", data).translate(_SPACED).split())
    plain = [word for word in words if word.isalpha()][:_PLAIN_WORDS]
    end = b" " if data[-1:].isascii() else b""  # the data may stop in the middle of a letter
    return b" ".join([b"", *plain, *(word for word in words if not word.isascii())]) + end


def _accented(sample: bytes, encoding: str) -> list[str]:
    """Return the words that are not ASCII, so that a wrong letter is seen at once."""
    words = re.split("[ |]", sample.decode(encoding, "replace"))
    return list(dict.fromkeys(word for word in words if not word.isascii()))
