"""Open an input, tell its kind from its first bytes, and hold it to that kind's size limit. Loads no heavy library."""

import importlib
import io
import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Literal

from scanner import limits
from scanner.errors import TooLargeError, UnreadableError, UsageError
from scanner.messages import Message, say

Kind = Literal["JPEG", "PNG", "GIF", "BMP", "WEBP", "AVIF", "HEIC", "TIFF", "PDF", "text"]
FileSource = str | os.PathLike[str] | bytes | bytearray | memoryview | IO[bytes]

HEAD_BYTES = 1024  # a PDF's signature may lie anywhere within them
PICTURE_KINDS = ("JPEG", "PNG", "WebP", "HEIC", "AVIF", "TIFF", "BMP", "GIF")

_PILLOWS: tuple[Kind, ...] = ("JPEG", "PNG", "WEBP", "TIFF", "GIF", "BMP", "AVIF")
_BINARY = re.compile(b"[\0-\x08]|^(\xff|\x89|GIF8)")  # as in any part of a header, so text never imports Pillow
# By its first member, which in a spreadsheet can be a picture too.
_ZIP_OF_PICTURES = re.compile(rb"(?is)PK\x03\x04.{26}(?!xl/|docProps/)[^\0-\x1f]+\.(png|svg|jpe?g|webp|heic|pdf)")
_SIZE_LIMITS = {"text": limits.MAX_TEXT_BYTES, "PDF": limits.MAX_DOCUMENT_BYTES, "TIFF": limits.MAX_DOCUMENT_BYTES}
_NOT_READ = {
    (b"\xff\x0a", b"\0\0\0\x0cJXL "): say("kind-jpeg-xl", "a JPEG XL picture"),
    (b"\0\0\0\x0cjP  ", b"\xff\x4f\xff\x51"): say("kind-jpeg-2000", "a JPEG 2000 picture"),
    (b"8BPS\0",): say("kind-photoshop", "a Photoshop document"),
    (b"%!PS",): say("kind-postscript", "a PostScript document"),
    (b"\x1a\x45\xdf\xa3",): say("kind-video", "a video"),
}


@dataclass(frozen=True)
class Input:
    """An open, seekable input within its size limit. Whatever is no picture or PDF has the kind `text`."""

    stream: IO[bytes]
    kind: Kind


def kind_of(head: bytes) -> Kind:
    """The kind of a file from its first `HEAD_BYTES`. Raises for an empty file and for kinds that we decline."""
    if not head:
        raise UnreadableError("input-empty", "The file is empty; save or copy it again.")
    if _BINARY.search(head) and not head.startswith(b"%PDF-") and (kind := _picture_kind(head)):
        return kind
    for signatures, name in _NOT_READ.items():
        if head.startswith(signatures):
            raise _not_read(name)
    if _ZIP_OF_PICTURES.match(head):
        raise UnreadableError("zip-of-pictures", "This is a ZIP archive of pictures; unpack it and use its files.")
    # A zip (a spreadsheet, say) may store a PDF's signature without being one.
    return "PDF" if b"%PDF-" in head and not head.startswith(b"PK\x03\x04") else "text"


def _picture_kind(head: bytes) -> Kind | None:
    """By Pillow's own check for each format. Its AVIF plugin would also claim a HEIC, which has the same container."""
    if head.startswith(b"\0\0") and head[4:8] == b"ftyp" and not re.search(b"avi[fs]", head[:64]):
        from pillow_heif import is_supported

        if is_supported(head):
            return "HEIC"
        raise _not_read(say("kind-raw", "a video or a camera's raw file"))
    return next((kind for kind in _PILLOWS if plugin_for(kind).Image.OPEN[kind][1](head)), None)


def plugin_for(kind: Kind) -> Any:
    """Naming it skips the import of forty others."""
    return importlib.import_module(f"PIL.{'WebP' if kind == 'WEBP' else kind.title()}ImagePlugin")


def _not_read(name: str) -> UnreadableError:
    return UnreadableError(
        "kind-not-read", "This looks like {name}, which cannot be read; save the puzzle as JPEG, PNG or PDF.", name=name
    )


@contextmanager
def open_input(source: FileSource) -> Iterator[Input]:
    """Open a path, bytes or a binary stream. A stream is read from its start, and is left open."""
    if isinstance(source, io.TextIOBase):
        raise UsageError("open-as-text", "The file is open as text; open it with mode 'rb', or give its path.")
    with ExitStack() as stack:
        try:
            if isinstance(source, bytes | bytearray | memoryview):
                opened = _measure(io.BytesIO(source))
            elif isinstance(source, str | os.PathLike):
                opened = _measure(stack.enter_context(_open_path(Path(source))))
            else:
                opened = _measure(source)
        except OSError as error:
            cause = error.strerror or error
            raise UnreadableError(
                "input-unreadable", "The file cannot be read ({cause}); check its name and permissions.", cause=cause
            ) from error
        yield opened


def _open_path(path: Path) -> IO[bytes]:
    if path.is_dir():
        raise UnreadableError(
            "input-is-folder", "This is a folder; name the files in it, or use 'binairo digitise' on the folder."
        )
    try:
        return path.open("rb")
    except (FileNotFoundError, ValueError) as error:  # ValueError: a NUL in the name
        raise UnreadableError("no-such-file", "There is no such file; check its name.") from error


def _measure(stream: IO[bytes]) -> Input:
    in_place = stream.seekable() and stream.seek(0) == 0
    head = stream.read(HEAD_BYTES)
    kind = kind_of(head)
    limit = _SIZE_LIMITS.get(kind, limits.MAX_PICTURE_BYTES)
    size = stream.seek(0, os.SEEK_END) if in_place else 0
    if size < len(head):  # a pipe, or a device that only pretends to have a size
        stream = _buffer(head, stream, limit)
        size = stream.tell()
    if size > limit:
        raise TooLargeError(_over_limit(kind, limit // 1_000_000))
    stream.seek(0)
    return Input(stream, kind)


def _over_limit(kind: Kind, limit: int) -> Message:
    if kind == "text":
        return say(
            "text-over-limit",
            "The file is over the limit of {limit} MB for a text file, and is not a picture or PDF; "
            "check the file, or split it.",
            limit=limit,
        )
    if kind in ("PDF", "TIFF"):
        return say(
            "document-over-limit", "The file is over the limit of {limit} MB for a PDF or TIFF; split it.", limit=limit
        )
    return say(
        "picture-over-limit",
        "The file is over the limit of {limit} MB for a picture; save it smaller, or as JPEG.",
        limit=limit,
    )


def _buffer(head: bytes, stream: IO[bytes], limit: int) -> io.BytesIO:
    """Read to the end, or to just past the limit."""
    buffer = io.BytesIO()
    chunk = head
    while chunk and buffer.tell() <= limit:
        buffer.write(chunk)
        chunk = stream.read(1 << 20)
    return buffer
