"""A straightened grid as the network takes it."""

import cv2
import numpy as np

from scanner.vision.crops import CELL

PLANES = 10
AROUND = CELL // 2 + 1  # the side of a place's surroundings, in halved pixels


def planes_of(straight: np.ndarray) -> np.ndarray:
    """Height × width × 3 uint8 RGB to half the height × half the width × PLANES float32.

    Three planes of colour, against the grid's brightest parts. Two of hue against the surroundings', which tell a pen
    from print in any light. One of grey against the surroundings' light, which says how faint a mark is. Last, the four
    pixels of each square against the surroundings' spread, which shows the faintest mark in the deepest shade.
    """
    halved = cv2.resize(straight, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    red, green, blue = (channel.astype(np.float32) for channel in cv2.split(halved))
    full = cv2.cvtColor(straight, cv2.COLOR_RGB2GRAY)
    quarters = [full[y::2, x::2].astype(np.float32) for y in (0, 1) for x in (0, 1)]
    grey = (quarters[0] + quarters[1] + quarters[2] + quarters[3]) / 4
    sample = np.sort(grey[::4, ::4], axis=None)
    gain = 2 / max(float(sample[int(0.98 * len(sample))]), 70)

    hues = [5 * (channel - grey) / (grey + 50) for channel in (red, blue)]
    light = cv2.blur(grey, (AROUND, AROUND))
    depth = grey - light
    spread = np.sqrt(np.abs(cv2.blur(depth * depth, (AROUND, AROUND)))) + 3
    return cv2.merge(
        [
            *(channel * gain - 1.3 for channel in (red, green, blue)),
            *(2 * np.tanh(hue - cv2.blur(hue, (AROUND, AROUND))) for hue in hues),
            3 * depth / (light + 30),
            *((quarter - light) / spread for quarter in quarters),
        ]
    )
