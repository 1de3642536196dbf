"""Put a report back on its picture. A typed puzzle has none, and gets a clean drawing instead."""

from __future__ import annotations

import io
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from scanner.errors import NoPuzzleError, OutputError, UsageError
from scanner.inputs.documents import Source, open_document
from scanner.messages import say
from scanner.model import Puzzle, Report
from scanner.output.answer import Answer, Mode
from scanner.puzzle.grid import Cell
from scanner.puzzle.signs import Pair

if TYPE_CHECKING:
    from PIL import Image

PICTURE_FORMATS = {
    ".jpg": "JPEG",
    ".jpeg": "JPEG",
    ".png": "PNG",
    ".webp": "WEBP",
    ".tif": "TIFF",
    ".tiff": "TIFF",
    ".bmp": "BMP",
    ".gif": "GIF",
    ".avif": "AVIF",
    ".pdf": "PDF",
}


def overlay(source: Source, found: Report | Puzzle, *, mode: Mode = "solve", side: int | None = None) -> Image.Image:
    """A new RGB image of `source` with a puzzle drawn in, or with every puzzle on a report's first page that has any.

    It is upright, carries no metadata, and is full size unless `side` says how long its longer side need be.
    """
    puzzles = found.puzzles if isinstance(found, Report) else (found,)
    if not puzzles:
        assert isinstance(found, Report)
        raise NoPuzzleError(
            found.error.message if found.error else say("nothing-to-draw", "The report holds no puzzle to draw.")
        )
    return picture_of(source, by_picture(puzzles)[0], mode=mode, side=side)


def by_picture(puzzles: Iterable[Puzzle]) -> list[list[Puzzle]]:
    """The puzzles that share a page. Each typed one stands alone."""
    groups: dict[int, list[Puzzle]] = {}
    for puzzle in puzzles:
        groups.setdefault(puzzle.page if puzzle.mesh else puzzle.number, []).append(puzzle)
    return list(groups.values())


def picture_of(
    source: Source,
    puzzles: Sequence[Puzzle],
    *,
    mode: Mode,
    side: int | None = None,
    changed: tuple[Sequence[Cell], Sequence[Pair]] = ((), ()),
) -> Image.Image:
    """One group of `by_picture`, drawn. `changed` are the first puzzle's cells and walls that are not as pictured."""
    from scanner.output.drawing import draw_grid
    from scanner.output.overlay import draw_answer, draw_changes

    first = puzzles[0]
    if first.mesh:
        with open_document(source) as document:
            if first.page > document.count:
                raise UsageError(
                    "picture-no-page", "The picture has no page {page}; give the one that was scanned.", page=first.page
                )
            image = document.picture(first.page, side)
        image.info = {}
        if any(changed):
            draw_changes(image, first, *changed)
    else:
        drawing = draw_grid(first.grid, first.style, hand=first.entries, caption=first.caption)
        image, puzzles = drawing.image, [replace(first, mesh=drawing.mesh, picture_size=drawing.image.size)]
    for puzzle in puzzles if mode != "count" else ():
        draw_answer(image, Answer.of(puzzle, mode))
    return image


def encode(image: Image.Image, extension: str) -> bytes:
    """The bytes of a picture file, for one of `PICTURE_FORMATS`."""
    buffer = io.BytesIO()
    format = PICTURE_FORMATS[extension.lower()]
    # Full colour resolution keeps thin coloured strokes clean; PNG's higher levels cost seconds on a photo.
    options = {"JPEG": {"quality": 90, "subsampling": 0}, "WEBP": {"quality": 90}, "PNG": {"compress_level": 3}}
    try:
        image.save(buffer, format, **options.get(format, {}))
    except (OSError, ValueError, RuntimeError) as error:
        raise OutputError(
            "picture-too-large-for-format",
            "{format} cannot hold a picture of {width} x {height}; use .png.",
            format=format,
            width=image.width,
            height=image.height,
        ) from error
    return buffer.getvalue()
