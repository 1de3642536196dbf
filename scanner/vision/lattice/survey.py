"""One search of a picture: holes → growth → extent → paper → gutters, seed by seed, within a budget."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from scanner.vision.crops import pitch
from scanner.vision.lattice.block import filled_block
from scanner.vision.lattice.extent import Extent, no_wider_than_square, widen
from scanner.vision.lattice.growth import SMALLEST_SIDE, grow, seeds
from scanner.vision.lattice.gutter import follow_gutters
from scanner.vision.lattice.holes import Holes
from scanner.vision.lattice.meshes import area_of, encloses, outline, shape_of
from scanner.vision.lattice.paper import cut_from_paper
from scanner.vision.lattice.ranking import Lattice, without_overlaps
from scanner.vision.lattice.screens import evened
from scanner.vision.lattice.searches import Search, holes_by_window

_FEWEST_HOLES = 9
_FEWEST_LEFTOVERS, _MOST_LEFTOVERS = 5, 500
_CELLS_TO_A_HOLE = 50  # at most; a block that widens further is following lines of text or a weave
_HOPELESS = 0.2  # a block's holes against the standing of the grid that it lies in
_LEARNT_SUPPORT = 1.45  # the network marks only the middle of each cell
# Each seed that leads to no grid costs a share of the budget, and so does each cell that it reached. Cloth runs it out.
_BUDGET = 9000
_SEED_COST = 60


@dataclass(frozen=True, eq=False)
class Survey:
    lattices: list[Lattice]  # the best supported first
    cut_short: bool = False  # the budget ran out with cells like theirs left over
    has_leftovers: bool = False  # outside them lie holes of their cells' size, as a grid full of handwriting leaves
    is_pattern: bool = False  # no puzzle, but an endless lattice or more seeds than the budget allows


def survey(
    pixels: np.ndarray, on_screen: bool, search: Search, known: Sequence[Lattice] = (), least_pitch: float = 0
) -> Survey:
    """Spends no time on scraps of the `known` lattices, or on cells under `least_pitch` pixels."""
    small = search.view(pixels)
    scale = np.divide(pixels.shape[1::-1], small.shape[1::-1])
    known = [lattice.with_mesh(lattice.mesh / scale) for lattice in known]
    creased = search.sees_cells and not on_screen
    parts = [
        _among(holes, small, search, known, least_pitch / scale[0], creased) for holes in holes_by_window(small, search)
    ]
    found = [replace(each.with_mesh(each.mesh * scale), search=search) for part in parts for each in part.lattices]
    found = [each.with_mesh(evened(each.mesh)) if on_screen else each for each in without_overlaps(found)]
    cut_short, has_leftovers = any(part.cut_short for part in parts), any(part.has_leftovers for part in parts)
    return Survey(found, cut_short, has_leftovers, all(part.is_pattern for part in parts))


def _among(
    holes: Holes, small: np.ndarray, search: Search, known: list[Lattice], least_pitch: float, creased: bool
) -> Survey:
    spent = holes.areas < least_pitch**2
    lattices: list[Lattice] = []
    budget = _BUDGET
    for seed in seeds(holes):
        if spent[seed].any():
            continue
        if budget <= 0:
            break
        patch = grow(seed, holes, creased=creased)
        spent[seed[0]] = True
        found: list[Lattice] = []
        cost = _SEED_COST + int(np.prod(np.ptp(patch.sites, axis=0) + 1))
        if len(patch.members) >= _FEWEST_HOLES:
            block, members = filled_block(small, patch, holes, creased=creased)
            spent[members] = True
            if not _is_scrap(holes.centres[members], known + lattices):
                extent = widen(small, block, most_cells=_CELLS_TO_A_HOLE * len(members))
                extent = no_wider_than_square(block, extent) if search.sees_cells else extent
                spent[patch.members[encloses(extent.mesh, holes.centres[patch.members])]] = True
                cells = int(np.prod(shape_of(extent.mesh)))
                if cells <= _CELLS_TO_A_HOLE * len(members):
                    found = list(_lattices_in(extent, holes, patch.members, small, search))
                cost += cells
        lattices += found
        if any(lattice.endless for lattice in found):
            budget -= _BUDGET // 3
            # A second piece may hold a puzzle that is drawn on the pattern. The rest is left for one that lies on it.
            if sum(lattice.endless for lattice in lattices) > 1:
                smallest, largest = np.percentile(holes.areas[patch.members], (2, 98))
                spent |= (smallest <= holes.areas) & (holes.areas <= largest)
        elif not any(lattice.convincing for lattice in found):
            budget -= cost
    puzzles = [lattice for lattice in lattices if lattice.convincing and not lattice.endless]
    leftovers = _leftovers(puzzles, holes)
    is_crowded = len(puzzles) > 1 and leftovers > 2 * _FEWEST_HOLES
    is_pattern = not puzzles and (budget <= 0 or any(lattice.endless for lattice in lattices))
    return Survey(lattices, budget <= 0 and is_crowded, leftovers >= _FEWEST_LEFTOVERS, is_pattern)


def _is_scrap(centres: np.ndarray, lattices: list[Lattice]) -> bool:
    """Whether a block's few holes lie within a grid that has many more. Widening it would only find that grid again."""
    stronger = (each for each in lattices if each.convincing and len(centres) < _HOPELESS * each.standing)
    return any(not each.endless and encloses(each.mesh, centres).all() for each in stronger)


def _leftovers(lattices: list[Lattice], holes: Holes) -> int:
    """How many holes lie outside the lattices that are as large as those inside, and one cell from another such."""
    inside = np.any([encloses(lattice.mesh, holes.centres) for lattice in lattices], axis=0)
    if not np.any(inside):
        return 0
    alike = np.abs(np.log(holes.areas / np.percentile(holes.areas[inside], 75))) < np.log(1.5)
    centres = holes.centres[alike & ~inside][:_MOST_LEFTOVERS] / pitch(lattices[0].mesh)
    return int((np.abs(np.linalg.norm(centres[:, None] - centres, axis=2) - 1) < 0.15).any(axis=1).sum())


def _lattices_in(
    whole: Extent, holes: Holes, members: np.ndarray, small: np.ndarray, search: Search
) -> Iterator[Lattice]:
    if min(shape_of(whole.mesh)) >= SMALLEST_SIDE and cv2.isContourConvex(outline(whole.mesh)):
        for extent in cut_from_paper(small, whole):
            inside = members[encloses(extent.mesh, holes.centres[members])]
            if len(inside) >= _FEWEST_HOLES:
                support = len(inside) * holes.areas[inside].sum() / area_of(extent.mesh)
                support *= _LEARNT_SUPPORT if search.sees_cells else 1
                yield Lattice(replace(extent, mesh=follow_gutters(small, extent.mesh)), support)
