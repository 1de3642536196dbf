"""The JSON API. docs/web.md describes each route."""

from typing import Annotated, Any, Literal

from flask import Blueprint, Response, request

from scanner.inputs.documents import open_document
from scanner.inputs.page import Page
from scanner.model import Report
from scanner.output.answer import Mode
from scanner.output.pictures import encode, overlay, picture_of
from scanner.output.sheet import PAPERS, Extras, make_sheet
from scanner.puzzle.generator import Generated, generate_many
from scanner.puzzle.rating import DIFFICULTIES
from scanner.record import Record
from webui.allowance import MOST_PUZZLES, Allowance
from webui.answers import GivenPuzzle, ModeName, Saving, ScanForm, WithStep, answer_on_page, scan_upload, tone_of
from webui.fields import Flag, Model, Size, StyleName, Text, at_most, one_of, parsed, whole
from webui.files import attachment, is_typed_grid, jpeg_url, puzzle_file, uploaded
from webui.gate import heavy, heavy_unless, light
from webui.problems import STATUS_OF_CODE, refuse_if_empty
from webui.steps import StepForm, add_translations, scan_step

api = Blueprint("api", __name__, url_prefix="/api")

MOST_ON_A_SHEET = 12
OVERLAY_SIDE = 2400


class Scan(StepForm, WithStep):
    mode: ModeName | None = None
    pictures: Flag = False


@api.post("/scan")
@heavy_unless(is_typed_grid)
def scan() -> tuple[dict[str, Any], int]:
    form = Scan.of_request(request.form)
    pictures: list[dict[str, Any]] = []

    def keep(page: Page) -> None:
        from PIL import Image

        pictures.append({"page": page.number, "size": page.size, "url": jpeg_url(Image.fromarray(page.pixels))})

    upload, on_page = uploaded(), keep if form.pictures else None
    report, onward = scan_step(upload, form, on_page) if form.from_page else (scan_upload(upload, form, on_page), {})
    body = (_told(report, form.stepped(form.mode)) if form.mode else report.to_dict()) | onward
    shown = {puzzle.page for puzzle in report.puzzles}
    if form.from_page:
        add_translations(body)
        shown |= {unread.page for unread in report.unread}  # to mark corners on
    if form.pictures:
        body["pictures"] = [picture for picture in pictures if picture["page"] in shown] or pictures[:1]
    return body, STATUS_OF_CODE[report.error.code] if report.error and not report.puzzles else 200


@api.post("/<any(solve, check, hint):mode>")
@light
def answer(mode: Mode) -> dict[str, Any]:
    given = GivenPuzzle.of_body()
    return _told(Report("grid", (given.assessed(),)), given.stepped(mode))


def _told(report: Report, mode: Mode) -> dict[str, Any]:
    answers = (answer_on_page(puzzle, mode) for puzzle in Allowance().each(report.puzzles))
    return {**report.to_dict(), "puzzles": [answer.to_dict() | {"tone": tone_of(answer)} for answer in answers]}


class Overlay(ScanForm, WithStep):
    mode: ModeName = "solve"
    puzzle: Text = ""


@api.post("/overlay")
@heavy
def draw() -> Response:
    form = Overlay.of_request(request.form)
    mode = form.stepped(form.mode)
    if form.puzzle:
        given = GivenPuzzle.of(parsed(form.puzzle))
        puzzle = given.assessed()
        source = uploaded().rewound() if puzzle.mesh else b""
        image = picture_of(source, [puzzle], mode=mode, side=OVERLAY_SIDE, changed=(given.changed, given.changed_walls))
    else:
        upload = uploaded()
        report = refuse_if_empty(scan_upload(upload, form))
        image = overlay(upload.rewound(), report, mode=mode, side=OVERLAY_SIDE)
    return attachment(encode(image, ".jpg"), f"{'answer' if mode == 'solve' else form.mode}.jpg", "image/jpeg")


@api.post("/tiles")
@heavy
def tiles() -> dict[str, Any]:
    """The colours of 0 and 1 in a picture of coloured tiles, as its overlay has them."""
    from scanner.output.overlay import tile_colours

    given = GivenPuzzle.of(parsed(Overlay.of_request(request.form).puzzle))
    if given.mesh is None:
        return {"colours": {}}
    with open_document(uploaded().rewound()) as document:
        return {"colours": tile_colours(document.picture(1, OVERLAY_SIDE), given.assessed())}


class Export(Saving):
    puzzles: Annotated[tuple[GivenPuzzle, ...], at_most(MOST_PUZZLES)] | None = None
    with_entries: Flag = False


@api.post("/export")
@heavy
def export() -> Response:
    asked = Export.of_body()
    given = (GivenPuzzle.of_body(),) if asked.puzzles is None else asked.puzzles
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
def generate() -> dict[str, Any]:
    (puzzle,) = Fresh.of(request.args).made(1)
    return {
        "rows": puzzle.clues.rows,
        "signs": [sign.to_dict() for sign in puzzle.clues.signs],
        "difficulty": puzzle.difficulty,
    }


class Sheet(Fresh):
    count: Annotated[int, whole(1, MOST_ON_A_SHEET)] = 4
    style: StyleName | None = None
    paper: Annotated[Any, one_of(PAPERS)] = "a4"
    answers: Annotated[Literal["back", "none"], one_of(("back", "none"))] = "back"
    name_line: Flag = False


@api.get("/sheet")
@heavy
def sheet() -> Response:
    asked = Sheet.of(request.args)
    puzzles = [Record.generated(puzzle, asked.style) for puzzle in asked.made(asked.count)]
    pdf = make_sheet(puzzles, paper=asked.paper, answers=asked.answers, extras=Extras(name_line=asked.name_line))
    return attachment(pdf, "sheet.pdf", "application/pdf")
