"""The three laws, checked on the marks as they stand.

1. No triplets: no three equal symbols side by side in a line (a row or a column).
2. Balance: a line holds equally many of each symbol; in an odd line either may lead by one.
3. Uniqueness: no two rows are equal, and no two columns.

Where a grid has signs, the cells beside = are the same and those beside × differ, and law 3 is off by default.

This works on plain strings and shares no logic with the solver, so each is a check on the other.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from scanner.messages import Message, noun, say
from scanner.puzzle.grid import BLANK, Cell, Grid, GridLike, as_grid, cells_in_words
from scanner.puzzle.rules import USUAL, Rules
from scanner.puzzle.symbols import Symbols, symbols_of

ROWS, COLUMNS = 0, 1
_RUN = re.compile("0{3,}|1{3,}")


@dataclass(frozen=True)
class Violation:
    """A broken law, with the cells that break it."""

    law: Literal["triplet", "balance", "duplicate", "sign"]
    cells: tuple[Cell, ...]
    message: Message

    def to_dict(self) -> dict[str, Any]:
        return {"law": self.law, "id": self.message.id, "cells": list(map(list, self.cells)), "message": self.message}


@dataclass(frozen=True)
class LineId:
    """A row or a column, counted from 0."""

    side: Literal["row", "column"]
    index: int

    @property
    def name(self) -> Message:
        return line_name(ROWS if self.side == "row" else COLUMNS, self.index)

    def cells(self, grid: Grid) -> tuple[Cell, ...]:
        return tuple(cell for cell in grid.cells() if cell[self.side == "column"] == self.index)


def quota(length: int) -> int:
    """The most of one symbol that a line may hold."""
    return (length + 1) // 2


def cell_at(side: int, line: int, position: int) -> Cell:
    """The cell at a position along a row (side ROWS) or a column (side COLUMNS)."""
    return (line, position) if side == ROWS else (position, line)


@cache
def line_name(side: int, line: int) -> Message:
    if side == ROWS:
        return noun("row", "=row {number}|kind=row|plural=rows", number=line + 1)
    return noun("column", "=column {number}|kind=column|plural=columns", number=line + 1)


def violations(grid: GridLike, rules: Rules = USUAL, style: str | Symbols | None = None) -> tuple[Violation, ...]:
    """Every law that the marks already break, rows first, worded in the symbols of `style`."""
    grid, symbols = as_grid(grid), symbols_of(style)
    found: list[Violation] = []
    for side, lines in enumerate((grid.rows, grid.columns)):
        for line, text in enumerate(lines):
            found += _triplets(side, line, text, symbols)
            found += _excess(side, line, text, symbols)
        if not rules.for_grid(grid).allow_duplicates:
            found += _duplicates(side, lines)
    return (*found, *_broken_signs(grid, symbols))


def is_valid(grid: GridLike, *, allow_duplicates: bool = False) -> bool:
    """Whether the grid is full and keeps the laws."""
    grid = as_grid(grid)
    return grid.is_full and not violations(grid, Rules(allow_duplicates=allow_duplicates))


def repeats_a_line(grid: Grid) -> bool:
    """Whether two full rows, or two full columns, are equal."""
    return any(_duplicates(ROWS, grid.rows)) or any(_duplicates(COLUMNS, grid.columns))


def _broken_signs(grid: Grid, symbols: Symbols) -> Iterator[Violation]:
    for cells, kind in grid.signs:
        first, second = (grid[cell] for cell in cells)
        if BLANK not in (first, second) and (first == second) != (kind == "same"):
            if kind == "same":
                message = say(
                    "same-sign-broken", "{cells!c} differ, but the sign between them is =.", cells=cells_in_words(cells)
                )
            else:
                message = say(
                    "differ-sign-broken",
                    "{cells!c} are both {symbol:plural}, but the sign between them is ×.",
                    cells=cells_in_words(cells),
                    symbol=symbols[first],
                )
            yield Violation("sign", cells, message)


def _triplets(side: int, line: int, text: str, symbols: Symbols) -> Iterator[Violation]:
    for run in _RUN.finditer(text):
        cells = tuple(cell_at(side, line, position) for position in range(*run.span()))
        message = say(
            "triplet",
            "{line!c} has {count:words} {symbol:plural} together.",
            line=line_name(side, line),
            count=len(cells),
            symbol=symbols[run[0][0]],
        )
        yield Violation("triplet", cells, message)


def _excess(side: int, line: int, text: str, symbols: Symbols) -> Iterator[Violation]:
    most = quota(len(text))
    for value in "01":
        if text.count(value) > most:
            cells = tuple(cell_at(side, line, position) for position, mark in enumerate(text) if mark == value)
            message = say(
                "balance",
                "{line!c} has {count:words} {symbol:plural}; it may hold {most:words}.",
                line=line_name(side, line),
                count=len(cells),
                symbol=symbols[value],
                most=most,
            )
            yield Violation("balance", cells, message)


def _duplicates(side: int, lines: tuple[str, ...]) -> Iterator[Violation]:
    first_seen: dict[str, int] = {}
    for line, text in enumerate(lines):
        if BLANK not in text and (first := first_seen.setdefault(text, line)) != line:
            cells = tuple(cell_at(side, twin, position) for twin in (first, line) for position in range(len(text)))
            message = say(
                "duplicate",
                "{line!c:plural} {first} and {second} are the same.",
                line=line_name(side, line),
                first=first + 1,
                second=line + 1,
            )
            yield Violation("duplicate", cells, message)
