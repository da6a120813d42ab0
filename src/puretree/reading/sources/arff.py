"""Weka's ARFF files, whose header declares each column's name and type."""

import re

from puretree.core.errors import DataError
from puretree.core.hints import brief
from puretree.reading.sources.decoding import Text
from puretree.reading.sources.raw_rows import Declared, Grid, Row

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(
    rf"(?i)@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\{{.*|\w+)\s*({_QUOTED}|[^\s%]*)"
)
_CELL = re.compile(rf"\s*+({_QUOTED}|[^,\t%]*+) *+([,\t]|%.*|$)")
_ENTRY = re.compile(rf"([0-9]+)\s+({_QUOTED}|[^,}}]*)")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}
_JAVA = {"yyyy": "%Y", "yy": "%y", "MMM": "%b", "MM": "%m", "dd": "%d", "HH": "%H", "mm": "%M"}
_JAVA |= {"ss": "%S", "SSS": "%f", "M": "%m", "d": "%d", "'": ""}


class Arff(Grid):
    """The rows of an ARFF file. As in Weka, the label is the last column."""

    separator = ","
    _text: Text

    def __init__(self, text: Text) -> None:
        self._text = text
        lines = (line for line in map(str.strip, text) if line and line[0] != "%")
        attributes = []
        for line in lines:
            if line.lower().startswith("@data"):
                break
            if found := _ATTRIBUTE.match(line):
                attributes.append(found.groups())
            elif not line.lower().startswith("@relation"):
                raise DataError(f"expected @attribute or @data, not {brief(line)}.").at(
                    line=text.done
                )
        self.declared = _declared(attributes)
        # A sparse row leaves out its zeros, and each nominal column's first level.
        self._zeros = [
            self._cells(k[1:].rpartition("}")[0])[0] or "0" if k[0] == "{" else "0"
            for _, k, _ in attributes
        ]
        super().__init__(self._row(line) for line in lines)

    def _row(self, line: str) -> Row:
        if line[0] != "{":
            return self._text.done, self._cells(line)
        cells = self._zeros.copy()
        for at, cell in _ENTRY.findall(line):
            if len(at) > 9 or int(at) >= len(cells):
                raise DataError(f"there is no attribute {brief(at)}.").at(line=self._text.done)
            cells[int(at)] = _unquoted(cell)
        return self._text.done, cells

    def _cells(self, line: str) -> list[str]:
        if not re.search("['\"%\t]", line):
            return line.split(",")
        cells = []
        for cell, end in _CELL.findall(line):
            cells.append(_unquoted(cell))
            if end not in (",", "\t"):
                break
        return cells


def _declared(attributes: list[tuple[str, ...]]) -> Declared:
    text, numbers, dates = set(), set(), {}
    for at, (name, kind, pattern) in enumerate(attributes):
        if kind[0] == "{" or kind.lower() == "string":
            text.add(at)
        elif kind.lower() in ("numeric", "real", "integer"):
            numbers.add(at)
        elif kind.lower() == "date":
            dates[at] = re.sub("|".join(_JAVA), lambda m: _JAVA[m[0]], _unquoted(pattern)) or None
        else:
            raise DataError(f"the attribute {brief(name)} is {brief(kind)}, which is no column.")
    names = tuple(_unquoted(name) for name, _, _ in attributes)
    return Declared(names=names, text=text, numbers=numbers, dates=dates)


def _unquoted(cell: str) -> str:
    if len(cell) < 2 or cell[0] not in "'\"" or cell[-1] != cell[0]:
        return cell
    return re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), cell[1:-1])
