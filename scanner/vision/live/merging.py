"""Several readings of one grid as one.

Frames of one scene share their errors: a smudge that looks like a 1 does so in all of them. So chances are averaged,
never multiplied, and a cell that no frame is sure of stays doubtful. What merging removes is what passes.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from scanner.vision.cells.network import SURE
from scanner.vision.seen import Mark, Marks, SeenGrid, Wall

WITNESSES = 2  # frames that must be sure of a cell; among many, one is sure by luck
_UNCLEAR_WEIGHT = 1 - SURE  # of a frame that saw the cell badly: little enough for two clear ones to outweigh it
_MOST_CHANGED = 0.2  # of the marks; two puzzles differ in most of theirs
_NO_SIGN = Mark((0, 0, 1))

Pair = tuple[tuple[int, int], tuple[int, int]]


def merged(best: SeenGrid, grids: Sequence[SeenGrid]) -> SeenGrid:
    """What `grids` say together, on the mesh of `best`, which is one of them."""
    grids = [_pens_like(_turned_like(grid, best), best) for grid in grids if is_same_puzzle(best, grid)]
    rows = zip(*(grid.marks for grid in grids), strict=True)
    marks = tuple(tuple(map(_pooled, zip(*row, strict=True))) for row in rows)
    return replace(best, marks=marks, walls=_pooled_walls(grids), alternatives=())


def is_same_puzzle(one: SeenGrid, other: SeenGrid) -> bool:
    """Whether two readings have one size and, where both are sure, nearly the same symbols."""
    other = _turned_like(other, one)
    if np.shape(one.mesh) != np.shape(other.mesh) or one.style != other.style:
        return False
    pairs = [(a.symbol, b.symbol) for a, b in _beside(one.marks, other.marks) if not (a.doubtful or b.doubtful)]
    signs = {wall.cells: wall.kind for wall in other.walls if not wall.doubtful}
    if signs:  # a Tango may have no symbols at all
        pairs += [(wall.kind, signs.get(wall.cells, ".")) for wall in one.walls if not wall.doubtful]
    changed = [a != b for a, b in pairs if (a, b) != (".", ".")]
    return sum(changed) <= max(2, _MOST_CHANGED * len(changed))


def _pooled(marks: Sequence[Mark]) -> Mark:
    """One cell, from each frame's view of it."""
    seen = [mark for mark in marks if not mark.hidden]
    sure = Counter((mark.symbol, mark.by_hand) for mark in seen if not mark.doubtful)
    if not sure and 2 * len(seen) <= len(marks):
        return Mark((0, 0, 1), hidden=True)
    # Glare and blur can wipe a mark out without a trace, but they make none.
    is_marked = any(symbol != "." and count >= WITNESSES for (symbol, _), count in sure.items())
    weights = np.array([_UNCLEAR_WEIGHT if m.doubtful or (is_marked and m.symbol == ".") else 1.0 for m in seen])
    shares = np.array([mark.chances for mark in seen]) * weights[:, None] / weights.sum()
    zero, one, blank = shares.sum(axis=0).tolist()
    pooled = Mark((zero, one, blank))
    support = shares[:, "01.".index(pooled.symbol)]
    written = np.array([mark.by_hand for mark in seen]) & (pooled.symbol != ".")
    by_hand = bool(support[written].sum() > support[~written].sum())
    is_sure = sure[pooled.symbol, by_hand] >= WITNESSES and support[written == by_hand].sum() > SURE
    pen = by_hand and np.mean([mark.pen for mark in seen if mark.by_hand]) > 0.5
    return replace(pooled, by_hand=by_hand, doubtful=not is_sure, pen=int(pen))


def _pooled_walls(grids: Sequence[SeenGrid]) -> tuple[Wall, ...]:
    """A wall is pooled as a cell is, with = and × for its symbols. It is out of sight when a cell beside it is."""

    def view(grid: SeenGrid, listed: dict[Pair, Wall], cells: Pair) -> Mark:
        wall = listed.get(cells)
        mark = Mark((*wall.chances[1:], wall.chances[0]), doubtful=wall.doubtful) if wall else _NO_SIGN
        is_covered = any(grid.marks[row][column].hidden for row, column in cells)
        return replace(mark, doubtful=True) if is_covered and mark.symbol == "." else mark

    lists = [{wall.cells: wall for wall in grid.walls} for grid in grids]
    walls = []
    for cells in sorted({cells for listed in lists for cells in listed}):
        mark = _pooled([view(grid, listed, cells) for grid, listed in zip(grids, lists, strict=True)])
        if mark.doubtful or mark.symbol != ".":
            walls.append(Wall(cells, (mark.chances[2], *mark.chances[:2]), mark.doubtful))
    return tuple(walls)


def _turned_like(grid: SeenGrid, model: SeenGrid) -> SeenGrid:
    """Some type looks the same upside down, so frames may disagree on which way is up."""
    ours, theirs = (complex(*each.mesh[0][-1]) - complex(*each.mesh[0][0]) for each in (grid, model))
    for _ in range(round(np.angle(theirs * ours.conjugate()) / (np.pi / 2)) % 4):
        last = len(grid.marks[0]) - 1
        turned = [(wall, sorted((last - column, row) for row, column in wall.cells)) for wall in grid.walls]
        grid = replace(
            grid,
            mesh=tuple(zip(*grid.mesh, strict=True))[::-1],
            marks=tuple(zip(*grid.marks, strict=True))[::-1],
            walls=tuple(replace(wall, cells=(first, second)) for wall, (first, second) in turned),
        )
    return grid


def _pens_like(grid: SeenGrid, model: SeenGrid) -> SeenGrid:
    """Each frame numbers two pens as it likes."""
    unlike = [a.pen != b.pen for a, b in _beside(grid.marks, model.marks) if a.by_hand and b.by_hand]
    if 2 * sum(unlike) <= len(unlike):
        return grid
    return replace(grid, marks=tuple(tuple(replace(mark, pen=1 - mark.pen) for mark in row) for row in grid.marks))


def _beside(one: Marks, other: Marks) -> list[tuple[Mark, Mark]]:
    return [pair for rows in zip(one, other, strict=True) for pair in zip(*rows, strict=True)]
