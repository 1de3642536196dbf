"""Many scans as one list: marked together, and saved as a table, a sheet or one file."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, request

from scanner.errors import NoPuzzleError
from scanner.formats.writing import FORMATS
from scanner.inputs.words import tidy_words
from scanner.marking.results import Marking, Result, mark
from scanner.marking.table import MEDIA_TYPES, class_table
from scanner.messages import say, tr
from scanner.pipeline.assessment import assess
from scanner.record import Record
from scanner.render.sheet import Extras, make_sheet
from scanner.report import Failure, Report
from webui.allowance import MOST_PUZZLES, Allowance, too_much
from webui.answers import by_originals, given_originals, given_reading
from webui.fields import Fields
from webui.files import attachment, puzzle_file
from webui.gate import heavy

piles = Blueprint("piles", __name__, url_prefix="/api/pile")

MOST_GRIDS = 1_000
MOST_BYTES = 8_000_000  # that many of 16x16, each with its mesh
_LONGEST_TROUBLE = 600


@piles.post("/marks")
@heavy
def marks() -> dict[str, Any]:
    marking = _marked(_body())
    sheets = [
        {
            "place": sheet.place,
            "name": sheet.name,
            "certain": sheet.is_certain,
            "remarks": sheet.remarks,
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
    doubt = "-needs-review" if any(puzzle.unsure or puzzle.status != "solved" for puzzle in unsolved) else ""
    return attachment(sheet, f"sheet{doubt}.pdf", "application/pdf")


def _body() -> Fields:
    if (request.content_length or 0) > MOST_BYTES:
        raise too_much(say("limit-list-bytes", "{megabytes} MB for one list", megabytes=MOST_BYTES // 1000000))
    request.max_content_length = MOST_BYTES
    return Fields.parse(request.get_data()).heed_language()


def _marked(fields: Fields) -> Marking:
    scans = [(scan, scan.objects("puzzles", MOST_PUZZLES)) for scan in fields.objects("scans", MOST_GRIDS)]
    if sum(len(given) for _, given in scans) > MOST_GRIDS:
        raise too_much(say("limit-list-grids", "{most_grids:,} grids in one list", most_grids=MOST_GRIDS))
    allowance, originals = Allowance(), given_originals(fields)
    return mark([_report(scan, allowance.each(given), originals) for scan, given in scans])


def _report(scan: Fields, given: Iterable[Fields], originals: list[Record]) -> Report:
    """A grid that no original fits stays as it was read, with a remark."""
    puzzles, troubles = [], [scan.text("trouble")]
    for number, each in enumerate(given, 1):
        read = given_reading(each)
        cells, walls = each.cells("confirmed", read.grid), each.walls("confirmed_walls", read.grid)
        read = replace(read, number=number, confirmed=frozenset(cells) | frozenset(walls))
        try:
            read = by_originals(read, originals)
        except NoPuzzleError as error:
            troubles.append(tr("Grid {number}: {error}", number=number, error=error))
        puzzles.append(assess(read, each.rules()))
    trouble = tidy_words(" ".join(troubles), _LONGEST_TROUBLE)
    name = tidy_words(scan.text("name")) or "upload"
    return Report(name, tuple(puzzles), error=Failure(NoPuzzleError.code, trouble) if trouble else None)


def _told(result: Result) -> dict[str, Any]:
    """`reading` is the grid with the clues that it was checked against, and what was overruled among its doubts."""
    puzzle = result.puzzle
    reading = replace(puzzle, corrected=tuple(sorted({*puzzle.corrected, *puzzle.outvoted}))).to_dict()
    return {
        "grid": puzzle.number,
        "puzzle": result.exercise,
        "state": result.state,
        "summary": result.summary,
        "reading": {**reading, "solution": None, "mesh": None, "clues_known": puzzle.clues_known},
    }
