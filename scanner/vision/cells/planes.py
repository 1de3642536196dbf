"""A straightened grid as the network takes it."""

import cv2
import numpy as np

from scanner.vision.crops import CELL

PLANES = 7
_AROUND = CELL + 1, CELL + 1


def planes_of(straight: np.ndarray) -> np.ndarray:
    """Height × width × 3 uint8 RGB to PLANES × height × width float32.

    Three planes of colour, against the grid's brightest parts. Then grey against its surroundings' spread, which shows
    the faintest mark in the deepest shade, and against their light, which says how faint it is. Last, two planes of hue
    against the surroundings', which tell a pen from print in any light.
    """
    planes = np.empty((PLANES, *straight.shape[:2]), np.float32)  # all work is done in place, which halves its time
    colours, contrast, depth, hues = planes[:3], planes[3], planes[4], planes[5:]
    for plane, channel in zip(
        [*colours, depth], [*cv2.split(straight), cv2.cvtColor(straight, cv2.COLOR_RGB2GRAY)], strict=True
    ):
        plane[:] = channel
    brightest = max(float(np.percentile(depth[::7, ::7], 98)), 70)

    np.subtract(colours[::2], depth, out=hues)
    hues /= np.add(depth, 50, out=contrast)
    for hue in hues:
        hue -= cv2.blur(hue, _AROUND, contrast)
    np.tanh(np.multiply(hues, 5, out=hues), out=hues)
    hues *= 2

    light = cv2.blur(depth, _AROUND)
    depth -= light
    spread = cv2.blur(np.square(depth, out=contrast), _AROUND)
    cv2.sqrt(cv2.max(spread, 0, spread), spread)
    cv2.divide(depth, cv2.add(spread, 3, spread), contrast)
    cv2.divide(depth, cv2.add(light, 30, light), depth, 3)
    colours *= 2 / brightest
    colours -= 1.3
    return planes
