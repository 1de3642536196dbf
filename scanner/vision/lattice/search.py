"""Find the lattices of a picture: holes → growth → extent → paper → gutters, at one scale or a few."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from scanner.limits import MAX_SIDE, SCREEN_ASPECT
from scanner.vision.crops import pitch
from scanner.vision.lattice.block import filled_block
from scanner.vision.lattice.extent import Extent, widen
from scanner.vision.lattice.growth import SMALLEST_SIDE, grow, seeds
from scanner.vision.lattice.gutter import follow_gutters
from scanner.vision.lattice.holes import Holes, find_holes
from scanner.vision.lattice.meshes import area_of, encloses, outline, overlap, shape_of
from scanner.vision.lattice.paper import cut_from_paper
from scanner.vision.lattice.ring import Ending
from scanner.vision.lattice.screens import evened, is_diagonal
from scanner.vision.lattice.unruled import find_unruled
from scanner.vision.lattice.walls import is_rendered, local_walls, long_walls

_WORKING_SIDE = 1000  # pixels; finds cells from about 12 to 250 of them across
_SMALL_CELL = 18  # working pixels; where one grid's cells are this small, its neighbours' may have been missed
_MOST_PIXELS = 8_000_000  # at the working size, for the finer search to be affordable
_FEWEST_HOLES = 9
_FEWEST_LEFTOVERS, _MOST_LEFTOVERS = 5, 500
# Each seed that leads to no grid costs a share of the budget, and so does each of its holes. Cloth runs it out.
_BUDGET = 9000
_SEED_COST = 60


@dataclass(frozen=True)
class Search:
    """One way to look at a picture."""

    zoom: float
    walls: Callable[[np.ndarray], Iterator[np.ndarray]]

    def view(self, pixels: np.ndarray) -> np.ndarray:
        """The picture at this search's size. Thumbnails are enlarged, so that their cells keep an inside."""
        longer, window = max(pixels.shape[:2]), _window(pixels)
        side = min(_WORKING_SIDE, window if window >= 400 else 3 * window)
        return resized(pixels, round(longer * self.zoom * side / window))


USUAL = Search(1, local_walls)
STRAIGHT = Search(2 / 3, long_walls)  # for faint lines, and for cells that handwriting or noise cuts in pieces
FINE = Search(2, local_walls)  # for small cells


@dataclass(frozen=True, eq=False)
class Lattice:
    extent: Extent
    support: float  # its holes, weighted by the share of the grid that they cover
    search: Search = USUAL

    @property
    def mesh(self) -> np.ndarray:
        return self.extent.mesh

    @property
    def convincing(self) -> bool:
        """Square, well covered and plain, so that another search would find nothing better."""
        rows, columns = shape_of(self.mesh)
        return rows == columns and self._is_well_covered and not self.extent.bare

    @property
    def standing(self) -> float:
        """Its support, less for few holes, an unusual shape or slant, and each side that does not plainly end."""
        rows, columns = shape_of(self.mesh)
        flaws = 3 * (not self._is_well_covered) + (rows != columns) + self.extent.endings.count(Ending.UNCLEAR)
        flaws += 6 * is_diagonal(self.mesh)
        return self.support * 0.8**flaws

    @property
    def _is_well_covered(self) -> bool:
        return bool(self.support > 0.2 * np.prod(shape_of(self.mesh)))

    @property
    def endless(self) -> bool:
        """Far over the limit, as graph paper and cloth are. Reading one piece of such a pattern is enough."""
        return max(shape_of(self.mesh)) > MAX_SIDE + 2


@dataclass(frozen=True, eq=False)
class Survey:
    lattices: list[Lattice]  # the best supported first
    cut_short: bool = False  # the budget ran out with cells like theirs left over
    has_leftovers: bool = False  # outside them lie holes of their cells' size, as a grid full of handwriting leaves


