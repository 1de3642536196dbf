"""Stage 3 of the finder: where a lattice ends.

Holes go missing wherever a wall is broken, and turn up by chance beyond the frame. So the picture is straightened, and
the grid widens from its seed by one whole line of cells at a time, while that line is walled like the rest.
"""

import cv2
import numpy as np

from scanner.vision.crops import straighten
from scanner.vision.lattice.growth import Patch

_CELL = 20  # pixels
_SLACK = 4  # pixels by which a wall may miss its place
_BEYOND = 3  # cells searched past the last hole
_FAINTEST_WALL = 0.35  # against the lower quartile of the walls round the holes


def wall_strengths(pixels: np.ndarray, mesh: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Contrast of the upright walls, rows × (columns + 1), and of the level ones, (rows + 1) × columns."""
    straight = np.log(straighten(pixels, mesh, _CELL, _CELL // 2).astype(np.float32) + 40)
    return _upright_walls(straight), _upright_walls(straight.transpose(1, 0, 2)).T


def _upright_walls(straight: np.ndarray) -> np.ndarray:
    """A wall is a step that runs the whole of a cell's side, as text and symbols seldom do."""
    half = _CELL // 2
    rows = straight[half:-half].reshape(-1, _CELL, straight.shape[1] // _CELL, _CELL, 3)
    sides = rows[:, 2:-2, :, half - _SLACK - 1 : half + _SLACK + 1]
    quarters = sides.reshape(len(sides), 4, -1, *sides.shape[2:]).mean(axis=2)
    steps = quarters[..., 2:, :] - quarters[..., :-2, :]
    return np.maximum(steps.min(axis=1), -steps.max(axis=1)).max(axis=(2, 3)).clip(0)


def find_extent(pixels: np.ndarray, patch: Patch) -> tuple[range, range]:
    """The columns and rows of the patch's lattice that make up the grid."""
    low, high = patch.sites.min(axis=0) - _BEYOND, patch.sites.max(axis=0) + _BEYOND + 1
    mesh = patch.warp.mesh(range(low[0], high[0]), range(low[1], high[1]))
    held = np.zeros((high - low)[::-1], bool)
    held[tuple((patch.sites - low).T[::-1])] = True
    upright, level = wall_strengths(pixels, mesh)
    upright = upright > _FAINTEST_WALL * np.percentile(np.r_[upright[:, 1:][held], upright[:, :-1][held]], 25)
    level = level > _FAINTEST_WALL * np.percentile(np.r_[level[1:][held], level[:-1][held]], 25)
    visible = visible_share(mesh, pixels.shape)

    # Each side is handled as the bottom of a turned view.
    views = [
        (np.rot90(held, turn), np.rot90(visible, turn), *(np.rot90(w, turn) for w in (upright, level)[:: (-1) ** turn]))
        for turn in range(4)
    ]
    # Lines left over below, left of, above and right of the seed's 3×3 block.
    spare = [high[1] - 2, -low[0] - 1, -low[1] - 1, high[0] - 2]
    widened = True
    while widened:
        widened = False
        for turn, view in enumerate(views):
            height, width = view[0].shape
            across = slice(spare[(turn + 1) % 4], width - spare[(turn + 3) % 4])
            if spare[turn] and _continues(view, height - spare[turn], across):
                spare[turn] -= 1
                widened = True
    return range(low[0] + spare[1], high[0] - spare[3]), range(low[1] + spare[2], high[1] - spare[0])


def _continues(view: tuple[np.ndarray, ...], row: int, across: slice) -> bool:
    """Whether `row` is a line of cells: mostly holes, or else divided and closed off below."""
    held, visible, upright, level = view
    if visible[row, across].mean() < 0.55:
        return False
    holes = held[row, across]
    divided = upright[row, across.start + 1 : across.stop] | holes[1:] | holes[:-1]
    closed = level[row + 1, across] | holes | (visible[row, across] < 1)
    return bool(divided.mean() > 0.6 and closed.mean() > 0.6)


def visible_share(mesh: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """For each cell, how much of it and of the slack round it lies inside the picture."""
    centres = cv2.blur(mesh, (2, 2))[1:, 1:]
    sides = np.linalg.norm(mesh[1:, 1:] - mesh[:-1, :-1], axis=2) / np.sqrt(2)
    inside = np.minimum(centres, np.array(shape[1::-1]) - centres).min(axis=2)
    return ((inside / sides + 0.5) / 1.1).clip(0, 1)


def runs_off_picture(pixels: np.ndarray, mesh: np.ndarray) -> bool:
    """Whether the walls carry on past a side of the grid, right to the picture's edge."""
    for turn in range(4):
        view = np.rot90(mesh, turn)
        last_and_next = np.concatenate([view[-2:], 2 * view[-1:] - view[-2:-1]])
        last, beyond = visible_share(last_and_next, pixels.shape).mean(axis=1)
        if last < 0.8 and len(view) < view.shape[1]:  # half a line, in a grid that is short of square
            return True
        if 0.15 < beyond < 0.7:
            inner, outer = wall_strengths(pixels, last_and_next)[0][:, 1:-1]
            if np.mean(outer > 0.5 * inner) > 0.6:
                return True
    return False
