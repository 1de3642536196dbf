"""The JSON API. docs/api.md describes each route, and so do the views themselves, for OpenAPI."""

from typing import Annotated, Any, Literal

from flask import Blueprint, Response
from PIL import Image
from pydantic import BeforeValidator

from scanner.inputs.documents import open_document
from scanner.inputs.page import Page
from scanner.model import Report
from scanner.output.answer import Mode
from scanner.output.pictures import encode, overlay, picture_of
from scanner.output.sheet import PAPERS, Extras, make_sheet
from scanner.puzzle.generator import Generated, generate_many
from scanner.puzzle.rating import DIFFICULTIES
from scanner.record import Record
from webui import replies
from webui.allowance import MOST_PUZZLES, Allowance
from webui.answers import GivenPuzzle, ModeName, Saving, WithStep, answer_on_page, tone_of
from webui.fields import Cells, Flag, Model, PageNumber, Size, StyleName, Text, Walls, at_most, between, one_of, parsed
from webui.files import attachment, is_typed_grid, jpeg_url, puzzle_file
from webui.gate import heavy, heavy_unless, light
from webui.ignored import name_ignored
from webui.problems import STATUS_OF_CODE, refuse_if_empty
from webui.scans import Earlier, ScanForm, add_translations, scan_step, scan_upload

api = Blueprint("api", __name__, url_prefix="/api")
api.after_request(name_ignored)

MOST_ON_A_SHEET = 12
OVERLAY_SIDE = 2400


class Scan(WithStep, ScanForm):
    mode: ModeName | None = None
    pictures: Flag = False
    from_page: PageNumber | None = None
    earlier: Annotated[Earlier, BeforeValidator(parsed)] | None = None


@api.post("/scan")
@heavy_unless(is_typed_grid)
def scan(asked: Scan) -> tuple[replies.Report, int]:
    """Read the puzzles in a `file` or in typed `text`. With a `mode`, answer for each as that route does."""
    pictures: list[dict[str, Any]] = []

    def keep(page: Page) -> None:
        if asked.pictures:
            pictures.append({"page": page.number, "size": page.size, "url": jpeg_url(Image.fromarray(page.pixels))})

    first = asked.from_page
    report, onward = scan_step(asked, keep, first, asked.earlier) if first else (scan_upload(asked, keep), {})
    body = (_told(report, asked.stepped(asked.mode)) if asked.mode else report.to_dict()) | onward
    shown = {puzzle.page for puzzle in report.puzzles}
    if first:
        add_translations(body)
        shown |= {unread.page for unread in report.unread}  # to mark corners on
    if asked.pictures:
        body["pictures"] = [picture for picture in pictures if picture["page"] in shown] or pictures[:1]
    return body, STATUS_OF_CODE[report.error.code] if report.error and not report.puzzles else 200


@api.post("/solve")
@light
def solve(asked: GivenPuzzle) -> replies.Report:
    """Solve a puzzle from its clues. Cells are [row, column] from 0."""
    return _told(Report("grid", (asked.assessed(),)), "solve")


@api.post("/check")
@light
def check(asked: GivenPuzzle) -> replies.Report:
    """Find the mistakes among the entries, which `hand` marks with h. The solution is left out."""
    return _told(Report("grid", (asked.assessed(),)), "check")


class Stuck(WithStep, GivenPuzzle):
    """A puzzle, and how much of its hint to tell."""


@api.post("/hint")
@light
def hint(asked: Stuck) -> replies.Report:
    """Explain the easiest next move."""
    return _told(Report("grid", (asked.assessed(),)), asked.stepped("hint"))


def _told(report: Report, mode: Mode) -> dict[str, Any]:
    answers = (answer_on_page(puzzle, mode) for puzzle in Allowance().each(report.puzzles))
    return {**report.to_dict(), "puzzles": [answer.to_dict() | {"tone": tone_of(answer)} for answer in answers]}


class Drawn(GivenPuzzle):
    changed: Cells = ()
    changed_walls: Walls = ()


