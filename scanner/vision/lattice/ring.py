"""What lies just beyond one side of a grid.

The side is turned to the bottom. The lines that run down towards it are its rails, and a line across them is a bar.
Rails that stop at the last bar end the grid. Rails that run on lead to another row: to its bar, however near a gutter
has brought that; to nothing, where there is no frame; or out of the picture.
"""

from dataclasses import dataclass
from enum import Enum, auto

import cv2
import numpy as np

from scanner.vision.lattice.lines import (
    BANDS,
    CELL,
    MARGIN,
    SLACK,
    flatten,
    follow,
    level_lines,
    round_lines,
    smooth_curve,
    upright_steps,
)

_INSIDE = 2  # rows that show what this grid's lines look like
_LAST_BAR = MARGIN + _INSIDE * CELL  # its place in the straightened strip
_FAINTEST_STEP = 0.004  # one grey level on white
_PRESENT = 0.3  # of the strength of the lines inside
_ALIKE = 0.5  # likewise, for rails that no bar vouches for
_BOLDER = 3  # times the rail that it would continue: then it is something else
_NEARLY_ALL, _MOST, _SOME = 0.76, 0.6, 0.35  # shares of a side
_NARROWEST, _NARROW, _WIDEST = 0.3, 0.7, 1.4  # depths of a row, against the one before
_GLIMPSE = 0.1  # cells of picture beyond a side, under which nothing can be told


class Ending(Enum):
    PLAIN = auto()  # the ring is in view, and the rails stop
    UNCLEAR = auto()  # some of them run on
    AT_EDGE = auto()  # the picture ends at the last bar
    SHAVED = auto()  # the picture ends before it
    RUNS_OUT = auto()  # the rails run on, out of the picture


@dataclass(frozen=True, eq=False)
class Ring:
    last: np.ndarray  # the side's lattice points, moved onto its bar
    ending: Ending  # if the grid ends here
    beyond: np.ndarray | None = None  # the far lattice points of a further row
    firm: bool = False  # whether that row is beyond doubt
    framed: bool = False  # the grid ends here, in a heavier line


