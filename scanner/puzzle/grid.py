"""The immutable grid that everything else passes around."""

from collections.abc import Collection, Container, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from scanner.errors import TooLargeError, UsageError
from scanner.limits import MAX_SIDE
from scanner.messages import Message, listed, noun
from scanner.puzzle.signs import Sign, checked_signs

Cell = tuple[int, int]
BLANK = "."
BY_HAND = "h"
OTHER = {"0": "1", "1": "0"}


def cell_name(cell: Cell) -> str:
    """R1C1 for (0, 0)."""
    return f"R{cell[0] + 1}C{cell[1] + 1}"


@cache
def cell_words(cell: Cell) -> Message:
    """Row 1, column 1: for a sentence that names one or two cells."""
    return noun("cell", "row {row}, column {column}", row=cell[0] + 1, column=cell[1] + 1)


def cells_in_words(cells: Collection[Cell]) -> Message:
    """One or two cells spelt out, and more as a list of their names."""
    return listed(map(cell_words, cells)) if len(cells) <= 2 else cell_names(cells)


def cell_names(cells: Iterable[Cell]) -> Message:
    """R1C1, R1C2 and R1C3."""
    return listed(map(cell_name, cells))


@dataclass(frozen=True, init=False)
class Grid:
    """Rows of `0`, `1` and `.`, indexed by (row, column) from 0, and any signs between the cells."""

    rows: tuple[str, ...]
    signs: tuple[Sign, ...]

    def __init__(self, rows: Iterable[str], signs: Iterable[Any] = ()) -> None:
        """Take the rows, or one string with white space between them. Signs are (cells, kind), or as in a report."""
        if isinstance(rows, str):
            rows = rows.split()
        rows = tuple(rows) if isinstance(rows, Iterable) else ()
        if not rows or not all(isinstance(row, str) and row for row in rows):
            raise UsageError("grid-needs-rows", "A grid needs rows, each a string of 0, 1 and '.' for a blank.")
        if max(len(rows), len(rows[0])) > MAX_SIDE:
            raise TooLargeError(
                "grid-too-large",
                "The grid is {height}x{width}; the limit is {max_side} cells a side.",
                height=len(rows),
                width=len(rows[0]),
                max_side=MAX_SIDE,
            )
        for number, row in enumerate(rows, 1):
            if len(row) != len(rows[0]):
                raise UsageError(
                    "grid-ragged",
                    "Row {number} has {count} cells and row 1 has {width}; make them equal.",
                    number=number,
                    count=len(row),
                    width=len(rows[0]),
                )
            if strange := row.strip("01."):
                raise UsageError(
                    "grid-character",
                    "Row {number} holds {character!r}; use 0, 1 and '.' for a blank.",
                    number=number,
                    character=strange[0],
                )
        object.__setattr__(self, "rows", rows)
        object.__setattr__(self, "signs", checked_signs(signs, len(rows), len(rows[0])) if signs else ())

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def size_name(self) -> str:
        """Rows by columns, as 8x10."""
        return f"{self.height}x{self.width}"

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(map("".join, zip(*self.rows, strict=True)))

    @property
    def is_full(self) -> bool:
        return not any(BLANK in row for row in self.rows)

    def __getitem__(self, cell: Cell) -> str:
        return self.rows[cell[0]][cell[1]]

    def __str__(self) -> str:
        """As a text file holds it."""
        if not self.signs:
            return "\n".join(self.rows)
        # Readers that know no signs would drop lines of = as ornament, and must not find a whole puzzle.
        upright = all(sign.kind == "same" and sign.cells[0][1] == sign.cells[1][1] for sign in self.signs)
        lines = [[" "] * (2 * self.width) for _ in range(2 * self.height)]
        for number, row in enumerate(self.rows):
            lines[2 * number][::2] = row
        for (first, second), kind in self.signs:
            lines[first[0] + second[0]][first[1] + second[1]] = "‖" if upright else "=" if kind == "same" else "x"
        return "\n".join(filter(None, ("".join(line).rstrip() for line in lines)))

    def cells(self) -> Iterator[Cell]:
        """Every cell, in reading order."""
        return ((row, column) for row in range(self.height) for column in range(self.width))

    def marks(self) -> dict[Cell, str]:
        """The symbol in every filled cell, in reading order."""
        return {(r, c): symbol for r, row in enumerate(self.rows) for c, symbol in enumerate(row) if symbol != BLANK}

    def replace(self, changes: Mapping[Cell, str]) -> "Grid":
        """A copy with some cells set to `0`, `1` or `.`."""
        rows = [list(row) for row in self.rows]
        for (row, column), symbol in changes.items():
            rows[row][column] = symbol
        return Grid(map("".join, rows), self.signs)

    def with_signs(self, signs: Iterable[Any]) -> "Grid":
        """A copy with these signs in place of its own."""
        return Grid(self.rows, signs)

    def without(self, cells: Iterable[Cell]) -> "Grid":
        """A copy with these cells blank."""
        return self.replace(dict.fromkeys(cells, BLANK))


def hand_rows(grid: Grid, entries: Container[Cell]) -> tuple[str, ...]:
    """The `hand` of a report: rows of the grid's shape, with h for each of the player's cells."""
    return tuple(
        "".join(BY_HAND if (row, column) in entries else BLANK for column in range(grid.width))
        for row in range(grid.height)
    )


def hand_cells(grid: Grid, hand: object) -> frozenset[Cell] | None:
    """The other way round. None where `hand` is not such rows."""
    if not isinstance(hand, list | tuple) or len(hand) != grid.height:
        return None
    if not all(isinstance(row, str) and len(row) == grid.width and not row.strip(BY_HAND + BLANK) for row in hand):
        return None
    return frozenset((row, column) for row, column in grid.cells() if hand[row][column] == BY_HAND)


GridLike = Grid | Iterable[str]


def as_grid(grid: GridLike) -> Grid:
    """Lets the public functions take plain rows as well as a Grid."""
    return grid if isinstance(grid, Grid) else Grid(grid)
