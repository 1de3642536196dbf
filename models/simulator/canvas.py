"""A flat page, painted in its grid's coordinates: (row, column), with whole numbers at the cells' middles."""

from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from models.simulator.colours import Colour
from models.simulator.fonts import GLYPH_HEIGHT, glyph
from models.simulator.look import Layer, Piece

Place = tuple[float, float]


class Canvas:
    def __init__(self, shape: tuple[int, int], cell: int, margin: float, ground: Colour) -> None:
        self.rows, self.columns = self.shape = shape
        self.cell, self.edge = cell, round(margin * cell)
        height, width = (cells * cell + 2 * self.edge for cells in shape)
        self.pixels = np.tile(np.array(ground, np.float32), height * width).reshape(height, width, 3)
        self.mesh = np.dstack(np.meshgrid(np.arange(self.columns + 1.0), np.arange(self.rows + 1.0))) * cell + self.edge
        self.middle = (self.rows - 1) / 2, (self.columns - 1) / 2
        self._fitted: dict[tuple[Layer, float], tuple[np.ndarray, np.ndarray]] = {}

    def paint(self, ink: np.ndarray, at: Place, colour: Colour | np.ndarray) -> None:
        """Cover the page with float `ink`, whose middle lies `at`."""
        part, window = self._under(ink, at)
        if part.size:
            colours = colour[window] if isinstance(colour, np.ndarray) else np.array(colour, np.float32)
            part += cv2.merge([ink[window].astype(np.float32)] * 3) * (colours - part)

    def stain(self, ink: np.ndarray, at: Place, colour: Colour) -> None:
        """As `paint`, with an ink that can only darken what is under it."""
        part, window = self._under(ink, at)
        if part.size:
            seen = ink[window].astype(np.float32)
            part *= cv2.merge([1 - seen * float(1 - level / 255) for level in colour])

    def stamp(self, piece: Piece, at: Place, opacity: float = 1.0) -> None:
        for layer in piece:
            if (layer, opacity) not in self._fitted:
                side = max(2, round(layer.size * self.cell / 2) * 2)  # even, so that layers stay concentric
                colour = _fit(layer.colour, side) if isinstance(layer.colour, np.ndarray) else layer.colour
                ink = cv2.merge([_fit((layer.mask * opacity).astype(np.float32), side)] * 3)
                self._fitted[layer, opacity] = 1 - ink, ink * np.array(colour, np.float32)
            kept, added = self._fitted[layer, opacity]
            part, window = self._under(kept, (float(at[0]) + layer.offset[0], float(at[1]) + layer.offset[1]))
            if part.size:
                part *= kept[window]
                part += added[window]

    def lettering(self, text: str, font: Path, height: float, stretch: float = 1.0) -> np.ndarray:
        mask = glyph(font, text)
        scale = height * self.cell / GLYPH_HEIGHT
        size = max(1, round(mask.shape[1] * scale * stretch)), max(1, round(mask.shape[0] * scale))
        return cv2.resize(mask, size, interpolation=cv2.INTER_AREA).astype(np.float32) / 255

    def bar(self, length: float, width: float) -> np.ndarray:
        """The ink of a level line."""
        pixels = width * self.cell
        profile = (pixels / 2 + 0.5 - np.abs(np.arange(-19.5, 20))).clip(0, min(1, pixels))
        return np.tile(profile[profile > 0, None].astype(np.float32), (1, round(length * self.cell)))

    def blank(self) -> np.ndarray:
        """A uint8 mask of the page's size, for OpenCV to draw on."""
        return np.zeros(self.pixels.shape[:2], np.uint8)

    def anywhere(self, rng: Generator) -> np.ndarray:
        """A pixel of the grid, as (x, y)."""
        return self.edge + rng.uniform(0, self.shape[::-1]) * self.cell

    def waves(self, count: int, rng: Generator) -> np.ndarray:
        return waves(self.pixels.shape, count, rng)

    def laid(self, ink: np.ndarray, degrees: float, rng: Generator, repeated: bool = False) -> np.ndarray:
        """`ink` turned and put somewhere on the grid, as ink of the page's size."""
        middle = np.array(ink.shape[1::-1]) / 2
        matrix = cv2.getRotationMatrix2D(middle.tolist(), degrees, 1)
        matrix[:, 2] += self.anywhere(rng) - middle
        border = cv2.BORDER_WRAP if repeated else cv2.BORDER_CONSTANT
        return cv2.warpAffine(np.ascontiguousarray(ink), matrix, self.pixels.shape[1::-1], borderMode=border)

    def _under(self, ink: np.ndarray, at: Place) -> tuple[np.ndarray, tuple[slice, slice]]:
        """The pixels that `ink` would cover, and the part of it that is on the page."""
        top = round(self.edge + (float(at[0]) + 0.5) * self.cell - ink.shape[0] / 2)
        left = round(self.edge + (float(at[1]) + 0.5) * self.cell - ink.shape[1] / 2)
        part = self.pixels[max(0, top) : max(0, top + ink.shape[0]), max(0, left) : max(0, left + ink.shape[1])]
        top, left = max(0, -top), max(0, -left)
        return part, (slice(top, top + part.shape[0]), slice(left, left + part.shape[1]))


def waves(shape: tuple[int, ...], count: int, rng: Generator) -> np.ndarray:
    """A smooth random field, of about -1 to 1, with `count` bumps a side."""
    bumps = rng.uniform(-1, 1, (count, count)).astype(np.float32)
    return cv2.resize(bumps, shape[1::-1], interpolation=cv2.INTER_CUBIC)


def _fit(picture: np.ndarray, side: int) -> np.ndarray:
    return cv2.resize(picture, (side, side), interpolation=cv2.INTER_AREA)
