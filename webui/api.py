"""The JSON API. docs/web.md describes each route."""

from typing import Any

from flask import Blueprint, Response, request

from scanner.formats.writing import FORMATS
from scanner.inputs.documents import open_document
from scanner.inputs.page import Page
from scanner.model import Report
from scanner.output.answer import Mode
from scanner.output.pictures import encode, overlay, picture_of
from scanner.output.sheet import PAPERS, Extras, make_sheet
from scanner.puzzle.generator import Generated, generate_many
from scanner.puzzle.rating import DIFFICULTIES
from scanner.puzzle.symbols import STYLES
from scanner.record import Record
from webui.allowance import MOST_PUZZLES, Allowance
from webui.answers import MODES, answer_on_page, given_puzzle, scan_upload, tone_of
from webui.fields import Fields
from webui.files import attachment, is_typed_grid, jpeg_url, puzzle_file, uploaded
from webui.gate import heavy, heavy_unless, light
from webui.problems import STATUS_OF_CODE, refuse_if_empty
from webui.steps import add_translations, scan_step

api = Blueprint("api", __name__, url_prefix="/api")

MOST_ON_A_SHEET = 12
OVERLAY_SIDE = 2400


@api.post("/scan")
@heavy_unless(is_typed_grid)
def scan() -> tuple[dict[str, Any], int]:
    fields = Fields.of_form()
    mode = fields.choice("mode", MODES) if "mode" in fields else None
    with_pictures = fields.flag("pictures")
    pictures: list[dict[str, Any]] = []

    def keep(page: Page) -> None:
        from PIL import Image

        pictures.append({"page": page.number, "size": page.size, "url": jpeg_url(Image.fromarray(page.pixels))})

    upload, on_page = uploaded(), keep if with_pictures else None
    in_steps = "from_page" in fields
    report, onward = scan_step(upload, fields, on_page) if in_steps else (scan_upload(upload, fields, on_page), {})
    body = (_told(report, mode) if mode else report.to_dict()) | onward
    shown = {puzzle.page for puzzle in report.puzzles}
    if in_steps:
        add_translations(body)
        shown |= {unread.page for unread in report.unread}  # to mark corners on
    if with_pictures:
        body["pictures"] = [picture for picture in pictures if picture["page"] in shown] or pictures[:1]
    return body, STATUS_OF_CODE[report.error.code] if report.error and not report.puzzles else 200


@api.post("/<any(solve, check, hint):mode>")
@light
def answer(mode: Mode) -> dict[str, Any]:
    return _told(Report("grid", (given_puzzle(Fields.of_body()),)), mode)


def _told(report: Report, mode: Mode) -> dict[str, Any]:
    answers = (answer_on_page(puzzle, mode) for puzzle in Allowance().each(report.puzzles))
    return {**report.to_dict(), "puzzles": [answer.to_dict() | {"tone": tone_of(answer)} for answer in answers]}


@api.post("/overlay")
@heavy
def draw() -> Response:
    fields = Fields.of_form()
    mode = fields.choice("mode", MODES, "solve")
    if "puzzle" in fields:
        given = Fields.parse(fields.text("puzzle"))
        puzzle = given_puzzle(given)
        source = uploaded().rewound() if puzzle.mesh else b""
        changed = given.cells("changed", puzzle.grid), given.walls("changed_walls", puzzle.grid)
        image = picture_of(source, [puzzle], mode=mode, side=OVERLAY_SIDE, changed=changed)
    else:
        upload = uploaded()
        report = refuse_if_empty(scan_upload(upload, fields))
        image = overlay(upload.rewound(), report, mode=mode, side=OVERLAY_SIDE)
    return attachment(encode(image, ".jpg"), f"{'answer' if mode == 'solve' else mode}.jpg", "image/jpeg")


@api.post("/tiles")
@heavy
def tiles() -> dict[str, Any]:
    """The colours of 0 and 1 in a picture of coloured tiles, as its overlay has them."""
    from scanner.output.overlay import tile_colours

    given = Fields.parse(Fields.of_form().text("puzzle"))
    if "mesh" not in given:
        return {"colours": {}}
    with open_document(uploaded().rewound()) as document:
        return {"colours": tile_colours(document.picture(1, OVERLAY_SIDE), given_puzzle(given))}


@api.post("/export")
@heavy
def export() -> Response:
    fields = Fields.of_body()
    format = fields.choice("format", FORMATS, "rows")
    given = fields.objects("puzzles", MOST_PUZZLES) if "puzzles" in fields else [fields]
    puzzles = [given_puzzle(each) for each in Allowance().each(given)]
    return puzzle_file(puzzles, format, with_entries=fields.flag("with_entries"))


@api.get("/generate")
@heavy
def generate() -> dict[str, Any]:
    (puzzle,) = _fresh(Fields(request.args), 1)
    return {
        "rows": puzzle.clues.rows,
        "signs": [sign.to_dict() for sign in puzzle.clues.signs],
        "difficulty": puzzle.difficulty,
    }


@api.get("/sheet")
@heavy
def sheet() -> Response:
    fields = Fields(request.args)
    style, paper = fields.choice("style", STYLES) if "style" in fields else None, fields.choice("paper", PAPERS, "a4")
    answers = fields.choice("answers", ("back", "none"), "back")
    puzzles = [
        Record.generated(puzzle, style) for puzzle in _fresh(fields, fields.whole("count", 1, MOST_ON_A_SHEET, 4))
    ]
    extras = Extras(name_line=fields.flag("name_line"))
    return attachment(make_sheet(puzzles, paper=paper, answers=answers, extras=extras), "sheet.pdf", "application/pdf")


def _fresh(fields: Fields, count: int) -> list[Generated]:
    size, difficulty = fields.size("size"), fields.choice("difficulty", DIFFICULTIES, "medium")
    return list(generate_many(count, size, difficulty, seed=fields.text("seed") or None, signs=fields.flag("signs")))
