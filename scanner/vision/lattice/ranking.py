"""A lattice as found, what it is worth, and which to keep of several in one place."""

from dataclasses import dataclass, replace

import numpy as np

from scanner.limits import MAX_SIDE
from scanner.vision.crops import pitch
from scanner.vision.lattice.extent import Extent
from scanner.vision.lattice.meshes import area_of, outline, overlap, shape_of
from scanner.vision.lattice.ring import Ending
from scanner.vision.lattice.screens import is_diagonal
from scanner.vision.lattice.searches import FINE, USUAL, Search

_MOST_RIVALS = 2
_SMALLEST_CUTTING = 6  # cells a side; smaller lattices turn up by chance


@dataclass(frozen=True, eq=False)
class Lattice:
    extent: Extent
    support: float  # its holes, weighted by the share of the grid that they cover
    search: Search = USUAL
    rivals: tuple["Lattice", ...] = ()  # other even squares that were found in its place, the best first

    @property
    def mesh(self) -> np.ndarray:
        return self.extent.mesh

    def with_mesh(self, mesh: np.ndarray) -> "Lattice":
        return replace(self, extent=replace(self.extent, mesh=mesh))

    @property
    def convincing(self) -> bool:
        """Square, well covered and plain, so that another search would find nothing better."""
        rows, columns = shape_of(self.mesh)
        return rows == columns and self._is_well_covered and not self.extent.bare

    @property
    def is_filled(self) -> bool:
        """Whether so many of its cells were seen that no line of them rests on guesswork."""
        return bool(self.support > 0.45 * np.prod(shape_of(self.mesh)))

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


def without_overlaps(lattices: list[Lattice]) -> list[Lattice]:
    """Of two lattices in one place keep the better supported: the other is its thick boxes, a part, or a diagonal."""
    kept: list[Lattice] = []
    for lattice in sorted(lattices, key=lambda lattice: (lattice.extent.bare, -lattice.standing)):
        beside = [other.mesh for other in kept if not _lies_on(lattice, other)]
        is_taken = any(overlap(lattice.mesh, mesh) or _is_margin(lattice.mesh, mesh) for mesh in beside)
        if not (is_taken or _is_layout(lattice, lattices)):
            kept.append(lattice)
    return kept


def with_rivals(lattice: Lattice, others: list[Lattice]) -> Lattice:
    by_shape = {
        shape: other
        for other in sorted(others, key=lambda other: other.standing)
        if ((shape := shape_of(other.mesh)) != shape_of(lattice.mesh) or _lies_apart(other.mesh, lattice.mesh))
        and shape[0] == shape[1] <= MAX_SIDE
        and shape[0] % 2 == 0
        and overlap(lattice.mesh, other.mesh)
    }
    rivals = sorted(by_shape.values(), key=lambda other: -other.standing)[:_MOST_RIVALS]
    return replace(lattice, rivals=tuple(rivals)) if rivals else lattice


def _lies_apart(mesh: np.ndarray, other: np.ndarray) -> bool:
    return bool(np.abs(mesh - other).max() > 0.25 * pitch(mesh))


def _lies_on(lattice: Lattice, ground: Lattice) -> bool:
    """Whether it may be a cutting on a chequered cloth or a cutting mat, whose pattern runs on round it."""
    is_whole = lattice.convincing and shape_of(lattice.mesh)[0] >= _SMALLEST_CUTTING and not lattice.endless
    ends = lattice.extent.endings.count(Ending.PLAIN) == 4
    return is_whole and ends and area_of(ground.mesh) > 3 * area_of(lattice.mesh) and not ground.extent.framed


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
