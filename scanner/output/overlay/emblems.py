"""Suns, moons and unnamed symbols for an overlay: cut from the picture itself, since no two apps draw them alike."""

import numpy as np
from PIL import Image

from scanner.model import Puzzle
from scanner.output.drawing import draw_grid
from scanner.output.overlay.canvas import Canvas
from scanner.puzzle.grid import Grid

_SIDE = 160
_REACH = (0.36, 0.44)  # of the cut from the cell's centre, where a sign may reach into the cell and where none does
_FAINT, _SOLID = 14, 45  # levels of difference from the cell's ground, between which a pixel becomes opaque


def emblem(canvas: Canvas, puzzle: Puzzle, value: str) -> Image.Image:
    """An RGBA square with the picture's own symbol for `value`, or with ours where the picture shows none for sure."""
    if cell := puzzle.examples.get(value):
        reach = _REACH[not any(cell in sign.cells for sign in puzzle.signs)]
        return _cut_out(canvas.patch(cell, _SIDE), reach, with_ground=puzzle.style == "symbols")
    ours = draw_grid(Grid([value]), puzzle.style, cell=_SIDE)
    return _cut_out(Canvas(ours.image, ours.mesh, ours.image.size).patch((0, 0), _SIDE), _REACH[1])


def _cut_out(patch: Image.Image, reach: float, with_ground: bool = False) -> Image.Image:
    """An unknown symbol may fill its cell, so its ground cannot be told from it."""
    pixels = np.asarray(patch)
    radius = np.hypot(*(np.indices(pixels.shape[:2]) + 0.5) / _SIDE - 0.5)
    ground = np.median(pixels[(radius > 0.42) & (radius < 0.48)], axis=0)
    unlike = np.abs(pixels - ground).max(axis=2)
    opacity = np.interp(unlike, (_FAINT, _SOLID), (255 * with_ground, 255)) * (radius < reach)
    return Image.fromarray(np.dstack([pixels, opacity.astype(np.uint8)]))
