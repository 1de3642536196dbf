"""A straightened grid as the network takes it."""

import cv2
import numpy as np

from scanner.vision.crops import CELL

PLANES = 7


def planes_of(straight: np.ndarray) -> np.ndarray:
    """Height × width × 3 uint8 RGB to height × width × PLANES float32.

    Three planes of colour, against the grid's brightest parts. Then grey against its surroundings' spread, which shows
    the faintest mark in the deepest shade, and against their light, which says how faint it is. Last, two planes of hue
    against the surroundings', which tell a pen from print in any light.
    """
    grey = cv2.cvtColor(straight, cv2.COLOR_RGB2GRAY).astype(np.float32)
    brightest = max(float(np.percentile(grey[::7, ::7], 98)), 70)
    around = CELL + 1, CELL + 1
    light = cv2.blur(grey, around)
    red, green, blue = (channel.astype(np.float32) for channel in cv2.split(straight))
    dimness = 1 / (grey + 50)
    hues = [cv2.subtract(channel, grey) * dimness for channel in (red, blue)]
    grey -= light
    spread = cv2.sqrt(cv2.max(cv2.blur(grey * grey, around), 0))
    return cv2.merge(
        [
            *(channel * (2 / brightest) - 1.3 for channel in (red, green, blue)),
            grey / (spread + 3),
            3 * grey / (light + 30),
            *(np.tanh(5 * (hue - cv2.blur(hue, around))) * 2 for hue in hues),
        ]
    )
