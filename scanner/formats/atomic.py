"""Write a file whole or not at all."""

import errno
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from scanner.errors import OutputError


def cannot_write(path: Path, error: OSError) -> OutputError:
    """The system's refusal, put as a cause and a remedy."""
    match error.errno:
        case errno.ENOSPC:
            return OutputError(
                "disk-full",
                "Cannot write {path}: the disk is full. Free some space or choose another place.",
                path=path,
            )
        case errno.EDQUOT:
            return OutputError(
                "disk-quota",
                "Cannot write {path}: the disk quota is used up. Free some space or choose another place.",
                path=path,
            )
        case errno.EROFS:
            return OutputError(
                "disk-read-only", "Cannot write {path}: the disk is read-only. Choose another place.", path=path
            )
        case errno.EACCES | errno.EPERM:
            return OutputError(
                "write-denied",
                "Cannot write {path}: it or its folder is read-only or in use. "
                "Choose another place or change the permissions.",
                path=path,
            )
        case errno.EISDIR:
            return OutputError("write-folder", "Cannot write {path}: it is a folder. Name a file.", path=path)
        case errno.ENOTDIR | errno.EEXIST:
            return OutputError(
                "write-through-file",
                "Cannot write {path}: part of its path is a file, not a folder. Choose another place.",
                path=path,
            )
    return OutputError("write-failed", "Cannot write {path}: {cause}.", path=path, cause=error.strerror or error)


def already_exists(path: Path) -> OutputError:
    return OutputError(
        "file-exists", "{path} already exists. Choose another name, or add --force to replace it.", path=path
    )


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
    draft = path.with_name(f".binairo-{os.urandom(6).hex()}.part")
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
