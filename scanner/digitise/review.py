"""The review sheet: one HTML file that sets each picture beside its reading, and saves corrections."""

import base64
import hashlib
import io
import json
import re
from collections.abc import Callable, Iterator
from html import escape
from pathlib import Path

from jinja2 import Template

from scanner.digitise.collating import Collation
from scanner.digitise.items import Item
from scanner.geometry import Mesh
from scanner.inputs.page import Page
from scanner.messages import FOR_TEMPLATES, tr, words
from scanner.puzzle.grid import hand_rows
from scanner.puzzle.rating import difficulty_name

_MARGIN = 0.5  # of a cell, around the grid in its picture
_PICTURE_SIDE = 560
_SMALLEST_CELL = 24
_HERE = Path(__file__).parent
_BOARD_STYLE = _HERE.parents[1] / "webui/static/css/board.css"
_IMPORT = re.compile(r'^import (\{.*\}) from "(.*?(\w+)\.js)";', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|class|function|async function) (\w+))", re.MULTILINE)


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
    remarks = [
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
