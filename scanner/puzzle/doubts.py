"""What is unsure about a reading, and whether a result depends on it. Nothing else decides what is certain.

A doubtful cell may be a clue of either value, an entry or blank. A doubtful wall may carry either sign or none.
"""

from collections.abc import Collection, Iterable, Sequence
from itertools import product
from typing import Any, Literal, NamedTuple

from scanner.puzzle.diagnosis import open_cells
from scanner.puzzle.grid import BLANK, Cell, Grid
from scanner.puzzle.laws import repeats_a_line
from scanner.puzzle.rules import REPEATS, STRICT, USUAL, Rules
from scanner.puzzle.signs import Pair
from scanner.puzzle.solver import find_solutions

Kind = Literal[
    "hidden",  # covered, glared out or outside the picture
    "corrected",  # not given its likeliest reading
    "unclear",
    "outvoted",  # taken as the other copies of the puzzle show it
    "unlike",  # clearly other than they show it
    "size",  # the grid may be only part of the puzzle, or more than it
    "pens",  # which of two wrote the clues
    "repeats",  # a picture's clues solve only without law 3
    "distinct",  # with signs, they have one solution only under law 3
    "improper",  # they have no single solution, so one may be missed or misread
]
MISREAD: tuple[Kind, ...] = ("hidden", "corrected", "unclear")
Asked = Literal["solution", "moves", "clues", "marks"]

_SAMPLE = 16  # solutions, by which doubts are ranked
_MOST_TRIED = 5  # doubtful cells whose values are tried in every combination


class Doubt(NamedTuple):
    """About one cell, about the wall between two, or without cells about the whole grid."""

    kind: Kind
    cells: tuple[Cell, ...] = ()

    @property
    def is_wall(self) -> bool:
        return len(self.cells) == 2

    @property
    def place(self) -> Any:
        return self.cells[0] if len(self.cells) == 1 else self.cells

    def to_dict(self) -> dict[str, Any]:
        return {"kind": self.kind, "cells": [list(cell) for cell in self.cells]}


def doubts_at(**places: Iterable[Any]) -> list[Doubt]:
    """From the cells and walls of each kind."""
    return [
        Doubt(kind, tuple(sorted(place)) if isinstance(place[0], tuple) else (tuple(place),))  # type: ignore[arg-type]
        for kind, of_kind in places.items()
        for place in of_kind
    ]


def cells_of(doubts: Iterable[Doubt], *kinds: Kind) -> tuple[Cell, ...]:
    """The cells that are in such doubt on their own account."""
    return tuple(dict.fromkeys(doubt.place for doubt in doubts if doubt.kind in kinds and len(doubt.cells) == 1))


def walls_of(doubts: Iterable[Doubt], *kinds: Kind) -> tuple[Pair, ...]:
    return tuple(dict.fromkeys(doubt.place for doubt in doubts if doubt.kind in kinds and doubt.is_wall))


def deciding(
    doubts: Sequence[Doubt], asked: Asked, grid: Grid, clues: Grid, rules: Rules, cited: Collection[Cell] = ()
) -> tuple[Doubt, ...]:
    """The doubts on which what is asked for depends, the most decisive first. With none, it is certain.

    Everything depends on what the solution does. Beyond that, a hint's `moves` depend on the `cited` cells, a file of
    `clues` on every place but the entries of `grid`, and a check or a file with entries on all `marks`.
    """
    if asked == "marks" or not doubts:
        return tuple(doubts)
    entries = grid.without(clues.marks()).marks()
    shown = (
        doubt
        for doubt in doubts
        if (asked == "moves" and set(doubt.cells) & set(cited)) or (asked == "clues" and doubt.place not in entries)
    )
    placed = [doubt for doubt in doubts if doubt.cells]
    of_grid = (doubt for doubt in doubts if not doubt.cells)
    return tuple(dict.fromkeys([*of_grid, *(placed and _behind_solution(placed, clues, entries, rules)), *shown]))


def _behind_solution(doubts: list[Doubt], clues: Grid, entries: dict[Cell, str], rules: Rules) -> list[Doubt]:
    """Those that lie where the sure clues leave the solution open, or that contradict it."""
    places = {doubt.place for doubt in doubts}
    sure = clues.without(places & clues.marks().keys()).with_signs(s for s in clues.signs if s.cells not in places)
    loosest = REPEATS if rules == USUAL else rules
    if not (solutions := find_solutions(sure, loosest, _SAMPLE)):
        return doubts
    undecided = set(open_cells(sure, solutions, loosest) if solutions[1:] else ())
    ruled_out = {doubt: sum(_rules_out(doubt, clues, solution) for solution in solutions) for doubt in doubts}
    found = [doubt for doubt in doubts if ruled_out[doubt] or undecided.intersection(doubt.cells)]
    if rules == USUAL and not sure.signs and (undecided or repeats_a_line(solutions[0])):
        if walls := [doubt for doubt in doubts if doubt.is_wall]:  # one sign would switch law 3 off
            found += walls
        elif found and _is_settled_by_law_3(sure, clues, entries, {doubt.place for doubt in found}):
            return []
    return sorted(found, key=lambda doubt: -ruled_out[doubt])


def _rules_out(doubt: Doubt, clues: Grid, solution: Grid) -> bool:
    if not doubt.is_wall:
        return clues[doubt.place] not in (BLANK, solution[doubt.place])
    first, second = (solution[cell] for cell in doubt.cells)
    return dict(clues.signs).get(doubt.place) == ("differ" if first == second else "same")


def _is_settled_by_law_3(sure: Grid, clues: Grid, entries: dict[Cell, str], cells: Collection[Cell]) -> bool:
    """Whether it leaves one solution, and no clues in these cells would make a proper puzzle that repeats lines.

    Such a puzzle is not sought behind two misreadings of one entry: that it is print, and of the other value.
    """
    lawful = find_solutions(sure, STRICT) or ()
    if len(lawful) != 1 or len(cells) > _MOST_TRIED or find_solutions(clues, STRICT) != lawful:
        return False
    choices = (entries[cell] + BLANK if cell in entries else "01" for cell in cells)
    ways = (sure.replace(dict(zip(cells, values, strict=True))) for values in product(*choices))
    rivals = (find_solutions(way, REPEATS) for way in ways)
    return all(found is not None and (len(found) != 1 or found == lawful) for found in rivals)
