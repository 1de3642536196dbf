"""What may be the walls between cells. Each function yields masks of the free space that its walls leave.

No single threshold suits both a blurred newspaper and a faint screenshot, so there are several.
"""

from collections.abc import Iterator

import cv2
import numpy as np

from scanner.vision.cells.network import WEIGHTS, run
from scanner.vision.cells.planes import planes_of

INSIDE_WEIGHTS = WEIGHTS.with_name("insides.onnx")
_LINE_DEPTHS = (1.5, 4, 12)  # grey levels under the local mean
_EDGE_HEIGHTS = (2, 7, 24)  # levels of any colour channel across three pixels
_INSIDE_LOGITS = (-0.7, 0.3, 1.3)
_GREY = 128, 128, 128
_STRIDE = 64  # pixels to a step of the network's coarsest layer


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


def learnt_walls(pixels: np.ndarray) -> Iterator[np.ndarray]:
    """All but what a network takes for the insides of cells. It sees past faint or broken lines, writing and shade."""
    height, width = pixels.shape[:2]
    padded = cv2.copyMakeBorder(pixels, 0, -height % _STRIDE, 0, -width % _STRIDE, cv2.BORDER_CONSTANT, value=_GREY)
    logits = cv2.resize(run(INSIDE_WEIGHTS, planes_of(padded)[None])[0], None, fx=2, fy=2)[:height, :width]
    for level in _INSIDE_LOGITS:
        yield (logits > level).view(np.uint8)


def is_rendered(pixels: np.ndarray) -> bool:
    """Whether the picture has the perfectly flat areas of a screenshot or a PDF, which no camera gives."""
    sample = pixels[:: max(1, len(pixels) // 50), :, 1]
    return bool(np.mean(sample == np.roll(sample, 12, axis=1)) > 0.6)


def _smooth_grey(pixels: np.ndarray) -> np.ndarray:
    return cv2.GaussianBlur(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY).astype(np.float32), (5, 5), 1.0)
