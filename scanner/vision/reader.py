"""A page in, its grids out: find the lattices, judge each, and say what went wrong if none is Binairo."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from scanner.errors import NoPuzzleError
from scanner.limits import MAX_SIDE
from scanner.vision import trouble
from scanner.vision.extent import runs_off_picture
from scanner.vision.finder import find_lattices
from scanner.vision.guided import guided_mesh
from scanner.vision.judge import Verdict, judge
from scanner.vision.seen import Mesh, OtherGrid, Page, Point, SeenGrid, Sighting
from scanner.vision.stages import save_stages


def read_page(
    page: Page,
    *,
    size: tuple[int, int] | None = None,
    corners: Sequence[Point] | None = None,
    debug: Path | None = None,
) -> Sighting:
    """`size` (rows, columns) and `corners` (in the page's frame) are the user's help with a hard picture."""
    pixels = np.ascontiguousarray(page.pixels)
    to_frame = np.divide(page.size, pixels.shape[1::-1])
    if corners:
        verdicts = [judge(pixels, guided_mesh(pixels, np.array(corners) / to_frame, size), guided=True)]
    else:
        lattices = find_lattices(pixels)
        lattices = [lattice for index, lattice in enumerate(lattices) if index == 0 or not lattice.endless]
        verdicts = [_screened(pixels, judge(pixels, lattice.mesh)) for lattice in lattices]
        if size:
            verdicts = _of_size(pixels, verdicts, size)
    verdicts = _in_reading_order(verdicts)
    if debug:
        save_stages(debug, page.number, pixels, verdicts)
    grids = tuple(SeenGrid(_mesh(v.view.mesh * to_frame), v.style, v.marks) for v in verdicts if v.marks)
    others = tuple(OtherGrid(_mesh(v.view.mesh * to_frame), v.reason) for v in verdicts if not v.marks)
    return Sighting(grids, others, None if grids else trouble.explain(pixels, verdicts))


def _screened(pixels: np.ndarray, verdict: Verdict) -> Verdict:
    """Decline a grid that reads as Binairo but cannot be answered."""
    if verdict.marks and max(verdict.view.crops.shape[:2]) > MAX_SIDE:
        return Verdict(verdict.view, reason=trouble.TOO_MANY_CELLS)
    if verdict.marks and runs_off_picture(pixels, verdict.view.mesh):
        return Verdict(verdict.view, reason=trouble.CUT_OFF)
    return verdict


def _of_size(pixels: np.ndarray, verdicts: list[Verdict], size: tuple[int, int]) -> list[Verdict]:
    """The puzzles found at the size that the user gave; failing that, the likeliest frame divided so."""
    if matching := [v for v in verdicts if v.marks and v.view.crops.shape[:2] == size]:
        return matching
    divided = judge(pixels, guided_mesh(pixels, None, size), guided=True)
    if divided.marks or not (found := [v for v in verdicts if v.marks]):
        return [divided]
    rows, columns = found[0].view.crops.shape[:2]
    raise NoPuzzleError(f"The grid is {rows}x{columns}, not {size[0]}x{size[1]}; leave the size out, or correct it.")


def _in_reading_order(verdicts: list[Verdict]) -> list[Verdict]:
    """Grids share a line where the middle of one is level with some part of the topmost."""
    waiting = sorted(verdicts, key=lambda v: v.view.mesh[..., 1].min())
    ordered = []
    while waiting:
        top = waiting[0].view.mesh[..., 1]
        line = [
            v for v in waiting if v.view.mesh[..., 1].mean() <= top.max() or v.view.mesh[..., 1].min() <= top.mean()
        ]
        ordered += sorted(line, key=lambda v: v.view.mesh[..., 0].mean())
        waiting = [v for v in waiting if v not in line]
    return ordered


def _mesh(points: np.ndarray) -> Mesh:
    return tuple(tuple((x, y) for x, y in row) for row in points.round(1).tolist())
