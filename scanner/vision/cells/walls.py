"""A closer look at the walls. A sign is a few pixels of the straightened grid, so a second network sees it larger."""

from dataclasses import replace

import numpy as np

from scanner.vision.cells.network import WEIGHTS, Opinion, run, softmax
from scanner.vision.cells.vocabulary import OnWall
from scanner.vision.crops import straighten

WALL_WEIGHTS = WEIGHTS.with_name("walls.onnx")
CROP = 40  # pixels, round the middle of a wall
_CELL = 64
_CONTEXT = 0.35  # the share of the whole-grid network, which knows whether the other walls carry signs


def with_closer_walls(opinion: Opinion, pixels: np.ndarray, mesh: np.ndarray) -> Opinion:
    """Unchanged where no wall seems to carry anything."""
    before = opinion.walls_right, opinion.walls_below
    if min(chances[..., OnWall.NOTHING].min() for chances in before) > 0.5:
        return opinion
    right, below = (
        softmax((1 - _CONTEXT) * _logits(crops) + _CONTEXT * np.log(chances + 1e-6))
        for crops, chances in zip(wall_crops(pixels, mesh), before, strict=True)
    )
    return replace(opinion, walls_right=right, walls_below=below)


def wall_crops(pixels: np.ndarray, mesh: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Of the walls to the right of cells, and of those below: rows × columns × CROP × CROP × RGB."""
    windows = np.lib.stride_tricks.sliding_window_view(straighten(pixels, mesh, _CELL, 0), (CROP, CROP, 3))[:, :, 0]
    middles, lines = (slice(place - CROP // 2, None, _CELL) for place in (_CELL // 2, _CELL))
    return windows[middles, lines], windows[lines, middles]


def standardised(crops: np.ndarray) -> np.ndarray:
    """N × CROP × CROP × RGB to N × RGB × CROP × CROP, against each crop's own colour and contrast."""
    planes = crops.transpose(0, 3, 1, 2).astype(np.float32)
    planes -= planes.mean(axis=(2, 3), keepdims=True)
    return planes / (planes.std(axis=(1, 2, 3), keepdims=True) + 4)


def _logits(crops: np.ndarray) -> np.ndarray:
    return np.array([run(WALL_WEIGHTS, standardised(row)) for row in crops])
