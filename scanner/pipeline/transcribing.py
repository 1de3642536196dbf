"""From what the pixels show to a grid of clues and entries. Where they leave a whole grid open, the laws choose."""

from dataclasses import replace

from scanner.model import Reading
from scanner.puzzle.doubts import Doubt, doubts_at
from scanner.puzzle.grid import BLANK, Grid
from scanner.puzzle.rules import REPEATS, USUAL
from scanner.puzzle.solver import find_solutions
from scanner.vision.seen import SeenGrid

_LAWLESS, _OPEN, _PROPER = range(3)


def transcribe(seen: SeenGrid) -> Reading:
    """Each cell at its likeliest. What cannot be seen is left blank, since a guess would pass for a clue."""
    marks = {(r, c): mark for r, row in enumerate(seen.marks) for c, mark in enumerate(row)}
    hidden = [cell for cell, mark in marks.items() if mark.hidden]
    unclear = [*(cell for cell in marks if marks[cell].doubtful), *(wall.cells for wall in seen.walls if wall.doubtful)]
    return Reading.of(
        Grid(seen.rows, [(wall.cells, wall.kind) for wall in seen.walls if wall.kind != BLANK]).without(hidden),
        [cell for cell, mark in marks.items() if mark.by_hand],
        doubts_at(hidden=hidden, unclear=unclear) + [Doubt("size")] * seen.size_unsure,
        style=seen.style,
        mesh=seen.mesh,
        open_sides=seen.open_sides,
        mirrored=seen.mirrored,
        zero_shape=seen.zero_shape,
    )


def most_lawful(seen: SeenGrid) -> SeenGrid:
    """The one reading that makes the best puzzle. Without a clear winner the first stands, with its doubts.

    Shading is taken to mark the clues if those alone make a proper puzzle.
    """
    if not seen.alternatives:
        shaded = (seen.with_entries(seen.marked - clues) for clues in seen.shadings)
        return next((reading for reading in shaded if _standing(reading) == _PROPER), seen)
    readings = [replace(seen, marks=marks, alternatives=()) for marks in seen.alternatives]
    standings = [_standing(reading) for reading in readings]
    best = max(standings)
    return readings[standings.index(best)] if best > _LAWLESS and standings.count(best) == 1 else seen


def _standing(seen: SeenGrid) -> int:
    clues = transcribe(seen).clues
    if not (solutions := find_solutions(clues, REPEATS)):
        return _LAWLESS
    return _PROPER if len(solutions) == 1 or len(find_solutions(clues, USUAL) or ()) == 1 else _OPEN
