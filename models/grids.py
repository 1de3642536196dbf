"""What simulated grids hold: puzzles in progress, and grids that are something else."""

from functools import cache

import numpy as np
from numpy.random import Generator

from models.simulator.canvas import waves
from models.simulator.page import Entry
from scanner.puzzle.chance import Chance
from scanner.puzzle.filling import random_grid


def random_values(shape: tuple[int, int], rng: Generator) -> np.ndarray:
    """A full grid of 0 and 1, lawful but for a few slips."""
    values = _lawful(int(rng.integers(24)))
    values = np.rot90(values, int(rng.integers(4))) ^ rng.integers(2)
    top, left = (rng.integers(len(values) - side + 1) for side in shape)
    return values[top : top + shape[0], left : left + shape[1]] ^ (rng.random(shape) < rng.choice([0, 0.03, 0.15]))


@cache
def _lawful(seed: int) -> np.ndarray:
    chance = Chance(str(seed))
    while not (grid := random_grid(14, 14, chance)):
        pass
    return np.array([list(map(int, row)) for row in grid.rows])


def puzzle_entries(
    values: np.ndarray, symbols: str, clues: float, filled: float, by_hand: bool, rng: Generator
) -> list[list[Entry]]:
    """`clues` is their share of the cells, and `filled` the share of the others that hold an entry."""
    order = rng.permutation(values.size).reshape(values.shape)
    given = round(clues * values.size)
    marked = given + np.ceil(filled * (values.size - given))

    def entry(value: int, rank: int) -> Entry:
        if rank < given:
            return Entry(symbols[value])
        return Entry(symbols[value], by_hand, played=not by_hand) if rank < marked else Entry()

    return [[entry(value, rank) for value, rank in zip(*pair, strict=True)] for pair in zip(values, order, strict=True)]


def lettered_entries(shape: tuple[int, int], by_hand: float, rng: Generator) -> list[list[Entry]]:
    """A sudoku or its like, a nonogram, a calendar, a word search or a table."""
    if rng.random() < 0.2:
        return nonogram_entries(shape, rng)
    texts = (
        list("123456789"),
        list("123456789"),
        list("123456")[: rng.integers(4, 7)],
        list("0123"),
        [str(day) for day in range(1, 32)],
        list("ABCDEFGHIKLMNOPRSTUWXZ"),
        ["Name", "total", "yes", "no", "12.5", "2024", "Mon", "0", "1", "100", "x"],
    )[rng.integers(7)]
    share = min(1, rng.uniform(0.25, 1.3))

    def entry() -> Entry:
        text = str(rng.choice(texts)) * (rng.random() < share)
        return Entry(text, by_hand=len(text) == 1 and text.isdigit() and rng.random() < by_hand)

    return [[entry() for _ in range(shape[1])] for _ in range(shape[0])]


def nonogram_entries(shape: tuple[int, int], rng: Generator) -> list[list[Entry]]:
    """Lengths of runs, mostly short, above and beside an empty field."""
    entries = [[Entry()] * shape[1] for _ in range(shape[0])]
    above, beside = (int(rng.integers(1, max(2, side // 2) + 1)) for side in shape)
    lines = [[(r, c) for r in range(above)] for c in range(beside, shape[1])]
    for line in lines + [[(r, c) for c in range(beside)] for r in range(above, shape[0])]:
        for r, c in line[rng.integers(len(line)) :]:
            entries[r][c] = Entry(str(rng.geometric(0.5)))
    return entries


def pattern_entries(shape: tuple[int, int], rng: Generator) -> list[list[Entry]]:
    """A chessboard, bands, patches or a picture in two colours."""
    rows, columns = np.indices(shape)
    patches = np.kron(rng.integers(3, size=(4, 4)), np.ones((3, 4), int))[: shape[0], : shape[1]]
    picture = (waves(shape, 2 + min(shape) // 4, rng) > rng.uniform(-0.3, 0.3)) * rng.integers(1, 3)
    values = ((rows + columns) % 2, rows % 2, np.minimum(rows, 1 + rows % 2), patches, picture)[rng.integers(5)]
    return [[Entry(("■", "□", "")[value]) for value in row] for row in values]
