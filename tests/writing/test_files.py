import os
import signal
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


def test_files_are_told_apart_on_a_drive_with_no_inode_numbers(tmp_path, monkeypatch):
    def numberless(*arguments, real=os.stat, **options):
        mode, _, *rest = real(*arguments, **options)
        return os.stat_result((mode, 0, *rest))

    (data := tmp_path / "data").touch()
    (output := tmp_path / "output").touch()
    monkeypatch.setattr(os, "stat", numberless)
    check_outputs([output], [data])
    with pytest.raises(pt.FileError, match="also an input"):
        check_outputs([tmp_path / "." / "data"], [data])


def test_a_file_that_is_already_open_is_written_on_from_where_it_is(tmp_path):
    with open(log := tmp_path / "log", "wb", buffering=0) as file:
        (link := tmp_path / "link").symlink_to(f"/dev/fd/{file.fileno()}")
        file.write(b"one ")
        check_outputs([link, link], [])
        write_files({link: "two "})
        file.write(b"three")
    assert log.read_text() == "one two three"


def test_a_fatal_signal_removes_every_draft_before_it_ends_the_process(tmp_path, monkeypatch):
    def chunks():
        assert len(os.listdir(tmp_path)) == 2
        signal.getsignal(signal.SIGTERM)(signal.SIGTERM, None)
        yield b""

    monkeypatch.setattr(signal, "raise_signal", lambda _: pytest.fail(str(os.listdir(tmp_path))))
    with pytest.raises(pytest.fail.Exception, match=r"^\[\]$"):
        write_files({tmp_path / "a": "text", tmp_path / "b": chunks()})
    assert signal.getsignal(signal.SIGTERM) is signal.SIG_DFL
