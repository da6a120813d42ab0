"""Cutting text into cells with pyarrow, and the strips that it holds.

Small text files never import this, since that takes longer than reading them.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from math import inf, nan
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from puretree.data.cells import Array
from puretree.data.packed import Packed
from puretree.reading.names import PADDING
from puretree.reading.numbers import PLAIN, Mark
from puretree.reading.sources.buffers import POOL, from_numpy, from_strings, to_mask, to_numpy
from puretree.reading.sources.ranking import ranked
from puretree.reading.sources.raw_rows import spelled
from puretree.reading.sources.strips import Strip, padding_in

_SWAPPED = bytes.maketrans(b".,", b",.")
_STRING = pa.string()


def tokenised(
    data: bytes, lines: int, separator: str, quote: str, width: int, wanted: Collection[int]
) -> "dict[int, Arrow] | None":
    """Return the `wanted` columns of some `lines`, or None unless each line is one whole row."""
    names = list(map(str, range(width)))
    chosen = [names[at] for at in wanted] or names[:1]
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(data),
            pyarrow.csv.ReadOptions(
                column_names=names, use_threads=False, block_size=len(data) + 9
            ),
            pyarrow.csv.ParseOptions(delimiter=separator, quote_char=quote),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(chosen, _STRING),
                include_columns=chosen,
                check_utf8=False,
            ),
        )
    except pa.ArrowInvalid:
        return None
    if len(table) != lines:
        return None
    columns = zip(wanted, table.columns, strict=False)
    return {at: Arrow(column.chunk(0)).trimmed() for at, column in columns}


class Arrow(Strip):
    """An array of strings, or of a Parquet file's numbers, booleans or dates."""

    def __init__(self, array: Any, padding: str = "") -> None:
        self.array, self.padding, self._is_text = array, padding, array.type == _STRING

    def __len__(self) -> int:
        return len(self.array)

    @cached_property
    def _offsets(self) -> Array:
        return np.frombuffer(
            self.array.buffers()[1], np.int32, len(self) + 1, 4 * self.array.offset
        )

    @property
    def _sizes(self) -> Array:
        return self._offsets[1:] - self._offsets[:-1]

    @cached_property
    def _bytes(self) -> Array:
        return np.frombuffer(self.array.buffers()[2], np.uint8, self._offsets[-1])

    def _byte(self, places: Array) -> Array:
        """Return the bytes at some places. One past the end, or in no cell, is arbitrary."""
        return self._bytes.take(places, mode="clip") if self._offsets[-1] else places * 0

    @property
    def longest(self) -> int:
        """The length of the longest cell, in characters."""
        return int(pc.max(pc.utf8_length(self.array)).as_py())

    def trimmed(self) -> "Arrow":
        codes = self._bytes
        if not len(codes) or (codes.min() > ord(" ") and codes.max() < 128):
            return self
        # A column with spaces is likely text, whose different cells will be wanted in any case.
        cells = self.distinct()[1]
        ends = cells._byte(cells._offsets[:-1]), cells._byte(cells._offsets[1:] - 1)
        if all(_within(each, "!", "~").all() for each in ends):
            return self
        strip = Arrow(pc.utf8_trim(self.array, PADDING))
        if strip._offsets[-1] != self._offsets[-1]:
            strip.padding = padding_in(self._bytes.tobytes().decode())
        return strip

    def cells(self) -> list[str]:
        values = self.array.to_pylist()
        return values if self._is_text and not self.array.null_count else list(map(spelled, values))

    def levels(self) -> Sequence[str]:
        return Packed(self.array) if self._is_text else super().levels()

    def take(self, rows: Array) -> "Arrow":
        return Arrow(self.array.take(from_numpy(rows)), self.padding)

    def distinct(self) -> "tuple[Array, Arrow]":
        return self._distinct

    @cached_property
    def _distinct(self) -> "tuple[Array, Arrow]":
        encoded = self.array.dictionary_encode()
        return to_numpy(encoded.indices, np.int32, -1), Arrow(encoded.dictionary)

    def ranked(self) -> "tuple[Array, Arrow]":
        ranks, different = ranked(self.array)
        return ranks, Arrow(different)

    @staticmethod
    def joined(strips: list[Strip]) -> Strip:
        parts = [
            each.array if isinstance(each, Arrow) else from_strings(each.cells()) for each in strips
        ]
        strips.clear()
        pa.default_memory_pool().release_unused()
        whole = pa.concat_arrays(parts, POOL)
        del parts
        pa.default_memory_pool().release_unused()
        return Arrow(whole)

    def holds(self, character: str) -> bool:
        return self._is_text and bool((self._bytes == ord(character)).any())

    def among(self, words: Collection[str]) -> Array:
        found = to_mask(self.array.is_null())
        if self._is_text and words:
            # Few cells start as one of the words does, and only those need to be looked up.
            firsts, known = _looked_for(frozenset(words))
            likely = firsts.take(self._byte(self._offsets[:-1])) | (self._sizes == 0)
            if len(rows := np.flatnonzero(likely)):
                found[rows] |= to_mask(pc.is_in(self.take(rows).array, known))
        return found

    def numbers(self, mark: Mark) -> Array:
        kind = self.array.type
        if pa.types.is_integer(kind) or pa.types.is_floating(kind):
            return to_numpy(self.array.cast(pa.float64(), safe=False), np.float64, nan)
        if pa.types.is_decimal(kind):
            return np.array(self.array.to_pylist(), float)
        if not self._is_text or not len(self._bytes):
            return np.full(len(self), inf)
        sizes, spelling = self._sizes, self._bytes[self._offsets[0] :]
        if (sizes == 1).all() and _within(spelling, "0", "9").all():
            return (spelling - ord("0")).view(np.int8)
        starts = self._offsets[:-1].astype(np.intp)
        first = self._byte(starts)
        likely = _within(first, "+", "9") & (sizes > 0)
        likely &= ~((first == ord("0")) & (sizes > 1) & _within(self._byte(starts + 1), "0", "9"))
        data = None if mark == "." else self._bytes.tobytes().translate(_SWAPPED)
        try:
            values = _cast(self._only(likely, data), pa.float64())
        except pa.ArrowInvalid:
            plain = pc.match_substring_regex(self._only(likely, data), f"^(?:{PLAIN.pattern})$")
            values = self._only(likely & to_mask(plain), data).cast(pa.float64())
        numbers = to_numpy(values, np.float64, inf)
        return np.where(np.isnan(numbers), inf, numbers) if self._bytes.max() > 57 else numbers

    def stamps(self) -> tuple[Array, bool]:
        dates, zones = self.array, [getattr(self.array.type, "tz", None)]
        if self._is_text:
            starts, sizes = self._offsets[:-1], self._sizes
            # pyarrow alone would also take an hour with no minutes, and the year 0.
            likely = (sizes == 10) | ((sizes >= 16) & (self._byte(starts + 13) == ord(":")))
            likely &= (self._byte(starts) != ord("0")) & (self._byte(starts + 4) == ord("-"))
            dates, zones = self._only(likely), [None, "UTC"]
        for zone in zones:
            kind = pa.timestamp("us", zone)
            if self._is_text or pa.types.is_date(dates.type) or pa.types.is_timestamp(dates.type):
                with suppress(pa.ArrowInvalid):
                    ticks = to_numpy(_cast(dates, kind), np.int64, np.iinfo(np.int64).min)
                    return ticks.view("M8[us]").copy(), bool(zone)
        return super().stamps()

    def _only(self, kept: Array, data: bytes | None = None) -> Any:
        """Return the strings with nulls for those that are not `kept`, perhaps over other bytes."""
        valid = np.packbits(kept, bitorder="little")
        buffers = valid, self._offsets, self._bytes if data is None else data
        return pa.Array.from_buffers(_STRING, len(self), list(map(pa.py_buffer, buffers)))


def _cast(array: Any, kind: Any) -> Any:
    if len(array) > 1000:  # each cell that fails is slow, so a failure had best come early
        array[:50].cast(kind)
    return array.cast(kind)


@lru_cache(16)
def _looked_for(words: frozenset[str]) -> tuple[Array, Any]:
    """Return the mask of the bytes that some words start with, and the array of the words."""
    firsts = np.zeros(256, bool)
    firsts[[word.encode(errors="replace")[0] for word in words if word]] = True
    return firsts, from_strings(words)


def _within(codes: Array, low: str, high: str) -> Array:
    return (codes >= ord(low)) & (codes <= ord(high))
