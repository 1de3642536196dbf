"""The user's help with a hard picture: the grid's corners, its size, or both."""

from dataclasses import replace

import numpy as np

from scanner.errors import NoPuzzleError
from scanner.vision.candidates import UNSURE, Candidate
from scanner.vision.cells.grid_reader import read_grid
from scanner.vision.lattice.extent import visible_share
from scanner.vision.lattice.guided import guided_mesh
from scanner.vision.lattice.meshes import shape_of
from scanner.vision.lattice.sizing import at_size

Size = tuple[int, int]


def read_within(pixels: np.ndarray, corners: np.ndarray | None, size: Size | None) -> Candidate:
    """The grid in the user's corners, or else in the likeliest frame. Only its size can be in doubt."""
    reading = read_grid(pixels, guided_mesh(pixels, corners, size), guided=True)
    return Candidate(reading, UNSURE if not size and sum(shape_of(reading.view.mesh)) % 2 else None)


def of_size(pixels: np.ndarray, found: list[Candidate], size: Size) -> list[Candidate]:
    """The puzzles that have or can be given the user's size; failing those, the likeliest frame divided so."""
    if matching := [sized for grid in found if (sized := _resized(pixels, grid, size))]:
        return matching
    if cut := [grid for grid in found if grid.is_cut_off]:
        return cut
    if whole := [grid for grid in found if not (grid.refusal or grid.shortfall)]:
        rows, columns = shape_of(whole[0].mesh)
        raise NoPuzzleError(
            "size-not-as-given",
            "The grid is {rows}x{columns}, not {given_rows}x{given_columns}; leave the size out, or correct it.",
            rows=rows,
            columns=columns,
            given_rows=size[0],
            given_columns=size[1],
        )
    return [read_within(pixels, None, size)]


def _resized(pixels: np.ndarray, grid: Candidate, size: Size) -> Candidate | None:
    """The grid as a puzzle of that size, which settles any doubt about its extent. It may lie on its side."""
    rows, columns = shape = shape_of(grid.mesh)
    if grid.reading.marks and (shape == size or (shape == size[::-1] and not grid.shortfall)):
        return replace(grid, shortfall=None)
    if grid.is_cut_off and sum(shape) < sum(size):
        return None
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
    return Candidate(reading, None if sure else UNSURE, grid.lattice) if reading.marks else None
