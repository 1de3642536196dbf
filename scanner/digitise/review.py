"""The review sheet, one HTML file that sets each picture beside its reading; and the corrections that it saves."""

import hashlib
import io
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Any

from scanner.batch.html import rendered
from scanner.digitise.collating import Collation
from scanner.digitise.items import Item, item_of
from scanner.errors import ScannerError, UnreadableError
from scanner.formats import json_files
from scanner.formats.puzzle_files import decode
from scanner.geometry import Mesh
from scanner.inputs.opening import open_input
from scanner.inputs.page import Page
from scanner.messages import about, tr
from scanner.model import Reading
from scanner.pipeline.assessment import assess
from scanner.puzzle.grid import Grid, hand_cells, hand_rows
from scanner.puzzle.rating import difficulty_name
from scanner.puzzle.rules import Rules

_MARGIN = 0.5  # of a cell, around the grid in its picture
_PICTURE_SIDE = 560
_SMALLEST_CELL = 24
_HERE = Path(__file__).parent
_BOARD_STYLE = _HERE.parents[1] / "webui/static/css/board.css"
_IMPORT = re.compile(r'^import (\{.*\}) from "(.*?(\w+)\.js)";', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|class|function|async function) (\w+))", re.MULTILINE)
SCHEMA = 2  # the newest; only corrections with signs need it
_MOST_UNLIKE = 0.15  # of the cells of two readings of one grid; two puzzles differ in over a third
# `rows`, `hand` and perhaps `signs` as in the report, and `discard` for a grid that is no puzzle.
Correction = dict[str, Any]


def review_sheet(collation: Collation, picture_of: Callable[[Item], bytes | None]) -> Iterator[bytes]:
    """The page in pieces, with one picture in memory at a time."""
    notes = {item.key: tr("A full grid that completes no puzzle here.") for item in collation.answers}
    notes |= {item.key: tr("The printed answer to one of these puzzles.") for item in collation.attached}
    notes |= {item.key: tr("No printed answer to it was found.") for item in collation.unanswered}
    items = sorted([*collation.puzzles, *collation.answers, *collation.attached], key=lambda item: not item.troubles)
    script = "".join(dict.fromkeys(_modules(_HERE / "review.js")))
    return rendered(
        "digitise/review.html",
        items=items,
        cards=((item, _reading(item), notes.get(item.key), picture_of(item)) for item in items),
        style="".join(path.read_text("utf-8") for path in (_BOARD_STYLE, _HERE / "review.css")),
        script=script,
        script_hash=hashlib.sha256(script.encode()).digest(),
        margin=_MARGIN,
        difficulty_name=difficulty_name,
    )


def _modules(path: Path) -> Iterator[str]:
    """A script after those that it imports, each in a scope of its own: a page without a server can load no module."""
    source = path.read_text("utf-8")
    for _, imported, _ in _IMPORT.findall(source):
        yield from _modules(path.parent / imported)
    body = _EXPORT.sub("", _IMPORT.sub(r"const \1 = \3Module;", source))
    yield f"const {path.stem}Module = (() => {{\n{body}return {{{', '.join(_EXPORT.findall(source))}}};\n}})();\n"


def straighten(page: Page, mesh: Mesh) -> bytes:
    """The grid as a flat, upright JPEG, whose cells lie where those of its reading will."""
    import numpy as np
    from PIL import Image

    from scanner.vision import crops

    rows, columns = len(mesh) - 1, len(mesh[0]) - 1
    cell = max(_SMALLEST_CELL, min(64, _PICTURE_SIDE // max(rows, columns)) // 2 * 2)
    points = np.array(mesh) * page.pixels.shape[1::-1] / page.size
    stream = io.BytesIO()
    Image.fromarray(crops.straighten(page.pixels, points, cell, round(_MARGIN * cell))).save(stream, "JPEG", quality=70)
    return stream.getvalue()


def _reading(item: Item) -> dict[str, Any]:
    record, marks = item.record, item.record.marks
    return {
        "key": item.key,
        "label": item.label,
        "rows": marks.rows,
        "hand": hand_rows(marks, record.hand),
        **({"signs": [sign.to_dict() for sign in marks.signs]} if marks.signs else {}),
        "doubts": record.doubts,
        "style": record.style or "digits",
    }


def read_corrections(path: str) -> dict[str, Correction]:
    """By the key of the puzzle that each is for."""
    try:
        with open_input(path) as opened:
            documents = list(json_files.parse(decode(opened.stream.read()))) if opened.kind == "text" else []
        match documents:
            case [{"corrections": list(corrections)} as document]:
                json_files.require_known_schema(document, SCHEMA)
                return dict(map(_checked, corrections))
        raise UnreadableError("not-corrections", "It is not a file of corrections. Save one from the review sheet.")
    except ScannerError as error:
        raise UnreadableError(about(path, str(error))) from error


def _checked(correction: Any) -> tuple[str, Correction]:
    match correction:
        case {"key": str(key), "rows": list(rows), "hand": list(hand)} if key.isascii():
            signs = {"signs": correction["signs"]} if "signs" in correction else {}
            if hand_cells(Grid(rows, signs.get("signs", ())), hand) is not None:
                return key, {"rows": rows, "hand": hand, **signs, "discard": correction.get("discard") is True}
    raise UnreadableError(
        "corrections-damaged", "Each correction needs a key, and rows and hand of one shape. Save the file again."
    )


def placed(corrections: Mapping[str, Correction], items: Sequence[Item]) -> dict[str, str]:
    """The key of each item's correction, by the item's key.

    A key counts the grids of a page, and a later reader may find more of them or order them otherwise. So a
    correction goes to the grid of its page that it plainly resembles, and only failing that by the count.
    """
    pages: dict[str, list[Item]] = {}
    for item in items:
        pages.setdefault(_page_of(item.key), []).append(item)
    claims = []
    for key, correction in corrections.items():
        for item in pages.get(_page_of(key), ()):
            grid, read = Grid(correction["rows"]), item.record.marks
            if (grid.height, grid.width) == (read.height, read.width):
                unlike = fmean(grid[cell] != read[cell] for cell in grid.cells())
                if item.key == key or unlike <= _MOST_UNLIKE:
                    claims.append((unlike - _MOST_UNLIKE * (item.key == key), item.key, key))
    found: dict[str, str] = {}
    for _, item_key, key in sorted(claims):
        if item_key not in found and key not in found.values():
            found[item_key] = key
    return found


def _page_of(key: str) -> str:
    """The key without the grid's count."""
    return re.sub(r"^(\w+/\d+/)\d+", r"\1", key)


def corrected(item: Item, correction: Correction, rules: Rules) -> Item | None:
    """The item as a person has vouched for it: assessed afresh, and free of doubts. None if they discarded it."""
    if correction["discard"]:
        return None
    old = item.record
    grid = Grid(correction["rows"], correction.get("signs", old.clues.signs))
    fresh = item_of(assess(Reading.of(grid, hand_cells(grid, correction["hand"]) or ()), rules))
    kept = {name: getattr(old, name) for name in ("style", "caption", "number", "grade", "source", "page")}
    return replace(item, record=replace(fresh.record, **kept), troubles=fresh.troubles)
