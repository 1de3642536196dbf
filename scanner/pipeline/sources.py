"""Find the grids of one input, whether it is a puzzle file or has pages to read."""

from __future__ import annotations

from collections.abc import Callable, Container, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from scanner.errors import NoPuzzleError, ScannerError, TooLargeError, UnreadableError
from scanner.geometry import Point, corners_of
from scanner.inputs.documents import Document, Source, document_of, is_file, open_document
from scanner.inputs.opening import open_input
from scanner.inputs.page import Page
from scanner.limits import MAX_PAGES
from scanner.report import Skipped
from scanner.vision.seen import SeenGrid, Sighting

if TYPE_CHECKING:
    from scanner.formats.record import Record


@dataclass(frozen=True)
class Search:
    """Where and how to look. `enough` ends the search at the page that brings that many grids."""

    size: tuple[int, int] | None = None
    corners: Sequence[Point] | None = None
    pages: Container[int] | None = None
    enough: int | None = None
    debug: Path | None = None
    ocr: bool = False
    max_pages: int = MAX_PAGES
    on_page: Callable[[Page], None] | None = None


@dataclass(frozen=True)
class Found:
    """A Binairo grid as it was seen or typed, numbered from 1 within its input."""

    content: SeenGrid | Record
    number: int
    caption: str | None
    page: int = 1
    picture_size: tuple[float, float] | None = None


@dataclass
class Findings:
    """`error` says why there is no grid, or names the first page that could not be read."""

    grids: list[Found] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    error: ScannerError | None = None


def find(source: Source, search: Search) -> Findings:
    """Raises where the input as a whole cannot be read."""
    if not is_file(source):
        with open_document(source) as document:
            return _in_document(document, search)
    with open_input(source) as opened:
        if opened.kind == "text":
            return _in_text(opened.stream.read())
        with closing(document_of(opened, max_pages=search.max_pages)) as document:
            return _in_document(document, search)


def _in_text(data: bytes) -> Findings:
    from scanner.formats.puzzle_files import read_puzzles

    try:
        records = read_puzzles(data)
    except NoPuzzleError as error:
        return Findings(error=error)
    return Findings([Found(record, number, record.caption) for number, record in enumerate(records, 1)])


def _in_document(document: Document, search: Search) -> Findings:
    numbers = [number for number in range(1, document.count + 1) if search.pages is None or number in search.pages]
    if not numbers:
        return Findings(error=NoPuzzleError(f"The file ends at page {document.count}; choose pages up to that."))
    findings, troubles = Findings(), []
    for number in numbers:
        try:
            page = document.page(number)
        except (UnreadableError, TooLargeError) as error:
            findings.error = findings.error or error  # one damaged page does not cost the others
            continue
        troubles.append(_read_into(findings, page, search))
        if search.enough and len(findings.grids) >= search.enough:
            break
    if findings.error and not troubles:
        raise findings.error
    if not (findings.grids or findings.error):
        findings.error = NoPuzzleError(why_none(troubles))
    return findings


def _read_into(findings: Findings, page: Page, search: Search) -> str | None:
    """Add one page's grids, and return the reader's trouble with it."""
    from scanner.vision.read_page import read_page

    if search.on_page:
        search.on_page(page)
    try:
        sighting = read_page(page, size=search.size, corners=search.corners, debug=search.debug)
    except NoPuzzleError as error:
        return str(error)
    for grid in sighting.grids:
        caption = _caption(page, grid, sighting, search.ocr)
        findings.grids.append(Found(grid, len(findings.grids) + 1, caption, page.number, page.size))
    for other in sighting.others:
        height, width = len(other.mesh) - 1, len(other.mesh[0]) - 1
        findings.skipped.append(
            Skipped(page=page.number, corners=corners_of(other.mesh), height=height, width=width, reason=other.reason)
        )
    return sighting.trouble


def _caption(page: Page, grid: SeenGrid, sighting: Sighting, ocr: bool) -> str | None:
    if not (page.words or ocr):
        return None
    from scanner.vision.captions import caption_for

    others = [seen.mesh for seen in sighting.grids if seen is not grid] + [other.mesh for other in sighting.others]
    return caption_for(page, grid.mesh, others, ocr=ocr)


def why_none(troubles: Sequence[str | None]) -> str:
    """One sentence for an input without a puzzle, from the trouble with each of its pages."""
    if len(troubles) > 1:
        return f"None of the {len(troubles)} pages holds a Binairo grid; try one page alone to learn why."
    return troubles[0] or "No grid was found."
