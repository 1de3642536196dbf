"""Find the grids of one input, whether it is a puzzle file or has pages to read."""

import hashlib
import importlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial

from scanner.errors import NoPuzzleError, ScannerError, TooLargeError, UnreadableError
from scanner.geometry import Mesh, corners_of
from scanner.inputs.documents import Document, Source, document_of, is_file, open_document
from scanner.inputs.ocr import OcrError
from scanner.inputs.opening import open_input
from scanner.inputs.page import Page
from scanner.inputs.words import other_game_in
from scanner.messages import say
from scanner.model import Reading, Skipped, Unread
from scanner.pipeline.options import ScanOptions
from scanner.pipeline.settling import is_puzzle, most_lawful, transcribe
from scanner.puzzle.doubts import doubts_at
from scanner.puzzle.rules import REPEATS, USUAL, Rules
from scanner.record import Record
from scanner.vision.seen import SeenGrid

_NO_PROPER_PUZZLE = say(
    "other-two-symbols",
    "The grid holds two kinds of symbol, but they make no proper Binairo. If it is one, give its corners or its clues.",
)


@dataclass(frozen=True)
class Found:
    """A Binairo grid at its likeliest. `seen` has a picture's other readings, and `rules` are those its file states."""

    read: Reading
    seen: SeenGrid | None = None
    rules: Rules = USUAL


@dataclass
class Findings:
    """Of one page, or of a puzzle file. Grids are numbered within it."""

    grids: list[Found] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    unread: Unread | None = None
    error: ScannerError | None = None
    caption_trouble: str | None = None

    @classmethod
    def lost(cls, page: int, error: ScannerError) -> "Findings":
        return cls(unread=Unread(page, str(error)), error=error)


def find(source: Source, options: ScanOptions) -> list[Findings]:
    """Raises where the input as a whole cannot be read."""
    if not is_file(source):
        with open_document(source) as document:
            return _in_document(document, options)
    with open_input(source) as opened:
        if opened.kind == "text":
            return [_in_text(opened.stream.read())]
        with closing(document_of(opened, max_pages=options.max_pages)) as document:
            return _in_document(document, options)


def _in_text(data: bytes) -> Findings:
    from scanner.formats.puzzle_files import read_puzzles

    try:
        records = read_puzzles(data)
    except NoPuzzleError as error:
        return Findings(error=error)
    return Findings([_typed(record, number) for number, record in enumerate(records, 1)])


def _typed(record: Record, number: int) -> Found:
    style, doubts = record.style or "digits", doubts_at(unclear=record.doubts)
    read = Reading.of(record.marks, record.hand, doubts, style=style, caption=record.caption, number=number)
    return Found(read, rules=REPEATS if record.duplicates_allowed else USUAL)


def _in_document(document: Document, options: ScanOptions) -> list[Findings]:
    pages: list[Findings] = []
    for number in (
        number for number in range(1, document.count + 1) if options.pages is None or number in options.pages
    ):
        try:
            page = _decoded(document, number)
        except (UnreadableError, TooLargeError) as error:  # one damaged page does not cost the others
            pages.append(Findings.lost(number, error))
            continue
        pages.append(_on_page(page, options))
        if pages[-1].caption_trouble:
            options = replace(options, ocr=False)
        if options.puzzle and sum(len(each.grids) for each in pages) >= options.puzzle:
            break
    none = say("no-such-page", "The file ends at page {count}; choose pages up to that.", count=document.count)
    return pages or [Findings(error=NoPuzzleError(none))]


def _decoded(document: Document, number: int) -> Page:
    """OpenCV and ONNX Runtime take as long to load as a photo takes to decode, so they do it meanwhile."""
    with ThreadPoolExecutor(1) as pool:
        pool.submit(importlib.import_module, "scanner.vision.cells.network")
        return document.page(number)


def _on_page(page: Page, options: ScanOptions) -> Findings:
    from scanner.pipeline.forms import with_typed_entries, without_symbols
    from scanner.vision.read_page import read_page

    if options.on_page:
        options.on_page(page)
    try:
        look = partial(read_page, size=options.size, corners=options.corners, debug=options.debug)
        sighting = look(without_symbols(page))
        if page.beneath is not None and sighting.others:  # the clues may have been typed too
            sighting = max(sighting, look(page), key=lambda each: len(each.grids))
    except NoPuzzleError as error:
        return Findings(unread=Unread(page.number, str(error)))
    findings, meshes = Findings(), [grid.mesh for grid in sighting.grids] + [other.mesh for other in sighting.others]
    for other in sighting.others:  # not worth Tesseract's time
        game = _other_game(_caption(page, other.mesh, meshes, ocr=False))
        findings.skipped.append(_skipped(page, other.mesh, game or other.reason))
    fingerprint = hashlib.sha256(page.pixels[::4].tobytes()).hexdigest()[:16]
    is_vouched = options.corners or options.originals or options.corrections
    for grid in sighting.grids:
        seen = most_lawful(with_typed_entries(grid, page) if page.typed else grid)
        read = replace(transcribe(seen), number=len(findings.grids) + 1, page=page.number, picture_size=page.size)
        try:
            read = replace(
                read, caption=_caption(page, grid.mesh, meshes, options.ocr and not findings.caption_trouble)
            )
        except OcrError as error:  # a caption is not worth losing the puzzle for
            findings.caption_trouble = str(error)
        game = _other_game(read.caption)
        if is_vouched or is_puzzle(read, seen, options.rules, is_suspect=bool(game)):
            findings.grids.append(Found(replace(read, fingerprint=fingerprint), seen))
        else:
            findings.skipped.append(_skipped(page, grid.mesh, game or _NO_PROPER_PUZZLE))
    if not findings.grids:
        findings.unread = Unread(page.number, sighting.trouble or findings.skipped[-1].reason)
    if sighting.cut_short:
        cut_short = say(
            "search-cut-short",
            "The search of page {number} was cut short after {count} grids, and there may be more; "
            "scan the page in parts.",
            number=page.number,
            count=len(sighting.grids),
        )
        findings.error, findings.unread = TooLargeError(cut_short), Unread(page.number, cut_short)
    return findings


def _skipped(page: Page, mesh: Mesh, reason: str) -> Skipped:
    height, width = len(mesh) - 1, len(mesh[0]) - 1
    return Skipped(page=page.number, corners=corners_of(mesh), height=height, width=width, reason=reason)


def _other_game(caption: str | None) -> str | None:
    game = caption and other_game_in(caption)
    return game and say("other-game", "The grid is not a valid Binairo, and its caption says {game}.", game=game)


def _caption(page: Page, mesh: Mesh, meshes: list[Mesh], ocr: bool) -> str | None:
    if not (page.words or ocr):
        return None
    from scanner.vision.captions import caption_for

    return caption_for(page, mesh, meshes, ocr=ocr)
