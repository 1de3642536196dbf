"""Find the lattices of a picture, in one search or a few."""

import numpy as np

from scanner.vision.crops import pitch
from scanner.vision.lattice.extent import Extent
from scanner.vision.lattice.meshes import shape_of
from scanner.vision.lattice.ranking import Lattice, with_rivals, without_overlaps
from scanner.vision.lattice.screens import evened, is_diagonal
from scanner.vision.lattice.searches import FINE, LEARNT, USUAL, reduction_of
from scanner.vision.lattice.survey import Survey, survey
from scanner.vision.lattice.unruled import find_unruled
from scanner.vision.lattice.walls import is_rendered

_SMALL_CELL = 18  # working pixels; where one grid's cells are this small, its neighbours' may have been missed
_MOST_PIXELS = 8_000_000  # at the working size, for the finer search to be affordable
_WEAVE = 1 / 6  # of a photographed grid's cell; yesterday's answer is printed at a third or a half
_LARGEST_LAYOUT = 5  # puzzles to a side, on a page that may pass for one grid


def find_lattices(pixels: np.ndarray, *, thorough: bool = False) -> Survey:
    """All lattices of an RGB picture. Further searches are made only where the usual one leaves room for doubt."""
    surveys = [survey(pixels, USUAL)]
    found = surveys[0].lattices
    looks_right = bool(found) and found[0].convincing and not (surveys[0].has_leftovers or thorough)
    settled = bool(found) and (found[0].endless or looks_right) and not is_diagonal(found[0].mesh)
    if not settled:
        surveys.append(survey(pixels, LEARNT, known=found))
    settled = settled or any(lattice.endless for lattice in surveys[-1].lattices)
    is_affordable = pixels[..., 0].size / max(1, reduction_of(pixels)) ** 2 < _MOST_PIXELS
    if is_affordable and not surveys[0].is_pattern:  # a closer look would only show more of it
        if _may_hold_smaller(pixels, found):
            surveys.append(survey(pixels, FINE))
        elif not settled:
            surveys.append(survey(pixels, FINE, least_pitch=_weave_pitch(found)))
    is_hasty = len(surveys) == 1 and settled and not found[0].endless
    found = [lattice for each in surveys for lattice in each.lattices]
    found = _on_a_screen(pixels, found) if is_rendered(pixels) else found
    kept = without_overlaps(found)
    losers = [lattice for lattice in found if lattice not in kept]
    kept = [with_rivals(lattice, losers) for lattice in kept if lattice is kept[0] or not lattice.endless]
    return Survey(kept, any(each.cut_short for each in surveys), is_hasty=is_hasty)


def _on_a_screen(pixels: np.ndarray, lattices: list[Lattice]) -> list[Lattice]:
    """A figure may have no lines at all, and is then found by the spacing of its symbols."""
    if not lattices and (mesh := find_unruled(pixels)) is not None:
        return [Lattice(Extent(mesh), support=0)]
    return [lattice.with_mesh(evened(lattice.mesh)) for lattice in lattices]


def _may_hold_smaller(pixels: np.ndarray, found: list[Lattice]) -> bool:
    """Whether the picture has detail to spare, and is typeset or crowded with small grids."""
    reduction = reduction_of(pixels)
    crowded = sum(lattice.convincing and pitch(lattice.mesh) < _SMALL_CELL * reduction for lattice in found) > 2
    return crowded or (reduction > 1.4 and is_rendered(pixels))


def _weave_pitch(found: list[Lattice]) -> float:
    """Beside these grids, cells smaller than this are those of the tablecloth."""
    grids = [lattice for lattice in found if lattice.convincing and shape_of(lattice.mesh)[0] > _LARGEST_LAYOUT]
    return _WEAVE * min((pitch(lattice.mesh) for lattice in grids), default=0)
