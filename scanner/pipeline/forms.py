"""What was typed into a PDF's form looks like print, but it is the player's."""

from collections.abc import Sequence

from scanner.geometry import Box
from scanner.vision.seen import SeenGrid


def with_typed_entries(seen: SeenGrid, fields: Sequence[Box]) -> SeenGrid:
    """Marks inside a field are entries, unless all of them are: then the clues were typed in too."""

    def is_typed(row: int, column: int) -> bool:
        x, y = ((a + b) / 2 for a, b in zip(seen.mesh[row][column], seen.mesh[row + 1][column + 1], strict=True))
        return any(left < x < right and top < y < bottom for left, top, right, bottom in fields)

    typed = frozenset(cell for cell in seen.marked if is_typed(*cell))
    return seen.with_entries(typed) if typed and typed != seen.marked else seen
