"""Read one lattice as a whole: trim it, stand it upright, and give every cell a mark, or decline it."""

from dataclasses import dataclass, replace

import numpy as np

from scanner.messages import say
from scanner.styles import Style
from scanner.vision.cells.impostors import why_not_binairo
from scanner.vision.cells.marks import marks_of, walls_of
from scanner.vision.cells.network import SURE, Opinion, opinion_on
from scanner.vision.cells.pairs import as_pair
from scanner.vision.cells.rims import without_rims
from scanner.vision.cells.shading import shaded_cells
from scanner.vision.cells.tiles import by_colour
from scanner.vision.cells.vocabulary import TILES, Kind, Zero
from scanner.vision.cells.walls import with_closer_walls
from scanner.vision.crops import straighten
from scanner.vision.lattice.extent import visible_share
from scanner.vision.seen import Cells, Marks, Wall

UNCLEAR = say(
    "cells-unclear", "Too many cells are unclear to read the grid; try again closer, in focus and in even light."
)

_DARKEST = 20  # grey level: darker than any grid that the network was trained on
_SURELY_NOT = 0.01  # upright; digits that are plainly turned leave that a chance of under one in a thousand
_STYLES: dict[Kind, Style] = {
    Kind.DIGITS: "digits",
    Kind.XO: "xo",
    Kind.DISCS: "discs",
    Kind.GREY_TILES: "discs",
    Kind.COLOURED_TILES: "squares",
    Kind.SUN_MOON: "sun-moon",
    Kind.SYMBOLS: "symbols",
}


@dataclass(frozen=True, eq=False)
class View:
    """A lattice, its straightened RGB pixels, and what the network makes of them."""

    mesh: np.ndarray
    straight: np.ndarray
    opinion: Opinion

    @classmethod
    def of(cls, pixels: np.ndarray, mesh: np.ndarray) -> "View":
        straight = straighten(pixels, mesh)
        return cls(mesh, straight, opinion_on(straight))

    @property
    def kind(self) -> Kind:
        """The likeliest of the puzzle's own kinds."""
        return max(_STYLES, key=lambda kind: self.opinion.kind[kind])


@dataclass(frozen=True, eq=False)
class GridReading:
    """For a Binairo grid, what `SeenGrid` describes; otherwise no marks, and the reason."""

    view: View
    reason: str = ""
    style: Style = "digits"
    marks: Marks = ()
    alternatives: tuple[Marks, ...] = ()
    shadings: tuple[Cells, ...] = ()
    walls: tuple[Wall, ...] = ()
    mirrored: bool = False
    zero_shape: str | None = None


def read_grid(pixels: np.ndarray, mesh: np.ndarray, *, guided: bool = False) -> GridReading:
    """A `guided` mesh is the user's own: it is not trimmed, and is read however unclear it is."""
    view = View.of(pixels, mesh)
    trimmed = mesh if guided else without_rims(mesh, view.opinion)
    if trimmed.shape != mesh.shape:
        view = View.of(pixels, trimmed)
    mirrored, turns = divmod(_pose(view), 4)
    if turns:
        view = View.of(pixels, np.rot90(view.mesh, -turns))
    view = replace(view, opinion=with_closer_walls(view.opinion, pixels, view.mesh))
    reading = None if view.opinion.kind.argmax() == Kind.SYMBOLS else _reading_of(view, pixels, guided)
    # Two shapes are a puzzle whatever they are, so nothing is declined before its marks were sorted by shape.
    if not (reading and reading.marks) and (pair := as_pair(view.opinion)):
        paired = _reading_of(replace(view, opinion=pair), pixels, guided)
        reading = paired if paired.marks or not reading else reading
    return replace(reading or _reading_of(view, pixels, guided), mirrored=bool(mirrored))


def _reading_of(view: View, pixels: np.ndarray, guided: bool) -> GridReading:
    if reason := why_not_binairo(view.opinion):
        return GridReading(view, reason)
    reading = _read(view, visible_share(view.mesh, pixels.shape) > 0.55)
    return GridReading(view, UNCLEAR) if not guided and _is_unclear(reading) else reading


def _pose(view: View) -> int:
    """Only digits have an upright, and bare strokes and rings not even that: so another pose must be beyond doubt."""
    if view.opinion.kind[[Kind.DIGITS, Kind.LETTERED]].sum() < 0.5 or view.opinion.pose[0] > _SURELY_NOT:
        return 0
    return int(view.opinion.pose.argmax())


def _read(view: View, in_sight: np.ndarray) -> GridReading:
    opinion, zero = view.opinion, Zero(int(view.opinion.zero.argmax()))
    walls, shadings = walls_of(opinion), []
    marks = marks_of(opinion, in_sight)
    alternatives: list[Marks] = []
    if view.kind in TILES and (doubts := _doubts(marks)):
        sorted_out = [marks_of(each, in_sight) for each in by_colour(opinion, view.straight)]
        if _doubts(sorted_out[0]) < doubts:
            marks, alternatives = (marks, sorted_out) if len(sorted_out) > 1 else (sorted_out[0], [])
    elif walls or view.kind == Kind.SUN_MOON:
        shadings = list(shaded_cells(marks, view.straight))
    return GridReading(
        view,
        style=_STYLES[view.kind],
        marks=marks,
        alternatives=tuple(alternatives),
        shadings=tuple(shadings),
        walls=walls,
        zero_shape=None if zero == Zero.RING else zero.name.lower(),
    )


def _doubts(marks: Marks) -> int:
    return sum(mark.doubtful for row in marks for mark in row)


def _is_unclear(reading: GridReading) -> bool:
    """Whether even the sure cells are not to be trusted, because most are in doubt however the grid is read."""

    sure_signs = sum(not wall.doubtful for wall in reading.walls)

    def is_mostly_doubt(marks: Marks) -> bool:
        seen = [mark for row in marks for mark in row if not mark.hidden]
        unclear = [mark for mark in seen if max(mark.chances) <= SURE]
        symbols, unclear_symbols = (sum(mark.symbol != "." for mark in part) for part in (seen, unclear))
        return len(unclear) >= 0.3 * len(seen) or 2 * unclear_symbols > symbols + sure_signs

    too_dark = np.percentile(reading.view.straight[::4, ::4], 99) < _DARKEST
    return bool(too_dark or all(map(is_mostly_doubt, (reading.marks, *reading.alternatives))))
