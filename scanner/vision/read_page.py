"""A page in, its grids out: find the lattices, read each, see that it is whole, and say what went wrong if none is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from scanner.errors import NoPuzzleError
from scanner.geometry import Mesh, Point
from scanner.inputs.page import Page
from scanner.limits import MAX_SIDE
from scanner.vision import rejection
from scanner.vision.cells.grid_reader import GridReading, read_grid
from scanner.vision.debug_pictures import save_stages
from scanner.vision.lattice.extent import visible_share
from scanner.vision.lattice.guided import guided_mesh
from scanner.vision.lattice.meshes import shape_of
from scanner.vision.lattice.order import reading_order
from scanner.vision.lattice.search import USUAL, Lattice, Survey, find_lattices
from scanner.vision.lattice.sizing import at_size
from scanner.vision.lattice.wholeness import Shortfall, shortfall
from scanner.vision.seen import OtherGrid, SeenGrid, Sighting

Size = tuple[int, int]
_UNSURE = Shortfall(cut_off=False)


@dataclass(frozen=True, eq=False)
class _Grid:
    """A reading, what may be missing from it, and the lattice that it came from unless that is the user's."""

    reading: GridReading
    shortfall: Shortfall | None = None
    lattice: Lattice | None = None

    @property
    def mesh(self) -> np.ndarray:
        return self.reading.view.mesh

    @property
    def refusal(self) -> str:
        """Why it is no puzzle to answer; empty if it is one."""
        if not self.reading.marks:
            return self.reading.reason
        if max(shape_of(self.mesh)) > MAX_SIDE:
            return rejection.TOO_MANY_CELLS
        return rejection.cut_off(self.shortfall.sides) if self.shortfall and self.shortfall.cut_off else ""


def read_page(
    page: Page, *, size: Size | None = None, corners: Sequence[Point] | None = None, debug: Path | None = None
) -> Sighting:
    """`size` (rows, columns) and `corners` (in the page's frame) are the user's help with a hard picture."""
    pixels = np.ascontiguousarray(page.pixels)
    to_frame = np.divide(page.size, pixels.shape[1::-1])
    survey = Survey([]) if corners else find_lattices(pixels)
    found = [_read(pixels, lattice) for lattice in survey.lattices]
    if corners:
        found = [_read_within(pixels, np.array(corners) / to_frame, size)]
    elif size:
        found = _of_size(pixels, found, size)
    upright = [grid.mesh for grid in found if grid.reading.marks]
    found = [found[index] for index in reading_order([grid.mesh for grid in found], upright)]

    readings = [
        replace(grid.reading, marks=(), reason=grid.refusal) if grid.refusal else grid.reading for grid in found
    ]
    if debug:
        winners = [grid.lattice for grid in found if grid.lattice and not grid.refusal] or survey.lattices
        search = max(winners, key=lambda lattice: lattice.support).search if winners else USUAL
        save_stages(debug, page.number, pixels, readings, search)
    grids = tuple(_seen(grid, to_frame) for grid in found if not grid.refusal)
    others = tuple(OtherGrid(_mesh(grid.mesh * to_frame), grid.refusal) for grid in found if grid.refusal)
    trouble = None if grids else rejection.explain(pixels, readings)
    return Sighting(grids, others, trouble, cut_short=survey.cut_short and bool(grids))


def _read(pixels: np.ndarray, lattice: Lattice) -> _Grid:
    reading = read_grid(pixels, lattice.mesh)
    return _Grid(reading, shortfall(pixels, lattice.extent, reading.view.mesh) if reading.marks else None, lattice)


def _read_within(pixels: np.ndarray, corners: np.ndarray | None, size: Size | None) -> _Grid:
    """The grid in the user's corners, or else in the likeliest frame. Only its size can be in doubt."""
    reading = read_grid(pixels, guided_mesh(pixels, corners, size), guided=True)
    return _Grid(reading, _UNSURE if not size and sum(shape_of(reading.view.mesh)) % 2 else None)


def _of_size(pixels: np.ndarray, found: list[_Grid], size: Size) -> list[_Grid]:
    """The puzzles that have or can be given the user's size; failing those, the likeliest frame divided so."""
    if matching := [sized for grid in found if (sized := _resized(pixels, grid, size))]:
        return matching
    if cut := [grid for grid in found if grid.shortfall and grid.shortfall.cut_off]:
        return cut
    if whole := [grid for grid in found if not (grid.refusal or grid.shortfall)]:
        rows, columns = shape_of(whole[0].mesh)
        raise NoPuzzleError(
            f"The grid is {rows}x{columns}, not {size[0]}x{size[1]}; leave the size out, or correct it."
        )
    return [_read_within(pixels, None, size)]


def _resized(pixels: np.ndarray, grid: _Grid, size: Size) -> _Grid | None:
    """The grid as a puzzle of that size, which settles any doubt about its extent. It may lie on its side."""
    rows, columns = shape = shape_of(grid.mesh)
    if grid.reading.marks and (shape == size or (shape == size[::-1] and not grid.shortfall)):
        return replace(grid, shortfall=None)
    is_another = grid.reading.marks and not grid.shortfall and rows == columns and rows % 2 == 0
    assert grid.lattice
    if is_another and rows > min(size) and shape_of(grid.lattice.mesh) != size:
        return None
    if not (placed := at_size(pixels, grid.lattice.extent, size)):
        return None
    mesh, sure = placed
    in_view = visible_share(mesh, pixels.shape)
    if min(in_view.mean(axis=axis).min() for axis in (0, 1)) < 0.5:
        return None
    reading = read_grid(pixels, mesh, guided=True)
    return _Grid(reading, None if sure else _UNSURE, grid.lattice) if reading.marks else None


def _seen(grid: _Grid, to_frame: np.ndarray) -> SeenGrid:
    seen = SeenGrid(_mesh(grid.mesh * to_frame), grid.reading.style, grid.reading.marks)
    return replace(seen, size_unsure=True, open_sides=grid.shortfall.sides) if grid.shortfall else seen


def _mesh(points: np.ndarray) -> Mesh:
    return tuple(tuple((x, y) for x, y in row) for row in points.round(1).tolist())
