"""The finder's fallback for figures without lines or tiles: symbols that simply stand in even rows and columns."""

import cv2
import numpy as np

_CONTRAST = 40  # grey levels between a symbol and the ground
_FEWEST_SYMBOLS = 6
_FEWEST_ROWS = 4


def ink_boxes(pixels: np.ndarray) -> np.ndarray:
    """The left, top, width and height of each patch of ink."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    ink = (np.abs(grey.astype(np.int16) - int(np.median(grey[::5, ::5]))) > _CONTRAST).view(np.uint8)
    return cv2.connectedComponentsWithStats(ink)[2][1:, :4]


def has_rows_of_dots(boxes: np.ndarray) -> bool:
    """Whether dots or dashes stand three in a row here and there, as a terminal's empty cells do."""
    letter = np.percentile(boxes[:, 3], 90) if len(boxes) else 0
    dots = boxes[boxes[:, 3] < 0.4 * letter]
    across, down = np.diff(dots[np.lexsort(dots.T[:2]), :2], axis=0).T
    is_next = (down == 0) & (across < 3 * letter)
    return bool(np.sum(is_next[1:] & is_next[:-1] & (np.abs(np.diff(across)) < 2)) >= _FEWEST_ROWS)


def find_unruled(boxes: np.ndarray) -> np.ndarray | None:
    """The mesh of an upright square grid. Nothing shows an empty outer line, so any other shape may be incomplete."""
    boxes = boxes[(boxes[:, 3] >= 7) & (boxes[:, 2] < 1.4 * boxes[:, 3])]
    if not _FEWEST_SYMBOLS <= len(boxes) <= 2000:
        return None
    centres = boxes[:, :2] + boxes[:, 2:] / 2
    gaps = np.linalg.norm(centres[:, None] - centres, axis=2) + np.diag(np.full(len(boxes), np.inf))
    alone = gaps.min(axis=1) > 1.05 * boxes[:, 3]  # letters in words stand closer
    if alone.sum() < _FEWEST_SYMBOLS:
        return None
    height = np.median(boxes[alone, 3])
    centres = centres[alone & (np.abs(boxes[:, 3] / height - 1) < 0.25)]
    ys = _even_lines(centres[:, 1], height)
    xs = _even_lines(centres[(centres[:, 1] > ys[0]) & (centres[:, 1] < ys[-1]), 0], height) if len(ys) else ys
    return np.dstack(np.meshgrid(xs, ys)) if len(xs) == len(ys) > 4 else None


def _even_lines(positions: np.ndarray, height: float) -> np.ndarray:
    """Borders between the longest run of evenly spaced clusters among `positions`; empty if there is none."""
    ordered = np.sort(positions)
    clusters = np.split(ordered, np.flatnonzero(np.diff(ordered) > 0.3 * height) + 1)
    if len(clusters) < 3:
        return np.empty(0)
    middles = np.array([cluster.mean() for cluster in clusters])
    steps = np.diff(middles) / np.median(np.diff(middles))
    even = (np.abs(steps - np.rint(steps)) < 0.15) & np.isin(np.rint(steps), (1, 2))
    run = max(np.split(np.arange(len(middles)), np.flatnonzero(~even) + 1), key=len)
    if len(run) < 3:
        return np.empty(0)
    places = np.r_[0, np.cumsum(np.rint(steps[run[:-1]]))]
    return np.polyval(np.polyfit(places, middles[run], 1), np.arange(places[-1] + 2) - 0.5)
