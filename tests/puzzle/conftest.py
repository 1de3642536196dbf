"""Brute force on plain strings: slow, obviously right, and the judge of the solver and of all that rests on it."""

from functools import cache
from itertools import product

import pytest

from scanner.puzzle.grid import Grid


def _legal(line):
    return "000" not in line and "111" not in line and abs(line.count("0") - line.count("1")) < 2


class BruteForce:
    @staticmethod
    @cache
    def lines(length):
        return [line for line in map("".join, product("01", repeat=length)) if _legal(line)]

    @staticmethod
    @cache
    def grids(height, width, allow_duplicates):
        """Every full grid of the shape, as its rows joined."""
        starts = {line[:end] for line in BruteForce.lines(height) for end in range(height + 1)}
        partial = [()]
        for _ in range(height):
            longer = [(*rows, row) for rows in partial for row in BruteForce.lines(width)]
            partial = [rows for rows in longer if all("".join(column) in starts for column in zip(*rows, strict=True))]
        return [
            "".join(rows)
            for rows in partial
            if allow_duplicates or (len(set(rows)) == height and len(set(zip(*rows, strict=True))) == width)
        ]

    @staticmethod
    def solutions(grid, allow_duplicates=False):
        found = BruteForce.grids(grid.height, grid.width, allow_duplicates)
        for (row, column), value in grid.marks().items():
            found = [cells for cells in found if cells[row * grid.width + column] == value]
        return [Grid(cells[at : at + grid.width] for at in range(0, len(cells), grid.width)) for cells in found]

    @staticmethod
    def damaged_puzzle(random):
        """Part of a full grid, which may repeat lines, with up to two marks flipped."""
        height, width = random.choice([(4, 4), (4, 6), (6, 4), (5, 4), (3, 5), (6, 6), (6, 6)])
        cells = list(random.choice(BruteForce.grids(height, width, True)))
        for at in random.sample(range(len(cells)), random.choice([0, 0, 1, 2])):
            cells[at] = "10"[int(cells[at])]
        share = random.uniform(0.25, 0.7)
        text = "".join(cell if random.random() < share else "." for cell in cells)
        return Grid(text[at : at + width] for at in range(0, len(text), width))


@pytest.fixture(scope="session")
def brute():
    return BruteForce
