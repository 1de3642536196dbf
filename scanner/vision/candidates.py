"""A lattice read as a puzzle, and judged for whether it is the whole of one."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from scanner.limits import MAX_SIDE
from scanner.vision import rejection
from scanner.vision.cells.grid_reader import GridReading, View, read_grid
from scanner.vision.cells.network import SURE
from scanner.vision.cells.vocabulary import PRINTED, WRITTEN, Content, Kind
from scanner.vision.crops import pitch
from scanner.vision.lattice.extent import visible_share
from scanner.vision.lattice.lines import flatten, ink
from scanner.vision.lattice.meshes import shape_of
from scanner.vision.lattice.ranking import Lattice
from scanner.vision.lattice.walls import is_rendered
from scanner.vision.lattice.wholeness import Shortfall, has_frame, shortfall, side_name

UNSURE = Shortfall(cut_off=False)
_FEW_DOUBTS = 0.1  # of the cells
_NEARLY_ALL = 0.95  # of the marks; a rival with fewer may be just a part
_LEGIBLE_CELL = 6  # pixels
_MOST_BOXES = 8  # to a side
_IN_TYPE = [Kind.DIGITS, Kind.XO, Kind.LETTERED, Kind.SYMBOLS]
_SAMPLE_SIDE = 12
_WORTH_SAMPLING = 4 * _SAMPLE_SIDE**2  # cells
_BARE_CELLS = 40  # with a clue in one cell of four, so many are all empty once in 100,000 times


@dataclass(frozen=True, eq=False)
class Candidate:
    """A reading, what may be missing from it, and the lattice that it came from unless that is the user's."""

    reading: GridReading
    shortfall: Shortfall | None = None
    lattice: Lattice | None = None

    @property
    def mesh(self) -> np.ndarray:
        return self.reading.view.mesh

    @property
    def is_cut_off(self) -> bool:
        return bool(self.shortfall and self.shortfall.cut_off)

    @property
    def sure_marks(self) -> int:
        return sum(mark.symbol != "." and not mark.doubtful for row in self.reading.marks for mark in row)

    @property
    def is_clean(self) -> bool:
        """A whole, square puzzle with few doubts."""
        rows, columns = shape_of(self.mesh)
        doubts = sum(mark.doubtful for row in self.reading.marks for mark in row)
        return not (self.refusal or self.shortfall) and rows == columns and doubts <= _FEW_DOUBTS * rows * columns

    @property
    def refusal(self) -> str:
        """Why it is no puzzle to answer; empty if it is one."""
        if not self.reading.marks:
            return self.reading.reason
        if self.lattice and pitch(self.mesh) < _LEGIBLE_CELL:
            return rejection.TOO_SMALL
        if max(shape_of(self.mesh)) > MAX_SIDE:
            return rejection.TOO_MANY_CELLS
        return rejection.cut_off(self.shortfall.sides) if self.shortfall and self.is_cut_off else ""


def read_lattice(pixels: np.ndarray, lattice: Lattice) -> Candidate:
    """Lines alone may favour a grid's boxes, a part of it or the paper round it: then a rival reads far better."""
    found = _read_alone(pixels, lattice)
    if not found.is_clean:
        for rival in (_read_alone(pixels, other) for other in (*lattice.rivals, *_as_boxes(lattice, found))):
            if rival.is_clean and rival.sure_marks >= _NEARLY_ALL * found.sure_marks:
                return rival
    return found


def _as_boxes(lattice: Lattice, found: Candidate) -> list[Lattice]:
    """Bold boxes of two cells by two can hide the faint lines inside them from every search."""
    rows, columns = shape_of(mesh := lattice.mesh)
    if rows != columns or rows > _MOST_BOXES or found.reading.view.opinion.kind[_IN_TYPE].sum() < 0.5:
        return []
    for _ in range(2):
        mesh = np.insert(mesh, range(1, len(mesh)), (mesh[1:] + mesh[:-1]) / 2, axis=0).swapaxes(0, 1)
    return [lattice.with_mesh(mesh)]


