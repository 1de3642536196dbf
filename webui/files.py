"""Files in and out: the upload, pictures inside an answer, and downloads."""

import base64
import io
import zipfile
from collections.abc import Sequence
from dataclasses import replace
from typing import IO, Annotated, Any, NamedTuple

from flask import Response, request, send_file
from PIL import Image, ImageOps
from pydantic import Field, PlainValidator

from scanner.digitise.items import item_of, troubles_with
from scanner.errors import TooLargeError, UsageError
from scanner.formats.writing import FORMATS, write_puzzles
from scanner.inputs.opening import HEAD_BYTES, kind_of
from scanner.inputs.words import tidy_words
from scanner.limits import MAX_PICTURE_BYTES
from scanner.messages import say
from scanner.model import Puzzle
from scanner.puzzle.doubts import Asked
from webui.allowance import MAX_PUZZLE_FILE_BYTES, Allowance, too_much
from webui.fields import Model
from webui.problems import TOO_LARGE

TYPED_GRID_BYTES = 32_000  # a 40x40 with every sign, in a form
PICTURE_SIDE = 2000  # pixels; sharp on a screen even where the grid is a third of the page
_PUZZLE_FILE_LIMIT = say(
    "limit-puzzle-file", "{megabytes} MB for a file that is no picture or PDF", megabytes=MAX_PUZZLE_FILE_BYTES // 10**6
)

TYPED_NAME = "typed grid"  # a report's `source`, and so the same in every language
FORMAT_NAMES = {
    "rows": say("format-rows", "Plain rows (.txt)"),
    "binoxxo": say("format-binoxxo", "Binoxxo (X and O)"),
    "csv": say("format-csv", "Spreadsheet (.csv)"),
    "json": "JSON",
    "jsonl": "JSON Lines",
    "unruly": say("format-unruly", "Unruly game ID"),
    "svg": say("format-svg", "Clean drawing (.svg)"),
    "png": say("format-png", "Clean picture (.png)"),
    "pdf": say("format-pdf", "Printable (.pdf)"),
}


class Upload(NamedTuple):
    name: str
    stream: IO[bytes]

    @property
    def is_puzzle_file(self) -> bool:
        self.stream.seek(0)
        return kind_of(self.stream.read(HEAD_BYTES)) == "text"


def _upload(sent: Any, info: Any) -> Upload | None:
    """A form's files, or typed text. That is read untrimmed, since a space or a tab may be a blank cell."""
    if isinstance(sent, str):
        is_typed = sent.strip() and info.field_name != "file"
        return Upload(TYPED_NAME, io.BytesIO(sent.encode(errors="replace"))) if is_typed else None
    file, *others = sent
    if others:
        raise UsageError(
            "one-file-only",
            "The field '{field}' takes one file. Send the others in requests of their own.",
            field=info.field_name,
        )
    upload, size = Upload(tidy_words(file.filename) or "upload", file.stream), file.seek(0, io.SEEK_END)
    if size > MAX_PICTURE_BYTES:
        raise TooLargeError(TOO_LARGE)
    if size > MAX_PUZZLE_FILE_BYTES and upload.is_puzzle_file:
        raise too_much(_PUZZLE_FILE_LIMIT)
    return upload


_NEVER_NULL = Field(json_schema_extra=lambda schema: schema.__delitem__("default"))  # a form cannot send that
SentFile = Annotated[Upload | None, PlainValidator(_upload, bytes), _NEVER_NULL]
SentText = Annotated[Upload | None, PlainValidator(_upload, str), _NEVER_NULL]


class Form(Model):
    file: SentFile = None
    text: SentText = None

    @classmethod
    def sent(cls) -> object:
        files = {name: list(filter(None, files)) for name, files in request.files.lists() if any(files)}
        return request.form.to_dict() | files

    @property
    def upload(self) -> Upload:
        if upload := self.file or self.text:
            return upload
        raise UsageError(
            "nothing-sent", "Nothing was sent. Choose a file (the form field 'file') or type a grid (the field 'text')."
        )


def is_typed_grid() -> bool:
    """Whether the form holds no more than a grid's worth of text: typed, pasted or in a file."""
    if (request.content_length or 0) > TYPED_GRID_BYTES or request.files.get("clues"):
        return False
    form = Form.of(Form.sent())
    upload = form.file or form.text
    return not upload or (upload.is_puzzle_file and not zipfile.is_zipfile(upload.stream))


def jpeg_url(image: Image.Image) -> str:
    """A data URL of the pixels alone, no larger than a screen needs."""
    if max(image.size) > PICTURE_SIDE:
        image = ImageOps.contain(image, (PICTURE_SIDE, PICTURE_SIDE))
    buffer = io.BytesIO()
    image.save(buffer, "JPEG", quality=85, comment=b"")
    return "data:image/jpeg;base64," + base64.b64encode(buffer.getvalue()).decode()


def attachment(data: bytes, name: str, media_type: str) -> Response:
    """A download. Its name is always our own, never the user's."""
    response = send_file(io.BytesIO(data), media_type, as_attachment=True, download_name=f"binairo-{name}")
    response.headers["Cache-Control"] = "no-store"
    return response


def puzzle_file(puzzles: Sequence[Puzzle], format: str, *, with_entries: bool = False) -> Response:
    """One file, or a ZIP of one for each puzzle where the format holds no more."""
    asked: Asked = "marks" if with_entries else "clues"

    def written(some: Sequence[Puzzle]) -> bytes:
        records = (item_of(puzzle).as_filed(with_entries).record for puzzle in Allowance().each(some))
        return write_puzzles((record if with_entries else replace(record, entries=None) for record in records), format)

    def stem(some: Sequence[Puzzle]) -> str:
        name = some[0].grid.size_name if len(some) == 1 else f"{len(some)}-puzzles"
        return name + review_mark(some, asked)

    kind = FORMATS[format]
    if kind.holds_several or len(puzzles) <= 1:
        return attachment(written(puzzles), stem(puzzles) + kind.extension, kind.media_type)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, puzzle in enumerate(Allowance().each(puzzles), 1):
            archive.writestr(f"puzzle-{number}-{stem([puzzle])}{kind.extension}", written([puzzle]))
    return attachment(buffer.getvalue(), f"{stem(puzzles)}.zip", "application/zip")


def review_mark(puzzles: Sequence[Puzzle], asked: Asked) -> str:
    """Most formats cannot carry a doubt, so the file's name does."""
    return "-needs-review" if any(troubles_with(puzzle, asked) for puzzle in puzzles) else ""
