"""Stage 3 of the finder: where a lattice ends.

Holes go missing in the outer ring above all: where a gutter squeezes it, where no frame closes it, under a thumb. So
the block that the holes fill is widened, one line of cells at a time, by what `ring.py` sees beyond each side.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from scanner.vision.lattice.growth import WIDEST
from scanner.vision.lattice.meshes import shape_of
from scanner.vision.lattice.ring import Ending, Ring, examine


@dataclass(frozen=True, eq=False)
class Extent:
    mesh: np.ndarray  # (rows + 1) × (columns + 1) × 2
    endings: tuple[Ending, ...] = (Ending.PLAIN,) * 4  # of the side that `np.rot90(mesh, turn)` has at the bottom
    bare: bool = False  # its outer lines hold nothing, so that it may be just the paper's ruling
    framed: bool = False  # each side ends in a heavier line


def widen(pixels: np.ndarray, mesh: np.ndarray, paper: float = 0, most_cells: float = np.inf) -> Extent:
    """Take every row that is beyond doubt, and a doubtful one where the grid's shape asks for it."""
    rings: dict[int, Ring] = {}
    growing = 0  # that side goes on first, since each row that it takes outdates what its neighbours saw
    while True:
        for turn in (*range(growing, 4), *range(growing)):
            if turn not in rings:
                view = np.rot90(mesh, turn)
                rings[turn] = examine(pixels, view, paper)
                mesh = np.rot90(np.concatenate([view[:-1], rings[turn].last[None]]), -turn)
                if rings[turn].firm and len(view) <= WIDEST:
                    break
        offers = [turn for turn, ring in rings.items() if ring.beyond is not None and mesh.shape[turn % 2] <= WIDEST]
        taken = [turn for turn in offers if rings[turn].firm] or [t for t in offers if _is_wanted(mesh, t, offers)]
        if not taken or np.prod(shape_of(mesh)) > most_cells:
            endings = tuple(rings[turn].ending if turn in rings else Ending.UNCLEAR for turn in range(4))
            return Extent(mesh, endings, framed=all(ring.framed for ring in rings.values()))
        turn = growing = taken[0]
        mesh = np.rot90(np.concatenate([np.rot90(mesh, turn), [rings[turn].beyond]]), -turn)
        # The neighbouring sides have grown longer, but one that plainly ended still does.
        rings = {t: ring for t, ring in rings.items() if ring.beyond is None or t == (turn + 2) % 4}


def no_wider_than_square(block: np.ndarray, widened: Extent) -> Extent:
    """Where the cells make an even square, lines that run on past it are something else, or leave the picture."""
    rows, columns = shape = shape_of(block)
    is_spoilt = rows == columns and rows % 2 == 0 and shape_of(widened.mesh) != shape
    return Extent(block) if is_spoilt and Ending.RUNS_OUT not in widened.endings else widened


def _is_wanted(mesh: np.ndarray, turn: int, offers: list[int]) -> bool:
    """Whether another row on this side leads towards an even square, as nearly every puzzle is."""
    rows, columns = shape_of(np.rot90(mesh, turn))
    if rows % 2 == 0:
        return rows < columns and (columns % 2 == 0 or (turn + 2) % 4 in offers or rows + 1 == columns)
    return rows < columns or columns % 2 == 0 or any((other - turn) % 2 for other in offers)


def visible_share(mesh: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """For each cell, how much of it and of the slack round it lies inside the picture."""
    centres = cv2.blur(mesh, (2, 2))[1:, 1:]
    sides = np.linalg.norm(mesh[1:, 1:] - mesh[:-1, :-1], axis=2) / np.sqrt(2)
    inside = np.minimum(centres, np.array(shape[1::-1]) - centres).min(axis=2)
    return ((inside / sides + 0.5) / 1.1).clip(0, 1)
