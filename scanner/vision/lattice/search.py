"""Find the lattices of a picture, in one search or a few."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from scanner.vision.crops import pitch
from scanner.vision.lattice.extent import Extent
from scanner.vision.lattice.meshes import shape_of
from scanner.vision.lattice.ranking import Lattice, with_rivals, without_overlaps
from scanner.vision.lattice.screens import is_diagonal
from scanner.vision.lattice.searches import FINE, LEARNT, TERMINAL, USUAL, reduction_of
from scanner.vision.lattice.survey import Survey, survey
from scanner.vision.lattice.unruled import find_unruled, has_rows_of_dots, ink_boxes
from scanner.vision.lattice.walls import is_rendered

_SMALL_CELL = 18  # working pixels; where one grid's cells are this small, its neighbours' may have been missed
_MOST_PIXELS = 8_000_000  # at the working size, for the finer search to be affordable
_WEAVE = 1 / 6  # of a photographed grid's cell; yesterday's answer is printed at a third or a half
_LARGEST_LAYOUT = 5  # puzzles to a side, on a page that may pass for one grid


def find_lattices(pixels: np.ndarray) -> Survey:
    """All lattices of an RGB picture, after as few searches as make them look right."""
    return next(closer_looks(pixels))


def closer_looks(pixels: np.ndarray) -> Iterator[Survey]:
    """The lattices each time that they look right, for a caller who may find that they do not read well."""
    look = partial(survey, pixels, on_screen := is_rendered(pixels))
    surveys = [usual := look(USUAL)]
    is_affordable = pixels[..., 0].size / max(1, reduction_of(pixels)) ** 2 < _MOST_PIXELS
    further = [LEARNT, FINE] if is_affordable and not usual.is_pattern else [LEARNT]  # closer, a pattern only grows
    if FINE in further and _may_hold_smaller(pixels, usual.lattices, on_screen):
        surveys.append(look(further.pop()))
    found = _together(surveys)
    for search in further:
        if found.lattices and found.lattices[0].endless:
            break
        if _looks_right(found):
            yield found
        known, least_pitch = (found.lattices, 0.0) if search == LEARNT else ([], _weave_pitch(found.lattices))
        surveys.append(look(search, known, least_pitch))
        found = _together(surveys)
    if on_screen and not found.lattices:
        if (mesh := find_unruled(boxes := ink_boxes(pixels))) is not None:
            found = Survey([Lattice(Extent(mesh), support=0)])
        elif is_affordable and has_rows_of_dots(boxes):
            found = _together([look(TERMINAL)])
    yield found


def _looks_right(found: Survey) -> bool:
    best = found.lattices[0] if found.lattices else None
    return bool(best and best.convincing and best.is_filled and not (found.has_leftovers or is_diagonal(best.mesh)))


def _together(surveys: list[Survey]) -> Survey:
    found = [each for part in surveys for each in part.lattices]
    kept = without_overlaps(found)
    losers = [lattice for lattice in found if lattice not in kept]
    kept = [with_rivals(lattice, losers) for lattice in kept if lattice is kept[0] or not lattice.endless]
    return Survey(kept, any(each.cut_short for each in surveys), surveys[-1].has_leftovers)


def _may_hold_smaller(pixels: np.ndarray, found: list[Lattice], on_screen: bool) -> bool:
    """Whether the picture has detail to spare, and is typeset or crowded with small grids."""
    reduction = reduction_of(pixels)
    crowded = sum(lattice.convincing and pitch(lattice.mesh) < _SMALL_CELL * reduction for lattice in found) > 2
    return crowded or (reduction > 1.4 and on_screen)


def _weave_pitch(found: list[Lattice]) -> float:
    """Beside these grids, cells smaller than this are those of the tablecloth."""
    grids = [lattice for lattice in found if lattice.convincing and shape_of(lattice.mesh)[0] > _LARGEST_LAYOUT]
    return _WEAVE * min((pitch(lattice.mesh) for lattice in grids), default=0)
