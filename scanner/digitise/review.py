"""The review sheet, one HTML file that sets each picture beside its reading; and the corrections that it saves."""

import base64
import hashlib
import io
import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from html import escape
from pathlib import Path
from statistics import fmean
from typing import Any

from jinja2 import Template

from scanner.digitise.collating import Collation
from scanner.digitise.items import Item, item_of
from scanner.errors import ScannerError, UnreadableError
from scanner.formats import json_files
from scanner.formats.puzzle_files import decode
from scanner.geometry import Mesh
from scanner.inputs.opening import open_input
from scanner.inputs.page import Page
from scanner.messages import FOR_TEMPLATES, about, tr, words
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
    troubled = sum(bool(item.troubles) for item in items)
    page, script = (_HERE / "review.html").read_text("utf-8"), "".join(dict.fromkeys(_modules(_HERE / "review.js")))
    style = "".join(path.read_text("utf-8") for path in (_BOARD_STYLE, _HERE / "review.css"))
    facts = dict(
        style=style, script=script, script_hash=_hash(script), margin=_MARGIN, count=len(items), troubled=troubled
    )
    head, foot = Template(page, autoescape=True).render(FOR_TEMPLATES, **facts).split("<!-- cards -->")
    yield head.encode()
    for item in items:
        yield _card(item, notes.get(item.key), picture_of(item)).encode("utf-8", "replace")
    yield foot.encode()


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


def _as_sentence(trouble: str) -> str:
    return tr("{trouble!c}.", trouble=trouble)


def _hash(script: str) -> str:
    return base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()


def _card(item: Item, note: str | None, picture: bytes | None) -> str:
    record, marks = item.record, item.record.marks
    reading = {
        "key": item.key,
        "label": item.label,
        "rows": marks.rows,
        "hand": hand_rows(marks, record.hand),
        **({"signs": [sign.to_dict() for sign in marks.signs]} if marks.signs else {}),
        "doubts": record.doubts,
        "style": record.style or "digits",
    }
    facts = [f"{marks.height}×{marks.width}", words(difficulty_name(record.difficulty or "")), record.caption]
    printed = [
        record.number is not None and tr("Printed number: {number}", number=record.number),
        record.grade and tr("Printed grade: {grade}", grade=record.grade),
    ]
    remarks = [
        " · ".join(filter(None, printed)),
        note,
        record.copy_of and tr("A repeat of {copy_of}.", copy_of=record.copy_of),
        record.answer_from and tr("Its answer is printed in {answer_from}.", answer_from=record.answer_from),
    ]
    parts = [
        f'<section class="card" data-reading="{escape(json.dumps(reading))}">',
        f"<h2><bdi>{escape(words(item.label))}</bdi></h2>",
        f'<p class="facts">{escape(" · ".join(filter(None, facts)))}</p>',
        *(f'<p class="trouble">{escape(_as_sentence(trouble))}</p>' for trouble in item.troubles),
        *(f'<p class="facts">{escape(remark)}</p>' for remark in remarks if remark),
        '<div class="pair">',
    ]
    if picture:
        url = f"data:image/jpeg;base64,{base64.b64encode(picture).decode()}"
        parts.append(f'<div class="board photo selecting" inert data-url="{url}"></div>')
    return "\n".join([*parts, '<div class="board reading"></div></div></section>\n'])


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
