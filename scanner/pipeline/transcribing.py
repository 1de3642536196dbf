"""From what the pixels show to a grid of clues and entries."""

from scanner.puzzle.grid import BLANK, Grid
from scanner.transcript import Transcript
from scanner.vision.seen import SeenGrid


def transcribe(seen: SeenGrid) -> Transcript:
    """Each cell at its likeliest. What cannot be seen is left blank, since a guess would pass for a clue."""
    marks = {(r, c): mark for r, row in enumerate(seen.marks) for c, mark in enumerate(row)}
    hidden = [cell for cell, mark in marks.items() if mark.hidden]
    return Transcript.of(
        Grid(seen.rows, [(wall.cells, wall.kind) for wall in seen.walls if wall.kind != BLANK]).without(hidden),
        [cell for cell, mark in marks.items() if mark.by_hand],
        doubtful=[cell for cell, mark in marks.items() if mark.doubtful],
        hidden=hidden,
        doubtful_walls=[(min(wall.cells), max(wall.cells)) for wall in seen.walls if wall.doubtful],
        style=seen.style,
        mesh=seen.mesh,
        size_unsure=seen.size_unsure,
        open_sides=seen.open_sides,
        mirrored=seen.mirrored,
        zero_shape=seen.zero_shape,
    )
