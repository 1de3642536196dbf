"""SVG drawings. Ours carry the puzzle in their metadata, which is what is read back."""

import re
from dataclasses import replace
from html import escape, unescape

from scanner.errors import UnreadableError
from scanner.formats import json_files
from scanner.output import fonts
from scanner.output.figure import INK, LETTER_SIZE, PAPER, Box, Disc, Shape, Stroke, shapes
from scanner.record import Record
from scanner.styles import Style

# Found without an XML parser, so that no entity is ever expanded or fetched.
_METADATA = re.compile(r"""<(?:\w{1,20}:)?metadata\s[^<>]{0,200}id=["']binairo["'][^<>]{0,200}>([^<]*+)""")
_CELL = 48
_MARGIN = 24
_CAPTION_SIZE = 15


def read(content: str) -> list[Record]:
    records = [record for found in _METADATA.findall(content) for record in json_files.read(unescape(found))]
    if not records:
        raise UnreadableError(
            "svg-foreign", "This SVG was not drawn by binairo-scanner. Export it as PNG or PDF and read that."
        )
    return records


def write(record: Record, style: Style, caption: str | None) -> bytes:
    """The answer and the source's path are left out: a drawing is made to be handed on."""
    grid, kept = record.marks, replace(record, solution=None, source=None, page=None, answer_from=None, style=style)
    metadata = json_files.write_lines([kept]).rstrip()
    top = _MARGIN + (_CELL // 2 if caption else 0)
    width, height = grid.width * _CELL + 2 * _MARGIN, grid.height * _CELL + top + _MARGIN
    caption = "".join(filter(str.isprintable, caption or ""))
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="{-_MARGIN} {-top} {width} {height}" role="img" font-family="DejaVu Sans, Verdana, sans-serif">',
        f"<title>{escape(caption or f'Binairo puzzle, {grid.height} by {grid.width}')}</title>",
        f'<metadata id="binairo">{escape(metadata, quote=False)}</metadata>',
        f'<rect x="{-_MARGIN}" y="{-top}" width="{width}" height="{height}" fill="{PAPER}"/>',
        f'<g font-size="{LETTER_SIZE * _CELL:g}" text-anchor="middle">',
        *map(_element, shapes(grid, style, record.hand)),
        "</g>",
    ]
    if caption:
        shown = fonts.shorten(caption, lambda text: 0.58 * _CAPTION_SIZE * len(text), grid.width * _CELL)
        lines.append(f'<text y="-16" font-size="{_CAPTION_SIZE}" fill="{INK}">{escape(shown)}</text>')
    return "\n".join([*lines, "</svg>\n"]).encode()


def _element(shape: Shape) -> str:
    if isinstance(shape, Box):
        x, y, width, height = (length * _CELL for length in shape[:4])
        return f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" fill="{shape.colour}"/>'
    x, y = shape.x * _CELL, shape.y * _CELL
    if isinstance(shape, Disc):
        return f'<circle cx="{x:g}" cy="{y:g}" r="{shape.radius * _CELL:g}" fill="{shape.colour}"/>'
    if isinstance(shape, Stroke):
        path = f"M{x:g} {y:g}L{shape.to_x * _CELL:g} {shape.to_y * _CELL:g}"
        return f'<path d="{path}" stroke="{shape.colour}" stroke-width="{shape.width * _CELL:g}"/>'
    weight = ' font-weight="bold"' if shape.is_bold else ""
    return f'<text x="{x:g}" y="{y:g}" fill="{shape.colour}"{weight}>{shape.text}</text>'
