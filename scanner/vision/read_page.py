"""A page in, its grids out: find the lattices, read each, see that it is whole, and say what went wrong if none is."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np

from scanner.geometry import Mesh, Point
from scanner.inputs.page import Page
from scanner.messages import id_of
from scanner.vision import rejection
from scanner.vision.candidates import Candidate, read_lattice
from scanner.vision.cells.network import start_loading
from scanner.vision.debug_pictures import save_stages
from scanner.vision.guidance import Size, of_size, read_within
from scanner.vision.lattice.meshes import area_of, overlap, shape_of
from scanner.vision.lattice.order import reading_order
from scanner.vision.lattice.search import closer_looks
from scanner.vision.lattice.searches import USUAL
from scanner.vision.lattice.survey import Survey
from scanner.vision.seen import OtherGrid, SeenGrid, Sighting

_STRIP = 2.5  # its length against its width


def read_page(
    page: Page, *, size: Size | None = None, corners: Sequence[Point] | None = None, debug: Path | None = None
) -> Sighting:
    """`size` (rows, columns) and `corners` (in the page's frame) are the user's help with a hard picture."""
    start_loading()
    pixels = np.ascontiguousarray(page.pixels)
    to_frame = np.divide(page.size, pixels.shape[1::-1])
    survey, found = (Survey([]), []) if corners else _found_and_read(pixels)
    if corners:
        found = [read_within(pixels, np.array(corners) / to_frame, size)]
    elif size:
        found = of_size(pixels, found, size)
    upright = [grid.mesh for grid in found if grid.reading.marks]
    found = [found[index] for index in reading_order([grid.mesh for grid in found], upright)]

    readings = [
        replace(grid.reading, marks=(), reason=grid.refusal) if grid.refusal else grid.reading for grid in found
    ]
    if debug:
        winners = [grid.lattice for grid in found if grid.lattice and not grid.refusal] or survey.lattices
        search = max(winners, key=lambda lattice: lattice.support).search if winners else USUAL
        save_stages(debug, page.number, pixels, readings, search)
    grids = tuple(seen_grid(grid, to_frame) for grid in found if not grid.refusal)
    others = tuple(OtherGrid(_mesh(grid.mesh * to_frame), grid.refusal) for grid in found if grid.refusal)
    trouble = None if grids else rejection.explain(pixels, readings)
    return Sighting(grids, others, trouble, cut_short=survey.cut_short and bool(grids))


def _found_and_read(pixels: np.ndarray) -> tuple[Survey, list[Candidate]]:
    """Where the first search finds nothing that reads well, the others get their turn."""
    read = cache(partial(read_lattice, pixels))
    for survey in closer_looks(pixels):
        found = [read(lattice) for lattice in survey.lattices]
        if any(grid.is_clean or id_of(grid.refusal) == "other-sudoku" for grid in found):
            break
    return survey, [other for other in found if not any(_is_scenery(other, grid) for grid in found)]


def _is_scenery(other: Candidate, grid: Candidate) -> bool:
    """However they read, the lattice on which a whole puzzle lies is a tablecloth, and a strip beside it a banner."""
    is_ground = area_of(other.mesh) > area_of(grid.mesh) and overlap(other.mesh, grid.mesh)
    is_strip = bool(other.shortfall) and max(shape := shape_of(other.mesh)) > _STRIP * min(shape)
    return (is_ground or (is_strip and not other.refusal)) and grid.is_clean


def seen_grid(grid: Candidate, to_frame: np.ndarray) -> SeenGrid:
    read = {name: value for name, value in vars(grid.reading).items() if name not in ("view", "reason")}
    seen = SeenGrid(_mesh(grid.mesh * to_frame), **read)
    return replace(seen, size_unsure=True, open_sides=grid.shortfall.sides) if grid.shortfall else seen


def _mesh(points: np.ndarray) -> Mesh:
    return tuple(tuple((x, y) for x, y in row) for row in points.round(1).tolist())
