"""Write puzzles in each format, or refuse with the reason that the format cannot hold them."""

import io
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from scanner.errors import OutputError, ScannerError, UsageError
from scanner.formats import json_files, svg, unruly
from scanner.formats.text import typed
from scanner.inputs.page import OWN_AUTHOR
from scanner.messages import ENGLISH, say, speaking
from scanner.output.figure import require_scannable
from scanner.output.sheet import make_sheet
from scanner.puzzle.grid import BLANK
from scanner.record import Record
from scanner.styles import Style


class Format(NamedTuple):
    extension: str
    media_type: str
    is_binary: bool = False
    holds_several: bool = True
    holds_signs: bool = True
    tells_entries: bool = False  # from clues


FORMATS = {
    "rows": Format(".txt", "text/plain"),
    "binoxxo": Format(".binoxxo", "text/plain", holds_signs=False),
    "csv": Format(".csv", "text/csv", holds_signs=False),
    "json": Format(".json", "application/json", tells_entries=True),
    "jsonl": Format(".jsonl", "application/jsonl", tells_entries=True),
    "unruly": Format(".unruly", "text/plain", holds_signs=False),
    "svg": Format(".svg", "image/svg+xml", holds_several=False, tells_entries=True),
    "png": Format(".png", "image/png", is_binary=True, holds_several=False, tells_entries=True),
    "pdf": Format(".pdf", "application/pdf", is_binary=True, tells_entries=True),
}


def write_puzzles(records: Iterable[Record], format: str, *, style: Style | None = None) -> bytes:
    """One file that reads back as these puzzles. `style` replaces each puzzle's own, in drawings and in JSON."""
    records = [replace(record, style=style or record.style) for record in records]
    if format not in FORMATS:
        raise UsageError(
            "format-unknown",
            "There is no format {format!r}. Choose one of {formats:comma}.",
            format=format,
            formats=tuple(FORMATS),
        )
    if not records:
        raise OutputError("nothing-to-write", "There is no puzzle to write.")
    if len(records) > 1 and not FORMATS[format].holds_several:
        raise OutputError(
            "format-holds-one",
            "One {format} file holds one puzzle, not {count}. Name a folder, or use PDF.",
            format=format.upper(),
            count=len(records),
        )
    if not FORMATS[format].holds_signs and any(record.clues.signs for record in records):
        raise OutputError(
            "format-without-signs",
            "The {format} format has no place for the signs between cells. Choose rows or json.",
            format=format,
        )
    first = records[0]
    match format:
        case "json":
            return json_files.write_document(records).encode()
        case "jsonl":
            return json_files.write_lines(records).encode()
        case "unruly":
            return "".join(unruly.write_id(record) + "\n" for record in records).encode()
        case "svg":
            return svg.write(first, first.style or "digits", _label(first))
        case "png":
            return _png(first, first.style or "digits")
        case "pdf":
            return make_sheet(records, answers="none")
    return _typed(records, format).encode()


def lost_entries(records: Iterable[Record], format: str) -> str | None:
    """A warning, if these have entries that would read back from the format as clues."""
    if FORMATS[format].tells_entries or not any(record.entries for record in records):
        return None
    return say(
        "entries-become-clues",
        "The {format} format cannot tell entries from clues, so they will read back as clues. "
        "To keep them apart, choose json, svg, png or pdf.",
        format=format,
    )


def _label(record: Record) -> str | None:
    """A puzzle file is the same in every language. Only a PDF, which is a sheet to print, follows the user's."""
    with speaking(ENGLISH):
        return record.label


def _png(record: Record, style: Style) -> bytes:
    from PIL.PngImagePlugin import PngInfo

    from scanner.inputs.pictures import entries_note
    from scanner.output.drawing import draw_grid

    marks, stream, notes = record.marks, io.BytesIO(), PngInfo()
    require_scannable(marks)
    drawing = draw_grid(marks, style, hand=record.hand, caption=_label(record))
    if entries := [(marks[cell], *drawing.middle(cell)) for cell in sorted(record.hand)]:
        notes.add_text(OWN_AUTHOR, entries_note(drawing.image.tobytes(), entries))
    drawing.image.save(stream, "PNG", pnginfo=notes)
    return stream.getvalue()


def _binoxxo(record: Record) -> str:
    grid = record.marks
    if grid.height != grid.width or grid.width % 2:
        raise OutputError(
            "binoxxo-shape",
            "The binoxxo format holds only even squares, and this puzzle is {size}. Choose another format.",
            size=grid.size_name,
        )
    return "\n".join(" ".join(row) for row in grid.rows).translate(str.maketrans("01.", "OX_"))


def _csv(record: Record) -> str:
    """Blanks are empty fields, unless the shape would then be in doubt: a line of them can pass for margin."""
    grid = record.marks
    has_blank_line = any(not line.strip(BLANK) for line in (*grid.rows, *grid.columns))
    is_plain = grid.height == grid.width and not has_blank_line
    return "\n".join(",".join(row) for row in grid.rows).replace(BLANK, "" if is_plain else BLANK)


def _rows(record: Record) -> str:
    """A Tango keeps its moons and suns, as M and S."""
    text = str(record.marks)
    return text.translate(str.maketrans("01", "MS")) if record.clues.signs and record.style == "sun-moon" else text


def _typed(records: list[Record], format: str) -> str:
    """Bare grids where they read back as written; otherwise each under its size, as two 4×8 must be."""
    spelt = {"rows": _rows, "binoxxo": _binoxxo, "csv": _csv}[format]
    for header in ("", "{}\n"):
        content = "\n".join(header.format(record.marks.size_name) + spelt(record) + "\n" for record in records)
        try:
            if [record.clues for record in typed.read(content)] == [record.marks for record in records]:
                return content
        except ScannerError:
            continue
    raise OutputError(
        "format-ambiguous",
        "In the {format} format these puzzles would not read back as they are: a grid is too narrow, or a "
        "full one would pass for the answer to the one before it. Choose json.",
        format=format,
    )
