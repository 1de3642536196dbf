import errno
import os

import pytest

from scanner.errors import OutputError
from scanner.formats.atomic import write_atomically


def test_folders_are_made_and_nothing_else_is_left(tmp_path):
    write_atomically(tmp_path / "a" / "b.txt", [b"one", b"two"], overwrite=False)
    assert [(path.name, path.read_bytes()) for path in (tmp_path / "a").iterdir()] == [("b.txt", b"onetwo")]


def test_a_file_is_replaced_only_when_asked(tmp_path):
    path = tmp_path / "a.txt"
    path.write_bytes(b"old")
    with pytest.raises(OutputError, match="--force"):
        write_atomically(path, b"new", overwrite=False)
    assert path.read_bytes() == b"old"
    write_atomically(path, b"new", overwrite=True)
    assert path.read_bytes() == b"new"


def test_a_file_that_appears_meanwhile_is_kept(tmp_path):
    path = tmp_path / "a.txt"

    def chunks():
        path.write_bytes(b"theirs")
        yield b"ours"

    with pytest.raises(OutputError, match="already exists"):
        write_atomically(path, chunks(), overwrite=False)
    assert path.read_bytes() == b"theirs"


@pytest.mark.parametrize(("number", "cause"), [(errno.ENOSPC, "disk is full"), (errno.EACCES, "read-only")])
def test_a_failure_half_way_leaves_the_old_file(tmp_path, number, cause):
    path = tmp_path / "a.txt"
    path.write_bytes(b"old")

    def chunks():
        yield b"half"
        raise OSError(number, os.strerror(number))

    with pytest.raises(OutputError, match=cause):
        write_atomically(path, chunks(), overwrite=True)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


def test_a_folder_is_no_file(tmp_path):
    with pytest.raises(OutputError, match="Cannot write"):
        write_atomically(tmp_path, b"data", overwrite=True)
