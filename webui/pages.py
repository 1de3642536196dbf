"""The pages, and the answer for a browser without JavaScript."""

from typing import Annotated, Any

from flask import Blueprint, Response, render_template

from scanner.formats.writing import FORMATS
from scanner.messages import tr
from scanner.model import Puzzle
from scanner.output.answer import Mode
from scanner.output.pictures import by_picture, picture_of
from scanner.puzzle.symbols import symbols_of
from webui.allowance import Allowance
from webui.answers import MODES, Saving, answer_on_page
from webui.fields import one_of
from webui.files import FORMAT_NAMES, PICTURE_SIDE, TYPED_NAME, Upload, is_typed_grid, jpeg_url, puzzle_file
from webui.gate import heavy_unless
from webui.problems import refuse_if_empty
from webui.scans import ScanForm, scan_upload

pages = Blueprint("pages", __name__)


@pages.get("/")
def start() -> str:
    formats = [(name, FORMAT_NAMES.get(name, name)) for name in FORMATS]
    telling_entries = [name for name, format in FORMATS.items() if format.tells_entries]
    return render_template("scan.html", formats=formats, telling_entries=telling_entries)


@pages.get("/play")
def play() -> str:
    return render_template("play.html")


@pages.get("/health")
def health() -> dict[str, str]:
    """Answers while the server runs, however busy its workers are."""
    return {"status": "ok"}


class _Form(ScanForm, Saving):
    mode: Annotated[Any, one_of((*MODES, "save"))] = "solve"


@pages.post("/")
@pages.post("/share", endpoint="share")  # reached only if the service worker could not take the file
@heavy_unless(is_typed_grid)
def answer(asked: _Form) -> Response | str:
    upload, report = asked.upload, refuse_if_empty(scan_upload(asked))
    if asked.mode == "save":
        return puzzle_file(report.puzzles, asked.format)
    pictures = [_picture(upload, puzzles, asked.mode) for puzzles in Allowance().each(by_picture(report.puzzles))]
    return render_template(
        "answer.html",
        source=tr("Typed grid") if upload.name == TYPED_NAME else upload.name,
        report=report,
        pictures=pictures,
        mode=asked.mode,
        symbols_of=symbols_of,
    )


def _picture(upload: Upload, puzzles: list[Puzzle], mode: Mode) -> dict[str, Any]:
    image = picture_of(upload.stream, puzzles, mode=mode, side=PICTURE_SIDE)
    return {"url": jpeg_url(image), "answers": [answer_on_page(puzzle, mode) for puzzle in puzzles]}