def _read_alone(pixels: np.ndarray, lattice: Lattice) -> Candidate:
    reading = _declined_by_sample(pixels, lattice) or read_grid(pixels, lattice.mesh)
    if not reading.marks:
        return Candidate(reading, None, lattice)
    found = Candidate(reading, shortfall(pixels, lattice.extent, reading.view.mesh), lattice)
    if found.shortfall:
        return found
    is_square = len(reading.marks) == len(reading.marks[0])
    if _has_bare_margins(reading) and not (is_square and is_rendered(pixels)):  # a figure may show just a few cells
        return Candidate(reading, UNSURE, lattice)
    if not lattice.extent.framed and (sides := _sides_with_marks_beyond(pixels, reading)):
        return Candidate(reading, Shortfall(cut_off=False, sides=sides), lattice)
    return found


def _declined_by_sample(pixels: np.ndarray, lattice: Lattice) -> GridReading | None:
    """A large, poor lattice is mostly cloth or graph paper, which two pieces show at a fraction of the cost."""
    shape = np.array(shape_of(lattice.mesh))
    if shape.prod() < _WORTH_SAMPLING or (lattice.convincing and not lattice.endless):
        return None
    # On squared paper, a puzzle would be where the ink is.
    inks = cv2.blur(ink(flatten(pixels, lattice.mesh)), (_SAMPLE_SIDE, _SAMPLE_SIDE), borderType=cv2.BORDER_CONSTANT)
    for middle in (shape // 2, np.unravel_index(inks.argmax(), inks.shape)):
        top, left = np.minimum(np.subtract(middle, _SAMPLE_SIDE // 2), shape - _SAMPLE_SIDE).clip(0)
        piece = read_grid(pixels, lattice.mesh[top : top + _SAMPLE_SIDE + 1, left : left + _SAMPLE_SIDE + 1])
        if piece.marks and not lattice.endless:
            return None
    return GridReading(replace(piece.view, mesh=lattice.mesh), piece.reason or rejection.TOO_MANY_CELLS)


def _sides_with_marks_beyond(pixels: np.ndarray, reading: GridReading) -> tuple[str, ...]:
    """A grid without a frame may go on past lines too faint to follow, if the next line holds marks and no more."""
    mesh = reading.view.mesh
    if reading.mirrored or has_frame(pixels, mesh):
        return ()
    wider = np.pad(mesh, ((1, 1), (1, 1), (0, 0)), "reflect", reflect_type="odd")
    opinion, in_sight = View.of(pixels, wider).opinion, visible_share(wider, pixels.shape) > 0.8
    is_mark = in_sight & (opinion.chance_of(*PRINTED, *WRITTEN) > SURE)
    is_known = in_sight & (is_mark | (opinion.chance_of(Content.EMPTY) > SURE))
    lines = ((turn, np.rot90(is_mark, turn)[-1, 1:-1], np.rot90(is_known, turn)[-1, 1:-1]) for turn in range(4))
    return tuple(side_name(np.rot90(mesh, turn)) for turn, marks, known in lines if marks.sum() > 1 and known.all())


def _has_bare_margins(reading: GridReading) -> bool:
    """Whether the marks keep away from several sides, as they do on a sheet of squared paper and in no puzzle."""
    marked = _marked(reading)
    if reading.walls or not marked.any():
        return False
    cells = np.argwhere(marked)
    margins = *cells.min(axis=0), *(np.subtract(marked.shape, 1) - cells.max(axis=0))
    return bool(np.count_nonzero(margins) > 1 and marked.size - np.prod(np.ptp(cells, axis=0) + 1) >= _BARE_CELLS)


def _marked(reading: GridReading) -> np.ndarray:
    return np.array([[mark.symbol != "." or mark.hidden for mark in row] for row in reading.marks])