@dataclass(frozen=True, eq=False)
class _Strip:
    """The last rows of a grid and two more. Strengths are against those of the lines inside."""

    mesh: np.ndarray
    paths: np.ndarray  # bands beyond the side × rails × window: where each rail has got to
    rails: np.ndarray  # bands beyond the side × inner rails
    bars: np.ndarray  # columns × 2 × height

    @classmethod
    def of(cls, pixels: np.ndarray, view: np.ndarray) -> "_Strip":
        mesh = np.concatenate([view[-_INSIDE - 1 :], view[-1] + np.multiply.outer((1, 2), _next_step(view))])
        flat = flatten(pixels, mesh)
        steps = upright_steps(flat)[: _INSIDE + 1, 1:-1]
        paths = follow(steps).max(axis=2)
        # Moiré, noise and finer ruling put steps between the rails as well.
        between = np.sort(round_lines(paths[:, -1], MARGIN).max(axis=-1), axis=-1)
        clutter = between[:, between.shape[-1] // 3, None]
        inside = round_lines(paths[:-1, -1]).max(axis=-1)[:, 1:-1] - clutter[:-1]
        typical = _typical(inside)
        # A rail goes on from where it was and much as it was, unlike the letters beside a grid.
        steps[-1, 0] *= _footings(paths[-2, -1], typical)
        windows = round_lines(follow(steps[-1:])[0].max(axis=1))
        rails = (windows.max(axis=-1)[:, 1:-1] - 1.2 * clutter[-1]) / typical
        rails[rails > _BOLDER * np.maximum(inside.max(axis=0) / typical, 1)] = 0
        bars = level_lines(flat)
        bars = (bars - np.median(bars, axis=2, keepdims=True)).clip(0)
        return cls(mesh, windows, rails, bars / _typical(round_lines(bars).max(axis=(1, 3))[:, :_INSIDE]))

    def is_framed(self) -> bool:
        """Whether the last bar is ruled more heavily than those before it."""
        weights = np.median(round_lines(self.bars).max(axis=3).min(axis=1)[:, : _INSIDE + 1], axis=0)
        return bool(weights[-1] > 1.4 * max(weights[:-1].max(), _ALIKE))

    def rails_at(self, depths: np.ndarray | float) -> np.ndarray:
        """The strength with which each inner rail reaches its depth."""
        return self.rails[_band(depths), np.arange(self.rails.shape[1])]

    def bar_near(self, depth: float, faintest: float = _PRESENT) -> tuple[float, np.ndarray]:
        """The share of the side that has a bar at about `depth`, and that bar's depth at each rail."""
        middle = _LAST_BAR + round(depth * CELL)
        reach = round(SLACK * min(1, depth or 1))  # keeps a near bar apart from the last
        window = self.bars[..., middle - reach : middle + reach].max(axis=1)
        seen = window.max(axis=1) > faintest
        depths = (middle - _LAST_BAR + _centres(window)) / CELL
        return float(seen.mean()), smooth_curve(np.flatnonzero(seen) + 0.8, depths[seen], len(self.mesh[0]), depth)

    def next_bar(self) -> float:
        """The depth of the likeliest bar beyond the side."""
        depths = np.arange(round(_NARROWEST * CELL), round(_WIDEST * CELL))
        near = self.bars.max(axis=1)[:, _LAST_BAR + depths[:, None] + np.arange(-2, 2)].max(axis=2)
        reached = np.mean(self.rails[_band(depths / CELL - 0.15)] > _PRESENT, axis=1)
        scores = near.clip(max=1).mean(axis=0) * (reached + 0.1) * (1 - 0.3 * np.abs(depths / CELL - 1))
        return float(depths[scores.argmax()] / CELL)

    def points(self, depths: np.ndarray) -> np.ndarray:
        """Where the rails are at these depths, in the picture."""
        band = int(_band(depths.mean() - 0.15))
        alive = np.flatnonzero(self.rails[band] > _PRESENT) + 1
        drifts = smooth_curve(alive, _centres(self.paths[band, alive]) / CELL, len(depths), 0)
        last, after = self.mesh[_INSIDE : _INSIDE + 2]
        return last + depths[:, None] * (after - last) + drifts[:, None] * np.gradient(last, axis=0)


def examine(pixels: np.ndarray, view: np.ndarray, paper: float = 0) -> Ring:
    """The ring below the mesh `view`. Lines as faint as `paper`, against the grid's own, do not count."""
    strip = _Strip.of(pixels, view)
    if (last := _onto_bar(strip)) is not None:
        view = np.concatenate([view[:-1], last[None]])
        strip = _Strip.of(pixels, view)
    last = view[-1]
    room = _room(last, _next_step(view), pixels.shape)[1:-1]
    in_view = room > _GLIMPSE
    if in_view.mean() < _SOME:
        return Ring(last, Ending.SHAVED if np.median(room) < -0.02 and strip.bar_near(0)[0] < _SOME else Ending.AT_EDGE)

    def running(depth: float, strength: float = _PRESENT) -> float:
        """The share of the rails in view that reach this depth, or the picture's edge."""
        return float(np.mean(strip.rails_at(np.minimum(room, depth))[in_view] > max(strength, paper)))

    framed = strip.is_framed()
    most, some = (_NEARLY_ALL, _NEARLY_ALL) if framed else (_MOST, _SOME)
    depth = strip.next_bar()
    barred, depths = strip.bar_near(depth, max(_PRESENT, paper))
    closed = min(barred, running(depth - 0.15)) if np.median(room) > 0.9 * depth else 0
    mostly_in_view = room.clip(0, 1).mean() > _NARROW
    open_row = mostly_in_view and running(0.8, _ALIKE) > most
    if closed > most or (closed > (some if depth > _NARROW else most) and not open_row):
        return Ring(last, Ending.UNCLEAR, strip.points(depths), firm=closed > most and depth > _NARROW)
    if not mostly_in_view and running(1) > most:
        return Ring(last, Ending.RUNS_OUT)
    if mostly_in_view and (running(0.8) > some or running(0.55) > most):
        return Ring(last, Ending.UNCLEAR, strip.points(np.ones(len(last))), firm=open_row)
    return Ring(last, Ending.UNCLEAR if running(0.35, _ALIKE) > _NEARLY_ALL else Ending.PLAIN, framed=framed)


def _onto_bar(strip: _Strip) -> np.ndarray | None:
    """Better places for the side's points, if it was extrapolated past a ruled line or short of one."""
    flanks = strip.bars[..., _LAST_BAR - SLACK - 2 : _LAST_BAR + SLACK + 2]
    ruled = flanks.max(axis=2).min(axis=1) > _ALIKE
    if ruled.mean() < _MOST:
        return None
    last, after = strip.mesh[_INSIDE : _INSIDE + 2]
    depths = smooth_curve(np.flatnonzero(ruled) + 0.8, _centres(flanks[ruled]).mean(axis=1) / CELL, len(last), 0)
    return last + depths[:, None] * (after - last) if np.abs(depths).max() > 0.07 else None


def _next_step(view: np.ndarray) -> np.ndarray:
    """From the side to where another row would end. Rows may go on narrowing, but a wide one is an accident."""
    steps = np.diff(view[-4:], axis=0)
    lengths = np.linalg.norm(steps, axis=2).mean(axis=1)
    sizes = np.linalg.norm(steps.sum(axis=0), axis=1) / lengths.sum() * min(lengths[-1], np.median(lengths))
    return steps[-1] * (sizes / (np.linalg.norm(steps[-1], axis=1) + 1e-6))[:, None]


def _footings(arrivals: np.ndarray, typical: float) -> np.ndarray:
    """For each place along the side, whether a rail arrives near it, or none does anywhere about."""
    near, about = (cv2.dilate(arrivals[None], np.ones((1, width), np.uint8))[0] for width in (5, 2 * SLACK + 3))
    return (near > 0.7 * about) | (about < _PRESENT * typical)


def _band(depths: np.ndarray | float) -> np.ndarray:
    """The last followed band that ends within each depth. The first of a row's bands is left to its bar."""
    return np.clip(np.multiply(depths, BANDS) - 1.5, 0, BANDS - 3).astype(int)


def _typical(strengths: np.ndarray) -> float:
    return max(_FAINTEST_STEP, float(np.sort(strengths, axis=None)[strengths.size * 2 // 5]))


def _centres(windows: np.ndarray) -> np.ndarray:
    """Where each window's strong steps lie, in pixels from its middle."""
    weights = (windows - 0.4 * windows.max(axis=-1, keepdims=True)).clip(0) + 1e-9
    return weights @ (np.arange(windows.shape[-1]) - (windows.shape[-1] - 1) / 2) / weights.sum(axis=-1)


def _room(points: np.ndarray, steps: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """How many steps lead from each point to the picture's edge. Negative for a point outside."""
    to_edge = np.where(steps > 0, np.array(shape[1::-1]) - points, points) / (np.abs(steps) + 1e-6)
    return to_edge.min(axis=1).clip(-1, 2)
