"""Cut a puzzle out of the squared paper that it is drawn on."""

import numpy as np

from scanner.vision.cells.rims import Part, _part
from scanner.vision.cells.style import EMPTY
from scanner.vision.lattice.extent import wall_strengths
from scanner.vision.lattice.search import SMALLEST_SIDE


def within_frame(pixels: np.ndarray, mesh: np.ndarray, shapes: np.ndarray) -> Part:
    """On squared paper or in a spreadsheet, drop the empty cells outside the heavier line that frames the marks."""
    marked = shapes[..., EMPTY].sum(axis=-1) < 0.5
    spare = [0, 0, 0, 0]
    for turn in range(4):
        view = np.rot90(marked, turn)
        empty_lines = int(view.any(axis=1).argmax())
        if empty_lines >= 2:
            columns = np.flatnonzero(view.any(axis=0))
            block = np.rot90(mesh, turn)[: empty_lines + 1, columns[0] : columns[-1] + 2]
            weights = np.median(wall_strengths(pixels, block)[1], axis=1)
            frame = int(weights.argmax())
            if frame >= 2 and weights[frame] > 1.5 * weights[:frame].max():
                spare[turn] = frame
    part = _part(shapes, spare)
    return part if min(marked[part].shape) >= SMALLEST_SIDE else _part(shapes, [0, 0, 0, 0])
