"""Find the lattices of a picture: holes → growth → extent, then a last fit to the cells inside."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from scanner.geometry import corners_of
from scanner.vision.lattice.extent import find_extent
from scanner.vision.lattice.growth import WIDEST, Patch, grow, seeds
from scanner.vision.lattice.holes import Holes, find_holes
from scanner.vision.lattice.unruled import find_unruled
from scanner.vision.lattice.walls import local_walls, long_walls
from scanner.vision.lattice.warp import Warp

SMALLEST_SIDE = 4
_WORKING_SIDE = 1000  # pixels; finds cells from about 12 to 250 of them across
_FEWEST_HOLES = 9
# Each seed costs a share of the budget, and so does each cell examined: cloth, brickwork and graph paper run it out.
_BUDGET = 9000
_SEED_COST = 60


@dataclass(frozen=True, eq=False)
class Lattice:
    mesh: np.ndarray  # (rows + 1) × (columns + 1) × 2
    support: float  # its holes, weighted by the share of the grid that they cover

    @property
    def convincing(self) -> bool:
        """Square and well covered, so that a search at another scale would find nothing better."""
        rows, columns = np.subtract(self.mesh.shape[:2], 1)
        return bool(rows == columns and self.support > 0.2 * rows * columns)

    @property
    def endless(self) -> bool:
        """Far over the limit, as graph paper and cloth are. Reading one piece of such a pattern is enough."""
        return max(self.mesh.shape) - 1 >= WIDEST


def find_lattices(pixels: np.ndarray) -> list[Lattice]:
    """All lattices of an RGB picture, looking at other scales only where the usual one leaves room for doubt."""
    side = first_working_side(pixels)
    lattices = _search(pixels, side)
    settled = bool(lattices) and (lattices[0].convincing or lattices[0].endless)
    if not settled:
        lattices += _search(pixels, side // 2)  # averages faint lines out of the noise
        lattices += _search(pixels, side * 2 // 3, long_walls)
    if not settled or (max(pixels.shape[:2]) > 1.4 * side and is_rendered(pixels)):
        lattices += _search(pixels, 2 * side)  # small cells, of which a typeset page may hold many
    if not lattices and is_rendered(pixels) and (mesh := find_unruled(pixels)) is not None:
        return [Lattice(mesh, support=0)]
    return without_overlaps(lattices)


def first_working_side(pixels: np.ndarray) -> int:
    """Thumbnails are enlarged, so that their cells keep an inside once the walls are drawn."""
    longer = max(pixels.shape[:2])
    return min(_WORKING_SIDE, longer if longer >= 400 else 3 * longer)


def is_rendered(pixels: np.ndarray) -> bool:
    """Whether the picture has the perfectly flat areas of a screenshot or a PDF, which no camera gives."""
    sample = pixels[:: max(1, len(pixels) // 50), :, 1]
    return bool(np.mean(sample == np.roll(sample, 12, axis=1)) > 0.6)


def _search(
    pixels: np.ndarray, working_side: int, walls: Callable[[np.ndarray], Iterator[np.ndarray]] = local_walls
) -> list[Lattice]:
    """Search an RGB picture with its longer side resized to `working_side`."""
    small = resized(pixels, working_side)
    scale = np.divide(pixels.shape[1::-1], small.shape[1::-1])
    holes = find_holes(list(walls(small)))
    spent = np.zeros(len(holes.areas), bool)
    lattices = []
    budget = _BUDGET
    for seed in seeds(holes):
        if budget <= 0:
            break
        if spent[seed].any():
            continue
        patch = grow(seed, holes)
        budget -= _SEED_COST + int(np.prod(np.ptp(patch.sites, axis=0) + 1))
        spent[seed[0]] = True
        if len(patch.members) < _FEWEST_HOLES:
            continue
        columns, rows = find_extent(small, patch)
        inside = np.isin(patch.sites[:, 0], columns) & np.isin(patch.sites[:, 1], rows)
        spent[patch.members[inside]] = True
        if min(len(columns), len(rows)) >= SMALLEST_SIDE and inside.sum() >= _FEWEST_HOLES:
            mesh = _refit(patch, inside, holes).mesh(columns, rows)
            cover = holes.areas[patch.members[inside]].sum() / max(1, cv2.contourArea(outline(mesh)))
            lattices.append(Lattice(mesh * scale, inside.sum() * cover))
    return without_overlaps(lattices)


def resized(pixels: np.ndarray, longer_side: int) -> np.ndarray:
    height, width = pixels.shape[:2]
    scale = longer_side / max(height, width)
    if scale <= 0.5 and min(height, width) >= 2:  # exact halving is several times faster
        even = pixels[: height // 2 * 2, : width // 2 * 2]
        return resized(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), longer_side)
    return cv2.resize(pixels, (max(1, round(width * scale)), max(1, round(height * scale))))


def _refit(patch: Patch, inside: np.ndarray, holes: Holes) -> Warp:
    """Without the holes that sit off centre, because a symbol or the picture's edge cut them."""
    sites, points = patch.sites[inside], holes.centres[patch.members[inside]]
    errors = np.linalg.norm(Warp.fit(sites, points)(sites) - points, axis=1)
    sound = errors <= 3 * np.median(errors) + 0.5
    return Warp.fit(sites[sound], points[sound]).tightened(rounds=3)


def outline(mesh: np.ndarray) -> np.ndarray:
    """The four outer corners, clockwise from the first."""
    return np.array(corners_of(mesh.tolist()), np.float32)


def overlap(first: np.ndarray, second: np.ndarray) -> bool:
    outlines = outline(first), outline(second)
    return bool(cv2.intersectConvexConvex(*outlines)[0] > 0.3 * min(map(cv2.contourArea, outlines)))


def without_overlaps(lattices: list[Lattice]) -> list[Lattice]:
    """Of two lattices in one place keep the better supported: the other is its thick boxes, a part, or a diagonal."""
    kept: list[Lattice] = []
    for lattice in sorted(lattices, key=lambda lattice: -lattice.support):
        if cv2.isContourConvex(outline(lattice.mesh)) and not any(overlap(lattice.mesh, k.mesh) for k in kept):
            kept.append(lattice)
    return kept
