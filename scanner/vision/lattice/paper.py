"""Stage 4 of the finder: cut a puzzle out of the squared paper or the spreadsheet that it is drawn on."""

from dataclasses import replace

import numpy as np

from scanner.vision.lattice.extent import Extent, widen
from scanner.vision.lattice.growth import SMALLEST_SIDE
from scanner.vision.lattice.lines import flatten, ink, line_weights, marked

Frame = tuple[int, int, int, int]  # the top, bottom, left and right lines
_CONTRASTS = np.log([1.35, 2.2])  # of pencil over the paper's ruling, and of ink over a sheet's margins and headers
_VOTE = 0.3  # the most that one side of one square counts for or against a frame
_OUTER = (0, 1, -2, -1)
MOST_SQUARES = 4  # to the side of a cell


def cut_from_paper(pixels: np.ndarray, extent: Extent) -> list[Extent]:
    """The grids of heavier lines that frame a lattice's marks and leave lighter ruling outside; or else the lattice."""
    flat = flatten(pixels, extent.mesh)
    marks = marked(ink(flat))
    if not marks.any():
        return [replace(extent, bare=_has_bare_margins(marks))]
    upright, level = (np.log(weights + 0.01) for weights in line_weights(flat))
    paper = np.percentile(np.r_[upright[_OUTER, 1:-1].flat, level[1:-1, _OUTER].flat], 35)
    upright, level = upright - paper, level - paper
    drawn = []
    for contrast in _CONTRASTS:
        while frame := _frame_round(marks, upright - contrast, level - contrast):
            top, bottom, left, right = frame
            down, across = upright[top:bottom, left : right + 1], level[top : bottom + 1, left:right]
            lines = np.median(down, axis=0), np.median(across, axis=1)
            drawn.append(_drawn_grid(pixels, extent.mesh[top : bottom + 1, left : right + 1], lines, contrast))
            down[:] = across[:] = marks[top:bottom, left:right] = 0
    return drawn or [replace(extent, bare=_has_bare_margins(marks))]


def _drawn_grid(pixels: np.ndarray, squares: np.ndarray, lines: tuple[np.ndarray, ...], contrast: float) -> Extent:
    """The cells in a framed mesh of squares, given the weights of its upright and level lines."""
    period = _squares_to_a_cell(*(weights > contrast for weights in lines))
    mesh = squares[::period, ::period]
    # A pen strays from the paper's lines, so the heaviest frame may be one short of the real one.
    pen = np.median(np.concatenate([weights[::period] for weights in lines]))
    return widen(pixels, mesh, paper=float(np.exp(-pen / 2))) if pen > contrast else Extent(mesh)


def _frame_round(marks: np.ndarray, upright: np.ndarray, level: np.ndarray) -> Frame | None:
    """The frame of lines that weigh more than 0, if it is nearly unbroken and has few marks outside."""
    top, bottom, left, right = frame = _heaviest_frame(upright.clip(-_VOTE, _VOTE), level.clip(-_VOTE, _VOTE))
    spare = top, len(marks) - bottom, left, marks.shape[1] - right
    sides = *upright[top:bottom, (left, right)].T, *level[(top, bottom), left:right]
    if np.count_nonzero(spare) < 2 or min(np.mean(side > 0) for side in sides) < 0.7:
        return None
    inside = marks[top:bottom, left:right]
    return frame if (marks.sum() - inside.sum()) / (marks.size - inside.size) < 0.6 * inside.mean() else None


def _has_bare_margins(marks: np.ndarray) -> bool:
    """Whether the marks keep well away from two sides or more, as they do in no puzzle of this size."""
    return max(marks.shape) > 10 and sum(bool(np.rot90(marks, turn)[:3].mean() < 0.04) for turn in range(4)) >= 2


def _heaviest_frame(upright: np.ndarray, level: np.ndarray) -> Frame:
    """The rectangle whose sides have the greatest sum."""
    down = np.pad(upright.cumsum(axis=0), ((1, 0), (0, 0)))
    along = np.pad(level.cumsum(axis=1), ((0, 0), (1, 0)))
    bars = along[:, None, :] - along[:, :, None]  # line × left × right
    posts = down[:, None, :] + down[:, :, None]
    tops, bottoms = (bars - posts)[:-SMALLEST_SIDE], (bars + posts)[SMALLEST_SIDE:]
    wide_enough = np.triu(np.ones(bars.shape[1:], bool), SMALLEST_SIDE)
    sums = np.where(wide_enough, np.maximum.accumulate(tops) + bottoms, -np.inf)
    last, left, right = map(int, np.unravel_index(sums.argmax(), sums.shape))
    return int(tops[: last + 1, left, right].argmax()), last + SMALLEST_SIDE, left, right


def _squares_to_a_cell(*heavy: np.ndarray) -> int:
    """The period of the heavy lines, given for each direction from one side of the frame to the other."""
    for squares in range(2, MOST_SQUARES + 1):
        if all(len(lines) % squares == 1 and len(lines) > SMALLEST_SIDE * squares for lines in heavy):
            inner = np.concatenate([lines[1:-1] for lines in heavy])
            due = np.concatenate([np.arange(1, len(lines) - 1) % squares == 0 for lines in heavy])
            if inner[due].mean() > 0.75 and inner[~due].mean() < 0.3:
                return squares
    return 1
