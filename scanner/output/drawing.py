"""A clean grid as a picture."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING

from scanner.geometry import Mesh
from scanner.output import fonts
from scanner.output.figure import INK, LETTER_SIZE, PAPER, Box, Disc, Stroke, shapes
from scanner.puzzle.grid import Cell, Grid
from scanner.styles import Style

if TYPE_CHECKING:
    from PIL import Image

_OVERSAMPLE = 3  # Pillow does not smooth the edges of discs
_MARGIN = 0.75  # cells


@dataclass(frozen=True)
class Drawing:
    """An RGB picture, and the (rows + 1) × (columns + 1) lattice points in its pixels."""

    image: Image.Image
    mesh: Mesh

    def middle(self, cell: Cell) -> tuple[int, int]:
        (left, top), (right, bottom) = self.mesh[cell[0]][cell[1]], self.mesh[cell[0] + 1][cell[1] + 1]
        return round((left + right) / 2), round((top + bottom) / 2)


def draw_grid(
    grid: Grid,
    style: Style = "digits",
    *,
    hand: Collection[Cell] = (),
    caption: str | None = None,
    cell: int | None = None,
) -> Drawing:
    """Draw every mark of `grid`, those in `hand` in blue. `cell` is a cell's side in pixels."""
    from PIL import Image, ImageDraw, ImageFont

    cell = cell or max(36, min(80, 1200 // max(grid.height, grid.width)))
    caption = fonts.printable_part(caption)
    left = round(_MARGIN * cell)
    top = left + (cell // 2 if caption else 0)
    size = (grid.width * cell + 2 * left, grid.height * cell + top + left)
    image = Image.new("RGB", (size[0] * _OVERSAMPLE, size[1] * _OVERSAMPLE), PAPER)
    pen = ImageDraw.Draw(image)
    letters = [ImageFont.truetype(fonts.bundled(bold), LETTER_SIZE * cell * _OVERSAMPLE) for bold in (False, True)]

    def at(x: float, y: float) -> tuple[float, float]:
        return (left + x * cell) * _OVERSAMPLE, (top + y * cell) * _OVERSAMPLE

    for shape in shapes(grid, style, hand):
        if isinstance(shape, Box):
            corners = at(shape.left, shape.top), at(shape.left + shape.width, shape.top + shape.height)
            pen.rectangle(corners, shape.colour)
        elif isinstance(shape, Disc):
            pen.circle(at(shape.x, shape.y), shape.radius * cell * _OVERSAMPLE, shape.colour)
        elif isinstance(shape, Stroke):
            pen.line([at(*shape[:2]), at(*shape[2:4])], shape.colour, round(shape.width * cell * _OVERSAMPLE))
        else:
            pen.text(at(shape.x, shape.y), shape.text, shape.colour, letters[shape.is_bold], anchor="ms")
    if caption:
        font = ImageFont.truetype(fonts.find(caption), 0.3 * cell * _OVERSAMPLE)
        pen.text(at(0, -0.45), fonts.shorten(caption, font.getlength, grid.width * cell * _OVERSAMPLE), INK, font, "ls")
    mesh = tuple(
        tuple((float(left + column * cell), float(top + row * cell)) for column in range(grid.width + 1))
        for row in range(grid.height + 1)
    )
    return Drawing(image.reduce(_OVERSAMPLE), mesh)
