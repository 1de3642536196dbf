"""A picture of each stage, for `--debug`. The walls and holes are those of the search that won."""

from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np

from scanner.errors import OutputError
from scanner.vision.cells.grid_reader import GridReading
from scanner.vision.crops import CELL, MARGIN
from scanner.vision.lattice.holes import Holes
from scanner.vision.lattice.searches import Search, holes_by_window

_FOUND, _DECLINED, _BY_HAND, _DOUBTFUL = (0, 150, 60), (220, 40, 40), (30, 90, 230), (255, 150, 0)
_ZOOM = 2


def save_stages(folder: Path, page: int, pixels: np.ndarray, readings: list[GridReading], search: Search) -> None:
    small = search.view(pixels)
    masks = list(search.walls(small))
    pictures = {
        "1-walls": cv2.cvtColor((255 * np.mean(masks, axis=0)).astype(np.uint8), cv2.COLOR_GRAY2RGB),
        "2-holes": _holes(small, holes_by_window(small, search)),
        "3-lattices": _lattices(small, np.divide(small.shape[1::-1], pixels.shape[1::-1]), readings),
        **{f"4-cells-{number}": _cells(reading) for number, reading in enumerate(readings, 1)},
    }
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, picture in pictures.items():
            png = cv2.imencode(".png", cv2.cvtColor(picture, cv2.COLOR_RGB2BGR))[1]
            (folder / f"page-{page}-{name}.png").write_bytes(png.tobytes())
    except OSError as error:
        raise OutputError(
            "stages-unwritable",
            "Cannot write the stages to {folder} ({strerror}); choose another folder.",
            folder=folder,
            strerror=error.strerror,
        ) from error


def _holes(small: np.ndarray, windows: Iterable[Holes]) -> np.ndarray:
    drawn = small.copy()
    for holes in windows:
        for centre, area in zip(holes.centres.astype(int).tolist(), holes.areas, strict=True):
            cv2.circle(drawn, centre, round(0.35 * area**0.5), _BY_HAND, 2, cv2.LINE_AA)
    return drawn


def _lattices(small: np.ndarray, scale: np.ndarray, readings: list[GridReading]) -> np.ndarray:
    drawn = small.copy()
    for reading in readings:
        mesh = (reading.view.mesh * scale).astype(np.int32)
        lines = [np.ascontiguousarray(line) for line in (*mesh, *mesh.transpose(1, 0, 2))]
        cv2.polylines(drawn, lines, False, _FOUND if reading.marks else _DECLINED, 2, cv2.LINE_AA)
    return drawn


def _cells(reading: GridReading) -> np.ndarray:
    """The grid as the network saw it, each cell with its reading: green print, blue handwriting, orange doubt."""
    sheet = cv2.resize(reading.view.straight, None, fx=_ZOOM, fy=_ZOOM)
    for row, marks in enumerate(reading.marks):
        for column, mark in enumerate(marks):
            colour = _DOUBTFUL if mark.doubtful else _BY_HAND if mark.by_hand else _FOUND
            left, top = ((MARGIN + line * CELL) * _ZOOM for line in (column, row))
            if mark.symbol != "." or mark.doubtful:
                cv2.rectangle(sheet, (left, top), (left + 20, top + 24), colour, cv2.FILLED)
                cv2.putText(sheet, mark.symbol, (left + 3, top + 19), cv2.FONT_HERSHEY_SIMPLEX, 0.7, (255, 255, 255), 2)
    return sheet
