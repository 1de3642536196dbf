"""One input to its report: find the grids, choose among them, settle their marks, assess them."""

import os
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from scanner.errors import NoPuzzleError, UsageError
from scanner.geometry import Point
from scanner.inputs.documents import Source
from scanner.inputs.page import Page
from scanner.limits import MAX_PAGES
from scanner.messages import say
from scanner.model import Failure, Puzzle, Reading, Report, Unread
from scanner.pipeline.assessment import assess
from scanner.pipeline.corrections import Corrections, with_clues, with_corrections
from scanner.pipeline.options import ScanOptions
from scanner.pipeline.settling import repaired, with_copied_clues
from scanner.pipeline.sources import Findings, Found, find
from scanner.puzzle.grid import Grid, GridLike, as_grid
from scanner.puzzle.rules import USUAL, Rules
from scanner.puzzle.symmetry import TURNS
from scanner.record import Record, completes

_OF_ANOTHER = say("clues-of-another", "The clues belong to another puzzle; give those of the one in this file.")


def scan(
    source: Source,
    *,
    name: str | None = None,
    size: int | tuple[int, int] | None = None,
    corners: Sequence[Point] | None = None,
    corrections: Corrections | None = None,
    pages: int | Container[int] | None = None,
    puzzle: int | None = None,
    prefer_handwritten: bool = False,
    clues: GridLike | Puzzle | Sequence[Grid | Puzzle] | None = None,
    strict: bool = False,
    allow_duplicates: bool = False,
    debug: str | os.PathLike[str] | None = None,
    ocr: bool = False,
    max_pages: int = MAX_PAGES,
    on_page: Callable[[Page], None] | None = None,
    on_grid: Callable[[int], None] | None = None,
) -> Report:
    """Read and solve every puzzle in a picture, a PDF or a puzzle file.

    Raises `ScannerError` where the input cannot be read or is over a limit. An input that was read and holds no puzzle
    gives a report whose `error` says why. `prefer_handwritten` keeps only the grids with entries, if any has them;
    `on_page` is shown each page before it is read, and `on_grid` each grid's number before it is solved; either may
    raise to end the scan.
    """
    options = ScanOptions(
        size=(size, size) if isinstance(size, int) else size,
        corners=corners,
        corrections=corrections or {},
        pages={pages} if isinstance(pages, int) else pages,
        puzzle=puzzle,
        prefer_handwritten=prefer_handwritten,
        originals=None if clues is None else _originals(clues),
        rules=Rules(strict, allow_duplicates),
        debug=None if debug is None else Path(debug),
        ocr=ocr,
        max_pages=max_pages,
        on_page=on_page,
        on_grid=on_grid,
    )
    if name is None:
        name = os.fspath(source) if isinstance(source, str | os.PathLike) else "-"
    return report_on(source, name, options)


def report_on(source: Source, name: str, options: ScanOptions) -> Report:
    return report_of(find(source, options), name, options)


def report_of(pages: Sequence[Findings], name: str, options: ScanOptions) -> Report:
    """From what was found on each page, wherever that was read. Raises if none could be decoded."""
    grids = [
        replace(found, read=replace(found.read, number=number))
        for number, found in enumerate((found for page in pages for found in page.grids), 1)
    ]
    errors, unread = [page.error for page in pages if page.error], [page.unread for page in pages if page.unread]
    if not grids and len(errors) == len(pages) and not isinstance(errors[0], NoPuzzleError):
        raise errors[0]
    try:
        chosen = _choose(grids, options) if grids else []
        assessed = list(filter(None, (puzzle_of(found, options) for found in chosen)))
    except NoPuzzleError as refusal:
        chosen, assessed, errors = [], [], [*errors, refusal]
    clues = [found.read.clues for found in grids]
    answers = tuple(grid for grid in assessed if not options.puzzle and is_printed_answer(grid, clues))
    puzzles = tuple(grid for grid in assessed if grid not in answers)
    if not (puzzles or errors):
        errors.append(NoPuzzleError(_OF_ANOTHER if grids else _why_none(unread)))
    unfit = {found.read.page for found in chosen} - {grid.page for grid in assessed}
    return Report(
        name,
        puzzles,
        tuple(grid for page in pages for grid in page.skipped),
        Failure.of(errors[0]) if errors else None,
        tuple(sorted([*unread, *(Unread(page, _OF_ANOTHER) for page in unfit)], key=lambda each: each.page)),
        answers,
        next((page.caption_trouble for page in pages if page.caption_trouble), None),
    )


def _why_none(pages: Sequence[Unread]) -> str:
    if len(pages) == 1:
        return pages[0].reason
    return say(
        "no-page-holds",
        "None of the {count} pages holds a Binairo grid; try one page alone to learn why.",
        count=len(pages),
    )


def is_printed_answer(read: Reading, clues: Iterable[Grid]) -> bool:
    """Whether it says that it is an answer, and completes one of these puzzles, whichever way up."""
    views = [turn.apply(read.grid) for turn in TURNS if read.is_called_answer]
    return bool(views) and any(completes(view, puzzle) for puzzle in clues for view in views)


def _originals(clues: Any) -> list[Record]:
    is_several = isinstance(clues, Sequence) and all(isinstance(each, Grid | Puzzle) for each in clues)
    return [
        Record.of(each) if isinstance(each, Puzzle) else Record(as_grid(each))
        for each in (clues if is_several else [clues])
    ]


def _choose(grids: list[Found], options: ScanOptions) -> list[Found]:
    if number := options.puzzle:
        if number > len(grids):
            raise NoPuzzleError(
                "no-such-puzzle",
                "There is no puzzle {number}; the last one found is puzzle {last}.",
                number=number,
                last=len(grids),
            )
        return [grids[number - 1]]
    chosen = [found for found in grids if options.prefer_handwritten and found.read.entries] or grids
    if options.corrections and len(chosen) > 1:
        raise UsageError(
            "which-puzzle",
            "There are {count} puzzles; say with --puzzle which one the corrections are for.",
            count=len(chosen),
        )
    return chosen


def puzzle_of(found: Found, options: ScanOptions) -> Puzzle | None:
    """The grid with the user's amendments, assessed. None where there are originals and none of them fits."""
    if options.on_grid:
        options.on_grid(found.read.number)
    rules = found.rules if options.rules == USUAL else options.rules
    read = with_corrections(found.read, options.corrections)
    if options.originals is not None:
        fitted = with_clues(read, options.originals)
        return assess(fitted, rules) if fitted else None
    if found.seen:
        read = with_corrections(with_copied_clues(found.read, found.seen, read.grid, rules), options.corrections)
        read = repaired(read, found.seen, rules)
    return assess(read, rules)
