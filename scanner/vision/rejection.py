"""Why a picture gave no puzzle, and what to try."""

from collections.abc import Sequence

import cv2
import numpy as np

from scanner.geometry import SIDE_NAMES
from scanner.limits import MAX_SIDE
from scanner.messages import id_of, say
from scanner.vision.cells.grid_reader import UNCLEAR, GridReading
from scanner.vision.cells.network import SURE
from scanner.vision.cells.vocabulary import OTHER
from scanner.vision.crops import pitch
from scanner.vision.lattice.meshes import area_of, shape_of
from scanner.vision.lattice.searches import resized

TOO_MANY_CELLS = say(
    "too-many-cells",
    "The grid has more than the limit of {max_side} cells a side; crop the picture to one puzzle.",
    max_side=MAX_SIDE,
)
TOO_SMALL = say("too-small", "The grid is too small to read; move closer, or send the picture at its full size.")
TOO_BLURRED = say(
    "too-blurred", "The picture is too blurred to read; hold the camera still, let it focus, and try again."
)
TOO_DARK = say("too-dark", "The picture is too dark to read; try again in better light.")
NO_GRID = say(
    "no-grid",
    "No grid was found; take the picture from straight above with the whole grid in view, or give its corners.",
)

_SMALLEST_CELL = 9  # pixels
_SMALLEST_PICTURE = 80
_DIMMEST = 35  # the grey level of the brightest parts
_BLURRED = 0.3  # see _sharpness: sharp edges give 0.7 or more, and legible phone photos 0.4


def cut_off(sides: Sequence[str]) -> str:
    return say(
        "cut-off",
        "Part of the grid is outside the picture, at {sides}; take it again with all four corners in view.",
        sides=[SIDE_NAMES[side] for side in sides],
    )


def explain(pixels: np.ndarray, readings: list[GridReading]) -> str:
    """Speak of a grid that did read as Binairo, if there is one, and else of the largest."""
    largest = max(readings, key=lambda v: (id_of(v.reason) == "cut-off", area_of(v.view.mesh)), default=None)
    if max(pixels.shape[:2]) < _SMALLEST_PICTURE or (largest and pitch(largest.view.mesh) < _SMALLEST_CELL):
        return TOO_SMALL
    if largest and id_of(largest.reason) in ("cut-off", TOO_MANY_CELLS.id):
        return largest.reason
    plainly_other = largest and np.mean(largest.view.opinion.chance_of(*OTHER) > SURE) > 0.1
    grey = cv2.cvtColor(resized(pixels, min(800, max(pixels.shape))), cv2.COLOR_RGB2GRAY)
    if not plainly_other and np.percentile(grey, 99) < _DIMMEST:
        return TOO_DARK
    if not plainly_other and _sharpness(grey) < _BLURRED:
        return TOO_BLURRED
    if largest and id_of(largest.reason) == UNCLEAR.id:
        return UNCLEAR
    if largest:
        rows, columns = shape_of(largest.view.mesh)
        return say(
            "not-binairo",
            "A {rows}x{columns} grid was found, but it is not Binairo. {reason}",
            rows=rows,
            columns=columns,
            reason=largest.reason,
        )
    return NO_GRID


def _sharpness(grey: np.ndarray) -> float:
    """How much of the strongest edges' height is climbed within three pixels rather than fifteen."""
    near, far = (
        np.percentile(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((side, side), np.uint8)), 99.5)
        for side in (3, 15)
    )
    return float(near / far) if far > 12 else 1.0  # a blank page has no edges to judge by
