"""From a request to assessed puzzles, and from a puzzle to what Solve, Check or Hint may tell of it."""

from collections.abc import Callable, Container
from dataclasses import replace
from typing import Any, get_args

from scanner.errors import NoPuzzleError, ScannerError, TooLargeError, UnreadableError, UsageError
from scanner.geometry import SIDES
from scanner.inputs.page import Page
from scanner.inputs.pdf import WHILE_RENDERING
from scanner.inputs.words import tidy_words
from scanner.limits import MAX_PAGES_IN_STEPS, MAX_SIDE, MAX_UPLOAD_PAGES
from scanner.messages import joined, say
from scanner.model import Copied, Failure, Puzzle, Reading, Report
from scanner.output.answer import Answer, Mode
from scanner.pipeline.assessment import assess
from scanner.pipeline.corrections import with_clues
from scanner.pipeline.options import ScanOptions
from scanner.pipeline.scanning import report_on
from scanner.puzzle.doubts import Doubt, Kind, doubts_at
from scanner.puzzle.grid import Cell, Grid, hand_cells
from scanner.puzzle.signs import checked_pair
from scanner.puzzle.symbols import STYLES
from scanner.puzzle.verdict import USE_ALLOW_DUPLICATES, Note
from scanner.record import Record
from webui.allowance import MOST_PUZZLES, Allowance
from webui.fields import Fields
from webui.files import Upload, uploaded_clues
from webui.problems import refuse_if_empty

MODES = ("solve", "check", "hint")
_FOR_PAGE = {
    USE_ALLOW_DUPLICATES.id: say("allow-repeats-option", "If this puzzle allows repeated lines, turn that option on.")
}


def scan_upload(
    upload: Upload, fields: Fields, on_page: Callable[[Page], None] | None = None, pages: Container[int] | None = None
) -> Report:
    if "page" in fields:
        pages = {fields.whole("page", 1, MAX_PAGES_IN_STEPS)}
    allowance = Allowance()
    WHILE_RENDERING.set(allowance.check)  # in this request's own context

    def before_page(page: Page) -> None:
        allowance.check()
        if on_page:
            on_page(page)

    options = ScanOptions(
        size=fields.size("size"),
        corners=fields.points("corners", 4) if "corners" in fields else None,
        pages=pages,
        originals=_uploaded_originals(allowance),
        rules=fields.rules(),
        max_pages=MAX_UPLOAD_PAGES if pages is None else MAX_PAGES_IN_STEPS,
        on_page=before_page,
        on_grid=allowance.check,
    )
    try:
        return report_on(upload.rewound(), upload.name, options)
    except (UnreadableError, TooLargeError) as error:
        return Report(upload.name, error=Failure.of(error))


def _uploaded_originals(allowance: Allowance) -> list[Record] | None:
    if not (upload := uploaded_clues()):
        return None
    options = ScanOptions(max_pages=MAX_UPLOAD_PAGES, on_page=lambda _: allowance.check(), on_grid=allowance.check)
    try:
        report = refuse_if_empty(report_on(upload.rewound(), upload.name, options))
    except ScannerError as error:
        raise UsageError(
            say("clues-unreadable", "The original puzzle (the field 'clues') could not be read. {error}", error=error)
        ) from error
    return [Record.of(puzzle) for puzzle in report.puzzles]


def given_puzzle(fields: Fields) -> Puzzle:
    """Assess a typed grid, or a report's puzzle that comes back corrected, by its `clues` if it has any."""
    return assess(by_originals(given_reading(fields), given_originals(fields)), fields.rules())


def by_originals(read: Reading, originals: list[Record]) -> Reading:
    if not (fitted := with_clues(read, originals) if originals else read):
        raise NoPuzzleError(say("clues-of-other-grid", "The clues belong to another puzzle; give those of this one."))
    return fitted


def given_originals(fields: Fields) -> list[Record]:
    """The field `clues`: rows, a puzzle, or a list of puzzles."""
    readings = map(given_reading, fields.puzzles("clues", MOST_PUZZLES))
    return [Record(read.clues, doubts=read.unsure) for read in readings]


