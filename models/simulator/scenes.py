"""Whole puzzles on whole pages, with their truth in the layout of a `labels.jsonl`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.random import Generator

from models.simulator.look import Look
from models.simulator.page import Picture, draw_page, entries_of
from models.simulator.pen import Writer
from scanner.puzzle.generator import generate
from scanner.puzzle.grid import BLANK, Cell, Grid


@dataclass(frozen=True)
class Position:
    """A puzzle and what a player has written into it."""

    clues: Grid
    solution: Grid
    entries: dict[Cell, str]

    @classmethod
    def new(cls, size: int | tuple[int, int], seed: int, filled: float = 0, mistakes: int = 0) -> "Position":
        puzzle = generate(size, "easy", seed=seed)
        rng = np.random.default_rng(seed)
        blanks = [cell for cell in puzzle.clues.cells() if puzzle.clues[cell] == BLANK]
        chosen = [blanks[index] for index in rng.permutation(len(blanks))[: round(filled * len(blanks))]]
        entries = {cell: str(int(puzzle.solution[cell]) ^ (index < mistakes)) for index, cell in enumerate(chosen)}
        return cls(puzzle.clues, puzzle.solution, entries)

    @property
    def rows(self) -> list[str]:
        return list(self.clues.replace(self.entries).rows)

    @property
    def hand(self) -> list[str]:
        columns = range(self.clues.width)
        return ["".join(".h"[(r, c) in self.entries] for c in columns) for r in range(self.clues.height)]

    def label(self) -> dict[str, Any]:
        mistakes = sorted(list(cell) for cell, value in self.entries.items() if value != self.solution[cell])
        return {"rows": self.rows, "hand": self.hand, "solution": list(self.solution.rows), "mistakes": mistakes}

    def draw(self, style: str, look: Look, rng: Generator, writer: Writer | None = None, cell: int = 64) -> Picture:
        """On a page with a heading above and text below."""
        return draw_page(
            entries_of(self.rows, style, self.hand), look, rng, writer, cell=cell, margin=1.7, heading="Binairo"
        )


def side_by_side(pages: Sequence[Picture]) -> Picture:
    """One page from several of the same paper. The mesh is the first one's."""
    height = max(len(page.pixels) for page in pages)
    padded = [np.pad(page.pixels, ((0, height - len(page.pixels)), (0, 0), (0, 0))) for page in pages]
    for page, pixels in zip(pages, padded, strict=True):
        pixels[len(page.pixels) :] = page.pixels[0, 0]
    return replace(pages[0], pixels=np.hstack(padded))
