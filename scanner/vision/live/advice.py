"""One short line on what would help the camera most."""

from enum import Enum

import cv2
import numpy as np

from scanner.messages import id_of, say
from scanner.vision import rejection
from scanner.vision.cells.grid_reader import UNCLEAR, GridReading
from scanner.vision.crops import pitch, straighten
from scanner.vision.seen import SeenGrid

_SMALL_CELL = 24  # pixels
_DIM = 70  # the grey level of the grid's brightest parts
_SOFT = 0.22  # see `sharpness`: a line in focus gives about 0.3
_GLARE = 230  # the grey level of cells that are lost in it


class Advice(Enum):
    AIM = say("live-aim", "Point the camera at the puzzle.")
    OTHER = say("live-other", "This grid is not a Binairo.")
    CLOSER = say("live-closer", "Move closer.")
    STEADIER = say("live-steadier", "Hold the camera steadier.")
    LIGHT = say("live-light", "Find more light.")
    TOP = say("live-top", "The top row is cut off.")
    RIGHT = say("live-right", "The right column is cut off.")
    BOTTOM = say("live-bottom", "The bottom row is cut off.")
    LEFT = say("live-left", "The left column is cut off.")
    BACK = say("live-back", "Move back, to show the whole grid.")
    EDGES = say("live-edges", "Show all four edges of the grid, flat and uncovered.")
    THUMB = say("live-thumb", "Move your thumb off the grid.")
    GLARE = say("live-glare", "Tilt the page, to lose the glare.")
    HOLD = say("live-hold", "Hold it there…")
    DONE = say("live-done", "Got it.")


_FOR_TROUBLE: dict[str | None, Advice] = {
    rejection.NO_GRID.id: Advice.AIM,
    rejection.TOO_SMALL.id: Advice.CLOSER,
    rejection.TOO_MANY_CELLS.id: Advice.CLOSER,
    rejection.TOO_BLURRED.id: Advice.STEADIER,
    rejection.TOO_DARK.id: Advice.LIGHT,
}


def without_puzzle(pixels: np.ndarray, declined: list[GridReading]) -> Advice:
    trouble = id_of(rejection.explain(pixels, declined))
    if trouble == UNCLEAR.id:
        return _for_picture(pixels, declined[0].view.mesh) or Advice.STEADIER
    return _FOR_TROUBLE.get(trouble, Advice.OTHER)


def for_cut_off(sides: tuple[str, ...]) -> Advice:
    return Advice[sides[0].upper()] if len(sides) == 1 else Advice.BACK


def for_grid(pixels: np.ndarray, seen: SeenGrid) -> Advice:
    """For a grid that is whole in view."""
    mesh, marks = np.array(seen.mesh), [mark for row in seen.marks for mark in row]
    if any(hidden := [mark.hidden for mark in marks]):
        tones = straighten(pixels, mesh, cell=4, margin=0).reshape(len(seen.marks), 4, -1, 4, 3).mean(axis=(1, 3, 4))
        return Advice.GLARE if tones.ravel()[hidden].max() > _GLARE else Advice.THUMB
    return (any(mark.doubtful for mark in marks) and _for_picture(pixels, mesh)) or Advice.HOLD


def sharpness(pixels: np.ndarray, mesh: np.ndarray) -> float:
    """How much of the grid's strong edges is climbed in one straightened pixel, in the more blurred direction."""
    grey = cv2.cvtColor(straighten(pixels, mesh), cv2.COLOR_RGB2GRAY)

    def climb(size: tuple[int, int]) -> float:
        return float(np.percentile(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones(size, np.uint8))[::3, ::3], 98))

    return min(climb((1, 2)) / max(1, climb((1, 11))), climb((2, 1)) / max(1, climb((11, 1))))


def _for_picture(pixels: np.ndarray, mesh: np.ndarray) -> Advice | None:
    if pitch(mesh) < _SMALL_CELL:
        return Advice.CLOSER
    if np.percentile(straighten(pixels, mesh, cell=8), 95) < _DIM:
        return Advice.LIGHT
    return Advice.STEADIER if sharpness(pixels, mesh) < _SOFT else None
