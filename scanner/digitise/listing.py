"""From the inputs that were named to the pages that must be read."""

import hashlib
import os
import shutil
from collections.abc import Callable, Container, Iterable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from scanner.errors import ScannerError
from scanner.inputs.documents import document_of
from scanner.inputs.folders import contents_of, is_folder
from scanner.inputs.opening import open_input
from scanner.messages import say

WHOLE = 0  # in place of a page number: the input is read in one piece


@dataclass(frozen=True)
class Listed:
    """One input. `name` is as the user knows it, `path` where workers find it, and `digest` stands for its content."""

    name: str
    path: Path
    digest: str
    is_text: bool
    has_pages: bool
    pages: tuple[int, ...]


@dataclass
class Listing:
    sources: list[Listed] = field(default_factory=list)
    failures: list[tuple[str, str]] = field(default_factory=list)
    passed_over: int = 0


class Lister:
    """`pages` selects within documents, unless they are to be read `whole`. `is_ours` knows our own output."""

    def __init__(
        self, scratch: Path, pages: Container[int] | None, whole: bool, is_ours: Callable[[Path], bool]
    ) -> None:
        self.listing = Listing()
        self._scratch, self._pages, self._whole, self._is_ours = scratch, pages, whole, is_ours
        self._seen: set[str] = set()

    def add_all(self, names: Iterable[str], standard_input: IO[bytes] | None) -> Listing:
        for name in names:
            if name == "-" and standard_input:
                self._add(name, standard_input)
            elif is_folder(name):
                self._add_folder(name)
            else:
                self._add(name, name)
        return self.listing

    def _add_folder(self, name: str) -> None:
        contents = contents_of(name, self._is_ours)
        self.listing.failures += contents.failures
        self.listing.passed_over += contents.passed_over
        for path in contents.pictures:
            self._add(str(path), str(path))

    def _add(self, name: str, source: str | IO[bytes]) -> None:
        identity = name if name == "-" or "\0" in name else os.path.realpath(name)
        if identity in self._seen:
            return
        self._seen.add(identity)
        try:
            found = self._open(name, source)
        except ScannerError as error:
            self.listing.failures.append((name, str(error)))
        except OSError as error:
            self.listing.failures.append(
                (
                    name,
                    say(
                        "file-unreadable",
                        "The file cannot be read ({strerror}); check the disk.",
                        strerror=error.strerror,
                    ),
                )
            )
        else:
            if found.pages:
                self.listing.sources.append(found)
            else:
                self.listing.failures.append(
                    (name, say("no-asked-pages", "It has none of the pages asked for; choose others with --pages."))
                )

    def _open(self, name: str, source: str | IO[bytes]) -> Listed:
        with open_input(source) as opened:
            digest = hashlib.file_digest(opened.stream, "sha256")  # type: ignore[call-overload]
            opened.stream.seek(0)
            path = Path(name)
            if not isinstance(source, str) or not path.is_file():  # a pipe can be read only once, and only here
                path = self._scratch / digest.hexdigest()
                with path.open("wb") as copy:
                    shutil.copyfileobj(opened.stream, copy)
                opened.stream.seek(0)
            count = 1
            if opened.kind in ("PDF", "TIFF"):
                with closing(document_of(opened)) as document:
                    count = document.count
        pages = tuple(page for page in range(1, count + 1) if self._pages is None or page in self._pages)
        if opened.kind == "text" or (self._whole and pages):
            pages = (WHOLE,)
        return Listed(name, path, digest.hexdigest()[:32], opened.kind == "text", count > 1, pages)
