"""The cells of a picture: stamps are pressed into them, and symbols cut from them, since no two apps draw alike."""

import math
from collections.abc import Iterable

import cv2
import numpy as np
from PIL import Image

from scanner.geometry import Mesh
from scanner.model import Puzzle
from scanner.output.drawing import draw_grid
from scanner.output.overlay.stamps import Colour
from scanner.puzzle.grid import Cell, Grid

# Below the first a stamp loses its shape; above the second it only costs time.
_STAMP_SIDES = (12, 160)
_SIDE = 160
_REACH = (0.36, 0.44)  # of the cut from the cell's centre, where a sign may reach into the cell and where none does
_FAINT, _SOLID = 14, 45  # levels of difference from the cell's ground, between which a pixel becomes opaque


class Canvas:
    """An RGB image, drawn on in place, and the lattice of one puzzle in it."""

    def __init__(self, image: Image.Image, mesh: Mesh, frame: tuple[float, float]) -> None:
        """`frame` is the (width, height) that the mesh was measured in."""
        self._image = image
        points = np.array(mesh, float) * (image.width / frame[0], image.height / frame[1])
        steps = [np.linalg.norm(np.diff(points, axis=axis), axis=2) for axis in (0, 1)]
        self.stamp_side = int(np.clip(1.25 * min(np.median(step) for step in steps), *_STAMP_SIDES))
        self._points = np.pad(points, ((1, 0), (1, 0), (0, 0)), "reflect", reflect_type="odd")  # row and column -1

    def press(self, cell: Cell, stamp: Image.Image) -> None:
        corners = self._corners(cell)
        left, top = (max(0, math.floor(low)) for low in corners.min(axis=0))
        right, bottom = np.minimum(np.ceil(corners.max(axis=0)), self._image.size).astype(int).tolist()
        if right <= left or bottom <= top:
            return  # the cell lies outside the picture, or has no area
        square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32) * stamp.width
        warp = cv2.getPerspectiveTransform((corners - (left, top)).astype(np.float32), square).ravel()[:8].tolist()
        warped = stamp.transform(
            (right - left, bottom - top), Image.Transform.PERSPECTIVE, warp, Image.Resampling.BILINEAR
        )
        self._image.paste(warped, (left, top), warped)

    def shows(self, cell: Cell) -> bool:
        """Whether the cell's middle lies in the picture."""
        x, y = self._corners(cell).mean(axis=0)
        return bool(0 <= x < self._image.width and 0 <= y < self._image.height)

    def colour_of(self, cells: Iterable[Cell]) -> Colour | None:
        """The median colour of these cells, sampled away from the lines. None where the picture holds none of them."""
        shares = (0.25, 0.5, 0.75)
        weights = np.array([[(1 - u) * (1 - v), u * (1 - v), u * v, (1 - u) * v] for u in shares for v in shares])
        samples = [
            self._image.getpixel((int(x), int(y)))
            for cell in cells
            for x, y in weights @ self._corners(cell)
            if 0 <= x < self._image.width and 0 <= y < self._image.height
        ]
        if not samples:
            return None
        red, green, blue = np.median(np.array(samples), axis=0).astype(int).tolist()
        return red, green, blue

    def patch(self, cell: Cell, side: int) -> Image.Image:
        """The cell's own pixels, as a square."""
        outline = self._corners(cell)[[0, 3, 2, 1]].ravel().tolist()
        return self._image.transform((side, side), Image.Transform.QUAD, outline, Image.Resampling.BICUBIC)

    def _corners(self, cell: Cell) -> np.ndarray:
        """4 × 2, clockwise from the cell's own top left."""
        row, column = cell[0] + 1, cell[1] + 1
        return self._points[[row, row, row + 1, row + 1], [column, column + 1, column + 1, column]]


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