def given_reading(fields: Fields) -> Reading:
    grid = fields.signed_grid("rows")
    return Reading.of(
        grid,
        _hand(fields, grid),
        _doubts(fields, grid),
        style=fields.choice("style", STYLES, "digits"),
        open_sides=tuple(side for side in SIDES if side in fields.items("open_sides", len(SIDES))),
        mirrored=fields.flag("mirrored"),
        zero_shape=fields.choice("zero_shape", ("dash", "dot")) if "zero_shape" in fields else None,
        copied=fields.choice("copied", get_args(Copied)) if "copied" in fields else None,
        caption=tidy_words(fields.text("caption")),
        page=fields.whole("page", 1, MAX_PAGES_IN_STEPS, 1),
        fingerprint=tidy_words(fields.text("fingerprint")),
        clues_known=fields.flag("clues_known"),
        **_place(fields, grid),
    )


def _doubts(fields: Fields, grid: Grid) -> list[Doubt]:
    """From the keys that a client edits as its user answers. Only without `doubtful` do its `doubts` count."""
    cells, walls = set(fields.cells("doubtful", grid)), fields.walls("doubtful_walls", grid)
    if walls and "doubtful_marks" in fields:
        cells &= set(fields.cells("doubtful_marks", grid))
    doubts = doubts_at(
        unclear=[*cells, *walls],
        corrected=[*fields.cells("corrected", grid), *fields.walls("corrected_walls", grid)],
        hidden=fields.cells("hidden", grid),
        outvoted=fields.cells("outvoted", grid),
    )
    for each in () if "doubtful" in fields else fields.objects("doubts", 3 * MAX_SIDE**2):
        kind, place = each.choice("kind", get_args(Kind)), each.cells("cells", grid)
        doubts.append(Doubt(kind, checked_pair(place, grid.height, grid.width) if place[1:] else place))
    return doubts + [Doubt("size")] * fields.flag("size_unsure")


def _hand(fields: Fields, grid: Grid) -> frozenset[Cell]:
    rows = fields.items("hand", grid.height)
    cells = hand_cells(grid, rows) if rows else frozenset()
    if cells is None:
        raise UsageError(
            say("field-hand", "The field 'hand' must have the shape of 'rows', with h for an entry and '.' elsewhere.")
        )
    return cells


def _place(fields: Fields, grid: Grid) -> dict[str, Any]:
    if "mesh" not in fields:  # the size alone still says that it was read from a picture
        return {"picture_size": fields.points("picture_size", 1)[0]} if "picture_size" in fields else {}
    across = grid.width + 1
    points = fields.points("mesh", (grid.height + 1) * across)
    (size,) = fields.points("picture_size", 1)
    if min(size) < 1 or not all(
        -side <= at <= 2 * side for point in points for at, side in zip(point, size, strict=True)
    ):
        raise UsageError(
            say("field-mesh", "The 'mesh' does not lie in 'picture_size'; send both as the report gave them.")
        )
    return {
        "mesh": tuple(points[start : start + across] for start in range(0, len(points), across)),
        "picture_size": size,
    }


def answer_on_page(puzzle: Puzzle, mode: Mode) -> Answer:
    """The command's answer, with the end of the hints among its notes and a word for the page in place of a flag."""
    answer = Answer.of(puzzle, mode)
    notes = (*answer.notes, Note("remark", answer.ending)) if answer.ending else answer.notes
    return replace(answer, notes=tuple(map(_without_flags, notes)))


def tone_of(answer: Answer) -> str:
    """How the page colours an answer. Nothing is good that rests on a doubt, or on clues with several solutions."""
    puzzle = answer.puzzle
    if not answer.ok:
        return "doubt" if answer.mode == "solve" and puzzle.solution else "bad"
    may_stay_open = not puzzle.clues_known and (answer.mode == "check" or answer.hints)  # any mark may be a move
    if not answer.certain or (puzzle.status != "solved" and not may_stay_open):
        return "doubt"
    return "info" if answer.hints else "good"


def _without_flags(note: Note) -> Note:
    return replace(note, text=joined(*(_FOR_PAGE.get(sentence.id, sentence) for sentence in note.text.sentences)))
