import os
import stat

import pytest

import puretree as pt
from puretree.output import check_outputs, write_files


def test_nothing_is_replaced_unless_everything_is_written(tmp_path):
    (first := tmp_path / "first").write_text("old")
    with pytest.raises(pt.FileError, match="second: No such file"):
        write_files({first: "new", tmp_path / "nowhere" / "second": "new"})
    assert [(path, path.read_text()) for path in tmp_path.iterdir()] == [(first, "old")]


def test_a_link_and_the_permissions_are_kept(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.touch(0o600)
    link.symlink_to(target)
    write_files({link: "é"})
    assert link.is_symlink()
    assert (target.read_bytes(), stat.S_IMODE(target.stat().st_mode)) == ("é".encode(), 0o600)


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    (path := tmp_path / "kept").write_text("old")
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may write anything
    with pytest.raises(pt.FileError, match="Permission denied"):
        write_files({path: "new"})
    assert path.read_text() == "old"


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as other_end:
        check_outputs([pipe, pipe], [])
        write_files({pipe: iter([b"a", b"b"])})
        assert other_end.read() == b"ab"
    assert pipe.is_fifo()


def test_an_input_is_known_through_a_hard_link(tmp_path):
    (data := tmp_path / "data").touch()
    (other := tmp_path / "other").hardlink_to(data)
    with pytest.raises(pt.FileError, match="also an input"):
        check_outputs([other], [data])
