"""Many scans as one list: marked together, and saved as a table, a sheet or one file."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean
from typing import Any

from flask import Blueprint, Response, request

from scanner.errors import NoPuzzleError
from scanner.formats.writing import FORMATS
from scanner.inputs.words import tidy_words
from scanner.limits import MAX_PAGES_IN_STEPS
from scanner.marking.results import Marking, Result, mark
from scanner.marking.table import MEDIA_TYPES, class_table
from scanner.messages import Message, id_of, say, tr
from scanner.model import Failure, Puzzle, Report, Skipped, Unread
from scanner.output.sheet import Extras, make_sheet
from scanner.pipeline.assessment import assess
from scanner.puzzle.doubts import cells_of
from scanner.record import Record
from webui.allowance import MOST_GRIDS, Allowance, too_much
from webui.answers import by_originals, given_originals, given_reading
from webui.fields import Fields
from webui.files import attachment, puzzle_file, review_mark
from webui.gate import heavy

piles = Blueprint("piles", __name__, url_prefix="/api/pile")

MOST_BYTES = 8_000_000  # for the most grids, of 16x16 and each with its mesh
_MOST_SHEETS = 2 * MAX_PAGES_IN_STEPS
_LONGEST_TROUBLE = 600
_GRID_TROUBLES = ("grid-skipped", "search-cut-short")  # which the teacher can clear by saying that the sheet is `whole`


@piles.post("/marks")
@heavy
def marks() -> dict[str, Any]:
    marking = _marked(_body())
    sheets = [
        {
            "place": sheet.place,
            "page": sheet.page,
            "name": sheet.name,
            "certain": sheet.is_certain,
            "remarks": sheet.remarks,
            "may_lack_grid": bool(sheet.results) and any(id_of(each) in _GRID_TROUBLES for each in sheet.troubles),
            "results": list(map(_told, sheet.results)),
        }
        for sheet in marking.sheets
    ]
    return {"sheets": sheets, "puzzles": [exercise.line for exercise in marking.exercises if exercise.is_shared]}


@piles.post("/file")
@heavy
def file() -> Response:
    fields = _body()
    kind, marking = fields.choice("kind", ("table", "sheet", "puzzles")), _marked(fields)
    if kind == "table":
        format = fields.choice("format", MEDIA_TYPES, "xlsx")
        return attachment(class_table(marking, format), f"class.{format}", MEDIA_TYPES[format])
    puzzles = [exercise.puzzle for exercise in marking.exercises]  # each once, with the clues that its copies agree on
    if kind == "puzzles":
        return puzzle_file(puzzles, fields.choice("format", FORMATS, "rows"))
    unsolved = [puzzle for puzzle in puzzles if not puzzle.clues.is_full]
    sheet = make_sheet(
        [replace(Record.of(p), entries=None) for p in unsolved], extras=Extras(name_line=True, own_numbers=True)
    )
    return attachment(sheet, f"sheet{review_mark(unsolved, 'clues')}.pdf", "application/pdf")


def _body() -> Fields:
    if (request.content_length or 0) > MOST_BYTES:
        raise too_much(say("limit-list-bytes", "{megabytes} MB for one list", megabytes=MOST_BYTES // 1000000))
    request.max_content_length = MOST_BYTES
    return Fields.parse(request.get_data()).heed_language()


def _marked(fields: Fields) -> Marking:
    scans = fields.objects("scans", MOST_GRIDS)
    if sum(len(scan.items("puzzles", MOST_GRIDS)) for scan in scans) > MOST_GRIDS:
        raise too_much(say("limit-list-grids", "{most_grids:,} grids in one list", most_grids=MOST_GRIDS))
    allowance, originals = Allowance(), given_originals(fields)
    reports = [_report(scan, originals, allowance) for scan in scans]
    names: dict[tuple[int, int | None], str] = {}
    for place, (scan, report) in enumerate(zip(scans, reports, strict=True)):
        for sheet in scan.objects("sheets", _MOST_SHEETS):
            if name := tidy_words(sheet.text("name")):
                names[place, _page_of(sheet) if report.puzzles or report.unread else None] = name
    return mark(reports, names=names)


def _report(scan: Fields, originals: list[Record], allowance: Allowance) -> Report:
    """A scan as the teacher has left it. A grid that no original fits stays as it was read, with a remark."""
    sheets = scan.objects("sheets", _MOST_SHEETS)
    removed, whole = ({_page_of(sheet) for sheet in sheets if sheet.flag(flag)} for flag in ("removed", "whole"))
    puzzles, unfit = [], []
    for number, each in enumerate(scan.objects("puzzles", MOST_GRIDS), 1):
        allowance.check()
        read = given_reading(each)
        if read.page in removed:
            continue
        cells, walls = each.cells("confirmed", read.grid), each.walls("confirmed_walls", read.grid)
        read = replace(read, number=number, confirmed=frozenset(cells) | frozenset(walls))
        try:
            read = by_originals(read, originals)
        except NoPuzzleError as error:
            unfit.append(Unread(read.page, tr("Grid {number}: {error}", number=number, error=error)))
        puzzles.append(assess(read, each.rules()))
    unread = [*_still_unread(scan, puzzles, whole), *unfit]
    skipped = (grid for grid in _still_skipped(scan, puzzles) if grid.page not in whole)
    is_mended = puzzles and scan.text("code") == NoPuzzleError.code
    trouble = "" if is_mended or None in removed or scan.items("unread", _MOST_SHEETS) else _words(scan, "trouble")
    return Report(
        tidy_words(scan.text("name")) or "upload",
        tuple(puzzles),
        tuple(skipped),
        Failure(NoPuzzleError.code, trouble) if trouble else None,
        tuple(page for page in unread if page.page not in removed),
    )


def _still_unread(scan: Fields, puzzles: list[Puzzle], whole: set[int | None]) -> Iterator[Unread]:
    """Not the pages on which a grid has since been marked, unless their search was cut short."""
    read = {puzzle.page for puzzle in puzzles}
    for each in scan.objects("unread", _MOST_SHEETS):
        page = each.whole("page", 1, MAX_PAGES_IN_STEPS)
        if page not in read or (each.text("id") == "search-cut-short" and page not in whole):
            yield Unread(page, _message(each))


def _still_skipped(scan: Fields, puzzles: list[Puzzle]) -> Iterator[Skipped]:
    """The grids that may be Binairos, and whose corners have not been marked since."""
    for each in scan.objects("skipped", MOST_GRIDS):
        grid = Skipped(
            page=each.whole("page", 1, MAX_PAGES_IN_STEPS),
            corners=each.points("corners", 4),
            height=each.whole("height", 0, MOST_GRIDS),
            width=each.whole("width", 0, MOST_GRIDS),
            reason=_message(each),
        )
        if grid.may_be_binairo and not any(_lies_in(grid, puzzle) for puzzle in puzzles):
            yield grid


def _lies_in(grid: Skipped, puzzle: Puzzle) -> bool:
    if grid.page != puzzle.page or not puzzle.corners:
        return False
    axes = zip(zip(*grid.corners, strict=True), zip(*puzzle.corners, strict=True), strict=True)
    return all(min(bounds) < fmean(own) < max(bounds) for own, bounds in axes)


def _page_of(sheet: Fields) -> int | None:
    return sheet.whole("page", 0, MAX_PAGES_IN_STEPS, 0) or None


def _message(fields: Fields) -> Message:
    """A reason that the page kept: in words already, and still known by its id."""
    return Message(fields.text("id"), ("{words}",), {"words": _words(fields, "reason")})


def _words(fields: Fields, name: str) -> str:
    return tidy_words(fields.text(name), _LONGEST_TROUBLE) or ""


def _told(result: Result) -> dict[str, Any]:
    """`reading` is the grid as it was checked. Its `outvoted` are all the cells on which the other copies differ."""
    puzzle = result.puzzle
    reading = puzzle.to_dict() | {"outvoted": cells_of(puzzle.doubts, "outvoted", "unlike")}
    return {
        "grid": puzzle.number,
        "puzzle": result.exercise,
        "state": result.state,
        "summary": result.summary,
        "reading": {**reading, "solution": None, "mesh": None, "clues_known": puzzle.clues_known},
    }
