"""Many scans as one list: marked together, and saved as a table, a sheet or one file."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean
from typing import Annotated, Any

from flask import Blueprint, Response, request

from scanner.errors import NoPuzzleError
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
from webui.answers import GivenGrid, Saving, WithOriginals, by_originals
from webui.fields import Cells, Corners, Flag, Model, PageNumber, Text, Walls, at_most, between, json_body, one_of
from webui.files import attachment, puzzle_file, review_mark
from webui.gate import heavy

piles = Blueprint("piles", __name__, url_prefix="/api/pile")

MOST_BYTES = 8_000_000  # for the most grids, of 16x16 and each with its mesh
_MOST_SHEETS = 2 * MAX_PAGES_IN_STEPS
_LONGEST_TROUBLE = 600
_GRID_TROUBLES = ("grid-skipped", "search-cut-short")  # which the teacher can clear by saying that the sheet is `whole`


class _Grid(GivenGrid):
    confirmed: Cells = ()
    confirmed_walls: Walls = ()


class _Sheet(Model):
    """What the teacher has said of a page, or with page 0 of the whole file."""

    page: Annotated[int, between(0, MAX_PAGES_IN_STEPS)] = 0
    name: Text = ""
    removed: Flag = False
    whole: Flag = False


class _Reason(Model):
    page: PageNumber
    id: Text = ""
    reason: Text = ""

    @property
    def message(self) -> Message:
        """The page kept it in words, and it is still known by its id."""
        return Message(self.id, ("{words}",), {"words": _words(self.reason)})


class _Skipped(_Reason):
    corners: Corners
    height: Annotated[int, between(0, MOST_GRIDS)]
    width: Annotated[int, between(0, MOST_GRIDS)]


class _Scan(Model):
    name: Text = ""
    code: Text = ""
    trouble: Text = ""
    puzzles: Annotated[tuple[Any, ...], at_most(MOST_GRIDS)] = ()  # each is checked in its turn, within the allowance
    sheets: Annotated[tuple[_Sheet, ...], at_most(_MOST_SHEETS)] = ()
    unread: Annotated[tuple[_Reason, ...], at_most(_MOST_SHEETS)] = ()
    skipped: Annotated[tuple[_Skipped, ...], at_most(MOST_GRIDS)] = ()


class _Pile(WithOriginals):
    scans: Annotated[tuple[_Scan, ...], at_most(MOST_GRIDS)] = ()

    @classmethod
    def sent(cls) -> object:
        if (request.content_length or 0) > MOST_BYTES:
            raise too_much(say("limit-list-bytes", "{megabytes} MB for one list", megabytes=MOST_BYTES // 1000000))
        return json_body(MOST_BYTES)


class _File(_Pile):
    kind: Annotated[str, one_of(("table", "sheet", "puzzles"))]
    format: Any = None  # whose choices depend on the kind


class _Table(Model):
    format: Annotated[str, one_of(MEDIA_TYPES)] = "xlsx"


@piles.post("/marks")
@heavy
def marks(asked: _Pile) -> dict[str, Any]:
    marking = _marked(asked)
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
def file(asked: _File) -> Response:
    marking, saving = _marked(asked), {"format": asked.format}
    if asked.kind == "table":
        format = _Table.of(saving).format
        return attachment(class_table(marking, format), f"class.{format}", MEDIA_TYPES[format])
    puzzles = [exercise.puzzle for exercise in marking.exercises]  # each once, with the clues that its copies agree on
    if asked.kind == "puzzles":
        return puzzle_file(puzzles, Saving.of(saving).format)
    unsolved = [puzzle for puzzle in puzzles if not puzzle.clues.is_full]
    sheet = make_sheet(
        [replace(Record.of(p), entries=None) for p in unsolved], extras=Extras(name_line=True, own_numbers=True)
    )
    return attachment(sheet, f"sheet{review_mark(unsolved, 'clues')}.pdf", "application/pdf")


def _marked(pile: _Pile) -> Marking:
    if sum(len(scan.puzzles) for scan in pile.scans) > MOST_GRIDS:
        raise too_much(say("limit-list-grids", "{most_grids:,} grids in one list", most_grids=MOST_GRIDS))
    allowance, originals = Allowance(), pile.originals()
    reports = [_report(scan, originals, allowance) for scan in pile.scans]
    names: dict[tuple[int, int | None], str] = {}
    for place, (scan, report) in enumerate(zip(pile.scans, reports, strict=True)):
        for sheet in scan.sheets:
            if name := tidy_words(sheet.name):
                names[place, sheet.page or None if report.puzzles or report.unread else None] = name
    return mark(reports, names=names)


def _report(scan: _Scan, originals: list[Record], allowance: Allowance) -> Report:
    """A scan as the teacher has left it. A grid that no original fits stays as it was read, with a remark."""
    removed = {sheet.page or None for sheet in scan.sheets if sheet.removed}
    whole = {sheet.page for sheet in scan.sheets if sheet.whole}
    puzzles, unfit = [], []
    for number, each in enumerate(map(_Grid.of, scan.puzzles), 1):
        allowance.check()
        read = each.reading()
        if read.page in removed:
            continue
        read = replace(read, number=number, confirmed=frozenset(each.confirmed + each.confirmed_walls))
        try:
            read = by_originals(read, originals)
        except NoPuzzleError as error:
            unfit.append(Unread(read.page, tr("Grid {number}: {error}", number=number, error=error)))
        puzzles.append(assess(read, each.rules))
    unread = [*_still_unread(scan, puzzles, whole), *unfit]
    skipped = (grid for grid in _still_skipped(scan, puzzles) if grid.page not in whole)
    is_mended = puzzles and scan.code == NoPuzzleError.code
    trouble = "" if is_mended or None in removed or scan.unread else _words(scan.trouble)
    return Report(
        tidy_words(scan.name) or "upload",
        tuple(puzzles),
        tuple(skipped),
        Failure(NoPuzzleError.code, trouble) if trouble else None,
        tuple(page for page in unread if page.page not in removed),
    )


def _still_unread(scan: _Scan, puzzles: list[Puzzle], whole: set[int]) -> Iterator[Unread]:
    """Not the pages on which a grid has since been marked, unless their search was cut short."""
    read = {puzzle.page for puzzle in puzzles}
    for each in scan.unread:
        if each.page not in read or (each.id == "search-cut-short" and each.page not in whole):
            yield Unread(each.page, each.message)


def _still_skipped(scan: _Scan, puzzles: list[Puzzle]) -> Iterator[Skipped]:
    """The grids that may be Binairos, and whose corners have not been marked since."""
    for each in scan.skipped:
        grid = Skipped(page=each.page, corners=each.corners, height=each.height, width=each.width, reason=each.message)
        if grid.may_be_binairo and not any(_lies_in(grid, puzzle) for puzzle in puzzles):
            yield grid


def _lies_in(grid: Skipped, puzzle: Puzzle) -> bool:
    if grid.page != puzzle.page or not puzzle.corners:
        return False
    axes = zip(zip(*grid.corners, strict=True), zip(*puzzle.corners, strict=True), strict=True)
    return all(min(bounds) < fmean(own) < max(bounds) for own, bounds in axes)


def _words(text: str) -> str:
    return tidy_words(text, _LONGEST_TROUBLE) or ""


def _told(result: Result) -> dict[str, Any]:
    """`reading` is the grid as it was checked. It is `unlike` the other copies where both are clear."""
    puzzle = result.puzzle
    reading = puzzle.to_dict() | {"unlike": cells_of(puzzle.doubts, "unlike")}
    return {
        "grid": puzzle.number,
        "puzzle": result.exercise,
        "state": result.state,
        "summary": result.summary,
        "reading": {**reading, "solution": None, "mesh": None, "clues_known": puzzle.clues_known},
    }
