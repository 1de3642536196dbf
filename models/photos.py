"""Real photos of sudoku, straightened: as they are, and with their digits taken out to make paper for simulated ink."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from models.simulator.camera import rescale
from models.simulator.page import Picture
from scanner.inputs.documents import load_pages
from scanner.vision.crops import pitch, straighten
from scanner.vision.lattice.guided import guided_mesh

CELL, EDGE = 48, 24  # pixels
SIDE = 9
NOTES = "?"


@dataclass(frozen=True, eq=False)
class Photo:
    pixels: np.ndarray
    cells: np.ndarray  # 9 × 9 characters: a digit, "." or NOTES
    page: str  # the same for all photos of one printed page
    blur: float  # of its lines, in pixels
    whole: Picture  # the photo itself, made small

    @property
    def held_out(self) -> bool:
        """One printed page in five, with all its photos."""
        return zlib.crc32(self.page.encode()) % 5 == 0

    def emptied(self, rng: Generator) -> np.ndarray:
        """Float pixels, in which each digit has given way to the inside of an empty cell nearby. Notes stay."""
        pixels = self.pixels.astype(np.float32)
        empty = np.argwhere(self.cells == ".")
        fade = np.minimum(np.arange(CELL), np.arange(CELL)[::-1]).astype(np.float32)
        inside = ((np.minimum.outer(fade, fade) - 2) / 3).clip(0, 1)[..., None]
        for at in np.argwhere(np.char.isdigit(self.cells)):
            donor = empty[(np.abs(empty - at).sum(axis=1) + rng.uniform(0, 3, len(empty))).argmin()]
            target, paper = _cell(pixels, at), _cell(pixels, donor)
            grain = cv2.copyMakeBorder(paper[7:-7, 7:-7], 7, 7, 7, 7, cv2.BORDER_REFLECT)
            target += inside * (grain * _light(target) / _light(grain) - target)
        return pixels


def load_photos(folders: list[Path]) -> Iterator[Photo]:
    """Each folder has a `labels.jsonl` with `file`, `corners` and `cells`, the last two perhaps under `other_grid`."""
    for folder in folders:
        for label in map(json.loads, (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()):
            grid = label.get("other_grid", label)
            if not grid["cells"]:
                continue
            (page,) = load_pages(folder / label["file"])
            corners = np.array(grid["corners"]) * page.pixels.shape[1] / page.size[0]
            mesh = guided_mesh(page.pixels, corners, (SIDE, SIDE))
            pixels = straighten(page.pixels, mesh, CELL, EDGE)
            cells = np.array([list(row) for row in grid["cells"]])
            # A dated photo shows that day's page of a calendar; the others are told apart by their clues.
            name = label["file"][:5] if label["file"][:2].isdigit() else "".join(grid["cells"])
            whole = rescale(Picture(page.pixels, mesh), min(1, CELL / pitch(mesh)))
            yield Photo(pixels, cells, name, max(_blur(pixels), 0.5 * CELL / pitch(mesh)), whole)


def _cell(pixels: np.ndarray, at: np.ndarray) -> np.ndarray:
    top, left = EDGE + at * CELL
    return pixels[top : top + CELL, left : left + CELL]


def _light(cell: np.ndarray) -> np.ndarray:
    """The paper's colour across a cell, from the lighter pixels of its quarters."""
    quarters = cell[4:-4:2, 4:-4:2].reshape(2, 10, 2, 10, 3).swapaxes(1, 2).reshape(2, 2, 100, 3)
    return cv2.resize(np.sort(quarters, axis=2)[:, :, 72] + 1, (CELL, CELL))


def _blur(pixels: np.ndarray) -> float:
    """From how much of the strongest edges' height is climbed in one pixel."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    near, far = (cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((side, side), np.uint8)) for side in (2, 11))
    return float(np.clip(0.5 * np.percentile(far, 97) / np.percentile(near, 98.5), 0.5, 2.6))
