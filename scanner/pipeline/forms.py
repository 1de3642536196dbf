"""What was typed into a PDF's form looks like print, but it is the player's."""

from collections.abc import Sequence
from dataclasses import replace

from scanner.geometry import Box
from scanner.puzzle.grid import BLANK
from scanner.vision.seen import SeenGrid


def with_typed_entries(seen: SeenGrid, fields: Sequence[Box]) -> SeenGrid:
    """Marks inside a field are entries, unless all of them are: then the clues were typed in too."""

    def is_typed(row: int, column: int) -> bool:
        x, y = ((a + b) / 2 for a, b in zip(seen.mesh[row][column], seen.mesh[row + 1][column + 1], strict=True))
        return any(left < x < right and top < y < bottom for left, top, right, bottom in fields)

    marked = {(r, c) for r, row in enumerate(seen.rows) for c, symbol in enumerate(row) if symbol != BLANK}
    typed = {cell for cell in marked if is_typed(*cell)} if fields else set()
    if not typed or typed == marked:
        return seen
    marks = [[replace(m, by_hand=(r, c) in typed) for c, m in enumerate(row)] for r, row in enumerate(seen.marks)]
    return replace(seen, marks=tuple(map(tuple, marks)), alternatives=())
