"""Find, among many full grids, those that show a puzzle's marks, without comparing it with each of them.

A set of grids is one integer with a bit for each, so a mark costs one AND however many grids there are.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from scanner.puzzle.grid import Cell, Grid


class GridIndex:
    def __init__(self, grids: Iterable[Grid]) -> None:
        self._grids = list(grids)
        self._of_shape: dict[tuple[int, int], int] = defaultdict(int)
        self._with_one: dict[Cell, int] = defaultdict(int)
        for place, grid in enumerate(self._grids):
            self._of_shape[grid.height, grid.width] |= 1 << place
            for cell, symbol in grid.marks().items():
                if symbol == "1":
                    self._with_one[cell] |= 1 << place

    def showing(self, puzzle: Grid, but_for: int = 0) -> Iterator[Grid]:
        """The grids of its shape that keep all of its marks and signs, or all `but_for` so many."""
        within = [self._of_shape[puzzle.height, puzzle.width]] * (but_for + 1)  # by how many they may lack
        for keeping in self._keeping_each(puzzle):
            within = [grids & keeping | closer for grids, closer in zip(within, [0, *within], strict=False)]
        found = within[-1]
        while found:
            place = found.bit_length() - 1
            found ^= 1 << place
            yield self._grids[place]

    def _keeping_each(self, puzzle: Grid) -> Iterator[int]:
        for cell, symbol in puzzle.marks().items():
            yield self._with_one[cell] if symbol == "1" else ~self._with_one[cell]
        for (first, second), kind in puzzle.signs:
            differing = self._with_one[first] ^ self._with_one[second]
            yield differing if kind == "differ" else ~differing
