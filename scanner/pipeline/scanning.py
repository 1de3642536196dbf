"""One input to its report: find the grids, choose among them, settle their marks, assess them."""

import os
from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from scanner.errors import NoPuzzleError, TooLargeError, UnreadableError, UsageError
from scanner.formats.record import Record
from scanner.geometry import Point
from scanner.inputs.documents import Source
from scanner.inputs.page import Page
from scanner.limits import FARTHEST_PIXEL, MAX_PAGES, MAX_SIDE
from scanner.pipeline.assessment import judge
from scanner.pipeline.corrections import Corrections, Marks, symbols_in, with_clues, with_corrections
from scanner.pipeline.repair import settle
from scanner.pipeline.sources import Found, Search, find
from scanner.puzzle.grid import BLANK, Grid, GridLike, as_grid
from scanner.puzzle.solver import require_one_law
from scanner.report import Failure, Puzzle, Report
from scanner.vision.seen import SeenGrid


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
    size = (size, size) if isinstance(size, int) else size
    pages = {pages} if isinstance(pages, int) else pages
    check_arguments(size, corners, puzzle)
    require_one_law(strict, allow_duplicates)
    originals = None if clues is None else _originals(clues)
    name = _name_of(source) if name is None else name
    search = Search(size, corners, pages, puzzle, None if debug is None else Path(debug), ocr, max_pages, on_page)
    findings = find(source, search)
    report = Report(name, (), tuple(findings.skipped), Failure.of(findings.error) if findings.error else None)
    if not findings.grids:
        return report
    puzzles = []
    try:
        chosen = _choose(findings.grids, puzzle, prefer_handwritten)
        if corrections and len(chosen) > 1:
            raise UsageError(f"There are {len(chosen)} puzzles; say with --puzzle which one the corrections are for.")
        for found in chosen:
            if on_grid:
                on_grid(found.number)
            if marks := _settle(found, corrections or {}, originals, allow_duplicates):
                puzzles.append(_judge(found, marks, clues is not None, strict, allow_duplicates))
        if not puzzles:
            raise NoPuzzleError("The clues belong to another puzzle; give those of the one in this file.")
    except NoPuzzleError as error:
        return replace(report, error=report.error or Failure.of(error))
    return replace(report, puzzles=tuple(puzzles))


def try_scan(source: Source, **options: Any) -> Report:
    """As `scan`, but an input that cannot be read gives a report too."""
    try:
        return scan(source, **options)
    except (UnreadableError, TooLargeError) as error:
        return Report(options.get("name") or _name_of(source), error=Failure.of(error))


def check_arguments(size: tuple[int, int] | None, corners: Sequence[Point] | None, puzzle: int | None) -> None:
    """Raise where these cannot be right for any input."""
    if puzzle is not None and puzzle < 1:
        raise UsageError("Puzzles are numbered from 1.")
    if size is not None and not (len(size) == 2 and all(2 <= side <= MAX_SIDE for side in size)):
        raise UsageError(f"The size is rows by columns, each from 2 to {MAX_SIDE}.")
    if corners is not None and not _is_quadrilateral(corners):
        raise UsageError("The corners do not go round a grid; give four points, clockwise from its top left.")


def _is_quadrilateral(corners: Sequence[Point]) -> bool:
    """Whether four points turn the same way at each corner."""
    if len(corners) != 4 or not all(
        len(point) == 2 and all(abs(at) < FARTHEST_PIXEL for at in point) for point in corners
    ):
        return False
    points = [complex(*point) for point in corners]
    turns = [((points[i - 1] - points[i - 2]).conjugate() * (points[i] - points[i - 1])).imag for i in range(4)]
    return min(turns) > 0 or max(turns) < 0


def _originals(clues: Any) -> list[Record]:
    is_several = isinstance(clues, Sequence) and all(isinstance(each, Grid | Puzzle) for each in clues)
    return [
        Record.of(each) if isinstance(each, Puzzle) else Record(as_grid(each))
        for each in (clues if is_several else [clues])
    ]


def _name_of(source: Source) -> str:
    return os.fspath(source) if isinstance(source, str | os.PathLike) else "-"


def _choose(grids: list[Found], number: int | None, prefer_handwritten: bool) -> list[Found]:
    if number is None:
        return (prefer_handwritten and list(filter(_has_handwriting, grids))) or grids
    if number > len(grids):
        raise NoPuzzleError(f"There is no puzzle {number}; the last one found is puzzle {len(grids)}.")
    return [grids[number - 1]]


def _has_handwriting(found: Found) -> bool:
    if isinstance(found.content, SeenGrid):
        return any(mark.by_hand and mark.symbol != BLANK for row in found.content.marks for mark in row)
    return bool(found.content.hand)


def _settle(
    found: Found, corrections: Corrections, originals: Sequence[Record] | None, allow_duplicates: bool
) -> Marks | None:
    """The grid's marks with the user's amendments. None where there are `originals` and none of them fits."""
    content = found.content
    if isinstance(content, SeenGrid):
        likeliest = Grid(content.rows)
        symbols = symbols_in(corrections, likeliest.height, likeliest.width)
        reading = settle(content, corrections=symbols, allow_duplicates=allow_duplicates)
        marks = Marks(reading.grid, reading.hand, frozenset(reading.doubtful), frozenset(reading.corrected))
        if originals:  # what was repaired as a clue may turn out to be the player's, which is never repaired
            marks = replace(marks, grid=likeliest, corrected=frozenset())
    else:
        likeliest = content.marks
        marks = Marks(likeliest, content.hand, frozenset(content.doubts))
    if corrections:
        marks = with_corrections(marks, corrections, likeliest)
    return marks if originals is None else with_clues(marks, originals, pictured=isinstance(content, SeenGrid))


def _judge(found: Found, marks: Marks, clues_known: bool, strict: bool, allow_duplicates: bool) -> Puzzle:
    content = found.content
    stated = not isinstance(content, SeenGrid) and content.duplicates_allowed  # as an Unruly game ID may
    return judge(
        marks.grid,
        hand=marks.hand,
        clues_known=clues_known,
        style=content.style or "digits",
        doubtful=marks.doubtful,
        corrected=marks.corrected,
        caption=found.caption,
        page=found.page,
        number=found.number,
        mesh=content.mesh if isinstance(content, SeenGrid) else None,
        picture_size=found.picture_size,
        strict=strict,
        allow_duplicates=allow_duplicates or (stated and not strict),
    )
