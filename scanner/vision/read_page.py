"""A page in, its grids out: find the lattices, judge each, and say what went wrong if none is Binairo."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from scanner.errors import NoPuzzleError
from scanner.geometry import Mesh, Point
from scanner.inputs.page import Page
from scanner.limits import MAX_SIDE
from scanner.vision import rejection
from scanner.vision.cells.grid_reader import GridReading, read_grid
from scanner.vision.debug_pictures import save_stages
from scanner.vision.lattice.extent import runs_off_picture
from scanner.vision.lattice.guided import guided_mesh
from scanner.vision.lattice.search import find_lattices
from scanner.vision.seen import OtherGrid, SeenGrid, Sighting


def read_page(
    page: Page,
    *,
    size: tuple[int, int] | None = None,
    corners: Sequence[Point] | None = None,
    debug: Path | None = None,
) -> Sighting:
    """`size` (rows, columns) and `corners` (in the page's frame) are the user's help with a hard picture."""
    pixels = np.ascontiguousarray(page.pixels)
    to_frame = np.divide(page.size, pixels.shape[1::-1])
    if corners:
        readings = [read_grid(pixels, guided_mesh(pixels, np.array(corners) / to_frame, size), guided=True)]
    else:
        lattices = find_lattices(pixels)
        lattices = [lattice for index, lattice in enumerate(lattices) if index == 0 or not lattice.endless]
        readings = [_screened(pixels, read_grid(pixels, lattice.mesh)) for lattice in lattices]
        if size:
            readings = _of_size(pixels, readings, size)
    readings = _in_reading_order(readings)
    if debug:
        save_stages(debug, page.number, pixels, readings)
    grids = tuple(SeenGrid(_mesh(v.view.mesh * to_frame), v.style, v.marks) for v in readings if v.marks)
    others = tuple(OtherGrid(_mesh(v.view.mesh * to_frame), v.reason) for v in readings if not v.marks)
    return Sighting(grids, others, None if grids else rejection.explain(pixels, readings))


def _screened(pixels: np.ndarray, reading: GridReading) -> GridReading:
    """Decline a grid that reads as Binairo but cannot be answered."""
    if reading.marks and max(reading.view.crops.shape[:2]) > MAX_SIDE:
        return GridReading(reading.view, reason=rejection.TOO_MANY_CELLS)
    if reading.marks and runs_off_picture(pixels, reading.view.mesh):
        return GridReading(reading.view, reason=rejection.CUT_OFF)
    return reading


def _of_size(pixels: np.ndarray, readings: list[GridReading], size: tuple[int, int]) -> list[GridReading]:
    """The puzzles found at the size that the user gave; failing that, the likeliest frame divided so."""
    if matching := [v for v in readings if v.marks and v.view.crops.shape[:2] == size]:
        return matching
    divided = read_grid(pixels, guided_mesh(pixels, None, size), guided=True)
    if divided.marks or not (found := [v for v in readings if v.marks]):
        return [divided]
    rows, columns = found[0].view.crops.shape[:2]
    raise NoPuzzleError(f"The grid is {rows}x{columns}, not {size[0]}x{size[1]}; leave the size out, or correct it.")


def _in_reading_order(readings: list[GridReading]) -> list[GridReading]:
    """Grids share a line where the middle of one is level with some part of the topmost."""
    waiting = sorted(readings, key=lambda v: v.view.mesh[..., 1].min())
    ordered = []
    while waiting:
        top = waiting[0].view.mesh[..., 1]
        line = [
            v for v in waiting if v.view.mesh[..., 1].mean() <= top.max() or v.view.mesh[..., 1].min() <= top.mean()
        ]
        ordered += sorted(line, key=lambda v: v.view.mesh[..., 0].mean())
        waiting = [v for v in waiting if v not in line]
    return ordered


def _mesh(points: np.ndarray) -> Mesh:
    return tuple(tuple((x, y) for x, y in row) for row in points.round(1).tolist())
