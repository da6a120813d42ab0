"""Long names and lists, broken where a reader would break them."""

import re

from puretree.core.words import width_of

# After a space or a joining mark, or between the words of camelCase; never inside a number or date.
_BREAK = re.compile(r"(?<=[ _])(?![ _*])|(?<=[^\W\d][-./])(?=\w)|(?<=[a-z])(?=[A-Z][a-z])")


def wrapped(text: str, length: int) -> list[str]:
    """Return lines of at most `length` columns. A word is cut only if no line could hold it.

    >>> wrapped("number_customer_service_calls", 20)
    ['number_customer_', 'service_calls']
    """
    if width_of(text) <= length:
        return [text.strip()]
    lines, used = [""], 0
    for word in _BREAK.split(text):
        for piece in [word] if width_of(word.rstrip()) <= length else word:
            if used + width_of(piece.rstrip()) > length:
                lines.append("")
                used = 0
            lines[-1] += piece
            used += width_of(piece)
    return [line.strip() for line in lines]
