"""What may be the walls between cells. Each function yields masks of the free space that its walls leave.

No single threshold suits both a blurred newspaper and a faint screenshot, so there are several.
"""

from collections.abc import Iterator

import cv2
import numpy as np

_LINE_DEPTHS = (1.5, 4, 12)  # grey levels under the local mean
_EDGE_HEIGHTS = (2, 7, 24)  # levels of any colour channel across three pixels
_RULE_LENGTH = 45  # pixels; longer than a symbol's strokes
_RULE_SHARES = (0.25, 0.4, 0.6)  # of that length, by which dark must outweigh light


def local_walls(pixels: np.ndarray) -> Iterator[np.ndarray]:
    """Dark lines, then colour edges."""
    grey = _smooth_grey(pixels)
    depth = cv2.blur(grey, (15, 15)) - grey
    for level in _LINE_DEPTHS:
        yield (depth < level).view(np.uint8)
    red, green, blue = cv2.split(cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)))
    edges = cv2.max(cv2.max(red, green), blue)
    noise = np.percentile(edges[::7, ::7], 30)
    for level in _EDGE_HEIGHTS:
        if level > 2 * noise:
            yield (edges < level).view(np.uint8)


def long_walls(pixels: np.ndarray) -> Iterator[np.ndarray]:
    """Long straight lines alone, however faint: for noisy photos, and for cells that handwriting cuts in pieces."""
    grey = _smooth_grey(pixels)
    gradient = cv2.Sobel(grey, cv2.CV_32F, 1, 0) + 1j * cv2.Sobel(grey, cv2.CV_32F, 0, 1)
    slope = np.angle(np.sum(gradient**4 / (np.abs(gradient) ** 4 + 1e3))) / 4  # the mean, counting quarter turns as one
    straightness = np.zeros_like(grey)
    for angle in (slope, slope + np.pi / 2):
        across = cv2.filter2D(grey, -1, _stroke(angle + np.pi / 2, 7))
        darker = (across - grey).clip(-0.7, 0.7) / 0.7  # capped, so that bold ink counts no more than a hairline
        for turn in (-0.06, 0, 0.06):  # perspective fans the lines out
            straightness = np.maximum(straightness, cv2.filter2D(darker, -1, _stroke(angle + turn, _RULE_LENGTH)))
    for share in _RULE_SHARES:
        yield (straightness < share).view(np.uint8)


def is_rendered(pixels: np.ndarray) -> bool:
    """Whether the picture has the perfectly flat areas of a screenshot or a PDF, which no camera gives."""
    sample = pixels[:: max(1, len(pixels) // 50), :, 1]
    return bool(np.mean(sample == np.roll(sample, 12, axis=1)) > 0.6)


def _smooth_grey(pixels: np.ndarray) -> np.ndarray:
    return cv2.GaussianBlur(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY).astype(np.float32), (5, 5), 1.0)


def _stroke(angle: float, length: int) -> np.ndarray:
    """A kernel that averages along a line."""
    y, x = np.mgrid[:length, :length] - length // 2
    kernel = (1 - np.abs(y * np.cos(angle) - x * np.sin(angle))).clip(0) * (np.hypot(x, y) <= length / 2)
    return (kernel / kernel.sum()).astype(np.float32)
