"""From the names on the command line to the pages that must be read."""

import os
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from scanner.errors import ScannerError, UnreadableError, UsageError
from scanner.inputs.documents import open_document
from scanner.inputs.opening import HEAD_BYTES, Kind, kind_of, open_input
from scanner.messages import say
from scanner.model import Failure
from scanner.pipeline.options import ScanOptions

STANDARD_INPUT = "-"
WHOLE = 0  # in place of a page number: the input is read in one piece

# Content decides what a file is. These only tell a damaged picture in a folder from a file that was never one.
_PICTURE_SUFFIX = re.compile(r"\.(jpe?g|png|webp|hei[cf]|avif|tiff?|bmp|gif|pdf)", re.IGNORECASE)


class Task(NamedTuple):
    """One worker's share. Its `options` choose the page."""

    source: str | bytes
    page: int
    options: ScanOptions


@dataclass(frozen=True)
class Listed:
    """An input. Its `source` is a path, or what came out of a pipe, since that cannot be read twice."""

    name: str
    source: str | bytes = b""
    kind: Kind | None = None
    count: int = 1
    failure: Failure | None = None

    def tasks(self, options: ScanOptions) -> list[Task]:
        """One for each chosen page, unless `puzzle` or `corrections` count across them."""
        if self.failure:
            return []
        pages = [page for page in range(1, self.count + 1) if options.pages is None or page in options.pages]
        if self.kind == "text" or options.puzzle or options.corrections or not pages:
            return [Task(self.source, WHOLE, options)]
        return [Task(self.source, page, replace(options, pages={page})) for page in pages]


@dataclass
class Listing:
    """It counts what folders hold besides: files of `other` kinds, and pictures that are `ours`."""

    inputs: list[Listed] = field(default_factory=list)
    other: int = 0
    ours: int = 0


def list_inputs(names: Sequence[str], is_ours: Callable[[Path], bool]) -> Listing:
    """A folder stands for the pictures and PDFs in it and below it, in natural order, but for hidden ones."""
    refuse_second_pipe(names)
    listing = Listing()
    for name in names:
        if name != STANDARD_INPUT and os.path.isdir(name):  # noqa: PTH112 (Path raises on a name that is too long)
            _add_folder(listing, name, is_ours)
        else:
            listing.inputs.append(listed(name))
    return listing


def refuse_second_pipe(names: Sequence[str]) -> None:
    if names.count(STANDARD_INPUT) > 1:
        raise UsageError("stdin-twice", "Standard input can be read only once; put the other input in a file.")


def refuse_corrections(inputs: Sequence[Listed], options: ScanOptions) -> None:
    if len(inputs) > 1 and options.corrections:
        raise UsageError("set-with-several", "--set corrects one puzzle; give one input with it.")


def listed(name: str) -> Listed:
    """Never raises, since one bad input must not stop the others."""
    if name == STANDARD_INPUT and sys.stdin is None:
        return _failed(name, say("stdin-closed", "Standard input is closed; name a file instead."))
    try:
        with open_input(sys.stdin.buffer if name == STANDARD_INPUT else name) as opened:
            source = name if name != STANDARD_INPUT and Path(name).is_file() else opened.stream.read()
        if opened.kind not in ("PDF", "TIFF"):
            return Listed(name, source, opened.kind)
        with open_document(source) as document:
            return Listed(name, source, opened.kind, document.count)
    except (ScannerError, MemoryError) as error:
        return Listed(name, failure=Failure.of(error))


def _failed(name: str, cause: str) -> Listed:
    return Listed(name, failure=Failure(UnreadableError.code, cause))


def _add_folder(listing: Listing, top: str, is_ours: Callable[[Path], bool]) -> None:
    found: list[Listed] = []

    def unlisted(error: OSError) -> None:
        message = say(
            "folder-unreadable",
            "The folder cannot be read ({strerror}); check its permissions.",
            strerror=error.strerror,
        )
        found.append(_failed(str(error.filename), message))

    for folder, folders, files in os.walk(top, onerror=unlisted):
        folders[:] = _shown(folders)
        for path in (Path(folder, name) for name in _shown(files)):
            if os.path.islink(path) and not os.path.exists(path):  # noqa: PTH110, PTH114 (Path raises where it is shut out)
                broken = say("broken-link", "It is a link to a file that is not there; mend or remove the link.")
                found.append(_failed(str(path), broken))
            elif is_ours(path):
                listing.ours += _is_picture(path)
            elif path.is_file() and _is_picture(path):
                found.append(listed(str(path)))
            else:
                listing.other += 1
    empty = say("folder-empty", "The folder holds no picture or PDF; name puzzle files one by one.")
    listing.inputs += found or [_failed(top, empty)]


def _shown(names: list[str]) -> list[str]:
    return sorted((name for name in names if not name.startswith(".")), key=natural_order)


def _is_picture(path: Path) -> bool:
    if _PICTURE_SUFFIX.fullmatch(path.suffix):
        return True
    try:
        with path.open("rb") as stream:
            return kind_of(stream.read(HEAD_BYTES)) != "text"
    except (OSError, ScannerError):
        return False


def natural_order(name: str) -> tuple[list[int | str], str]:
    """page2 before page10."""
    parts = re.split(r"([0-9]+)", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name
