import bz2
import gzip
import io
import lzma
import tempfile
import zipfile

import pyarrow as pa
import pytest

import puretree as pt

TABLE = ("x,y\n" + "1,a\n" * 20 + "word,b\n" * 9).encode()


def zipped(content, *names):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name in names or ("data/", "data/t.csv", "__MACOSX/._t.csv"):
            archive.writestr(name, content)
    return file.getvalue()


def zstd(content):
    return pa.compress(content, "zstd", asbytes=True)


class Trickle:
    """A pipe that gives three bytes at a time."""

    def __init__(self, content):
        self._file = io.BytesIO(content)

    def read(self, size):
        return self._file.read(min(size, 3))


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress, zstd, zipped])
def test_compressed_files(read, refusal, small_blocks, pack):
    clean = read(TABLE)
    assert read(pack(TABLE)) == pt.read_table(Trickle(pack(TABLE))) == clean
    assert sum(map(len, pt.read_rows(Trickle(pack(TABLE)), clean.schema))) == 29
    assert "that can be read" in refusal(pack(TABLE)[:-12])


def test_an_archive_of_several_files(refusal):
    assert "this archive holds 'a.csv', 'b.csv'" in refusal(zipped(TABLE, "a.csv", "b.csv"))


def test_any_binary_file_will_do(read, write):
    with tempfile.NamedTemporaryFile() as named, open(write(TABLE), "rb", buffering=0) as raw:
        named.write(TABLE)
        named.seek(0)
        assert pt.read_table(named) == pt.read_table(raw) == read(TABLE)
        assert not raw.closed
    with pytest.raises(pt.FileError, match="it is closed"):
        pt.read_table(raw)
    with pytest.raises(pt.KindError, match="a binary file, not StringIO"):
        pt.read_table(io.StringIO("x,y\n"))
