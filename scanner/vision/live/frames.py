"""What one frame shows of the grid that the camera is aimed at."""

from dataclasses import dataclass

import numpy as np

from scanner.geometry import SIDES
from scanner.vision.candidates import Candidate, read_lattice
from scanner.vision.cells.grid_reader import read_grid
from scanner.vision.crops import pitch
from scanner.vision.lattice.meshes import encloses
from scanner.vision.lattice.search import find_lattices
from scanner.vision.live.advice import Advice, for_cut_off, for_grid, without_puzzle
from scanner.vision.live.following import Landmark
from scanner.vision.read_page import seen_grid
from scanner.vision.seen import SeenGrid

_MOST_TRIED = 3  # lattices in one frame
_CLEARANCE = 0.2  # cells of picture beyond each side, to show that the grid ends there


@dataclass(frozen=True, eq=False)
class Sight:
    """`mesh` is there as soon as a grid is found, and `seen` only if that is plainly the whole of a puzzle."""

    advice: Advice
    mesh: np.ndarray | None = None
    seen: SeenGrid | None = None


def search(pixels: np.ndarray) -> Sight:
    """Of several puzzles, the one nearest the middle."""
    middle = np.divide([pixels.shape[1::-1]], 2)
    lattices = sorted(
        find_lattices(pixels).lattices,
        key=lambda lattice: (
            not encloses(lattice.mesh, middle)[0],
            np.linalg.norm(lattice.mesh - middle, axis=2).min(),
        ),
    )
    declined = []
    for lattice in lattices[:_MOST_TRIED]:
        found = read_lattice(pixels, lattice)
        if found.reading.marks:
            return _sight_of(pixels, found)
        declined.append(found.reading)
    return Sight(without_puzzle(pixels, declined), declined[0].view.mesh if declined else None)


def follow(pixels: np.ndarray, landmark: Landmark) -> Sight | None:
    """The grid of an earlier frame, if it is still there and can be read."""
    mesh = landmark.follow(pixels)
    if mesh is None or _sides_at_edge(mesh, pixels):
        return None
    reading = read_grid(pixels, mesh)
    return _sight_of(pixels, Candidate(reading)) if reading.marks else None


def _sight_of(pixels: np.ndarray, found: Candidate) -> Sight:
    sides = _sides_at_edge(found.mesh, pixels)
    if found.shortfall and found.is_cut_off:
        sides = found.shortfall.sides
    if sides or found.refusal:
        return Sight(for_cut_off(sides), found.mesh)
    if found.shortfall:
        return Sight(Advice.EDGES, found.mesh)
    seen = seen_grid(found, np.ones(2))
    return Sight(for_grid(pixels, seen), found.mesh, seen)


def _sides_at_edge(mesh: np.ndarray, pixels: np.ndarray) -> tuple[str, ...]:
    gaps = *(pixels.shape[1::-1] - mesh.max(axis=(0, 1))), *mesh.min(axis=(0, 1))
    return tuple(side for side, gap in zip(SIDES, gaps, strict=True) if gap < _CLEARANCE * pitch(mesh))
