"""Where the pixels leave a whole grid open, such as which colour is the empty one, the laws choose."""

from dataclasses import replace

from scanner.pipeline.transcribing import transcribe
from scanner.puzzle.rules import REPEATS, USUAL
from scanner.puzzle.solver import find_solutions
from scanner.vision.seen import SeenGrid

_LAWLESS, _OPEN, _PROPER = range(3)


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
