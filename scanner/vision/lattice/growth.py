"""Stage 2 of the finder: grow a lattice through the holes, from a hole with four regular neighbours."""

from dataclasses import dataclass

import cv2
import numpy as np

from scanner.limits import MAX_SIDE
from scanner.vision.lattice.holes import Holes, Neighbours
from scanner.vision.lattice.warp import Warp

_CROSS = np.array([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)])
_AREA_RATIO = 1.7  # between holes of one lattice; thick box lines and tints account for this much
_TOLERANCE = 0.2  # cells between a hole and the site that claims it
_ABUTTING = np.log(1.25)  # by which the widths of neighbours, or the gap between them, may be off
SMALLEST_SIDE = 4
WIDEST = MAX_SIDE + 3  # room for a rim of labels, and to see that a grid is over the limit
_RADIUS = WIDEST + 2


@dataclass(frozen=True, eq=False)
class Patch:
    """Holes with their places in one lattice. The first is the seed, at site (0, 0)."""

    members: np.ndarray  # indices of holes
    sites: np.ndarray  # N × 2 integers, as (column, row)
    warp: Warp


def seeds(holes: Holes) -> np.ndarray:
    """Crosses of five like holes (the middle, then two pairs of opposite arms), the most regular first."""
    if len(holes.areas) < len(_CROSS):
        return np.empty((0, len(_CROSS)), int)
    # Size is a third coordinate, so that the nearest holes are also the most alike.
    points = np.column_stack([holes.centres, 25 * np.log(holes.areas)])
    near = Neighbours(points).nearest(points, min(16, len(points)))[0]
    steps = holes.centres[near] - holes.centres[:, None]
    unit = np.einsum("nij,nkj->nki", holes.to_unit, steps)
    unit = unit[..., 0] + 1j * unit[..., 1]
    alike = np.abs(np.log(holes.areas[near] / holes.areas[:, None])) < np.log(_AREA_RATIO)
    unit[~alike | (np.abs(unit) < 0.9)] = 1e3
    every = np.arange(len(near))[:, None]
    first = unit[every[:, 0], np.abs(unit).argmin(axis=1)]
    misses = np.abs(unit[:, None] / first[:, None, None] - np.array([1, -1, 1j, -1j])[:, None])
    arms = misses.argmin(axis=2)
    arm_steps = unit[every, arms]
    lopsided = np.abs(arm_steps[:, ::2] + arm_steps[:, 1::2]).max(axis=1) / np.abs(first)
    regular = np.flatnonzero((np.abs(first) < 2.1) & (misses.min(axis=2).max(axis=1) < 0.3) & (lopsided < 0.15))
    ranked = regular[np.argsort(lopsided[regular] + np.abs(first[regular]) / 4)]
    return np.column_stack([every, near[every, arms]])[ranked]


def _facing_up(cross: np.ndarray, holes: Holes) -> np.ndarray:
    """Order the arms as they point in the picture: right, left, down, up."""
    arms = cross[1:].reshape(2, 2)
    steps = holes.centres[arms[:, 0]] - holes.centres[arms[:, 1]]
    if abs(steps[0, 0] * steps[1, 1]) < abs(steps[0, 1] * steps[1, 0]):
        arms, steps = arms[::-1], steps[::-1]
    return np.concatenate([cross[:1], *(arms[axis, :: 1 if steps[axis, axis] > 0 else -1] for axis in (0, 1))])


def grow(seed: np.ndarray, holes: Holes, *, creased: bool = False) -> Patch:
    """Claim the holes that lie where the lattice predicts them, refit, and repeat.

    Where all holes are cells, it also follows a `creased` page, on which nothing predicts the next row.
    """
    members, sites = _facing_up(seed, holes), _CROSS
    while True:
        warp = Warp.fit(sites, holes.centres[members])
        frontier = _frontier(sites, reach=1 if len(sites) == len(_CROSS) else 2)
        if not len(frontier):
            return Patch(members, sites, warp)
        cell_areas = warp.cell_areas(frontier)
        expected = cell_areas * np.median(holes.areas[members] / warp.cell_areas(sites))
        near, squared_distances = holes.neighbours.nearest(warp(frontier), 3)
        misfit = np.abs(np.log(holes.areas[near] / expected[:, None]))
        misfit[(squared_distances > _TOLERANCE**2 * cell_areas[:, None]) | np.isin(near, members, kind="table")] = (
            np.inf
        )
        found = misfit.min(axis=1) < np.log(_AREA_RATIO)
        claimed, places = near[found, misfit[found].argmin(axis=1)], frontier[found]
        if creased and not found.any():
            claimed, places = _abutting(Patch(members, sites, warp), holes)
        # Each round costs a fit to every member, so creeping along a thread of chance holes is cut short.
        if not len(claimed) or len(members) > 60 * len(claimed) + 400:
            return Patch(members, sites, warp)
        members = np.concatenate([members, claimed])
        sites = np.concatenate([sites, places])


def _abutting(patch: Patch, holes: Holes) -> tuple[np.ndarray, np.ndarray]:
    """Holes, with their sites, that share a whole side with a member, however deep they are."""
    directions = np.tile(_CROSS[1:], (len(patch.sites), 1))
    members, sites = patch.members.repeat(4), patch.sites.repeat(4, axis=0)
    frontier = _frontier(patch.sites, reach=1)
    is_open = ((sites + directions)[:, None] == frontier).all(axis=2).any(axis=1)
    if not is_open.any():
        return members[:0], sites[:0]
    members, sites, directions = members[is_open], sites[is_open], directions[is_open]
    forth, aside = (
        patch.warp(sites + way / 2) - patch.warp(sites - way / 2) for way in (directions, directions[:, ::-1])
    )
    others = holes.neighbours.nearest(holes.centres[members] + 0.8 * forth, 1)[0][:, 0]
    steps = holes.centres[others] - holes.centres[members]
    ahead, astray = np.linalg.solve(np.stack([forth, aside], axis=2), steps[..., None])[..., 0].T
    width, filled = holes.spans(members, aside), (holes.spans(members, steps) + holes.spans(others, steps)) / 2
    fits = np.abs(np.log([holes.spans(others, aside) / width, filled / np.median(width)])).max(axis=0) < _ABUTTING
    fits &= (ahead > 0.4) & (np.abs(astray) < 0.35) & holes.whole[others] & ~np.isin(others, patch.members)
    others, sites = others[fits], (sites + directions)[fits]
    once = np.intersect1d(np.unique(others, return_index=True)[1], np.unique(sites, axis=0, return_index=True)[1])
    return others[once], sites[once]


def _frontier(sites: np.ndarray, reach: int) -> np.ndarray:
    """Unclaimed sites near claimed ones. A reach of 2 steps over cells whose walls are broken."""
    claimed = np.zeros((2 * _RADIUS + 1,) * 2, np.uint8)
    claimed[tuple((sites + _RADIUS).T)] = 1
    frontier = np.argwhere(cv2.dilate(claimed, np.ones((2 * reach + 1,) * 2, np.uint8)) > claimed) - _RADIUS
    within = (frontier > sites.max(axis=0) - WIDEST) & (frontier < sites.min(axis=0) + WIDEST)
    return frontier[within.all(axis=1)]
