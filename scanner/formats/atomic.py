"""Write a file whole or not at all."""

import errno
import os
import secrets
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from scanner.errors import OutputError

_REMEDIES = {
    errno.ENOSPC: "the disk is full. Free some space or choose another place",
    errno.EDQUOT: "the disk quota is used up. Free some space or choose another place",
    errno.EROFS: "the disk is read-only. Choose another place",
    errno.EACCES: "it or its folder is read-only or in use. Choose another place or change the permissions",
    errno.EPERM: "it or its folder is read-only. Choose another place or change the permissions",
    errno.EISDIR: "it is a folder. Name a file",
    errno.ENOTDIR: "part of its path is a file, not a folder. Choose another place",
    errno.EEXIST: "part of its path is a file, not a folder. Choose another place",
}


def cannot_write(path: Path, error: OSError) -> OutputError:
    """The system's refusal, put as a cause and a remedy."""
    return OutputError(f"Cannot write {path}: {_REMEDIES.get(error.errno or 0) or error.strerror or error}.")


def already_exists(path: Path) -> OutputError:
    return OutputError(f"{path} already exists. Choose another name, or add --force to replace it.")


def write_atomically(path: Path | str, data: bytes | Iterable[bytes], *, overwrite: bool) -> None:
    """Write `data`, or its chunks, making the folders on the way. On any failure the old file stays as it was."""
    path = Path(path)
    chunks = [data] if isinstance(data, bytes) else data
    try:
        if path.exists() and not path.is_file():  # a pipe or a device must not be replaced by a file
            with path.open("wb") as stream:
                stream.writelines(chunks)
        elif path.exists() and not overwrite:
            raise already_exists(path)
        else:
            _write_beside(Path(os.path.realpath(path)), chunks, overwrite)
    except OSError as error:
        raise cannot_write(path, error) from error


def _write_beside(path: Path, chunks: Iterable[bytes], overwrite: bool) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".binairo-{secrets.token_hex(6)}.part")
    try:
        with draft.open("xb") as stream:
            stream.writelines(chunks)
            stream.flush()
            os.fsync(stream.fileno())
        if overwrite:
            with suppress(OSError):
                draft.chmod(path.stat().st_mode)
            draft.replace(path)
        else:
            _claim(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _claim(draft: Path, path: Path) -> None:
    """Give the draft its name unless another process took it meanwhile: unlike a rename, a link never replaces."""
    try:
        path.hardlink_to(draft)
    except OSError:  # the name is taken, or the disk has no links, as on a memory card
        if path.exists():
            raise already_exists(path) from None
        draft.replace(path)