def find_lattices(pixels: np.ndarray) -> Survey:
    """All lattices of an RGB picture. Further searches are made only where the usual one leaves room for doubt."""
    surveys = [_survey(pixels, USUAL)]
    found = surveys[0].lattices
    settled = bool(found) and (found[0].endless or (found[0].convincing and not surveys[0].has_leftovers))
    settled = settled and not is_diagonal(found[0].mesh)
    if not settled:
        surveys.append(_survey(pixels, STRAIGHT))
    working_pixels = pixels[..., 0].size * min(1, _WORKING_SIDE / _window(pixels)) ** 2
    settled = settled or any(lattice.endless for lattice in surveys[-1].lattices)
    if working_pixels < _MOST_PIXELS and (not settled or _may_hold_smaller(pixels, found)):
        surveys.append(_survey(pixels, FINE))
    found = [lattice for survey in surveys for lattice in survey.lattices]
    found = _without_overlaps(_on_a_screen(pixels, found) if is_rendered(pixels) else found)
    found = [lattice for lattice in found if lattice is found[0] or not lattice.endless]
    return Survey(found, any(survey.cut_short for survey in surveys))


def _on_a_screen(pixels: np.ndarray, lattices: list[Lattice]) -> list[Lattice]:
    """A figure may have no lines at all, and is then found by the spacing of its symbols."""
    if not lattices and (mesh := find_unruled(pixels)) is not None:
        return [Lattice(Extent(mesh), support=0)]
    return [replace(lattice, extent=replace(lattice.extent, mesh=evened(lattice.mesh))) for lattice in lattices]


def _may_hold_smaller(pixels: np.ndarray, found: list[Lattice]) -> bool:
    """Whether the picture has detail to spare, and is typeset or crowded with small grids."""
    reduction = _window(pixels) / _WORKING_SIDE
    crowded = sum(lattice.convincing and pitch(lattice.mesh) < _SMALL_CELL * reduction for lattice in found) > 2
    return crowded or (reduction > 1.4 and is_rendered(pixels))


def _survey(pixels: np.ndarray, search: Search) -> Survey:
    small = search.view(pixels)
    scale = np.divide(pixels.shape[1::-1], small.shape[1::-1])
    surveys = [_lattices_among(holes, small) for holes in holes_by_window(small, search)]
    lattices = [
        replace(lattice, extent=replace(lattice.extent, mesh=lattice.mesh * scale), search=search)
        for survey in surveys
        for lattice in survey.lattices
    ]
    return Survey(_without_overlaps(lattices), any(s.cut_short for s in surveys), any(s.has_leftovers for s in surveys))


def _window(pixels: np.ndarray) -> int:
    """The length of the piece that is searched at once."""
    return min(max(pixels.shape[:2]), max(_WORKING_SIDE, round(SCREEN_ASPECT * min(pixels.shape[:2]))))


def holes_by_window(small: np.ndarray, search: Search) -> Iterator[Holes]:
    """A scrolling screenshot is taken in overlapping windows, so that the work grows only with its area."""
    axis = int(small.shape[1] > small.shape[0])
    length, window = small.shape[axis], round(_WORKING_SIDE * search.zoom) + 1
    count = 1 + max(0, int(np.ceil((length - window) / (0.6 * window))))
    for start in np.linspace(0, max(0, length - window), count).astype(int):
        part = small[:, start : start + window] if axis else small[start : start + window]
        holes = find_holes(list(search.walls(part)))
        yield replace(holes, centres=holes.centres + ((start, 0) if axis else (0, start)))


