"""Measure the lines and the ink of a straightened piece of the picture.

A line is a step in brightness or colour that keeps its sign along the whole of a cell's side, as text, symbols and
noise seldom do. It may drift sideways, so bent and hand-ruled lines count too.
"""

import cv2
import numpy as np

from scanner.vision.crops import straighten

CELL = 24  # pixels of a straightened cell
MARGIN = CELL // 2
BANDS = 8  # slices of a cell along which a line is followed
SLACK = 5  # pixels by which a line may miss its place

# On a logarithmic scale a line is as strong in shadow as in light. The offset keeps noise in the dark small.
_LOG = np.log(np.arange(256, dtype=np.float32) + 40)


def flatten(pixels: np.ndarray, mesh: np.ndarray) -> np.ndarray:
    """The cells of `mesh` as squares, with half a cell of margin: height × width × 3, logarithmic."""
    return cv2.LUT(straighten(pixels, mesh, CELL, MARGIN), _LOG)


def upright_steps(flat: np.ndarray) -> np.ndarray:
    """Rising and falling steps from left to right, in each band of each row: rows × BANDS × 2 × width."""
    rows = np.ascontiguousarray(flat[MARGIN:-MARGIN])
    bands = cv2.resize(rows, (rows.shape[1], len(rows) * BANDS // CELL), interpolation=cv2.INTER_AREA)
    red, green, blue = cv2.split(cv2.Sobel(bands, -1, 1, 0, ksize=1))
    steps = np.stack([cv2.max(cv2.max(red, green), blue), -cv2.min(cv2.min(red, green), blue)], axis=1).clip(0)
    steps = steps.reshape(-1, BANDS, 2, rows.shape[1])
    steps[:, (1, -2)] *= 1.5  # a thick or misplaced crossing line takes up part of these bands
    return steps


def follow(steps: np.ndarray) -> np.ndarray:
    """For each band, the weakest step on the best path that leads to it from the first: same shape as `steps`."""
    paths = steps.copy()
    for band in range(1, steps.shape[1]):
        before = paths[:, band - 1]
        reached = cv2.dilate(before.reshape(-1, before.shape[-1]), np.ones((1, 3), np.uint8))
        np.minimum(paths[:, band], reached.reshape(before.shape), out=paths[:, band])
    return paths


def upright_lines(flat: np.ndarray) -> np.ndarray:
    """The steps that run the height of each row of cells: rows × 2 × width."""
    return follow(upright_steps(flat)[:, 1:-1])[:, -1]


def level_lines(flat: np.ndarray) -> np.ndarray:
    """The steps that run the width of each column of cells: columns × 2 × height."""
    return upright_lines(cv2.transpose(flat))


def round_lines(profiles: np.ndarray, shift: int = 0) -> np.ndarray:
    """Cut the last axis into the windows where lattice lines belong, or `shift` pixels further on."""
    lines = profiles.shape[-1] // CELL - bool(shift)
    return profiles[..., MARGIN + shift + CELL * np.arange(lines)[:, None] + np.arange(-SLACK, SLACK)]


def line_weights(flat: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How heavily each side of each cell is ruled: upright, rows × (columns + 1), and level, (rows + 1) × columns.

    A ruled line has a step on both flanks, so the edge of a tint weighs nothing.
    """
    upright, level = (round_lines(lines(flat)).max(axis=-1).min(axis=1) for lines in (upright_lines, level_lines))
    return upright, level.T


def ink(flat: np.ndarray) -> np.ndarray:
    """How much the middle of each cell varies, or differs from the cells round it: rows × columns."""
    grey = cv2.cvtColor(flat[MARGIN:-MARGIN, MARGIN:-MARGIN], cv2.COLOR_RGB2GRAY)
    middles = grey.reshape(len(grey) // CELL, CELL, -1, CELL)[:, SLACK:-SLACK, :, SLACK:-SLACK]
    tones = middles.mean(axis=(1, 3))
    return np.maximum(middles.std(axis=(1, 3)), np.abs(tones - cv2.medianBlur(tones, 5)) / 2)


def marked(inks: np.ndarray) -> np.ndarray:
    """The cells whose ink is of the order of the plainest marks'."""
    boldest = np.sort(inks, axis=None)[-4:].mean()
    paper = min(float(np.percentile(inks, 10)), 0.1)  # in a full grid, the faintest cells are marks too
    return inks > max(0.02, paper + 0.2 * boldest)


def smooth_curve(places: np.ndarray, values: np.ndarray, count: int, default: float) -> np.ndarray:
    """A gentle curve through most of the values, at 0 to `count` - 1."""
    if len(places) < 3:
        return np.full(count, float(default))
    powers = np.vander(np.r_[places, np.arange(count)] / count - 0.5, 3 if len(places) > 0.7 * count > 4 else 2)
    known, wanted = powers[: len(places)], powers[len(places) :]
    values = values - default
    fitted = np.full(len(places), np.median(values))
    for _ in range(3):
        misses = values - fitted
        weighted = known.T / (1 + np.square(misses / 0.07))
        # The more the values scatter, the less the curve may leave the default.
        caution = np.eye(len(weighted)) * (np.mean(np.square(misses)) / 0.08**2 + 1e-6)
        curve = np.linalg.solve(weighted @ known + caution, weighted @ values)
        fitted = known @ curve
    return default + wanted @ curve
