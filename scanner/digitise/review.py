"""The review sheet: one HTML file that sets each picture beside its reading, and saves corrections."""

import base64
import hashlib
import io
import json
from collections.abc import Callable, Iterator
from html import escape
from importlib.resources import files

from jinja2 import Template

from scanner.digitise.collating import Collation
from scanner.digitise.items import Item
from scanner.geometry import Mesh
from scanner.inputs.page import Page
from scanner.messages import FOR_TEMPLATES, tr, words
from scanner.puzzle.grid import hand_rows
from scanner.puzzle.rating import difficulty_name
from scanner.puzzle.symbols import symbols_of

_MARGIN = 0.5  # of a cell, around the grid in its picture
_PICTURE_SIDE = 560
_SMALLEST_CELL = 24


def review_sheet(collation: Collation, picture_of: Callable[[Item], bytes | None]) -> Iterator[bytes]:
    """The page in pieces, with one picture in memory at a time."""
    notes = {item.key: tr("A full grid that completes no puzzle here.") for item in collation.answers}
    notes |= {item.key: tr("The printed answer to one of these puzzles.") for item in collation.attached}
    notes |= {item.key: tr("No printed answer to it was found.") for item in collation.unanswered}
    items = sorted([*collation.puzzles, *collation.answers, *collation.attached], key=lambda item: not item.troubles)
    troubled = sum(bool(item.troubles) for item in items)
    page, style, script = (
        files(__package__).joinpath(f"review.{kind}").read_text("utf-8") for kind in ("html", "css", "js")
    )
    facts = dict(
        style=style, script=script, script_hash=_hash(script), margin=_MARGIN, count=len(items), troubled=troubled
    )
    head, foot = Template(page, autoescape=True).render(FOR_TEMPLATES, **facts).split("<!-- cards -->")
    yield head.encode()
    for item in items:
        yield _card(item, notes.get(item.key), picture_of(item)).encode("utf-8", "replace")
    yield foot.encode()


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
        "symbols": symbols_of(record.style).characters,
        "names": symbols_of(record.style).names,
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
        data, alt = base64.b64encode(picture).decode(), escape(tr("As pictured"))
        parts.append(f'<div class="photo"><img loading="lazy" alt="{alt}" src="data:image/jpeg;base64,{data}"></div>')
    return "\n".join([*parts, "</div></section>\n"])