def _lattices_among(holes: Holes, small: np.ndarray) -> Survey:
    spent = np.zeros(len(holes.areas), bool)
    lattices: list[Lattice] = []
    budget = _BUDGET
    for seed in seeds(holes):
        if spent[seed].any():
            continue
        if budget <= 0:
            break
        patch = grow(seed, holes)
        spent[seed[0]] = True
        found: list[Lattice] = []
        if len(patch.members) >= _FEWEST_HOLES:
            block, members = filled_block(small, patch, holes)
            extent = widen(small, block)
            spent[members] = True
            spent[patch.members[encloses(extent.mesh, holes.centres[patch.members])]] = True
            found = list(_lattices_in(extent, holes, patch.members, small))
        lattices += found
        if any(lattice.endless for lattice in found):
            budget -= _BUDGET // 2
        elif not any(lattice.convincing for lattice in found):
            budget -= _SEED_COST + int(np.prod(np.ptp(patch.sites, axis=0) + 1))
    puzzles = [lattice for lattice in lattices if lattice.convincing and not lattice.endless]
    leftovers = _leftovers(puzzles, holes)
    is_crowded = len(puzzles) > 1 and leftovers > 2 * _FEWEST_HOLES
    return Survey(lattices, budget <= 0 and is_crowded, leftovers >= _FEWEST_LEFTOVERS)


def _leftovers(lattices: list[Lattice], holes: Holes) -> int:
    """How many holes lie outside the lattices that are as large as those inside, and one cell from another such."""
    inside = np.any([encloses(lattice.mesh, holes.centres) for lattice in lattices], axis=0)
    if not np.any(inside):
        return 0
    alike = np.abs(np.log(holes.areas / np.percentile(holes.areas[inside], 75))) < np.log(1.5)
    centres = holes.centres[alike & ~inside][:_MOST_LEFTOVERS] / pitch(lattices[0].mesh)
    return int((np.abs(np.linalg.norm(centres[:, None] - centres, axis=2) - 1) < 0.15).any(axis=1).sum())


def _lattices_in(whole: Extent, holes: Holes, members: np.ndarray, small: np.ndarray) -> Iterator[Lattice]:
    if min(shape_of(whole.mesh)) >= SMALLEST_SIDE and cv2.isContourConvex(outline(whole.mesh)):
        for extent in cut_from_paper(small, whole):
            inside = members[encloses(extent.mesh, holes.centres[members])]
            if len(inside) >= _FEWEST_HOLES:
                support = len(inside) * holes.areas[inside].sum() / area_of(extent.mesh)
                yield Lattice(replace(extent, mesh=follow_gutters(small, extent.mesh)), support)


def resized(pixels: np.ndarray, longer_side: int) -> np.ndarray:
    height, width = pixels.shape[:2]
    scale = longer_side / max(height, width)
    if scale <= 0.5 and min(height, width) >= 2:  # exact halving is several times faster
        even = pixels[: height // 2 * 2, : width // 2 * 2]
        return resized(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), longer_side)
    return cv2.resize(pixels, (max(1, round(width * scale)), max(1, round(height * scale))))


def _without_overlaps(lattices: list[Lattice]) -> list[Lattice]:
    """Of two lattices in one place keep the better supported: the other is its thick boxes, a part, or a diagonal."""
    kept: list[Lattice] = []
    for lattice in sorted(lattices, key=lambda lattice: (lattice.extent.bare, -lattice.standing)):
        is_taken = any(overlap(lattice.mesh, other.mesh) or _is_margin(lattice.mesh, other.mesh) for other in kept)
        if not (is_taken or _is_layout(lattice, lattices)):
            kept.append(lattice)
    return kept


def _is_layout(lattice: Lattice, others: list[Lattice]) -> bool:
    """Whether it is only the rhythm of a page of puzzles, in whose place the finer search found several grids."""
    finer = [other for other in others if other.search == FINE != lattice.search and other.convincing]
    within = [other.support for other in finer if overlap(lattice.mesh, other.mesh)]
    return len(within) > 1 and sum(within) > 0.7 * lattice.support


def _is_margin(strip: np.ndarray, grid: np.ndarray) -> bool:
    """Whether a lattice is a strip of the squared paper that a grid leaves free."""
    if max(shape_of(strip)) < max(2.5 * min(shape_of(strip)), max(shape_of(grid)) + 1):
        return False
    return bool(np.linalg.norm(strip.reshape(-1, 1, 2) - outline(grid), axis=2).min() < pitch(grid))