class Overlay(WithStep, ScanForm):
    mode: ModeName = "solve"
    puzzle: Annotated[Drawn, BeforeValidator(parsed)] | None = None


@api.post("/overlay")
@heavy
def draw(asked: Overlay) -> Annotated[Response, "image/jpeg"]:
    """Draw the answer on the picture. A given `puzzle` is drawn without scanning, and without `mesh` needs no file."""
    mode = asked.stepped(asked.mode)
    if given := asked.puzzle:
        puzzle = given.assessed()
        source = asked.upload.stream if puzzle.mesh else b""
        image = picture_of(source, [puzzle], mode=mode, side=OVERLAY_SIDE, changed=(given.changed, given.changed_walls))
    else:
        report = refuse_if_empty(scan_upload(asked))
        image = overlay(asked.upload.stream, report, mode=mode, side=OVERLAY_SIDE)
    return attachment(encode(image, ".jpg"), f"{'answer' if mode == 'solve' else asked.mode}.jpg", "image/jpeg")


@api.post("/tiles", endpoint="_tiles")  # the page's own, and so left out of OpenAPI
@heavy
def tiles(asked: Overlay) -> dict[str, Any]:
    """The colours of 0 and 1 in a picture of coloured tiles, as its overlay has them."""
    from scanner.output.overlay import tile_colours

    if not (asked.puzzle and asked.puzzle.mesh):
        return {"colours": {}}
    with open_document(asked.upload.stream) as document:
        return {"colours": tile_colours(document.picture(1, OVERLAY_SIDE), asked.puzzle.assessed())}


class ExportOne(Saving, GivenPuzzle):
    with_entries: Flag = False


class ExportList(Saving):
    puzzles: Annotated[tuple[GivenPuzzle, ...], at_most(MOST_PUZZLES)]
    with_entries: Flag = False


@api.post("/export")
@heavy
def export(asked: ExportList | ExportOne) -> Annotated[Response, "*/*"]:
    """Write one puzzle, or several, as a file. Several as PNG or SVG come in a ZIP.

    The `number` and `grade` in a file are the printed ones, from the `caption`. A report's `number` counts its grids.
    """
    given = asked.puzzles if isinstance(asked, ExportList) else (asked,)
    puzzles = [each.assessed() for each in Allowance().each(given)]
    return puzzle_file(puzzles, asked.format, with_entries=asked.with_entries)


class Fresh(Model):
    size: Size | None = None
    difficulty: Annotated[str, one_of(DIFFICULTIES)] | None = None
    technique: Text | None = None
    seed: Text | None = None
    signs: Flag = False

    def made(self, count: int) -> list[Generated]:
        level = self.difficulty or (None if self.technique else "medium")
        return list(generate_many(count, self.size, level, seed=self.seed, signs=self.signs, technique=self.technique))


@api.get("/generate")
@heavy
def generate(asked: Fresh) -> replies.Generated:
    """Make a new puzzle."""
    (puzzle,) = asked.made(1)
    return {
        "rows": puzzle.clues.rows,
        "signs": [sign.to_dict() for sign in puzzle.clues.signs],
        "difficulty": puzzle.difficulty,
        "effort": puzzle.effort,
        "harder_than": puzzle.harder_than,
    }


class Sheet(Fresh):
    count: Annotated[int, between(1, MOST_ON_A_SHEET)] = 4
    style: StyleName | None = None
    paper: Annotated[Any, one_of(PAPERS)] = "a4"
    answers: Annotated[Literal["back", "none"], one_of(("back", "none"))] = "back"
    name_line: Flag = False


@api.get("/sheet")
@heavy
def sheet(asked: Sheet) -> Annotated[Response, "application/pdf"]:
    """Make a sheet of new puzzles to print."""
    puzzles = [Record.generated(puzzle, asked.style) for puzzle in asked.made(asked.count)]
    pdf = make_sheet(puzzles, paper=asked.paper, answers=asked.answers, extras=Extras(name_line=asked.name_line))
    return attachment(pdf, "sheet.pdf", "application/pdf")
