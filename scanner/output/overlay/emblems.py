"""Suns and moons for an overlay: cut from the picture itself, since no two apps draw them alike."""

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
    signed = {cell for sign in puzzle.signs for cell in sign.cells}
    sure = [cell for cell, held in puzzle.grid.marks().items() if held == value and cell not in puzzle.unsure]
    if sure:
        cell = min(sure, key=lambda cell: (cell in signed, cell in puzzle.entries))
        return _cut_out(canvas.patch(cell, _SIDE), _REACH[cell not in signed])
    ours = draw_grid(Grid([value]), "sun-moon", cell=_SIDE)
    return _cut_out(Canvas(ours.image, ours.mesh, ours.image.size).patch((0, 0), _SIDE), _REACH[1])


def _cut_out(patch: Image.Image, reach: float) -> Image.Image:
    pixels = np.asarray(patch)
    radius = np.hypot(*(np.indices(pixels.shape[:2]) + 0.5) / _SIDE - 0.5)
    ground = np.median(pixels[(radius > 0.42) & (radius < 0.48)], axis=0)
    opacity = np.interp(np.abs(pixels - ground).max(axis=2), (_FAINT, _SOLID), (0, 255)) * (radius < reach)
    return Image.fromarray(np.dstack([pixels, opacity.astype(np.uint8)]))
