"""Whether a grid is all there. A part of a puzzle is often a fine puzzle itself, so solving it proves nothing.

How its sides end is weighed with its shape. Nearly every puzzle is an even square, so that takes strong evidence to
doubt, and a grid that is short in one direction takes little.
"""

from dataclasses import dataclass

import numpy as np

from scanner.geometry import SIDES
from scanner.vision.lattice.extent import Extent
from scanner.vision.lattice.lines import flatten, line_weights
from scanner.vision.lattice.meshes import shape_of
from scanner.vision.lattice.ring import Ending
from scanner.vision.lattice.walls import is_rendered

_AT_THE_EDGE = {Ending.AT_EDGE, Ending.SHAVED, Ending.RUNS_OUT}
_THINNER = 0.6  # a side that weighs less than this against the rest of the frame is an inner line


@dataclass(frozen=True)
class Shortfall:
    """Part of a grid is outside the picture, or else may be missing. The sides are the picture's, if any is known."""

    cut_off: bool
    sides: tuple[str, ...] = ()


def shortfall(pixels: np.ndarray, extent: Extent, mesh: np.ndarray) -> Shortfall | None:
    """What may be missing from `mesh`, which is the extent's own, perhaps turned, mirrored or trimmed."""
    endings = [_ending(extent, np.rot90(mesh, turn)[-1]) for turn in range(4)]

    def sides(*kinds: Ending) -> list[int]:
        return [turn for turn in range(4) if endings[turn] in kinds]

    def at(turns: list[int], cut_off: bool = False) -> Shortfall:
        return Shortfall(cut_off, tuple(side_name(np.rot90(mesh, turn)) for turn in turns))

    rows, columns = shape = shape_of(mesh)
    if extent.bare and shape == shape_of(extent.mesh):
        return Shortfall(cut_off=False)
    if running := sides(Ending.RUNS_OUT):
        # Beyond an even square, one such side is as likely a row of counters.
        corner = _both_ways(sides(*_AT_THE_EDGE))
        return at(running, cut_off=corner or rows != columns or rows % 2 == 1)
    shaved = [turn for turn in sides(Ending.SHAVED) if not (is_rendered(pixels) and _is_cropped(endings, turn))]
    if rows == columns:
        unclear = sides(Ending.UNCLEAR) + shaved
        doubted = _both_ways(shaved) or (_both_ways(unclear) if rows % 2 else len(unclear) == 4)
        return at(unclear) if doubted else None

    # The shorter direction may be incomplete, and so may an odd one.
    suspects = [turn for turn in range(4) if shape[turn % 2] == min(shape) or shape[turn % 2] % 2]
    if cut := [turn for turn in suspects if turn in shaved]:
        return at(cut, cut_off=True)
    weights, inner = _frame_weights(pixels, mesh)
    thin = [turn for turn in suspects if weights[turn] < _THINNER * np.delete(weights, turn).min()]
    uneven = (rows + columns) % 2 == 1
    blind = [turn for turn in suspects if endings[turn] in _AT_THE_EDGE and (uneven or not _is_cropped(endings, turn))]
    if cut := [turn for turn in blind if turn in thin or (uneven and not _is_cropped(endings, turn))]:
        return at(cut, cut_off=True)
    framed = _is_frame(weights, inner)
    if doubts := [turn for turn in suspects if endings[turn] == Ending.UNCLEAR or turn in thin + blind * (not framed)]:
        return at(doubts)
    return Shortfall(cut_off=False) if uneven and not framed else None


def has_frame(pixels: np.ndarray, mesh: np.ndarray) -> bool:
    return _is_frame(*_frame_weights(pixels, mesh))


def _is_frame(weights: np.ndarray, inner: float) -> bool:
    return bool(weights.min() > max(inner, _THINNER * weights.max()))


def _ending(extent: Extent, side: np.ndarray) -> Ending:
    """That of the extent's side on which these points lie. A side that was trimmed ends plainly."""
    middle, near = side[len(side) // 2], 0.2 * np.linalg.norm(side[1] - side[0])
    for turn, ending in enumerate(extent.endings):
        if np.linalg.norm(np.rot90(extent.mesh, turn)[-1] - middle, axis=1).min() < near:
            return ending
    return Ending.PLAIN


def _both_ways(turns: list[int]) -> bool:
    return len({turn % 2 for turn in turns}) == 2


def _is_cropped(endings: list[Ending], turn: int) -> bool:
    """Whether the opposite side meets the picture's edge too, as when a board fills a screen or was cut out."""
    return endings[(turn + 2) % 4] in _AT_THE_EDGE


def _frame_weights(pixels: np.ndarray, mesh: np.ndarray) -> tuple[np.ndarray, float]:
    """How heavily each side is ruled, and the weight above which that is heavier than the inner lines."""
    upright, level = line_weights(flatten(pixels, mesh))
    sides = np.array([np.median(line) for line in (level[-1], upright[:, 0], level[0], upright[:, -1])])
    return sides, 1.2 * float(np.median(np.r_[upright[:, 1:-1].flat, level[1:-1].flat]))


def side_name(view: np.ndarray) -> str:
    x, y = view[-1].mean(axis=0) - view[0].mean(axis=0)
    return SIDES[round(np.arctan2(y, x) / (np.pi / 2)) % 4]
