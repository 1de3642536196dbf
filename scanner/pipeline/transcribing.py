"""From what the pixels show to a grid of clues and entries."""

from scanner.puzzle.grid import Grid
from scanner.transcript import Transcript
from scanner.vision.seen import SeenGrid


def transcribe(seen: SeenGrid) -> Transcript:
    marks = {(r, c): mark for r, row in enumerate(seen.marks) for c, mark in enumerate(row)}
    entries = [cell for cell, mark in marks.items() if mark.by_hand]
    doubtful = [cell for cell, mark in marks.items() if mark.doubtful]
    return Transcript.of(Grid(seen.rows), entries, doubtful=doubtful, style=seen.style, mesh=seen.mesh)
